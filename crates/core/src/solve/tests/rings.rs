//! The search of rings, forced on, against the naive search and against the other methods.

use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::select;

use super::methods::any_trial;
use super::{AMPLE, usage_of};
use crate::budget::{Budget, Ledger, Resources};
use crate::perm::vector::Backend;
use crate::puzzle::{Board, Metric, Puzzle};
use crate::solve::exact::{Choice, Tuning};
use crate::solve::{Outcome, Query, Share, Solver};
use crate::testing::{Naive, any_ring_puzzle, cancelled_at, ring_puzzle, seeded};

/// Searches the rings at every length. No level is stored, so no other method knows any board.
const RINGS_ONLY: Tuning = Tuning {
    small_level: 0.0,
    share_for_rings: f64::INFINITY,
    close_lap_bound: 0.0,
    close_two_way_bound: 0.0,
    ..Tuning::BEST
};

const WITHOUT_RINGS: Tuning = Tuning {
    close_lap_bound: f64::INFINITY,
    close_two_way_bound: f64::INFINITY,
    ..Tuning::BEST
};

/// `benches/baselines/laps.cpp` gives this answer too.
const BOARD_2X9: &str = "14 12 15 5 1 7 11 9 4 / 3 18 17 2 16 13 6 10 8";
const ANSWER_2X9: &str = "CABCBCCBCBBBBBBCABCCBCBCBCCBCBCBCCBCBCBCABCBBCCBBCBBCA";

/// All threads may share even the smallest walk, and filters may be so small that they overfill.
fn any_ring_tuning() -> impl Strategy<Value = Tuning> {
    let choices = (select(vec![0.0, 1e5]), select(vec![1.0, 2048.0]));
    choices.prop_map(|(boards_for_threads, fewest_filtered)| Tuning {
        boards_for_threads,
        fewest_filtered,
        ..RINGS_ONLY
    })
}

fn named(name: &str) -> Puzzle {
    Puzzle::named(name).unwrap()
}

fn solver_with(puzzle: &Puzzle, tuning: Tuning, budget: &Budget) -> Solver {
    let choice = Choice::MeetInTheMiddle(tuning, Backend::fastest());
    Solver::with(puzzle, Some(choice), Resources::new(budget))
}

fn scrambled(puzzle: &Puzzle, moves: usize, random: &mut fastrand::Rng) -> Board {
    let scramble = (0..moves).map(|_| random.usize(..puzzle.move_names().len()));
    let scramble = puzzle.sequence(scramble.collect());
    puzzle.apply(puzzle.start(), &scramble).unwrap()
}

fn shuffled(puzzle: &Puzzle, seed: u64) -> Board {
    let mut cells = puzzle.start().cells.clone();
    fastrand::Rng::with_seed(seed).shuffle(&mut cells);
    puzzle.board(cells)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn random_rings_equal_a_naive_search(
        puzzle in any_ring_puzzle(),
        trial in any_trial(),
        tuning in any_ring_tuning(),
        memory in select(vec![0, AMPLE]),
    ) {
        trial.check(&mut trial.meeting(&puzzle, tuning, memory), usize::MAX);
    }

    #[test]
    fn merged_shares_of_rings_equal_a_naive_search(
        puzzle in any_ring_puzzle(),
        trial in any_trial(),
        tuning in any_ring_tuning(),
        count in 2..5usize,
        target in any::<prop::sample::Index>(),
    ) {
        let naive = Naive::search(&puzzle.start().cells, &puzzle.perms(), usize::MAX);
        let position = target.index(naive.boards.len());
        let to = puzzle.board(naive.boards[position].clone());
        let merged_at = |length| {
            (0..count).filter_map(|index| {
                let mut solver = trial.meeting(&puzzle, tuning, AMPLE);
                let share = Share::new(index, count).unwrap();
                solver.solve_share(puzzle.start(), &to, length, share).unwrap()
            }).min()
        };
        let length = naive.distances[position];
        prop_assert_eq!(merged_at(length), Some(naive.moves_to(position)));
        prop_assert!(length == 0 || merged_at(length - 1).is_none());
    }
}

proptest! {
    #![proptest_config(seeded(1))]

    #[test]
    fn rings_are_searched_and_equal_a_naive_search(trial in any_trial(), tuning in any_ring_tuning()) {
        let both_ways = named("magic:2x4").with_metric(Metric::Inverses).unwrap();
        let puzzles = ["magic:2x4", "boj1682", "lx:8", "lrx:8"].map(named);
        for puzzle in puzzles.iter().chain([&both_ways]) {
            let mut solver = trial.meeting(puzzle, tuning, AMPLE);
            trial.check(&mut solver, usize::MAX);
            let usage = usage_of(&solver);
            prop_assert!(usage.ring_searches > 0 && usage.stored == 1, "{}", puzzle.name());
        }
    }
}

/// They have several laps to spare.
#[test]
fn the_farthest_boards_equal_a_naive_search_on_any_threads() {
    for (name, boards) in [("magic:2x3", 100), ("magic:2x4", 20)] {
        let puzzle = named(name);
        let naive = Naive::search(&puzzle.start().cells, &puzzle.perms(), usize::MAX);
        for threads in 1..=4 {
            let tuning = Tuning {
                boards_for_threads: 100.0,
                ..RINGS_ONLY
            };
            let mut solver = solver_with(&puzzle, tuning, &Budget::default().threads(threads));
            for (position, board) in naive.boards.iter().enumerate().rev().take(boards) {
                let outcome = solver.solve(puzzle.start(), &puzzle.board(board.clone()));
                let expected = puzzle.sequence(naive.moves_to(position));
                assert_eq!(outcome.unwrap(), Outcome::Solved(expected));
            }
            assert_eq!(usage_of(&solver).stored, 1);
        }
    }
}

