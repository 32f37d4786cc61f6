//! Solving one board as a caller's options ask, with the result as plain data.

use std::ops::RangeInclusive;
use std::time::Duration;

use magicboard::{Error, Outcome, Query, Result, Scramble, Sequence, Solver};
use pyo3::prelude::*;

use crate::arguments::{seconds_in, whole_number_in};
use crate::errors::bad_input;
use crate::route::Ends;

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
    extra: usize,
    is_canonical: bool,
}

impl Search {
    /// From an object with the attributes `at_least`, `max_moves`, `best_effort`, `counts`, `extra` and
    /// `canonical`.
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
            extra: whole_number_in(options, "extra")?.unwrap_or(0),
            is_canonical: options.getattr("canonical")?.is_truthy()?,
        })
    }

    pub(crate) fn query<'a>(&self, ends: &'a Ends) -> Query<'a> {
        Query::to_set(&ends.from, &ends.to)
            .lengths(self.lengths.clone())
            .extra(self.extra)
            .canonical(self.is_canonical)
    }

    /// A best effort is never longer than undoing the scramble that made the first board.
    pub(crate) fn answer(
        &self,
        solver: &mut Solver,
        ends: &Ends,
        scramble: Option<&Scramble>,
    ) -> Result<Answer> {
        // Undoing a scramble may take many moves, and only a best effort has a use for them.
        let undoing = scramble
            .filter(|_| self.best_effort.is_some())
            .and_then(|it| it.undoing_into(&ends.from, &ends.to));
        let query = self
            .query(ends)
            .best_effort(self.best_effort)
            .knowing(undoing.as_ref());
        let outcome = solver.answer(&query)?;
        let (true, Outcome::Solved(moves)) = (self.counts, &outcome) else {
            return Ok(plain(&outcome, None));
        };
        // Counting is a search of its own, which may still run out of budget.
        match solver.count_sequences(&query) {
            Ok(count) => Ok(plain(&outcome, Some(count.to_string()))),
            Err(Error::Stopped(reason)) => {
                let at_least = moves.len();
                Ok(plain(&Outcome::Stopped { at_least, reason }, None))
            }
            Err(error) => Err(error),
        }
    }
}

fn plain(outcome: &Outcome, count: Option<String>) -> Answer {
    let moves = outcome.moves();
    let indices = moves.map(|moves| moves.indices().into());
    // A shortest sequence is its own lower bound.
    let at_least = outcome.at_least().or(moves.map(Sequence::len));
    (outcome.status(), indices, at_least, count)
}
