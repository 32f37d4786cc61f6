//! Puzzles, boards and sequences that are made from arrays and read back as arrays.

use std::fmt::Debug;

use magicboard::{
    Board, Budget, Error, Metric, Order, Outcome, PieceSet, Puzzle, PuzzleBuilder, Sequence, Solver,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::seeded;

#[track_caller]
fn assert_refused<T: Debug>(result: Result<T, Error>, expected: &str) {
    match result {
        Err(Error::Invalid { cause, .. }) => {
            assert!(cause.contains(expected), "{cause}");
            assert!(!cause.contains(char::is_control), "{cause:?}");
        }
        other => panic!("expected a refusal, not {other:?}"),
    }
}

fn unmoved(cell_count: usize) -> Vec<usize> {
    (0..cell_count).collect()
}

fn gathered(before: &[usize], gather: &[usize]) -> Vec<usize> {
    gather.iter().map(|&source| before[source]).collect()
}

fn with_gathers(mut builder: PuzzleBuilder, gathers: &[Vec<usize>]) -> Puzzle {
    for (move_index, gather) in gathers.iter().enumerate() {
        builder.add_move(&format!("M{move_index}"), gather).unwrap();
    }
    builder.build().unwrap()
}

/// Two pieces of three orientations in cells 0 to 5, and two plain pieces in cells 6 and 7.
fn two_sets() -> PuzzleBuilder {
    PuzzleBuilder::from_sets(&[PieceSet::new(&[1, 2], 3), PieceSet::new(&[1, 2], 1)]).unwrap()
}

fn any_gather(cell_count: usize) -> impl Strategy<Value = Vec<usize>> {
    Just(unmoved(cell_count)).prop_shuffle()
}

/// A start of small numbers, which often repeat, or of any numbers; and some moves for it.
fn any_start_and_gathers(
    most_cells: usize,
) -> impl Strategy<Value = (Vec<usize>, Vec<Vec<usize>>)> {
    let start = prop_oneof![
        vec(0..4usize, 1..=most_cells),
        vec(any::<usize>(), 1..=most_cells),
    ];
    start.prop_flat_map(|start| {
        let gathers = vec(any_gather(start.len()), 1..4);
        (Just(start), gathers)
    })
}

fn chosen_moves(choices: &[Index], move_count: usize) -> Vec<usize> {
    let choose = |choice: &Index| choice.index(move_count);
    choices.iter().map(choose).collect()
}

/// One set of pieces, and what a move does to it.
#[derive(Clone, Debug)]
struct MovedSet {
    orientations: usize,
    pieces: Vec<usize>,
    start_orientations: Vec<usize>,
    /// The place that each place is filled from.
    sources: Vec<usize>,
    /// The twist of the piece that arrives in each place.
    twists: Vec<usize>,
}

prop_compose! {
    fn any_moved_set()(count in 1..5usize, orientations in 1..4usize)(
        orientations in Just(orientations),
        pieces in vec(0..12usize, count),
        start_orientations in vec(0..orientations, count),
        sources in any_gather(count),
        twists in vec(0..orientations, count),
    ) -> MovedSet {
        MovedSet { orientations, pieces, start_orientations, sources, twists }
    }
}

impl MovedSet {
    fn start(&self) -> PieceSet {
        PieceSet::new(&self.pieces, self.orientations)
            .with_start_orientations(&self.start_orientations)
    }

    /// Follows the formula in the builder's documentation.
    fn extend_gather(&self, gather: &mut Vec<usize>) {
        let first_cell = gather.len();
        for (source, twist) in self.sources.iter().zip(&self.twists) {
            let from = first_cell + source * self.orientations;
            for offset in 0..self.orientations {
                gather.push(from + (offset + twist) % self.orientations);
            }
        }
    }

    /// The row after the move, worked out from pieces and not from cells.
    fn text_after(&self) -> String {
        let mut names = Vec::new();
        for (&source, twist) in self.sources.iter().zip(&self.twists) {
            let orientation = (self.start_orientations[source] + twist) % self.orientations;
            names.push(format!("{}:{orientation}", self.pieces[source]));
        }
        names.join(" ")
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn what_goes_in_comes_out(
        (start, gathers) in any_start_and_gathers(Puzzle::MAX_CELLS),
        columns in 1..=Puzzle::MAX_CELLS,
        choices in vec(any::<Index>(), 0..20),
    ) {
        let rows: Vec<&[usize]> = start.chunks(columns).collect();
        let puzzle = with_gathers(PuzzleBuilder::from_rows(&rows)?, &gathers);
        prop_assert_eq!(&puzzle.start().to_array(), &start);
        prop_assert_eq!(puzzle.start().rows().len(), rows.len());
        prop_assert_eq!(&puzzle.gathers(), &gathers);

        let indices = chosen_moves(&choices, gathers.len());
        let moves = puzzle.sequence_from_indices(&indices)?;
        prop_assert_eq!(moves.indices(), &indices);

        let mut expected = start.clone();
        for &move_index in &indices {
            expected = gathered(&expected, &gathers[move_index]);
        }
        let board = puzzle.apply(puzzle.start(), &moves)?;
        prop_assert_eq!(&board.to_array(), &expected);
        prop_assert_eq!(&puzzle.board_from_array(&expected)?, &board);
        prop_assert_eq!(puzzle.parse_board(&board.to_string())?, board);
    }

    #[test]
    fn a_board_from_an_array_is_solved_and_ranked(
        (start, gathers) in any_start_and_gathers(6),
        choices in vec(any::<Index>(), 0..8),
    ) {
        let puzzle = with_gathers(PuzzleBuilder::new(&start)?, &gathers);
        let mut array = start.clone();
        for move_index in chosen_moves(&choices, gathers.len()) {
            array = gathered(&array, &gathers[move_index]);
        }
        let target = puzzle.board_from_array(&array)?;

        let mut solver = Solver::new(&puzzle, &Budget::default())?;
        let Outcome::Solved(moves) = solver.solve(puzzle.start(), &target)? else {
            panic!("the target was made by the puzzle's moves");
        };
        prop_assert!(moves.len() <= choices.len());
        prop_assert_eq!(&puzzle.apply(puzzle.start(), &moves)?.to_array(), &array);
        if puzzle.tile_names().len() == start.len() {
            prop_assert_eq!(puzzle.unrank(&puzzle.rank(&target)?)?, target);
        }
    }

    #[test]
    fn pieces_move_and_twist_as_documented(sets in vec(any_moved_set(), 1..4)) {
        let starts: Vec<PieceSet> = sets.iter().map(MovedSet::start).collect();
        let mut gather = Vec::new();
        for set in &sets {
            set.extend_gather(&mut gather);
        }
        let puzzle = with_gathers(PuzzleBuilder::from_sets(&starts)?, &[gather.clone()]);

        let rows: Vec<String> = sets.iter().map(MovedSet::text_after).collect();
        let expected = puzzle.parse_board(&rows.join(" / "))?;
        let moves = puzzle.sequence_from_indices(&[0])?;
        prop_assert_eq!(&puzzle.apply(puzzle.start(), &moves)?, &expected);
        let array = gathered(&puzzle.start().to_array(), &gather);
        prop_assert_eq!(puzzle.board_from_array(&array)?, expected);
    }

    #[test]
    fn any_array_is_refused_or_is_a_board_that_reads_back(
        array in prop_oneof![vec(0..10usize, 0..10), any_gather(8)],
    ) {
        let puzzle = with_gathers(two_sets(), &[unmoved(8)]);
        let board = puzzle.board_from_array(&array);
        // The start is 0 to 7 in order, so a legal board is the same thing as a legal move.
        prop_assert_eq!(board.is_ok(), two_sets().add_move("A", &array).is_ok());
        if let Ok(board) = board {
            prop_assert_eq!(board.to_array(), array);
            prop_assert_eq!(puzzle.parse_board(&board.to_string())?, board);
        }
    }

    #[test]
    fn tile_names_are_taken_if_each_is_one_word_and_then_read_back(
        names in vec(prop_oneof![3 => "[ab01:+é]{1,2}", 1 => "[ab01:/, +\\x1b１é]{0,2}"], 1..4),
    ) {
        // These would split a name, or be changed when it is read.
        let is_one_word = |name: &String| !name.is_empty() && !name.contains(['/', ',', ' ', '\x1b', '１']);
        let builder = PuzzleBuilder::from_named_rows(&[&names]);
        prop_assert_eq!(builder.is_ok(), names.iter().all(is_one_word));
        if let Ok(builder) = builder {
            let puzzle = with_gathers(builder, &[unmoved(names.len())]);
            let start = puzzle.start();
            prop_assert_eq!(&start.rows()[0], &names);
            prop_assert_eq!(&puzzle.parse_board(&start.to_string())?, start);
            prop_assert_eq!(&puzzle.board_from_array(&start.to_array())?, start);
        }
    }
}

#[test]
fn arrays_hold_the_written_numbers_only_where_they_are_plain_and_distinct() {
    let array_of = |builder: Result<PuzzleBuilder, Error>| {
        let puzzle = with_gathers(builder.unwrap(), &[unmoved(2)]);
        puzzle.start().to_array()
    };
    let named = |names: [&str; 2]| array_of(PuzzleBuilder::from_named_rows(&[names]));
    assert_eq!(named(["70", "5"]), [70, 5]);
    assert_eq!(named(["70", "70"]), [70, 70]);
    for other in ["05", "+5", "-5"] {
        assert_eq!(named(["70", other]), [1, 0]);
    }
    assert_eq!(named(["70", "99999999999999999999"]), [0, 1]);
    assert_eq!(named(["red", "70"]), [1, 0]);

    let plain = |number| PieceSet::new(&[number], 1);
    let sets = |sets: &[PieceSet]| array_of(PuzzleBuilder::from_sets(sets));
    assert_eq!(sets(&[plain(7), plain(5)]), [7, 5]);
    assert_eq!(sets(&[plain(7), plain(7)]), [0, 1]);
    assert_eq!(sets(&[PieceSet::new(&[7], 2)]), [0, 1]);
}

#[test]
fn arrays_are_in_row_order_whatever_the_reading_order() {
    let magic = Puzzle::magic_board().with_metric(Metric::Inverses).unwrap();
    let mut builder = PuzzleBuilder::from_rows(&[[1, 2, 3, 4], [8, 7, 6, 5]]).unwrap();
    for (name, gather) in magic.move_names().zip(magic.gathers()) {
        builder.add_move(name, &gather).unwrap();
    }
    let copy = builder
        .build()
        .unwrap()
        .with_order(Order::Clockwise)
        .unwrap();
    let moves = magic.parse_moves("A B' C").unwrap();
    assert_eq!(
        copy.apply(copy.start(), &moves).unwrap(),
        magic.apply(magic.start(), &moves).unwrap()
    );
    assert_eq!(
        copy.board_from_array(&[5, 8, 7, 6, 4, 1, 2, 3]).unwrap(),
        copy.parse_board("5 8 7 6 3 2 1 4").unwrap()
    );
}

#[test]
fn a_bad_start_is_refused() {
    let too_many = "limit of 256 cells";
    assert_refused(PuzzleBuilder::new(&[]), "a row has no tiles");
    assert!(PuzzleBuilder::new(&unmoved(256)).is_ok());
    assert_refused(PuzzleBuilder::new(&unmoved(257)), too_many);
    assert_refused(PuzzleBuilder::from_rows(&[[0; 129]; 2]), too_many);
    assert_refused(PuzzleBuilder::from_rows(&[[0; 1]; 0]), "no rows");
    assert_refused(PuzzleBuilder::from_rows(&[vec![1], vec![]]), "no tiles");

    let named = |name: &str| PuzzleBuilder::from_named_rows(&[[name]]);
    for name in ["", "a b", " a", "a,b", "/", "a/b", "\x1b", "１"] {
        assert_refused(named(name), "is not a tile name");
    }
    assert!(named(&"a".repeat(1024)).is_ok());
    assert_refused(named(&"a".repeat(1025)), "limit of 1024 bytes");
}

#[test]
fn a_bad_set_is_refused() {
    assert_refused(PuzzleBuilder::from_sets(&[]), "no sets");
    let pair = |orientations| PieceSet::new(&[1, 2], orientations);
    for (set, cause) in [
        (PieceSet::new(&[], usize::MAX), "no pieces"),
        (pair(0), "at least 1 orientation"),
        (pair(129), "limit of 256 cells"),
        (pair(usize::MAX), "limit of 256 cells"),
        (
            pair(3).with_start_orientations(&[0]),
            "2 pieces, but 1 start orientation",
        ),
        (
            pair(3).with_start_orientations(&[0, 3]),
            "3 is not an orientation from 0 to 2",
        ),
    ] {
        assert_refused(PuzzleBuilder::from_sets(&[set]), cause);
    }
    let largest = pair(128).with_start_orientations(&[0, 127]);
    let puzzle = with_gathers(
        PuzzleBuilder::from_sets(&[largest]).unwrap(),
        &[unmoved(256)],
    );
    assert_eq!(puzzle.start().to_string(), "1 2:127");
}

#[test]
fn a_bad_move_is_refused_and_changes_nothing() {
    let mut builder = two_sets();
    assert_refused(
        builder.add_move("A", &[0]),
        "1 number, but the puzzle has 8 cells",
    );
    for (gather, cause) in [
        ([0, 1, 2, 3, 4, 5, 6, 8], "in the move `A`, 8 is not a cell"),
        ([0, 1, 2, 3, 4, 5, 6, usize::MAX], "is not a cell"),
        ([0, 1, 2, 3, 4, 5, 6, 6], "cell 6 appears twice"),
        ([0, 1, 2, 3, 4, 6, 5, 7], "a piece leaves its set"),
        ([0, 1, 3, 2, 4, 5, 6, 7], "a piece is split"),
        ([0, 2, 1, 3, 4, 5, 6, 7], "a piece is split"),
    ] {
        assert_refused(builder.add_move("A", &gather), cause);
    }
    for name in ["", "A B", "A-", "\x1b"] {
        assert_refused(builder.add_move(name, &unmoved(8)), "is not a move name");
    }
    assert_refused(builder.build(), "no moves");

    builder.add_move("A", &unmoved(8)).unwrap();
    let clockwise = builder.build().unwrap().with_order(Order::Clockwise);
    assert_refused(clockwise, "two equal rows");
    assert_refused(
        builder.add_move("A", &unmoved(8)),
        "two moves are named `A`",
    );
    let puzzle = builder.build().unwrap();
    assert!(puzzle.move_names().eq(["A"]));
    assert_eq!(puzzle.order(), Order::Rows);
}

#[test]
fn the_limit_on_moves_holds_exactly() {
    let mut builder = PuzzleBuilder::new(&[1]).unwrap();
    for move_index in 0..Puzzle::MAX_MOVES {
        builder.add_move(&move_index.to_string(), &[0]).unwrap();
    }
    assert_refused(builder.add_move("A", &[0]), "limit of 1024 moves");
    assert_eq!(builder.build().unwrap().gathers().len(), 1024);
}

#[test]
fn a_bad_board_or_sequence_is_refused() {
    let plain = with_gathers(PuzzleBuilder::new(&[5, 5, 7]).unwrap(), &[unmoved(3)]);
    for (array, cause) in [
        (&[5, 7][..], "2 numbers, but the puzzle has 3 cells"),
        (&[5, 0, 7], "0 in cell 1 is not a tile; the tiles are 5 7"),
        (&[5, 7, 7], "`7` appears 2 times, and a `5` is missing"),
    ] {
        assert_refused(plain.board_from_array(array), cause);
    }
    assert_refused(plain.sequence_from_indices(&[0, 1]), "1 is not a move");

    let pieces = with_gathers(two_sets(), &[unmoved(8)]);
    assert!(
        pieces
            .tile_names()
            .eq(["1", "1:1", "1:2", "2", "2:1", "2:2", "1", "2"])
    );
    for (array, cause) in [
        ([0, 1, 3, 2, 4, 5, 6, 7], "not whole: cell 2 must hold 2"),
        ([0, 2, 1, 3, 4, 5, 6, 7], "not whole: cell 1 must hold 1"),
        ([0, 1, 2, 3, 4, 6, 5, 7], "belongs to another set"),
        ([0, 1, 2, 1, 2, 0, 6, 7], "`1` appears 2 times"),
    ] {
        assert_refused(pieces.board_from_array(&array), cause);
    }
}

#[test]
fn a_name_is_safe_to_print() {
    let mut builder = PuzzleBuilder::new(&[1]).unwrap();
    builder.add_move("A", &[0]).unwrap();
    assert_eq!(builder.build().unwrap().name(), "puzzle");
    builder.name("a\x1b\nb");
    assert_eq!(builder.build().unwrap().name(), r"a\x1b\x0ab");
    builder.name(&"a".repeat(101));
    assert_eq!(builder.build().unwrap().name(), "a".repeat(100) + "…");
}

#[test]
fn values_can_be_shared_between_threads() {
    fn assert_send_and_sync<T: Send + Sync>() {}
    assert_send_and_sync::<Puzzle>();
    assert_send_and_sync::<Board>();
    assert_send_and_sync::<Sequence>();
    assert_send_and_sync::<PuzzleBuilder>();
}
