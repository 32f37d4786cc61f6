//! `solve`: the shortest, first sequence for a board or a batch.
//!
//! `args.rs` has the flags, `boards.rs` and `files.rs` find the boards that they ask for, `run.rs`
//! solves each, and `output.rs` prints the results.

mod args;
mod boards;
mod files;
mod output;
mod run;

pub(crate) use args::Args;
