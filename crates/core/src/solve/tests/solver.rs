//! What the solver promises whatever its method: stops, new budgets, threads and checked answers.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::{AMPLE, usage_of};
use crate::budget::{Budget, Ledger, Resources};
use crate::error::Stop;
use crate::perm::Tile;
use crate::puzzle::{Board, Puzzle};
use crate::solve::exact::{Answer, Method, Stopped};
use crate::solve::memory::{Holder, Kind};
use crate::solve::{Outcome, Solver};
use crate::testing::cancelled_at;

fn a_far_board() -> (Puzzle, Board) {
    let puzzle = Puzzle::named("magic:2x6").unwrap();
    let target = puzzle.parse_board("2 1 3 4 5 6 7 8 9 10 11 12").unwrap();
    (puzzle, target)
}

#[test]
fn a_stopped_search_gives_the_bound_that_it_proved() {
    let (puzzle, target) = a_far_board();
    let no_time = Budget::default().timeout(Duration::ZERO);
    for (budget, at_least, reason) in [
        (cancelled_at(15), 15, Stop::Cancelled),
        // This is the lap bound, which needs no search.
        (no_time, 7, Stop::Timeout),
    ] {
        let mut solver = Solver::new(&puzzle, &budget).unwrap();
        let outcome = solver.solve(puzzle.start(), &target).unwrap();
        assert_eq!(outcome, Outcome::Stopped { at_least, reason });
    }
}

#[test]
fn a_stopped_solver_keeps_its_tables_and_works_under_a_new_budget() {
    let (puzzle, target) = a_far_board();
    let solve = |solver: &mut Solver| solver.solve(puzzle.start(), &target).unwrap();
    let mut fresh = Solver::new(&puzzle, &Budget::default()).unwrap();
    let mut solver = Solver::new(&puzzle, &cancelled_at(16)).unwrap();
    assert!(matches!(
        solve(&mut solver),
        Outcome::Stopped { at_least: 16, .. }
    ));
    assert!(matches!(solve(&mut solver), Outcome::Stopped { .. }));

    solver.set_budget(&Budget::default());
    assert!(usage_of(&solver).stored > 100);
    assert_eq!(solve(&mut solver), solve(&mut fresh));
}

#[test]
fn a_budget_that_the_tables_do_not_fit_releases_them_all() {
    let (puzzle, target) = a_far_board();
    let budget = Budget::default();
    let resources = Resources::with_ledger(&budget, Ledger::with_floor(Some(AMPLE), 0));
    let ledger = resources.ledger.clone();
    let mut solver = Solver::with(&puzzle, None, resources);
    let held = |solver: &Solver| {
        [Kind::Search, Kind::Chains].map(|kind| solver.engines[0].bytes(kind) as u64)
    };
    let first = solver.solve(puzzle.start(), &target).unwrap();
    let [search, chains] = held(&solver);
    assert!(search > 0 && chains > 0);
    assert!(search + chains <= AMPLE - ledger.room_for_tables());

    solver.set_budget(&Budget::default().memory(AMPLE / 2));
    assert_eq!(held(&solver), [search, chains]);
    solver.set_budget(&Budget::default().memory(search));
    assert_eq!(held(&solver), [0, 0]);
    assert_eq!(ledger.room_for_tables(), search);
    assert_eq!(solver.solve(puzzle.start(), &target).unwrap(), first);
}

#[test]
fn solvers_and_puzzles_can_be_shared_between_threads() {
    let (puzzle, target) = a_far_board();
    let mut solver = Solver::new(&puzzle, &Budget::default()).unwrap();
    let here = solver.solve(puzzle.start(), &target).unwrap();
    // A reader on another thread needs `Sync`, and a writer needs `Send`.
    let shared = std::sync::RwLock::new(solver);
    let solve = || {
        shared
            .write()
            .unwrap()
            .solve(puzzle.start(), &target)
            .unwrap()
    };
    let there = std::thread::scope(|scope| scope.spawn(solve).join().unwrap());
    assert_eq!(here, there);
}

/// A method with a bug: it answers every question with the first move.
struct AlwaysFirstMove;

impl Method for AlwaysFirstMove {
    fn first_shortest(
        &mut self,
        _from: &[Tile],
        _to: &[Tile],
        _lengths: RangeInclusive<usize>,
        _resources: &Resources,
    ) -> Result<Answer, Stopped> {
        Ok(Answer::Found(vec![0]))
    }

    fn cost(&self, _length: usize) -> Option<f64> {
        None
    }

    fn bytes(&self) -> usize {
        0
    }
}

#[test]
#[should_panic(expected = "does not lead from")]
fn a_sequence_that_does_not_arrive_is_never_returned() {
    let (puzzle, target) = a_far_board();
    let mut solver = Solver::new(&puzzle, &Budget::default()).unwrap();
    solver.solve(puzzle.start(), puzzle.start()).unwrap();
    solver.engines[0].method = Some(Box::new(AlwaysFirstMove));
    solver.solve(puzzle.start(), &target).unwrap();
}

#[test]
fn another_puzzles_board_or_moves_are_an_error() {
    let small = Puzzle::magic_board();
    let large = Puzzle::named("lrx:9").unwrap();
    let mut solver = Solver::new(&small, &Budget::default()).unwrap();
    assert!(solver.solve(small.start(), large.start()).is_err());
    let moves = large.parse_moves("L").unwrap();
    assert!(small.apply(small.start(), &moves).is_err());
}
