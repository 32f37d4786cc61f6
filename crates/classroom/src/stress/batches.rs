//! Going through a list of cases, in batches and on every thread, until one fails.

use std::ops::Range;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use magicboard_core::Result;

use super::harness::{Harness, Trial, lock};
use crate::judge::Case;
use crate::runner::{Ending, MAX_OUTPUT_BYTES};

/// A batch that is cut off is split into this many parts. Halving would take more runs that are cut
/// off, and each of those costs a whole time limit.
const PARTS: usize = 8;

/// How much of a list of cases must be tried.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    /// This many cases at the front are tried, however long that takes.
    required: usize,
    /// The others are tried until this time. With no deadline, all are tried.
    deadline: Option<Instant>,
    most_in_a_batch: usize,
}

impl Goal {
    pub(super) const EVERY_CASE: Self = Self {
        required: 0,
        deadline: None,
        most_in_a_batch: usize::MAX,
    };

    /// The time runs from now.
    pub(super) fn new(required: usize, time: Duration) -> Self {
        Self {
            required,
            deadline: Instant::now().checked_add(time),
            ..Self::EVERY_CASE
        }
    }

    pub(super) fn one_at_a_time(self) -> Self {
        Self {
            most_in_a_batch: 1,
            ..self
        }
    }

    pub(super) fn is_met_at(&self, position: usize) -> bool {
        let is_late = self
            .deadline
            .is_some_and(|deadline| Instant::now() >= deadline);
        position >= self.required && is_late
    }
}

/// How far a list of cases was tried, and the failure that ended it, if any.
pub(super) struct Coverage {
    /// Every case before this position has passed.
    pub(super) passed: usize,
    pub(super) failure: Option<Trial>,
}

impl Coverage {
    fn of(trial: Trial, batch: Range<usize>) -> Self {
        let failure = trial.if_failed();
        Self {
            passed: if failure.is_some() {
                batch.start
            } else {
                batch.end
            },
            failure,
        }
    }
}

impl Harness<'_> {
    /// Tries cases in order until the goal is met, or gives the earliest failure. `report` is told
    /// the position of each batch as it begins.
    pub(super) fn cover(
        &self,
        cases: &[Case],
        goal: Goal,
        report: impl Fn(usize) + Sync,
    ) -> Result<Coverage> {
        let next = Mutex::new(0);
        let cut_short = Mutex::new(Vec::new());
        let next_batch = || {
            let mut next = lock(&next);
            let is_over = *next == cases.len() || goal.is_met_at(*next);
            if is_over || !lock(&cut_short).is_empty() {
                return None;
            }
            let paced = self.pace().batch;
            let size = paced.min(goal.most_in_a_batch).min(self.most_in_a_batch());
            let batch = *next..cases.len().min(*next + size);
            *next = batch.end;
            Some(batch)
        };
        self.resources.workers.on_every_thread(|| -> Result<()> {
            while let Some(batch) = next_batch() {
                report(batch.start);
                let coverage = self.try_batch(cases, batch.clone(), goal)?;
                if coverage.passed < batch.end {
                    lock(&cut_short).push(coverage);
                }
            }
            Ok(())
        })?;
        let mut cut_short = std::mem::take(&mut *lock(&cut_short));
        cut_short.sort_by_key(|coverage| coverage.passed);
        Ok(Coverage {
            passed: cut_short.first().map_or(*lock(&next), |first| first.passed),
            failure: cut_short.into_iter().find_map(|coverage| coverage.failure),
        })
    }

    /// A failure on these cases as one input, or on a part of them, if there is one.
    pub(super) fn failure_among(&self, cases: &[Case]) -> Result<Option<Trial>> {
        Ok(self
            .try_batch(cases, 0..cases.len(), Goal::EVERY_CASE)?
            .failure)
    }

    /// Many cases may rightly take long or print much. So a batch that is cut off is split, and
    /// counts against the program only if its parts are far from the limits. A batch that is longer
    /// than the judge's tests is split after any failure, and never counts.
    fn try_batch(&self, cases: &[Case], batch: Range<usize>, goal: Goal) -> Result<Coverage> {
        if batch.len() == 1 {
            return Ok(Coverage::of(self.attempt(&cases[batch.clone()])?, batch));
        }
        let limit = self.limits.time;
        let timeout = self
            .pace()
            .batch_timeout(batch.len())
            .map_or(limit, |time| time.min(limit));
        let trial = self.attempt_within(&cases[batch.clone()], timeout)?;
        let is_too_long = batch.len() > self.format.platform.most_cases;
        let must_split =
            trial.run.ending.is_cut_off() || (is_too_long && trial.rejection.is_some());
        if !must_split {
            return Ok(Coverage::of(trial, batch));
        }

        let time_before = self.pace().time;
        let coverage = self.try_in_parts(cases, batch.clone(), goal)?;
        let pace = *self.pace();
        // If the parts together come near a limit, the batch was only too large.
        let parts_explain_it = match trial.run.ending {
            Ending::TooMuchOutput | Ending::TooManyFiles => {
                pace.most_output * 2 * PARTS as u64 > MAX_OUTPUT_BYTES
            }
            Ending::TimedOut => is_too_long || pace.time - time_before > limit / 4,
            Ending::OutOfMemory | Ending::TooManyThreads | Ending::Exited(_) => false,
        };
        if coverage.passed < batch.end || parts_explain_it {
            return Ok(coverage);
        }
        if is_too_long {
            self.pace().note_long_failure(batch.len());
            return Ok(coverage);
        }
        Ok(Coverage::of(self.attempt(&cases[batch.clone()])?, batch))
    }

    /// Long batches cover the boards quickly, but not if the program cannot take them.
    fn most_in_a_batch(&self) -> usize {
        match self.pace().shortest_long_failure {
            Some(cases) => (cases / PARTS).max(self.format.platform.most_cases),
            None => self.format.cases.most(),
        }
    }

    fn try_in_parts(&self, cases: &[Case], batch: Range<usize>, goal: Goal) -> Result<Coverage> {
        let part_size = batch.len().div_ceil(PARTS);
        self.pace().slow_down(part_size);
        let mut coverage = Coverage {
            passed: batch.start,
            failure: None,
        };
        while coverage.passed < batch.end
            && coverage.failure.is_none()
            && !goal.is_met_at(coverage.passed)
        {
            let part = coverage.passed..batch.end.min(coverage.passed + part_size);
            coverage = self.try_batch(cases, part, goal)?;
        }
        Ok(coverage)
    }
}
