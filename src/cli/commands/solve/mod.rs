//! `solve`: the shortest, first sequence for a board or a batch.
//!
//! `args.rs` has the flags, `boards.rs` and `files.rs` find the boards that they ask for, `ends.rs` makes
//! a start and a target of each, `run.rs` solves it, and `output.rs` prints the results.

mod args;
mod boards;
mod ends;
mod files;
mod output;
mod run;

pub(crate) use args::Args;
