//! The disk and the memory that a stored sweep needs.

use super::blocks::BlockCodec;
use super::file::{BUFFER_BYTES, FRAME_BYTES};
use super::folder::Folder;
use crate::budget::Resources;
use crate::census::result::CensusOptions;
use crate::census::sweep::labels::Labels;
use crate::census::sweep::layout::{Edge, Sizes};
use crate::census::sweep::levels::History;
use crate::census::sweep::shard::Shard;
use crate::error::{Error, Result};

/// A file system gives out space in units of about this many bytes.
const ALLOCATION_UNIT: u64 = 4096;

/// What a store's size depends on.
pub(super) struct DiskNeeds {
    sizes: Sizes,
    /// The most boards that it can come to hold.
    most_boards: u64,
    index_bytes: u64,
}

impl DiskNeeds {
    pub(super) fn new(
        sizes: Sizes,
        move_count: usize,
        options: CensusOptions,
        labels: Option<&Labels>,
    ) -> Self {
        // A board has one neighbour for each move, so a level multiplies the boards by at most this.
        let growth = move_count as u64 + 1;
        let levels = options.max_moves.and_then(|it| u32::try_from(it).ok());
        let labels = labels.map_or(0, |labels| labels.entries().count());
        let for_lists = sizes.shards * size_of::<History>() + labels * size_of::<u32>();
        Self {
            sizes,
            most_boards: growth.saturating_pow(levels.unwrap_or(u32::MAX)),
            index_bytes: ALLOCATION_UNIT + for_lists as u64,
        }
    }

    /// The most that its files can take once `counted` boards are in it: two of each shard, and two
    /// of the index. It fails if the folder has not that much room.
    pub(super) fn check(&self, folder: &Folder, counted: u64) -> Result<u64> {
        let sizes = &self.sizes;
        let bits = (sizes.shards * sizes.cosets_per_shard * sizes.block.bits()) as u64;
        let exceptions = self.most_boards.min(bits - counted);
        let contents = BlockCodec::most_bytes(sizes, exceptions) + self.index_bytes;
        let files = sizes.shards as u64 + 1;
        let needed = 2 * (contents + files * (FRAME_BYTES + ALLOCATION_UNIT));
        match folder.room()? {
            room if room < needed => Err(Error::DiskTooSmall { needed, room }),
            _ => Ok(needed),
        }
    }
}

/// How many shards can be made at once, beside `others` bytes. It fails if not even one can.
pub(super) fn shards_at_once(sizes: &Sizes, others: usize, resources: &Resources) -> Result<usize> {
    let for_edges = sizes.cosets_per_shard * size_of::<Edge>();
    let for_each = (Shard::bytes(sizes) + for_edges + BUFFER_BYTES) as u64;
    let ledger = &resources.ledger;
    let taken = ledger.table_limit() - ledger.room_for_tables() + others as u64;
    match ledger.table_limit().saturating_sub(taken) / for_each {
        0 => Err(Error::TooLarge {
            needed: (taken + for_each) as f64,
            budget: ledger.budget(),
            can_be_stored: false,
        }),
        shards => Ok(shards.try_into().unwrap_or(usize::MAX)),
    }
}
