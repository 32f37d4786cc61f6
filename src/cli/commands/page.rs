//! `page`: the interactive page.

use std::path::PathBuf;
use std::time::Duration;

use magicboard::{Board, Outcome, Puzzle, Query, Solver, random_boards, render};

use crate::failure::{DONE, Failure, NO_SOLUTION, Result, STOPPED, advice};
use crate::options::BudgetArgs;
use crate::progress::Bar;
use crate::puzzle_options::{PuzzleArgs, joined};
use crate::streams::{Output, STANDARD};
use crate::units::parse_seconds;

/// A handout's target is drawn again if it is the start, but some puzzles have no other board.
const MOST_DRAWS: usize = 100;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The first target. On a puzzle too large to embed, the page replays this board's answer
    board: Vec<String>,
    /// Where to write the page; - is stdout
    #[arg(short, long, value_name = "FILE", default_value = STANDARD)]
    output: PathBuf,
    /// Write a handout, with no answer, distance, hint or search in it. With no board, one is drawn
    #[arg(long)]
    no_answers: bool,
    /// With --no-answers and no board: the same seed draws the same target
    #[arg(long, value_name = "N", default_value_t = 0)]
    #[arg(requires = "no_answers", conflicts_with = "board")]
    seed: u64,
    /// Where the board's shortest answer is out of reach, carry a short one, found in about this long
    /// [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "10")]
    #[arg(requires = "board", conflicts_with = "no_answers")]
    best_effort: Option<Duration>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let puzzle = self.puzzle.load()?;
        let output = Output::create(&self.output, &self.puzzle.files())?;
        let target = match self.board.is_empty() {
            true => None,
            false => Some(self.puzzle.board(&puzzle, None, &joined(&self.board))?),
        };
        let page = match self.no_answers {
            true => self.handout(&puzzle, target)?,
            false => self.page(&puzzle, target)?,
        };
        output.finish_with(&page)?;
        Ok(DONE)
    }

    fn page(&self, puzzle: &Puzzle, target: Option<Board>) -> Result<String> {
        let Some(target) = target else {
            return Ok(render::page(puzzle, None, &self.budget.budget())?);
        };
        let outcome = self.solve(puzzle, &target, self.best_effort)?;
        // A best effort may have used all the time, and the little work that is left must not lose it.
        let budget = self.budget.budget().timeout(Duration::MAX);
        let answer = (puzzle.start(), &outcome);
        Ok(render::page(puzzle, Some(answer), &budget)?)
    }

    fn handout(&self, puzzle: &Puzzle, target: Option<Board>) -> Result<String> {
        let start = puzzle.start();
        let target = match target {
            Some(target) => {
                // Any sequence at all shows that the homework can be done.
                self.solve(puzzle, &target, Some(Duration::ZERO))?;
                target
            }
            None => {
                let mut draws = random_boards(puzzle, start, self.seed, &self.budget.budget())?
                    .take(MOST_DRAWS);
                draws.find(|board| board != start).unwrap_or(start.clone())
            }
        };
        let budget = self.budget.budget();
        Ok(render::handout(puzzle, start, &target, &[], &budget)?)
    }

    /// It fails unless the outcome has a sequence.
    fn solve(
        &self,
        puzzle: &Puzzle,
        target: &Board,
        best_effort: Option<Duration>,
    ) -> Result<Outcome> {
        let bar = Bar::default();
        let budget = bar.watch_solver(self.budget.budget(), best_effort.is_some());
        let mut solver = Solver::new(puzzle, &budget)?;
        let query = Query::new(puzzle.start(), target).best_effort(best_effort);
        match bar.during(|| solver.answer(&query))? {
            outcome if outcome.moves().is_some() => Ok(outcome),
            Outcome::Stopped { at_least, reason } => {
                let cause = advice(reason);
                let message = format!("the board needs at least {at_least} moves: {cause}");
                Err(Failure::new(STOPPED, message))
            }
            _ => {
                let message = "the board is unreachable, so no page was written";
                Err(Failure::new(NO_SOLUTION, message))
            }
        }
    }
}
