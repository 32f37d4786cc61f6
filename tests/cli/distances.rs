//! `census --input`.

use serde_json::json;

use crate::{Folder, Ran, command, feed, run};

fn census(flags: &str, input: &str) -> Ran {
    feed(&mut command(&format!("census --input - {flags}")), input)
}

#[test]
fn distances_are_the_lengths_that_solve_gives() {
    let solved = run("solve --puzzle lx:8 --random 200 --json").json_lines(0);
    let lines = |key: &str| -> String {
        let line = |answer: &serde_json::Value| format!("{}\n", answer[key]).replace('"', "");
        solved.iter().map(line).collect()
    };
    assert_eq!(
        census("--puzzle lx:8", &lines("to")).exits(0),
        lines("length")
    );
}

#[test]
fn every_row_keeps_its_place_and_its_id() {
    let table = "id,board\n甲,58763214\n乙,5876\n丙,58??/????\n丁,1234/8765\n";
    let ran = census("", table);
    assert_eq!(ran.exits(2), "甲\t2\n乙\terror\n丙\terror\n丁\t0\n");
    ran.complains(2, "line 1 was taken for a header");
    ran.complains(2, "was read clockwise");
    ran.complains(2, "stdin: line 4: a board with a ? has no distance");

    let objects = census("--json", table).json_lines(2);
    let first =
        json!({"id": "甲", "status": "solved", "distance": 2, "board": "5 8 7 6 / 4 1 2 3"});
    assert_eq!(objects[0], first);
    assert_eq!(
        [&objects[1]["status"], &objects[1]["line"]],
        [&json!("error"), &json!(3)]
    );
}

#[test]
fn a_board_with_no_distance_says_why() {
    let boards = "1234/8765\n4123/5876\n3412/6587\n2134/8765\n";
    let ran = census("--moves B --max-moves 1", boards);
    assert_eq!(ran.exits(1), "0\n1\ntoo-far\nunreachable\n");
    let ran = census("--timeout 0", "2134/8765\n");
    assert_eq!(ran.exits(3), "stopped\n");
    ran.complains(3, "--timeout allows more");
}

#[test]
fn no_cell_of_the_csv_is_a_formula() {
    let table = "id,board\n=1+1,5876/4123\n\"a,b\",2134/8765\nc,12\n";
    let expected = "id,board,distance,status\n'=1+1,5 8 7 6 / 4 1 2 3,2,solved\n\
        \"a,b\",2 1 3 4 / 8 7 6 5,,too-far\nc,,,error\n";
    assert_eq!(census("--csv --max-moves 2", table).exits(2), expected);
    let chinese = census("--csv", "id,board\n甲,5876/4123\n");
    assert!(chinese.exits(0).starts_with('\u{feff}'));
}

#[test]
fn a_header_is_never_guessed() {
    let census = |flag| {
        census(
            &format!("--puzzle lrx:3 --start 012 {flag}"),
            "0,1,2\n1,0,2\n",
        )
    };
    census("").complains(2, "--header or --no-header");
    assert_eq!(census("--header").exits(0), "1\n");
    assert_eq!(census("--no-header").exits(0), "0\n1\n");
}

#[test]
fn the_rows_before_an_endless_line_get_their_results() {
    let ran = census("", &format!("5876/4123\n{}\n", "1".repeat(2 << 20)));
    assert_eq!(ran.exits(2).lines().next(), Some("2"));
}

#[test]
fn a_file_of_scrambles_is_measured_from_the_start() {
    let folder = Folder::with(&[("one.scr", "ScrambleAlg first\nB\nEnd\n")]);
    assert_eq!(folder.run("census --input one.scr").exits(0), "1\n");
}

#[test]
fn what_makes_no_sense_is_refused() {
    census("", "").complains(2, "stdin: the file has no board");
    census("--farthest 1", "").complains(2, "cannot be used with");
    census("--svg a.svg", "").complains(2, "cannot be used with");
    run("census --header").complains(2, "--input");
    run("census --input missing.txt").complains(2, "missing.txt: cannot read");
}
