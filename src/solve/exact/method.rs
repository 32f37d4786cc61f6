//! What the solver asks of a method.

use std::ops::RangeInclusive;

use crate::budget::Resources;
use crate::error::Stop;
use crate::perm::{MoveIndex, Tile};

/// Why no sequence was found. No sequence is shorter than `at_least`.
#[derive(Debug)]
pub(crate) enum Miss {
    Unreachable,
    TooFar { at_least: usize },
    Stopped { at_least: usize, reason: Stop },
}

impl Miss {
    /// Turns a stop into a miss with this bound.
    pub(crate) fn stopped(at_least: usize) -> impl Fn(Stop) -> Self {
        move |reason| Self::Stopped { at_least, reason }
    }
}

/// A way to search. It keeps its tables from one board to the next, and after any stop.
///
/// The caller vouches that no sequence is shorter than the lengths it asks about.
pub(crate) trait Method: Send + Sync {
    /// The first shortest sequence, if its length is one of these.
    fn first_shortest(
        &mut self,
        from: &[Tile],
        to: &[Tile],
        lengths: RangeInclusive<usize>,
        resources: &Resources,
    ) -> Result<Vec<MoveIndex>, Miss>;

    /// Succeeds if there is a sequence of this length. A method may know that without its moves.
    fn confirm(
        &mut self,
        from: &[Tile],
        to: &[Tile],
        length: usize,
        resources: &Resources,
    ) -> Result<(), Miss> {
        self.first_shortest(from, to, length..=length, resources)?;
        Ok(())
    }

    /// About how many boards the search of one length would try. It is `None` if no search is
    /// ever long, so that nothing else is needed to prove a board unreachable.
    fn cost(&self, length: usize) -> Option<f64>;

    /// A hint: how many boards the puzzle has.
    fn set_board_count(&mut self, _boards: f64) {}

    /// How many shells it holds, so that a test can see that they were used.
    #[cfg(test)]
    fn shells(&self) -> usize {
        0
    }
}
