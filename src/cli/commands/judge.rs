//! `judge`: behave as an accepted submission.

use std::path::PathBuf;

use magicboard::Error;

use crate::failure::{DONE, Failure, Result, after_printing, tell};
use crate::options::JudgeArgs;
use crate::streams::{Input, Output, STANDARD};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    judge: JudgeArgs,
    /// The judge's input; - is stdin
    #[arg(default_value = STANDARD)]
    input: PathBuf,
    /// Where to write the answers; - is stdout
    #[arg(short, long, value_name = "FILE", default_value = STANDARD)]
    output: PathBuf,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let judge = self.judge.load()?;
        let Input {
            name,
            reader,
            is_terminal,
        } = Input::open(&self.input)?;
        let inputs = self.judge.puzzle.iter().chain([&self.input]);
        let mut output = Output::create(&self.output, inputs)?;
        let warn = |warning| {
            let message = Failure::about(&name, warning).message;
            tell(format!("warning: {message}"));
        };
        let mut judge = judge.interactive(is_terminal);
        match judge.answer(reader, output.writer(), warn) {
            Ok(()) => after_printing(output.finish(), DONE),
            Err(error @ Error::Write(_)) => Err(Failure::about(output.name, error)),
            Err(error @ Error::Read(_)) => Err(Failure::about(name, error)),
            Err(bad_input) => {
                // The answers to the earlier cases are kept.
                after_printing(output.finish_unless_empty(), DONE)?;
                Err(Failure::about(name, bad_input))
            }
        }
    }
}
