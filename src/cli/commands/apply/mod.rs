//! `apply`: the board that some moves make, and whether it is the target.
//!
//! `args.rs` has the flags and marks one answer. `hand_in.rs` reads a line that a student copied from
//! a handout, and `class.rs` marks a file of them. `verdict.rs` replays and counts the moves.

mod args;
mod class;
mod hand_in;
mod verdict;

pub(crate) use args::Args;
