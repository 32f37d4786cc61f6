//! `stress`: test a program, and explain its smallest failure.

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use magicboard::stress::{
    CompileError, Failure, Finding, Pass, Program, Source, Stress, leaving_no_process,
};
use magicboard::{Budget, Judge};
use magicboard_core::internal::text::grouped;
use serde_json::{Value, json};

use crate::failure::{DONE, NO_SOLUTION, Result, after_printing, tell};
use crate::interrupt;
use crate::options::{JudgeArgs, RunArgs};
use crate::progress::Bar;
use crate::streams::Output;
use crate::units::parse_seconds;

const USAGE: &str = "magicboard stress [OPTIONS] <FORMAT> <SOURCE>
       magicboard stress [OPTIONS] <FORMAT> -- <COMMAND>...";

#[derive(clap::Args)]
#[command(after_help = "This is not a sandbox: the program runs with your rights.")]
#[command(override_usage = USAGE)]
pub(crate) struct Args {
    #[command(flatten)]
    judge: JudgeArgs,
    /// A .c, .cpp, .cc, .cxx, .py, .java, .pas, .rs or .go file, to build and test
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    source: Option<PathBuf>,
    /// A pass needs this many random boards, after the edge cases and every distance
    #[arg(long, value_name = "N", default_value_t = 100)]
    boards: usize,
    /// A pass also needs this much time, unless it covers every board
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    time: Duration,
    /// A pass needs every board
    #[arg(long)]
    exhaustive: bool,
    /// Chooses the order of the boards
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
        match bar.during(|| leaving_no_process(|| self.build_and_test(&mut judge, &budget)))? {
            Err(error) => {
                after_printing(self.print(&error, compile_error_json(&error)), NO_SOLUTION)
            }
            Ok(Finding::Pass(pass)) => after_printing(self.print_pass(&pass), DONE),
            Ok(Finding::Failure(failure)) => {
                let printed = self.print(&failure, self.failure_json(&failure));
                if let Some(save) = save {
                    save.finish_with(&failure.input)?;
                }
                after_printing(printed, NO_SOLUTION)
            }
        }
    }

    fn build_and_test(
        &self,
        judge: &mut Judge,
        budget: &Budget,
    ) -> magicboard::Result<std::result::Result<Finding, CompileError>> {
        let built = match &self.source {
            Some(path) => Source::new(path, self.run.locale())?.build(budget)?,
            None => Ok(Program::command(&self.command)),
        };
        let program = match built {
            Ok(program) => program,
            Err(error) => return Ok(Err(error)),
        };
        let stress = Stress::of(program)
            .boards(self.boards)
            .time(self.time)
            .exhaustive(self.exhaustive)
            .seed(self.seed)
            .run_limit(self.run.run_limit)
            .files(self.run.files)
            .locale(self.run.locale());
        stress.run(judge, budget).map(Ok)
    }

    fn print(&self, report: &impl Display, object: Value) -> io::Result<()> {
        match self.run.json {
            true => writeln!(io::stdout(), "{object}"),
            false => write!(io::stdout(), "{report}"),
        }
    }

    fn print_pass(&self, pass: &Pass) -> io::Result<()> {
        let object = json!({
            "verdict": "pass",
            "boards": pass.boards,
            "complete": pass.is_complete(),
            "seconds_per_case": pass.time_per_case.as_secs_f64(),
            "peak_bytes": pass.peak_memory,
            "searches_afresh": pass.searches_afresh,
        });
        self.print(pass, object)?;
        if self.run.json {
            tell(pass.cost());
        }
        for warning in pass.warnings() {
            tell(warning);
        }
        Ok(())
    }

    fn failure_json(&self, failure: &Failure) -> Value {
        let mut object = json!({
            "verdict": failure.fault.verdict(),
            "input": failure.input,
            "mistake": failure.mistake.map(|mistake| mistake.advice(self.run.locale())),
            "reason": failure.reason,
            "mistake_id": failure.mistake.map(|mistake| mistake.id()),
        });
        if let Some(line) = failure.line {
            object["line"] = line.into();
        }
        for wrong in &failure.wrong_moves {
            let boards =
                json!({ "right": wrong.right.to_string(), "taken": wrong.taken.to_string() });
            object["wrong_moves"][&wrong.name] = boards;
        }
        object
    }
}

fn compile_error_json(error: &CompileError) -> Value {
    json!({
        "verdict": "compile-error",
        "mistake": null,
        "reason": format!("{}\n{}", error.reason, String::from_utf8_lossy(&error.words)),
        "mistake_id": null,
    })
}