/// The other methods are the naive twin here. These have three rows, wide boards, and walks of many batches.
#[test]
fn rings_equal_the_other_methods_on_larger_puzzles() {
    let mut random = fastrand::Rng::with_seed(23);
    let mut cases = vec![
        (named("magic:2x6"), 999),
        (named("magic:2x20"), 30),
        (named("lrx:11"), 999),
        (named("lrx:40"), 40),
        (named("lx:10"), 999),
    ];
    for (rows, columns, moves) in [(3, 4, 14), (2, 5, 30), (2, 16, 16), (1, 10, 60)] {
        cases.extend((0..3).map(|_| (ring_puzzle(rows, columns, random.u64(..)), moves)));
    }
    let tuning = Tuning {
        boards_for_threads: 2000.0,
        ..RINGS_ONLY
    };
    for (puzzle, moves) in cases {
        let budget = Budget::default().threads(3);
        let mut rings = solver_with(&puzzle, tuning, &budget);
        let mut plain = solver_with(&puzzle, WITHOUT_RINGS, &budget);
        for _ in 0..3 {
            let to = scrambled(&puzzle, moves, &mut random);
            let expected = plain.solve(puzzle.start(), &to).unwrap();
            assert_eq!(rings.solve(puzzle.start(), &to).unwrap(), expected);
        }
        assert!(usage_of(&rings).ring_searches > 0, "{:?}", puzzle.perms());
    }
}

#[test]
fn the_costs_choose_rings_for_a_2x9_board_and_little_memory_only_moves_the_split() {
    let puzzle = named("magic:2x9");
    let to = puzzle.parse_board(BOARD_2X9).unwrap();
    for memory in [AMPLE, 0] {
        let budget = Budget::default().threads(2);
        let ledger = Ledger::with_floor(Some(memory), 20_000);
        let resources = Resources::with_ledger(&budget, ledger);
        let mut solver = Solver::with(&puzzle, None, resources);
        let outcome = solver.solve(puzzle.start(), &to).unwrap();
        assert_eq!(outcome.moves().unwrap().to_string(), ANSWER_2X9);
        let usage = usage_of(&solver);
        assert!(usage.ring_searches > 0 && usage.joins == 0);
    }
}

#[test]
fn each_of_several_shares_has_lifts_of_its_own() {
    let puzzle = named("magic:2x7");
    let mut solver = solver_with(&puzzle, RINGS_ONLY, &Budget::default());
    let mut shares_with_answers = [0; 2];
    for seed in 0..6 {
        let to = shuffled(&puzzle, seed);
        let outcome = solver.solve(puzzle.start(), &to).unwrap();
        let first = outcome.moves().unwrap();
        let mut found = Vec::new();
        for (index, answers) in shares_with_answers.iter_mut().enumerate() {
            let share = Share::new(index, 2).unwrap();
            let moves = solver.solve_share(puzzle.start(), &to, first.len(), share);
            let moves = moves.unwrap();
            *answers += usize::from(moves.is_some());
            found.extend(moves);
        }
        assert_eq!(found.iter().min(), Some(&first.indices));
        assert!(found.len() < 2 || found[0] != found[1]);
    }
    assert!(shares_with_answers.iter().all(|&answers| answers > 0));
    assert_eq!(usage_of(&solver).joins, 0);
}

#[test]
fn a_stop_and_a_best_effort_carry_the_bound_from_the_first_moment() {
    let no_time = Budget::default().timeout(Duration::ZERO);
    for (name, bounds) in [
        ("magic:2x32", 640..740),
        ("lrx:30", 200..300),
        ("pancake:40", 35..41),
    ] {
        let puzzle = named(name);
        let to = shuffled(&puzzle, 1);
        let exact = Query::new(puzzle.start(), &to);
        for query in [exact.clone().best_effort(Duration::from_secs(1)), exact] {
            let outcome = Solver::new(&puzzle, &no_time).unwrap().answer(&query);
            let at_least = outcome.unwrap().at_least().unwrap();
            assert!(bounds.contains(&at_least), "{name}: {at_least}");
        }
    }
}

#[test]
fn a_limit_below_the_bound_needs_no_search() {
    let puzzle = named("magic:2x32");
    let to = shuffled(&puzzle, 1);
    let mut solver = Solver::new(&puzzle, &Budget::default()).unwrap();
    let outcome = solver.answer(&Query::new(puzzle.start(), &to).lengths(0..=600));
    assert_eq!(outcome.unwrap(), Outcome::TooFar);
}

#[test]
fn a_search_of_rings_stops_at_the_length_in_hand_and_resumes_there() {
    let puzzle = named("magic:2x9");
    let to = puzzle.parse_board(BOARD_2X9).unwrap();
    let mut solver = Solver::new(&puzzle, &cancelled_at(52)).unwrap();
    let stopped = solver.solve(puzzle.start(), &to).unwrap();
    assert_eq!(stopped.at_least(), Some(52));

    let mut solver = Solver::new(&puzzle, &Budget::default()).unwrap();
    let resumed = solver.answer(&Query::new(puzzle.start(), &to).lengths(52..=usize::MAX));
    assert_eq!(resumed.unwrap().moves().unwrap().to_string(), ANSWER_2X9);
    assert_eq!(usage_of(&solver).joins, 0);
}
