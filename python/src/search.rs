//! Solving one board as a caller's options ask, with the result as plain data.

use std::ops::RangeInclusive;
use std::time::Duration;

use magicboard::{BestEffort, Board, Effort, Error, Outcome, Result, Sequence, Solver};
use pyo3::prelude::*;

use crate::arguments::{seconds_in, whole_number_in};
use crate::errors::bad_input;

/// The status, the moves' indices, a length that nothing is shorter than, and the count in decimal.
pub(crate) type Answer = (
    &'static str,
    Option<Vec<usize>>,
    Option<usize>,
    Option<String>,
);

pub(crate) struct Search {
    lengths: RangeInclusive<usize>,
    best_effort: Option<Duration>,
    counts: bool,
}

impl Search {
    /// From an object with the attributes `at_least`, `max_moves`, `best_effort` and `counts`.
    pub(crate) fn read(options: &Bound<PyAny>) -> PyResult<Self> {
        let at_least = whole_number_in(options, "at_least")?.unwrap_or(0);
        let max_moves = whole_number_in(options, "max_moves")?;
        let best_effort = seconds_in(options, "best_effort")?;
        let counts = options.getattr("counts")?.is_truthy()?;
        if best_effort.is_some() && (counts || max_moves.is_some()) {
            return Err(bad_input(
                "best_effort goes with neither count nor max_moves",
            ));
        }
        Ok(Self {
            lengths: at_least..=max_moves.unwrap_or(usize::MAX),
            best_effort,
            counts,
        })
    }

    /// A best effort is never longer than `known_way`.
    pub(crate) fn answer(
        &self,
        solver: &mut Solver,
        from: &Board,
        to: &Board,
        known_way: Option<&Sequence>,
    ) -> Result<Answer> {
        let Some(time) = self.best_effort else {
            return match solver.solve_among(from, to, self.lengths.clone())? {
                Outcome::Solved(moves) if self.counts => counted(solver, from, to, &moves),
                outcome => Ok(plain(outcome)),
            };
        };
        let mut effort = Effort::new(time).at_least(*self.lengths.start());
        if let Some(way) = known_way {
            effort = effort.knowing(way.clone());
        }
        Ok(match solver.solve_best_effort(from, to, &effort)? {
            BestEffort::Exact(outcome) => plain(outcome),
            BestEffort::Bounded {
                moves, at_least, ..
            } => (
                "bounded",
                Some(moves.indices().into()),
                Some(at_least),
                None,
            ),
            other => unreachable!("the library has a new result: {other:?}"),
        })
    }
}

fn plain(outcome: Outcome) -> Answer {
    match outcome {
        Outcome::Solved(moves) => solved(&moves, None),
        Outcome::Unreachable => ("unreachable", None, None, None),
        Outcome::TooFar => ("too-far", None, None, None),
        Outcome::Stopped { at_least, .. } => ("stopped", None, Some(at_least), None),
    }
}

fn solved(moves: &Sequence, count: Option<String>) -> Answer {
    (
        "solved",
        Some(moves.indices().into()),
        Some(moves.len()),
        count,
    )
}

/// Counting is a search of its own, which may still run out of budget.
fn counted(solver: &mut Solver, from: &Board, to: &Board, moves: &Sequence) -> Result<Answer> {
    match solver.count(from, to) {
        Ok(count) => Ok(solved(moves, Some(count.to_string()))),
        Err(Error::Stopped(reason)) => Ok(plain(Outcome::Stopped {
            at_least: moves.len(),
            reason,
        })),
        Err(error) => Err(error),
    }
}
