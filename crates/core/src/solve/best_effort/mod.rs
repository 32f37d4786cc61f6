//! Methods for a short sequence where the shortest is out of reach. None of them proves a bound.
//!
//! - `cycles/` gives a first answer by 3-cycles, and finishes any sequence that comes near.
//!   `finishing.rs` chooses the sequences.
//! - `words/` has the stabiliser chain's words, for what 3-cycles cannot do.
//! - `beam/` searches breadth first, but keeps only the boards that a `heuristic/` likes best.
//! - `stages.rs` settles the tiles a few at a time, down the chain that `subgroups.rs` finds.
//! - `rotations.rs` reorders a sequence so that it turns the whole board less.
//! - `shorten.rs` replaces short sub-paths of a sequence with the shortest.
//!
//! Each hands what it finds to a [`Best`], which has `simplify.rs` cancel and merge its moves.
//! `toolkit.rs` keeps their tables and runs them, and `solve/schedule.rs` says for how long.

mod beam;
mod best;
mod cycles;
mod finishing;
mod heuristic;
mod rotations;
mod shorten;
mod simplify;
mod stages;
mod subgroups;
#[cfg(test)]
mod tests;
mod toolkit;
mod words;

pub(super) use best::Best;
pub(super) use toolkit::{Tool, Toolkit, Turn};
