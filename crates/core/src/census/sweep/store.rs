//! Where a sweep keeps its shards. There is one sweep: a census in memory is only the case of a
//! store that is not on disk.

use super::labels::Labels;
use super::levels::{Levels, Version};
use super::shard::{Block, Shard, Spares, Wanted};
use crate::error::Result;

/// `memory.rs` has one store, and `disk/` the other.
pub(super) trait Store: Sync {
    fn spares(&self) -> &Spares;

    /// Visits some blocks of a shard, in order. After an error, what was visited is not to be
    /// trusted.
    fn read(&self, version: Version, wanted: Wanted, visit: &mut dyn FnMut(Block)) -> Result<()>;

    /// Keeps a shard's version of the next level. Its latest one can still be read.
    fn write(&self, levels: &Levels, number: usize, shard: Shard) -> Result<()>;

    /// Only after this are the written shards safe, and ready to be read.
    fn wait_for_writes(&self) -> Result<()> {
        Ok(())
    }

    /// Whether a version of the unfinished level was written already, by an earlier run or by
    /// another machine.
    fn has(&self, _version: Version) -> bool {
        false
    }

    /// The rest of this level will not read these shards.
    fn release(&mut self, _shards: &[usize]) {}

    /// A level is finished.
    fn commit(&mut self, _levels: &Levels, _labels: Option<&Labels>) -> Result<()> {
        Ok(())
    }
}
