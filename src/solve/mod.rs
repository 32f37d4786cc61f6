//! The shortest sequence between two boards, and among those the first.

mod exact;
mod reachability;
mod share;
mod shortest;
mod solver;
#[cfg(test)]
mod tests;

pub(crate) use exact::Table;
pub use share::Share;
pub use solver::{Outcome, Solver};
