//! The distance of each board of a list, from one breadth-first search for them all.
//!
//! ```text
//! store the boards near the start, and look up the list among them
//! if many boards remain, and a bitmap method fits:
//!     take a census, and after each level look at the bits of the boards that remain
//! give any that still remain to the solver, one at a time
//! ```
//!
//! A census costs about the same for one board as for a million, while the solver's cost grows with
//! each. So the census loses on short lists.
//!
//! - `choose.rs` says which methods run, and for how long.
//! - `labels.rs` keeps the answers so far.
//! - `near.rs`, `by_bitmap.rs` and `by_solver.rs` are the three steps above.
//! - `elements.rs` turns a board into an element of the group, or proves that none makes it.

mod by_bitmap;
mod by_solver;
mod choose;
mod elements;
mod labels;
mod near;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use choose::Search;
use labels::Labels;

use crate::budget::{Budget, Resources};
use crate::error::{Error, Result, Stop};
use crate::puzzle::{BoardList, Puzzle};

/// How distances are to be found. By default: however great they are, and in memory.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct DistanceOptions {
    max_moves: Option<usize>,
    store: Option<PathBuf>,
}

impl DistanceOptions {
    /// Looks no further than this distance.
    pub fn max_moves(self, max_moves: usize) -> Self {
        Self {
            max_moves: Some(max_moves),
            ..self
        }
    }

    /// Keeps the census in this folder, so that it need not fit the memory. The same call again
    /// resumes it.
    pub fn store(self, folder: impl Into<PathBuf>) -> Self {
        Self {
            store: Some(folder.into()),
            ..self
        }
    }
}

/// The fewest moves from a puzzle's start to each board of a list.
///
/// As in a [`Census`](crate::Census), a cube that is held another way is another board.
///
/// ```
/// use magicboard_core::{BoardList, Budget, DistanceOptions, Distances, Puzzle};
///
/// let puzzle = Puzzle::magic_board();
/// let mut boards = BoardList::new(&puzzle);
/// boards.push(puzzle.start())?;
/// boards.push(&puzzle.parse_board("2 6 8 4 5 7 3 1")?)?;
/// let found = Distances::find(&puzzle, &boards, DistanceOptions::default(), &Budget::default())?;
/// assert_eq!(found.values, [0, 7]);
/// # Ok::<(), magicboard_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Distances {
    /// In the order of the list: a distance, or one of the negative constants of this type.
    pub values: Vec<i32>,
    /// What ran out, if any board is [`STOPPED`](Self::STOPPED).
    pub stopped: Option<Stop>,
}

impl Distances {
    /// Proved: no sequence leads to the board.
    pub const UNREACHABLE: i32 = -1;
    /// Proved: no sequence is within [`max_moves`](DistanceOptions::max_moves). With distinct
    /// tiles, a longer one exists.
    pub const TOO_FAR: i32 = -2;
    /// The budget ran out first.
    pub const STOPPED: i32 = -3;

    /// Finds them by a census that ends at the last board, or by the solver if there are few. The
    /// list counts towards the budget's memory. Any stop keeps the distances found so far.
    pub fn find(
        puzzle: &Puzzle,
        boards: &BoardList,
        options: DistanceOptions,
        budget: &Budget,
    ) -> Result<Self> {
        boards.check_belongs_to(puzzle)?;
        let search = Search {
            puzzle,
            max_moves: options.max_moves,
            resources: &Resources::new(budget),
        };
        let mut labels = Labels::new(boards)?;
        let stop = match search.run(&mut labels, options.store.as_deref()) {
            Ok(()) => None,
            Err(Error::Stopped(stop)) => Some(stop),
            Err(error) => return Err(error),
        };
        Ok(Self {
            stopped: stop.filter(|_| labels.count_open() > 0),
            values: labels.values,
        })
    }
}
