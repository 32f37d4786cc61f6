//! A census that keeps its work in a folder, taken here or by a cluster.

use std::path::Path;

use super::name::Name;
use super::open::{chain_to_store, open};
use super::{DiskStore, ShardTask};
use crate::budget::{Budget, Resources};
use crate::census::result::{Census, CensusOptions};
use crate::census::sweep::layout::{Cut, layout_for};
use crate::census::sweep::run::Sweep;
use crate::census::sweep::store::Store;
use crate::error::{Error, Result, Stop};
use crate::puzzle::Puzzle;

/// A task costs a scheduler such as Dask's about 10 ms, and this much of the bitmap takes 100.
/// From 14 cells up, one shard is more.
const BYTES_PER_TASK: usize = 56 << 20;
/// But a level has this many tasks if it can, to keep the workers busy.
const FEWEST_TASKS: usize = 8;

/// A census that keeps its work in a folder. It need not fit in memory, and after a crash it goes
/// on from the last finished shard. No other can use the folder until this one is dropped.
///
/// ```
/// use magicboard_core::{Budget, CensusOptions, Puzzle, StoredCensus};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let folder = folder.path();
/// let (puzzle, budget) = (Puzzle::magic_board(), Budget::default());
/// let options = CensusOptions::default();
/// let part = StoredCensus::open(&puzzle, folder, options.max_moves(5), &budget)?.finish()?;
/// assert_eq!(part.counts, [1, 3, 7, 14, 26, 51]);
///
/// // This goes on from distance 6.
/// let whole = StoredCensus::open(&puzzle, folder, options, &budget)?.finish()?;
/// assert_eq!(whole.boards(), 40_320);
/// # Ok::<(), magicboard_core::Error>(())
/// ```
///
/// [`ShardWorker`](crate::ShardWorker) shows how machines that share the folder divide the work.
pub struct StoredCensus(pub(super) Sweep<DiskStore>);

impl StoredCensus {
    /// Begins a census in `folder`, which is made if need be, or resumes the one that is there.
    /// The budget lasts until it is finished, and is told the [disk that is
    /// needed](crate::Progress::disk_needed).
    ///
    /// It fails at once if identical tiles can change places, if the disk may not have room, or if
    /// the memory does not hold one shard.
    pub fn open(
        puzzle: &Puzzle,
        folder: &Path,
        options: CensusOptions,
        budget: &Budget,
    ) -> Result<Self> {
        let resources = Resources::new(budget);
        let chain = chain_to_store(puzzle, &resources)?;
        let layout = layout_for(&puzzle.perms(), &chain, Cut::ON_DISK);
        open(puzzle, layout, folder, options, None, &resources).map(Self)
    }

    /// Does all the work that is left, on this machine. Any stop keeps the finished levels.
    pub fn finish(mut self) -> Result<Census> {
        let stopped = self.0.run()?;
        self.into_census(stopped)
    }

    /// The work of the next level: a task for each shard that may gain, except that small shards
    /// share one. There are none once the census is done.
    pub fn tasks(&mut self) -> Result<Vec<ShardTask>> {
        if self.0.is_done() {
            return Ok(Vec::new());
        }
        self.0.resources.clock.check()?;
        self.0.report_progress();
        let distance = self.0.levels.next_distance();
        let shards = self.shards_to_make();
        let bytes = shards.len() * self.0.maker.sizes.bitmap_bytes_per_shard();
        let count = (bytes / BYTES_PER_TASK).max(FEWEST_TASKS).min(shards.len());
        let start_of = |task: usize| task * shards.len() / count;
        let task = |task| ShardTask {
            distance,
            shards: shards[start_of(task)..start_of(task + 1)].into(),
        };
        Ok((0..count).map(task).collect())
    }

    /// Finishes the next level, given the gains from all its [`tasks`](Self::tasks), end to end.
    pub fn finish_level(&mut self, gains: &[u64]) -> Result<()> {
        let shards = self.shards_to_make();
        let Sweep { levels, store, .. } = &self.0;
        let has_file = |(&shard, &gain)| store.has(levels.next(shard)) == (gain > 0);
        let agree = gains.len() == shards.len() && shards.iter().zip(gains).all(has_file);
        if !agree || gains.iter().all(|&gain| gain == 0) {
            let cause = "the results of this level's tasks do not match the files in this folder";
            return Err(store.folder.refusal(cause));
        }
        self.0.add_level(|_, _| Ok(gains.into()))
    }

    /// The finished levels. `stopped` is why there are no more, if the budget is the reason.
    pub fn into_census(mut self, mut stopped: Option<Stop>) -> Result<Census> {
        if self.0.options.farthest > 0 && self.0.listed.is_none() && stopped.is_none() {
            self.check_can_list()?;
            match self.0.list_last_level() {
                Err(Error::Stopped(stop)) => stopped = Some(stop),
                listed => listed?,
            }
        }
        Ok(self.0.into_census(stopped))
    }

    /// On disk a level is a single wave.
    fn shards_to_make(&self) -> Vec<usize> {
        self.0.tasks_in(&self.0.schedule.waves[0])
    }

    /// A level's boards are the difference of two versions, and a later level replaces the older.
    fn check_can_list(&self) -> Result<()> {
        let Sweep { levels, store, .. } = &self.0;
        let last = levels.next_distance() - 1;
        let changed =
            (0..levels.histories.len()).filter(|&it| levels.if_just_changed(it).is_some());
        let mut older = changed.filter_map(|shard| levels.previous(shard));
        let is_past = self.0.options.max_moves.is_some_and(|wanted| wanted < last);
        if is_past || !older.all(|version| store.folder.has(Name::Shard(version))) {
            let cause = "this store has gone past that distance, and cannot list the boards at it";
            return Err(store.folder.refusal(cause));
        }
        Ok(())
    }
}
