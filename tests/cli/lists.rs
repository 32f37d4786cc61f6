//! `solve --input` and `solve --scrambles`.

use serde_json::json;

use crate::{Ran, command, feed, run};

fn solve(flags: &str, input: &str) -> Ran {
    feed(&mut command(&format!("solve {flags}")), input)
}

#[test]
fn an_id_comes_first_in_every_result_and_error() {
    let table = "id,board\n甲,\"5,8,7,6,3,2,1,4\"\n乙,5876\n";
    assert_eq!(solve("--input -", table).exits(2), "甲\t2 AB\n乙\terror\n");
    let objects = solve("--input - --json", table).json_lines(2);
    assert_eq!(objects[0]["id"], "甲");
    assert_eq!(objects[0]["moves"], json!(["A", "B"]));
    assert_eq!(objects[1]["id"], "乙");
    assert_eq!(objects[1]["line"], 3);
}

#[test]
fn the_header_that_pandas_writes_is_never_solved_by_default() {
    let solve = |flag| {
        let flags = format!("--puzzle lrx:3 --start 012 --input - {flag}");
        solve(&flags, "0,1,2\n1,0,2\n")
    };
    solve("").complains(2, "--header or --no-header");
    assert_eq!(solve("").stdout, "");
    assert_eq!(solve("--header").exits(0), "1 X\n");
    assert_eq!(solve("--no-header").exits(0), "0\n1 X\n");
}

#[test]
fn a_file_with_no_board_is_an_error() {
    solve("--input -", "").complains(2, "stdin: the file has no board");
    let flags = "--puzzle puzzles/cube.tws --input -";
    solve(flags, "R U F\nF R U'\n").complains(2, "use --scrambles");
}

#[test]
fn each_scramble_is_solved_back_to_the_start() {
    let flags = "--puzzle puzzles/cube.tws --scrambles -";
    let ran = solve(flags, "R . U\r\n\r\nr U\r\n3. F2\r\n");
    assert_eq!(ran.exits(2), "2 U' R'\nerror\n3\t1 F2\n");
    ran.complains(2, "line 3: no move fits `r`");
}

#[test]
fn flags_for_lists_are_refused_out_of_place() {
    for flags in [
        "1234/8765 --header",
        "--input - --header --no-header",
        "--scrambles - --input -",
        "--scrambles - --restore",
        "--scrambles - --all",
    ] {
        run(&format!("solve {flags}")).complains(2, "Usage:");
    }
}

#[test]
fn two_arguments_that_are_each_a_row_long_are_rows() {
    for board in ["5876 4123", "'5 8 7 6' '4 1 2 3'"] {
        let ran = run(&format!("solve {board}"));
        assert_eq!((ran.exits(0), &*ran.stderr), ("2 AB\n", ""));
    }
}

#[test]
fn a_quote_in_the_middle_of_a_cell_joins_no_rows() {
    let rows = "id,board\n3\",5876/4123\nb,8765/1234\n5\",1234/8765\n";
    let ran = crate::feed(&mut crate::command("solve --input -"), rows);
    assert_eq!(ran.exits(0), "3\"\t2 AB\nb\t1 A\n5\"\t0\n");
}

#[test]
fn a_row_below_the_heading_board_is_a_board() {
    for flag in ["", "--header"] {
        let line = format!("solve --puzzle lrx:4 --start 0123 --input - {flag}");
        let ran = crate::feed(&mut crate::command(&line), "board\n0,1,2,3\n1,0,2,3\n");
        assert_eq!(ran.exits(0), "0\n1 X\n");
    }
}
