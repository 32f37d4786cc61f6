//! A guide scores a board by its pairs of tiles. The lower the score, the nearer the target seems.
//!
//! ```text
//! score = the sum, over each pair of cells, of cost[the cells' class][their tiles' kind]
//! ```
//!
//! - `walk.rs` takes the costs from a random walk, and `gaps.rs` from the neighbour bound.
//! - `pairs.rs` puts pairs of cells in classes.
//! - `score.rs` does the sum, and finds what a move changes in it without making the move.

mod gaps;
mod pairs;
mod score;
mod walk;

pub(super) use gaps::guide_by_gaps;
pub(super) use score::{Guide, Scale, Score};
pub(super) use walk::Walk;
