//! Derived moves, wildcards, KPuzzle files, scramble files and arrays in TOML.

use std::cell::Cell;

use magicboard::{Board, Budget, Census, CensusOptions, Listed, Metric, Puzzle};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::files::{any_edit, edited, file_with, from_tws, load, picture, ways_to_save};
use crate::seeded;

/// One puzzle in three spellings. Its twists tell the two ways of writing a move apart.
const FROM_ONE: &str = "Set P 3 3\nSolved\nEnd\n\
                        Move A\nP\n2 3 1\n1 0 0\nEnd\n\
                        MoveSequence B x A x'\n\
                        Move x\nP\n2 1 3\nEnd\n\
                        MoveAlias C B\n";
const FROM_ZERO: &str = "Set P 3 3\nStartState\nP\n0 1 2\nEnd\n\
                         MoveTransformation A\nP\n1 2 0\n0 0 1\nEnd\n\
                         MoveTransformation x\nP\n1 0 2\nEnd\n\
                         MoveSequence B [x: A]\n";
const KPUZZLE: &str = r#"{
  "orbits": [{ "orbitName": "P", "numPieces": 3, "numOrientations": 3 }],
  "defaultPattern": { "P": { "pieces": [0, 1, 2], "orientation": [0, 0, 0] } },
  "moves": {
    "A": { "P": { "permutation": [1, 2, 0], "orientationDelta": [0, 0, 1] } },
    "x": { "P": { "permutation": [1, 0, 2], "orientationDelta": [0, 0, 0] } }
  },
  "derivedMoves": { "B": "[x: A]" }
}"#;

const SCRAMBLES: &str = "Scramble one\nP\n2 3 1\n0 0 1\nEnd\n\
                         ScrambleState two\nP\n1 2 0\n0 0 1\nEnd\n\
                         ScrambleAlg three # a comment\nx\nx' A\nEnd\n";
const PATTERN: &str = r#"{ "P": { "pieces": [1, 2, 0], "orientation": [0, 0, 1] } }"#;
const ARRAYS: &str = "start = [[1, 2], ['x', 4]]\nmove = [{ name = 'A', gather = [1, 2, 0, 3] }]";

fn puzzle() -> Puzzle {
    from_tws(FROM_ONE, Metric::Given).unwrap()
}

fn boards_in(extension: &str, bytes: &[u8]) -> magicboard::Result<Vec<Board>> {
    let entries = puzzle().load_scrambles(file_with(extension, bytes))?;
    Ok(entries
        .into_iter()
        .flatten()
        .map(|entry| entry.board)
        .collect())
}

fn counts(puzzle: &Puzzle) -> Vec<u64> {
    let census = Census::take(puzzle, CensusOptions::default(), &Budget::default());
    census.unwrap().counts
}

#[test]
fn every_format_gives_the_same_puzzle_however_it_is_saved() {
    assert_eq!(picture(&puzzle()), ["1 2 3", "A: 2 3 1:1", "B: 3 1 2:1"]);
    let expected = picture(&puzzle().with_metric(Metric::Powers).unwrap());
    for (extension, text) in [(".def", FROM_ONE), (".tws", FROM_ZERO), (".json", KPUZZLE)] {
        for bytes in ways_to_save(text) {
            assert_eq!(picture(&load(extension, &bytes).unwrap()), expected);
        }
    }
}

#[test]
fn scramble_files_and_patterns_give_their_boards_however_they_are_saved() {
    let board = puzzle().parse_board("2 3 1:1").unwrap();
    for (extension, text, count) in [(".scr", SCRAMBLES, 3), (".json", PATTERN, 1)] {
        for bytes in ways_to_save(text) {
            assert_eq!(
                boards_in(extension, &bytes).unwrap(),
                vec![board.clone(); count]
            );
        }
    }
}

#[test]
fn an_alias_is_read_but_not_searched() {
    let puzzle = puzzle();
    let after = |text| puzzle.parse_scramble(text)?.apply(puzzle.start());
    assert_eq!(after("C2").unwrap(), after("B B").unwrap());
    assert!(puzzle.move_names().eq(["A", "B"]));
}

