//! What marking a class needs of a stress test: the same findings, from tests that it ran itself.

use magicboard_core::Result;

use super::finding::Failure;
use super::harness::{Harness, Trial};
use super::plan::Plan;
use super::rules::Rules;
use super::warnings::Warning;
use crate::runner::Ending;

impl Harness<'_> {
    /// Shrinks a failed test, and explains it.
    pub(crate) fn explain(
        &self,
        failure: Trial,
        plan: &Plan,
        rules: &Rules,
        has_passed_a_test: bool,
    ) -> Result<Failure> {
        let is_slow_test =
            failure.run.ending == Ending::TimedOut && failure.cases.len() > 1 && has_passed_a_test;
        let diagnosis = match is_slow_test {
            true => self.diagnose_slow_test(failure, plan)?,
            false => self.diagnose(failure, plan)?,
        };
        // A second build is dear, so it is made only where it could change the explanation.
        let sanitized = match self.may_be_overflow(&diagnosis) {
            true => self.program.with_sanitizers(&self.resources.clock)?,
            false => None,
        };
        let harness_for = |program| Harness::new(program, &self.judge(), rules, self.resources);
        let sanitized = sanitized.as_ref().map(harness_for).transpose()?;
        self.conclude_failure(plan, diagnosis, sanitized.as_ref())
    }

    /// The warnings about a program that passed every test, without those of sanitizers.
    pub(crate) fn warnings_after_tests(&self, plan: &Plan) -> Result<Vec<Warning>> {
        self.warnings_after_pass(plan, self.searches_afresh(plan)?)
    }

    /// Whether each case of a trial was answered rightly. Where a run is cut off depends on the
    /// machine, so none of its answers counts.
    pub(crate) fn right_answers(&self, trial: &Trial) -> Vec<bool> {
        if trial.run.ending.is_cut_off() {
            return vec![false; trial.cases.len()];
        }
        let mut judge = self.judge();
        let mut replies = judge.replies(trial.output()).fuse();
        let is_right = |case| {
            replies
                .next()
                .is_some_and(|it| judge.flaw(case, &it).is_none())
        };
        trial.cases.iter().map(is_right).collect()
    }
}
