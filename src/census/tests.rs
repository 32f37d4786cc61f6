//! Every method, layout and vector backend against the naive search.

use proptest::prelude::*;

use super::count_boards::count_boards;
use super::general::GeneralLayout;
use super::layout::{Layout, Setting};
use super::listing::Listing;
use super::result::{Census, CensusOptions};
use super::sweep;
use super::symmetric::SymmetricLayout;
use crate::budget::{Budget, Resources};
use crate::error::{Error, Stop};
use crate::group::ChainBuilder;
use crate::perm::Perm;
use crate::perm::rank::{factorial, is_odd};
use crate::perm::vector::Backend;
use crate::puzzle::{Board, Puzzle};
use crate::search::with_width;
use crate::testing::{
    Naive, any_backend, any_perm, any_puzzle, cancelled_at, one_move_puzzle, puzzle_of, scattered,
    seeded,
};

/// The counts, and the lowest boards of the last level.
fn naive_census(puzzle: &Puzzle, options: CensusOptions) -> (Vec<u64>, Vec<Board>) {
    let max_moves = options.max_moves.unwrap_or(usize::MAX);
    let mut naive = Naive::search(&puzzle.start().cells, &puzzle.perms(), max_moves);
    let levels = naive.distances.chunk_by(|a, b| a == b);
    let counts: Vec<u64> = levels.map(|level| level.len() as u64).collect();
    let before_last = naive.boards.len() - *counts.last().unwrap() as usize;
    let mut last_level = naive.boards.split_off(before_last);
    last_level.sort();
    last_level.truncate(options.farthest);
    let farthest = last_level.into_iter().map(|cells| puzzle.board(cells));
    (counts, farthest.collect())
}

/// Sweeps with one layout on each backend, at one thread and at two.
fn check_sweep<L: Layout>(puzzle: &Puzzle, options: CensusOptions) {
    let expected = naive_census(puzzle, options);
    let mut builder = ChainBuilder::new(puzzle.perms());
    let chain = builder.finish(&Resources::new(&Budget::default())).unwrap();
    for backend in Backend::available() {
        for threads in [1, 2] {
            let setting = Setting {
                puzzle,
                chain,
                plan: &L::plan(puzzle, chain),
                backend,
                resources: &Resources::new(&Budget::default().threads(threads)),
            };
            let census = sweep::count::<L>(&setting, options).unwrap().census;
            assert_eq!(census.stopped, None);
            assert_eq!(census.complete, chain.order() == census.boards().into());
            assert_eq!((census.counts, census.farthest), expected, "{backend:?}");
        }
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
    let mut builder = ChainBuilder::new(puzzle.perms());
    let chain = builder.finish(&Resources::new(&Budget::default())).unwrap();
    assert!(SymmetricLayout::serves(puzzle, chain));
    check_sweep::<SymmetricLayout>(puzzle, options);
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
        check_sweep::<GeneralLayout>(&puzzle, CensusOptions::default().farthest(5));
    }
}

fn has_a_group_to_sweep(puzzle: &Puzzle) -> bool {
    let moves_something = |perm: &Perm| perm.moved_cells().next().is_some();
    puzzle.has_distinct_tiles() && puzzle.perms().iter().any(moves_something)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_general_layout_equals_a_naive_search(
        puzzle in any_puzzle().prop_filter("nothing to sweep", has_a_group_to_sweep),
    ) {
        check_sweep::<GeneralLayout>(&puzzle, CensusOptions::default().farthest(5));
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_listing_and_the_chosen_method_equal_a_naive_search(
        puzzle in any_puzzle(),
        max_moves in prop::option::of(0..8usize),
        farthest in 0..4usize,
        threads in 1..=2usize,
        backend in any_backend(),
    ) {
        let options = CensusOptions { max_moves, farthest };
        let budget = Budget::default().threads(threads);
        let total = Naive::search(&puzzle.start().cells, &puzzle.perms(), usize::MAX).boards.len();
        prop_assert_eq!(count_boards(&puzzle, &budget).unwrap(), Some(total.into()));

        let resources = Resources::new(&budget);
        let listed = with_width!(puzzle.cells(), |N| {
            let mut listing = Listing::<N>::new(&puzzle, options, backend, &resources).unwrap();
            listing.grow_while(|_| true);
            listing.finish().census
        });
        for census in [listed, Census::take(&puzzle, options, &budget).unwrap()] {
            match census.complete {
                true => prop_assert_eq!(census.boards(), total as u64),
                false => prop_assert!(max_moves.is_some()),
            }
            prop_assert_eq!((census.counts, census.farthest), naive_census(&puzzle, options));
        }
    }
}

#[test]
fn a_stopped_census_keeps_its_finished_levels() {
    let options = CensusOptions::default().farthest(2);
    for (name, options, budget, stop) in [
        ("magic:2x5", options, cancelled_at(16), Stop::Cancelled),
        (
            "magic:2x9",
            options.max_moves(99),
            Budget::default().memory(1),
            Stop::Memory,
        ),
    ] {
        let puzzle = Puzzle::named(name).unwrap();
        let census = Census::take(&puzzle, options, &budget).unwrap();
        assert_eq!((census.complete, census.stopped), (false, Some(stop)));
        assert!(census.last_distance() >= 10);
        let expected = naive_census(&puzzle, options.max_moves(census.last_distance()));
        assert_eq!((census.counts, census.farthest), expected);
    }
}

#[test]
fn a_census_that_cannot_fit_is_refused() {
    let budget = Budget::default().memory(50 << 20);
    for name in ["magic:2x6", "magic:2x9", "lrx:256"] {
        let puzzle = Puzzle::named(name).unwrap();
        let refusal = Census::take(&puzzle, CensusOptions::default(), &budget);
        assert!(
            matches!(refusal, Err(Error::TooLarge { needed, .. }) if needed > 6e7),
            "{name}"
        );
    }
}
