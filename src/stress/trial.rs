//! Giving a program some cases, and judging what comes back.

use std::io::Read;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::finding::Fault;
use super::pace::Pace;
use super::process::{Ending, MAX_OUTPUT_BYTES, Program, Run};
use crate::budget::Resources;
use crate::error::Result;
use crate::judge::{Case, Cases, Judge, Verdict};
use crate::text::decoded;

/// Every run that is cut off costs its whole limit, so it is split into many parts and not two.
const PARTS: usize = 8;

pub(super) struct Trial {
    pub(super) cases: Vec<Case>,
    pub(super) run: Run,
    /// What went wrong, if anything did, and why.
    pub(super) fault: Option<(Fault, String)>,
    /// The index of the first case that was answered wrongly.
    pub(super) culprit: Option<usize>,
}

impl Trial {
    pub(super) fn output(&self) -> &[u8] {
        self.run.output.as_deref().unwrap_or_default()
    }

    pub(super) fn if_failed(self) -> Option<Self> {
        self.fault.is_some().then_some(self)
    }
}

pub(super) struct Harness<'a> {
    pub(super) program: Program,
    pub(super) resources: Resources,
    pub(super) run_limit: Duration,
    pub(super) judge: Mutex<&'a mut Judge>,
    pub(super) pace: Mutex<Pace>,
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Harness<'_> {
    pub(super) fn takes_many_cases(&self) -> bool {
        lock(&self.judge).format.cases != Cases::One
    }

    /// One run, with all the time that a run is allowed.
    pub(super) fn attempt(&self, cases: &[Case]) -> Result<Trial> {
        self.attempt_within(cases, self.run_limit)
    }

    fn attempt_within(&self, cases: &[Case], limit: Duration) -> Result<Trial> {
        let format = lock(&self.judge).format;
        let mut run = self
            .program
            .run(&format.cases.write(cases), limit, &self.resources.clock)?;
        run.output = run.output.and_then(|raw| {
            let mut text = Vec::new();
            decoded(&raw[..]).read_to_end(&mut text).ok().map(|_| text)
        });
        let mut culprit = None;
        let fault = match (run.ending, &run.output) {
            (Ending::TimedOut, _) => Some((
                Fault::Timeout,
                format!("the program did not finish within {limit:?}"),
            )),
            (Ending::Flooded, _) => Some((
                Fault::Wrong,
                format!(
                    "the output went on past {} MiB, and was cut",
                    MAX_OUTPUT_BYTES >> 20
                ),
            )),
            (Ending::Exited(status), _) if !status.success() => {
                Some((Fault::Crash, format!("the program ended with {status}")))
            }
            (_, None) => Some((
                Fault::Wrong,
                format!(
                    "the program did not write {}",
                    format.files.map_or("its output", |files| files[1])
                ),
            )),
            (_, Some(output))
                if output.is_empty() && format.files.is_some() && !self.program.uses_files() =>
            {
                Some((
                    Fault::Wrong,
                    "the program printed nothing; if it uses the judge's files, add --files".into(),
                ))
            }
            (_, Some(output)) => match lock(&self.judge).grade(cases, output) {
                (Verdict::Accepted(_), _) => None,
                (Verdict::WrongAnswer(reason) | Verdict::WrongFormat(reason), index) => {
                    culprit = index;
                    Some((Fault::Wrong, reason))
                }
            },
        };
        if fault.is_none() {
            lock(&self.pace).record(cases.len(), &run, self.run_limit);
        }
        Ok(Trial {
            cases: cases.to_vec(),
            run,
            fault,
            culprit,
        })
    }

    /// A failure among these cases, if there is one.
    pub(super) fn examine(&self, cases: &[Case]) -> Result<Option<Trial>> {
        Ok(self.examine_until(cases, None)?.1)
    }

    /// How many cases at the front pass, and a failure if one is found. Many cases may rightly take long or
    /// print much, so a run that is cut off is split, and counts only if its parts are far from the limits.
    fn examine_until(
        &self,
        cases: &[Case],
        deadline: Option<Instant>,
    ) -> Result<(usize, Option<Trial>)> {
        let outcome = |trial: Trial| {
            (
                if trial.fault.is_none() {
                    cases.len()
                } else {
                    0
                },
                trial.if_failed(),
            )
        };
        let patience = lock(&self.pace)
            .patience(cases.len())
            .filter(|_| cases.len() > 1);
        let trial = self.attempt_within(
            cases,
            patience.map_or(self.run_limit, |patience| patience.min(self.run_limit)),
        )?;
        if cases.len() == 1 || matches!(trial.run.ending, Ending::Exited(_)) {
            return Ok(outcome(trial));
        }
        let (largest_part, started, mut passed) = (cases.len().div_ceil(PARTS), Instant::now(), 0);
        lock(&self.pace).slow_down(largest_part);
        let is_heavy = || {
            started.elapsed() > self.run_limit / 2
                || lock(&self.pace).most_output > MAX_OUTPUT_BYTES / (2 * PARTS as u64)
        };
        while passed < cases.len() && !(has_passed(deadline) && is_heavy()) {
            let size = lock(&self.pace)
                .batch
                .min(largest_part)
                .min(cases.len() - passed);
            let (more, failure) = self.examine_until(&cases[passed..][..size], deadline)?;
            passed += more;
            if more < size {
                return Ok((passed, failure));
            }
        }
        Ok(if is_heavy() {
            (passed, None)
        } else {
            outcome(self.attempt(cases)?)
        })
    }

    /// Examines cases in order, in batches and on every thread, until one fails or the deadline passes.
    /// Returns how many at the front have passed, and the earliest failure.
    pub(super) fn sweep(
        &self,
        cases: &[Case],
        deadline: Option<Instant>,
        report: impl Fn(usize) + Sync,
    ) -> Result<(usize, Option<Trial>)> {
        let takes_many_cases = self.takes_many_cases();
        // Where each batch that fell short stopped, and its failure.
        let (next, stops) = (Mutex::new(0), Mutex::new(Vec::new()));
        let worker = || -> Result<()> {
            while lock(&stops).is_empty() && !has_passed(deadline) {
                let batch = {
                    let mut next = lock(&next);
                    let size = if takes_many_cases {
                        lock(&self.pace).batch
                    } else {
                        1
                    };
                    let end = cases.len().min(*next + size);
                    std::mem::replace(&mut *next, end)..end
                };
                if batch.is_empty() {
                    break;
                }
                report(batch.start);
                let (passed, failure) = self.examine_until(&cases[batch.clone()], deadline)?;
                if passed < batch.len() {
                    lock(&stops).push((batch.start + passed, failure));
                }
            }
            Ok(())
        };
        self.resources.workers.on_every_thread(worker)?;
        let mut stops = std::mem::take(&mut *lock(&stops));
        stops.sort_by_key(|&(at, _)| at);
        let passed = stops.first().map_or(*lock(&next), |&(at, _)| at);
        Ok((passed, stops.into_iter().find_map(|(_, failure)| failure)))
    }
}

fn has_passed(deadline: Option<Instant>) -> bool {
    deadline.is_some_and(|deadline| Instant::now() >= deadline)
}
