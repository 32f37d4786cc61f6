//! `apply`: the board that some moves make.

use std::io::{self, Write};

use crate::failure::{DONE, Result};
use crate::puzzle_options::PuzzleArgs;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The moves, with or without spaces: BCABCCB, or "(R U)3 [x: U']"
    #[arg(required = true)]
    moves: Vec<String>,
    /// Begin at this board, and not at the start
    #[arg(long, value_name = "BOARD")]
    from: Option<String>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let puzzle = self.puzzle.load()?;
        let scramble = puzzle.parse_scramble(&self.moves.join(" "))?;
        let from = match &self.from {
            Some(text) => self.puzzle.board(&puzzle, Some("--from"), text)?,
            None => puzzle.start().clone(),
        };
        writeln!(io::stdout(), "{}", scramble.apply(&from)?)?;
        Ok(DONE)
    }
}
