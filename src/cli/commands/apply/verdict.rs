//! Whether some moves solve an exercise, and how their number compares with the fewest.

use std::time::Duration;

use magicboard::{Board, Outcome, Puzzle, Query, Scramble, Solver, Target};
use magicboard_core::internal::text::counted;

use crate::failure::{Result, advice, tell};
use crate::options::BudgetArgs;
use crate::progress::Bar;

/// The verdict does not depend on the search for the fewest moves, so it waits only this long for it.
const SEARCH_TIME: Duration = Duration::from_secs(3);

pub(super) struct Exercise {
    pub(super) puzzle: Puzzle,
    pub(super) from: Board,
    pub(super) target: Target,
}

pub(super) enum Verdict {
    /// `length` counts the puzzle's own moves, so where B is one-way, B' is several.
    Arrives {
        length: usize,
    },
    Fails {
        reason: String,
    },
}

impl Exercise {
    pub(super) fn mark(&self, moves: &Scramble) -> Result<Verdict> {
        let arrives = self.target.contains(&moves.apply(&self.from)?);
        Ok(match moves.written_out() {
            Ok(moves) if arrives => Verdict::Arrives {
                length: moves.len(),
            },
            Ok(moves) => Verdict::Fails {
                reason: format!("does not arrive after {}", counted(moves.len(), "move")),
            },
            Err(cause) => Verdict::Fails {
                reason: format!("not accepted: {cause}"),
            },
        })
    }
}

/// What is proven about the fewest moves that solve an exercise.
#[derive(Clone, Copy)]
pub(super) enum Distance {
    Exactly(usize),
    AtLeast(usize),
}

impl Distance {
    /// A solution of `known_length` moves exists, so only shorter ones are searched for.
    pub(super) fn of(
        exercise: &Exercise,
        known_length: usize,
        budget: &BudgetArgs,
    ) -> Result<Self> {
        if known_length == 0 {
            return Ok(Self::Exactly(0));
        }
        let bar = Bar::default();
        let budget = bar.watch_solver(budget.budget_or_within(SEARCH_TIME), false);
        let mut solver = Solver::new(&exercise.puzzle, &budget)?;
        let shorter = Query::to_set(&exercise.from, &exercise.target).lengths(0..=known_length - 1);
        Ok(match bar.during(|| solver.answer(&shorter))? {
            Outcome::Solved(moves) => Self::Exactly(moves.len()),
            Outcome::Stopped { at_least, reason } if at_least < known_length => {
                let cause = advice(reason);
                tell(format!("note: the fewest moves were not found: {cause}"));
                Self::AtLeast(at_least)
            }
            _ => Self::Exactly(known_length),
        })
    }

    /// The verdict on a solution of this length.
    pub(super) fn compared_with(self, length: usize) -> String {
        let arrives = format!("arrives in {}", counted(length, "move"));
        match self {
            Self::Exactly(fewest) if fewest == length => format!("{arrives}, which is the fewest"),
            Self::Exactly(fewest) => {
                let extra = length - fewest;
                format!("{arrives}, {extra} more than the fewest ({fewest})")
            }
            Self::AtLeast(bound) => format!("{arrives}; the fewest is at least {bound}"),
        }
    }
}
