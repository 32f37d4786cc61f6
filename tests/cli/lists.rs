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

/// What `solve` prints for these rows, with `|` between the lines of both and a space for a tab.
fn solved(flags: &str, rows: &str) -> String {
    let mut solve = crate::command(&format!("solve {flags} -"));
    let ran = crate::feed(&mut solve, &rows.replace('|', "\r\n"));
    ran.stdout.trim_end().replace('\n', "|").replace('\t', " ")
}

#[test]
fn a_class_list_gives_each_student_a_line() {
    for (rows, expected) in [
        (
            "学号,姓名,目标|001,张三,|002,李四,缺交|003,王五,41236785",
            "001 error|002 error|003 1 B",
        ),
        (
            "#,姓名,目标|1,张三,8765/1234|2,李四,4123/5876",
            "1 1 A|2 1 B",
        ),
        (
            "2024级1班|第3周作业 2024-12-31|学号,姓名,目标|1,张三,8765/1234",
            "1 1 A",
        ),
        ("学号,姓名,目标,,,,,,,|1,张三,8,7,6,5,4,3,2,1", "1 1 A"),
        ("学号，姓名，目标|1，张三，8765/1234", "1 1 A"),
        (
            "id,board,note|1,\"4123|5876\",\"late|again\"|2,8765/1234,",
            "1 1 B|2 1 A",
        ),
        ("id,board,note|1,8765/1234,迟交，扣分", "1 1 A"),
        ("张三：8765/1234|4123/5876", "error|1 B"),
    ] {
        assert_eq!(solved("--input", rows), expected, "{rows}");
    }
}

#[test]
fn a_first_row_with_a_cell_missing_does_not_choose_the_wrong_columns() {
    for (rows, expected) in [
        (
            "学号,初始,目标|1,1234/8765,|2,1234/8765,4123/5876",
            "error|error",
        ),
        (
            "学号,初始,目标|1,1234/8765,未交|2,1234/8765,4123/5876",
            "error|error",
        ),
        ("1,8,7,6,5,4,3,2,|2,4,1,2,3,6,7,8,5", "error|error"),
        ("4,1,2,3,6,7,8,5,4|8,7,6,5,4,3,2,1,1", "error|error"),
        ("1,8,7,6,5,4,3,2,1|2,4,1,2,3,6,7,8,5", "1 1 A|2 1 B"),
        (
            "1,8,7,6,5,4,3,2,|2,4,1,2,3,6,7,8,5|3,8,7,6,5,4,3,2,1",
            "1 error|2 1 B|3 1 A",
        ),
    ] {
        assert_eq!(solved("--input", rows), expected, "{rows}");
    }
}

#[test]
fn a_cubes_moves_are_told_from_headers_and_ids() {
    for (rows, expected) in [
        ("group,scramble|B,R U|D,F", "B 2 U' R'|D 1 F'"),
        (
            "No.;Time;Comment;Scramble;Date|1;12.34;;R U;2024-12-31",
            "1 2 U' R'",
        ),
        ("F,R U|E,R U2", "error|error"),
        ("R,U|[R, U] U", "2 U' R'|3 R U' R'"),
        ("x M y Q|R", "error|1 R'"),
    ] {
        let flags = "--puzzle cube:3 --scrambles";
        assert_eq!(solved(flags, rows), expected, "{rows}");
    }
}

#[test]
fn a_moves_board_in_two_halves_is_rows_and_gets_a_warning() {
    for (board, after, is_warned) in [
        ("3 4, 1 2", "3 4 / 1 2\n", true),
        ("3 4 / 1 2", "3 4 / 1 2\n", false),
        ("3 4 1 2", "3 4 / 2 1\n", false),
    ] {
        let start = "start = '1 2 / 4 3'\nreading = 'clockwise'";
        let text = format!("{start}\nmove = [{{ name = 'A', board = '{board}' }}]");
        let ran = crate::Folder::with(&[("p.toml", &text)]).run("apply A --puzzle p.toml");
        assert_eq!(ran.exits(0), after);
        assert_eq!(ran.stderr.contains("read as rows"), is_warned);
    }
}
