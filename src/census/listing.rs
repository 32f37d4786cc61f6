//! The census as lists of boards: a ball around the start, with each level counted.
//!
//! It serves identical tiles, and the first levels of any puzzle. A board takes 25 bytes or more.

use super::lowest::Lowest;
use super::result::{Census, CensusOptions, Tally};
use crate::budget::Resources;
use crate::error::Stop;
use crate::perm::vector::Backend;
use crate::puzzle::Puzzle;
use crate::search::{Ball, Levels, learn_quickly, pack};

pub(super) struct Listing<'a, const N: usize> {
    puzzle: &'a Puzzle,
    options: CensusOptions,
    resources: &'a Resources,
    ball: Ball<N>,
    /// How many boards it will list in all, if that is known. It is only for reports of progress.
    total: Option<f64>,
    stopped: Option<Stop>,
}

impl<'a, const N: usize> Listing<'a, N> {
    pub(super) fn new(
        puzzle: &'a Puzzle,
        options: CensusOptions,
        backend: Backend,
        resources: &'a Resources,
    ) -> Result<Self, Stop> {
        let moves = learn_quickly(&puzzle.perms(), usize::MAX, backend, &resources.ledger)?;
        Ok(Self {
            puzzle,
            options,
            resources,
            ball: Ball::new(pack(&puzzle.start().cells), moves, &resources.ledger)?,
            total: None,
            stopped: None,
        })
    }

    pub(super) fn set_total(&mut self, boards: f64) {
        self.total = Some(boards);
    }

    /// Whether it has every level that was asked for.
    pub(super) fn is_done(&self) -> bool {
        self.ball.is_complete() || !self.options.goes_past(self.ball.radius())
    }

    /// Adds levels until it is done, the budget stops it, or `goes_on` says no.
    pub(super) fn grow_while(&mut self, goes_on: impl Fn(&Ball<N>) -> bool) {
        self.stopped = None;
        while self.stopped.is_none() && !self.is_done() && goes_on(&self.ball) {
            let fraction = self.total.map(|total| self.ball.len() as f64 / total);
            self.resources.report(self.ball.radius() + 1, fraction);
            self.stopped = self.ball.grow(&self.resources.clock).err();
        }
    }

    pub(super) fn finish(self) -> Tally {
        // If `max_moves` is exactly the greatest distance, no empty level was seen. With distinct
        // tiles, a look one move further tells whether the count is complete.
        let may_be_closed = self.is_done() && self.puzzle.has_distinct_tiles();
        let ends_empty = self.ball.is_complete();
        let complete = ends_empty || (may_be_closed && self.ball.is_closed());

        // Dropping the ball's index first leaves room for the farthest boards.
        let Levels {
            boards,
            mut ends,
            lease,
        } = self.ball.into_levels();
        if ends_empty {
            ends.pop();
        }
        let listed = ends[ends.len() - 1];
        let counts = level_sizes(ends);
        let last_level = &boards[listed - counts[counts.len() - 1] as usize..listed];

        let mut lowest = Lowest::new(self.puzzle, self.options.farthest, &self.resources.ledger);
        if self.options.farthest > 0 {
            for board in last_level {
                lowest.offer(&board[..self.puzzle.cells()]);
            }
        }
        let stopped = self.stopped.or(lowest.shortfall);
        let (farthest, farthest_lease) = lowest.into_boards();
        Tally {
            census: Census {
                counts,
                complete,
                farthest,
                stopped,
            },
            counts_lease: lease,
            farthest_lease,
        }
    }
}

/// Turns where each level ends into how large it is. There may be millions, so it works in place.
fn level_sizes(mut ends: Vec<usize>) -> Vec<u64> {
    for distance in (1..ends.len()).rev() {
        ends[distance] -= ends[distance - 1];
    }
    ends.into_iter().map(|size| size as u64).collect()
}
