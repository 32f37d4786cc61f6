//! `stress`: test a program, and explain its smallest failure.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use magicboard::stress::{Failure, Fault, Finding, Pass, Stress};
use magicboard::visible;
use serde_json::json;
use signal_hook::consts::TERM_SIGNALS;

use crate::failure::{DONE, NO_SOLUTION, Result, after_printing, tell};
use crate::options::{BudgetArgs, JudgeArgs, from_one};
use crate::progress::Bar;
use crate::streams::Output;
use crate::units::{bytes_text, grouped, parse_seconds};
use crate::{draw, interrupt, orphans};

const SHOWN_LINES: usize = 24;
const SHOWN_BYTES_PER_LINE: usize = 200;

#[derive(clap::Args)]
#[command(after_help = "This is not a sandbox: the program runs with your rights.")]
pub(crate) struct Args {
    #[command(flatten)]
    judge: JudgeArgs,
    /// Cover every board, and do not stop after about ten seconds
    #[arg(long)]
    exhaustive: bool,
    /// Chooses the order of the boards
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The time allowed for one run of the program
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = parse_seconds)]
    run_limit: Duration,
    /// Use the judge's files (usaco and ioi96), in a scratch folder, in place of stdin and stdout
    #[arg(long)]
    files: bool,
    /// Keep the failing input in this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// How many copies of the program to run at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = from_one())]
    threads: Option<usize>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// The program and its arguments, after --. No shell comes between
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let (mut judge, bar) = (self.judge.load()?, Bar::default());
        let inputs: Vec<PathBuf> = self
            .command
            .iter()
            .map(PathBuf::from)
            .chain(self.judge.puzzle.clone())
            .collect();
        let save = self
            .save
            .as_ref()
            .map(|path| Output::create(path, &inputs))
            .transpose()?;
        let stress = Stress::new(&self.command)
            .exhaustive(self.exhaustive)
            .seed(self.seed)
            .run_limit(self.run_limit)
            .files(self.files);
        let budget = BudgetArgs {
            threads: self.threads,
            ..BudgetArgs::default()
        }
        .budget();
        let budget = bar.watch(budget, |boards| format!("{} boards tried", grouped(boards)));
        // The program is in a process group of its own, so these signals would not reach it.
        TERM_SIGNALS.iter().copied().for_each(interrupt::listen_for);
        #[cfg(unix)]
        interrupt::listen_for(signal_hook::consts::SIGHUP);

        match bar.during(|| orphans::cleared_after(|| stress.run(&mut judge, &budget)))? {
            Finding::Pass(pass) => after_printing(self.print_pass(&pass), DONE),
            Finding::Failure(failure) => {
                let printed = self.print_failure(&failure);
                save.map(|save| save.finish_with(&failure.input))
                    .transpose()?;
                after_printing(printed, NO_SOLUTION)
            }
        }
    }

    fn print_pass(&self, pass: &Pass) -> io::Result<()> {
        let (mut out, is_complete) = (io::stdout(), pass.boards == pass.all_boards);
        let (boards, all_boards, cases) = (
            grouped(pass.boards),
            grouped(pass.all_boards),
            grouped(pass.cases),
        );
        if self.json {
            writeln!(
                out,
                "{}",
                json!({ "verdict": "pass", "boards": pass.boards, "complete": is_complete })
            )?;
        } else if is_complete {
            writeln!(out, "pass: right on all {boards} boards, in {cases} cases")?;
        } else {
            writeln!(
                out,
                "pass: right on {boards} of {all_boards} boards, in {cases} cases; --exhaustive covers the rest"
            )?;
        }
        let cost = format!(
            "{:.1?} per case; peak memory at most {}",
            pass.time_per_case,
            bytes_text(pass.peak_memory as f64)
        );
        if self.json {
            tell(cost)
        } else {
            writeln!(out, "{cost}")?
        }
        if pass.searches_afresh {
            tell(
                "warning: the program seems to search afresh for each case, the usual cause of Time Limit Exceeded. \
                 Search once from the start, keep every board's answer, and look each case up.",
            );
        }
        Ok(())
    }

    fn print_failure(&self, failure: &Failure) -> io::Result<()> {
        let mut out = draw::stdout();
        let verdict = match failure.fault {
            Fault::Wrong => "wrong",
            Fault::Timeout => "timeout",
            Fault::Crash => "crash",
        };
        if self.json {
            let mistake = failure.mistake.map(|mistake| mistake.to_string());
            return writeln!(
                out,
                "{}",
                json!({ "verdict": verdict, "input": failure.input, "mistake": mistake, "reason": failure.reason })
            );
        }
        writeln!(out, "{verdict}: {}\n", failure.reason)?;
        print_text(&mut out, "Input", failure.input.as_bytes())?;
        print_text(&mut out, "Right answer", failure.expected.as_bytes())?;
        print_text(&mut out, "The program's answer", &failure.output)?;
        if !failure.stderr.is_empty() {
            print_text(&mut out, "Its stderr", &failure.stderr)?;
        }
        draw::board(&mut out, "from", &failure.from)?;
        draw::board(&mut out, "target", &failure.to)?;
        if let Some(made) = failure.made.as_ref().filter(|made| **made != failure.to) {
            draw::board(&mut out, "it made", made)?;
        }
        match failure.mistake {
            Some(mistake) => writeln!(out, "Likely mistake: {mistake}"),
            None => writeln!(out, "This fits none of the known mistakes."),
        }
    }
}

/// The beginning of some text, indented, with invisible bytes shown.
fn print_text(out: &mut impl Write, heading: &str, text: &[u8]) -> io::Result<()> {
    writeln!(
        out,
        "{heading}:{}",
        if text.is_empty() { " nothing" } else { "" }
    )?;
    let mut lines = text
        .split_inclusive(|&byte| byte == b'\n')
        .map(<[u8]>::trim_ascii_end);
    for line in lines.by_ref().take(SHOWN_LINES) {
        let (shown, cut) = line.split_at(line.len().min(SHOWN_BYTES_PER_LINE));
        let shown = if line.is_empty() {
            "(an empty line)".into()
        } else {
            visible(shown)
        };
        writeln!(out, "    {shown}{}", if cut.is_empty() { "" } else { "…" })?;
    }
    writeln!(
        out,
        "{}",
        if lines.next().is_some() {
            "    …\n"
        } else {
            ""
        }
    )
}
