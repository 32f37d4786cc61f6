//! Solving one board after another, and reporting each result.

use std::io::{self, BufWriter, Write};

use magicboard::{
    BestEffort, Board, Effort, Error, Outcome, Puzzle, Scramble, Sequence, Solver, Stop, render,
};

use super::args::Args;
use super::output::{Ends, Printer};
use crate::draw;
use crate::failure::{DONE, Failure, NO_SOLUTION, Result, STOPPED, Status, advice, tell};
use crate::progress::{BEST_EFFORT_NOTE, Bar};
use crate::streams::Output;

/// This many boards take no time to draw, so they are drawn even after the time is up.
const STEPS_ALWAYS_DRAWN: usize = 1000;

pub(super) struct Run<'a> {
    pub(super) args: &'a Args,
    pub(super) puzzle: &'a Puzzle,
    /// The end of the way that is the same for every board.
    pub(super) origin: Board,
    solver: Solver,
    bar: Bar,
    pub(super) printer: Printer,
    pub(super) svg: Option<Output>,
    /// The highest so far. It is raised before a result is printed, which may fail.
    pub(super) status: Status,
    has_explained_stop: bool,
}

impl<'a> Run<'a> {
    pub(super) fn new(args: &'a Args, puzzle: &'a Puzzle) -> Result<Self> {
        let origin = match &args.from {
            Some(text) => args.puzzle.board(puzzle, Some("--from"), text)?,
            None => puzzle.start().clone(),
        };
        let bar = Bar::default();
        let budget = match args.best_effort {
            Some(_) => bar.watch_best_effort(args.budget.budget()),
            None => bar.watch_lengths(args.budget.budget()),
        };
        Ok(Self {
            args,
            puzzle,
            origin,
            solver: Solver::new(puzzle, &budget)?,
            bar,
            printer: Printer::new(args.json),
            svg: None,
            status: DONE,
            has_explained_stop: false,
        })
    }

    pub(super) fn solve(&mut self, ends: &Ends, scramble: Option<&Scramble>) -> Result<()> {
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
        if let Some(way) = scramble.and_then(Scramble::undoing) {
            effort = effort.knowing(way);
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
