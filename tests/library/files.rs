//! The TOML and `.tws` readers.

use std::cell::Cell;
use std::fs;

use magicboard::{Error, Metric, Puzzle};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::{seeded, utf16};

const TOML: &str = include_str!("../../puzzles/classroom.toml");
const COLOURS: &str = include_str!("../../puzzles/colours.toml");
const TWS: &str = "Name Two sets # a comment\nSet P 3 3\nSet Q 2 1\n\
                   Solved\nQ\n1 1\nEnd\n\
                   Move A\nP\n2 3 1\n1 0 0\nEnd\n\
                   Move x\nQ\n2 1\nEnd\n\
                   Move Uv\nEnd\n";

pub(crate) fn file_with(extension: &str, bytes: &[u8]) -> tempfile::NamedTempFile {
    let file = tempfile::Builder::new()
        .suffix(extension)
        .tempfile()
        .unwrap();
    fs::write(&file, bytes).unwrap();
    file
}

pub(crate) fn load(extension: &str, bytes: &[u8]) -> Result<Puzzle, Error> {
    Puzzle::load(file_with(extension, bytes), None)
}

pub(crate) fn from_tws(text: &str, metric: Metric) -> Result<Puzzle, Error> {
    Puzzle::load_from("puzzle.tws", text.as_bytes(), Some(metric))
}

/// The same text with other line ends, byte-order marks and encodings.
pub(crate) fn ways_to_save(text: &str) -> [Vec<u8>; 4] {
    let windows = text.replace('\n', "\r\n");
    [
        text.into(),
        format!("\u{feff}{windows}\x1a").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        utf16(&windows, u16::to_le_bytes),
    ]
}

/// The start, and what each move makes of it.
pub(crate) fn picture(puzzle: &Puzzle) -> Vec<String> {
    let after = |name| {
        format!(
            "{name}: {}",
            puzzle
                .apply(puzzle.start(), &puzzle.parse_moves(name).unwrap())
                .unwrap()
        )
    };
    [puzzle.start().to_string()]
        .into_iter()
        .chain(puzzle.move_names().map(after))
        .collect()
}

#[test]
fn cycles_count_cells_in_the_reading_order() {
    let text = "format = 1\nstart = '1 2 3 4 / 8 7 6 5'\nreading = 'clockwise'\n\
                [[move]]\nname = 'C'\ncycles = '(2, 3, 6, 7)'";
    assert_eq!(
        picture(&Puzzle::from_toml(text).unwrap())[1],
        "C: 1 7 2 4 / 8 6 3 5"
    );
}

#[test]
fn a_name_has_plain_spaces_and_is_never_blank() {
    let name = |to| {
        Puzzle::from_toml(&TOML.replace("Classroom board", to))
            .unwrap()
            .name()
            .to_string()
    };
    assert_eq!([name("My\u{a0}board"), name(" ")], ["My board", "puzzle"]);
}

#[test]
fn a_tws_twist_belongs_to_the_place_that_the_piece_leaves() {
    let puzzle = from_tws(TWS, Metric::Given).unwrap();
    assert_eq!(picture(&puzzle), ["1 2 3 / 1 1", "A: 2 3 1:1 / 1 1"]);
    assert_eq!(puzzle.parse_board("1:0 2 3 1 1").unwrap(), *puzzle.start());
    assert!(puzzle.parse_board("1:3 2 3 / 1 1").is_err() && puzzle.rank(puzzle.start()).is_err());
    assert_eq!(load(".tws", TWS.as_bytes()).unwrap().move_names().len(), 8);
}

#[test]
fn line_ends_and_byte_order_marks_make_no_difference() {
    for (extension, text) in [(".toml", TOML), (".TWS", TWS)] {
        let expected = picture(&load(extension, text.as_bytes()).unwrap());
        let latin_comment = [b"# caf\xe9\n", text.as_bytes()].concat();
        for bytes in ways_to_save(text).into_iter().chain([latin_comment]) {
            assert_eq!(picture(&load(extension, &bytes).unwrap()), expected);
        }
    }
}

