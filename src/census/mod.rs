//! How many boards lie at each distance from the start.
//!
//! `take.rs` chooses between two methods. `listing.rs` stores each board, and serves any puzzle.
//! `sweep.rs` keeps one bit for each board of a group, in one of two layouts.

mod count_boards;
mod general;
mod layout;
mod listing;
mod lowest;
mod random;
mod result;
mod sweep;
mod symmetric;
mod take;
#[cfg(test)]
mod tests;

pub use count_boards::count_boards;
pub use random::random_boards;
pub use result::{Census, CensusOptions};
