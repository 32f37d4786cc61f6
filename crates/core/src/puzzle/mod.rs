//! Boards, moves, families, notation and file formats.
//!
//! A *cell* is a position on the board. Cells are numbered from 0, row by row. A *tile* is the
//! number that stands in a cell, and a *tile name* is its text. A move is a *gather*: a list of
//! cells such that `after[i] = before[gather[i]]`.
//!
//! A puzzle *defines* moves, any of which a scramble may use. It *lists* some of them, and those,
//! with what the metric derives from them, are *searched*.
//!
//! Begin with `definition.rs`, which says what a puzzle is. Every puzzle is made by `builder.rs`,
//! whether it comes from arrays, a family's name or a file.

mod arrays;
mod board;
mod board_list;
mod builder;
mod definition;
mod derived;
mod family;
mod files;
mod gather;
mod layout;
mod limits;
mod list;
mod metric;
mod moves;
mod notation;
mod order;
mod parse_board;
mod pattern;
mod rank;
mod read_board;
mod restart;
mod row_breaks;
mod scramble;
mod sequence;
mod start;
mod target;
mod tidy;
mod trace;

pub use board::Board;
pub use board_list::BoardList;
pub use builder::PuzzleBuilder;
pub use definition::Puzzle;
pub use files::Scrambled;
pub use list::{Header, Listed};
pub use metric::Metric;
pub use order::Order;
pub use pattern::Pattern;
pub(crate) use pattern::{fits, whole};
pub use read_board::Reading;
pub(crate) use scramble::NamedMove;
pub use scramble::Scramble;
pub use sequence::Sequence;
pub use start::PieceSet;
pub use target::Target;
pub use trace::Step;