#[test]
fn an_ignored_orientation_travels_with_its_piece() {
    let boards = |puzzle: &Puzzle| counts(puzzle).iter().sum::<u64>();
    // A and B reach the three rotations of the pieces, each with any twists.
    assert_eq!(boards(&puzzle()), 3 * 27);
    let wildcard = FROM_ONE.replace("Solved\n", "Solved\nP\n1 2 3\n0 ? ?\n");
    let modulus = r#"{ "P": { "pieces": [0, 1, 2], "orientationMod": [0, 1, 1] } }"#;
    for puzzle in [
        from_tws(&wildcard, Metric::Given),
        puzzle().with_start("1 2:? 3:?"),
        puzzle().with_start_file(file_with(".json", modulus.as_bytes())),
    ] {
        let puzzle = puzzle.unwrap();
        assert_eq!(boards(&puzzle), 3 * 3);
        assert_eq!(picture(&puzzle)[1], "A: 2:? 3:? 1:1");
        assert_eq!(&puzzle.parse_board("1 2:2 3").unwrap(), puzzle.start());
    }
}

#[test]
fn toml_takes_arrays() {
    let puzzle = Puzzle::from_toml(ARRAYS).unwrap();
    assert_eq!(picture(&puzzle), ["1 2 / x 4", "A: 2 x / 1 4"]);
    assert_eq!(puzzle.warnings().len(), 0);
}

#[test]
fn a_toml_start_is_read_as_any_board_unless_its_moves_show_otherwise() {
    for (start, cycles, tiles, warnings) in [
        ("[0, 0, 1, 1]", "(1 4)", "0 0 1 1", 0),
        ("array([[0., 0.], [1., 1.]])", "(1 4)", "0 0 / 1 1", 0),
        ("['a', 'b']", "(1 2)", "a b", 0),
        ("1 2; 4 3", "(1 4)", "1 2 / 4 3", 0),
        ("0.0 0 1.5 1", "(1 4)", "0 0 1.5 1", 0),
        ("1234/8765", "(1 8)", "1 2 3 4 / 8 7 6 5", 0),
        ("U U' +1 1", "(1 4)", "U U' +1 1", 0),
        ("#f00 #0f0 . a.", "(1 4)", "#f00 #0f0 . a.", 0),
        ("'a b c d", "(1 4)", "'a b c d", 0),
        ("| - | -", "(1 4)", "| - | -", 0),
        ("( ) [ ]", "(1 4)", "( ) [ ]", 1),
        ("red/blue", "(1 2)", "red / blue", 1),
    ] {
        let text = format!("start = {start:?}\nmove = [{{ name = 'A', cycles = '{cycles}' }}]");
        let puzzle = Puzzle::from_toml(&text).unwrap();
        assert_eq!(puzzle.start().to_string(), tiles);
        assert_eq!(puzzle.warnings().len(), warnings, "{start}");
        assert_eq!(&puzzle.parse_board(tiles).unwrap(), puzzle.start());
    }
}

#[test]
fn a_toml_move_is_read_as_any_board() {
    for board in [
        "'[[b, a], [c, d]]'",
        "'ba,cd'",
        "'B A D C'",
        "['b a', 'c d']",
    ] {
        let start = "start = 'a b / c d'\nreading = 'clockwise'";
        let text = format!("{start}\nmove = [{{ name = 'A', board = {board} }}]");
        let puzzle = Puzzle::from_toml(&text).unwrap();
        assert_eq!(picture(&puzzle)[1], "A: b a / c d", "{board}");
    }
}

#[test]
fn kpuzzle_files_are_read_as_cubing_js_reads_them() {
    let text = r#"{
        "orbits": [{ "orbitName": "P", "numPieces": 3, "numOrientations": 1 }],
        "defaultPattern": { "P": { "pieces": [0, 1, 2] } },
        "moves": {
            "R": { "P": { "permutation": [1, 0, 2] }, "UNDECLARED": { "permutation": [0] } },
            "rv": { "P": { "permutation": [1, 2, 0] } },
            "rev": { "P": { "permutation": [2, 1, 0] } }
        },
        "derivedMoves": { "R": "_", "lv": "rv2" }
    }"#;
    let puzzle = load(".json", text.as_bytes()).unwrap();
    assert_eq!(picture(&puzzle), ["1 2 3", "R: 2 1 3", "rev: 3 2 1"]);
    let scramble = puzzle.parse_scramble("R . (rv ...)").unwrap();
    assert_eq!(scramble.apply(puzzle.start()).unwrap().to_string(), "1 3 2");
}

