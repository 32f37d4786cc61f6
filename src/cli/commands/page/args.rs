//! The flags of `page`.

use std::path::PathBuf;
use std::time::Duration;

use clap::ArgGroup;

use crate::options::{BudgetArgs, from_one};
use crate::puzzle_options::PuzzleArgs;
use crate::streams::STANDARD;
use crate::units::parse_seconds;

const AFTER_HELP: &str = "\
On a cube, or a puzzle from a .tws, .def or KPuzzle file, play begins at the board and the start is the goal.
On a puzzle that is too large for the page to hold every answer, it holds the answer for that board.";

#[derive(clap::Args)]
#[command(group = ArgGroup::new("given").args(["board", "scramble"]).multiple(true))]
#[command(group = ArgGroup::new("drawn").args(["no_answers", "distance"]).multiple(true))]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// The target to play to; or on a cube, the board to solve
    pub(super) board: Vec<String>,
    /// Scramble the start with these moves, and play back to the start, or to BOARD
    #[arg(long, value_name = "MOVES")]
    pub(super) scramble: Option<String>,
    /// Draw a random board whose shortest sequence has exactly K moves. Without --timeout, it gives
    /// up after 10 seconds
    #[arg(long, value_name = "K", value_parser = from_one(), conflicts_with = "given")]
    pub(super) distance: Option<usize>,
    /// Where to write the page; - is stdout
    #[arg(short, long, value_name = "FILE", default_value = STANDARD)]
    pub(super) output: PathBuf,
    /// Write a handout, with no answer, distance, hint or search in it. With no board, a random one
    /// is drawn
    #[arg(long)]
    pub(super) no_answers: bool,
    /// The same seed draws the same random board
    #[arg(long, value_name = "N", default_value_t = 0)]
    #[arg(requires = "drawn", conflicts_with = "given")]
    pub(super) seed: u64,
    /// Where the shortest sequence is out of reach, use a short one, found in about this long
    /// [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "10")]
    #[arg(requires = "given", conflicts_with = "drawn")]
    pub(super) best_effort: Option<Duration>,
    #[command(flatten)]
    pub(super) puzzle: PuzzleArgs,
    #[command(flatten)]
    pub(super) budget: BudgetArgs,
}
