//! The shortest sequence between two boards, and among those the first; or a short one, with a bound.

mod attempt;
mod best_effort;
mod effort;
mod exact;
mod reachability;
mod share;
mod shortest;
mod solver;
#[cfg(test)]
mod tests;

pub use attempt::BestEffort;
pub use effort::Effort;
pub(crate) use exact::Table;
pub use share::Share;
pub use solver::{Outcome, Solver};
