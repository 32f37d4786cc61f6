//! `census`: the boards at each distance, or the distance of each board of a list.
//!
//! `args.rs` has the flags, and `counts.rs` takes and prints a census. For `--input`, `table.rs`
//! reads the list, `distances.rs` finds its distances, and `results.rs` prints them.

mod args;
mod counts;
mod distances;
mod results;
mod table;

pub(crate) use args::Args;
