//! Every method, at every gear, against the naive search.

use std::time::Duration;

use fastrand::Rng;

use super::*;
use crate::perm::vector::Backend;
use crate::testing::{Naive, cancelled_at, puzzle_of, random_puzzle, seeds};

/// Stores every level, so that the far ball becomes a full table.
const BALLS_ONLY: Tuning = Tuning {
    small_level: f64::INFINITY,
    ..Tuning::BEST
};
/// Walks and shells from the second level on, a seed to a job, with a grammar that knows little.
const SHELLS: Tuning = Tuning {
    small_level: 4.0,
    cost_to_store: 0.5,
    job: 2.0,
    lessons: 8,
    relearning: &[(30.0, 200)],
};

fn forced(puzzle: &Puzzle, tuning: Tuning, memory: u64, random: &mut Rng) -> Solver {
    let backend = random.choice(Backend::available()).unwrap();
    let budget = Budget::default()
        .memory(memory)
        .threads(random.usize(1..=3));
    Solver::meeting(puzzle, Arc::new(Meter::with(&budget, backend, 0)), tuning).unwrap()
}

/// A batch of problems, from two starts. `horizon` keeps a starved solver's walks short.
fn check(puzzle: &Puzzle, solver: &mut Solver, horizon: usize, random: &mut Rng) {
    let moves = puzzle.perms();
    let mut from = puzzle.start().clone();
    for _ in 0..2 {
        let naive = Naive::search(&from.cells, &moves, usize::MAX);
        for _ in 0..4 {
            let position = random.usize(..naive.boards.len());
            let mut cells = naive.boards[position].clone();
            if puzzle.notation().rows.len() == 1 && random.u8(..3) == 0 {
                let live: Vec<usize> = moves
                    .iter()
                    .flat_map(Perm::moved_cells)
                    .chain([0])
                    .collect();
                cells.swap(
                    *random.choice(&live).unwrap(),
                    *random.choice(&live).unwrap(),
                );
            }
            let to = puzzle.board(cells);
            let outcome = solver.solve_within(&from, &to, horizon).unwrap();
            match naive.find(&to.cells) {
                None if horizon == usize::MAX || puzzle.has_distinct_tiles() => {
                    assert_eq!(outcome, Outcome::Unreachable)
                }
                None => assert!(
                    matches!(outcome, Outcome::Unreachable | Outcome::TooFar),
                    "{outcome:?}"
                ),
                Some(found) if naive.distances[found] > horizon => {
                    assert_eq!(outcome, Outcome::TooFar)
                }
                Some(found) => {
                    assert_eq!(
                        outcome,
                        Outcome::Solved(puzzle.sequence(naive.steps_to(found))),
                        "{from} to {to}"
                    );
                    check_shortest(
                        puzzle,
                        solver,
                        [&from, &to],
                        naive.distances[found],
                        naive.ways[found],
                    );
                }
            }
        }
        from = puzzle.board(naive.boards[random.usize(..naive.boards.len())].clone());
    }
}

fn check_shortest(
    puzzle: &Puzzle,
    solver: &mut Solver,
    [from, to]: [&Board; 2],
    length: usize,
    ways: u128,
) {
    assert!(matches!(
        solver.solve_within(from, to, length).unwrap(),
        Outcome::Solved(_)
    ));
    if length > 0 {
        assert_eq!(
            solver.solve_within(from, to, length - 1).unwrap(),
            Outcome::TooFar
        );
    }
    assert_eq!(solver.count(from, to).unwrap(), ways.into());
    let all: Vec<_> = solver
        .all(from, to)
        .unwrap()
        .take(30)
        .map(Result::unwrap)
        .collect();
    assert_eq!(all.len() as u128, ways.min(30));
    assert!(all.is_sorted_by(|a, b| a.indices < b.indices));
    assert!(
        all.iter()
            .all(|moves| moves.len() == length && puzzle.apply(from, moves).unwrap() == *to)
    );
}

fn check_random_puzzles(horizon: usize, solver_for: impl Fn(&Puzzle, &mut Rng) -> Solver) {
    for mut random in seeds(150) {
        let puzzle = random_puzzle(&mut random);
        check(
            &puzzle,
            &mut solver_for(&puzzle, &mut random),
            horizon,
            &mut random,
        );
    }
}

