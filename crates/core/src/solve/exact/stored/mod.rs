//! Bidirectional search with a stored far side, also called *perimeter search*: keep every board
//! within some distance of the target, and walk depth first from the start until one is met.
//!
//! With b moves to choose from and a far side of radius r, it takes memory for about b^r boards,
//! once, and each start at distance d then takes about b^(d − r) steps. On one far board it loses to
//! the join, because each step is a cache miss. It serves what the join cannot: a batch, which pays
//! for a large far side once; identical tiles; and a budget so small that only walking is left.
//!
//! - `search.rs` searches one length, and decides when the far side should reach further.
//! - `far_side.rs` is a ball around the target, with the levels of `bloom_level.rs` past its edge.
//! - `walk.rs` is the depth-first walk, which both fills those levels and probes them.

mod bloom_level;
mod far_side;
mod search;
mod walk;

pub(super) use search::{Meeting, Stored};
