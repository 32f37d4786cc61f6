//! The exact solver for the Magic Board (IOI 1996), and for any permutation puzzle.
//!
//! A [`Solver`] gives the shortest sequence of moves, and among those the first in the order of the
//! puzzle's moves. Where that is out of reach, a [`Query`] may settle for a best effort: a short
//! sequence with a proven lower bound. Moves are one-way. The library never prints, and does not
//! panic on bad input.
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
//!
//! This crate only gathers three others. A program that wants no more than puzzles, the solver and
//! the census can depend on `magicboard-core`, which has them under the same names.

pub use magicboard_classroom::{Checker, Format, Judge, Locale, Test, Verdict, stress};
#[cfg(feature = "classroom")]
pub use magicboard_classroom::{grade, package};
pub use magicboard_core::{
    BigUint, Board, BoardList, Budget, Census, CensusOptions, DistanceOptions, Distances, Error,
    Header, Listed, Metric, Order, Outcome, Pattern, PieceSet, Progress, Puzzle, PuzzleBuilder,
    Query, Reading, Result, Scramble, Scrambled, Sequence, ShardTask, ShardWorker, Share, Solver,
    Step, Stop, StoredCensus, Target, count_boards, random_boards,
};
#[doc(inline)]
pub use magicboard_render as render;
