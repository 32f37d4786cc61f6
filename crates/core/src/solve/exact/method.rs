//! What the solver asks of a method.

use std::ops::RangeInclusive;

use crate::budget::Resources;
use crate::error::Stop;
use crate::perm::{MoveIndex, Tile};
use crate::solve::memory::{Holder, Kind};
use crate::solve::share::Share;

/// What a search settled about some lengths.
#[derive(Debug)]
pub(crate) enum Answer<T = Vec<MoveIndex>> {
    Found(T),
    Unreachable,
    /// No sequence is shorter than `at_least`, which is past the lengths that were asked about.
    TooFar {
        at_least: usize,
    },
}

impl<T> Answer<T> {
    pub(crate) fn found(self) -> Option<T> {
        match self {
            Self::Found(value) => Some(value),
            Self::Unreachable | Self::TooFar { .. } => None,
        }
    }

    /// Converts what was found, if anything was.
    pub(crate) fn try_map<U>(
        self,
        convert: impl FnOnce(T) -> Result<U, Stopped>,
    ) -> Result<Answer<U>, Stopped> {
        Ok(match self {
            Self::Found(value) => Answer::Found(convert(value)?),
            Self::Unreachable => Answer::Unreachable,
            Self::TooFar { at_least } => Answer::TooFar { at_least },
        })
    }
}

/// What came of a search of one length that may give up.
pub(crate) enum Verdict {
    Found(Vec<MoveIndex>),
    NoSequence,
    /// It would cost more than it was allowed, so nothing is known.
    GaveUp,
}

/// The budget ran out, after the search had proved that no sequence is shorter than `at_least`.
#[derive(Debug)]
pub(crate) struct Stopped {
    pub(crate) at_least: usize,
    pub(crate) reason: Stop,
}

impl Stopped {
    /// Adds this bound to a stop, for `map_err`.
    pub(crate) fn at(at_least: usize) -> impl Fn(Stop) -> Self {
        move |reason| Self { at_least, reason }
    }
}

impl From<Stopped> for Stop {
    fn from(stopped: Stopped) -> Self {
        stopped.reason
    }
}

/// An exact search. It keeps its tables from one board to the next, and after any stop.
///
/// The caller vouches that no sequence is shorter than the lengths it asks about. Unless the puzzle
/// has distinct tiles, `to` may be several targets end to end, of which any will do.
pub(crate) trait Method: Send + Sync {
    /// The first shortest sequence, if its length is one of these.
    fn first_shortest(
        &mut self,
        from: &[Tile],
        to: &[Tile],
        lengths: RangeInclusive<usize>,
        resources: &Resources,
    ) -> Result<Answer, Stopped>;

    /// The length of that sequence. A method may know it without the moves.
    fn distance(
        &mut self,
        from: &[Tile],
        to: &[Tile],
        lengths: RangeInclusive<usize>,
        resources: &Resources,
    ) -> Result<Answer<usize>, Stopped> {
        let answer = self.first_shortest(from, to, lengths, resources)?;
        answer.try_map(|moves| Ok(moves.len()))
    }

    /// A lower bound on the length that needs no search, for one that was stopped.
    fn moves_needed(&mut self, _from: &[Tile], _to: &[Tile], _resources: &Resources) -> usize {
        0
    }

    /// About how many boards the search of one length would try. It is `None` if the method
    /// itself must prove a board unreachable.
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
        all_in_first_share(self, from, to, length, share, resources)
    }

    /// A hint: how many boards the puzzle has.
    fn set_board_count(&mut self, _boards: f64) {}

    /// About how much of the memory budget its tables take.
    fn bytes(&self) -> usize;

    #[cfg(test)]
    fn usage(&self) -> Usage {
        Usage::default()
    }
}

/// Gives the first share the whole search of a length, and the others nothing.
pub(super) fn all_in_first_share(
    method: &mut (impl Method + ?Sized),
    from: &[Tile],
    to: &[Tile],
    length: usize,
    share: Share,
    resources: &Resources,
) -> Result<Option<Vec<MoveIndex>>, Stop> {
    if !share.has(0) {
        return Ok(None);
    }
    let answer = method.first_shortest(from, to, length..=length, resources)?;
    Ok(answer.found())
}

/// A method that is started when it is needed. It is mostly its tables, so it goes with them.
impl Holder for Option<Box<dyn Method>> {
    fn bytes(&self, kind: Kind) -> usize {
        match self {
            Some(method) if kind == Kind::Search => method.bytes(),
            _ => 0,
        }
    }

    fn release(&mut self, kind: Kind) {
        if kind == Kind::Search {
            *self = None;
        }
    }
}

/// How often each method ran, so that a test can see that it did.
#[cfg(test)]
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    pub(crate) joins: usize,
    /// Those that settled several lengths.
    pub(crate) wide_joins: usize,
    /// Whether joins now hash whole boards in place of fingerprints.
    pub(crate) hashes_whole_boards: bool,
    pub(crate) ida_star: usize,
    /// The lengths that were settled among the lifts of rings.
    pub(crate) ring_searches: usize,
    pub(crate) bloom_levels: usize,
    /// The boards in the target's ball of permutations.
    pub(crate) stored: usize,
}
