//! The census by frontier search: a parallel breadth-first search that stores only its last few
//! levels, as hash sets.
//!
//! A move that can be undone in r moves cannot lead more than r levels back. So older levels are
//! forgotten: if every move has its inverse, a new level is checked against only two others.
//!
//! It serves any puzzle, but each child costs a hash lookup, and each board held 25 bytes or more.
//! It loses to a bitmap as soon as a fair share of all boards is wanted. So it is for the first
//! levels, and for puzzles too large to have a bit for each board.

mod levels;
mod shard;
mod shards;

use std::collections::HashSet;

use levels::Levels;

use super::lowest::Lowest;
use super::result::{CensusOptions, Tally};
use crate::budget::Resources;
use crate::error::Stop;
use crate::perm::vector::Backend;
use crate::perm::{Perm, Tile};
use crate::puzzle::Puzzle;

/// A level with fewer children than this is not worth waking the threads for.
const FEWEST_CHILDREN_TO_SHARE: usize = 8192;
/// If more levels than this are needed, forgetting the rest would save little.
const MOST_LEVELS_KEPT: u64 = 64;
/// Room is made for this many times the boards that a level is expected to have.
const SPARE_ROOM: f64 = 1.1;

pub(super) struct FrontierSearch<'a> {
    puzzle: &'a Puzzle,
    options: CensusOptions,
    resources: &'a Resources,
    levels: Box<dyn Levels>,
    /// Its farthest boards are filled in by [`finish`](Self::finish).
    tally: Tally,
    boards_seen: u64,
    /// How many boards it will see in all, if that is known. It is only for reports of progress.
    total: Option<f64>,
}

impl<'a> FrontierSearch<'a> {
    pub(super) fn new(
        puzzle: &'a Puzzle,
        options: CensusOptions,
        backend: Backend,
        resources: &'a Resources,
    ) -> Result<Self, Stop> {
        let ledger = &resources.ledger;
        let perms = puzzle.perms();
        let start = &puzzle.start().cells;
        Ok(Self {
            puzzle,
            options,
            resources,
            levels: levels::of_root(start, &perms, levels_kept(&perms), backend, resources)?,
            tally: Tally::of_start(puzzle, CensusOptions::default(), ledger),
            boards_seen: 1,
            total: None,
        })
    }

    pub(super) fn set_total(&mut self, boards: Option<f64>) {
        self.total = boards;
    }

    /// The number of boards in finished levels.
    pub(super) fn boards_seen(&self) -> u64 {
        self.boards_seen
    }

    pub(super) fn bytes_per_board(&self) -> usize {
        self.levels.bytes_per_board()
    }

    pub(super) fn last_level_len(&self) -> u64 {
        self.tally.census.counts[self.tally.census.last_distance()]
    }

    /// Whether it has every level that was asked for.
    pub(super) fn is_done(&self) -> bool {
        self.tally.census.complete || !self.options.goes_past(self.tally.census.last_distance())
    }

    /// Adds levels until it is done or `goes_on` is false. Once the budget has stopped it, it adds
    /// no more.
    pub(super) fn grow_while(&mut self, goes_on: impl Fn(&Self) -> bool) {
        while self.tally.census.stopped.is_none() && !self.is_done() && goes_on(self) {
            let fraction = self.total.map(|total| self.boards_seen as f64 / total);
            self.resources
                .report(self.tally.census.counts.len(), fraction);
            self.tally.census.stopped = self.add_level().err();
        }
    }

    pub(super) fn finish(mut self) -> Tally {
        // If `max_moves` is exactly the greatest distance, no empty level was seen. A look one move
        // further tells whether the count is complete.
        if self.is_done() && !self.tally.census.complete {
            self.tally.census.complete = self.levels.are_closed();
        }
        if self.options.farthest > 0 {
            let ledger = &self.resources.ledger;
            let mut lowest = Lowest::new(self.puzzle, self.options.farthest, ledger);
            let mut offer = |board: &[Tile]| lowest.offer(&board[..self.puzzle.cells()]);
            self.levels.for_each_of_last_level(&mut offer);
            self.tally.set_farthest(lowest);
        }
        self.tally
    }

    fn add_level(&mut self) -> Result<(), Stop> {
        self.expand_last_level()?;
        let found = self.levels.new_level_len() as u64;
        if found == 0 {
            self.tally.census.complete = true;
            return Ok(());
        }
        let counts = &mut self.tally.census.counts;
        self.tally.counts_lease.push_to_table(counts, found)?;
        self.levels.finish_level();
        self.boards_seen += found;
        Ok(())
    }

    fn expand_last_level(&mut self) -> Result<(), Stop> {
        if self.last_level_len() as usize * self.move_count() < FEWEST_CHILDREN_TO_SHARE {
            return self.levels.expand_serially(self.resources);
        }
        let expected = self.expected_level() * SPARE_ROOM;
        self.levels
            .expand_in_parallel(expected as usize, self.resources)
    }

    fn move_count(&self) -> usize {
        self.puzzle.move_names().len()
    }

    /// The size of the next level, if it grows as the last one did.
    fn expected_level(&self) -> f64 {
        match self.tally.census.counts[..] {
            [.., before, last] => last as f64 * last as f64 / before as f64,
            _ => self.move_count() as f64,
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
