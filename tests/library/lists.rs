//! Lists of boards, as Python, spreadsheets and people write them.

use magicboard::{Listed, Puzzle};

use crate::utf16;

const BOARD: &str = "2 6 8 4 / 1 3 7 5";

/// A board, `header`, or an error's message, for each entry.
fn read(puzzle: &Puzzle, input: impl AsRef<[u8]>) -> Vec<String> {
    let describe = |entry: magicboard::Result<Listed>| match entry {
        Ok(Listed::Board { board, .. }) => board.to_string(),
        Ok(_) => "header".into(),
        Err(error) => error.to_string(),
    };
    puzzle.read_list(input.as_ref()).map(describe).collect()
}

#[test]
fn brackets_quotes_and_comments_make_no_difference() {
    let puzzle = Puzzle::magic_board();
    for text in [
        "[2, 6, 8, 4, 5, 7, 3, 1]",
        "(2, 6, 8, 4, 5, 7, 3, 1),",
        "[[2, 6, 8, 4], [1, 3, 7, 5]]",
        "array([2, 6, 8, 4, 5, 7, 3, 1], dtype=int8)",
        "[np.int64(2), np.int64(6), 8, 4, 5, 7, 3, 1]",
        "['2', '6', '8', '4', '5', '7', '3', '1']",
        "\"2\",\"6\",\"8\",\"4\",\"5\",\"7\",\"3\",\"1\"",
        "\"2 6 8 4 / 1 3 7 5\",,",
        "2;6;8;4;5;7;3;1",
        "2.0\t6.0\t8.0\t4.0\t5.0\t7.0\t3E+00\t1.000e+00",
        "2684/1375.",
        "2684/1375 # seven moves",
        "【2，6，8，4，5，7，3，1】",
    ] {
        assert_eq!(puzzle.parse_board(text).unwrap().to_string(), BOARD);
        let file = format!("# boards\r\n\r\n{text}\r\n");
        assert_eq!(read(&puzzle, &file), [BOARD], "{text}");
        assert_eq!(read(&puzzle, utf16(&file, u16::to_le_bytes)), [BOARD]);
    }
    let in_one_line = "[[2,6,8,4,5,7,3,1], [2,6,8,4,5,7,3,1]]";
    assert_eq!(read(&puzzle, in_one_line), [BOARD, BOARD]);
    let printed_array = "[[2 6 8 4 5 7 3 1]\n [2 6 8 4 5 7 3 1]]";
    assert_eq!(read(&puzzle, printed_array), [BOARD, BOARD]);
}

#[test]
fn a_header_comes_before_the_first_board() {
    let puzzle = Puzzle::magic_board();
    let from_excel = read(&puzzle, "sep=,\nboard\n2684/1375");
    assert_eq!(from_excel, ["header", "header", BOARD]);
    for header in ["board", "a,b,c,d,e,f,g,h", "目标"] {
        let found = read(&puzzle, format!("{header}\n2684/1375\n{header}"));
        assert_eq!(found[..2], ["header", BOARD]);
        assert!(found[2].starts_with("line 3: "), "{found:?}");
    }
}

#[test]
fn a_line_that_is_no_board_gets_its_cause() {
    for (line, cause) in [
        ("0,2,6,8,4,5,7,3,1", "a whole board follows `0`"),
        ("2,6,8,4,5,7,3,1,7", "a whole board comes before `7`"),
        ("0,1,2,3,4,5,6,7", "numbers the columns"),
        ("2 6 8 4", "a board goes on one line"),
        ("#N/A,6,8,4,5,7,3,1", "line 1: "),
        ("#REF!;6;8;4;5;7;3;1", "line 1: "),
        ("Week three", "a title or a header"),
        ("Scramble first", "ends in .scr"),
    ] {
        let found = read(&Puzzle::magic_board(), line);
        assert!(found[0].contains(cause), "{found:?}");
    }
}

#[test]
fn a_tile_is_never_taken_for_a_mark() {
    let text = "start = '# [a] b;'\nmove = [{ name = 'A', cycles = '(1 2)' }]";
    let puzzle = Puzzle::from_toml(text).unwrap();
    assert_eq!(
        read(&puzzle, "# b; [a]\n\"b;\",\"#\",\"[a]\""),
        ["# b; [a]", "b; # [a]"]
    );
}