#[test]
fn names_are_read_in_the_encoding_that_they_were_saved_in() {
    let saved: [(&[u8], &str); 4] = [
        (b"\xba\xec \xba\xec \xc0\xb6", "红 红 蓝"),
        (b"\xbc\xd7 \xd2\xd2 \xb1\xfb", "甲 乙 丙"),
        (b"caf\xe9 th\xe9 eau", "café thé eau"),
        ("红 红 蓝".as_bytes(), "红 红 蓝"),
    ];
    for (names, expected) in saved {
        let moves = b"'\nmove = [{ name = 'R', cycles = '(1 2 3)' }]";
        for comment in [&b""[..], b"# caf\xe9\n", "# 魔板\n".as_bytes()] {
            let file = [comment, b"start = '", names, moves].concat();
            assert_eq!(load(".toml", &file).unwrap().start().to_string(), expected);
        }
    }
}

#[test]
fn a_mistake_is_shown_at_its_line() {
    let wide = (0..257)
        .map(|tile| tile.to_string())
        .collect::<Vec<_>>()
        .join(" ");
    for (text, from, to, message) in [
        (
            TOML,
            "reading",
            "raeding",
            "line 4: unknown field `raeding`",
        ),
        (
            TOML,
            "name = \"Class",
            "format = 2\nx = \"",
            "line 2: format 2 is unknown",
        ),
        (
            TOML,
            "1 2 3 4 / 8 7 6 5",
            "1 2 3 / 4",
            "line 4: only a board of two equal rows",
        ),
        (
            TOML,
            "1 2 3 4 / 8 7 6 5",
            "1 1 3 4 / 8 7 6 5",
            "line 8: with identical tiles",
        ),
        (
            TOML,
            "1 2 3 4 / 8 7 6 5",
            &wide,
            "line 3: the puzzle has more than the limit of 256 cells",
        ),
        (TOML, "\"B\"", "\"A\"", "line 11: two moves are named `A`"),
        (TOML, "\"B\"", "\"B-\"", "line 11: `B-` is not a move name"),
        (TOML, "4 1 2 3 /", "4 1 2 9 /", "line 12: `9` is not a tile"),
        (
            TOML,
            "board = \"4 1 2 3 / 8 7 6 5\"",
            "",
            "line 11: a move needs either",
        ),
        (
            TOML,
            "board = \"4 1 2 3 / 8 7 6 5\"",
            "cycles = '(1 2)(2 3)'",
            "line 12: cell 2 appears twice",
        ),
        (
            TOML,
            "board = \"4 1 2 3 / 8 7 6 5\"",
            "cycles = '(0 1)'",
            "line 12: `0` is not a cell",
        ),
        (
            TOML,
            "board = \"4 1 2 3 / 8 7 6 5\"",
            "cycles = '(1 2'",
            "line 12: cycles look like",
        ),
        (
            TWS,
            "Move x",
            "Illegal P 1 2",
            "line 13: the keyword `Illegal` is not supported",
        ),
        (
            TWS,
            "Set Q 2 1",
            "Set Q 124 2",
            "line 3: the puzzle has more than the limit of 256 cells",
        ),
        (TWS, "2 3 1", "2 2 1", "line 10: piece 2 appears twice"),
        (
            TWS,
            "2 3 1",
            "2 3",
            "line 10: the line has 2 numbers, but the set has 3 pieces",
        ),
        (
            TWS,
            "1 0 0",
            "3 0 0",
            "line 11: `3` is not an orientation from 0 to 2",
        ),
        (TWS, "\n1 1\n", "\n1 ?\n", "line 6: the wildcard"),
        (TWS, "Uv\nEnd", "U", "line 17: this block has no `End`"),
    ] {
        let changed = text.replacen(from, to, 1);
        let error = if text == TOML {
            Puzzle::from_toml(&changed)
        } else {
            from_tws(&changed, Metric::Given)
        }
        .unwrap_err();
        assert!(error.to_string().starts_with(message), "{error}");
        assert!(matches!(
            error,
            Error::Invalid {
                excerpt: Some(_),
                ..
            }
        ));
    }
}

