//! Ways to a short sequence where the shortest is out of reach. None of them proves anything.
//!
//! - `beam/` searches breadth first, but keeps only the boards that a `guide/` likes best.
//! - `stages.rs` settles the tiles a few at a time, down the groups that `ladder.rs` finds.
//! - `words/` has moves for each element of a stabiliser chain. It is the last resort.
//! - `shorten.rs` replaces stretches of a sequence with shorter ones.
//!
//! Each hands what it finds to a [`Best`], and runs until its clock stops it. `solve/attempt.rs`
//! shares the time out among them.

mod beam;
mod best;
mod guide;
mod ladder;
mod shorten;
mod stages;
#[cfg(test)]
mod tests;
mod toolkit;
mod words;

pub(super) use beam::Course;
pub(super) use best::Best;
pub(super) use guide::Guidance;
pub(super) use toolkit::Toolkit;
