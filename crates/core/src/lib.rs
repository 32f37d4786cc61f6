//! Searches on any permutation puzzle: the solver and the census of magicboard, and nothing else.
//!
//! A [`Solver`] gives the shortest sequence of moves between two boards, and among those the first
//! in the order of the puzzle's moves. Where that is out of reach, a [`Query`] may settle for a best
//! effort: a short sequence with a proven lower bound. Moves are one-way.
//!
//! ```
//! use magicboard_core::{Budget, Outcome, Puzzle, Query, Solver};
//!
//! let puzzle = Puzzle::magic_board();
//! let target = puzzle.parse_board("2 6 8 4 5 7 3 1")?;
//! let mut solver = Solver::new(&puzzle, &Budget::default())?;
//! let query = Query::new(puzzle.start(), &target);
//! let Outcome::Solved(moves) = solver.answer(&query)? else { panic!() };
//! assert_eq!(moves.to_string(), "BCABCCB");
//! assert_eq!(solver.answer(&query.lengths(0..=6))?, Outcome::TooFar);
//! # Ok::<(), magicboard_core::Error>(())
//! ```
//!
//! A [`Census`] counts the boards at each distance from the start. A [`StoredCensus`] does so on
//! disk, and [`Distances`] gives the distance of each board of a list.
//!
//! ```
//! use magicboard_core::{Budget, Census, CensusOptions, Puzzle};
//!
//! let census = Census::take(&Puzzle::magic_board(), CensusOptions::default(), &Budget::default())?;
//! assert_eq!(census.counts[..4], [1, 3, 7, 14]);
//! assert_eq!(census.boards(), 40_320);
//! # Ok::<(), magicboard_core::Error>(())
//! ```
//!
//! A [`Budget`] limits the time, memory and threads of both. The library never prints, and does not
//! panic on bad input.

mod amounts;
mod budget;
mod census;
mod distances;
mod error;
mod group;
#[doc(hidden)]
pub mod internal;
mod perm;
mod puzzle;
mod search;
mod solve;
#[cfg(test)]
mod testing;
mod text;

pub use budget::{Budget, Progress};
pub use census::{
    Census, CensusOptions, ShardTask, ShardWorker, StoredCensus, count_boards, random_boards,
};
pub use distances::{DistanceOptions, Distances};
pub use error::{Error, Result, Stop};
pub use num_bigint::BigUint;
pub use puzzle::{
    Board, BoardList, Header, Listed, Metric, Order, Pattern, PieceSet, Puzzle, PuzzleBuilder,
    Reading, Scramble, Scrambled, Sequence, Step, Target,
};
pub use solve::{Outcome, Query, Share, Solver};
