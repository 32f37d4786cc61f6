//! `solve`: the shortest, first sequence for a board or a batch.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::ArgGroup;
use magicboard::{
    BestEffort, Board, Effort, Error, Outcome, Puzzle, Sequence, Solver, Stop, render,
};

use super::solve_output::{Ends, Printer};
use crate::failure::{
    BAD_INPUT, DONE, Failure, NO_SOLUTION, Result, STOPPED, Status, advice, after_printing, tell,
};
use crate::options::{BudgetArgs, PuzzleArgs, from_one, second_output};
use crate::progress::{BEST_EFFORT_NOTE, Bar};
use crate::streams::{Input, Output, STANDARD};
use crate::units::parse_seconds;
use crate::{draw, interrupt};

const USAGE: &str = "magicboard solve [OPTIONS] <BOARD... | --scramble MOVES | --input FILE>";
/// This many boards take no time to draw, so they are drawn even after the time is up.
const STEPS_ALWAYS_DRAWN: usize = 1000;

#[derive(clap::Args)]
#[command(group = ArgGroup::new("what").args(["board", "scramble", "input"]).required(true))]
#[command(group = ArgGroup::new("direction").args(["from", "restore", "scramble"]))]
#[command(override_usage = USAGE)]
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
    /// Take it as known that nothing is shorter, to resume after `stopped: at least N`
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    at_least: usize,
    /// Where the shortest is out of reach, give a short sequence and a proven bound, after about
    /// this long on each board [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "10")]
    #[arg(conflicts_with_all = ["max_moves", "count", "all"])]
    best_effort: Option<Duration>,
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
    #[arg(long, value_name = "FILE", value_parser = second_output())]
    svg: Option<PathBuf>,
    /// Print a JSON object for each result
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let puzzle = self.puzzle.load()?;
        let origin = match &self.from {
            Some(text) => self.puzzle.board(&puzzle, Some("--from"), text)?,
            None => puzzle.start().clone(),
        };
        let bar = Bar::default();
        let budget = match self.best_effort {
            Some(_) => bar.watch_best_effort(self.budget.budget()),
            None => bar.watch_lengths(self.budget.budget()),
        };
        let mut run = Run {
            args: &self,
            puzzle: &puzzle,
            origin,
            solver: Solver::new(&puzzle, &budget)?,
            bar,
            printer: Printer::new(self.json),
            svg: None,
            scramble: None,
            status: DONE,
            has_explained_stop: false,
        };
        let printed = match &self.input {
            Some(path) => run.solve_batch(path),
            None => run.solve_argument(),
        };
        after_printing(printed, run.status)
    }
}

struct Run<'a> {
    args: &'a Args,
    puzzle: &'a Puzzle,
    /// The end of the way that is the same for every board.
    origin: Board,
    solver: Solver,
    bar: Bar,
    printer: Printer,
    svg: Option<Output>,
    scramble: Option<Sequence>,
    /// The highest so far. It is raised before a result is printed, which may fail.
    status: Status,
    has_explained_stop: bool,
}

