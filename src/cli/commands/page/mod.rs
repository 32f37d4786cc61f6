//! `page`: the interactive page, and handouts.
//!
//! `args.rs` has the flags, `run.rs` chooses the game and writes its page, and `random.rs` draws a board
//! at a given distance.

mod args;
mod random;
mod run;

pub(crate) use args::Args;
