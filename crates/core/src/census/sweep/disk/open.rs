//! Beginning or resuming a sweep in a folder, once the memory and the disk are known to suffice.

use std::io::ErrorKind;
use std::path::Path;

use super::name::Name;
use super::needs::{DiskNeeds, shards_at_once};
use super::{DiskStore, folder_for, index};
use crate::amounts::grouped;
use crate::budget::Resources;
use crate::census::count_boards::by_group;
use crate::census::result::CensusOptions;
use crate::census::sweep::MOST_BOARDS;
use crate::census::sweep::labels::Labels;
use crate::census::sweep::layout::Layout;
use crate::census::sweep::levels::Levels;
use crate::census::sweep::maker::ShardMaker;
use crate::census::sweep::run::Sweep;
use crate::census::sweep::schedule::Schedule;
use crate::census::sweep::store::Store;
use crate::error::{Error, Result, refuse};
use crate::group::{Chain, ChainBuilder, Size};
use crate::perm::vector::Backend;
use crate::puzzle::Puzzle;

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
    let disk = DiskNeeds::new(sizes, moves.len(), options, labels.as_ref());
    // A store that cannot be begun leaves no trace.
    if !folder.has(Name::Index) {
        disk.check(&folder, 0)?;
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
        let needed = disk.check(&sweep.store.folder, sweep.levels.boards())?;
        sweep
            .resources
            .report_disk_needed(sweep.levels.next_distance(), needed);
    }
    Ok(sweep)
}

fn resume_or_begin(
    store: &mut DiskStore,
    shards: usize,
    mut labels: Option<&mut Labels>,
) -> Result<Levels> {
    let folder = &store.folder;
    let read = folder.read(Name::Index, |input| {
        let levels = index::read_levels(input, shards)?;
        Ok((levels, index::read_labels(input, labels.as_deref_mut())?))
    });
    let has_no_index = matches!(
        &read,
        Err(Error::Store { source: Some(error), .. }) if error.kind() == ErrorKind::NotFound
    );
    // Shards without an index may be days of work, so they are an error and no fresh start.
    if has_no_index && !folder.own_files().any(|it| matches!(it, Name::Shard(_))) {
        let levels = Levels::none(shards);
        store.commit(&levels, labels.as_deref())?;
        return Ok(levels);
    }
    let (levels, has_same_boards) = read?;
    if !has_same_boards {
        return Err(folder.refusal(
            "this store was begun with another list of boards, or with none, and keeps only its last \
             level: use another folder",
        ));
    }
    // The run that wrote this index may have ended before it was safe from a power cut.
    folder.sync()?;
    store.tidy(&levels);
    Ok(levels)
}
