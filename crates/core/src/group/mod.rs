//! The permutation group that a puzzle's moves generate: its order, and membership in it.

mod backtrack;
mod chain;
mod schreier_sims;
#[cfg(test)]
mod tests;

pub(crate) use backtrack::{Backtrack, orbits_agree};
pub(crate) use chain::{Chain, Link};
pub(crate) use schreier_sims::{ChainBuilder, Size, probable_chain};
