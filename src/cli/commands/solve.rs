//! `solve`: the shortest, first sequence for a board or a batch.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::ArgGroup;
use magicboard::{BigUint, Board, Error, Outcome, Puzzle, Sequence, Solver, render};
use serde_json::{Value, json};

use crate::failure::{BAD_INPUT, DONE, Failure, NO_SOLUTION, Result, STOPPED, advice, tell};
use crate::options::{BudgetArgs, PuzzleArgs, from_one, picture_file};
use crate::progress::Bar;
use crate::streams::{Input, Output, STANDARD};
use crate::{draw, interrupt};

#[derive(clap::Args)]
#[command(group = ArgGroup::new("what").args(["board", "scramble", "input"]).required(true))]
#[command(group = ArgGroup::new("direction").args(["from", "restore", "scramble"]))]
#[command(
    override_usage = "magicboard solve [OPTIONS] <BOARD... | --scramble MOVES | --input FILE>"
)]
pub(crate) struct Args {
    /// The target: 2 6 8 4 5 7 3 1 in the reading order, or 2684/1375 by rows
    board: Vec<String>,
    /// Begin at this board, and not at the start
    #[arg(long, value_name = "BOARD")]
    from: Option<String>,
    /// Go from the board back to the start
    #[arg(long)]
    restore: bool,
    /// Go from the board that these moves make back to the start
    #[arg(long, value_name = "MOVES")]
    scramble: Option<String>,
    /// Solve a board from each line of this file; - is stdin
    #[arg(long, value_name = "FILE", conflicts_with_all = ["all", "steps", "svg"])]
    input: Option<PathBuf>,
    /// Look no further than this many moves
    #[arg(long, value_name = "N")]
    max_moves: Option<usize>,
    /// Add the number of shortest sequences
    #[arg(long)]
    count: bool,
    /// Print every shortest sequence, in order
    #[arg(long)]
    all: bool,
    /// With --all, stop after this many
    #[arg(long, value_name = "K", requires = "all", value_parser = from_one())]
    limit: Option<usize>,
    /// Draw the board after each move, with the tiles that moved in brackets
    #[arg(long, conflicts_with = "json")]
    steps: bool,
    /// Draw the boards along the answer in this SVG file
    #[arg(long, value_name = "FILE", value_parser = picture_file())]
    svg: Option<PathBuf>,
    /// Print a JSON object for each result
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

pub(super) fn describe_progress(length: usize) -> String {
    format!("ruled out every length below {length}")
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let (puzzle, bar) = (self.puzzle.load()?, Bar::default());
        let from = self
            .from
            .as_ref()
            .map(|text| self.puzzle.board(&puzzle, Some("--from"), text))
            .transpose()?;
        let solver = Solver::new(&puzzle, &bar.watch(self.budget.budget(), describe_progress))?;
        let origin = from.unwrap_or_else(|| puzzle.start().clone());
        let mut run = Run {
            args: &self,
            puzzle: &puzzle,
            origin,
            solver,
            bar,
            svg: None,
            has_explained_stop: false,
        };
        if let Some(path) = &self.input {
            return run.batch(path);
        }
        let board = match &self.scramble {
            Some(moves) => puzzle.apply(puzzle.start(), &puzzle.parse_moves(moves)?)?,
            None => self.puzzle.board(&puzzle, None, &self.board.join(" "))?,
        };
        run.svg = self
            .svg
            .as_ref()
            .map(|path| Output::create(path, [&self.puzzle.puzzle]))
            .transpose()?;
        if io::stdout().is_terminal() && !self.json {
            let [from, to] = run.ends(board.clone());
            if from != *puzzle.start() {
                draw::board(&mut draw::stdout(), "from", &from)?;
            }
            draw::board(&mut draw::stdout(), "target", &to)?;
        }
        interrupt::deferred(|| run.one(board))
    }
}

struct Run<'a> {
    args: &'a Args,
    puzzle: &'a Puzzle,
    /// The end of the way that is the same for every board.
    origin: Board,
    solver: Solver,
    bar: Bar,
    svg: Option<Output>,
    has_explained_stop: bool,
}

