//! From a failing input to a smallest one: the fewest cases, then the nearest boards.
//!
//! Cases are dropped by a simple form of delta debugging: leave out chunks of half the input, then
//! of a quarter, and so on, and keep each smaller input that still fails. That takes a logarithmic
//! number of runs if one case is to blame, and up to a run for each case if not. The result may not
//! be the smallest there is, since a step that finds nothing gives up after [`STEP_TIMEOUT`].

use std::time::{Duration, Instant};

use magicboard_core::Result;
use magicboard_core::internal::Perm;

use super::batches::Goal;
use super::harness::{Harness, Trial};
use super::plan::Plan;
use crate::judge::{Case, Cases, as_tiles};

/// A step gives up after this long without finding a smaller failure.
const STEP_TIMEOUT: Duration = Duration::from_secs(3);
/// How many of the simplest cases are tried in place of each of a pair.
const REPLACEMENTS: usize = 12;
/// How many cases past the essentials are tried alone, before a pair is accepted as smallest.
const MORE_TRIED_ALONE: usize = 200;

impl Harness<'_> {
    pub(super) fn shrink(&self, failure: Trial, plan: &Plan) -> Result<Trial> {
        let mut failure = self.with_fewest_cases(failure, plan)?;
        if failure.cases.len() == 2 {
            failure = self.with_simpler_pair(failure, &plan.essentials)?;
        }
        // The essentials have every distance, and so come close quickly.
        failure = self.with_nearer_board(failure, &plan.essentials, Goal::EVERY_CASE)?;
        failure = self.with_nearer_board(failure, &plan.by_distance, Goal::new(0, STEP_TIMEOUT))?;

        let simplest_form: Vec<Case> = failure
            .cases
            .iter()
            .map(|case| self.simplest_form(case))
            .collect();
        if simplest_form == failure.cases {
            return Ok(failure);
        }
        Ok(self.attempt(&simplest_form)?.if_failed().unwrap_or(failure))
    }

    /// Drops cases. If several are still needed, it looks for some other case that fails alone, and
    /// prefers that: the program may keep its table between cases on purpose, and be wrong anyway.
    fn with_fewest_cases(&self, failure: Trial, plan: &Plan) -> Result<Trial> {
        let failure = self.drop_cases(failure)?;
        if failure.cases.len() == 1 {
            return Ok(failure);
        }
        let others = plan.other_cases().iter().take(MORE_TRIED_ALONE);
        let singles: Vec<Case> = plan
            .shuffled_essentials
            .iter()
            .chain(others)
            .copied()
            .collect();
        let coverage = self.cover(&singles, Goal::new(0, STEP_TIMEOUT).one_at_a_time(), |_| {})?;
        Ok(coverage.failure.unwrap_or(failure))
    }

    /// `candidates` are nearest first. A failure of several cases is left as it is.
    fn with_nearer_board(&self, failure: Trial, candidates: &[Case], goal: Goal) -> Result<Trial> {
        let [case] = failure.cases[..] else {
            return Ok(failure);
        };
        let distance = self.distance(&case);
        let nearer = candidates.partition_point(|other| self.distance(other) < distance);
        let Some(found) = self.cover(&candidates[..nearer], goal, |_| {})?.failure else {
            return Ok(failure);
        };
        let found = self.first_failure_in(found)?;
        Ok(if found.cases.len() == 1 {
            found
        } else {
            failure
        })
    }

    fn drop_cases(&self, failure: Trial) -> Result<Trial> {
        let mut failure = self.first_failure_in(failure)?;
        let mut chunk_size = failure.cases.len();
        while failure.cases.len() > 1 && chunk_size > 1 {
            chunk_size = chunk_size.min(failure.cases.len()).div_ceil(2);
            failure = self.drop_chunks(failure, chunk_size)?;
        }
        Ok(failure)
    }

    /// The earliest case that fails alone or after its neighbour, if it is easily found. After a
    /// crash no answer says which that is, so the input is halved, the front half first.
    fn first_failure_in(&self, mut failure: Trial) -> Result<Trial> {
        while failure.cases.len() > 1 {
            let cases = &failure.cases;
            let parts = match failure.culprit() {
                Some(last) => vec![
                    &cases[last..=last],
                    &cases[last.saturating_sub(1)..=last],
                    &cases[..=last],
                ],
                None => cases.chunks(cases.len().div_ceil(2)).collect(),
            };
            let shorter_parts = parts.into_iter().filter(|part| part.len() < cases.len());
            let mut found = shorter_parts.filter_map(|part| self.failure_among(part).transpose());
            match found.next() {
                Some(smaller) => failure = smaller?,
                None => break,
            }
        }
        Ok(failure)
    }

    /// Leaves out each chunk of `chunk_size` cases that the failure does not need.
    fn drop_chunks(&self, mut failure: Trial, chunk_size: usize) -> Result<Trial> {
        let mut last_success = Instant::now();
        let mut first = 0;
        while first.max(chunk_size) < failure.cases.len() && last_success.elapsed() < STEP_TIMEOUT {
            let mut rest = failure.cases.clone();
            rest.drain(first..rest.len().min(first + chunk_size));
            match self.failure_among(&rest)? {
                Some(smaller) => {
                    failure = smaller;
                    last_success = Instant::now();
                }
                None => first += chunk_size,
            }
        }
        Ok(failure)
    }

    fn with_simpler_pair(&self, mut failure: Trial, simplest: &[Case]) -> Result<Trial> {
        for place in 0..2 {
            let started = Instant::now();
            let distance = self.distance(&failure.cases[place]);
            for replacement in simplest.iter().take(REPLACEMENTS) {
                if self.distance(replacement) >= distance || started.elapsed() > STEP_TIMEOUT {
                    break;
                }
                let mut cases = failure.cases.clone();
                cases[place] = *replacement;
                if let Some(simpler) = self.attempt(&cases)?.if_failed() {
                    failure = simpler;
                    break;
                }
            }
        }
        // A replacement might fail by itself.
        self.drop_cases(failure)
    }

    /// The same board with its distance as its limit, or renamed to begin at the puzzle's start.
    pub(super) fn simplest_form(&self, case: &Case) -> Case {
        let distance = self.distance(case) as u64;
        if matches!(self.format.cases, Cases::Limited { highest } if distance <= highest) {
            return Case {
                limit: distance,
                ..*case
            };
        }
        let Some(start) = case.start else {
            return *case;
        };
        let usual_start = self.judge().listed_start();
        Case {
            start: Some(usual_start),
            board: as_tiles(&Perm::between(&start, &case.board).apply(&usual_start)),
            ..*case
        }
    }
}
