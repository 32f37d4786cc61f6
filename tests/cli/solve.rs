//! `solve`.

use serde_json::json;

use crate::{command, feed, run};

#[test]
fn results_and_statuses() {
    for (line, status, expected) in [
        ("1234/8765", 0, "0\n"),
        ("5876/4123 --count", 0, "2 AB (2 shortest)\n"),
        ("5876/4123 --all", 0, "2 AB\n2 BA\n"),
        ("5876/4123 --all --limit 1", 0, "2 AB\n"),
        ("58764123 --order rows --max-moves 2", 0, "2 AB\n"),
        ("5876/4123 --max-moves 1", 1, "too-far\n"),
        ("2684/1375 --at-least 7", 0, "7 BCABCCB\n"),
        (
            "--scramble B --puzzle magic:2x12 --at-least 9",
            0,
            "11 BBBBBBBBBBB\n",
        ),
        (
            "--scramble B --puzzle magic:2x12 --at-least 9 --timeout 0",
            3,
            "stopped: at least 11\n",
        ),
        ("4123/5876 --restore", 0, "3 BBB\n"),
        ("--scramble b", 0, "3 BBB\n"),
        ("--scramble b --metric inverses", 0, "1 B'\n"),
        ("5876/4123 --from 8765/1234", 0, "1 B\n"),
        ("41238567 --puzzle sicily1515", 0, "2 AB\n"),
        ("5234/8761 --puzzle boj1682", 0, "1 D\n"),
        ("2134 --puzzle magic:2x2", 1, "unreachable\n"),
        (
            "BACDEFGHI --puzzle puzzles/loopover.toml --max-moves 0",
            1,
            "unreachable\n",
        ),
        (
            "--scramble ABC --puzzle magic:2x12 --timeout 0",
            3,
            "stopped: at least 12\n",
        ),
    ] {
        assert_eq!(
            run(&format!("solve {line}")).exits(status),
            expected,
            "{line}"
        );
    }
}

#[test]
fn a_board_read_clockwise_by_default_is_remarked_on() {
    run("solve 5 8 7 6 3 2 1 4").complains(0, "read clockwise, as 5 8 7 6 / 4 1 2 3");
    assert_eq!(
        run("solve 5876/4123").stderr + &run("solve 58763214 --order clockwise").stderr,
        ""
    );
}

#[test]
fn json_has_the_boards_as_understood() {
    let expected = json!({"status": "solved", "length": 2, "moves": ["A", "B"], "count": "2", "from": "1 2 3 4 / 8 7 6 5", "to": "5 8 7 6 / 4 1 2 3"});
    assert_eq!(run("solve 58763214 --json --count").json(0), expected);
    let stopped = run("solve 2 1 3 4 5 6 7 8 9 --puzzle lx:9 --timeout 0 --json").json(3);
    assert_eq!(
        stopped,
        json!({"status": "stopped", "at_least": 1, "from": "1 2 3 4 5 6 7 8 9", "to": "2 1 3 4 5 6 7 8 9"})
    );
}

#[test]
fn a_batch_gives_each_line_a_result_and_the_highest_status() {
    let input = format!(
        "\u{feff}5876/4123\r\n\r\n1234\r\n{}\n2684/1375",
        "1".repeat(3000)
    );
    let ran = feed(&mut command("solve --input - --max-moves 3"), &input);
    assert_eq!(ran.exits(2), "2 AB\nerror\nerror\ntoo-far\n");
    ran.complains(2, "stdin: line 3: the board has 4 tiles");
    let ran = feed(&mut command("solve --input - --json"), "\n\n123");
    assert_eq!(
        ran.json(2),
        json!({"status": "error", "line": 3, "message": "the board has 3 tiles, but this puzzle has 8"})
    );
}

#[test]
fn flags_that_exclude_each_other_are_refused() {
    for line in [
        "",
        "1234/8765 --restore --from 1234/8765",
        "1234/8765 --input -",
        "--scramble A --random 1",
        "--scramble A --restore",
        "--input - --all",
        "--input - --steps",
        "1234/8765 --limit 1",
        "1234/8765 --svg -",
        "1234/8765 --memory lots",
        "1234/8765 --threads 0",
        "1234/8765 --timeout nan",
    ] {
        run(&format!("solve {line}")).complains(2, "error:");
    }
}
