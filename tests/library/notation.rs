//! Boards, moves, ranks, families and metrics.

use magicboard::{Metric, Order, Puzzle};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::seeded;

fn after(puzzle: &Puzzle, moves: &str) -> String {
    puzzle
        .apply(puzzle.start(), &puzzle.parse_moves(moves).unwrap())
        .unwrap()
        .to_string()
}

fn names(puzzle: &Puzzle) -> String {
    puzzle.move_names().collect::<Vec<_>>().join(" ")
}

fn with_moves(moves: &[(&str, &str)]) -> Puzzle {
    let tables: String = moves
        .iter()
        .map(|(name, cycles)| format!("[[move]]\nname = \"{name}\"\ncycles = '{cycles}'\n"))
        .collect();
    Puzzle::from_toml(&format!("start = '1 2 3 4 5 6'\n{tables}")).unwrap()
}

#[test]
fn families_have_their_moves() {
    for (name, moves, board) in [
        ("magic:2x5", "A", "10 9 8 7 6 / 1 2 3 4 5"),
        ("magic:2x5", "B", "5 1 2 3 4 / 6 10 9 8 7"),
        ("magic:2x5", "C", "1 9 2 4 5 / 10 8 3 7 6"),
        ("magic:2x2", "C", "4 1 / 3 2"),
        ("pancake:4", "F3", "3 2 1 4"),
        ("lrx:4", "L", "2 3 4 1"),
        ("lrx:4", "RX", "1 4 2 3"),
    ] {
        assert_eq!(after(&Puzzle::named(name).unwrap(), moves), board);
    }
    assert_eq!(names(&Puzzle::named("lx:256").unwrap()), "L X");
    for name in [
        "magic:2x1",
        "magic:2x129",
        "magic:3x3",
        "lrx:257",
        "pancake:99999999999999999999",
        "lx:",
        "",
    ] {
        assert!(Puzzle::named(name).is_err(), "{name}");
    }
}

#[test]
fn a_board_may_be_written_in_many_ways() {
    let puzzle = Puzzle::magic_board();
    for text in [
        "5876/4123",
        "5 8 7 6 3 2 1 4",
        "58763214",
        "5,8,7,6 / 4,1,2,3",
        "５８７６／４１２３",
    ] {
        assert_eq!(
            puzzle.parse_board(text).unwrap().to_string(),
            "5 8 7 6 / 4 1 2 3"
        );
    }
    let by_rows = puzzle.clone().with_order(Order::Rows).unwrap();
    assert_eq!(
        by_rows.parse_board("58764123").unwrap(),
        puzzle.parse_board("58763214").unwrap()
    );
    for (text, cause) in [
        ("1234567", "has 7 tiles, but this puzzle has 8"),
        ("123/45678", "row 1 has 3 tiles"),
        ("12/34/5678", "has 3 rows"),
        ("<1,2,3,4,5,6,7,8>", "`<` is not a tile"),
        ("12345679", "`9` is not a tile"),
        ("12345677", "`7` appears 2 times, and a `8` is missing"),
    ] {
        assert!(
            puzzle
                .parse_board(text)
                .unwrap_err()
                .to_string()
                .contains(cause),
            "{text}"
        );
    }
    assert!(
        Puzzle::named("lrx:8")
            .unwrap()
            .with_order(Order::Clockwise)
            .is_err()
    );
}

#[test]
fn two_groups_that_are_each_a_row_long_are_rows() {
    let puzzle = Puzzle::magic_board();
    let as_board = |text: &str| puzzle.parse_board(text).unwrap().to_string();
    let as_start = |text: &str| puzzle.clone().with_start(text).unwrap().start().to_string();
    for text in [
        "5876,4123",
        "5876;4123",
        "5876\t4123",
        "5876 4123",
        "5 8 7 6，4 1 2 3",
        "5,8,7,6 4,1,2,3",
        "5,8,7,6,,4,1,2,3",
        "5 8 7 6\r\n4 1 2 3\r\n",
        "\"5 8 7 6\" \"4 1 2 3\"",
        "[5,8,7,6],[4,1,2,3]",
        // These mark no rows, and so are clockwise.
        "5, 8, 7, 6,3, 2, 1, 4",
        "5\n8\n7\n6\n3\n2\n1\n4",
    ] {
        assert_eq!(as_board(text), "5 8 7 6 / 4 1 2 3", "{text}");
        assert_eq!(as_start(text), "5 8 7 6 / 4 1 2 3", "{text}");
    }
    assert_eq!(as_board("58 76 32 14"), "5 8 7 6 / 4 1 2 3");
    assert!(puzzle.parse_board("5 8; 7 6; 3 2; 1 4").is_err());
}

