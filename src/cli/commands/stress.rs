//! `stress`: test a program, and explain its smallest failure.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use magicboard::Locale;
use magicboard::stress::{Failure, Finding, Program, Source, Stress, Verdict, leaving_no_process};
use magicboard_core::internal::text::grouped;
use serde_json::{Value, json};

use crate::failure::{DONE, NO_SOLUTION, Result, after_printing, tell};
use crate::interrupt;
use crate::options::{JudgeArgs, RunArgs};
use crate::progress::Bar;
use crate::streams::Output;
use crate::units::parse_seconds;

const CONFINEMENT: &str = "\
On Linux a source file is built and run confined, as by `grade`.
Elsewhere, and for a command, this is not a sandbox: the program runs with your rights.";
const USAGE: &str = "magicboard stress [OPTIONS] <FORMAT> <SOURCE>
       magicboard stress [OPTIONS] <FORMAT> -- <COMMAND>...";

#[derive(clap::Args)]
#[command(after_help = CONFINEMENT)]
#[command(override_usage = USAGE)]
pub(crate) struct Args {
    #[command(flatten)]
    judge: JudgeArgs,
    /// A .c, .cpp, .cc, .cxx, .py, .java, .pas, .rs or .go file, to build and test
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    source: Option<PathBuf>,
    /// Test at least this many random boards, after the edge cases and one board at each distance
    #[arg(long, value_name = "N", default_value_t = 100)]
    boards: usize,
    /// Keep testing for at least this long, unless every board has been tested
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    time: Duration,
    /// Test every board
    #[arg(long)]
    exhaustive: bool,
    /// The same seed tests the boards in the same order
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Keep the failing input in this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    run: RunArgs,
    /// A program that is already built and its arguments, after --. No shell comes between
    #[arg(last = true)]
    command: Vec<OsString>,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let mut judge = self.judge.load()?;
        let mut inputs: Vec<PathBuf> = self.command.iter().map(PathBuf::from).collect();
        inputs.extend(self.source.clone());
        inputs.extend(self.judge.puzzle.clone());
        let save = self
            .save
            .as_ref()
            .map(|path| Output::create(path, &inputs))
            .transpose()?;

        let locale = self.run.locale();
        let bar = Bar::default();
        let budget = bar.watch(self.run.budget(), move |boards| {
            locale.boards_tried(grouped(boards))
        });
        interrupt::listen_for_children();
        let stress = self.stress()?;
        let finding = bar.during(|| leaving_no_process(|| stress.run(&mut judge, &budget)))?;

        let printed = self.print(&finding);
        if let (Finding::Failure(failure), Some(save)) = (&finding, save) {
            save.finish_with(&failure.input)?;
        }
        match finding.verdict() {
            Verdict::Pass => after_printing(printed, DONE),
            _ => after_printing(printed, NO_SOLUTION),
        }
    }

    fn stress(&self) -> Result<Stress> {
        let mut stress = match &self.source {
            Some(path) => Stress::of(Source::new(path, self.run.locale())?),
            None => Stress::of(Program::command(&self.command)),
        };
        if let Some(time) = self.run.run_limit {
            stress = stress.run_limit(time);
        }
        if let Some(bytes) = self.run.memory_limit {
            stress = stress.memory_limit(bytes);
        }
        Ok(stress
            .boards(self.boards)
            .time(self.time)
            .exhaustive(self.exhaustive)
            .seed(self.seed)
            .files(self.run.files())
            .locale(self.run.locale()))
    }

    fn print(&self, finding: &Finding) -> io::Result<()> {
        match self.run.json {
            true => writeln!(io::stdout(), "{}", as_json(finding, self.run.locale()))?,
            false => write!(io::stdout(), "{finding}")?,
        }
        if let Finding::Pass(pass) = finding
            && self.run.json
        {
            tell(pass.cost());
        }
        finding.warnings().iter().for_each(tell);
        Ok(())
    }
}

fn as_json(finding: &Finding, locale: Locale) -> Value {
    let verdict = finding.verdict().to_string();
    let mut object = match finding {
        Finding::Pass(pass) => json!({
            "verdict": verdict,
            "boards": pass.boards,
            "complete": pass.is_complete(),
            "seconds_per_case": pass.time_per_case.as_secs_f64(),
            "peak_bytes": pass.peak_memory,
            "searches_afresh": pass.searches_afresh,
        }),
        Finding::Failure(failure) => failure_json(failure, locale),
        Finding::CompileError(error) => json!({
            "verdict": verdict,
            "line": error.line,
            "mistake": null,
            "reason": format!("{}\n{}", error.reason, String::from_utf8_lossy(&error.words)),
            "mistake_id": null,
        }),
    };
    object["warnings"] = json!(finding.warnings());
    object
}

fn failure_json(failure: &Failure, locale: Locale) -> Value {
    let mut object = json!({
        "verdict": failure.verdict.to_string(),
        "input": failure.input,
        "mistake": failure.mistake.map(|mistake| mistake.advice(locale)),
        "reason": failure.reason,
        "mistake_id": failure.mistake.map(|mistake| mistake.id()),
        "clues": failure.clues,
    });
    if let Some(line) = failure.line {
        object["line"] = line.into();
    }
    for wrong in &failure.wrong_moves {
        let boards = json!({ "right": wrong.right.to_string(), "taken": wrong.taken.to_string() });
        object["wrong_moves"][&wrong.name] = boards;
    }
    object
}
