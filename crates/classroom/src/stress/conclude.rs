//! From what the runs showed to what is reported.

use std::cmp::Reverse;
use std::time::Duration;

use magicboard_core::Result;

use super::diagnose::Diagnosis;
use super::finding::Failure;
use super::harness::{Harness, Trial};
use super::mistake::Mistake;
use super::plan::Plan;
use crate::judge::{Answers, Case};

/// Looking an answer up takes less than this in any language, and a search takes more.
const SLOWEST_LOOKUP: Duration = Duration::from_micros(150);
/// A busy machine adds this much to a run, whatever the program does.
const NOISE: Duration = Duration::from_millis(100);
const SLOW_RUNS: usize = 3;

impl Harness<'_> {
    /// Shrinking needs the same input to give the same result, so that is checked on both sides.
    pub(super) fn investigate(&self, mut failure: Trial, plan: &Plan) -> Result<Box<Failure>> {
        let mut is_unstable = self.is_unstable(&failure)?;
        if !is_unstable {
            let first_cases = failure.cases.clone();
            failure = self.shrink(failure, plan)?;
            is_unstable = failure.cases != first_cases && self.is_unstable(&failure)?;
        }
        let diagnosis = match is_unstable {
            true => Some(Diagnosis::of(Mistake::Unstable)),
            false => self.explain(&failure, plan)?,
        };
        Ok(self.describe(failure, diagnosis))
    }

    /// Compares batches with one far board alone, which costs a table its whole search too.
    pub(crate) fn searches_afresh(&self, plan: &Plan) -> Result<bool> {
        if self.format.cases.most() == 1 {
            return Ok(false);
        }
        let mut hardest = plan.essentials.clone();
        hardest.sort_by_cached_key(|case| Reverse(self.distance(case).min(case.limit as usize)));
        let time_of = |cases: &[Case]| -> Result<Duration> {
            Ok(self.attempt_within(cases, self.rules.limits.time)?.run.time)
        };
        let alone = time_of(&hardest[..1])?;
        let is_slow = |cases: usize, time: Duration| {
            let extra = time.saturating_sub(alone);
            extra > alone.max(NOISE) && extra / cases as u32 > SLOWEST_LOOKUP
        };
        // A very slow program has had large batches only of the nearest boards.
        hardest.truncate((Duration::from_secs(1).div_duration_f64(alone) as usize).max(4));
        let largest = self.pace().largest;
        let suspect = match largest {
            Some((cases, time)) if is_slow(cases, time) => {
                let others = plan.other_cases().iter().take(cases);
                hardest.iter().chain(others).copied().collect()
            }
            _ => hardest,
        };
        let suspect = &suspect[..suspect.len().min(self.format.cases.most())];
        // A run can be slow by chance, so each of several must be.
        for _ in 0..SLOW_RUNS {
            if !is_slow(suspect.len(), time_of(suspect)?) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(super) fn describe(&self, trial: Trial, diagnosis: Option<Diagnosis>) -> Box<Failure> {
        let mut judge = self.judge();
        let case = trial.cases[trial.culprit().unwrap_or(trial.cases.len() - 1)];
        let [from, to] = judge.ends(&case);
        let reply = trial
            .culprit()
            .and_then(|index| judge.replies(trial.output()).nth(index));
        let has_moves = self.format.answers != Answers::Length;
        let reply =
            reply.filter(|reply| has_moves && reply.length.is_none_or(|length| length >= 0));
        let rejection = trial.rejection.expect("this trial failed");
        let report = trial.run.sanitizer_report;
        Box::new(Failure {
            fault: rejection.fault,
            reason: rejection.reason,
            mistake: diagnosis.as_ref().map(|diagnosis| diagnosis.mistake),
            input: self.format.cases.write(&trial.cases),
            expected: trial
                .cases
                .iter()
                .map(|case| judge.right_answer(case))
                .collect(),
            output: trial.run.output.unwrap_or_default(),
            stderr: trial.run.stderr,
            from,
            to,
            made: reply.map(|reply| judge.made(&case, &reply.moves)),
            wrong_moves: diagnosis.map_or(Vec::new(), |diagnosis| diagnosis.wrong_moves),
            is_from_sanitizer: report.is_some(),
            order: self.format.order,
            line: report.and_then(|report| report.line),
            locale: self.rules.locale,
        })
    }
}