#[test]
fn limits_hold_exactly() {
    let with_moves = |count| {
        format!(
            "Set P 2 1\nSolved\nEnd\n{}",
            (0..count)
                .map(|name| format!("Move {name}\nEnd\n"))
                .collect::<String>()
        )
    };
    assert!(from_tws(&with_moves(1024), Metric::Given).is_ok());
    assert!(
        from_tws(&with_moves(1025), Metric::Given)
            .unwrap_err()
            .to_string()
            .contains("1024 moves")
    );
    let padded = |bytes: usize| format!("{TWS}#{}", "-".repeat(bytes - TWS.len() - 1));
    assert!(load(".tws", padded(4 << 20).as_bytes()).is_ok());
    assert!(
        load(".tws", padded((4 << 20) + 1).as_bytes())
            .unwrap_err()
            .to_string()
            .contains("4 MiB")
    );

    // One move whose order is the product of the primes to 41, about 3 × 10^14.
    let mut cells = 1..;
    let cycle = |length| {
        cells
            .by_ref()
            .take(length)
            .map(|cell: u32| format!("{cell} "))
            .collect::<String>()
    };
    let cycles = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41].map(cycle);
    let text = format!(
        "start = '{}'\nmove = [{{ name = 'A', cycles = '({})' }}]",
        cycles.concat(),
        cycles.join(")(")
    );
    assert!(
        Puzzle::from_toml(&text)
            .unwrap()
            .with_metric(Metric::Powers)
            .unwrap_err()
            .to_string()
            .contains("1024 moves")
    );
}

/// Text that means something to one of the readers, or is awkward to print.
const FRAGMENTS: &[&str] = &[
    "\n",
    " ",
    "0",
    "1",
    "9",
    "/",
    "\"",
    "(",
    "[",
    "?",
    "'",
    ":",
    "End",
    "Set R 1 2\n",
    "Solved",
    "\x1b",
    "\\u001b",
    "é",
    "99999999999999999999",
];

/// Replaces a few bytes of a file.
#[derive(Clone, Debug)]
pub(crate) struct Edit {
    at: Index,
    removed: usize,
    inserted: Vec<u8>,
}

pub(crate) fn any_edit() -> impl Strategy<Value = Edit> {
    let inserted = prop_oneof![
        vec(any::<u8>(), 0..2),
        select(FRAGMENTS).prop_map(Vec::from),
    ];
    (any::<Index>(), 0..3usize, inserted).prop_map(|(at, removed, inserted)| Edit {
        at,
        removed,
        inserted,
    })
}

pub(crate) fn edited(source: &str, edits: Vec<Edit>) -> String {
    let mut bytes = source.as_bytes().to_vec();
    for edit in edits {
        let start = edit.at.index(bytes.len() + 1);
        let end = bytes.len().min(start + edit.removed);
        bytes.splice(start..end, edit.inserted);
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

/// A good file with a few edits, or a file made of nothing but edits.
fn damaged_file() -> impl Strategy<Value = String> {
    let mutated = (select(&[TOML, TWS, COLOURS]), vec(any_edit(), 1..4));
    let arbitrary = vec(any_edit(), 0..=30);
    prop_oneof![
        3 => mutated.prop_map(|(source, edits)| edited(source, edits)),
        1 => arbitrary.prop_map(|edits| edited("", edits)),
    ]
}

#[test]
fn mutated_and_arbitrary_files_give_a_puzzle_or_a_printable_error() {
    let loaded = Cell::new(0);
    proptest!(seeded(6000), |(text in damaged_file())| {
        for result in [Puzzle::from_toml(&text), from_tws(&text, Metric::Powers)] {
            let shown = match result {
                Ok(puzzle) => {
                    let start = puzzle.start();
                    prop_assert_eq!(&puzzle.parse_board(&start.to_string())?, start);
                    loaded.set(loaded.get() + 1);
                    picture(&puzzle).concat() + puzzle.name()
                }
                Err(error) => error.to_string(),
            };
            prop_assert!(!shown.contains(char::is_control), "{shown:?}");
        }
    });
    // If every file were refused, the checks on puzzles would never run.
    assert!(loaded.get() > 100);
}
