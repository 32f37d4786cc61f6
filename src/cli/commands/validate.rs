//! `validate`: a judge's strict check of a test input.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use magicboard::Error;

use super::check::{KATTIS_NO, KATTIS_YES, fail};
use crate::failure::{BAD_INPUT, DONE, Failure, Result, Status, tell};
use crate::options::JudgeArgs;
use crate::streams::{Input, Output, STANDARD};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Protocol {
    Testlib,
    Kattis,
}

#[derive(clap::Args)]
pub(crate) struct ValidateArgs {
    #[command(flatten)]
    judge: JudgeArgs,
    /// The test's input [default: stdin]
    #[arg(allow_hyphen_values = true)]
    input: Option<PathBuf>,
    #[arg(hide = true, allow_hyphen_values = true)]
    further: Vec<PathBuf>,
    /// How to give the verdict: testlib exits 0 or 3, and kattis 42 or 43
    #[arg(long, default_value = "testlib", hide_possible_values = true)]
    protocol: Protocol,
    /// Testlib's caller reads this back. It lists which bounds were met, and here is left empty.
    #[arg(long = "testOverviewLogFileName", hide = true)]
    overview_log: Option<PathBuf>,
    /// Testlib's other flags, which mean nothing to this validator.
    #[arg(long, hide = true)]
    #[arg(aliases = ["group", "testCase", "testCaseFileName", "testMarkupFileName"])]
    testset: Vec<String>,
}

impl ValidateArgs {
    pub(crate) fn run(self) -> Status {
        self.validate()
            .unwrap_or_else(|failure| fail(failure.message))
    }

    fn validate(&self) -> Result {
        let is_kattis = self.protocol == Protocol::Kattis;
        if !is_kattis && !self.further.is_empty() {
            return Err(Failure::new(BAD_INPUT, "validate takes one input"));
        }
        // Kattis passes on whatever flags the package has, and the input on stdin.
        let path = self
            .input
            .as_deref()
            .filter(|path| !is_kattis || path.is_file());
        let input = Input::open(path.unwrap_or(Path::new(STANDARD)))?;
        if let Some(log) = &self.overview_log {
            Output::create(log, &self.input)?.finish()?;
        }
        match self.judge.load()?.validate(input.reader) {
            Ok(cases) => {
                let noun = if cases == 1 { "case" } else { "cases" };
                tell(format!("ok {cases} {noun}"));
                Ok(if is_kattis { KATTIS_YES } else { DONE })
            }
            Err(error @ Error::Invalid { .. }) if is_kattis => {
                tell(error);
                Ok(KATTIS_NO)
            }
            Err(error) => Err(Failure::about(input.name, error)),
        }
    }
}
