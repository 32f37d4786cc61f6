//! Taking a census: when to store boards, and when to keep a bitmap.
//!
//! A frontier search costs time and memory for each board found. The two bitmap methods cost far
//! less for each, but have bits for every board, however few are wanted. So every census begins as
//! a frontier search, and starts again with a bitmap once that is clearly the quicker method.

use super::frontier::FrontierSearch;
use super::method::{Fit, Job, Method};
use super::result::{Census, CensusOptions};
use crate::budget::{Budget, Resources};
use crate::error::{Error, Result};
use crate::group::ChainBuilder;
use crate::perm::vector::Backend;
use crate::puzzle::Puzzle;

/// A level with fewer boards than this is cheaper to store than a bitmap method is to set up.
const THIN_LEVEL: u64 = 1024;
/// Storing one board costs as much as setting up a bitmap for about this many.
const BITMAP_BOARDS_PER_STORED: f64 = 512.0;
/// At its widest, a frontier search is assumed to hold at least this share of all boards.
const LEAST_SHARE_HELD: f64 = 1.0 / 64.0;

impl Census {
    /// Counts by the fastest method that fits. With distinct tiles, a whole census that would not
    /// fit the memory budget fails at once with [`Error::TooLarge`]. With identical tiles it
    /// reports [`memory_needed`](crate::Progress::memory_needed), and counts as far as it can. Any
    /// stop keeps the finished levels.
    pub fn take(puzzle: &Puzzle, options: CensusOptions, budget: &Budget) -> Result<Self> {
        let job = Job {
            puzzle,
            options,
            resources: &Resources::new(budget),
        };
        let mut census = match job.run() {
            Err(Error::Stopped(stop)) => Self {
                stopped: Some(stop),
                ..Self::of_start(puzzle, options)
            },
            result => result?,
        };
        // With identical tiles not every method can tell whether the level at the limit is the
        // last, and the answer must not depend on the method.
        if !puzzle.has_distinct_tiles() && !options.goes_past(census.last_distance()) {
            census.complete = false;
        }
        Ok(census)
    }
}

impl Job<'_> {
    fn run(&self) -> Result<Census> {
        let backend = Backend::fastest();
        let mut frontier = FrontierSearch::new(self.puzzle, self.options, backend, self.resources)?;
        let is_whole = self.options.max_moves.is_none();
        let must_fit = is_whole && self.puzzle.has_distinct_tiles();
        if !must_fit {
            // A few thin levels may be all there is to count, and they need no stabiliser chain.
            frontier.grow_while(|frontier| frontier.last_level_len() < THIN_LEVEL);
            if frontier.is_done() {
                return Ok(frontier.finish().census);
            }
        }

        let mut builder = ChainBuilder::new(self.puzzle.perms());
        match self.choose(&mut builder) {
            Ok(choice) => {
                let total = choice.total.filter(|_| is_whole);
                frontier.set_total(total);
                match choice.fit {
                    Fit::Fits(method) => {
                        return Ok(self.switch_to_bitmap(frontier, method, choice.total));
                    }
                    Fit::TooLarge { needed } if must_fit => {
                        return Err(Error::TooLarge {
                            needed,
                            budget: self.resources.ledger.budget(),
                            can_be_stored: choice.boards_to_store.is_some(),
                        });
                    }
                    Fit::TooLarge { needed } => self.warn_if_hopeless(&frontier, needed, total),
                }
            }
            Err(stop) if must_fit => return Err(stop.into()),
            // Whatever kept a method from being chosen, the frontier search goes as far as it can.
            Err(_) => {}
        }
        drop(builder);
        frontier.grow_while(|_| true);
        Ok(frontier.finish().census)
    }

    /// No bitmap fits. If a frontier search of `total` boards will not either, the caller is told.
    fn warn_if_hopeless(
        &self,
        frontier: &FrontierSearch,
        needed_for_bitmap: f64,
        total: Option<f64>,
    ) {
        let Some(total) = total else {
            return;
        };
        let needed_for_frontier = total * frontier.bytes_per_board() as f64;
        if needed_for_frontier * LEAST_SHARE_HELD > self.resources.ledger.table_limit() as f64 {
            let needed = needed_for_bitmap.min(needed_for_frontier);
            self.resources.report_memory_needed(needed);
        }
    }

    /// Continues the frontier search for as long as that pays, and then changes to `method`.
    fn switch_to_bitmap(
        &self,
        mut frontier: FrontierSearch,
        method: Method,
        total: Option<f64>,
    ) -> Census {
        // The frontier search goes on until it has cost as much as the bitmap will. If it is
        // certain to get that far, only its thin levels are worth doing.
        let break_even = method.size() / BITMAP_BOARDS_PER_STORED;
        let will_break_even = self.options.max_moves.is_none() && total > Some(break_even);
        let worth_storing = if will_break_even {
            0
        } else {
            break_even as u64
        };
        frontier.grow_while(|frontier| {
            frontier.last_level_len() < THIN_LEVEL || frontier.boards_seen() < worth_storing
        });
        let is_done = frontier.is_done();
        let so_far = frontier.finish();
        // With a single board there is nothing to keep bits for.
        if is_done || method.size() == 1.0 {
            return so_far.census;
        }
        // The bitmap method starts again from distance 0. If the budget stops it before it has
        // caught up, the frontier search's counts are kept.
        match self.count_by(method, total) {
            Ok(census) if census.counts.len() >= so_far.census.counts.len() => census,
            Ok(census) => Census {
                stopped: census.stopped,
                ..so_far.census
            },
            Err(stop) => Census {
                stopped: Some(stop),
                ..so_far.census
            },
        }
    }
}
