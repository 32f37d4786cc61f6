//! Boards, moves, families, notation and file formats.
//!
//! A *cell* is a position on the board. Cells are numbered from 0, row by row. A *tile* is the
//! number that stands in a cell, and a *tile name* is its text. A move is a *gather*: a list of
//! cells such that `after[i] = before[gather[i]]`.
//!
//! Begin with `definition.rs`, which says what a puzzle is. Every puzzle is made by `builder.rs`,
//! whether it comes from arrays, a family's name or a file.

mod arrays;
mod board;
mod builder;
mod definition;
mod family;
mod files;
mod limits;
mod metric;
mod moves;
mod notation;
mod order;
mod parse_board;
mod parse_moves;
mod rank;
mod sequence;
mod start;
mod trace;

pub use board::Board;
pub use builder::PuzzleBuilder;
pub use definition::Puzzle;
pub use metric::Metric;
pub use order::Order;
pub use sequence::Sequence;
pub use start::PieceSet;
pub use trace::Step;
