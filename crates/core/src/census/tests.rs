//! The choice of method, two-bit search and frontier search, against the naive search.

use proptest::prelude::*;

use super::count_boards::count_boards;
use super::frontier::FrontierSearch;
use super::method::{Fit, Job, Method};
use super::result::{Census, CensusOptions};
use super::two_bit;
use crate::budget::{Budget, Resources};
use crate::error::{Error, Stop};
use crate::group::ChainBuilder;
use crate::perm::vector::Backend;
use crate::perm::{Perm, Tile};
use crate::puzzle::{Board, Puzzle};
use crate::testing::{Naive, any_backend, any_puzzle, cancelled_at, puzzle_of, seeded};

/// The counts, and the lowest boards of the last level.
pub(super) fn naive_census(puzzle: &Puzzle, options: CensusOptions) -> (Vec<u64>, Vec<Board>) {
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

/// Two-bit search with and without the total known, at one thread and at three.
fn check_two_bit(puzzle: &Puzzle, options: CensusOptions) {
    let expected = naive_census(puzzle, options);
    let total = Naive::search(&puzzle.start().cells, &puzzle.perms(), usize::MAX)
        .boards
        .len();
    let plan = two_bit::Plan::new(puzzle);
    assert!(plan.arrangements >= total as f64);
    for (threads, known) in [(1, None), (3, Some(total as f64))] {
        let resources = Resources::new(&Budget::default().threads(threads));
        let census = two_bit::count(puzzle, &plan, known, options, &resources)
            .unwrap()
            .census;
        assert_eq!(census.stopped, None);
        assert!(census.complete || options.max_moves.is_some());
        assert!(!census.complete || census.boards() == total as u64);
        assert_eq!((census.counts, census.farthest), expected);
    }
}

fn coloured(name: &str, start: &str) -> Puzzle {
    Puzzle::named(name).unwrap().with_start(start).unwrap()
}

/// Levels wide enough to be shared among threads, with moves that have inverses and that do not.
fn wide_puzzles() -> [Puzzle; 3] {
    [
        coloured("pancake:11", "1 1 1 2 2 2 3 3 3 4 4"),
        coloured("magic:2x6", "1 1 1 2 2 2 3 3 3 4 4 4"),
        coloured("pancake:19", "1 1 1 1 1 1 1 1 1 2 2 2 2 2 2 2 2 2 2"),
    ]
}

#[test]
fn two_bit_and_frontier_search_equal_a_naive_search_on_wide_levels() {
    for puzzle in wide_puzzles() {
        let whole = CensusOptions::default().farthest(30);
        for options in [whole, whole.max_moves(9)] {
            check_two_bit(&puzzle, options);
            let expected = naive_census(&puzzle, options);
            for threads in [1, 2, 5] {
                let resources = Resources::new(&Budget::default().threads(threads));
                let census = by_frontier(&puzzle, options, Backend::fastest(), &resources);
                assert_eq!((census.counts, census.farthest), expected);
            }
        }
    }
}

fn by_frontier(
    puzzle: &Puzzle,
    options: CensusOptions,
    backend: Backend,
    resources: &Resources,
) -> Census {
    let mut frontier = FrontierSearch::new(puzzle, options, backend, resources).unwrap();
    frontier.grow_while(|_| true);
    frontier.finish().census
}

#[test]
fn a_frontier_search_forgets_old_levels() {
    // All of its 3,628,800 boards would take 87 MiB, and its three widest levels take 17.
    let puzzle = Puzzle::named("lrx:10").unwrap();
    let resources = Resources::new(&Budget::default().memory(32 << 20));
    let options = CensusOptions::default();
    let census = by_frontier(&puzzle, options, Backend::fastest(), &resources);
    assert_eq!(
        Census::take(&puzzle, options, &Budget::default()).unwrap(),
        census
    );
}

/// Three corners of a cube, each with three stickers, which a move rolls round or twists.
fn three_corners(stickers: [Tile; 9]) -> Puzzle {
    let roll = Perm::of(&[3, 4, 5, 6, 7, 8, 0, 1, 2]);
    let twist = Perm::of(&[1, 2, 0, 3, 4, 5, 6, 7, 8]);
    puzzle_of(&stickers, &[roll, twist])
}

#[test]
fn stickers_that_travel_together_are_marked_as_one_piece() {
    let two_alike = three_corners([0, 1, 2, 1, 2, 0, 0, 2, 1]);
    assert_eq!(two_bit::Plan::new(&two_alike).arrangements, 3.0 * 27.0);
    let one_plain = three_corners([0, 0, 0, 0, 1, 2, 0, 2, 1]);
    assert_eq!(two_bit::Plan::new(&one_plain).arrangements, 6.0 * 9.0);
    for puzzle in [two_alike, one_plain] {
        check_two_bit(&puzzle, CensusOptions::default().farthest(9));
    }
}

#[test]
fn tiles_that_only_look_alike_are_swept_and_identical_ones_are_marked() {
    let resources = &Resources::new(&Budget::default());
    for (stickers, is_swept, boards) in [
        ([0, 1, 2, 0, 2, 1, 0, 1, 3], true, 81.0),
        ([0, 0, 0, 0, 1, 2, 0, 2, 1], false, 27.0),
    ] {
        let puzzle = &three_corners(stickers);
        let options = CensusOptions::default();
        let job = Job {
            puzzle,
            options,
            resources,
        };
        let mut builder = ChainBuilder::new(puzzle.perms());
        let choice = job.choose(&mut builder).unwrap();
        assert_eq!(choice.total, Some(boards));
        let Fit::Fits(method) = choice.fit else {
            panic!("a few boards fit any budget");
        };
        assert_eq!(matches!(method, Method::Sweep(..)), is_swept);
        let counts = job.count_by(method, choice.total).unwrap().counts;
        assert_eq!(counts, naive_census(puzzle, options).0);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn two_bit_search_equals_a_naive_search(
        puzzle in any_puzzle(),
        max_moves in prop::option::of(0..8usize),
        farthest in 0..4usize,
    ) {
        prop_assume!(two_bit::Plan::new(&puzzle).arrangements > 1.0);
        check_two_bit(&puzzle, CensusOptions { max_moves, farthest });
    }

    #[test]
    fn frontier_search_and_the_chosen_method_equal_a_naive_search(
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

        let searched = by_frontier(&puzzle, options, backend, &Resources::new(&budget));
        for census in [searched, Census::take(&puzzle, options, &budget).unwrap()] {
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
fn a_stopped_two_bit_search_keeps_its_finished_levels() {
    let puzzle = coloured("magic:2x6", "1 1 1 2 2 2 3 3 3 4 4 4");
    let options = CensusOptions::default().farthest(2);
    let census = Census::take(&puzzle, options, &cancelled_at(20)).unwrap();
    assert_eq!(
        (census.complete, census.stopped),
        (false, Some(Stop::Cancelled))
    );
    let expected = naive_census(&puzzle, options.max_moves(19));
    assert_eq!((census.counts, census.farthest), expected);
}

#[test]
fn a_census_that_cannot_fit_is_refused() {
    let budget = Budget::default().memory(50 << 20);
    for (name, has_store) in [
        ("magic:2x6", true),
        ("magic:2x9", false),
        ("lrx:256", false),
    ] {
        let puzzle = Puzzle::named(name).unwrap();
        let refusal = Census::take(&puzzle, CensusOptions::default(), &budget);
        let Err(Error::TooLarge {
            needed,
            can_be_stored,
            ..
        }) = refusal
        else {
            panic!("{name} is not refused");
        };
        assert!(needed > 6e7, "{name}");
        assert_eq!(can_be_stored, has_store, "{name}");
    }
}
