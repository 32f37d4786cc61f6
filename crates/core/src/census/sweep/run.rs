//! A sweep under way: level after level, each a map over the shards that need work.

use std::collections::BTreeMap;

use super::farthest::Farthest;
use super::labels::Labels;
use super::levels::Levels;
use super::maker::ShardMaker;
use super::schedule::Schedule;
use super::store::Store;
use crate::budget::{Lease, Resources};
use crate::census::result::{Census, CensusOptions};
use crate::error::{Error, Result, Stop};
use crate::puzzle::{Board, Puzzle};

pub(super) struct Sweep<S> {
    pub(super) puzzle: Puzzle,
    pub(super) options: CensusOptions,
    pub(super) resources: Resources,
    pub(super) maker: ShardMaker,
    pub(super) schedule: Schedule,
    pub(super) store: S,
    pub(super) levels: Levels,
    /// If there are boards to label, the sweep ends with the last of them.
    pub(super) labels: Option<Labels>,
    /// Those of the last level, if this run has listed them.
    pub(super) listed: Option<Listed>,
}

/// A level's lowest boards.
pub(super) struct Listed {
    boards: Vec<Board>,
    /// Why they are fewer than were asked for, if they are.
    shortfall: Option<Stop>,
    _lease: Lease,
}

impl From<Farthest<'_>> for Listed {
    fn from(Farthest { lowest, .. }: Farthest) -> Self {
        let shortfall = lowest.shortfall;
        let (boards, _lease) = lowest.into_boards();
        Self {
            boards,
            shortfall,
            _lease,
        }
    }
}

impl<S: Store + Send> Sweep<S> {
    /// Makes every level that is wanted. A stop by the budget is no failure, and is returned.
    pub(super) fn run(&mut self) -> Result<Option<Stop>> {
        let workers = self.resources.workers.clone();
        let result = workers.enter(|| {
            while !self.is_done() {
                self.make_level()?;
            }
            Ok(())
        });
        match result {
            Ok(()) => Ok(None),
            Err(Error::Stopped(stop)) => Ok(Some(stop)),
            Err(error) => Err(error),
        }
    }

    pub(super) fn is_done(&self) -> bool {
        let Some(last_distance) = self.levels.next_distance().checked_sub(1) else {
            return false;
        };
        let has_all = |labels: &Labels| labels.not_found().next().is_none();
        self.is_complete()
            || !self.options.goes_past(last_distance)
            || self.labels.as_ref().is_some_and(has_all)
    }

    fn is_complete(&self) -> bool {
        self.levels.boards() == self.maker.sizes.boards()
    }

    pub(super) fn report_progress(&self) {
        let fraction = self.levels.boards() as f64 / self.maker.sizes.boards() as f64;
        self.resources
            .report(self.levels.next_distance(), Some(fraction));
    }

    /// Those of a wave's shards to which the next level may add.
    pub(super) fn tasks_in(&self, wave: &[usize]) -> Vec<usize> {
        let needs_work = |&shard: &usize| self.maker.needs_work(&self.levels, shard);
        wave.iter().copied().filter(needs_work).collect()
    }

    /// Makes the next level on this machine's threads.
    pub(super) fn make_level(&mut self) -> Result<()> {
        self.report_progress();
        self.add_level(|sweep, shards| {
            let Resources { workers, clock, .. } = &sweep.resources;
            workers.map(shards, |&mut shard| {
                sweep.maker.make(&sweep.store, &sweep.levels, shard, clock)
            })
        })
    }

    /// Adds a level. For each wave, `make` sees that its shards are made, and gives their gains.
    pub(super) fn add_level(
        &mut self,
        make: impl Fn(&Self, &mut [usize]) -> Result<Vec<u64>>,
    ) -> Result<()> {
        let Resources { ledger, clock, .. } = &self.resources;
        let (layout, wanted) = (&*self.maker.layout, self.options.farthest);
        let mut farthest =
            (wanted > 0).then(|| Farthest::new(&self.puzzle, layout, wanted, ledger));
        let mut gains = Vec::new();
        for (wave, done_with) in self.schedule.waves.iter().zip(&self.schedule.done_after) {
            let mut shards = self.tasks_in(wave);
            let made = make(self, &mut shards)?;
            self.store.wait_for_writes()?;
            let of_wave = shards.into_iter().zip(made).filter(|&(_, gain)| gain > 0);
            let of_wave: BTreeMap<usize, u64> = of_wave.collect();
            // The new versions are looked at now, while they are likely to be in a cache.
            let versions: Vec<_> = of_wave.keys().map(|&it| self.levels.next(it)).collect();
            if let Some(labels) = &mut self.labels {
                labels.update(&self.store, &versions, &self.maker.sizes, &self.resources)?;
            }
            if let Some(farthest) = &mut farthest {
                for &new in &versions {
                    farthest.offer(&self.store, self.levels.latest(new.shard), new, clock)?;
                }
            }
            gains.extend(of_wave);
            self.store.release(done_with);
        }
        let histories = self.levels.histories.clone();
        self.levels.add(&gains);
        if let Err(error) = self.store.commit(&self.levels, self.labels.as_ref()) {
            // Going on from this level would write over shards that the store still relies on.
            self.levels.counts.pop();
            self.levels.histories = histories;
            return Err(error);
        }
        self.listed = farthest.map(Listed::from);
        Ok(())
    }

    /// Lists the lowest boards of a level that an earlier run finished. The store must still have
    /// each shard's previous version.
    pub(super) fn list_last_level(&mut self) -> Result<()> {
        let Resources { ledger, clock, .. } = &self.resources;
        let (layout, wanted) = (&*self.maker.layout, self.options.farthest);
        let mut farthest = Farthest::new(&self.puzzle, layout, wanted, ledger);
        for shard in 0..self.maker.sizes.shards {
            if let Some(new) = self.levels.if_just_changed(shard) {
                farthest.offer(&self.store, self.levels.previous(shard), new, clock)?;
            }
        }
        self.listed = Some(farthest.into());
        Ok(())
    }

    /// The finished levels, as far as they were asked for.
    pub(super) fn into_census(self, stopped: Option<Stop>) -> Census {
        let mut census = Census::of_start(&self.puzzle, self.options);
        let made = self.levels.counts.len();
        let last_wanted = self.options.max_moves.unwrap_or(usize::MAX);
        let wanted = made.min(last_wanted.saturating_add(1));
        if wanted > 0 {
            census.complete = wanted == made && self.is_complete();
            census.counts = self.levels.counts[..wanted].into();
            census.farthest.clear();
        }
        census.stopped = stopped;
        if let Some(listed) = self.listed {
            census.farthest = listed.boards;
            census.stopped = stopped.or(listed.shortfall);
        }
        census
    }
}
