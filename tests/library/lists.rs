//! Lists of boards, as Python, spreadsheets and people write them.

use std::io;

use magicboard::{Header, Listed, Puzzle};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::{seeded, utf16};

const BOARD: &str = "2 6 8 4 / 1 3 7 5";

/// A board, `header`, or an error's message, after any id.
fn describe(puzzle: &Puzzle, entry: magicboard::Result<Listed>) -> String {
    let (id, text) = match entry {
        Ok(Listed::Board { board, id, .. }) => (id, board.to_string()),
        Ok(Listed::Pattern { pattern, id, .. }) => (id, pattern.to_string()),
        Ok(Listed::Scramble { scramble, id, .. }) => {
            (id, scramble.apply(puzzle.start()).unwrap().to_string())
        }
        Ok(Listed::Invalid {
            cause, line, id, ..
        }) => (id, format!("line {line}: {cause}")),
        Ok(_) => (None, "header".into()),
        Err(error) => (None, format!("refused: {error}")),
    };
    id.map(|id| format!("{id}=")).unwrap_or_default() + &text
}

fn read_with(puzzle: &Puzzle, input: impl AsRef<[u8]>, header: Header) -> Vec<String> {
    let list = puzzle.read_list_with(input.as_ref(), header);
    list.map(|entry| describe(puzzle, entry)).collect()
}

fn read(puzzle: &Puzzle, input: impl AsRef<[u8]>) -> Vec<String> {
    read_with(puzzle, input, Header::Detect)
}

