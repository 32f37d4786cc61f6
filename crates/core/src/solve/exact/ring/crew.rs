//! The threads of a search, and the memory that they keep from one walk to the next.
//!
//! Most walks are over in microseconds, which is less than the system takes to hand out fresh pages.

use std::ops::{Deref, DerefMut};
use std::sync::Mutex;

use super::walk::Walk;
use super::walker::{Tally, Walker};
use crate::budget::{Ledger, Pages, Resources};
use crate::error::Stop;
use crate::perm::MoveIndex;

/// A walk is divided among threads at the first level with this many boards for each.
const SEEDS_PER_THREAD: usize = 256;
/// This keeps a level's places within 16 bits.
const MOST_SEEDS: usize = 8192;
const SEEDS_PER_JOB: usize = 8;
const NO_PANIC: &str = "no thread panicked";

/// What one thread needs for the search of a lift.
pub(super) struct Kit<const N: usize> {
    pub(super) walker: Walker<N>,
    pub(super) filter: Pages<u64>,
}

#[derive(Default)]
pub(super) struct Crew<const N: usize> {
    idle: Mutex<Vec<Kit<N>>>,
}

/// A kit in use. It goes back to the crew when it is dropped.
struct Loan<'a, const N: usize> {
    kit: Option<Kit<N>>,
    crew: &'a Crew<N>,
}

/// Takes a thread's kit and the number of a job, and tells whether later jobs are not wanted.
type Job<'a, const N: usize> = dyn Fn(&mut Kit<N>, usize) -> Result<bool, Stop> + Sync + 'a;

/// One walk that all threads share.
pub(super) struct Errand<'a, const N: usize> {
    pub(super) walk: &'a Walk<'a, N>,
    pub(super) tally: &'a Tally<'a>,
    /// How many boards each thread remembers.
    pub(super) entries: usize,
    /// No sequence after this one is wanted.
    pub(super) rival: Option<&'a [MoveIndex]>,
    /// It is told what fraction is done.
    pub(super) report: &'a (dyn Fn(f64) + Sync),
}

impl<const N: usize> Crew<N> {
    pub(super) fn bytes(&self) -> usize {
        let bytes = |kit: &Kit<N>| kit.walker.bytes() + size_of_val(&kit.filter[..]);
        self.idle.lock().expect(NO_PANIC).iter().map(bytes).sum()
    }

    fn lend(&self, ledger: &Ledger) -> Result<Loan<'_, N>, Stop> {
        let idle = self.idle.lock().expect(NO_PANIC).pop();
        let kit = match idle {
            Some(kit) => kit,
            None => Kit {
                walker: Walker::new(ledger)?,
                filter: Pages::zeroed(1, ledger)?,
            },
        };
        Ok(Loan {
            kit: Some(kit),
            crew: self,
        })
    }

    /// Runs the jobs until one returns `true`, and tells whether one did.
    pub(super) fn run(
        &self,
        jobs: usize,
        job: &Job<N>,
        resources: &Resources,
    ) -> Result<bool, Stop> {
        self.run_prepared(jobs, &|_| Ok(()), job, resources)
    }

    /// The same, but each thread prepares its kit before its first job.
    fn run_prepared(
        &self,
        jobs: usize,
        prepare: &(dyn Fn(&mut Kit<N>) -> Result<(), Stop> + Sync),
        job: &Job<N>,
        resources: &Resources,
    ) -> Result<bool, Stop> {
        let prepared_kit = || {
            let mut kit = self.lend(&resources.ledger)?;
            prepare(&mut kit).map(|()| kit)
        };
        let with_kit = |kit: &mut Result<Loan<N>, Stop>, number| {
            job(kit.as_mut().map_err(|stop| *stop)?, number)
        };
        let stopper = resources.workers.run_until(jobs, prepared_kit, with_kit)?;
        Ok(stopper.is_some())
    }

    /// The first sequence that arrives. One walker makes the first levels, the *trunk*, and each
    /// job goes on from a few boards of the last.
    pub(super) fn walk_together(
        &self,
        errand: &Errand<N>,
        resources: &Resources,
    ) -> Result<Option<Vec<MoveIndex>>, Stop> {
        let Errand { walk, tally, .. } = *errand;
        let trunk = &mut self.lend(&resources.ledger)?.walker;
        let width = (SEEDS_PER_THREAD * resources.workers.count()).min(MOST_SEEDS);
        trunk.prepare(walk, 4 * width.next_power_of_two())?;
        let (depth, seeds) = trunk.spread(walk, width, tally)?;
        let found = Mutex::new(Vec::from_iter(trunk.first_arrival()));
        let trunk = &*trunk;
        let is_last_job = |kit: &mut Kit<N>, job: usize| {
            let first = job * SEEDS_PER_JOB;
            (errand.report)(first as f64 / seeds as f64);
            let is_too_late = |rival: &[MoveIndex]| trunk.moves_to(walk, depth, first)[..] > *rival;
            if errand.rival.is_some_and(is_too_late) {
                return Ok(true);
            }
            let own = first..seeds.min(first + SEEDS_PER_JOB);
            let moves = kit.walker.walk_from(walk, trunk, depth, own, tally)?;
            let has_arrived = moves.is_some();
            found.lock().expect(NO_PANIC).extend(moves);
            Ok(has_arrived || tally.has_too_many())
        };
        let prepare = |kit: &mut Kit<N>| kit.walker.prepare(walk, errand.entries);
        self.run_prepared(
            seeds.div_ceil(SEEDS_PER_JOB),
            &prepare,
            &is_last_job,
            resources,
        )?;
        Ok(found.into_inner().expect(NO_PANIC).into_iter().min())
    }
}

impl<const N: usize> Deref for Loan<'_, N> {
    type Target = Kit<N>;

    fn deref(&self) -> &Kit<N> {
        self.kit.as_ref().expect("it is held until it is dropped")
    }
}

impl<const N: usize> DerefMut for Loan<'_, N> {
    fn deref_mut(&mut self) -> &mut Kit<N> {
        self.kit.as_mut().expect("it is held until it is dropped")
    }
}

impl<const N: usize> Drop for Loan<'_, N> {
    fn drop(&mut self) {
        if let Ok(mut idle) = self.crew.idle.lock() {
            idle.extend(self.kit.take());
        }
    }
}
