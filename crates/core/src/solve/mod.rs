//! The shortest sequence between two boards, and among those the first; or a short one, with a bound.

mod attempt;
mod best_effort;
mod exact;
mod memory;
mod outcome;
mod query;
mod reachability;
mod schedule;
mod share;
mod shortest;
mod solver;
#[cfg(test)]
mod tests;

pub use exact::Table;
pub use outcome::Outcome;
pub use query::Query;
pub use share::Share;
pub use solver::Solver;
