//! `rank` and `unrank`: a board's place in dictionary order.

use std::io::{self, Write};

use crate::failure::{DONE, Result};
use crate::puzzle_options::{PuzzleArgs, joined};

#[derive(clap::Args)]
pub(crate) struct RankArgs {
    /// The board. Its tiles are ranked as a permutation, listed as --order says
    #[arg(required = true)]
    board: Vec<String>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

impl RankArgs {
    pub(crate) fn run(self) -> Result {
        let puzzle = self.puzzle.load()?;
        let board = self.puzzle.board(&puzzle, None, &joined(&self.board))?;
        writeln!(io::stdout(), "{}", puzzle.rank(&board)?)?;
        Ok(DONE)
    }
}

#[derive(clap::Args)]
pub(crate) struct UnrankArgs {
    /// The rank, from 0
    #[arg(value_name = "N", allow_negative_numbers = true)]
    rank: String,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

impl UnrankArgs {
    pub(crate) fn run(self) -> Result {
        writeln!(
            io::stdout(),
            "{}",
            self.puzzle.load()?.parse_rank(&self.rank)?
        )?;
        Ok(DONE)
    }
}
