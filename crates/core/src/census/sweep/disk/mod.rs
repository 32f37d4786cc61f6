//! The store on disk: a file for each version of a shard, and an index of the finished levels.
//!
//! A shard is finished once its file has its name, and a level once the index says so. A file's
//! contents follow from its name, so writing one twice is harmless. Each shard keeps two
//! files: its latest version, and its previous one, which its next is written over.
//!
//! - `open.rs` begins or resumes a sweep in a folder, if that has what `needs.rs` asks for.
//! - `census.rs` and `worker.rs` are what callers see.
//! - `folder.rs` and `publisher.rs` write files safely, and `file.rs` checks them.
//! - `name.rs` has their names, and `blocks.rs` and `index.rs` their contents.

mod blocks;
mod census;
mod file;
mod folder;
mod index;
mod name;
mod needs;
mod open;
mod publisher;
#[cfg(test)]
mod tests;
mod worker;

use std::collections::HashSet;
use std::hash::Hasher;
use std::path::Path;

use blocks::BlockCodec;
pub use census::StoredCensus;
use fnv::FnvHasher;
use folder::{Folder, Lock};
use name::Name;
pub(crate) use open::chain_to_store;
pub(super) use open::open;
use publisher::Publisher;
pub use worker::{ShardTask, ShardWorker};

use super::labels::Labels;
use super::layout::Sizes;
use super::levels::{Levels, Version};
use super::shard::{Block, Shard, Spares, Wanted};
use super::store::Store;
use crate::budget::Ledger;
use crate::error::{Result, Stop};
use crate::puzzle::Puzzle;

pub(super) struct DiskStore {
    folder: Folder,
    codec: BlockCodec,
    spares: Spares,
    publisher: Publisher,
    /// It is last, so that it outlives the last write. A worker has none: it relies on the lock of
    /// the run that sent its task.
    _lock: Option<Lock>,
}

impl DiskStore {
    fn new(
        folder: Folder,
        lock: Option<Lock>,
        sizes: Sizes,
        ledger: &Ledger,
    ) -> Result<Self, Stop> {
        Ok(Self {
            folder,
            codec: BlockCodec::new(sizes),
            spares: Spares::new(0, sizes, ledger)?,
            publisher: Publisher::default(),
            _lock: lock,
        })
    }

    /// Removes what killed runs and late workers left behind.
    fn tidy(&self, levels: &Levels) {
        let shards = 0..levels.histories.len();
        let versions_of = |it| {
            [
                levels.previous(it),
                levels.latest(it),
                Some(levels.next(it)),
            ]
        };
        let needed: HashSet<Version> = shards.flat_map(versions_of).flatten().collect();
        let is_needed = |name: &Name| matches!(name, Name::Shard(it) if needed.contains(it));
        for name in self.folder.own_files().filter(|name| !is_needed(name)) {
            self.folder.remove(name);
        }
    }
}

impl Store for DiskStore {
    fn spares(&self) -> &Spares {
        &self.spares
    }

    fn read(&self, version: Version, wanted: Wanted, visit: &mut dyn FnMut(Block)) -> Result<()> {
        self.folder.read(Name::Shard(version), |input| {
            self.codec.read(input, version, wanted, visit)
        })
    }

    fn write(&self, levels: &Levels, number: usize, shard: Shard) -> Result<()> {
        let version = levels.next(number);
        let obsolete = levels.previous(number).map(Name::Shard);
        let draft = self.folder.draft(Name::Shard(version), obsolete, |out| {
            self.codec.write(out, version, &shard)
        })?;
        self.spares.give_back(shard);
        self.publisher.begin(&self.folder, draft)
    }

    fn wait_for_writes(&self) -> Result<()> {
        self.publisher.wait()
    }

    fn has(&self, version: Version) -> bool {
        self.folder.has(Name::Shard(version))
    }

    fn commit(&mut self, levels: &Levels, labels: Option<&Labels>) -> Result<()> {
        // The index must not outlast a power cut unless the shards that it names do.
        self.folder.sync()?;
        let contents = |out: &mut file::Writer| index::write(out, levels, labels);
        let draft = self.folder.draft(Name::Index, None, contents)?;
        self.folder.publish(draft)?;
        // And the next level writes over shards that the old index names.
        self.folder.sync()?;
        self.tidy(levels);
        Ok(())
    }
}

/// The folder for a puzzle's store. Its fingerprint covers the start and the moves, without names.
fn folder_for(puzzle: &Puzzle, path: &Path) -> Folder {
    let mut hasher = FnvHasher::default();
    hasher.write(&(puzzle.cells() as u64).to_le_bytes());
    hasher.write(&puzzle.start().cells);
    for gather in puzzle.perms() {
        hasher.write(&gather);
    }
    Folder::new(path, hasher.finish())
}
