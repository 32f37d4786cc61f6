//! The flags that choose a puzzle, and boards as arguments.
//!
//! `handout.rs` writes the flags into a handout, and checks those that come back.

mod handout;

use std::ffi::OsStr;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use magicboard::{Board, Error, Metric, Order, Pattern, Puzzle, Scramble};
use magicboard_core::internal::text::visible;

use crate::failure::{BAD_INPUT, Failure, Result, tell};
use crate::units::parse_seconds;

const DEFAULT_PUZZLE: &str = "magic:2x4";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum MetricName {
    Given,
    Inverses,
    Powers,
}

#[derive(Clone, Copy, ValueEnum)]
enum OrderName {
    Rows,
    Clockwise,
}

#[derive(Args)]
#[command(next_help_heading = "Puzzle")]
pub(crate) struct PuzzleArgs {
    /// magic:2xN, sicily1515, boj1682, pancake:N, lrx:N, lx:N, cube:N, burnt:N, topspin:N,
    /// loopover:RxC, wreath:N, globe:MxN, or a .toml, .tws, .def or KPuzzle .json file
    /// [default: magic:2x4]
    #[arg(long)]
    puzzle: Option<PathBuf>,
    /// What counts as one move: a move as given, its inverse too, or any power of it
    /// [default: powers for cube, .tws, .def and .json; inverses for loopover, wreath and globe;
    /// otherwise given]
    #[arg(long)]
    metric: Option<MetricName>,
    /// Allow only these moves, such as U,R2, and their inverses or powers if the metric has them
    #[arg(value_name = "LIST", id = "searched_moves", long = "moves")]
    moves: Option<String>,
    /// Replace the puzzle's start with this board, whose tiles may be new and may repeat, or with a
    /// KPuzzle pattern's .json file
    #[arg(long, value_name = "BOARD")]
    start: Option<String>,
    /// How to read a board that has no /
    /// [default: clockwise for magic and boj1682, otherwise rows]
    #[arg(long)]
    order: Option<OrderName>,
}

impl PuzzleArgs {
    pub(crate) fn load(&self) -> Result<Puzzle> {
        // The metric comes last, since all the moves together might have too many powers.
        let mut puzzle = load_puzzle(self.name_or_path(), Some(Metric::Given))?;
        if let Some(name) = self.order {
            let order = match name {
                OrderName::Rows => Order::Rows,
                OrderName::Clockwise => Order::Clockwise,
            };
            puzzle = puzzle.with_order(order).map_err(about("--order"))?;
        }
        if let Some(text) = &self.start {
            puzzle = self.with_start(puzzle, text)?;
        }
        if let Some(list) = &self.moves {
            puzzle = puzzle.with_moves(list).map_err(about("--moves"))?;
        }
        let metric = match self.metric {
            Some(MetricName::Given) => Metric::Given,
            Some(MetricName::Inverses) => Metric::Inverses,
            Some(MetricName::Powers) => Metric::Powers,
            None => Metric::usual_for(self.name_or_path()),
        };
        puzzle
            .with_metric(metric)
            .map_err(about_puzzle(self.name_or_path()))
    }

    fn name_or_path(&self) -> &Path {
        self.puzzle.as_deref().unwrap_or(DEFAULT_PUZZLE.as_ref())
    }

    /// Whether the puzzle is one that people scramble and then solve, as they do a cube.
    pub(crate) fn is_twisty(&self) -> bool {
        Metric::usual_for(self.name_or_path()) == Metric::Powers
    }

