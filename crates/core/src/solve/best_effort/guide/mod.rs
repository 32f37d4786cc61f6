//! A guide scores a board by its pairs of tiles. The lower the score, the nearer the target seems.
//!
//! ```text
//! score = the sum, over each pair of cells, of cost[the cells' class][their tiles' kind]
//! ```
//!
//! - `maker.rs` lists the three kinds. Their costs come from `walk.rs`, `distances.rs` and `gaps.rs`.
//! - `pairs.rs` puts pairs of cells in classes, and `graph.rs` follows a pair from class to class.
//! - `odds.rs` turns what the first two kinds know about classes into costs toward a target.
//! - `score.rs` does the sum, and finds what a move changes in it without making the move.

mod distances;
mod gaps;
mod graph;
mod maker;
mod odds;
mod pairs;
mod score;
mod walk;

pub(crate) use maker::Guidance;
pub(super) use maker::GuideMaker;
pub(super) use score::{Guide, Scale, Score};
