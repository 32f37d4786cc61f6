//! `check` and `validate`: a judge's checker and validator, in the protocols that judges speak.

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use magicboard::{Error, Verdict};

use crate::failure::{BAD_INPUT, Failure, Result, Status, tell};
use crate::options::JudgeArgs;
use crate::streams::{Input, STANDARD};

const FAIL: Status = 3;
const KATTIS_YES: Status = 42;
const KATTIS_NO: Status = 43;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Protocol {
    /// Exit 0, 1 (wrong answer), 2 (wrong output format) or 3 (FAIL); for Hydro, LibreOJ and `oj`
    Testlib,
    /// Exit 42, 43 or 3 (FAIL); for Kattis, DOMjudge and problemtools
    Kattis,
}

/// Whether the command line is one of these two, which must not blame a contestant for bad usage.
pub(crate) fn is_invoked() -> bool {
    std::env::args_os()
        .nth(1)
        .is_some_and(|command| command == "check" || command == "validate")
}

/// Reports what is not the contestant's fault.
pub(crate) fn fail(message: impl Display) -> Status {
    tell(format!("FAIL {}", message.to_string().trim_end()));
    FAIL
}

#[derive(clap::Args)]
#[command(
    override_usage = "magicboard check [OPTIONS] <FORMAT> <INPUT> <OUTPUT> [ANSWER]
       magicboard check --protocol kattis [OPTIONS] <FORMAT> <INPUT> <ANSWER> <FEEDBACK_DIR> < OUTPUT"
)]
pub(crate) struct CheckArgs {
    #[command(flatten)]
    judge: JudgeArgs,
    /// The test's input
    input: PathBuf,
    /// The program's output; - is stdin
    output: PathBuf,
    /// The test's own answer, which is checked too
    answer: Option<PathBuf>,
    #[arg(hide = true, allow_hyphen_values = true)]
    ignored: Vec<PathBuf>,
    /// How to take the arguments and give the verdict
    #[arg(long, default_value = "testlib")]
    protocol: Protocol,
}

impl CheckArgs {
    pub(crate) fn run(self) -> Status {
        let status = if self.protocol == Protocol::Kattis {
            self.kattis()
        } else {
            self.testlib()
        };
        status.unwrap_or_else(|failure| fail(failure.message))
    }

    fn testlib(&self) -> Result {
        if !self.ignored.is_empty() {
            return Err(Failure::new(
                BAD_INPUT,
                "expected only INPUT OUTPUT [ANSWER] after the format",
            ));
        }
        let (status, message) = worded(self.verdict(&self.output, self.answer.as_deref())?);
        tell(message);
        Ok(status)
    }

    fn kattis(&self) -> Result {
        let (answer, Some(feedback)) = (&self.output, &self.answer) else {
            return Err(Failure::new(
                BAD_INPUT,
                "expected INPUT ANSWER FEEDBACK_DIR after the format",
            ));
        };
        let verdict = self.verdict(STANDARD.as_ref(), Some(answer)).map(worded);
        let message = match &verdict {
            Ok((_, message)) => format!("{message}\n"),
            Err(failure) => format!("FAIL {}\n", failure.message),
        };
        let path = feedback.join("judgemessage.txt");
        let written = fs::write(&path, message);
        let (status, _) = verdict?;
        written.map_err(|error| Failure::about(path.display(), Error::Write(error)))?;
        Ok(if status == 0 { KATTIS_YES } else { KATTIS_NO })
    }

    fn verdict(&self, output: &Path, answer: Option<&Path>) -> Result<Verdict> {
        let files = [&self.input, output].into_iter().chain(answer);
        if files.filter(|&path| path == STANDARD).count() > 1 {
            return Err(Failure::new(
                BAD_INPUT,
                "only one of the files can be stdin",
            ));
        }
        let mut judge = self.judge.load()?;
        let input = Input::open(&self.input)?;
        let mut checker = judge
            .checker(input.reader)
            .map_err(|error| Failure::about(&input.name, error))?;
        let mut check = |path| {
            let Input { name, reader, .. } = Input::open(path)?;
            checker
                .check(reader)
                .map_err(|error| Failure::about(name, error))
        };
        if let Some(Verdict::WrongAnswer(reason) | Verdict::WrongFormat(reason)) =
            answer.map(&mut check).transpose()?
        {
            return Err(Failure::new(
                BAD_INPUT,
                format!("the ANSWER file is itself wrong: {reason}"),
            ));
        }
        check(output)
    }
}

/// Testlib's status, and its message.
fn worded(verdict: Verdict) -> (Status, String) {
    match verdict {
        Verdict::Accepted(remark) => (0, format!("ok {remark}")),
        Verdict::WrongAnswer(reason) => (1, format!("wrong answer {reason}")),
        Verdict::WrongFormat(reason) => (2, format!("wrong output format {reason}")),
    }
}

#[derive(clap::Args)]
pub(crate) struct ValidateArgs {
    #[command(flatten)]
    judge: JudgeArgs,
    #[arg(hide = true)]
    ignored: Vec<PathBuf>,
    /// How to give the verdict: testlib exits 0 or 3, and kattis 42 or 43
    #[arg(long, default_value = "testlib", hide_possible_values = true)]
    protocol: Protocol,
}

impl ValidateArgs {
    pub(crate) fn run(self) -> Status {
        let is_kattis = self.protocol == Protocol::Kattis;
        if !is_kattis && !self.ignored.is_empty() {
            return fail("validate reads its input from stdin: use < before the file's name");
        }
        let mut judge = match self.judge.load() {
            Ok(judge) => judge,
            Err(failure) => return fail(failure.message),
        };
        match judge.validate(std::io::stdin().lock()) {
            Ok(cases) => {
                let noun = if cases == 1 { "case" } else { "cases" };
                tell(format!("ok {cases} {noun}"));
                if is_kattis { KATTIS_YES } else { 0 }
            }
            Err(error @ Error::Invalid { .. }) if is_kattis => {
                tell(error);
                KATTIS_NO
            }
            Err(error) => fail(Failure::about("stdin", error).message),
        }
    }
}
