//! A question for the solver, with all of its options.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::error::{Result, refuse};
use crate::puzzle::{Board, Puzzle, Sequence};

/// What [`Solver::answer`](crate::Solver::answer) is asked: the boards, the lengths and the effort.
///
/// ```
/// use std::time::Duration;
/// use magicboard_core::{Budget, Outcome, Puzzle, Query, Solver};
///
/// let puzzle = Puzzle::named("lrx:24")?;
/// let target = puzzle.parse_board("9 3 24 17 1 12 20 6 15 22 4 11 19 8 2 14 23 7 16 10 21 5 13 18")?;
/// let mut solver = Solver::new(&puzzle, &Budget::default())?;
/// let query = Query::new(puzzle.start(), &target).best_effort(Duration::from_millis(100));
/// let Outcome::Bounded { moves, at_least } = solver.answer(&query)? else { panic!() };
/// assert_eq!(puzzle.apply(puzzle.start(), &moves)?, target);
/// assert!(at_least <= moves.len());
/// # Ok::<(), magicboard_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Query<'a> {
    pub(super) from: &'a Board,
    pub(super) to: &'a Board,
    pub(super) lengths: RangeInclusive<usize>,
    pub(super) best_effort: Option<Duration>,
    pub(super) known: Option<&'a Sequence>,
}

impl<'a> Query<'a> {
    /// Asks for the first shortest sequence from one board to another, however long it is.
    pub fn new(from: &'a Board, to: &'a Board) -> Self {
        Self {
            from,
            to,
            lengths: 0..=usize::MAX,
            best_effort: None,
            known: None,
        }
    }

    /// Searches only these lengths.
    ///
    /// The caller vouches that no sequence is shorter, which is how a search is resumed after
    /// [`Outcome::Stopped`](crate::Outcome::Stopped). If a shorter sequence does exist, the result
    /// is still valid but may not be the shortest.
    pub fn lengths(self, lengths: RangeInclusive<usize>) -> Self {
        Self { lengths, ..self }
    }

    /// Settles for a short sequence and a lower bound if the shortest is not found in about this
    /// time. The time is overrun only to find a first sequence. `None` asks for the shortest.
    ///
    /// A best effort cannot have an upper limit on its [lengths](Self::lengths).
    pub fn best_effort(self, time: impl Into<Option<Duration>>) -> Self {
        Self {
            best_effort: time.into(),
            ..self
        }
    }

    /// Gives a sequence that is known to arrive, such as the [undoing](crate::Scramble::undoing) of
    /// a scramble. A best effort is then never longer.
    pub fn knowing(self, moves: impl Into<Option<&'a Sequence>>) -> Self {
        Self {
            known: moves.into(),
            ..self
        }
    }

    /// Refuses a query that makes no sense on this puzzle.
    pub(super) fn check(&self, puzzle: &Puzzle) -> Result<()> {
        puzzle.check_owns(self.from, None)?;
        puzzle.check_owns(self.to, None)?;
        if self.best_effort.is_some() && *self.lengths.end() < usize::MAX {
            refuse!("a best effort cannot have an upper limit on its length");
        }
        if let Some(known) = self.known
            && puzzle.apply(self.from, known)? != *self.to
        {
            refuse!("the known sequence does not lead from the board to the target");
        }
        Ok(())
    }
}
