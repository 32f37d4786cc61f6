//! The sweep in memory, in each layout and on each vector backend, against the naive search.

use proptest::prelude::*;

use super::layout::{Cut, GeneralLayout, Layout, SymmetricLayout, layout_for};
use super::{Plan, distances};
use crate::budget::{Budget, Resources};
use crate::census::count_boards::{by_group, count_boards};
use crate::census::result::CensusOptions;
use crate::census::tests::naive_census;
use crate::group::{Chain, ChainBuilder};
use crate::perm::Perm;
use crate::perm::rank::{factorial, is_odd};
use crate::perm::vector::Backend;
use crate::puzzle::Puzzle;
use crate::testing::{Naive, any_perm, any_puzzle, one_move_puzzle, puzzle_of, scattered, seeded};

/// It gives even a small puzzle several shards.
pub(super) const FINE_CUT: Cut = Cut {
    small_bytes: 0,
    most_shards: 150,
    most_bytes: usize::MAX,
};

pub(super) fn chain_of(puzzle: &Puzzle) -> Chain {
    let resources = Resources::new(&Budget::default());
    ChainBuilder::new(puzzle.perms())
        .into_chain(&resources)
        .unwrap()
}

pub(super) fn has_a_group_to_sweep(puzzle: &Puzzle) -> bool {
    let chain = chain_of(puzzle);
    by_group(puzzle, &chain, &Resources::new(&Budget::default())) == Ok(Some(chain.order()))
}

/// Sweeps on each backend: in the usual shards on one thread, and in small waves on two.
fn check_sweep(puzzle: &Puzzle, options: CensusOptions, layout: &dyn Fn(Cut) -> Box<dyn Layout>) {
    let expected = naive_census(puzzle, options);
    let boards = layout(FINE_CUT).sizes().boards();
    for backend in Backend::available() {
        for (threads, cut) in [(1, Cut::IN_MEMORY), (2, FINE_CUT)] {
            let plan = Plan::with_layout(puzzle, layout(cut), options, 0);
            let resources = Resources::new(&Budget::default().threads(threads));
            let mut sweep = plan.begin(puzzle, None, backend, &resources).unwrap();
            assert_eq!(sweep.run().unwrap(), None);
            let census = sweep.into_census(None);
            assert_eq!(census.complete, census.boards() == boards);
            assert_eq!((census.counts, census.farthest), expected, "{backend:?}");
        }
    }
}

/// Labels the near boards, and `others`, which may be too far or not in the group.
fn check_labels(puzzle: &Puzzle, others: &[Perm], max_moves: usize) {
    let identity = Perm::identity(puzzle.cells());
    let naive = Naive::search(&identity, &puzzle.perms(), max_moves);
    let near = naive.boards.iter().rev().step_by(3).map(|it| Perm::of(it));
    let boards: Vec<Perm> = near.chain(others.iter().cloned()).collect();
    let gathers: Vec<u8> = boards.iter().flat_map(|it| it.to_vec()).collect();
    let (chain, resources) = (chain_of(puzzle), Resources::new(&Budget::default()));
    let found = distances(puzzle, &chain, &gathers, Some(max_moves), None, &resources);
    let found = found.unwrap();
    assert_eq!(found.stopped, None);
    for (number, board) in boards.iter().enumerate() {
        let position = naive.boards.iter().position(|it| **it == **board);
        let distance = position.map(|position| naive.distances[position] as u32);
        assert_eq!(found.distances[number], distance);
        let is_too_far = distance.is_none() && chain.contains(board);
        assert_eq!(found.not_found.contains(&number), is_too_far);
    }
}

/// Moves that reach all permutations of `moving` cells, or the even half, beside a cell that stays.
fn any_symmetric_puzzle(moving: usize, is_half: bool) -> impl Strategy<Value = Puzzle> {
    let one_move = any_perm(moving).prop_map(move |perm| match is_half && is_odd(&perm) {
        true => perm.then(&Perm::swap(moving, 0, 1)),
        false => perm,
    });
    let moves = prop::collection::vec(one_move, 2..=3);
    let puzzles = (moves, any_perm(moving + 1), any_perm(moving + 1));
    let puzzles = puzzles.prop_map(|(moves, scatter, start)| {
        let moves: Vec<Perm> = moves.iter().map(|perm| scattered(perm, &scatter)).collect();
        puzzle_of(&start, &moves)
    });
    let order = factorial(moving) >> u8::from(is_half);
    puzzles.prop_filter("the group is smaller", move |puzzle| {
        count_boards(puzzle, &Budget::default()).unwrap().as_ref() == Some(&order)
    })
}

