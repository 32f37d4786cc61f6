//! The last resort: a stabiliser chain in which each element comes with moves that make it.
//!
//! Sifting a board through a chain takes it home one cell at a time. If each element has a *word*,
//! which is a sequence of moves, then the words along the way are an answer. They can be very long,
//! so the table is filled as Minkwitz did, keeping the shortest word seen for each entry.
//!
//! - `word.rs` multiplies words without writing them out.
//! - `table.rs` is the table, and `seeds.rs` gives it its first words.

mod seeds;
mod table;
mod word;

pub(super) use table::WordTable;
