//! Making a stored census's shards on another machine.

use std::path::Path;

use super::name::Name;
use super::needs::shards_at_once;
use super::open::chain_to_store;
use super::{DiskStore, folder_for, index};
use crate::budget::{Budget, Resources};
use crate::census::sweep::layout::{Cut, layout_for};
use crate::census::sweep::maker::ShardMaker;
use crate::census::sweep::store::Store;
use crate::error::Result;
use crate::perm::vector::Backend;
use crate::puzzle::Puzzle;

/// Some shards of one level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShardTask {
    /// The distance of the level.
    pub distance: usize,
    /// The shards' numbers, from 0.
    pub shards: Vec<usize>,
}

/// Runs the tasks of a [`StoredCensus`](crate::StoredCensus), on any machine that has its folder.
/// It holds a puzzle's tables, so keep it from one task to the next.
///
/// ```
/// use magicboard_core::{Budget, CensusOptions, Puzzle, ShardWorker, StoredCensus};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let folder = folder.path();
/// let (puzzle, budget) = (Puzzle::named("pancake:4")?, Budget::default());
/// let mut census = StoredCensus::open(&puzzle, folder, CensusOptions::default(), &budget)?;
/// let worker = ShardWorker::new(&puzzle, &budget)?;
/// while let tasks @ [_, ..] = &census.tasks()?[..] {
///     let mut gains = Vec::new();
///     for task in tasks {
///         gains.extend(worker.run(folder, task, &budget)?); // on any machine
///     }
///     census.finish_level(&gains)?;
/// }
/// assert_eq!(census.into_census(None)?.counts, [1, 3, 6, 11, 3]);
/// # Ok::<(), magicboard_core::Error>(())
/// ```
pub struct ShardWorker {
    pub(super) puzzle: Puzzle,
    pub(super) maker: ShardMaker,
}

impl ShardWorker {
    /// Builds the puzzle's tables, within the budget.
    pub fn new(puzzle: &Puzzle, budget: &Budget) -> Result<Self> {
        let resources = Resources::new(budget);
        let chain = chain_to_store(puzzle, &resources)?;
        let layout = layout_for(&puzzle.perms(), &chain, Cut::ON_DISK);
        Ok(Self {
            puzzle: puzzle.clone(),
            maker: ShardMaker::new(layout, puzzle.perms(), Backend::fastest(), &resources)?,
        })
    }

    /// Makes a task's shards on the calling thread, and gives how many boards each one gains.
    ///
    /// It is harmless to run a task twice, even at once. A task whose level is finished already
    /// changes nothing, and gives no gains.
    pub fn run(&self, folder: &Path, task: &ShardTask, budget: &Budget) -> Result<Vec<u64>> {
        let resources = Resources::new(budget);
        let sizes = self.maker.sizes;
        let for_tables = ShardMaker::bytes(&sizes, self.puzzle.move_names().len());
        shards_at_once(&sizes, for_tables, &resources)?;
        let folder = folder_for(&self.puzzle, folder);
        let store = DiskStore::new(folder, None, sizes, &resources.ledger)?;
        let read_levels = || {
            store
                .folder
                .read(Name::Index, |input| index::read_levels(input, sizes.shards))
        };

        let levels = read_levels()?;
        if levels.next_distance() > task.distance {
            return Ok(Vec::new());
        }
        if levels.next_distance() < task.distance
            || task.shards.iter().any(|&it| it >= sizes.shards)
        {
            return Err(store
                .folder
                .refusal("this store is not the one that the task is for"));
        }
        let make = |&shard| self.maker.make(&store, &levels, shard, &resources.clock);
        let gains = task.shards.iter().map(make).collect();
        match store.wait_for_writes().and(gains) {
            // A twin of this task finished first, and later levels have replaced its sources.
            Err(_) if read_levels()?.next_distance() > task.distance => Ok(Vec::new()),
            made => made,
        }
    }
}