impl Run<'_> {
    fn ends(&self, board: Board) -> [Board; 2] {
        let origin = self.origin.clone();
        if self.args.restore || self.args.scramble.is_some() {
            [board, origin]
        } else {
            [origin, board]
        }
    }

    fn batch(&mut self, path: &Path) -> Result {
        let Input { name, reader, .. } = Input::open(path)?;
        Output::create(STANDARD.as_ref(), &self.args.input)?;
        let mut status = DONE;
        for board in self.puzzle.read_boards(reader) {
            status = status.max(match board {
                Ok(board) => interrupt::deferred(|| self.one(board))?,
                Err(error) => {
                    let Error::Invalid { line, cause, .. } = &error else {
                        return Err(Failure::about(name, error));
                    };
                    self.args.print(
                        "error",
                        || json!({ "status": "error", "line": line, "message": cause }),
                    )?;
                    Failure::about(&name, error).report();
                    BAD_INPUT
                }
            });
            if interrupt::has_happened() {
                break;
            }
        }
        Ok(status)
    }

    fn one(&mut self, board: Board) -> Result {
        let ends = self.ends(board);
        let max_moves = self.args.max_moves.unwrap_or(usize::MAX);
        let mut outcome = self
            .bar
            .during(|| self.solver.solve_within(&ends[0], &ends[1], max_moves))?;
        if let Outcome::Solved(first) = &outcome {
            outcome = match self.solved(&ends, first) {
                Err(Failure {
                    stop: Some(reason), ..
                }) => Outcome::Stopped {
                    at_least: first.len(),
                    reason,
                },
                other => return other.map(|()| DONE),
            };
        }
        if let Outcome::Stopped { at_least, reason } = outcome {
            self.args.print_result(
                &ends,
                &format!("stopped: at least {at_least}"),
                || json!({ "status": "stopped", "at_least": at_least }),
            )?;
            if !std::mem::replace(&mut self.has_explained_stop, true) {
                tell(format!("note: {}", advice(reason)));
            }
            return Ok(STOPPED);
        }
        let status = if outcome == Outcome::TooFar {
            "too-far"
        } else {
            "unreachable"
        };
        self.args
            .print_result(&ends, status, || json!({ "status": status }))?;
        Ok(NO_SOLUTION)
    }

    /// Prints all that was asked about a solved board. Counting and listing may still run out of budget.
    fn solved(&mut self, ends: &[Board; 2], first: &Sequence) -> Result<()> {
        let (
            [from, to],
            Self {
                args,
                puzzle,
                solver,
                bar,
                svg,
                ..
            },
        ) = (ends, self);
        let count = bar.during(|| args.count.then(|| solver.count(from, to)).transpose())?;
        args.print_solution(puzzle, ends, first, count.as_ref())?;
        if let Some(svg) = svg.take() {
            svg.finish_with(&render::way(puzzle, from, first)?)?;
        }
        if args.all && args.limit != Some(1) {
            let mut others = bar
                .during(|| solver.all(from, to))?
                .take(args.limit.unwrap_or(usize::MAX))
                .skip(1);
            while let Some(moves) = bar.during(|| others.next()) {
                args.print_solution(puzzle, ends, &moves?, count.as_ref())?;
            }
        }
        Ok(())
    }
}

impl Args {
    fn print(&self, text: &str, object: impl FnOnce() -> Value) -> io::Result<()> {
        io::stdout().write_all(
            (if self.json {
                object().to_string()
            } else {
                text.into()
            } + "\n")
                .as_bytes(),
        )
    }

    fn print_result(
        &self,
        [from, to]: &[Board; 2],
        text: &str,
        object: impl FnOnce() -> Value,
    ) -> io::Result<()> {
        self.print(text, || {
            let mut object = object();
            (object["from"], object["to"]) = (from.to_string().into(), to.to_string().into());
            object
        })
    }

    fn print_solution(
        &self,
        puzzle: &Puzzle,
        ends: &[Board; 2],
        moves: &Sequence,
        count: Option<&BigUint>,
    ) -> Result<()> {
        let mut text = format!("{} {moves}", moves.len()).trim_end().to_string();
        text.extend(count.map(|count| format!(" ({count} shortest)")));
        self.print_result(ends, &text, || {
            let mut object = json!({ "status": "solved", "length": moves.len(), "moves": moves.names().collect::<Vec<_>>() });
            if let Some(count) = count {
                object["count"] = count.to_string().into();
            }
            object
        })?;
        if self.steps {
            let mut out = draw::stdout();
            writeln!(out)?;
            draw::board(&mut out, "start", &ends[0])?;
            for (number, step) in (1..).zip(puzzle.trace(&ends[0], moves)?) {
                draw::step(&mut out, &format!("{number}. {}", step.name), &step)?;
            }
        }
        Ok(())
    }
}
