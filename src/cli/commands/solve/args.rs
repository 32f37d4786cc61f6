//! The flags of `solve`.

use std::path::PathBuf;
use std::time::Duration;

use clap::ArgGroup;
use magicboard::{Pattern, Puzzle};

use crate::failure::Result;
use crate::list::HeaderArgs;
use crate::options::{BudgetArgs, from_one, second_output};
use crate::puzzle_options::{PuzzleArgs, joined, refuse_stray_moves, refuse_stray_time};
use crate::units::parse_seconds;

const USAGE: &str = "magicboard solve [OPTIONS] \
    <BOARD... | --scramble MOVES | --input FILE | --scrambles FILE | --random K>";

#[derive(clap::Args)]
#[command(group = ArgGroup::new("what").args(["board", "scramble", "input", "scrambles", "random"]).required(true).multiple(true))]
#[command(group = ArgGroup::new("source").args(["scramble", "input", "scrambles", "random"]))]
#[command(group = ArgGroup::new("several").args(["all", "count"]).multiple(true))]
#[command(group = ArgGroup::new("direction").args(["from", "restore", "scramble", "scrambles"]))]
#[command(group = ArgGroup::new("list").args(["input", "scrambles"]))]
#[command(override_usage = USAGE)]
pub(crate) struct Args {
    /// The target: 2684/1375 by rows, or 2 6 8 4 5 7 3 1 as --order says. A ? is any tile
    #[arg(conflicts_with_all = ["input", "random"])]
    pub(super) board: Vec<String>,
    /// Accept this target too; it may be repeated
    #[arg(long, value_name = "BOARD")]
    pub(super) or: Vec<String>,
    /// Accept any board that differs from the target only by these moves, such as U or x,y
    #[arg(long, value_name = "MOVES")]
    pub(super) free: Option<String>,
    /// Begin at this board, and not at the start
    #[arg(long, value_name = "BOARD")]
    pub(super) from: Option<String>,
    /// Go from the board back to the start
    #[arg(long)]
    pub(super) restore: bool,
    /// Scramble the start with these moves, and solve it back to the start, or to BOARD
    #[arg(long, value_name = "MOVES")]
    pub(super) scramble: Option<String>,
    /// Solve a board from each row of this list or table, where - is stdin; or the scrambles of a .scr file
    /// or a KPuzzle pattern
    #[arg(long, value_name = "FILE", conflicts_with_all = ["all", "steps", "svg"])]
    pub(super) input: Option<PathBuf>,
    /// Solve a scramble from each line of this file, where - is stdin
    #[arg(long, value_name = "FILE", conflicts_with_all = ["all", "steps", "svg"])]
    pub(super) scrambles: Option<PathBuf>,
    #[command(flatten)]
    pub(super) header: HeaderArgs,
    /// Solve K uniformly random reachable boards; --json shows them
    #[arg(long, value_name = "K", value_parser = from_one(), conflicts_with_all = ["all", "svg"])]
    pub(super) random: Option<usize>,
    /// With --random: the same seed gives the same boards
    #[arg(long, value_name = "N", default_value_t = 0, requires = "random")]
    pub(super) seed: u64,
    /// Look no further than this many moves
    #[arg(long, value_name = "N")]
    pub(super) max_moves: Option<usize>,
    /// Assume that no sequence has fewer than N moves, to resume after `stopped: at least N`
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    pub(super) at_least: usize,
    /// Where the shortest is out of reach, give a short sequence and a proven lower bound, after
    /// about this long on each board [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "10")]
    #[arg(conflicts_with_all = ["max_moves", "count", "all"])]
    pub(super) best_effort: Option<Duration>,
    /// Also print the number of shortest sequences
    #[arg(long)]
    pub(super) count: bool,
    /// Print every shortest sequence, in order
    #[arg(long)]
    pub(super) all: bool,
    /// With --all or --count, include the sequences that are up to K moves longer
    #[arg(
        long,
        value_name = "K",
        default_value_t = 0,
        hide_default_value = true,
        requires = "several"
    )]
    pub(super) extra: usize,
    /// With --all or --count, keep only the first of the sequences that differ by swapping moves
    /// that commute
    #[arg(long, requires = "several")]
    pub(super) canonical: bool,
    /// With --all, stop after K sequences
    #[arg(long, value_name = "K", requires = "all", value_parser = from_one())]
    pub(super) limit: Option<usize>,
    /// Draw the board after each move, with the tiles that moved in brackets
    #[arg(long, conflicts_with = "json")]
    pub(super) steps: bool,
    /// Draw the boards along the answer in this SVG file
    #[arg(long, value_name = "FILE", value_parser = second_output())]
    pub(super) svg: Option<PathBuf>,
    /// Print a JSON object for each result
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten)]
    pub(super) puzzle: PuzzleArgs,
    #[command(flatten)]
    pub(super) budget: BudgetArgs,
}

impl Args {
    /// The board among the arguments.
    pub(super) fn target(&self, puzzle: &Puzzle) -> Result<Pattern> {
        if self.best_effort.is_some() {
            refuse_stray_time(puzzle, &self.board)?;
        }
        if self.scramble.is_some() {
            refuse_stray_moves(puzzle, &self.board)?;
        }
        self.puzzle.pattern(puzzle, None, &joined(&self.board))
    }

    pub(super) fn has_scrambles(&self) -> bool {
        self.scramble.is_some() || self.scrambles.is_some()
    }
}
