//! Words, which are permutations with the moves that make them, and a stabiliser chain of words.
//!
//! Sifting a board through a chain takes it home one cell at a time. If each element has a word,
//! then the words along the way are an answer. They grow exponentially with the chain, so they
//! serve only where there are no 3-cycles: on small or abelian groups, for the most part.
//!
//! - `word.rs` multiplies words without writing them out, and `reversible.rs` inverts them.
//! - `table.rs` keeps a short word for each element of the chain, as Minkwitz did, from `seeds.rs` on.
//! - `solve.rs` finds the permutation that solves a board, and asks the table for its word.

mod reversible;
mod seeds;
mod solve;
mod table;
mod word;

pub(super) use reversible::Reversible;
pub(super) use solve::ChainWords;
pub(super) use word::{Spellings, Word};
