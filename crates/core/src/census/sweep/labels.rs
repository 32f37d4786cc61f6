//! The distances of given boards. They need no table: a board's distance is that of the first level
//! after which its bit is set.

use super::layout::{Layout, Sizes};
use super::levels::Version;
use super::shard::{Wanted, has_bit};
use super::store::Store;
use crate::budget::{Pages, Resources};
use crate::error::{Error, Result, Stop};

/// The boards that one thread looks up at a time.
const BOARDS_PER_JOB: usize = 4096;
/// A label's `address` is its coset × this + its bit.
const COSET_UNIT: u64 = 1 << 16;
const NOT_IN_GROUP: u64 = u64::MAX;
const NOT_FOUND: u32 = u32::MAX;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Label {
    address: u64,
    /// Its place in the caller's list.
    board: u32,
    distance: u32,
}

impl Label {
    fn coset(&self) -> usize {
        (self.address / COSET_UNIT) as usize
    }

    fn bit(&self) -> usize {
        (self.address % COSET_UNIT) as usize
    }
}

pub(super) struct Labels {
    /// By address, so that a shard's labels are together, and in the order of its blocks.
    sorted: Pages<Label>,
    /// How many of them, from the first, are of boards in the group.
    reachable: usize,
}

impl Labels {
    /// `gathers` has the boards end to end.
    pub(super) fn new(
        layout: &dyn Layout,
        gathers: &[u8],
        cells: usize,
        resources: &Resources,
    ) -> Result<Self, Stop> {
        // A list too long to be numbered in 32 bits would take over 64 GiB here.
        let count = u32::try_from(gathers.len() / cells).map_err(|_| Stop::Memory)?;
        let mut sorted = Pages::<Label>::zeroed(count as usize, &resources.ledger)?;
        let workers = &resources.workers;
        workers.for_each_chunk(&mut sorted, BOARDS_PER_JOB, |job, labels| {
            for (board, label) in (job * BOARDS_PER_JOB..).zip(labels) {
                let address = layout.address_of(&gathers[board * cells..][..cells]);
                let packed = address.map(|it| it.coset as u64 * COSET_UNIT + it.bit as u64);
                *label = Label {
                    address: packed.unwrap_or(NOT_IN_GROUP),
                    board: board as u32,
                    distance: NOT_FOUND,
                };
            }
            resources.clock.check()
        })?;
        sorted.sort_unstable_by_key(|label| label.address);
        let reachable = sorted.partition_point(|label| label.address != NOT_IN_GROUP);
        Ok(Self { sorted, reachable })
    }

    /// Labels the boards that are new in these versions, which are sorted by shard.
    pub(super) fn update(
        &mut self,
        store: &impl Store,
        versions: &[Version],
        sizes: &Sizes,
        resources: &Resources,
    ) -> Result<()> {
        let mut jobs = Vec::new();
        let mut rest = &mut self.sorted[..self.reachable];
        for &version in versions {
            let start_of = |shard: usize| {
                rest.partition_point(|label| label.coset() < shard * sizes.cosets_per_shard)
            };
            let (start, end) = (start_of(version.shard), start_of(version.shard + 1));
            let labels;
            (labels, rest) = rest[start..].split_at_mut(end - start);
            if labels.iter().any(|label| label.distance == NOT_FOUND) {
                jobs.push((version, labels));
            }
        }
        resources.workers.map(&mut jobs, |(version, labels)| {
            resources.clock.check()?;
            let first_coset = version.shard * sizes.cosets_per_shard;
            // Nothing is labelled until the whole shard is known to be sound.
            let mut found = Vec::new();
            let mut unread = labels.iter_mut().peekable();
            store.read(*version, Wanted::Changed, &mut |block| {
                let coset = first_coset + block.coset;
                while let Some(label) = unread.next_if(|label| label.coset() <= coset) {
                    let is_waiting = label.coset() == coset && label.distance == NOT_FOUND;
                    if is_waiting && has_bit(block.bits, label.bit()) {
                        found.push(label);
                    }
                }
            })?;
            for label in found {
                label.distance = version.distance as u32;
            }
            Ok::<_, Error>(())
        })?;
        Ok(())
    }

    /// The places in the caller's list of the reachable boards that are not yet found.
    pub(super) fn not_found(&self) -> impl Iterator<Item = usize> {
        let reachable = self.sorted[..self.reachable].iter();
        let waiting = reachable.filter(|label| label.distance == NOT_FOUND);
        waiting.map(|label| label.board as usize)
    }

    /// In the order of the caller's list.
    pub(super) fn distances(&self) -> Vec<Option<u32>> {
        let mut distances = vec![None; self.sorted.len()];
        for label in self.sorted.iter().filter(|it| it.distance != NOT_FOUND) {
            distances[label.board as usize] = Some(label.distance);
        }
        distances
    }

    /// Each reachable board's address and distance so far, by address: what a store keeps.
    pub(super) fn entries(&self) -> impl Iterator<Item = (u64, u32)> {
        let reachable = self.sorted[..self.reachable].iter();
        reachable.map(|label| (label.address, label.distance))
    }

    /// The distances of [`entries`](Self::entries), for a store to restore.
    pub(super) fn distances_mut(&mut self) -> impl Iterator<Item = &mut u32> {
        let reachable = self.sorted[..self.reachable].iter_mut();
        reachable.map(|label| &mut label.distance)
    }
}
