//! Bounds and an exact search for puzzles made of rings, such as the Magic Board and `lrx`.
//!
//! One move *turns* all the rings by a column. Hold the tiles still instead, and let the *window*, in
//! which the other moves act, travel round them. Then only the window *shifts* tiles, and it does
//! only so much *work* in a move. A *lift* fixes the number of turns and each tile's shift, and so
//! the work that is needed. `docs/methods.md` draws all this for a 2×4 board.
//!
//! ```text
//! for each lift whose work the length allows:
//!     slack = the work that the moves could do, less the work that the lift needs
//!     choose a near and a far limit that add up to more than the slack
//!     far side:  from the target, put each board that has wasted less than its limit in a filter
//!     near side: from the start, in dictionary order, make each board that has wasted less than
//!                its limit, and go further only from boards that the filter has
//! take the first of the sequences that arrive
//! ```
//!
//! *Waste* is the part of the slack that a path has used. It never falls, and at any board of a
//! solution the two sides' wastes add up to the slack. So where the near side's limit is passed, the
//! far side's has not been. That is BAE* (Sadhukhan, 2013; Sewell and Jacobson, 2021), in which a
//! board with g moves behind it is ranked by 2g + (the bound ahead) − (the bound behind).
//!
//! The filter only prunes: a sequence counts when its whole board is the target.
//!
//! # Cost
//!
//! Each move of slack multiplies the boards by about two, whatever the length. So this search wins where
//! the bound is most of the length, and loses to a join where it is little more than half, since there
//! are then very many lifts. The far side takes 12 bits a board. It needs distinct tiles, and up to
//! 60 cells that move; the bounds serve any size.
//!
//! # More terms
//!
//! - A *lap* is as many turns as a ring has columns.
//! - A *slot* is all the moves between two turns, and a *step* is a slot and then a turn.
//! - A *walk* is one side's search of one lift, and its *depth* is counted in steps.
//!
//! # The files, in the order of the work
//!
//! - `shape.rs` recognises the rings, and `window.rs` lists the slots.
//! - `ranges.rs` says how far a tile can go, `lift.rs` finds lifts, and `bound.rs` gives the bounds.
//! - `plan.rs` tells a best effort which lift to aim at.
//! - `searcher.rs` is the way in, and `candidates.rs` lists the lifts of a length or of a share.
//! - `search.rs` searches them, with limits from `forecast.rs` and the threads of `crew.rs`.
//! - `side.rs` prepares a puzzle for that, with `offsets.rs` for boards and `steps.rs` for moves.
//! - `walker.rs` runs a `walk.rs`. Its hot loops are in `level.rs`, and `seen.rs` drops repeats.

mod bound;
mod candidates;
mod crew;
mod forecast;
mod level;
mod lift;
mod offsets;
mod plan;
mod ranges;
mod search;
mod searcher;
mod seen;
mod shape;
mod side;
mod steps;
#[cfg(test)]
mod tests;
mod walk;
mod walker;
mod window;

pub(crate) use plan::RingPlanner;
pub(super) use searcher::{Request, RingSearcher};
