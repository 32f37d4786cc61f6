//! The meet in the middle against a stored far side, which is kept from one board to the next.
//!
//! It serves what the join cannot: a batch, which pays for a large far side once; identical tiles;
//! and a budget so small that only walking is left.

mod far_side;
mod search;
mod shell;
mod walk;

pub(super) use search::{Astray, Meeting, Stored};