    /// The files that are read, which no output may replace.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        let paths = self.start_file().into_iter().chain([self.name_or_path()]);
        paths.map(PathBuf::from).collect()
    }

    fn with_start(&self, puzzle: Puzzle, text: &str) -> Result<Puzzle> {
        if is_json(text) {
            return puzzle.with_start_file(text).map_err(about(text));
        }
        let restarted = puzzle.clone().with_start(text).map_err(about("--start"))?;
        // If reading by rows gives another start, then the text was read clockwise.
        let by_rows = puzzle.with_order(Order::Rows)?.with_start(text);
        if by_rows.is_ok_and(|by_rows| by_rows.start().rows() != restarted.start().rows()) {
            self.note_clockwise("--start", restarted.start());
        }
        Ok(restarted)
    }

    /// Reads a board from an argument, which may be a flag's.
    pub(crate) fn board(&self, puzzle: &Puzzle, flag: Option<&str>, text: &str) -> Result<Board> {
        let pattern = self.pattern(puzzle, flag, text)?;
        Board::try_from(pattern).map_err(about_argument(flag))
    }

    /// The same, for a board that may have blanks.
    pub(crate) fn pattern(
        &self,
        puzzle: &Puzzle,
        flag: Option<&str>,
        text: &str,
    ) -> Result<Pattern> {
        let reading = puzzle.read_pattern(text).map_err(about_argument(flag));
        let reading = reading.map_err(|failure| unless_a_file(text, failure))?;
        if reading.was_read_clockwise {
            self.note_clockwise(flag.unwrap_or("the board"), &reading.pattern);
        }
        Ok(reading.pattern)
    }

    /// Says that a board was read clockwise, unless that was asked for.
    pub(crate) fn note_clockwise(&self, what: &str, board: &impl Display) {
        if self.order.is_none() {
            tell(format!(
                "note: {what} was read clockwise, as {board}; \
                 for rows, write a / or use --order rows"
            ));
        }
    }
}

/// A board that was given as several arguments. With tabs between them, two that are each a row long
/// stay rows.
pub(crate) fn joined(arguments: &[String]) -> String {
    arguments.join("\t")
}

/// Reads the argument of `--scramble`.
pub(crate) fn scramble(puzzle: &Puzzle, text: &str) -> Result<Scramble> {
    let scramble = puzzle.parse_scramble(text);
    scramble.map_err(|error| unless_a_file(text, error.into()))
}

/// A time that follows `--best-effort` after a space is taken for the board's first tile.
pub(crate) fn refuse_stray_time(puzzle: &Puzzle, board: &[String]) -> Result<()> {
    if let [first, rest @ ..] = board
        && parse_seconds(first).is_ok()
        && puzzle.parse_pattern(&joined(rest)).is_ok()
    {
        let message = format!("for a time, write --best-effort={first}, with no space");
        return Err(Failure::new(BAD_INPUT, message));
    }
    Ok(())
}

/// If a scramble has no quotes, all its moves but the first are taken for the board.
pub(crate) fn refuse_stray_moves(puzzle: &Puzzle, board: &[String]) -> Result<()> {
    let text = joined(board);
    if puzzle.parse_pattern(&text).is_err() && puzzle.parse_scramble(&text).is_ok() {
        let message = "a scramble is one argument: put it in quotes";
        return Err(Failure::new(BAD_INPUT, message));
    }
    Ok(())
}

fn is_json(text: &str) -> bool {
    text.to_ascii_lowercase().ends_with(".json")
}

/// The failure to read an argument as a board or as moves, or better advice if it is a file's path.
fn unless_a_file(text: &str, failure: Failure) -> Failure {
    let path = Path::new(text);
    let is_a_list = |extension: &OsStr| {
        ["txt", "csv", "in", "scr", "json"]
            .iter()
            .any(|known| extension == *known)
    };
    if !path.is_file() && !path.extension().is_some_and(is_a_list) {
        return failure;
    }
    let name = visible(text);
    let message = format!(
        "`{name}` is a file's name: to solve what is in it, use `solve --input FILE`, \
         or `solve --scrambles FILE` for moves"
    );
    Failure::new(BAD_INPUT, message)
}

fn about(subject: &str) -> impl FnOnce(Error) -> Failure {
    move |error| Failure::about(subject, error)
}

fn about_argument(flag: Option<&str>) -> impl FnOnce(Error) -> Failure {
    move |error| match flag {
        Some(flag) => Failure::about(flag, error),
        None => error.into(),
    }
}

fn about_puzzle(path: &Path) -> impl FnOnce(Error) -> Failure {
    move |error| match path.extension() {
        Some(_) => Failure::about(path.display(), error),
        None => Failure::about("--puzzle", error),
    }
}

pub(crate) fn load_puzzle(path: &Path, metric: Option<Metric>) -> Result<Puzzle> {
    let puzzle = Puzzle::load(path, metric).map_err(about_puzzle(path))?;
    for warning in puzzle.warnings() {
        let name = visible(path.display().to_string());
        tell(format!("warning: {name}: {warning}"));
    }
    Ok(puzzle)
}
