//! Making a [`Finding`] of what the plain build did, and of what the sanitizers add to that.

use magicboard_core::Result;

use super::diagnose::Diagnosis;
use super::finding::{Failure, Finding, Pass};
use super::harness::Harness;
use super::plan::Plan;
use crate::catalogue::Mistake;
use crate::judge::Answers;

/// `sanitized` is the harness of a build with sanitizers, if there is one.
impl Harness<'_> {
    /// The first `passed` cases of the plan were right.
    pub(super) fn conclude_pass(
        &self,
        plan: &Plan,
        passed: usize,
        sanitized: Option<&Harness>,
    ) -> Result<Finding> {
        let pace = *self.pace();
        let searches_afresh = self.searches_afresh(plan)?;
        let mut warnings = self.warnings_after_pass(plan, searches_afresh)?;
        let mut sanitized_cases = self.program.may_have_sanitizers().then_some(0);
        if let Some(sanitized) = sanitized {
            let finding = sanitized.any_finding(plan)?;
            sanitized_cases = finding.is_none().then(|| sanitized.pace().cases);
            warnings.extend(finding.map(|finding| self.warning_of_finding(&finding)));
        }
        Ok(Finding::Pass(Pass {
            boards: plan.boards_in(passed),
            all_boards: plan.all_boards(),
            cases: passed,
            time_per_case: pace.time.div_f64(pace.cases as f64),
            peak_memory: pace.peak_memory,
            searches_afresh,
            random_boards: plan.random_boards_in(passed),
            built_with: self.program.built_with(),
            sanitized_cases,
            warnings,
            limits: self.limits,
            locale: self.locale,
        }))
    }

    pub(super) fn conclude_failure(
        &self,
        plan: &Plan,
        mut diagnosis: Diagnosis,
        sanitized: Option<&Harness>,
    ) -> Result<Failure> {
        let mut warnings = self.warnings_from_source();
        let mut leading = None;
        if let Some(sanitized) = sanitized
            && let Some(finding) = sanitized.finding_on(&diagnosis.failure)?
        {
            if !self.may_be_overflow(&diagnosis) {
                warnings.push(self.warning_of_finding(&finding));
            } else if sanitized.is_also_found_when_right(&finding, self, plan)? {
                diagnosis.clues.push(self.locale.also_found_when_right());
                leading = Some(finding);
            } else {
                sanitized.blame(&finding, &mut diagnosis);
                leading = Some(finding);
            }
        } else if diagnosis.mistake.is_none() {
            self.blame_filled_array(diagnosis.failure.filled_array(), &mut diagnosis);
        }

        let mut failure = self.describe(diagnosis);
        failure.warnings = warnings;
        if let Some(finding) = leading {
            failure.line = finding.line();
            let found = finding.rejection.expect("something was found").reason;
            failure.reason = self.locale.and_without_sanitizers(found, &failure.reason);
        }
        Ok(failure)
    }

    /// Gathers what the report of a failure shows.
    fn describe(&self, diagnosis: Diagnosis) -> Failure {
        let trial = diagnosis.failure;
        let mut judge = self.judge();
        let case = trial.cases[trial.culprit().unwrap_or(trial.cases.len() - 1)];
        let [from, to] = judge.ends(&case);
        let reply = trial
            .culprit()
            .and_then(|index| judge.replies(trial.output()).nth(index));
        let has_moves = self.format.answers != Answers::Length;
        let reply =
            reply.filter(|reply| has_moves && reply.length.is_none_or(|length| length >= 0));
        // Moves on the wrong lines are misread, so only their layout is worth reporting.
        let is_layout = diagnosis.mistake == Some(Mistake::Layout);
        let reply = reply.filter(|_| !is_layout);
        let layout = is_layout.then(|| judge.flaw_in_layout(&trial.cases, trial.output()));
        let line = trial.line();
        let rejection = trial.rejection.expect("this trial failed");
        Failure {
            verdict: rejection.verdict,
            reason: layout.flatten().unwrap_or(rejection.reason),
            mistake: diagnosis.mistake,
            input: self.format.cases.write(&trial.cases),
            expected: judge.right_output(&trial.cases),
            output: trial.run.output.unwrap_or_default(),
            stderr: trial.run.stderr,
            from,
            to,
            made: reply.map(|reply| judge.made(&case, &reply.moves)),
            wrong_moves: diagnosis.wrong_moves,
            clues: diagnosis.clues,
            warnings: Vec::new(),
            order: self.format.order,
            line,
            locale: self.locale,
        }
    }
}
