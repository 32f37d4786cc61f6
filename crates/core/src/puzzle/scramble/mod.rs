//! Moves as people write them: `BCAB`, `R U2 x'`, `(R U)3`, `[x: U]`, `[R, U]`.
//!
//! - `syntax.rs` reads the brackets, and makes the tree of `tree.rs`.
//! - `vocabulary.rs` cuts each word into moves, and `case.rs` says where letter case may be forgiven.
//! - `read.rs` is what a puzzle does with the result.

mod case;
mod read;
mod syntax;
mod tree;
mod vocabulary;

pub(crate) use read::NamedMove;
pub use read::Scramble;
pub(super) use syntax::parse;
pub(super) use tree::{Item, Turn, effect, turns};
pub(super) use vocabulary::{Name, Vocabulary};
