//! The puzzles that are known by name.

use crate::{command, feed, run};

/// What `info` draws. It has no time to count the boards.
fn drawings(arguments: &str) -> String {
    run(&format!("info --timeout 0 --puzzle {arguments}")).stdout
}

#[test]
fn an_unknown_name_lists_the_families() {
    let ran = run("info --puzzle rubik");
    ran.complains(2, "unknown puzzle `rubik`");
    ran.complains(2, "\n  cube:N        the N×N×N Rubik's cube");
    assert_eq!(ran.stderr.lines().count(), 13);
}

#[test]
fn a_cube_takes_other_moves_and_metrics() {
    let moves =
        |flags| run(&format!("info --json --puzzle cube:2 {flags}")).json(0)["moves"].take();
    assert_eq!(
        moves("--moves R,U"),
        serde_json::json!(["U", "U2", "U'", "R", "R2", "R'"])
    );
    assert_eq!(
        moves("--moves R,U --metric inverses"),
        serde_json::json!(["U", "U'", "R", "R'"])
    );
}

#[test]
fn usual_sizes_fit_a_terminal() {
    for name in "cube:5 cube:6 topspin:20 wreath:12 wreath:21 burnt:12 globe:1x8".split(' ') {
        let text = drawings(name);
        assert!(text.lines().count() > 20, "{text}");
        for line in text.lines() {
            assert!(line.len() <= 80 && !line.ends_with(' '), "{name}: {line}");
        }
    }
}

#[test]
fn a_ring_of_any_size_shows_each_tile_once() {
    for size in 4..=40 {
        for (name, tile_count) in [("topspin", size), ("wreath", 2 * size - 2)] {
            let text = drawings(&format!("{name}:{size} --moves L --metric given"));
            let start = text.split_once("start").unwrap().1.split_whitespace();
            let mut tiles: Vec<usize> = start.map_while(|word| word.parse().ok()).collect();
            tiles.sort_unstable();
            assert!(tiles.into_iter().eq(1..=tile_count), "{text}");
        }
    }
}

#[test]
fn another_start_is_drawn_at_the_same_places() {
    let text = drawings("pancake:3 --start aab --moves F3");
    let stack = "F3       [b]\n          a\n         [a]\n";
    assert!(text.contains(stack), "{text}");
}

#[test]
fn a_shape_too_wide_for_a_terminal_is_drawn_as_rows() {
    assert!(drawings("topspin:99").contains("start      1   2   3   4   5   6"));
}

#[test]
fn stickers_are_painted_where_colour_is_shown() {
    let mut info = command("info --timeout 0 --puzzle cube:2");
    info.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1");
    let on_white = "\x1b[48;5;231m U ";
    assert!(feed(&mut info, "").stdout.contains(on_white));
    assert!(!drawings("cube:2").contains('\x1b'));
}
