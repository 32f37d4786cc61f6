//! The census as lists of boards: breadth-first search, on every thread.
//!
//! It serves any puzzle, but a board takes 25 bytes or more. So it is for the first levels, and for
//! puzzles too large to have a bit for each board.
//!
//! A move that can be undone in r moves cannot lead more than r levels back. So older levels are
//! forgotten: if every move has its inverse, a new level is checked against only two others.

mod shard;
mod shards;

use std::collections::HashSet;
use std::sync::Arc;

use shards::{Buffers, Shards};

use super::lowest::Lowest;
use super::result::{CensusOptions, Tally};
use crate::budget::Resources;
use crate::error::Stop;
use crate::perm::Perm;
use crate::perm::vector::Backend;
use crate::puzzle::Puzzle;
use crate::search::{MoveSet, learn_quickly, pack};

/// A level with fewer children than this is not worth waking the threads for.
const FEWEST_CHILDREN_TO_SHARE: usize = 8192;
/// If more levels than this are needed, forgetting the rest would save little.
const MOST_LEVELS_KEPT: u64 = 64;
/// Room is made for this many times the boards that a level is expected to have.
const SPARE_ROOM: f64 = 1.1;

pub(super) struct Listing<'a, const N: usize> {
    puzzle: &'a Puzzle,
    options: CensusOptions,
    resources: &'a Resources,
    moves: Arc<MoveSet<N>>,
    shards: Shards<N>,
    /// For the levels that the calling thread makes alone.
    buffers: Buffers<N>,
    /// It has no farthest boards until the end.
    tally: Tally,
    listed: u64,
    /// How many boards it will list in all, if that is known. It is only for reports of progress.
    total: Option<f64>,
}

impl<'a, const N: usize> Listing<'a, N> {
    pub(super) fn new(
        puzzle: &'a Puzzle,
        options: CensusOptions,
        backend: Backend,
        resources: &'a Resources,
    ) -> Result<Self, Stop> {
        let ledger = &resources.ledger;
        let perms = puzzle.perms();
        let moves = learn_quickly(&perms, usize::MAX, backend, ledger)?;
        let shards = Shards::new(&pack(&puzzle.start().cells), levels_kept(&perms), resources)?;
        Ok(Self {
            puzzle,
            options,
            resources,
            moves,
            buffers: shards.new_buffers(perms.len(), ledger)?,
            shards,
            tally: Tally::of_start(puzzle, CensusOptions::default(), ledger),
            listed: 1,
            total: None,
        })
    }

    pub(super) fn set_total(&mut self, boards: Option<f64>) {
        self.total = boards;
    }

    /// The number of boards in finished levels.
    pub(super) fn listed(&self) -> u64 {
        self.listed
    }

    pub(super) fn last_level_len(&self) -> u64 {
        self.tally.census.counts[self.tally.census.last_distance()]
    }

    /// Whether it has every level that was asked for.
    pub(super) fn is_done(&self) -> bool {
        self.tally.census.complete || !self.options.goes_past(self.tally.census.last_distance())
    }

    /// Adds levels until it is done or `goes_on` says no. A stop by the budget is final.
    pub(super) fn grow_while(&mut self, goes_on: impl Fn(&Self) -> bool) {
        while self.tally.census.stopped.is_none() && !self.is_done() && goes_on(self) {
            let fraction = self.total.map(|total| self.listed as f64 / total);
            self.resources
                .report(self.tally.census.counts.len(), fraction);
            self.tally.census.stopped = self.add_level().err();
        }
    }

    pub(super) fn finish(mut self) -> Tally {
        // If `max_moves` is exactly the greatest distance, no empty level was seen. A look one move
        // further tells whether the count is complete.
        if self.is_done() && !self.tally.census.complete {
            self.tally.census.complete = self.shards.are_closed(&self.moves);
        }
        if self.options.farthest > 0 {
            let ledger = &self.resources.ledger;
            let mut lowest = Lowest::new(self.puzzle, self.options.farthest, ledger);
            let offer = |board: &[u8; N]| lowest.offer(&board[..self.puzzle.cells()]);
            self.shards.for_each_of_last_level(offer);
            self.tally.set_farthest(lowest);
        }
        self.tally
    }

    fn add_level(&mut self) -> Result<(), Stop> {
        self.expand_last_level()?;
        let found = self.shards.new_level_len() as u64;
        if found == 0 {
            self.tally.census.complete = true;
            return Ok(());
        }
        let counts = &mut self.tally.census.counts;
        self.tally.counts_lease.push_to_table(counts, found)?;
        self.shards.finish_level();
        self.listed += found;
        Ok(())
    }

    fn expand_last_level(&mut self) -> Result<(), Stop> {
        let Resources {
            clock,
            ledger,
            workers,
            ..
        } = self.resources;
        let move_count = self.moves.gathers.len();
        if self.last_level_len() as usize * move_count < FEWEST_CHILDREN_TO_SHARE {
            return self.shards.expand(&self.moves, &mut self.buffers, clock);
        }
        let expected = self.expected_level() * SPARE_ROOM;
        self.shards.reserve(expected as usize, self.resources)?;
        workers.on_every_thread(|| {
            let mut buffers = self.shards.new_buffers(move_count, ledger)?;
            self.shards.expand(&self.moves, &mut buffers, clock)
        })
    }

    /// The size of the next level, if it grows as the last one did.
    fn expected_level(&self) -> f64 {
        match self.tally.census.counts[..] {
            [.., before, last] => last as f64 * last as f64 / before as f64,
            _ => self.moves.gathers.len() as f64,
        }
    }
}

/// How many finished levels a new one must be checked against. `None` is all.
fn levels_kept(moves: &[Perm]) -> Option<usize> {
    let all_moves: HashSet<&Perm> = moves.iter().collect();
    let moves_to_undo = |perm: &Perm| match all_moves.contains(&perm.inverse()) {
        true => 1,
        false => perm.period() - 1,
    };
    let levels = moves.iter().map(moves_to_undo).max()? + 1;
    (levels <= MOST_LEVELS_KEPT).then_some(levels as usize)
}
