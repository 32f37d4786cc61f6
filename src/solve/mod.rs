//! The shortest sequence between two boards, and among those the first.

mod meet;
mod shell;
mod shortest;
mod table;
#[cfg(test)]
mod tests;
mod tuning;
mod walk;

use std::ops::RangeInclusive;
use std::sync::Arc;

use meet::Meet;
pub(crate) use table::Table;
use tuning::Tuning;

use crate::budget::Budget;
use crate::error::{Result, Stop};
use crate::perm::chain::Chain;
use crate::perm::{Perm, orbits};
use crate::puzzle::{Board, Puzzle, Sequence};
use crate::search::{Meter, with_width};

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The shortest sequence, and among those the first in the order of the puzzle's moves.
    Solved(Sequence),
    /// Proved: no sequence exists.
    Unreachable,
    /// Proved: no sequence is within the limit.
    TooFar,
    /// The budget ran out.
    Stopped {
        /// No shorter sequence exists.
        at_least: usize,
        /// What ran out.
        reason: Stop,
    },
}

/// An [`Outcome`] without a sequence.
enum Miss {
    Unreachable,
    TooFar,
    Stopped { at_least: usize, reason: Stop },
}

/// A way to search. The caller vouches that no sequence is shorter than the lengths it asks about.
trait Method: Send {
    fn first(
        &mut self,
        from: &[u8],
        to: &[u8],
        lengths: RangeInclusive<usize>,
    ) -> Result<Vec<usize>, Miss>;

    /// A hint: how many boards the puzzle has.
    fn expect(&mut self, _boards: f64) {}

    /// Whether there is a sequence of this length, without spelling it.
    fn confirm(&mut self, from: &[u8], to: &[u8], length: usize) -> Result<(), Miss> {
        self.first(from, to, length..=length).map(drop)
    }
}

/// Solves boards of one puzzle. It picks its own method, and keeps what it learns for later boards,
/// so use one solver for a whole batch.
///
/// ```
/// use magicboard::{Budget, Outcome, Puzzle, Solver};
///
/// let puzzle = Puzzle::named("magic:2x6")?;
/// let target = puzzle.parse_board("2 1 3 4 5 6 / 12 11 10 9 8 7")?;
/// let mut solver = Solver::new(&puzzle, &Budget::default())?;
/// let Outcome::Solved(moves) = solver.solve(puzzle.start(), &target)? else { panic!() };
/// assert_eq!(puzzle.apply(puzzle.start(), &moves)?, target);
/// assert_eq!(solver.solve_within(puzzle.start(), &target, moves.len() - 1)?, Outcome::TooFar);
/// # Ok::<(), magicboard::Error>(())
/// ```
pub struct Solver {
    puzzle: Puzzle,
    meter: Arc<Meter>,
    method: Box<dyn Method>,
    obstacle: Obstacle,
}

/// What can prove a board unreachable without a search.
enum Obstacle {
    /// The full table needs no help.
    None,
    /// With distinct tiles, the group settles it. It is built for the first board.
    Group(Option<Chain>),
    /// Identical tiles, at least, cannot leave their orbits.
    Orbits(Vec<Vec<usize>>),
}

impl Solver {
    /// A solver that keeps to `budget` over all its work. Its timeout starts now.
    pub fn new(puzzle: &Puzzle, budget: &Budget) -> Result<Self> {
        let meter = Arc::new(Meter::new(budget));
        if puzzle.has_distinct_tiles() && puzzle.cells() <= Table::MAX_CELLS {
            let method = Box::new(Table::new(&puzzle.perms()));
            return Ok(Self {
                puzzle: puzzle.clone(),
                meter,
                method,
                obstacle: Obstacle::None,
            });
        }
        Self::meeting(puzzle, meter, Tuning::BEST)
    }

    fn meeting(puzzle: &Puzzle, meter: Arc<Meter>, tuning: Tuning) -> Result<Self> {
        let (moves, is_distinct) = (puzzle.perms(), puzzle.has_distinct_tiles());
        let method: Box<dyn Method> = with_width!(puzzle.cells(), |N| Box::new(Meet::<N>::new(
            &moves,
            is_distinct,
            meter.clone(),
            tuning
        )?));
        let obstacle = if is_distinct {
            Obstacle::Group(None)
        } else {
            Obstacle::Orbits(orbits(puzzle.cells(), &moves))
        };
        Ok(Self {
            puzzle: puzzle.clone(),
            meter,
            method,
            obstacle,
        })
    }

    /// The first shortest sequence from one board to another. It fails only on another puzzle's board.
    pub fn solve(&mut self, from: &Board, to: &Board) -> Result<Outcome> {
        self.solve_within(from, to, usize::MAX)
    }

    /// As [`solve`](Self::solve), but it looks no further than `max_moves`.
    pub fn solve_within(&mut self, from: &Board, to: &Board, max_moves: usize) -> Result<Outcome> {
        Ok(match self.first(from, to, max_moves)? {
            Ok(steps) => Outcome::Solved(self.puzzle.sequence(steps)),
            Err(Miss::Unreachable) => Outcome::Unreachable,
            Err(Miss::TooFar) => Outcome::TooFar,
            Err(Miss::Stopped { at_least, reason }) => Outcome::Stopped { at_least, reason },
        })
    }

    fn first(
        &mut self,
        from: &Board,
        to: &Board,
        max_moves: usize,
    ) -> Result<Result<Vec<usize>, Miss>> {
        self.puzzle.check_owns(from, None)?;
        self.puzzle.check_owns(to, None)?;
        let (from, to) = (&from.cells, &to.cells);
        Ok(
            match self.meter.check().and_then(|()| self.is_blocked(from, to)) {
                _ if from == to => Ok(Vec::new()),
                Ok(false) => self.method.first(from, to, 1..=max_moves),
                Ok(true) => Err(Miss::Unreachable),
                Err(reason) => Err(Miss::Stopped {
                    at_least: 1,
                    reason,
                }),
            },
        )
    }

    fn is_blocked(&mut self, from: &[u8], to: &[u8]) -> Result<bool, Stop> {
        Ok(match &mut self.obstacle {
            Obstacle::None => false,
            Obstacle::Group(chain) => {
                let chain = match chain {
                    Some(chain) => chain,
                    None => chain.insert(Chain::new(&self.puzzle.perms(), || self.meter.check())?),
                };
                self.method.expect(chain.size());
                !chain.contains(Perm::between(from, to))
            }
            Obstacle::Orbits(orbits) => orbits.iter().any(|orbit| {
                let [from, to] = [from, to].map(|board| {
                    let mut tiles: Vec<u8> = orbit.iter().map(|&cell| board[cell]).collect();
                    tiles.sort_unstable();
                    tiles
                });
                from != to
            }),
        })
    }
}
