//! Targets that are sets, and sequences above the shortest.

use crate::{Folder, feed, run};

/// HDU 1667: two rows and two columns of seven tiles cross, and each slides both ways.
fn rotation_game() -> String {
    let lines = [
        [1, 3, 7, 12, 16, 21, 23],
        [2, 4, 9, 13, 18, 22, 24],
        [11, 10, 9, 8, 7, 6, 5],
        [20, 19, 18, 17, 16, 15, 14],
    ];
    let mut text = format!("start = {:?}\n", [[1; 8], [2; 8], [3; 8]].concat());
    for (name, line) in ('A'..).zip([0, 1, 2, 3, 1, 0, 3, 2]) {
        let mut cells = lines[line].map(|cell| cell.to_string());
        if name < 'E' {
            cells.reverse();
        }
        let cycle = cells.join(" ");
        text += &format!("[[move]]\nname = '{name}'\ncycles = '({cycle})'\n");
    }
    text
}

#[test]
fn the_rotation_games_sample_is_answered() {
    let folder = Folder::with(&[("game.toml", &rotation_game())]);
    let [one, two, three] = ["1", "2", "3"].map(|it| "??????xxx??xx??xxx??????".replace('x', it));
    for (board, answer) in [
        ("111132323132231222312133", "2 AC\n"),
        ("111111112222222233333333", "4 DDHH\n"),
    ] {
        let line = format!("solve --puzzle game.toml --from {board} {one} --or {two} --or {three}");
        assert_eq!(folder.run(&line).exits(0), answer);
    }
}

#[test]
fn a_list_may_have_blanks_unless_its_boards_are_restored() {
    let rows = "id,board\na,58??/????\nb,8765/1234\n";
    let solve = |flags| {
        feed(
            &mut crate::command(&format!("solve --input - {flags}")),
            rows,
        )
    };
    assert_eq!(solve("").exits(0), "a\t2 AB\nb\t1 A\n");
    assert_eq!(solve("--free A").exits(0), "a\t1 B\nb\t0\n");
    let restored = solve("--restore");
    assert_eq!(restored.exits(2), "a\terror\nb\t1 A\n");
    restored.complains(2, "only a target may have blanks");
}

#[test]
fn a_row_with_too_many_targets_spoils_only_itself() {
    let mut solve = crate::command("solve --puzzle lrx:8 --free L,X --input -");
    let ran = feed(&mut solve, "21??????\n21345678\n1??????2\n");
    assert_eq!(ran.exits(2), "0\nerror\n0\n");
}

#[test]
fn dividing_a_large_set_keeps_to_the_timeout() {
    let pattern = format!("'2 1{}'", " ?".repeat(58));
    let ran = run(&format!(
        "solve --puzzle lrx:60 {pattern} --free L,X --timeout 0"
    ));
    assert_eq!(ran.exits(3), "stopped: at least 0\n");
}

#[test]
fn scrambles_are_solved_to_a_board_among_the_arguments() {
    let mut solve = crate::command("solve --scrambles - 87??/???? --json");
    let results = feed(&mut solve, "A\nB B\n").json_lines(0);
    assert_eq!(results[0]["length"], 0);
    assert_eq!(results[1]["moves"], serde_json::json!(["A", "B", "B"]));
    assert_eq!(results[1]["to"], "8 7 6 5 / 1 2 3 4");
}

#[test]
fn a_target_that_is_not_reached_is_shown_as_it_was_read() {
    let result = run("solve 26??/???? --max-moves 1 --json").json(1);
    assert_eq!(result["to"], "2 6 ? ? / ? ? ? ?");
}

#[test]
fn mistakes_are_named() {
    for (flags, cause) in [
        ("5876/4123 --extra 2", "--all|--count"),
        ("5876/4123 --free Z", "--free: no move fits `Z`"),
        ("5876/4123 --or 12", "--or: "),
        ("5876/4123 --free A,B,C", "limit of 10,000"),
        ("12??/???? --restore", "only a target may have blanks"),
        ("--scramble A B C", "put it in quotes"),
    ] {
        run(&format!("solve {flags}")).complains(2, cause);
    }
}

#[test]
fn a_toml_file_gives_places_and_colours() {
    let file = |extra| {
        let text = format!("start = 'a b'\n{extra}\nmove = [{{ name = 'S', cycles = '(1 2)' }}]");
        Folder::with(&[("p.toml", &text)])
    };
    let folder = file("places = [[0, 0], [0, 1.5]]\ncolours = { a = '#123456' }");
    let steps = folder.run("solve --puzzle p.toml ba --steps --svg way.svg");
    assert!(steps.exits(0).contains("start     a\n"), "{steps:?}");
    assert!(folder.read("way.svg").contains("#123456"));
    for (extra, cause) in [
        ("places = [[0, 0]]", "the board needs 2"),
        ("colours = { a = 'url(x)' }", "is not a colour"),
    ] {
        let ran = file(extra).run("info --puzzle p.toml");
        ran.complains(2, cause);
        ran.complains(2, "line 2");
    }
}