#[test]
fn a_mistake_in_any_format_is_shown_at_its_line() {
    let circle = "line 9: the move `B` is defined in terms of itself";
    for (extension, text, from, to, message) in [
        (".tws", FROM_ONE, "x A x'", "A B", circle),
        (".tws", FROM_ONE, "x A x'", "D", "line 9: no move fits `D`"),
        (
            ".tws",
            FROM_ZERO,
            "1 2 0",
            "1 2 3",
            "line 8: `3` is not a piece from 0 to 2",
        ),
        (
            ".def",
            FROM_ONE,
            "MoveAlias C B",
            "Ignore",
            "line 14: the keyword `Ignore`",
        ),
        (
            ".json",
            KPUZZLE,
            "[x: A]",
            "[x: B]",
            "line 8: the move `B` is defined in terms",
        ),
        (
            ".json",
            KPUZZLE,
            "[1, 2, 0]",
            "[1, 2, 2]",
            "line 5: `permutation` must",
        ),
        (
            ".json",
            KPUZZLE,
            "[0, 0, 1]",
            "[0, 1]",
            "line 5: `orientationDelta` has 2",
        ),
        (
            ".json",
            KPUZZLE,
            "\"numPieces\": 3",
            "\"numPieces\": 86",
            "line 2: the puzzle has more",
        ),
        (
            ".json",
            KPUZZLE,
            "\"x\": { \"P\"",
            "\"x\": { \"Q\"",
            "line 6: `Q` is not an orbit",
        ),
        (
            ".toml",
            ARRAYS,
            "0, 3]",
            "0, 0]",
            "line 2: cell 0 appears twice",
        ),
        (
            ".toml",
            ARRAYS,
            "'x'",
            "1.5",
            "line 1: a tile is a whole number or text",
        ),
    ] {
        let error = load(extension, text.replacen(from, to, 1).as_bytes()).unwrap_err();
        assert!(error.to_string().starts_with(message), "{error}");
    }
    for (from, to, message) in [
        ("x' A", "x' Q", "line 13: no move fits `Q`"),
        ("2 3 1", "2 3 3", "line 1: the set `P` has other pieces"),
        ("ScrambleState", "Move", "line 6: the keyword `Move`"),
    ] {
        let error = boards_in(".scr", SCRAMBLES.replacen(from, to, 1).as_bytes()).unwrap_err();
        assert!(error.to_string().starts_with(message), "{error}");
    }
}

/// What some reader makes of a file, as text.
fn read_as(kind: &str, text: &str) -> magicboard::Result<String> {
    let shown = |boards: Vec<Board>| boards.iter().map(Board::to_string).collect();
    let bytes = text.as_bytes();
    match kind {
        "scrambles" => boards_in(".scr", bytes).map(shown),
        "pattern" => boards_in(".json", bytes).map(shown),
        "start file" => Ok(picture(&puzzle().with_start_file(file_with(".json", bytes))?).concat()),
        "start" => Ok(picture(&puzzle().with_start(text)?).concat()),
        "list" => puzzle()
            .read_list(bytes)
            .filter_map(|listed| match listed {
                Ok(Listed::Board { board, .. }) => Some(Ok(board)),
                Ok(Listed::Invalid { cause, .. }) => Some(Err(magicboard::Error::invalid(cause))),
                Ok(_) => None,
                Err(error) => Some(Err(error)),
            })
            .collect::<Result<_, _>>()
            .map(shown),
        extension => Ok(picture(&load(extension, bytes)?).concat()),
    }
}

#[test]
fn a_mutated_file_of_any_format_is_read_or_gives_a_printable_error() {
    for (kind, source) in [
        (".tws", FROM_ONE),
        (".tws", FROM_ZERO),
        (".json", KPUZZLE),
        (".toml", ARRAYS),
        ("scrambles", SCRAMBLES),
        ("pattern", PATTERN),
        ("start file", PATTERN),
        ("start", "1 1:? 3:2"),
        ("list", "board\n[2, 3, '1:1'] # one\n\"1\";\"2\";\"3\""),
    ] {
        let accepted = Cell::new(0);
        let edit_counts = select(&[1, 1, 2, 3][..]);
        proptest!(seeded(1000), |(edits in edit_counts.prop_flat_map(|count| vec(any_edit(), count)))| {
            let result = read_as(kind, &edited(source, edits));
            accepted.set(accepted.get() + u32::from(result.is_ok()));
            let shown = result.unwrap_or_else(|error| error.to_string());
            prop_assert!(!shown.contains(char::is_control), "{shown:?}");
        });
        assert!(accepted.get() > 10, "{kind}");
    }
}
