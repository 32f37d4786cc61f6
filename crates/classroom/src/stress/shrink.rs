//! From a failing input to a smallest one: the fewest cases, then the nearest boards.

use std::time::{Duration, Instant};

use magicboard_core::Result;
use magicboard_core::internal::{Perm, pack, tiles_of};

use super::batches::Goal;
use super::harness::{Harness, Trial};
use super::plan::Plan;
use crate::judge::{Case, Cases, Tiles};

/// How long a step that could go on for ever may go on without finding anything.
const EFFORT: Duration = Duration::from_secs(3);
/// How many of the simplest cases are tried in place of each of a pair.
const STAND_INS: usize = 12;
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
        failure = self.with_nearer_board(failure, &plan.by_distance, Goal::new(0, EFFORT))?;

        let plainest: Vec<Case> = failure
            .cases
            .iter()
            .map(|case| self.plainest(case))
            .collect();
        if plainest == failure.cases {
            return Ok(failure);
        }
        Ok(self.attempt(&plainest)?.if_failed().unwrap_or(failure))
    }

    /// Where several cases are left, the program may yet fail on some other case alone. That is the
    /// better lesson, since it may keep its table from one case to the next on purpose.
    pub(super) fn with_fewest_cases(&self, failure: Trial, plan: &Plan) -> Result<Trial> {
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
        let coverage = self.cover(&singles, Goal::new(0, EFFORT).one_at_a_time(), |_| {})?;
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
        let mut stretch = failure.cases.len();
        while failure.cases.len() > 1 && stretch > 1 {
            stretch = stretch.min(failure.cases.len()).div_ceil(2);
            failure = self.drop_stretches(failure, stretch)?;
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

    /// Leaves out each run of so many cases that the failure does not need.
    fn drop_stretches(&self, mut failure: Trial, stretch: usize) -> Result<Trial> {
        let mut last_gain = Instant::now();
        let mut first = 0;
        while first.max(stretch) < failure.cases.len() && last_gain.elapsed() < EFFORT {
            let mut rest = failure.cases.clone();
            rest.drain(first..rest.len().min(first + stretch));
            match self.failure_among(&rest)? {
                Some(smaller) => {
                    failure = smaller;
                    last_gain = Instant::now();
                }
                None => first += stretch,
            }
        }
        Ok(failure)
    }

    fn with_simpler_pair(&self, mut failure: Trial, simplest: &[Case]) -> Result<Trial> {
        for place in 0..2 {
            let started = Instant::now();
            let distance = self.distance(&failure.cases[place]);
            for stand_in in simplest.iter().take(STAND_INS) {
                if self.distance(stand_in) >= distance || started.elapsed() > EFFORT {
                    break;
                }
                let mut cases = failure.cases.clone();
                cases[place] = *stand_in;
                if let Some(simpler) = self.attempt(&cases)?.if_failed() {
                    failure = simpler;
                    break;
                }
            }
        }
        // A stand-in might fail by itself.
        self.drop_cases(failure)
    }

    /// The same board with its distance as its limit, or renamed to begin at the puzzle's start.
    fn plainest(&self, case: &Case) -> Case {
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
        let judge = self.judge();
        let usual_start: Tiles = judge.relisted(tiles_of(judge.puzzle.start()));
        Case {
            start: Some(usual_start),
            board: pack(&Perm::between(&start, &case.board).apply(&usual_start)),
            ..*case
        }
    }
}
