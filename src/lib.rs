//! The exact solver for the Magic Board (IOI 1996), and for any permutation puzzle.
//!
//! An answer is always the shortest sequence of moves, and among those the first in the order of the
//! puzzle's moves. Moves are one-way. The library never prints, and does not panic on bad input.
//!
//! ```
//! use magicboard::{Budget, Outcome, Puzzle, Solver};
//!
//! let puzzle = Puzzle::magic_board();
//! let target = puzzle.parse_board("2 6 8 4 5 7 3 1")?;
//! let mut solver = Solver::new(&puzzle, &Budget::default())?;
//! let Outcome::Solved(moves) = solver.solve(puzzle.start(), &target)? else { panic!() };
//! assert_eq!(moves.to_string(), "BCABCCB");
//! # Ok::<(), magicboard::Error>(())
//! ```

mod budget;
mod catalogue;
mod census;
mod error;
#[cfg(feature = "classroom")]
pub mod grade;
mod group;
mod judge;
#[cfg(feature = "classroom")]
pub mod package;
mod perm;
mod puzzle;
pub mod render;
mod runner;
mod search;
mod solve;
pub mod stress;
#[cfg(test)]
mod testing;
mod text;

pub use budget::{Budget, Progress};
pub use catalogue::Locale;
pub use census::{Census, CensusOptions, count_boards, random_boards};
pub use error::{Error, Result, Stop};
pub use judge::{Checker, Format, Judge, Test, Verdict};
pub use num_bigint::BigUint;
pub use puzzle::{
    Board, Listed, Metric, Order, PieceSet, Puzzle, PuzzleBuilder, Scramble, Scrambled, Sequence,
    Step,
};
pub use solve::{BestEffort, Effort, Outcome, Share, Solver};
pub use text::{bytes_text, grouped, visible};
