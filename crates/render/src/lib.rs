//! Boards and charts as SVG, and the interactive page. Text from a puzzle file stays text in all
//! of them.
//!
//! ```
//! use magicboard::{Budget, Puzzle, render};
//!
//! let puzzle = Puzzle::magic_board();
//! let moves = puzzle.parse_moves("AB")?;
//! let mut picture = Vec::new();
//! render::way(&puzzle, puzzle.start(), &moves, &mut picture, &Budget::default())?;
//! assert!(picture.starts_with(b"<svg"));
//! # Ok::<(), magicboard::Error>(())
//! ```

mod drawing;
mod histogram;
mod page;
mod svg;
mod way;

pub use histogram::histogram;
pub use page::{handout, page};
pub use way::way;