/// Each description must begin as expected, where `B` stands for `BOARD` and `H` for a header.
#[track_caller]
fn check(found: Vec<String>, expected: &[&str]) {
    let fits = |(found, expected): (&String, &&str)| {
        found.starts_with(&expected.replace('B', BOARD).replace('H', "header"))
    };
    let all_fit = found.len() == expected.len() && found.iter().zip(expected).all(fits);
    assert!(all_fit, "{found:#?} is not {expected:?}");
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
fn only_leading_rows_with_no_tile_are_skipped() {
    let puzzle = Puzzle::magic_board();
    for heading in [
        "board",
        "a,b,c,d,e,f,g,h",
        "目标",
        "Week 3;;;",
        "第3周",
        "c1;c2;c3",
    ] {
        let found = read(
            &puzzle,
            format!("sep=;\n{heading}\n,,,\n2684/1375\n{heading}"),
        );
        check(found, &["H", "B", "line 5: "]);
    }
    for mistake in [
        "2684/137x",
        "2 6 x",
        "268",
        "x,6,8,4,5,7,3,1",
        "#N/A,6,8",
        "??",
    ] {
        check(
            read(&puzzle, format!("{mistake}\n2684/1375")),
            &["line 1: ", "B"],
        );
    }
    // These names are spelt mostly with the tiles A to I.
    let letters = Puzzle::load("puzzles/loopover.toml", None).unwrap();
    check(
        read(&letters, "ID,board\nface,abcdefghi"),
        &["H", "face=A "],
    );
    let colours = Puzzle::load("puzzles/colours.toml", None).unwrap();
    let capitals = "Red,Blue\nRed,Red,Yellow,Yellow,Green,Green,Blue,Blue";
    check(read(&colours, capitals), &["line 1: ", "red red yellow"]);
}

#[test]
fn a_file_with_no_board_is_refused() {
    let puzzle = Puzzle::magic_board();
    for text in ["", "\u{feff}\r\n", "# 2684/1375\n[]"] {
        assert_eq!(read(&puzzle, text), ["refused: the file has no board"]);
    }
    let cause = "refused: the file has no board; on line 2, `r` is not a tile";
    check(read(&puzzle, "id\nred,blue"), &["H", "H", cause]);
    check(
        read(&puzzle, "PK\x03\x04\x14"),
        &["refused: this is a workbook"],
    );
}

#[test]
fn a_first_row_that_counts_the_columns_needs_the_callers_word() {
    let ring = Puzzle::named("lrx:3").unwrap().with_start("0 1 2").unwrap();
    let refusal = "refused: line 1: this row may name the columns";
    let table = "0,1,2\n1,0,2";
    check(read(&ring, table), &[refusal]);
    check(read_with(&ring, table, Header::Present), &["H", "1 0 2"]);
    check(read_with(&ring, table, Header::Absent), &["0 1 2", "1 0 2"]);
    let titled = "Week 3\n0;1;2\n0;1;2";
    check(read(&ring, titled), &["H", "refused: line 2"]);
    check(
        read_with(&ring, titled, Header::Present),
        &["H", "H", "0 1 2"],
    );
    check(read(&ring, "0\n102"), &[refusal]);
    check(read(&ring, ",0,1,2\n,1,0,2"), &[refusal]);

    // Each of these files shows what its first row is.
    check(read(&ring, ",0,1,2\n0,0,1,2"), &["H", "0=0 1 2"]);
    check(read(&ring, "id,0,1,2\n7,0,1,2"), &["H", "7=0 1 2"]);
    check(read(&ring, "x,y,z\n0,1,2"), &["H", "0 1 2"]);
    check(read(&ring, "0 1 2\n0,1,2"), &["0 1 2", "0 1 2"]);
    check(read(&Puzzle::named("lrx:3").unwrap(), "1,2,3"), &["1 2 3"]);
}

#[test]
fn ids_are_carried_and_the_board_is_found_among_other_columns() {
    let puzzle = Puzzle::magic_board();
    for (text, expected) in [
        ("id,board\n1,\"2,6,8,4,5,7,3,1\"", &["H", "1=B"][..]),
        ("3,2,6,8,4,5,7,3,1", &["3=B"]),
        ("1,2,6,8,4,5,7,3,1\n2,2,6,8,4,5,7,3,1", &["1=B", "2=B"]),
        (
            "1,2,6,8,4,5,7,3,1",
            &["line 1: the first column may be an id"],
        ),
        ("no,a,b,c,d,e,f,g,h\n1,2,6,8,4,5,7,3,1", &["H", "1=B"]),
        ("c1,c2,c3,c4,c5,c6,c7,c8,n\n2,6,8,4,5,7,3,1,2", &["H", "B"]),
        ("\"Li, Si\",2684,1375", &["Li, Si=B"]),
        ("07;2,6,8,4,5,7,3,1", &["07=B"]),
        ("a\x1b\t2684/1375\t\t", &["a\\x1b=B"]),
        (",id,board,note\n0,x,2684/1375,\"one\ntwo\"", &["H", "x=B"]),
        ("id,board\nLi,absent", &["H", "Li=line 2"]),
        (
            "c2,c1,c3,c4,c5,c6,c7,c8\n6,2,8,4,5,7,3,1",
            &["H", "line 2: the column `c2`"],
        ),
        ("board,ID\n2684/1375,x", &["H", "x=B"]),
        (
            ",0\n0,\"[[2 6 8 4]\n [1 3 7 5]]\"\n1,",
            &["H", "0=B", "1=line 4"],
        ),
        (
            "id,board\nx,2684/137\ny,26??/????",
            &["H", "x=line 2", "y=2 6 ?"],
        ),
        ("top,,bottom\n2684,,1375", &["H", "B"]),
        (
            "from;to\n2684/1375;1234/8765",
            &["H", "line 2: several columns"],
        ),
        ("goal;board\n1234/8765;2684/1375", &["H", "1234/8765=B"]),
        (
            "n,s,note\n,2684/1375,# hard\n2,2684/1375,",
            &["H", "=B", "2=B"],
        ),
    ] {
        check(read(&puzzle, text), expected);
    }
    // In GBK.
    let names =
        b"\xd0\xd5\xc3\xfb,\xc6\xe5\xc5\xcc\n\xd5\xc5\xc8\xfd,2684/1375\n\xd1\xa7,2684/1375";
    check(read(&puzzle, names), &["H", "张三=B", "学=B"]);
}

#[test]
fn an_id_is_never_taken_for_a_tile_nor_a_tile_for_an_id() {
    let puzzle = Puzzle::magic_board();
    let unclear = "1,2,6,8,4,5,7,3,1\n2,6,8,4,5,7,3,1";
    check(
        read(&puzzle, unclear),
        &["line 1: the first", "line 2: the first"],
    );
    let short = "3,2,6,8,4,5,7,3,1\n2,6,8,4,5,7,3,1";
    check(
        read(&puzzle, short),
        &["3=B", "2=line 2: the board has 7 tiles"],
    );
    let long = "2,6,8,4,5,7,3,1\n2,2,6,8,4,5,7,3,1";
    check(read(&puzzle, long), &["B", "line 2: the board has 9 tiles"]);
    let named = "a,b,c,d,e,f,g,h\n2,6,8,4,5,7,3,1\n2,6,8,4,5,7,3,1,1";
    check(
        read(&puzzle, named),
        &["H", "B", "line 3: the board has 9 tiles"],
    );
}

#[test]
fn a_line_that_is_no_board_gets_its_cause() {
    for (line, cause) in [
        ("0 2 6 8 4 5 7 3 1", "a whole board follows `0`"),
        ("2,6,8,4,5,7,3,1,7", "among other columns"),
        ("7,Li,2684/1375,late", "among other columns"),
        ("2 6 8 4", "a board goes on one line"),
        ("#N/A,6,8,4,5,7,3,1", "line 1: "),
        ("#REF!;6;8;4;5;7;3;1", "line 1: "),
        ("Sums,1,4", "give --header"),
        ("Scramble first", "ends in .scr"),
        ("A B' C2", "use --scrambles"),
    ] {
        let found = read(&Puzzle::magic_board(), line).concat();
        assert!(found.contains(cause), "{found:?}");
    }
}

#[test]
fn a_stray_quote_or_too_many_words_spoil_one_row_and_an_endless_line_the_rest() {
    let puzzle = Puzzle::magic_board();
    let text = format!(
        "\"2684\r2684/1375\r\n\"2684/1375\"\n{}\n2684/1375",
        "1 ".repeat(4097)
    );
    let too_many = "line 4: the line has more than 4,096 words";
    check(read(&puzzle, text), &["line 1: ", "B", "B", too_many, "B"]);
    let endless = puzzle.read_list(io::repeat(b' '));
    let found = endless.map(|entry| describe(&puzzle, entry)).collect();
    check(
        found,
        &["line 1: the line is longer than the limit of 1 Mi"],
    );
}

#[test]
fn each_row_of_a_list_of_scrambles_gives_one_or_an_error() {
    let puzzle = Puzzle::magic_board();
    for (text, expected) in [
        (
            "BCABCCB\n\n# one\n// two\nb,c,a,bccb # three",
            &["B", "B"][..],
        ),
        ("scramble\n\"[B, C] C B A BCCB\",,", &["H", "B"]),
        ("1. BCABCCB\n2. D", &["1=B", "2=line 2: no move fits"]),
        ("id,scramble\na,BCABCCB\nb,", &["H", "a=B", "b=line 3"]),
        (",0\n0,BCABCCB", &["H", "0=B"]),
        ("No.;Time;Scramble\n1;9.87;BCABCCB", &["H", "1=B"]),
        ("mix,undo\nA,A", &["H", "line 2: several columns"]),
        ("BCXBCCB\nBCABCCB\n#N/A", &["line 1: ", "B", "line 3: "]),
        ("X,A,B\nB,C,A,B,C,C,B", &["line 1: ", "B"]),
        ("", &["refused: the file has no scramble"]),
    ] {
        let list = puzzle.read_scrambles(text.as_bytes(), Header::Detect);
        check(
            list.map(|entry| describe(&puzzle, entry)).collect(),
            expected,
        );
    }
}

/// The tiles of a row: a board, or one with a tile that is lost, repeated or misspelt.
fn any_tiles() -> impl Strategy<Value = (Vec<String>, bool)> {
    let tiles: Vec<String> = (1..=8).map(|tile| tile.to_string()).collect();
    (Just(tiles).prop_shuffle(), 0..6, 0..8usize).prop_map(|(mut tiles, mistake, place)| {
        match mistake {
            0 => tiles[place].clear(),
            1 => tiles[place] = tiles[(place + 1) % 8].clone(),
            2 => tiles[place] = "x".into(),
            _ => {}
        }
        (tiles, mistake > 2)
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_results_and_errors_number_exactly_the_rows_that_hold_tiles(
        rows in vec((any_tiles(), select(&["", "", " ", ",,,", "# 1234/8765"][..])), 1..6),
        title in select(&["", "Week 3", "第 3 周的作业,,,"][..]),
        delimiter in select(&[",", ";", "\t"][..]),
        line_end in select(&["\n", "\r\n", "\r"][..]),
        (has_header, has_ids, is_one_cell) in any::<(bool, bool, bool)>(),
    ) {
        let puzzle = Puzzle::magic_board();
        let line = |id: String, cells: &[String]| {
            let id = if has_ids { id + delimiter } else { String::new() };
            id + &cells.join(delimiter)
        };
        let mut lines = vec![title.to_string()];
        if has_header {
            let width = if is_one_cell { 1 } else { 8 };
            let names: Vec<String> = (1..=width).map(|column| format!("c{column}")).collect();
            lines.push(line("number".into(), &names));
        }
        for (index, ((tiles, _), filler)) in rows.iter().enumerate() {
            let one_cell = [format!("\"{}\"", tiles.join(","))];
            lines.push(line((index + 11).to_string(), if is_one_cell { &one_cell } else { tiles }));
            lines.push(filler.to_string());
        }

        let mut found = read(&puzzle, lines.join(line_end));
        found.retain(|entry| entry != "header");
        prop_assert_eq!(found.len(), rows.len(), "{:?}", found);
        for (index, (entry, ((tiles, is_good), _))) in found.iter().zip(&rows).enumerate() {
            if *is_good {
                let id = if has_ids { format!("{}=", index + 11) } else { String::new() };
                prop_assert_eq!(entry, &format!("{id}{}", puzzle.parse_board(&tiles.concat())?));
            } else {
                prop_assert!(entry.contains("line "), "{entry}");
            }
        }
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
