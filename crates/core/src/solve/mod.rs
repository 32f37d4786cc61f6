//! The shortest sequence between two boards, and among those the first; or a short one, with a bound.

mod attempt;
mod attempt_set;
mod best_effort;
mod count;
mod engine;
mod exact;
mod listing;
mod memory;
mod outcome;
mod pieces;
mod problem;
mod query;
mod reachability;
mod relations;
mod schedule;
mod sets;
mod share;
mod solver;
#[cfg(test)]
mod tests;

pub use exact::Table;
pub use outcome::Outcome;
pub use query::Query;
pub(crate) use sets::{Kinds, Sorter};
pub use share::Share;
pub use solver::Solver;
