//! `page`: the interactive page.

use std::path::PathBuf;

use magicboard::{Outcome, Solver, render};

use super::solve::describe_progress;
use crate::failure::{DONE, Failure, NO_SOLUTION, Result, STOPPED, advice};
use crate::interrupt;
use crate::options::{BudgetArgs, PuzzleArgs};
use crate::progress::Bar;
use crate::streams::{Output, STANDARD};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The first target. On a puzzle too large to embed, the page replays this board's answer
    board: Vec<String>,
    /// Where to write the page; - is stdout
    #[arg(short, long, value_name = "FILE", default_value = STANDARD)]
    output: PathBuf,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let (puzzle, bar) = (self.puzzle.load()?, Bar::default());
        let output = Output::create(&self.output, [&self.puzzle.puzzle])?;
        let mut answer = None;
        if !self.board.is_empty() {
            let target = self.puzzle.board(&puzzle, None, &self.board.join(" "))?;
            let mut solver =
                Solver::new(&puzzle, &bar.watch(self.budget.budget(), describe_progress))?;
            answer =
                match interrupt::deferred(|| bar.during(|| solver.solve(puzzle.start(), &target)))?
                {
                    Outcome::Solved(moves) => Some(moves),
                    Outcome::Stopped { at_least, reason } => {
                        return Err(Failure::new(
                            STOPPED,
                            format!(
                                "the board needs at least {at_least} moves: {}",
                                advice(reason)
                            ),
                        ));
                    }
                    _ => {
                        return Err(Failure::new(
                            NO_SOLUTION,
                            "the board is unreachable, so no page was written",
                        ));
                    }
                };
        }
        output.finish_with(&render::page(
            &puzzle,
            answer.as_ref(),
            &self.budget.budget(),
        )?)?;
        Ok(DONE)
    }
}
