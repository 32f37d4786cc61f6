//! The flags that choose a puzzle, and boards as arguments.

use std::ffi::OsStr;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use magicboard::{Board, Error, Metric, Order, Pattern, Puzzle};
use magicboard_core::internal::text::visible;

use crate::failure::{BAD_INPUT, Failure, Result, tell};

#[derive(Clone, Copy, ValueEnum)]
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
    #[arg(long, default_value = "magic:2x4")]
    puzzle: PathBuf,
    /// Allow only the listed moves, their inverses too, or every power
    /// [default: powers for cube, .tws, .def and .json; inverses for loopover, wreath and globe;
    /// otherwise given]
    #[arg(long)]
    metric: Option<MetricName>,
    /// Search only these moves, such as U,R2, and what the metric derives from them
    #[arg(value_name = "LIST", id = "searched_moves", long = "moves")]
    moves: Option<String>,
    /// Use the same moves from this start, whose tiles may be new and may repeat; or a KPuzzle
    /// pattern's .json file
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
        let mut puzzle = load_puzzle(&self.puzzle, Some(Metric::Given))?;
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
            None => Metric::usual_for(&self.puzzle),
        };
        puzzle
            .with_metric(metric)
            .map_err(about_puzzle(&self.puzzle))
    }

    /// The files that are read, which no output may replace.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        let start = self.start.as_deref().filter(|text| is_json(text));
        start
            .map(PathBuf::from)
            .into_iter()
            .chain([self.puzzle.clone()])
            .collect()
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

fn is_json(text: &str) -> bool {
    text.to_ascii_lowercase().ends_with(".json")
}

/// The failure to read an argument as a board or as moves, or better advice if it is a file's path.
pub(crate) fn unless_a_file(text: &str, failure: Failure) -> Failure {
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
