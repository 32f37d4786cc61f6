//! Boards and charts as SVG, and the interactive page. Text from a puzzle file stays text in all
//! of them.
//!
//! ```
//! use magicboard::{Puzzle, render};
//!
//! let puzzle = Puzzle::magic_board();
//! let picture = render::way(&puzzle, puzzle.start(), &puzzle.parse_moves("AB")?)?;
//! assert!(picture.starts_with("<svg"));
//! # Ok::<(), magicboard::Error>(())
//! ```

mod histogram;
mod page;
mod svg;
mod way;

pub use histogram::{histogram, write_histogram};
pub use page::{bounded_page, handout, page};
pub use way::{way, write_way};
