//! A puzzle's idle solvers. They are kept for their tables, and each serves one call at a time.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{mem, process};

use magicboard::{Budget, Puzzle, Result, Solver};

#[derive(Default)]
pub(crate) struct Solvers(Mutex<Idle>);

#[derive(Default)]
struct Idle {
    solvers: Vec<Solver>,
    /// The process that they were made in.
    process: u32,
}

impl Solvers {
    /// Lends a solver to `work`. After a panic it is not lent again.
    pub(crate) fn lend<T>(
        &self,
        puzzle: &Puzzle,
        budget: &Budget,
        work: impl FnOnce(&mut Solver) -> Result<T>,
    ) -> Result<T> {
        let kept = self.idle().solvers.pop();
        let mut solver = kept.map_or_else(|| Solver::new(puzzle, budget), Ok)?;
        let result = work(solver.set_budget(budget));
        self.idle().solvers.push(solver);
        result
    }

    fn idle(&self) -> MutexGuard<'_, Idle> {
        let mut idle = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // A forked process has copies of the solvers but not their threads, and would wait for ever.
        if idle.process != process::id() {
            mem::forget(mem::take(&mut idle.solvers));
            idle.process = process::id();
        }
        idle
    }
}
