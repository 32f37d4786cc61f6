//! Lists of boards, for every command that gives a result for each row.
//!
//! `rows.rs` reads a list, and `lines.rs` prints the results.

mod lines;
mod rows;

pub(crate) use lines::Lines;
pub(crate) use rows::{BadRow, Entry, HeaderArgs, List, Row};
