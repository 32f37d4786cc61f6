//! Every method, under every tuning, against the naive search.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{AMPLE, usage_of};
use crate::budget::{Budget, Ledger, Resources};
use crate::perm::vector::Backend;
use crate::perm::{Perm, Tile};
use crate::puzzle::{Board, Puzzle};
use crate::solve::exact::{Choice, Tuning};
use crate::solve::share::Share;
use crate::solve::{Outcome, Query, Solver};
use crate::testing::{
    Naive, any_backend, any_puzzle, cancelled_at, one_move_puzzle, puzzle_of, seeded,
};

/// Stores every level, so that the far ball becomes a full table.
pub(super) const BALLS_ONLY: Tuning = Tuning {
    small_level: f64::INFINITY,
    fewest_to_join: f64::INFINITY,
    share_for_the_bound: 0.0,
    close_lap_bound: f64::INFINITY,
    close_two_way_bound: f64::INFINITY,
    ..Tuning::BEST
};
/// Walks and Bloom-filtered levels from the second on, in tiny jobs, with a small automaton.
pub(super) const BLOOM_LEVELS: Tuning = Tuning {
    small_level: 4.0,
    cost_to_store: 0.5,
    job: 2.0,
    sample: 8,
    relearning: &[(30.0, 200)],
    ..BALLS_ONLY
};
/// Searches under the neighbour bound wherever that is at least half of the length.
pub(super) const EAGER_BOUND: Tuning = Tuning {
    share_for_the_bound: 1e9,
    ..Tuning::BEST
};

/// Joins at every length, with an automaton that may know little and filters that may be tiny.
pub(super) fn any_joining() -> impl Strategy<Value = Tuning> {
    let choices = (
        0..=3usize,
        select(vec![8, 1000]),
        select(vec![3, 1 << 20]),
        any::<bool>(),
        select(vec![0.0, 1.0, 1e9]),
    );
    choices.prop_map(
        |(key_cells, sample, most_in_a_filter, hashes_whole_boards, widest_pass)| Tuning {
            widest_pass,
            widest_last_pass: widest_pass,
            // Levels are stored only as the join asks for them.
            small_level: 0.0,
            fewest_to_join: 0.0,
            sample,
            most_in_a_filter,
            forced_key_cells: Some(key_cells),
            hashes_whole_boards,
            share_for_the_bound: 0.0,
            close_lap_bound: f64::INFINITY,
            close_two_way_bound: f64::INFINITY,
            ..Tuning::BEST
        },
    )
}

/// A reachable board, and perhaps two of its cells to swap, which may put it out of reach.
#[derive(Clone, Debug)]
struct Target {
    board: Index,
    swap: Option<[Index; 2]>,
}

/// Eight problems for one solver, half of them from another start.
#[derive(Clone, Debug)]
pub(super) struct Trial {
    backend: Backend,
    threads: usize,
    second_start: Index,
    targets: Vec<Target>,
}

pub(super) fn any_trial() -> impl Strategy<Value = Trial> {
    let swap = prop::option::weighted(0.3, any::<[Index; 2]>());
    let target = (any::<Index>(), swap).prop_map(|(board, swap)| Target { board, swap });
    let parts = (any_backend(), 1..=3usize, any::<Index>(), vec(target, 8));
    parts.prop_map(|(backend, threads, second_start, targets)| Trial {
        backend,
        threads,
        second_start,
        targets,
    })
}

impl Trial {
    /// A solver that meets in the middle, whatever the puzzle.
    pub(super) fn meeting(&self, puzzle: &Puzzle, tuning: Tuning, memory: u64) -> Solver {
        let budget = Budget::default().threads(self.threads);
        let resources = Resources::with_ledger(&budget, Ledger::with_floor(Some(memory), 0));
        Solver::with(
            puzzle,
            Some(Choice::MeetInTheMiddle(tuning, self.backend)),
            resources,
        )
    }

    /// `max_moves` keeps a starved solver's walks short.
    pub(super) fn check(&self, solver: &mut Solver, max_moves: usize) {
        let puzzle = solver.puzzle.clone();
        let mut from = puzzle.start().clone();
        for targets in self.targets.chunks(4) {
            let naive = Naive::search(&from.cells, &puzzle.perms(), usize::MAX);
            for target in targets {
                let to = target.among(&naive, &puzzle);
                check_one(solver, &naive, [&from, &to], max_moves);
            }
            from = puzzle.board(self.second_start.get(&naive.boards).clone());
        }
    }
}

