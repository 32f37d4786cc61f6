//! One thread's work on one bucket: finding each half's boards in it, and the memory to match them.

use super::half::Half;
use super::matcher::{BYTES_PER_BOARD_IN_A_FILTER, Buffers, Match, Matcher, Shared, Side};
use super::runs::Run;
use crate::budget::{Lease, Ledger};
use crate::error::Stop;

/// One thread's buffers, which serve bucket after bucket.
pub(super) struct Worker {
    offsets: Vec<u32>,
    near_runs: Vec<Run>,
    far_runs: Vec<Run>,
    buffers: Buffers,
    lease: Lease,
}

impl Worker {
    pub(super) fn new(ledger: &Ledger) -> Self {
        Self {
            offsets: Vec::new(),
            near_runs: Vec::new(),
            far_runs: Vec::new(),
            buffers: Buffers::default(),
            lease: ledger.empty_lease(),
        }
    }

    /// The least match among the boards that have these tiles in the key cells.
    pub(super) fn least_match(
        &mut self,
        [near, far]: [&Half; 2],
        tiles: &[usize],
        shared: &Shared,
    ) -> Result<Option<Match>, Stop> {
        let has_a_tile_twice = (1..tiles.len()).any(|later| tiles[..later].contains(&tiles[later]));
        if has_a_tile_twice {
            return Ok(None);
        }
        let most_runs = near.run_finder.most_runs() + far.run_finder.most_runs();
        // A list that grows may be twice as long as it need be.
        let run_bytes = 2 * most_runs * (size_of::<Run>() + size_of::<u32>());
        self.lease
            .grow_to(run_bytes + self.buffers.capacity() * BYTES_PER_BOARD_IN_A_FILTER)?;

        let offsets = &mut self.offsets;
        far.run_finder.find(tiles, offsets, &mut self.far_runs);
        if self.far_runs.is_empty() {
            return Ok(None);
        }
        near.run_finder.find(tiles, offsets, &mut self.near_runs);
        let near = Side::new(near, &self.near_runs);
        let far = Side::new(far, &self.far_runs);
        let matcher = Matcher::new(near, far, shared);

        let kept = matcher.boards_to_keep();
        if kept > self.buffers.capacity() {
            self.lease
                .grow_to(run_bytes + kept * BYTES_PER_BOARD_IN_A_FILTER)?;
            self.buffers.resize(kept);
        }
        matcher.least_match(&mut self.buffers)
    }
}
