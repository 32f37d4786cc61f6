//! How many boards lie at each distance from the start.
//!
//! There are three methods, and `take.rs` and `method.rs` choose among them:
//!
//! - `listing/` stores each board, and serves any puzzle.
//! - `sweep.rs` keeps one bit for each element of a group, in one of two layouts.
//! - `marking/` keeps two bits for each arrangement of identical tiles.

mod count_boards;
mod general;
mod layout;
mod listing;
mod lowest;
mod marking;
mod method;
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