impl Target {
    fn among(&self, naive: &Naive, puzzle: &Puzzle) -> Board {
        let mut cells = self.board.get(&naive.boards).clone();
        // A swap would split a piece that has orientations.
        if let Some([a, b]) = self.swap.filter(|_| !puzzle.notation().has_sets) {
            let moves = puzzle.perms();
            let moving: Vec<usize> = moves
                .iter()
                .flat_map(Perm::moved_cells)
                .chain([0])
                .collect();
            cells.swap(*a.get(&moving), *b.get(&moving));
        }
        puzzle.board(cells)
    }
}

fn check_one(solver: &mut Solver, naive: &Naive, [from, to]: [&Board; 2], max_moves: usize) {
    let outcome = solver
        .answer(&Query::new(from, to).lengths(0..=max_moves))
        .unwrap();
    let Some(position) = naive.find(&to.cells) else {
        let may_stop_short = max_moves < usize::MAX && !solver.puzzle.has_distinct_tiles();
        assert!(outcome == Outcome::Unreachable || (may_stop_short && outcome == Outcome::TooFar));
        return;
    };
    let length = naive.distances[position];
    if length > max_moves {
        assert_eq!(outcome, Outcome::TooFar);
        return;
    }
    let expected = Outcome::Solved(solver.puzzle.sequence(naive.moves_to(position)));
    assert_eq!(outcome, expected, "{from} to {to}");
    assert_eq!(
        solver
            .answer(&Query::new(from, to).lengths(0..=length))
            .unwrap(),
        expected
    );
    if length > 0 {
        assert_eq!(
            solver
                .answer(&Query::new(from, to).lengths(0..=length - 1))
                .unwrap(),
            Outcome::TooFar
        );
    }
    check_all_shortest(solver, [from, to], length, naive.ways[position]);
}

