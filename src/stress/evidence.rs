//! Asking a failing program more questions, to learn which mistake it makes.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::mistake::{FEWEST_OBSERVATIONS, Mistake, Observation, diagnose, strays};
use super::process::Ending;
use super::trial::{Harness, Trial, lock};
use crate::error::Result;
use crate::judge::Case;

const MOST_PROBES: usize = 3000;
const TIME_FOR_SINGLE_RUNS: Duration = Duration::from_secs(3);

impl Harness<'_> {
    /// `probes` begins with a spread of distances, in no order.
    pub(super) fn explain(&self, failure: &Trial, probes: &[Case]) -> Result<Option<Mistake>> {
        let was_cut_off = !matches!(failure.run.ending, Ending::Exited(_));
        let case = match failure.cases[..] {
            _ if failure.run.ending != Ending::Flooded && failure.output().contains(&0) => {
                return Ok(Some(Mistake::NulByte));
            }
            [first, second] => {
                let are_right_alone = self.attempt(&[first])?.fault.is_none()
                    && self.attempt(&[second])?.fault.is_none();
                // A program that answers only the first case, or runs its answers together, has another fault.
                let is_misprinted = has_finished(failure) && self.observe(failure).is_empty();
                return Ok((are_right_alone && !is_misprinted).then_some(Mistake::LeftoverState));
            }
            [case] if !was_cut_off || self.distance(&case) == 0 => case,
            _ => return Ok(None),
        };
        let mut probes = probes[..probes.len().min(MOST_PROBES)].to_vec();
        probes.retain(|probe| *probe != case && !(was_cut_off && self.distance(probe) == 0));
        let together = if self.takes_many_cases() {
            self.observe(&self.attempt(&probes)?)
        } else {
            Vec::new()
        };
        let mut seen = if together.is_empty() {
            self.observe_singly(&probes)?
        } else {
            together
        };
        seen.extend(self.observe(failure));
        let follow_ups: Vec<Case> = strays(&mut lock(&self.judge), &seen)
            .into_iter()
            .map(|(_, case)| case)
            .collect();
        seen.extend(self.observe_singly(&follow_ups)?);
        Ok(diagnose(&mut lock(&self.judge), &seen))
    }

    /// Empty if there are several cases and the replies cannot be matched to them.
    fn observe(&self, trial: &Trial) -> Vec<Observation> {
        let mut judge = lock(&self.judge);
        let replies: Vec<_> = judge
            .replies(trial.output())
            .take(if has_finished(trial) {
                trial.cases.len() + 1
            } else {
                0
            })
            .collect();
        match trial.cases[..] {
            [case] => {
                vec![Observation {
                    case,
                    reply: replies.into_iter().next(),
                    is_right: trial.fault.is_none(),
                }]
            }
            _ if replies.len() != trial.cases.len() => Vec::new(),
            _ => {
                let observe = |(&case, reply)| Observation {
                    case,
                    is_right: judge.flaw(&case, &reply).is_none(),
                    reply: Some(reply),
                };
                trial.cases.iter().zip(replies).map(observe).collect()
            }
        }
    }

    fn observe_singly(&self, probes: &[Case]) -> Result<Vec<Observation>> {
        let (seen, started) = (Mutex::new(Vec::new()), Instant::now());
        self.resources.workers.first_success(
            probes.len(),
            || (),
            |(): &mut (), index| -> Result<bool> {
                let observed = self.observe(&self.attempt(&probes[index..=index])?);
                lock(&seen).extend(observed);
                Ok(index >= 2 * FEWEST_OBSERVATIONS && started.elapsed() > TIME_FOR_SINGLE_RUNS)
            },
        )?;
        Ok(std::mem::take(&mut lock(&seen)))
    }
}

fn has_finished(trial: &Trial) -> bool {
    matches!(trial.run.ending, Ending::Exited(status) if status.success())
}