fn ring_of(start: &str) -> Puzzle {
    Puzzle::named("lrx:4").unwrap().with_start(start).unwrap()
}

#[test]
fn a_new_start_has_one_tile_for_each_number_and_keeps_other_names() {
    for (text, start) in [
        ("0.0 0 1 1e+00", "0 0 1 1"),
        ("['a', 'b', '.', '#f00']", "a b . #f00"),
        ("U U' 1.5 1.50", "U U' 1.5 1.50"),
    ] {
        assert_eq!(ring_of(text).start().to_string(), start);
    }
    let halves = ring_of("1 1.5 2 2.5");
    assert_eq!(
        &halves.parse_board("1.0 1.5 2.0 2.5").unwrap(),
        halves.start()
    );
}

#[test]
fn letter_case_is_forgiven_where_only_one_tile_fits() {
    let puzzle = ring_of("ab AB été c");
    let board = puzzle.parse_board("C ÉTÉ AB ab").unwrap();
    assert_eq!(board.to_string(), "c été AB ab");
    assert!(puzzle.parse_board("c été Ab ab").is_err());
}

#[test]
fn a_pattern_has_blanks_and_a_board_has_none() {
    let load = |name| Puzzle::load(name, None).unwrap();
    for (name, text, printed) in [
        ("magic:2x4", "12??/???5", "1 2 ? ? / ? ? ? 5"),
        ("magic:2x4", "１２？？５？？？", "1 2 ? ? / ? ? ? 5"),
        (
            "magic:2x4",
            "['?', 2, '?', '?'], [8, 7, 6, 5]",
            "? 2 ? ? / 8 7 6 5",
        ),
        ("magic:2x5", "10 ???? / ?????", "10 ? ? ? ? / ? ? ? ? ?"),
        ("puzzles/cube.tws", "? 2:1 ?????", "? 2:1 ? ? ? ? ?"),
    ] {
        let puzzle = load(name);
        let pattern = puzzle.parse_pattern(text).unwrap();
        assert_eq!(pattern.to_string(), printed);
        assert_eq!(puzzle.parse_pattern(printed).unwrap(), pattern);
        assert_eq!(pattern.to_board(), None);
        let error = puzzle.parse_board(text).unwrap_err().to_string();
        assert!(error.starts_with("only a target may have blanks"));
    }
    for (name, text, cause) in [
        ("magic:2x4", "11??/????", "`1` appears 2 times"),
        ("magic:2x4", "1??/????", "row 1 has 3 tiles"),
        ("puzzles/cube.tws", "1 1:1 ?????", "appears 2 times"),
        ("puzzles/cube.tws", "1:? ??????", "`1:?` is not a tile"),
    ] {
        let error = load(name).parse_pattern(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let with_a_question = ring_of("? a b c");
    assert!(with_a_question.parse_board("a?bc").is_ok());
    assert!(with_a_question.parse_pattern("??bc").is_err());
}

/// Puzzles with short and long move names, identical tiles, and orientations.
fn varied_puzzles() -> Vec<Puzzle> {
    let names = [
        "magic:2x4",
        "magic:2x11",
        "pancake:30",
        "puzzles/cube.tws",
        "puzzles/colours.toml",
        "puzzles/loopover.toml",
    ];
    let load = |name| Puzzle::load(name, Some(Metric::Powers)).unwrap();
    names.into_iter().map(load).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_printed_board_and_sequence_parses_back(
        puzzle in select(varied_puzzles()),
        choices in vec(any::<Index>(), 0..50),
    ) {
        let names: Vec<&str> = puzzle.move_names().collect();
        let chosen: Vec<&str> = choices.iter().map(|choice| *choice.get(&names)).collect();
        let moves = puzzle.parse_moves(&chosen.join(" "))?;
        let board = puzzle.apply(puzzle.start(), &moves)?;
        prop_assert_eq!(&puzzle.parse_moves(&moves.to_string())?, &moves);
        prop_assert_eq!(&puzzle.parse_board(&board.to_string())?, &board);
        if let Ok(rank) = puzzle.rank(&board) {
            prop_assert_eq!(puzzle.unrank(&rank)?, board);
        }
    }
}

#[test]
fn a_sequence_is_padded_and_cut_as_a_whole() {
    let compact = Puzzle::magic_board().parse_moves("BCA").unwrap();
    assert_eq!(
        format!("{compact}|{compact:>5}|{compact:.2}"),
        "BCA|  BCA|BC"
    );
    let pancakes = Puzzle::named("pancake:3").unwrap();
    let spaced = pancakes.parse_moves("F2F3").unwrap();
    assert_eq!(
        format!("{spaced}|{spaced:6}|{spaced:.4}"),
        "F2 F3|F2 F3 |F2 F"
    );
}

#[test]
fn an_overlong_compact_board_is_counted_exactly() {
    let text = "1".repeat(1_000_000);
    let error = Puzzle::magic_board().parse_board(&text).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the board has 1000000 tiles, but this puzzle has 8"
    );
}

#[test]
fn moves_are_read_in_lower_case_and_run_together_only_where_that_is_unambiguous() {
    let parsed = |puzzle: &Puzzle, text| {
        puzzle
            .parse_moves(text)
            .map(|moves| moves.to_string())
            .map_err(|error| error.to_string())
    };
    let magic = Puzzle::magic_board().with_metric(Metric::Inverses).unwrap();
    assert_eq!(parsed(&magic, "ab'c, B’").unwrap(), "A B' C B'");
    assert!(
        parsed(&magic, "ABXC")
            .unwrap_err()
            .contains("no move fits `XC`")
    );
    let cased = with_moves(&[
        ("R", "(1 2)"),
        ("r", "(2 3)"),
        ("U", "(3 4)"),
        ("UR", "(4 5)"),
    ]);
    assert_eq!(parsed(&cased, "r R u UR").unwrap(), "r R U UR");
    assert!(parsed(&cased, "URU").unwrap_err().contains("two ways"));
}

#[test]
fn ranks_compare_numbers_as_numbers_and_words_as_they_come() {
    let rank = |start: &str, board: &str| {
        let puzzle = Puzzle::from_toml(&format!(
            "start = '{start}'\nmove = [{{ name = 'A', cycles = '' }}]"
        ))
        .unwrap();
        puzzle
            .rank(&puzzle.parse_board(board).unwrap())
            .map(|rank| rank.to_string())
            .ok()
    };
    assert_eq!(rank("10 9 100", "9 10 100").unwrap(), "0");
    assert_eq!(rank("z y x", "x y z").unwrap(), "5");
    assert_eq!(rank("a a b", "a a b"), None);
    let stack = Puzzle::named("pancake:25").unwrap();
    assert_eq!(
        stack
            .parse_rank("15511210043330985983999999")
            .unwrap()
            .to_string(),
        after(&stack, "F25")
    );
    assert!(
        ["15511210043330985984000000", "-1", "1 2", "1.5", ""]
            .iter()
            .all(|text| stack.parse_rank(text).is_err())
    );
}

#[test]
fn metrics_derive_moves_in_order() {
    let derived = |moves: &[(&str, &str)], metric| {
        with_moves(moves)
            .with_metric(metric)
            .map(|puzzle| names(&puzzle))
    };
    let turn = ("B", "(1 2 3 4 5 6)");
    assert_eq!(
        derived(&[turn, ("X", "(1 2)")], Metric::Powers).unwrap(),
        "B B2 B3 B2' B' X"
    );
    assert_eq!(
        derived(&[turn, ("X", "(1 2)")], Metric::Inverses).unwrap(),
        "B B' X"
    );
    assert_eq!(
        derived(&[turn, ("R", "(6 5 4 3 2 1)")], Metric::Powers).unwrap(),
        "B B2 B3 B2' R"
    );
    assert!(
        derived(&[turn, ("B2", "(1 2)")], Metric::Powers)
            .unwrap_err()
            .to_string()
            .contains("two moves are named `B2`")
    );
}
