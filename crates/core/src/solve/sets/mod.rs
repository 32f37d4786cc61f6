//! Turning a set of targets into searches between whole boards, which is all that the methods know.
//!
//! - `kinds.rs` tells apart the tiles that only look alike.
//! - `demands.rs` merges the tiles that a pattern does not tell apart, which removes its blanks.
//! - `plan.rs` gathers the patterns into as few searches as the methods allow.

mod demands;
mod kinds;
mod plan;

pub(super) use demands::Demands;
pub(crate) use kinds::{Kinds, Sorter};
pub(super) use plan::{Part, Planner};
