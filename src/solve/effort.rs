//! What a caller asks of [`Solver::solve_best_effort`](crate::Solver::solve_best_effort).

use std::time::Duration;

use crate::puzzle::Sequence;

/// How long to work on a board, and what is already known about it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Effort {
    pub(super) time: Duration,
    pub(super) at_least: usize,
    pub(super) known_way: Option<Sequence>,
}

impl Effort {
    /// About this long. It is overrun only to find a first sequence, where there is none by then.
    pub fn new(time: Duration) -> Self {
        Self {
            time,
            at_least: 0,
            known_way: None,
        }
    }

    /// Takes the caller's word that no sequence is shorter than this.
    pub fn at_least(self, at_least: usize) -> Self {
        Self { at_least, ..self }
    }

    /// These moves are known to arrive, as the [undoing](crate::Scramble::undoing) of a scramble does.
    /// The answer is never longer.
    pub fn knowing(self, way: Sequence) -> Self {
        Self {
            known_way: Some(way),
            ..self
        }
    }
}
