//! `page`: the interactive page.

use std::path::PathBuf;

use magicboard::{Outcome, Puzzle, Sequence, Solver, render};

use crate::failure::{DONE, Failure, NO_SOLUTION, Result, STOPPED, advice};
use crate::options::BudgetArgs;
use crate::progress::Bar;
use crate::puzzle_options::PuzzleArgs;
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
        let puzzle = self.puzzle.load()?;
        let output = Output::create(&self.output, &self.puzzle.files())?;
        let answer = match self.board.is_empty() {
            true => None,
            false => Some(self.solve_board(&puzzle)?),
        };
        let page = render::page(&puzzle, answer.as_ref(), &self.budget.budget())?;
        output.finish_with(&page)?;
        Ok(DONE)
    }

    fn solve_board(&self, puzzle: &Puzzle) -> Result<Sequence> {
        let target = self.puzzle.board(puzzle, None, &self.board.join(" "))?;
        let bar = Bar::default();
        let budget = bar.watch_lengths(self.budget.budget());
        let mut solver = Solver::new(puzzle, &budget)?;
        match bar.during(|| solver.solve(puzzle.start(), &target))? {
            Outcome::Solved(moves) => Ok(moves),
            Outcome::Stopped { at_least, reason } => {
                let cause = advice(reason);
                let message = format!("the board needs at least {at_least} moves: {cause}");
                Err(Failure::new(STOPPED, message))
            }
            Outcome::Unreachable | Outcome::TooFar => {
                let message = "the board is unreachable, so no page was written";
                Err(Failure::new(NO_SOLUTION, message))
            }
        }
    }
}
