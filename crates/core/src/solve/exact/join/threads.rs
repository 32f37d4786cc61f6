//! Sharing a join's buckets out over the threads.

use std::sync::Mutex;

use super::bucket::Worker;
use super::cells::Cells;
use super::half::Half;
use super::matcher::{BYTES_PER_BOARD_IN_A_FILTER, Match, Shared};
use crate::budget::Resources;
use crate::error::Stop;
use crate::solve::share::Share;

/// Buckets are visited in steps of this prime, which is above any number of them, so each comes up
/// once. The buckets done so far are then a fair sample, from which the time left can be estimated.
const STEP: u64 = 2_654_435_761;
/// A filter may hold this many boards however little memory is left. That fits the budget's margin.
const FEWEST_BOARDS_IN_A_FILTER: usize = 4096;

pub(super) struct Join<'a> {
    pub(super) near: Half<'a>,
    pub(super) far: Half<'a>,
    pub(super) cells: &'a Cells,
    pub(super) most_in_a_filter: usize,
}

/// What came of searching the buckets.
pub(super) enum Scan {
    /// With the least match, if there is any.
    Finished(Option<Match>),
    /// It was given up, because hashing whole boards would be quicker than fingerprints.
    TooManyCollisions,
}

impl Join<'_> {
    /// Searches this share of the buckets. `length` is for reports of progress.
    pub(super) fn scan(
        &self,
        share: Share,
        length: usize,
        resources: &Resources,
    ) -> Result<Scan, Stop> {
        let shared = Shared::new(&resources.clock, self.filter_capacity(resources));
        let key_cells = self.near.table.sorting.key_cells;
        let buckets = self.cells.keys(key_cells);
        // Machines may use different numbers of key cells, so only the first few decide the share.
        let coarse_buckets = self.cells.keys(self.cells.key_cells_for_shares(share));
        let least = Mutex::new(None::<Match>);
        let search = |worker: &mut Worker, job: usize| {
            resources.clock.check()?;
            resources.report(length, Some(job as f64 / buckets as f64));
            let bucket = job as u64 * STEP % buckets;
            if share.has(bucket % coarse_buckets) {
                let tiles = self.cells.tiles_of(bucket, key_cells);
                if let Some(found) = worker.least_match([&self.near, &self.far], &tiles, &shared)? {
                    let mut least = least.lock().expect("no thread panicked");
                    *least = Some(least.map_or(found, |least| least.min(found)));
                }
            }
            // A match does not end the search, since a later bucket may have a lesser one.
            let ends_the_search = shared.has_too_many_collisions();
            Ok::<_, Stop>(ends_the_search)
        };
        let new_worker = || Worker::new(&resources.ledger);
        resources
            .workers
            .run_until(buckets as usize, new_worker, search)?;
        Ok(match shared.has_too_many_collisions() {
            true => Scan::TooManyCollisions,
            false => Scan::Finished(least.into_inner().expect("no thread panicked")),
        })
    }

    /// How many boards each thread's filter may hold. Together they take half of the free memory.
    fn filter_capacity(&self, resources: &Resources) -> usize {
        let room_for_each = resources.ledger.room_for_tables() / resources.workers.count() as u64;
        let affordable =
            usize::try_from(room_for_each / 2).unwrap_or(usize::MAX) / BYTES_PER_BOARD_IN_A_FILTER;
        self.most_in_a_filter
            .min(affordable.max(FEWEST_BOARDS_IN_A_FILTER))
    }
}