#[test]
fn the_chosen_method_equals_a_naive_search() {
    check_random_puzzles(usize::MAX, |puzzle, _| {
        Solver::new(puzzle, &Budget::default()).unwrap()
    });
}

#[test]
fn balls_alone_equal_a_naive_search() {
    check_random_puzzles(usize::MAX, |puzzle, random| {
        forced(puzzle, BALLS_ONLY, 1 << 30, random)
    });
}

#[test]
fn shells_equal_a_naive_search() {
    check_random_puzzles(usize::MAX, |puzzle, random| {
        forced(puzzle, SHELLS, 1 << 30, random)
    });
}

#[test]
fn tiny_budgets_equal_a_naive_search() {
    check_random_puzzles(9, |puzzle, random| {
        let tuning = random.choice([BALLS_ONLY, SHELLS]).unwrap();
        forced(
            puzzle,
            tuning,
            random.choice([0, 100, 2000, 20_000]).unwrap(),
            random,
        )
    });
}

#[test]
fn deep_searches_equal_a_naive_search_at_every_gear() {
    let mut random = Rng::with_seed(1);
    for name in ["magic:2x4", "lx:8", "pancake:8"] {
        let puzzle = Puzzle::named(name).unwrap();
        let sparing = Tuning {
            small_level: 50.0,
            job: 100.0,
            lessons: 30,
            relearning: &[(200.0, 2000)],
            ..Tuning::BEST
        };
        for (tuning, memory) in [
            (Tuning::BEST, 1 << 30),
            (sparing, 1 << 30),
            (sparing, 20_000),
            (SHELLS, 50_000),
        ] {
            check(
                &puzzle,
                &mut forced(&puzzle, tuning, memory, &mut random),
                usize::MAX,
                &mut random,
            );
        }
    }
}

#[test]
fn more_moves_than_fit_one_mask_equal_a_naive_search() {
    let mut random = Rng::with_seed(2);
    for count in [12, 64, 65, 200] {
        let swap = |_| Perm::swap(7, random.usize(..7), random.usize(..7));
        let puzzle = puzzle_of(
            &Perm::identity(7),
            &(0..count).map(swap).collect::<Vec<_>>(),
        );
        for tuning in [Tuning::BEST, SHELLS] {
            check(
                &puzzle,
                &mut forced(&puzzle, tuning, 1 << 30, &mut random),
                usize::MAX,
                &mut random,
            );
        }
    }
}

#[test]
fn a_sequence_may_be_thousands_of_moves_long() {
    let mut cells = Perm::identity(41).to_vec();
    for cycle in [0..2, 2..5, 5..10, 10..17, 17..28, 28..41] {
        cells[cycle].rotate_left(1);
    }
    let puzzle = puzzle_of(&Perm::identity(41), &[Perm::of(&cells)]);
    let mut solver = Solver::new(&puzzle, &Budget::default()).unwrap();
    let outcome = solver.solve(&puzzle.board(cells), puzzle.start()).unwrap();
    assert_eq!(
        outcome,
        Outcome::Solved(puzzle.sequence(vec![0; 2 * 3 * 5 * 7 * 11 * 13 - 1]))
    );
}

#[test]
fn a_stopped_search_gives_the_bound_that_it_proved() {
    let puzzle = Puzzle::named("magic:2x6").unwrap();
    let target = puzzle.parse_board("2 1 3 4 5 6 7 8 9 10 11 12").unwrap();
    let budget = cancelled_at(15);
    let outcome = Solver::new(&puzzle, &budget)
        .unwrap()
        .solve(puzzle.start(), &target)
        .unwrap();
    assert_eq!(
        outcome,
        Outcome::Stopped {
            at_least: 15,
            reason: Stop::Cancelled
        }
    );
    let mut late = Solver::new(&puzzle, &Budget::default().timeout(Duration::ZERO)).unwrap();
    assert_eq!(
        late.solve(puzzle.start(), &target).unwrap(),
        Outcome::Stopped {
            at_least: 1,
            reason: Stop::Timeout
        }
    );
}

#[test]
fn another_puzzles_board_is_an_error() {
    let (small, large) = (Puzzle::magic_board(), Puzzle::named("lrx:9").unwrap());
    assert!(
        Solver::new(&small, &Budget::default())
            .unwrap()
            .solve(small.start(), large.start())
            .is_err()
    );
    assert!(
        small
            .apply(small.start(), &large.parse_moves("L").unwrap())
            .is_err()
    );
}
