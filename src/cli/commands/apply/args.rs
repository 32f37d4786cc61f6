//! The flags of `apply`, and what it does with moves from the command line.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::ArgGroup;
use magicboard::{Board, Puzzle, Target};

use super::verdict::{Distance, Exercise, Verdict};
use crate::failure::{DONE, NO_SOLUTION, Result, after_printing};
use crate::options::BudgetArgs;
use crate::puzzle_options::PuzzleArgs;

const USAGE: &str = "magicboard apply [OPTIONS] <MOVES... | --input FILE>";

const AFTER_HELP: &str = "\
Beside --input, the other flags say what was set, and a line for anything else is not accepted.
Without --timeout, the search for the fewest moves stops after 3 seconds for each target.";

#[derive(clap::Args)]
#[command(group = ArgGroup::new("what").args(["moves", "input"]).required(true))]
#[command(override_usage = USAGE, after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// Mark each line of this file, where - is stdin. A line holds a student's name, if you like,
    /// and the `magicboard apply` command that they copied from a handout
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    #[command(flatten)]
    pub(super) play: PlayArgs,
    #[command(flatten)]
    pub(super) budget: BudgetArgs,
}

// The arguments that a handout writes. Clap would take a doc comment here for the command's own.
#[derive(clap::Args)]
pub(super) struct PlayArgs {
    /// The moves, with or without spaces: BCABCCB, or "(R U)3 [x: U']"
    pub(super) moves: Vec<String>,
    /// Begin at this board, and not at the start
    #[arg(long, value_name = "BOARD")]
    pub(super) from: Option<String>,
    /// Also say whether the moves arrive at this target, and how many more than the fewest they are
    #[arg(long, value_name = "BOARD")]
    pub(super) to: Option<String>,
    #[command(flatten)]
    pub(super) puzzle: PuzzleArgs,
}

impl PlayArgs {
    pub(super) fn first_board(&self, puzzle: &Puzzle) -> Result<Board> {
        match &self.from {
            Some(text) => self.puzzle.board(puzzle, Some("--from"), text),
            None => Ok(puzzle.start().clone()),
        }
    }

    pub(super) fn target(&self, puzzle: &Puzzle) -> Result<Option<Target>> {
        let Some(text) = &self.to else {
            return Ok(None);
        };
        let pattern = self.puzzle.pattern(puzzle, Some("--to"), text)?;
        Ok(Some(puzzle.target([pattern], None)?))
    }
}

impl Args {
    pub(crate) fn run(self) -> Result {
        match &self.input {
            Some(path) => self.mark_class(path),
            None => self.apply_moves(),
        }
    }

    fn apply_moves(&self) -> Result {
        let puzzle = self.play.puzzle.load()?;
        let moves = puzzle.parse_scramble(&self.play.moves.join(" "))?;
        let from = self.play.first_board(&puzzle)?;
        let target = self.play.target(&puzzle)?;
        let printed = writeln!(io::stdout(), "{}", moves.apply(&from)?);
        let Some(target) = target else {
            return after_printing(printed, DONE);
        };

        let exercise = Exercise {
            puzzle,
            from,
            target,
        };
        let (verdict, status) = match exercise.mark(&moves)? {
            Verdict::Arrives { length } => {
                let distance = Distance::of(&exercise, length, &self.budget)?;
                (distance.compared_with(length), DONE)
            }
            Verdict::Fails { reason } => (reason, NO_SOLUTION),
        };
        let printed = printed.and_then(|()| writeln!(io::stdout(), "{verdict}"));
        after_printing(printed, status)
    }
}
