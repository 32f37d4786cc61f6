//! Sharing a join's buckets out over the threads.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;

use super::bucket::{BYTES_PER_KEPT, Failure, Shared, Worker};
use super::cells::Cells;
use super::half::{Half, Match};
use crate::budget::Resources;
use crate::perm::vector::Backend;
use crate::solve::share::Share;

/// Buckets are taken in steps of this prime, which is above any number of them. Each stretch of the
/// work is then a fair sample of the whole, so the time left can be told.
const STEP: u64 = 2_654_435_761;
/// However little memory is left, a filter may take this many boards from the budget's reserve.
const FEWEST_KEPT: usize = 4096;

pub(crate) struct Join<'a, const N: usize> {
    pub(crate) near: Half<'a, N>,
    pub(crate) far: Half<'a, N>,
    pub(crate) cells: &'a Cells,
    pub(crate) key_cells: usize,
    pub(crate) backend: Backend,
    pub(crate) most_in_a_filter: usize,
}

impl<const N: usize> Join<'_, N> {
    /// The least match in this share of the buckets. `report` is told how much is done.
    pub(super) fn first_match(
        &self,
        share: Share,
        resources: &Resources,
        report: impl Fn(f64) + Sync,
    ) -> Result<Option<Match>, Failure> {
        let room_for_each = resources.ledger.room_for_tables() / resources.workers.count() as u64;
        let affordable = usize::try_from(room_for_each / 2).unwrap_or(usize::MAX) / BYTES_PER_KEPT;
        let shared = Shared {
            near: &self.near,
            far: &self.far,
            backend: self.backend,
            clock: &resources.clock,
            most_kept: self.most_in_a_filter.min(affordable.max(FEWEST_KEPT)),
            boards: AtomicU64::new(0),
            whole_boards: AtomicU64::new(0),
        };
        let buckets = self.cells.keys(self.key_cells);
        let dealt_buckets = self.cells.keys(self.cells.key_cells_to_deal(share));
        let least = Mutex::new(None::<Match>);
        let search = |worker: &mut Worker, job: usize| {
            resources.clock.check()?;
            report(job as f64 / buckets as f64);
            let bucket = job as u64 * STEP % buckets;
            if !share.has(bucket % dealt_buckets) {
                return Ok(false);
            }
            let found =
                worker.first_match(&shared, &self.cells.tiles_of(bucket, self.key_cells))?;
            if let Some(found) = found {
                let mut first = least.lock().expect("no thread panicked");
                *first = Some(first.map_or(found, |first| first.min(found)));
            }
            // A later bucket may have a lesser match, so none ends the search.
            Ok::<_, Failure>(false)
        };
        let new_worker = || Worker::new(&resources.ledger);
        resources
            .workers
            .first_success(buckets as usize, new_worker, search)?;
        Ok(least.into_inner().expect("no thread panicked"))
    }
}
