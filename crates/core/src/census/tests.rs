//! Every method, layout and vector backend against the naive search.

use proptest::prelude::*;

use super::count_boards::{by_group, count_boards};
use super::frontier::FrontierSearch;
use super::general::GeneralLayout;
use super::layout::{Layout, Setting};
use super::method::{Fit, Job, Method};
use super::result::{Census, CensusOptions};
use super::sweep;
use super::symmetric::SymmetricLayout;
use super::two_bit;
use crate::budget::{Budget, Resources};
use crate::error::{Error, Stop};
use crate::group::ChainBuilder;
use crate::perm::rank::{factorial, is_odd};
use crate::perm::vector::Backend;
use crate::perm::{Perm, Tile};
use crate::puzzle::{Board, Puzzle};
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

#[test]
fn the_general_layout_equals_a_naive_search_with_rows_of_every_length() {
    // Two cycles have two links, and if both do not fit in a row, the second is the row.
    for columns in [7, 11, 23, 47, 97, 151] {
        let rows = [41, 29, 13, 7, 3, 2]
            .into_iter()
            .rfind(|rows| rows * columns > 256);
        let puzzle = one_move_puzzle(&[rows.unwrap(), columns]);
        check_sweep::<GeneralLayout>(&puzzle, CensusOptions::default().farthest(1));
    }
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
        assert_eq!(matches!(method, Method::GeneralSweep(..)), is_swept);
        let counts = job.count_by(&method, choice.total).unwrap().census.counts;
        assert_eq!(counts, naive_census(puzzle, options).0);
    }
}

fn has_a_group_to_sweep(puzzle: &Puzzle) -> bool {
    let resources = Resources::new(&Budget::default());
    let chain = ChainBuilder::new(puzzle.perms())
        .into_chain(&resources)
        .unwrap();
    !chain.links.is_empty() && by_group(puzzle, &chain, &resources) == Ok(Some(chain.order()))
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
    for name in ["magic:2x6", "magic:2x9", "lrx:256"] {
        let puzzle = Puzzle::named(name).unwrap();
        let refusal = Census::take(&puzzle, CensusOptions::default(), &budget);
        assert!(
            matches!(refusal, Err(Error::TooLarge { needed, .. }) if needed > 6e7),
            "{name}"
        );
    }
}
