//! Tests of the exact solver, and what they share.

mod methods;
mod rings;
mod sets;
mod solver;

use super::Solver;
use super::exact::Usage;

const AMPLE: u64 = 1 << 30;

fn usage_of(solver: &Solver) -> Usage {
    solver.engines[0].method.as_ref().unwrap().usage()
}
