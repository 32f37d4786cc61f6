//! What may fail elsewhere, though this judge would accept it. A warning changes no verdict.

use std::fmt::{self, Display, Formatter};

use magicboard_core::Result;
use magicboard_core::internal::text::{grouped, quoted};
use serde::Serialize;

use super::harness::{Harness, Trial};
use super::plan::Plan;
use crate::catalogue::Locale;

/// A few cases show how a program reads and prints as well as many would.
const CASES_FOR_HABITS: usize = 3;

/// Something worth knowing about a program. It prints as one line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Warning {
    /// A key that is the same in every language and release, such as `trailing-space`.
    pub id: &'static str,
    /// One line, safe to print.
    pub message: String,
    /// The line of the source that it is about, from 1.
    pub line: Option<usize>,
    #[serde(skip)]
    locale: Locale,
}

impl Warning {
    pub(crate) fn new(id: &'static str, message: String, locale: Locale) -> Self {
        Self {
            id,
            message,
            line: None,
            locale,
        }
    }
}

impl Display for Warning {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(&self.locale.warning(&self.message))
    }
}

impl Harness<'_> {
    /// The warnings that need no run.
    pub(super) fn warnings_from_source(&self) -> Vec<Warning> {
        let classes = self
            .program
            .java_class()
            .zip(self.format.platform.java_class);
        let misnamed = classes.filter(|(own, wanted)| own != wanted);
        let message = misnamed.map(|(own, wanted)| self.locale.java_class(quoted(own), wanted));
        Vec::from_iter(message.map(|message| self.warning("java-class", message)))
    }

    /// The warnings about a program whose answers were all right.
    pub(super) fn warnings_after_pass(
        &self,
        plan: &Plan,
        searches_afresh: bool,
    ) -> Result<Vec<Warning>> {
        let locale = self.locale;
        let pace = *self.pace();
        let mut warnings = self.warnings_from_source();
        if searches_afresh {
            warnings.push(self.warning("searches-afresh", locale.seems_to_search_afresh()));
        }
        if let Some(cases) = pace.shortest_long_failure {
            let most = grouped(self.format.platform.most_cases);
            warnings.push(self.warning("long-input", locale.fails_when_long(grouped(cases), most)));
        }
        if pace.pauses || self.program.may_pause() {
            warnings.push(self.warning("pause", locale.pauses()));
        }
        warnings.extend(self.warnings_about_habits(plan)?);
        Ok(warnings)
    }

    pub(super) fn warning_of_finding(&self, finding: &Trial) -> Warning {
        self.warning_of_run("sanitizer", finding, Locale::finding_aside)
    }

    /// How it takes test files that are untidy, and whether its own output is.
    fn warnings_about_habits(&self, plan: &Plan) -> Result<Vec<Warning>> {
        let count = CASES_FOR_HABITS.min(self.format.platform.most_cases);
        let typical = plan.essentials.iter().filter(|case| self.depth(case) > 1);
        let mut cases: Vec<_> = typical.take(count).copied().collect();
        if cases.is_empty() {
            cases.push(plan.essentials[0]);
        }
        let input = self.input_of(&cases);
        let with_line_end = |end| self.attempt_as(&cases, &input.replace('\n', end), self.limits);

        let mut warnings = Vec::new();
        let mut accepted = None;
        let untidy_inputs: [(_, _, Wording); 2] = [
            ("trailing-space", " \n", Locale::fails_on_trailing_space),
            ("crlf", "\r\n", Locale::fails_on_crlf),
        ];
        for (id, line_end, wording) in untidy_inputs {
            let trial = with_line_end(line_end)?;
            match trial.rejection {
                Some(_) => warnings.push(self.warning_of_run(id, &trial, wording)),
                None => accepted = Some(trial),
            }
        }
        let flaw = accepted.and_then(|it| self.judge().flaw_in_layout(&cases, it.output()));
        warnings.extend(flaw.map(|flaw| self.warning("layout", self.locale.loose_layout(flaw))));
        Ok(warnings)
    }

    fn warning_of_run(&self, id: &'static str, failed: &Trial, wording: Wording) -> Warning {
        let rejection = failed.rejection.clone().expect("this trial failed");
        Warning {
            line: failed.line(),
            ..self.warning(id, wording(self.locale, rejection.reason))
        }
    }

    fn warning(&self, id: &'static str, message: String) -> Warning {
        Warning::new(id, message, self.locale)
    }
}

/// A message that is built round the reason why a run failed.
type Wording = fn(Locale, String) -> String;
