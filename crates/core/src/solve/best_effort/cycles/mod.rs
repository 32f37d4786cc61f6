//! An answer of polynomial length for any board, by 3-cycles: words that move three pieces and
//! nothing else. It follows the winners of Kaggle's Santa 2023 (wata-orz/santa2023_permutation_puzzle).
//!
//! ```text
//! skeleton = any moves at all, such as none, or those of a beam that came near
//! add the moves that settle whatever 3-cycles cannot change, such as parity
//! while a piece is out of place:
//!     insert a 3-cycle that brings some home, at the point where it adds the fewest moves
//! ```
//!
//! Each insertion or two brings a piece home, so n pieces take O(n) 3-cycles. Each of those is a
//! short word between set-up moves and their undoing. So the length is polynomial in n and in the
//! length of the words that undo a move.
//!
//! - `find.rs` finds a few 3-cycles, and `table.rs` makes from them a word for any three pieces.
//! - `quotient.rs` makes a smaller puzzle of what 3-cycles cannot change, with `twists.rs`.
//! - `insert.rs` chooses the 3-cycles and their places.
//! - `finisher.rs` puts these together.

mod find;
mod finisher;
mod insert;
mod quotient;
mod table;
mod twists;

pub(super) use finisher::{Finisher, Skeleton};