fn check_symmetric_sweep(puzzle: &Puzzle, options: CensusOptions) {
    let chain = chain_of(puzzle);
    assert!(SymmetricLayout::serves(&puzzle.perms(), &chain));
    check_sweep(puzzle, options, &|cut| {
        layout_for(&puzzle.perms(), &chain, cut)
    });
}

fn check_general_sweep(puzzle: &Puzzle, options: CensusOptions) {
    let chain = chain_of(puzzle);
    check_sweep(puzzle, options, &|cut| {
        Box::new(GeneralLayout::new(&puzzle.perms(), &chain, cut))
    });
}

proptest! {
    #![proptest_config(seeded(2))]

    #[test]
    fn the_symmetric_layout_equals_a_naive_search_to_the_end(
        puzzles in [false, true].map(|is_half| any_symmetric_puzzle(9, is_half)),
    ) {
        for puzzle in puzzles {
            check_symmetric_sweep(&puzzle, CensusOptions::default().farthest(7));
        }
    }
}

proptest! {
    #![proptest_config(seeded(1))]

    #[test]
    fn the_symmetric_layout_equals_a_naive_search_in_every_shape(
        wholes in [10, 11, 12].map(|moving| any_symmetric_puzzle(moving, false)),
        halves in [10, 11, 12].map(|moving| any_symmetric_puzzle(moving, true)),
    ) {
        for puzzle in wholes.iter().chain(&halves) {
            check_symmetric_sweep(puzzle, CensusOptions::default().max_moves(9).farthest(20));
        }
    }
}

#[test]
fn the_symmetric_layout_equals_a_naive_search_with_many_moves() {
    let swaps_with = |a| (0..a).map(move |b| Perm::swap(11, a, b));
    let swaps: Vec<Perm> = (0..11).flat_map(swaps_with).collect();
    let options = CensusOptions::default().max_moves(3).farthest(3);
    check_symmetric_sweep(&puzzle_of(&Perm::identity(11), &swaps), options);
}

#[test]
fn the_general_layout_equals_a_naive_search_on_wide_levels_and_on_thin_ones() {
    let magic = Puzzle::magic_board();
    let pancakes = Puzzle::named("pancake:8").unwrap();
    let one_board_a_level = one_move_puzzle(&[2, 3, 5, 7, 11, 13]);
    for puzzle in [magic, pancakes, one_board_a_level] {
        check_general_sweep(&puzzle, CensusOptions::default().farthest(5));
    }
}

#[test]
fn the_general_layout_equals_a_naive_search_with_rows_of_every_length() {
    // Two cycles have two links, and if both do not fit in a row, the second is the row.
    for columns in [7, 11, 23, 47, 97, 151] {
        let rows = [41, 29, 13, 7, 3, 2]
            .into_iter()
            .rfind(|rows| rows * columns > 256);
        let puzzle = one_move_puzzle(&[rows.unwrap(), columns]);
        check_general_sweep(&puzzle, CensusOptions::default().farthest(1));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_general_layout_equals_a_naive_search(
        puzzle in any_puzzle().prop_filter("nothing to sweep", has_a_group_to_sweep),
    ) {
        check_general_sweep(&puzzle, CensusOptions::default().farthest(5));
    }

    #[test]
    fn labels_equal_a_naive_search(
        (puzzle, others) in any_puzzle().prop_flat_map(|puzzle| {
            let others = prop::collection::vec(any_perm(puzzle.cells()), 5);
            (Just(puzzle), others)
        }),
    ) {
        check_labels(&puzzle, &others, 5);
    }
}

proptest! {
    #![proptest_config(seeded(1))]

    #[test]
    fn labels_equal_a_naive_search_in_every_shape_of_the_symmetric_layout(
        wholes in [9, 11, 12].map(|moving| any_symmetric_puzzle(moving, false)),
        halves in [9, 11, 12].map(|moving| any_symmetric_puzzle(moving, true)),
    ) {
        for puzzle in wholes.iter().chain(&halves) {
            // These are odd or even, and move the cell that stays or do not.
            let swap = |cell| Perm::swap(puzzle.cells(), cell - 1, cell);
            let swaps = (1..puzzle.cells()).flat_map(|cell| [swap(cell), swap(cell).then(&swap(1))]);
            check_labels(puzzle, &swaps.collect::<Vec<_>>(), 6);
        }
    }
}

#[test]
fn the_schedule_keeps_a_sweep_well_under_two_bits_a_board() {
    for name in ["magic:2x6", "lrx:13", "magic:2x7"] {
        let puzzle = Puzzle::named(name).unwrap();
        let chain = chain_of(&puzzle);
        let plan = Plan::new(&puzzle, &chain, CensusOptions::default());
        let bits = 8.0 * plan.bytes as f64 / chain.order_as_float();
        assert!(bits < 1.35, "{name} takes {bits} bits a board");
    }
}
