//! What the solver asks of a method.

use std::ops::RangeInclusive;

use crate::budget::Resources;
use crate::error::Stop;
use crate::perm::{MoveIndex, Tile};
use crate::solve::share::Share;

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

/// A miss is an answer too, unless the budget ran out.
pub(crate) fn found<T>(result: Result<T, Miss>) -> Result<Option<T>, Stop> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(Miss::Unreachable | Miss::TooFar { .. }) => Ok(None),
        Err(Miss::Stopped { reason, .. }) => Err(reason),
    }
}

/// Gives the first share the whole of a search, and the others nothing.
pub(super) fn in_first_share<T>(
    share: Share,
    search: impl FnOnce() -> Result<T, Miss>,
) -> Result<Option<T>, Stop> {
    match share.has(0) {
        true => found(search()),
        false => Ok(None),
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

    /// The first sequence of this length in one share of the search. Unless a method can divide its
    /// work, the first share has all of it.
    fn first_in_share(
        &mut self,
        from: &[Tile],
        to: &[Tile],
        length: usize,
        share: Share,
        resources: &Resources,
    ) -> Result<Option<Vec<MoveIndex>>, Stop> {
        in_first_share(share, || {
            self.first_shortest(from, to, length..=length, resources)
        })
    }

    /// A hint: how many boards the puzzle has.
    fn set_board_count(&mut self, _boards: f64) {}

    #[cfg(test)]
    fn paths(&self) -> Paths {
        Paths::default()
    }
}

/// How often each way of searching ran, so that a test can see that it did.
#[cfg(test)]
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Paths {
    pub(crate) joins: usize,
    /// Those that settled several lengths.
    pub(crate) wide_joins: usize,
    pub(crate) bounded: usize,
    pub(crate) shells: usize,
    /// The boards in the target's ball of permutations.
    pub(crate) stored: usize,
}
