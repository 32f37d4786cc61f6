//! How many boards lie at each distance from the start: the growth function of the puzzle's graph.
//!
//! There are three kinds of breadth-first search, and `take.rs` and `method.rs` choose among them:
//!
//! - `frontier/` stores the last few levels as hash sets, and serves any puzzle.
//! - `sweep/` keeps one bit for each element of a group, in memory or on disk.
//! - `two_bit/` keeps two bits for each arrangement of identical tiles.

mod bitmap;
mod count_boards;
mod frontier;
mod lowest;
mod method;
mod random;
mod result;
mod sweep;
mod take;
#[cfg(test)]
mod tests;
mod two_bit;

pub use count_boards::count_boards;
pub use random::random_boards;
pub use result::{Census, CensusOptions};
pub use sweep::{ShardTask, ShardWorker, StoredCensus};

pub(crate) use bitmap::{Bitmap, Room};
pub(crate) use sweep::{chain_to_store, distances as sweep_distances};
pub(crate) use two_bit::{Plan as TwoBitPlan, TwoBitLookup};
