//! The store in memory. It loses everything when it is dropped, and needs room for the whole group.
//!
//! Two versions of every shard would be two bits a board. So a new version takes the place of the
//! old one as soon as nothing will read that, and only the shards that wait are there twice.

use std::sync::OnceLock;

use super::layout::Sizes;
use super::levels::{Levels, Version};
use super::shard::{Block, Shard, Spares, Wanted};
use super::store::Store;
use crate::budget::Ledger;
use crate::error::{Result, Stop};

pub(super) struct MemoryStore {
    spares: Spares,
    /// By shard: the version that is read, and the new one that waits to replace it.
    current: Vec<Option<Kept>>,
    waiting: Vec<OnceLock<Kept>>,
}

struct Kept {
    distance: usize,
    shard: Shard,
}

impl MemoryStore {
    /// It has memory for every shard, and for `spares` more.
    pub(super) fn new(sizes: Sizes, spares: usize, ledger: &Ledger) -> Result<Self, Stop> {
        Ok(Self {
            spares: Spares::new(sizes.shards + spares, sizes, ledger)?,
            current: (0..sizes.shards).map(|_| None).collect(),
            waiting: (0..sizes.shards).map(|_| OnceLock::new()).collect(),
        })
    }
}

impl Store for MemoryStore {
    fn spares(&self) -> &Spares {
        &self.spares
    }

    fn read(&self, version: Version, wanted: Wanted, visit: &mut dyn FnMut(Block)) -> Result<()> {
        let current = self.current[version.shard].iter();
        let mut both = current.chain(self.waiting[version.shard].get());
        let kept = both.find(|kept| kept.distance == version.distance);
        let kept = kept.expect("a version is kept until its last reader is done");
        kept.shard.read(wanted, visit);
        Ok(())
    }

    fn write(&self, levels: &Levels, number: usize, shard: Shard) -> Result<()> {
        let distance = levels.next_distance();
        let is_first = self.waiting[number].set(Kept { distance, shard }).is_ok();
        assert!(is_first, "a level makes each shard once");
        Ok(())
    }

    fn release(&mut self, shards: &[usize]) {
        for &number in shards {
            if let Some(new) = self.waiting[number].take()
                && let Some(old) = self.current[number].replace(new)
            {
                self.spares.give_back(old.shard);
            }
        }
    }
}
