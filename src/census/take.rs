//! Taking a census: choosing the method.
//!
//! Listing costs time and memory for each board found. A sweep costs far less for each, but needs
//! distinct tiles, and pays for the whole group however little of it is wanted. So every census
//! begins as a listing, and starts again as a sweep once that is plainly the quicker way.

use super::general::GeneralLayout;
use super::layout::{Layout, Plan, Setting};
use super::listing::Listing;
use super::lowest::Lowest;
use super::result::{Census, CensusOptions, Tally};
use super::sweep;
use super::symmetric::SymmetricLayout;
use crate::budget::{Budget, Resources};
use crate::error::{Error, Result, Stop};
use crate::group::{Chain, ChainBuilder, Size};
use crate::perm::vector::Backend;
use crate::puzzle::Puzzle;
use crate::search::with_width;

/// A level with fewer boards than this is cheaper to list than a sweep is to set up.
const THIN_LEVEL: usize = 1024;
/// Listing one board costs as much as sweeping about this many.
const SWEPT_PER_LISTED: f64 = 512.0;
/// No memory could hold a bit for each of this many boards, so the exact number does not matter.
const ASTRONOMICAL: f64 = 1e24;

impl Census {
    /// Counts by the fastest method that fits. With distinct tiles, a whole census that would not
    /// fit the memory budget fails at once with [`Error::TooLarge`]. Any other stop keeps the
    /// finished levels.
    pub fn take(puzzle: &Puzzle, options: CensusOptions, budget: &Budget) -> Result<Self> {
        let job = Job {
            puzzle,
            options,
            resources: &Resources::new(budget),
        };
        match with_width!(puzzle.cells(), |N| job.run::<N>()) {
            Err(Error::Stopped(stop)) => Ok(Self {
                stopped: Some(stop),
                ..Self::of_start(puzzle, options)
            }),
            result => result,
        }
    }
}

struct Job<'a> {
    puzzle: &'a Puzzle,
    options: CensusOptions,
    resources: &'a Resources,
}

/// A sweep that the budget has room for.
struct PlannedSweep<'a> {
    chain: &'a Chain,
    plan: Plan,
    is_symmetric: bool,
}

impl Job<'_> {
    fn run<const N: usize>(&self) -> Result<Census> {
        let backend = Backend::fastest();
        let mut listing = Listing::<N>::new(self.puzzle, self.options, backend, self.resources)?;
        if !self.puzzle.has_distinct_tiles() {
            listing.grow_while(|_| true);
            return Ok(listing.finish().census);
        }
        let is_whole = self.options.max_moves.is_none();
        if !is_whole {
            // A few thin levels may be all that is wanted, and they need no chain.
            listing.grow_while(|ball| ball.last_level_len() < THIN_LEVEL);
            if listing.is_done() {
                return Ok(listing.finish().census);
            }
        }

        let mut builder = ChainBuilder::new(self.puzzle.perms());
        match self.plan_sweep(&mut builder) {
            Ok(sweep) => return Ok(self.list_then_sweep(listing, &sweep)),
            Err(refusal) if is_whole => return Err(refusal),
            // Whatever kept the sweep from being planned, the listing goes as far as it can.
            Err(_) => drop(builder),
        }
        listing.grow_while(|_| true);
        Ok(listing.finish().census)
    }

    /// Fails if the sweep would not fit.
    fn plan_sweep<'a>(&self, builder: &'a mut ChainBuilder) -> Result<PlannedSweep<'a>> {
        let ledger = &self.resources.ledger;
        let too_large = |needed| Error::TooLarge {
            needed,
            budget: ledger.budget(),
        };
        let size = builder.finish_unless_above(ASTRONOMICAL, self.resources);
        let chain = match size? {
            Size::Exactly(chain) => chain,
            Size::AtLeast(boards) => return Err(too_large(boards / 8.0)),
        };
        let is_symmetric = SymmetricLayout::serves(self.puzzle, chain);
        let plan = match is_symmetric {
            true => SymmetricLayout::plan(self.puzzle, chain),
            false => GeneralLayout::plan(self.puzzle, chain),
        };
        // The lowest boards of one level are kept while those of the next are found.
        let farthest_kept = chain.order_as_float().min(self.options.farthest as f64);
        let for_lists = 2.0 * farthest_kept * Lowest::bytes_per_board(self.puzzle) as f64;
        let needed = plan.bytes(self.puzzle.move_names().len()) + for_lists;
        if needed > ledger.table_limit() as f64 || plan.cosets >= f64::from(u32::MAX) {
            return Err(too_large(needed));
        }
        Ok(PlannedSweep {
            chain,
            plan,
            is_symmetric,
        })
    }

    fn list_then_sweep<const N: usize>(
        &self,
        mut listing: Listing<N>,
        sweep: &PlannedSweep,
    ) -> Census {
        let order = sweep.chain.order_as_float();
        // With a limit on the distance, the sweep may be for a small part of the group.
        let worth_listing = match self.options.max_moves {
            Some(_) => (order / SWEPT_PER_LISTED) as usize,
            None => {
                listing.set_total(order);
                0
            }
        };
        listing.grow_while(|ball| ball.last_level_len() < THIN_LEVEL || ball.len() < worth_listing);
        let is_done = listing.is_done();
        let listed = listing.finish();
        if is_done {
            return listed.census;
        }
        // The sweep starts again from distance 0. If the budget stops it before it has caught up,
        // the listing's counts are kept.
        match self.sweep(sweep) {
            Ok(swept) if swept.census.counts.len() >= listed.census.counts.len() => swept.census,
            Ok(swept) => Census {
                stopped: swept.census.stopped,
                ..listed.census
            },
            Err(stop) => Census {
                stopped: Some(stop),
                ..listed.census
            },
        }
    }

    fn sweep(&self, sweep: &PlannedSweep) -> Result<Tally, Stop> {
        self.resources.clock.check()?;
        let count = match sweep.is_symmetric {
            true => sweep::count::<SymmetricLayout>,
            false => sweep::count::<GeneralLayout>,
        };
        let setting = Setting {
            puzzle: self.puzzle,
            chain: sweep.chain,
            plan: &sweep.plan,
            backend: Backend::fastest(),
            resources: self.resources,
        };
        count(&setting, self.options)
    }
}
