//! Taking a census: when to list boards, and when to keep bits.
//!
//! Listing costs time and memory for each board found. Bits cost far less for each, but there is
//! one for every board, however few of them are wanted. So every census begins as a listing, and
//! starts again with bits once that is plainly the quicker way.

use super::listing::Listing;
use super::method::{Fit, Job, Method};
use super::result::{Census, CensusOptions};
use crate::budget::{Budget, Resources};
use crate::error::{Error, Result};
use crate::group::ChainBuilder;
use crate::perm::vector::Backend;
use crate::puzzle::Puzzle;

/// A level with fewer boards than this is cheaper to list than any other method is to set up.
const THIN_LEVEL: u64 = 1024;
/// Listing one board costs as much as setting up the bits of about this many.
const BITS_PER_LISTED: f64 = 512.0;
/// The levels that a listing holds at its widest are taken to have at least this share of all boards.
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
        // With identical tiles not every method can tell whether the level at the limit is the last,
        // and the answer must not depend on the method.
        if !puzzle.has_distinct_tiles() && !options.goes_past(census.last_distance()) {
            census.complete = false;
        }
        Ok(census)
    }
}

impl Job<'_> {
    fn run(&self) -> Result<Census> {
        let backend = Backend::fastest();
        let mut listing = Listing::new(self.puzzle, self.options, backend, self.resources)?;
        let is_whole = self.options.max_moves.is_none();
        let must_fit = is_whole && self.puzzle.has_distinct_tiles();
        if !must_fit {
            // A few thin levels may be all there is to count, and they need no chain.
            listing.grow_while(|listing| listing.last_level_len() < THIN_LEVEL);
            if listing.is_done() {
                return Ok(listing.finish().census);
            }
        }

        let mut builder = ChainBuilder::new(self.puzzle.perms());
        match self.choose(&mut builder) {
            Ok(choice) => {
                let total = choice.total.filter(|_| is_whole);
                listing.set_total(total);
                match choice.fit {
                    Fit::Fits(method) => {
                        return Ok(self.list_then_count(listing, &method, choice.total));
                    }
                    Fit::TooLarge { needed } if must_fit => {
                        let budget = self.resources.ledger.budget();
                        return Err(Error::TooLarge { needed, budget });
                    }
                    Fit::TooLarge { needed } => self.warn_if_hopeless(&listing, needed, total),
                }
            }
            Err(stop) if must_fit => return Err(stop.into()),
            // Whatever kept a method from being chosen, the listing goes as far as it can.
            Err(_) => {}
        }
        drop(builder);
        listing.grow_while(|_| true);
        Ok(listing.finish().census)
    }

    /// Bits would need too much memory. If a listing of `total` boards would too, the caller is told.
    fn warn_if_hopeless(&self, listing: &Listing, needed_for_bits: f64, total: Option<f64>) {
        let Some(total) = total else {
            return;
        };
        let needed_for_lists = total * listing.bytes_per_board() as f64;
        if needed_for_lists * LEAST_SHARE_HELD > self.resources.ledger.table_limit() as f64 {
            let needed = needed_for_bits.min(needed_for_lists);
            self.resources.report_memory_needed(needed);
        }
    }

    fn list_then_count(&self, mut listing: Listing, method: &Method, total: Option<f64>) -> Census {
        // The listing goes on until it has cost as much as the bits will, unless it is sure to.
        let break_even = method.size() / BITS_PER_LISTED;
        let is_sure_to = self.options.max_moves.is_none() && total > Some(break_even);
        let worth_listing = if is_sure_to { 0 } else { break_even as u64 };
        listing.grow_while(|listing| {
            listing.last_level_len() < THIN_LEVEL || listing.listed() < worth_listing
        });
        let is_done = listing.is_done();
        let listed = listing.finish();
        // With a single board there is nothing to keep bits for.
        if is_done || method.size() == 1.0 {
            return listed.census;
        }
        // The other method starts again from distance 0. If the budget stops it before it has caught
        // up, the listing's counts are kept.
        match self.count_by(method, total) {
            Ok(tally) if tally.census.counts.len() >= listed.census.counts.len() => tally.census,
            Ok(tally) => Census {
                stopped: tally.census.stopped,
                ..listed.census
            },
            Err(stop) => Census {
                stopped: Some(stop),
                ..listed.census
            },
        }
    }
}
