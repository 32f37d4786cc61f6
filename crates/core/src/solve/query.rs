//! A question for the solver, with all of its options.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::error::{Result, refuse};
use crate::puzzle::{Board, Puzzle, Sequence, Target};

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
    to: Goal<'a>,
    pub(super) lengths: RangeInclusive<usize>,
    pub(super) best_effort: Option<Duration>,
    pub(super) known: Option<&'a Sequence>,
    pub(super) extra: usize,
    pub(super) is_canonical: bool,
}

#[derive(Clone, Copy, Debug)]
enum Goal<'a> {
    Board(&'a Board),
    Set(&'a Target),
}

impl<'a> Query<'a> {
    /// Asks for the first shortest sequence from one board to another, however long it is. On a
    /// cube, the target may be in any orientation.
    pub fn new(from: &'a Board, to: &'a Board) -> Self {
        Self::toward(from, Goal::Board(to))
    }

    /// The same, to any board of a set.
    pub fn to_set(from: &'a Board, to: &'a Target) -> Self {
        Self::toward(from, Goal::Set(to))
    }

    fn toward(from: &'a Board, to: Goal<'a>) -> Self {
        Self {
            from,
            to,
            lengths: 0..=usize::MAX,
            best_effort: None,
            known: None,
            extra: 0,
            is_canonical: false,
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

    /// [Listing](crate::Solver::sequences) and counting also take the sequences that are up to this many
    /// moves longer than the shortest.
    ///
    /// None of them visits a board twice, or goes on after it has arrived. None has two moves that
    /// cancel or merge, even across moves that commute with them.
    pub fn extra(self, extra: usize) -> Self {
        Self { extra, ..self }
    }

    /// Listing and counting take only the first of the sequences that differ by swapping neighbouring
    /// moves that commute.
    pub fn canonical(self, is_canonical: bool) -> Self {
        Self {
            is_canonical,
            ..self
        }
    }

    /// Where a path may end. It refuses a query that makes no sense on this puzzle.
    pub(super) fn checked_target(&self, puzzle: &Puzzle) -> Result<Target> {
        let target = match self.to {
            Goal::Board(board) => {
                puzzle.check_owns(board, None)?;
                puzzle.target([board.clone().into()], None)?
            }
            Goal::Set(target) => target.clone(),
        };
        puzzle.check_owns(self.from, None)?;
        puzzle.check_owns_target(&target)?;
        if self.best_effort.is_some() && *self.lengths.end() < usize::MAX {
            refuse!("a best effort cannot have an upper limit on its length");
        }
        if let Some(known) = self.known
            && !target.contains(&puzzle.apply(self.from, known)?)
        {
            refuse!("the known sequence does not lead from the board to the target");
        }
        Ok(target)
    }
}
