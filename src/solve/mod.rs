//! The shortest sequence between two boards, and among those the first.

mod exact;
mod reachability;
mod shortest;
mod solver;
#[cfg(test)]
mod tests;

pub(crate) use exact::Table;
pub use solver::{Outcome, Solver};
