//! The flags that choose a puzzle, and boards from files.

use crate::{Folder, command, feed, run};

const TWS: &str = "Set P 4 1\nSolved\nEnd\nMove R\nP\n2 3 4 1\nEnd\nMove <b>&\nP\n2 1 3 4\nEnd\n";

#[test]
fn moves_and_start_make_another_puzzle() {
    for (line, expected) in [
        (
            "info --moves A,B --json",
            "{\"states\":\"8\",\"moves\":[\"A\",\"B\"]}\n",
        ),
        ("solve --moves B --scramble (AB)2", "2 BB\n"),
        ("solve --puzzle lrx:4 --start aaab baaa", "1 R\n"),
        ("apply [A:B]2 --start aabb/ccdd", "b b a a / d d c c\n"),
    ] {
        assert_eq!(run(line).exits(0), expected, "{line}");
    }
    run("info --start 123").complains(2, "--start: the start has 1 tile, but needs 8");
    run("info --moves D").complains(2, "--moves: no move fits `D`");
}

#[test]
fn a_seed_fixes_the_random_boards() {
    let boards = |seed| run(&format!("solve --random 5 --seed {seed} --json")).stdout;
    assert_eq!(boards(1).matches("solved").count(), 5);
    assert_eq!(boards(1), boards(1));
    assert_ne!(boards(1), boards(2));
}

#[test]
fn scrambles_are_solved_back_to_a_start_that_may_be_a_pattern() {
    let folder = Folder::with(&[
        ("p.tws", TWS),
        (
            "s.scr",
            "Scramble s\nP\n2 3 4 1\nEnd\nScrambleAlg t\nR R\nEnd",
        ),
        ("goal.json", r#"{ "P": { "pieces": [0, 0, 0, 1] } }"#),
    ]);
    let solve = |rest| folder.run(&format!("solve --puzzle p.tws {rest}"));
    assert_eq!(solve("--input s.scr").exits(0), "1 R'\n1 R2\n");
    assert_eq!(
        solve("--start goal.json --scramble '<b>& R'").exits(0),
        "1 R'\n"
    );
    solve("s.scr").complains(2, "use `solve --input FILE`");
    solve("--input s.scr --from 2134").complains(2, "--from has no place");
}

#[test]
fn any_name_of_a_move_stays_text_in_pictures_and_pages() {
    let folder = Folder::with(&[("p.tws", TWS)]);
    folder
        .run("solve --puzzle p.tws 2134 --svg way.svg")
        .exits(0);
    folder.run("page --puzzle p.tws -o page.html").exits(0);
    assert!(folder.read("way.svg").contains("&lt;b&gt;&amp;"));
    assert!(!folder.read("page.html").contains("<b>&"));
}

#[test]
fn a_list_gets_each_note_once() {
    let input = "board\n2 6 8 4 5 7 3 1\n[5, 8, 7, 6, 3, 2, 1, 4]\n";
    let ran = feed(&mut command("solve --input -"), input);
    assert_eq!(ran.exits(0), "7 BCABCCB\n2 AB\n");
    assert_eq!(ran.stderr.matches("clockwise").count(), 1);
    ran.complains(0, "line 1 was taken for a header");
}

#[test]
fn a_doubtful_start_is_remarked_on() {
    let text = "start = 'a[1] b'\nmove = [{ name = 'A', cycles = '(1 2)' }]";
    let ran = Folder::with(&[("p.toml", text)]).run("info --puzzle p.toml");
    ran.complains(
        0,
        "warning: p.toml: line 1: `start` has a tile named `a[1]`",
    );
}
