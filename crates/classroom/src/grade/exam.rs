//! Marking one program.

use std::collections::HashMap;

use magicboard_core::Result;
use magicboard_core::internal::Resources;

use super::homework::Homework;
use super::results::{Feedback, Mark};
use super::score::{Outcome, Scheme};
use crate::catalogue::Locale;
use crate::judge::{Case, Judge};
use crate::runner::{Adaptation, Builder, Built, Family, Objection, Project};
use crate::stress::{Harness, Plan, Rules, Trial, Verdict, Warning};

/// After this many timeouts, a submission's remaining tests count as failed.
const MOST_TIMEOUTS: usize = 2;

/// What every submission is marked on.
pub(super) struct Exam<'a> {
    pub(super) judge: &'a Judge,
    pub(super) rules: Rules,
    /// One for each language that the class uses.
    pub(super) builders: HashMap<Family, Builder>,
    pub(super) tests: Vec<Vec<Case>>,
    pub(super) scheme: Scheme,
    /// The further cases with which a submission's mistake is diagnosed.
    pub(super) plan: Plan,
}

impl Exam<'_> {
    /// An error is our own trouble, or the end of the budget. It is never the student's fault.
    pub(super) fn mark(
        &self,
        homework: &Homework,
        project: &Project,
        resources: &Resources,
    ) -> Result<Mark> {
        let locale = self.rules.locale;
        let platform = &self.judge.format.platform;
        let builder = &self.builders[&project.language.family];
        let (built, objection) = builder.build_leniently(project, platform, &resources.clock)?;

        let mut mark = self.no_marks(&homework.name, Verdict::Pass, String::new());
        mark.submission = project.files[0].path.clone();
        mark.files = project.files.clone();
        mark.warnings
            .extend(objection.map(|it| warning_of(&it, locale)));
        let unread = |trouble: &String| Warning::new("unread", trouble.clone(), locale);
        mark.warnings.extend(homework.troubles.iter().map(unread));
        match built {
            Built::Program(program) => {
                let harness = Harness::new(&program, self.judge, &self.rules, resources)?;
                self.test(&harness, &mut mark)?;
            }
            Built::Failed(error) => {
                mark.verdict = Verdict::CompileError;
                mark.reason = error.first_error();
                mark.feedback = Feedback::CompileError(error);
            }
        }
        Ok(mark)
    }

    /// The mark of a student for whom no test was run.
    pub(super) fn no_marks(&self, student: &str, verdict: Verdict, reason: String) -> Mark {
        Mark {
            student: student.into(),
            submission: student.into(),
            verdict,
            score: 0,
            passed: 0,
            tests: self.tests.len(),
            slowest: Default::default(),
            mistake: None,
            reason,
            warnings: Vec::new(),
            similar_to: Vec::new(),
            feedback: Feedback::Nothing,
            files: Vec::new(),
        }
    }

    fn test(&self, harness: &Harness, mark: &mut Mark) -> Result<()> {
        let Some(trial) = self.run_tests(harness, mark)? else {
            mark.reason = self.rules.locale.right_on_every_test();
            mark.warnings
                .extend(harness.warnings_after_tests(&self.plan)?);
            return Ok(());
        };
        let rejection = trial.rejection.clone().expect("this trial failed");
        let failure = harness.explain(trial, &self.plan, &self.rules, mark.passed > 0)?;
        mark.verdict = rejection.verdict;
        // A smaller input may fail in another way, and the reason must fit the verdict.
        mark.reason = match failure.verdict == rejection.verdict {
            true => failure.reason.clone(),
            false => rejection.reason,
        };
        mark.mistake = failure.mistake;
        mark.warnings.extend_from_slice(&failure.warnings);
        mark.feedback = Feedback::Failure(Box::new(failure));
        Ok(())
    }

    /// Scores the tests, and gives the first that fails.
    fn run_tests(&self, harness: &Harness, mark: &mut Mark) -> Result<Option<Trial>> {
        let mut outcomes = Vec::new();
        let mut first_failure = None;
        let mut timeouts = 0;
        for cases in &self.tests {
            let trial = harness.attempt(cases)?;
            mark.slowest = mark.slowest.max(trial.run.time);
            if trial.verdict() == Verdict::Pass {
                mark.passed += 1;
                outcomes.push(Outcome::Passed);
                continue;
            }
            outcomes.push(Outcome::Failed(harness.right_answers(&trial)));
            timeouts += usize::from(trial.verdict() == Verdict::Timeout);
            first_failure.get_or_insert(trial);
            if timeouts == MOST_TIMEOUTS {
                break;
            }
        }
        mark.score = self.scheme.score(&outcomes);
        Ok(first_failure)
    }
}

fn warning_of(objection: &Objection, locale: Locale) -> Warning {
    let reason = &objection.reason;
    let mut warning = match objection.adaptation {
        Adaptation::Encoding => Warning::new("encoding", locale.converted(reason), locale),
        Adaptation::VisualStudio => Warning::new(
            "visual-studio",
            locale.built_as_visual_studio(reason),
            locale,
        ),
    };
    warning.line = objection.line;
    warning
}
