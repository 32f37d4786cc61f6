//! Beginning or resuming a sweep in a folder, once the memory and the disk are known to suffice.

use std::path::Path;

use super::blocks::BlockCodec;
use super::file::{BUFFER_BYTES, FRAME_BYTES};
use super::folder::{Folder, Name};
use super::{DiskStore, folder_for, index};
use crate::amounts::grouped;
use crate::budget::Resources;
use crate::census::count_boards::by_group;
use crate::census::result::CensusOptions;
use crate::census::sweep::MOST_BOARDS;
use crate::census::sweep::labels::Labels;
use crate::census::sweep::layout::{Edge, Layout, Sizes};
use crate::census::sweep::levels::{History, Levels};
use crate::census::sweep::maker::ShardMaker;
use crate::census::sweep::run::Sweep;
use crate::census::sweep::schedule::Schedule;
use crate::census::sweep::shard::Shard;
use crate::census::sweep::store::Store;
use crate::error::{Error, Result, refuse};
use crate::group::{Chain, ChainBuilder, Size};
use crate::perm::vector::Backend;
use crate::puzzle::Puzzle;

/// A file system gives out space in units of about this many bytes.
const ALLOCATION_UNIT: u64 = 4096;

/// The chain of a puzzle's group, if a store can serve the puzzle.
pub(crate) fn chain_to_store(puzzle: &Puzzle, resources: &Resources) -> Result<Chain> {
    let mut builder = ChainBuilder::new(puzzle.perms());
    let is_within_limit = match builder.finish_unless_above(MOST_BOARDS, resources)? {
        Size::Exactly(chain) if by_group(puzzle, chain, resources)? != Some(chain.order()) => {
            refuse!(
                "a store serves only puzzles whose tiles can be told apart, and this one has \
                 identical tiles that can change places"
            )
        }
        Size::Exactly(chain) => chain.order_as_float() <= MOST_BOARDS,
        Size::AtLeast(_) => false,
    };
    if !is_within_limit {
        let limit = grouped(MOST_BOARDS);
        refuse!("the moves make more than the limit of {limit} permutations for a store");
    }
    Ok(builder.into_chain(resources)?)
}

/// The most that a store's files can take: two of each shard, and two of the index.
pub(super) fn disk_needed(sizes: &Sizes, labels: Option<&Labels>) -> u64 {
    let on_disk = |contents: u64| (contents + FRAME_BYTES).next_multiple_of(ALLOCATION_UNIT);
    let labels = labels.map_or(0, |labels| labels.entries().count());
    let index = ALLOCATION_UNIT as usize + sizes.shards * size_of::<History>() + 4 * labels;
    2 * (sizes.shards as u64 * on_disk(BlockCodec::most_bytes(sizes)) + on_disk(index as u64))
}

/// How many shards can be made at once, beside `others` bytes. It fails if not even one can.
pub(super) fn shards_at_once(sizes: &Sizes, others: usize, resources: &Resources) -> Result<usize> {
    let for_edges = sizes.cosets_per_shard * size_of::<Edge>();
    let for_each = Shard::bytes(sizes) + for_edges + BUFFER_BYTES;
    let ledger = &resources.ledger;
    match ledger.room_for_tables().saturating_sub(others as u64) / for_each as u64 {
        0 => Err(Error::TooLarge {
            needed: (ledger.table_limit() - ledger.room_for_tables()) as f64
                + (others + for_each) as f64,
            budget: ledger.budget(),
            can_be_stored: false,
        }),
        shards => Ok(shards.try_into().unwrap_or(usize::MAX)),
    }
}

/// A sweep that has at least counted the start. `gathers` has any boards to label.
pub(in crate::census::sweep) fn open(
    puzzle: &Puzzle,
    layout: Box<dyn Layout>,
    path: &Path,
    options: CensusOptions,
    gathers: Option<&[u8]>,
    resources: &Resources,
) -> Result<Sweep<DiskStore>> {
    let sizes = layout.sizes();
    let moves = puzzle.perms();
    let label = |gathers| Labels::new(&*layout, gathers, puzzle.cells(), resources);
    let mut labels = gathers.map(label).transpose()?;
    let for_tables =
        ShardMaker::bytes(&sizes, moves.len()) + options.bytes_for_lists(puzzle, sizes.boards());
    let threads = shards_at_once(&sizes, for_tables, resources)?;
    let mut resources = resources.within(None);
    resources.workers = resources.workers.at_most(threads);

    let folder = folder_for(puzzle, path);
    let needed = disk_needed(&sizes, labels.as_ref());
    let check_room = |folder: &Folder| match folder.room()? {
        room if room < needed => Err(Error::DiskTooSmall { needed, room }),
        _ => Ok(()),
    };
    // A store that cannot be begun leaves no trace.
    if !folder.has(Name::Index) {
        check_room(&folder)?;
    }
    let lock = folder.lock()?;
    let mut store = DiskStore::new(folder, Some(lock), sizes, &resources.ledger)?;
    let levels = resume_or_begin(&mut store, sizes.shards, labels.as_mut())?;

    let mut sweep = Sweep {
        puzzle: puzzle.clone(),
        options,
        schedule: Schedule::new(&*layout, &moves, sizes.shards),
        maker: ShardMaker::new(layout, moves, Backend::fastest(), &resources)?,
        resources,
        store,
        levels,
        labels,
        listed: None,
    };
    if sweep.levels.next_distance() == 0 {
        sweep.make_level()?;
    }
    if !sweep.is_done() {
        check_room(&sweep.store.folder)?;
        sweep
            .resources
            .report_disk_needed(sweep.levels.next_distance(), needed);
    }
    Ok(sweep)
}

fn resume_or_begin(
    store: &mut DiskStore,
    shards: usize,
    labels: Option<&mut Labels>,
) -> Result<Levels> {
    let folder = &store.folder;
    let has_shards = folder
        .own_files()
        .any(|name| matches!(name, Name::Shard(_)));
    // Shards without an index may be days of work, so the lack is an error and no fresh start.
    if !folder.has(Name::Index) && !has_shards {
        let levels = Levels::none(shards);
        store.commit(&levels, labels.as_deref())?;
        return Ok(levels);
    }
    let (levels, has_same_boards) = folder.read(Name::Index, |input| {
        let levels = index::read_levels(input, shards)?;
        Ok((levels, index::read_labels(input, labels)?))
    })?;
    if !has_same_boards {
        return Err(folder.refusal(
            "a store keeps only its last level, so it cannot change the boards whose distances it \
             finds, nor between those and plain counts: use another folder",
        ));
    }
    // The run that wrote this index may have ended before it was safe from a power cut.
    folder.sync()?;
    store.tidy(&levels);
    Ok(levels)
}