fn check_all_shortest(solver: &mut Solver, [from, to]: [&Board; 2], length: usize, ways: u128) {
    assert_eq!(solver.count(from, to).unwrap(), ways.into());
    let all = solver.all(from, to).unwrap();
    let some: Vec<_> = all.take(30).map(Result::unwrap).collect();
    assert_eq!(some.len() as u128, ways.min(30));
    assert!(some.is_sorted_by(|a, b| a.indices < b.indices));
    for moves in some {
        assert_eq!(moves.len(), length);
        assert_eq!(solver.puzzle.apply(from, &moves).unwrap(), *to);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_chosen_method_equals_a_naive_search(puzzle in any_puzzle(), trial in any_trial()) {
        trial.check(&mut Solver::new(&puzzle, &Budget::default()).unwrap(), usize::MAX);
    }

    #[test]
    fn balls_alone_equal_a_naive_search(puzzle in any_puzzle(), trial in any_trial()) {
        trial.check(&mut trial.meeting(&puzzle, BALLS_ONLY, AMPLE), usize::MAX);
    }

    #[test]
    fn early_bloom_levels_equal_a_naive_search(puzzle in any_puzzle(), trial in any_trial()) {
        trial.check(&mut trial.meeting(&puzzle, BLOOM_LEVELS, AMPLE), usize::MAX);
    }

    #[test]
    fn joins_equal_a_naive_search(puzzle in any_puzzle(), trial in any_trial(), tuning in any_joining()) {
        trial.check(&mut trial.meeting(&puzzle, tuning, AMPLE), usize::MAX);
    }

    #[test]
    fn ida_star_equals_a_naive_search(puzzle in any_puzzle(), trial in any_trial()) {
        trial.check(&mut trial.meeting(&puzzle, EAGER_BOUND, AMPLE), usize::MAX);
    }

    #[test]
    fn merged_shares_equal_a_naive_search(
        puzzle in any_puzzle(),
        trial in any_trial(),
        tunings in vec(any_joining(), 1..5),
    ) {
        let naive = Naive::search(&puzzle.start().cells, &puzzle.perms(), usize::MAX);
        let position = trial.second_start.index(naive.boards.len());
        let to = puzzle.board(naive.boards[position].clone());
        let merged_at = |length| {
            // Each machine has a tuning of its own.
            tunings.iter().enumerate().filter_map(|(index, &tuning)| {
                let share = Share::new(index, tunings.len()).unwrap();
                let mut solver = trial.meeting(&puzzle, tuning, AMPLE);
                solver.solve_share(puzzle.start(), &to, length, share).unwrap()
            }).min()
        };
        let length = naive.distances[position];
        prop_assert_eq!(merged_at(length), Some(naive.moves_to(position)));
        prop_assert!(length == 0 || merged_at(length - 1).is_none());
    }

    #[test]
    fn a_true_lower_bound_changes_nothing_and_a_false_one_does_no_harm(
        puzzle in any_puzzle(),
        trial in any_trial(),
        tuning in prop_oneof![Just(BLOOM_LEVELS), any_joining()],
        at_least in 0..12usize,
    ) {
        let naive = Naive::search(&puzzle.start().cells, &puzzle.perms(), usize::MAX);
        let position = trial.second_start.index(naive.boards.len());
        let to = puzzle.board(naive.boards[position].clone());
        let mut solver = trial.meeting(&puzzle, tuning, AMPLE);
        // The solver has replayed whatever it returns.
        let Outcome::Solved(moves) = solver.answer(&Query::new(puzzle.start(), &to).lengths(at_least..=99)).unwrap() else {
            panic!("the board is reachable");
        };
        prop_assert!(at_least > naive.distances[position] || moves.indices == naive.moves_to(position));
    }

    #[test]
    fn tiny_budgets_equal_a_naive_search(
        puzzle in any_puzzle(),
        trial in any_trial(),
        tuning in prop_oneof![Just(BALLS_ONLY), Just(BLOOM_LEVELS), any_joining()],
        memory in select(vec![0, 100, 2000, 20_000]),
    ) {
        trial.check(&mut trial.meeting(&puzzle, tuning, memory), 9);
    }
}

proptest! {
    #![proptest_config(seeded(2))]

    #[test]
    fn each_method_runs_and_equals_a_naive_search(trial in any_trial(), joining in any_joining()) {
        let usage_with = |name, tuning, memory| {
            let mut solver = trial.meeting(&Puzzle::named(name).unwrap(), tuning, memory);
            trial.check(&mut solver, usize::MAX);
            usage_of(&solver)
        };
        for name in ["magic:2x4", "lx:8", "pancake:8"] {
            prop_assert!(usage_with(name, joining, AMPLE).joins > 0);
            let wide = Tuning { widest_pass: 4.0, widest_last_pass: 4.0, ..joining };
            prop_assert!(usage_with(name, wide, AMPLE).wide_joins > 0);
            prop_assert!(usage_with(name, BLOOM_LEVELS, 50_000).bloom_levels > 0);
        }
        prop_assert!(usage_with("pancake:8", EAGER_BOUND, AMPLE).ida_star > 0);
    }

    #[test]
    fn more_moves_than_fit_one_mask_equal_a_naive_search(
        pairs in vec((0..7usize, 0..7usize), 200),
        trial in any_trial(),
        joining in any_joining(),
    ) {
        let swaps: Vec<Perm> = pairs.iter().map(|&(a, b)| Perm::swap(7, a, b)).collect();
        for count in [12, 64, 65, 200] {
            let puzzle = puzzle_of(&Perm::identity(7), &swaps[..count]);
            for tuning in [Tuning::BEST, BLOOM_LEVELS, joining] {
                trial.check(&mut trial.meeting(&puzzle, tuning, AMPLE), usize::MAX);
            }
        }
    }
}

#[test]
fn a_sequence_may_be_thousands_of_moves_long() {
    let puzzle = one_move_puzzle(&[2, 3, 5, 7, 11, 13]);
    let from = puzzle.board(&puzzle.perms()[0][..]);
    let mut solver = Solver::new(&puzzle, &Budget::default()).unwrap();
    let expected = puzzle.sequence(vec![0; 2 * 3 * 5 * 7 * 11 * 13 - 1]);
    assert_eq!(
        solver.solve(&from, puzzle.start()).unwrap(),
        Outcome::Solved(expected)
    );
}

#[test]
fn a_near_board_is_answered_before_the_stabiliser_chain_is_built() {
    let puzzle = Puzzle::load("../../tests/puzzles/slow-group-one-move.toml", None).unwrap();
    let one_move = puzzle.parse_moves("K").unwrap();
    let board = puzzle.apply(puzzle.start(), &one_move).unwrap();
    let mut solver = Solver::new(&puzzle, &Budget::default()).unwrap();
    assert_eq!(
        solver.solve(puzzle.start(), &board).unwrap(),
        Outcome::Solved(one_move)
    );
    assert_eq!(solver.engines[0].reachability.board_count(), None);
}

/// The ball of the same puzzle is the naive twin here, since it is tested against the naive search.
#[test]
fn joins_and_bounds_equal_balls_alone_on_larger_puzzles() {
    let mut random = fastrand::Rng::with_seed(12);
    let early_joins = Tuning {
        fewest_to_join: 1000.0,
        forced_key_cells: Some(2),
        close_lap_bound: f64::INFINITY,
        close_two_way_bound: f64::INFINITY,
        ..Tuning::BEST
    };
    let [magic, wide, pancakes] =
        ["magic:2x7", "lrx:40", "pancake:11"].map(|name| Puzzle::named(name).unwrap());
    for (puzzle, moves) in [(magic, 999), (wide, 99), (pancakes, 99)] {
        let meeting = |tuning| {
            let choice = Choice::MeetInTheMiddle(tuning, Backend::fastest());
            Solver::with(&puzzle, Some(choice), Resources::new(&Budget::default()))
        };
        let (mut chosen, mut plain) = (meeting(early_joins), meeting(BALLS_ONLY));
        for _ in 0..3 {
            let scramble = (0..moves).map(|_| random.usize(..puzzle.move_names().len()));
            let to = puzzle
                .apply(puzzle.start(), &puzzle.sequence(scramble.collect()))
                .unwrap();
            let outcome = chosen
                .answer(&Query::new(puzzle.start(), &to).lengths(0..=38))
                .unwrap();
            assert_eq!(
                outcome,
                plain
                    .answer(&Query::new(puzzle.start(), &to).lengths(0..=38))
                    .unwrap()
            );
        }
        let usage = usage_of(&chosen);
        assert!(usage.joins + usage.ida_star > 0, "{}", puzzle.name());
    }
}

#[test]
fn a_join_whose_fingerprints_collide_is_done_again_with_whole_boards() {
    // Eight cells see only eight of these swaps, so thousands of boards share 256 fingerprints.
    let swap = |pair: usize| Perm::swap(40, 2 * pair, 2 * pair + 1);
    let swaps: Vec<Perm> = (0..20).map(swap).collect();
    let puzzle = puzzle_of(&Perm::identity(40), &swaps);
    let one_bucket = Tuning {
        small_level: 0.0,
        fewest_to_join: 0.0,
        forced_key_cells: Some(0),
        share_for_the_bound: 0.0,
        ..Tuning::BEST
    };
    let choice = Choice::MeetInTheMiddle(one_bucket, Backend::fastest());
    let mut solver = Solver::with(&puzzle, Some(choice), Resources::new(&Budget::default()));
    let moves = puzzle.sequence((0..20).step_by(2).collect());
    let to = puzzle.apply(puzzle.start(), &moves).unwrap();
    let outcome = solver.solve(puzzle.start(), &to).unwrap();
    assert_eq!(outcome, Outcome::Solved(moves));
    assert!(usage_of(&solver).hashes_whole_boards);
}

#[test]
fn the_neighbour_bound_is_what_a_stop_reports_and_what_solves_many_pancakes() {
    let puzzle = Puzzle::named("pancake:20").unwrap();
    // Every tile is beside the wrong ones, and the lowest is not on the plate.
    let odd_then_even: Vec<Tile> = (0..20)
        .map(|place| place * 2 % 20 + (1 - place / 10))
        .collect();
    let from = puzzle.board(odd_then_even);
    let mut solver = Solver::new(&puzzle, &cancelled_at(20)).unwrap();
    let stopped = solver.solve(&from, puzzle.start()).unwrap();
    assert!(
        matches!(stopped, Outcome::Stopped { at_least: 20, .. }),
        "{stopped:?}"
    );
    let outcome = solver
        .set_budget(&Budget::default())
        .solve(&from, puzzle.start());
    assert!(matches!(outcome, Ok(Outcome::Solved(_))) && usage_of(&solver).joins == 0);
}