impl Run<'_> {
    fn solve_argument(&mut self) -> Result<()> {
        let Self { args, puzzle, .. } = *self;
        let board = match &args.scramble {
            Some(text) => puzzle.apply(
                puzzle.start(),
                self.scramble.insert(puzzle.parse_moves(text)?),
            )?,
            None => args.puzzle.board(puzzle, None, &args.board.join(" "))?,
        };
        if let Some(path) = &args.svg {
            self.svg = Some(Output::create(path, [&args.puzzle.puzzle])?);
        }
        let ends = self.ends(board);
        if io::stdout().is_terminal() && !args.json {
            if ends.from != *puzzle.start() {
                draw::board(&mut draw::stdout(), "from", &ends.from)?;
            }
            draw::board(&mut draw::stdout(), "target", &ends.to)?;
        }
        self.solve(&ends)
    }

    fn solve_batch(&mut self, path: &Path) -> Result<()> {
        let input = Input::open(path)?;
        // This refuses a stdout that is the input file itself.
        Output::create(STANDARD.as_ref(), &self.args.input)?;
        for board in self.puzzle.read_boards(input.reader) {
            match board {
                Ok(board) => self.solve(&self.ends(board))?,
                Err(error) => self.report_bad_line(&input.name, error)?,
            }
            if interrupt::has_happened() {
                break;
            }
        }
        Ok(())
    }

    /// The batch goes on after a bad line, but not after a failure to read.
    fn report_bad_line(&mut self, file_name: &str, error: Error) -> Result<()> {
        let Error::Invalid { line, cause, .. } = &error else {
            return Err(Failure::about(file_name, error));
        };
        self.status = self.status.max(BAD_INPUT);
        let printed = self.printer.bad_line(*line, cause);
        Failure::about(file_name, error).report();
        Ok(printed?)
    }

    fn ends(&self, board: Board) -> Ends {
        let origin = self.origin.clone();
        if self.args.restore || self.args.scramble.is_some() {
            Ends::new(board, origin)
        } else {
            Ends::new(origin, board)
        }
    }

    fn solve(&mut self, ends: &Ends) -> Result<()> {
        let Args {
            at_least,
            max_moves,
            ..
        } = *self.args;
        let Some(time) = self.args.best_effort else {
            let lengths = at_least..=max_moves.unwrap_or(usize::MAX);
            let outcome = self
                .bar
                .during(|| self.solver.solve_among(&ends.from, &ends.to, lengths))?;
            return self.report(ends, outcome);
        };
        let mut effort = Effort::new(time).at_least(at_least);
        if let Some(scramble) = self.scramble.take() {
            effort = effort.scrambled_by(scramble);
        }
        match self
            .bar
            .during(|| self.solver.solve_best_effort(&ends.from, &ends.to, &effort))?
        {
            BestEffort::Exact(outcome) => self.report(ends, outcome),
            BestEffort::Bounded {
                moves, at_least, ..
            } => {
                let printed = self.printer.bounded(ends, &moves, at_least);
                self.draw(ends, &moves, printed)
            }
            other => unreachable!("the library has a new result: {other:?}"),
        }
    }

    fn report(&mut self, ends: &Ends, outcome: Outcome) -> Result<()> {
        let verdict = match outcome {
            Outcome::Solved(first) => return self.report_solved(ends, first),
            Outcome::Stopped { at_least, reason } => {
                let needs_note = !self.has_explained_stop && self.args.best_effort.is_none();
                let printed = self.report_stop(ends, at_least, reason);
                if needs_note {
                    tell(format!("note: {BEST_EFFORT_NOTE}"));
                }
                return printed;
            }
            Outcome::Unreachable => "unreachable",
            Outcome::TooFar => "too-far",
        };
        self.status = self.status.max(NO_SOLUTION);
        Ok(self.printer.no_solution(ends, verdict)?)
    }

    fn report_stop(&mut self, ends: &Ends, at_least: usize, reason: Stop) -> Result<()> {
        self.status = self.status.max(STOPPED);
        let printed = self.printer.stopped(ends, at_least);
        if !self.has_explained_stop {
            self.has_explained_stop = true;
            tell(format!("note: {}", advice(reason)));
        }
        Ok(printed?)
    }

    /// Counting and listing are searches of their own, which may still run out of budget.
    fn report_solved(&mut self, ends: &Ends, first: Sequence) -> Result<()> {
        let length = first.len();
        match self.print_all_asked_for(ends, first)? {
            Some(reason) => self.report_stop(ends, length, reason),
            None => Ok(()),
        }
    }

    /// Draws what was asked for, once a first answer has been printed or has failed to be.
    fn draw(&mut self, ends: &Ends, moves: &Sequence, printed: io::Result<()>) -> Result<()> {
        let printed = printed.map_err(Failure::from);
        let drawn = printed.and_then(|()| draw_steps(self.args, self.puzzle, &ends.from, moves));
        // The picture should not be lost to a closed pipe.
        if let Some(svg) = self.svg.take() {
            let budget = self.args.budget.budget();
            svg.finish_by(|file| render::write_way(self.puzzle, &ends.from, moves, file, &budget))?;
        }
        drawn
    }

    /// Gives the reason if a search was stopped.
    fn print_all_asked_for(&mut self, ends: &Ends, first: Sequence) -> Result<Option<Stop>> {
        let args = self.args;
        let mut count = None;
        if args.count {
            count = match self.bar.during(|| self.solver.count(&ends.from, &ends.to)) {
                Err(Error::Stopped(reason)) => return Ok(Some(reason)),
                counted => Some(counted?),
            };
        }
        let printed = self.printer.solved(ends, &first, count.as_ref());
        self.draw(ends, &first, printed)?;
        drop(first);

        if !args.all || args.limit == Some(1) {
            return Ok(None);
        }
        let mut others = match self.bar.during(|| self.solver.all(&ends.from, &ends.to)) {
            Err(Error::Stopped(reason)) => return Ok(Some(reason)),
            all => all?.take(args.limit.unwrap_or(usize::MAX)).skip(1),
        };
        while let Some(next) = self.bar.during(|| others.next()) {
            match next {
                Err(Error::Stopped(reason)) => return Ok(Some(reason)),
                moves => {
                    let moves = moves?;
                    self.printer.solved(ends, &moves, count.as_ref())?;
                    draw_steps(args, self.puzzle, &ends.from, &moves)?;
                }
            }
        }
        Ok(None)
    }
}

fn draw_steps(args: &Args, puzzle: &Puzzle, from: &Board, moves: &Sequence) -> Result<()> {
    if !args.steps {
        return Ok(());
    }
    let mut out = BufWriter::new(draw::stdout());
    writeln!(out)?;
    draw::board(&mut out, "start", from)?;
    for (number, step) in (1..).zip(puzzle.trace(from, moves)?) {
        if number > STEPS_ALWAYS_DRAWN && args.budget.is_time_up() {
            return Err(Failure::about("--steps", Stop::Timeout.into()));
        }
        draw::step(&mut out, &format!("{number}. {}", step.name), &step)?;
    }
    Ok(out.flush()?)
}
