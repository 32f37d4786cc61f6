//! `check`: a judge's checker, in the protocols that judges speak.

use std::ffi::OsString;
use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use magicboard::{Error, Verdict};

use crate::failure::{BAD_INPUT, Failure, Result, Status, tell};
use crate::options::JudgeArgs;
use crate::streams::{Input, Output, STANDARD};

const FAIL: Status = 3;
pub(super) const KATTIS_YES: Status = 42;
pub(super) const KATTIS_NO: Status = 43;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Protocol {
    /// Exit 0, 1 (wrong answer), 2 (wrong output format) or 3 (FAIL); for Hydro, LibreOJ and `oj`
    Testlib,
    /// Exit 42, 43 or 3 (FAIL); for Kattis, DOMjudge and problemtools
    Kattis,
    /// Take INPUT ANSWER OUTPUT, and exit 0, 1 (wrong) or 3 (FAIL); for HUSTOJ
    Hustoj,
}

/// Whether the command line is `check` or `validate`, which must not blame a contestant for bad usage.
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

const USAGE: &str = "\
magicboard check [OPTIONS] <FORMAT> <INPUT> <OUTPUT> [ANSWER [REPORT [-appes]]]
       magicboard check --protocol kattis <FORMAT> <INPUT> <ANSWER> <FEEDBACK_DIR> < OUTPUT
       magicboard check --protocol hustoj <FORMAT> <INPUT> <ANSWER> <OUTPUT>";

#[derive(clap::Args)]
#[command(override_usage = USAGE)]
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
    further: Vec<OsString>,
    #[arg(long, hide = true)]
    testset: Option<String>,
    #[arg(long, hide = true)]
    group: Option<String>,
    /// How to take the arguments and give the verdict
    #[arg(long, default_value = "testlib")]
    protocol: Protocol,
}

impl CheckArgs {
    pub(crate) fn run(self) -> Status {
        let status = match self.protocol {
            Protocol::Testlib => self.testlib(),
            Protocol::Kattis => self.kattis(),
            Protocol::Hustoj => self.hustoj(),
        };
        status.unwrap_or_else(|failure| fail(failure.message))
    }

    fn testlib(&self) -> Result {
        let (report, is_xml) = match self.further_paths()[..] {
            [] => (None, false),
            [report] => (Some(report), false),
            [report, flag] if flag.as_os_str().eq_ignore_ascii_case("-appes") => {
                (Some(report), true)
            }
            _ => return Err(expected("INPUT OUTPUT [ANSWER [REPORT [-appes]]]")),
        };
        let inputs = [&self.input, &self.output].into_iter().chain(&self.answer);
        let report = report
            .map(|path| Output::create(path, inputs))
            .transpose()?;
        let verdict = self.verdict(&self.output, self.answer.as_deref());
        if let Some(report) = report {
            report.finish_with(&report_text(&verdict, is_xml))?;
        }
        let (status, message) = status_and_message(verdict?);
        tell(message);
        Ok(status)
    }

    /// The arguments after ANSWER, without testlib's two flags, which mean nothing to this checker.
    fn further_paths(&self) -> Vec<&Path> {
        let mut kept = Vec::new();
        let mut words = self.further.iter();
        while let Some(word) = words.next() {
            if word == "--testset" || word == "--group" {
                words.next();
            } else {
                kept.push(Path::new(word));
            }
        }
        kept
    }

    fn hustoj(&self) -> Result {
        let (answer, Some(output), []) = (&self.output, &self.answer, &self.further[..]) else {
            return Err(expected("INPUT ANSWER OUTPUT"));
        };
        let (status, message) = status_and_message(self.verdict(output, Some(answer))?);
        tell(message);
        // HUSTOJ shows 2 as a presentation error, which would say that the answer itself is right.
        Ok(status.min(1))
    }

    fn kattis(&self) -> Result {
        let (answer, Some(feedback)) = (&self.output, &self.answer) else {
            return Err(expected("INPUT ANSWER FEEDBACK_DIR"));
        };
        let verdict = self
            .verdict(STANDARD.as_ref(), Some(answer))
            .map(status_and_message);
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

fn expected(arguments: &str) -> Failure {
    Failure::new(BAD_INPUT, format!("expected {arguments} after the format"))
}

/// What testlib writes to a report file.
fn report_text(verdict: &Result<Verdict>, is_xml: bool) -> String {
    let (outcome, reason) = match verdict {
        Ok(Verdict::Accepted(remark)) => ("accepted", remark),
        Ok(Verdict::WrongAnswer(reason)) => ("wrong-answer", reason),
        Ok(Verdict::WrongFormat(reason)) => ("presentation-error", reason),
        Err(failure) => ("fail", &failure.message),
    };
    if !is_xml {
        return reason.clone();
    }
    let reason = html_escape::encode_text(reason);
    let declaration = r#"<?xml version="1.0" encoding="utf-8"?>"#;
    format!("{declaration}<result outcome = \"{outcome}\">{reason}</result>\n")
}

/// Testlib's status, and its message.
fn status_and_message(verdict: Verdict) -> (Status, String) {
    match verdict {
        Verdict::Accepted(remark) => (0, format!("ok {remark}")),
        Verdict::WrongAnswer(reason) => (1, format!("wrong answer {reason}")),
        Verdict::WrongFormat(reason) => (2, format!("wrong output format {reason}")),
    }
}
