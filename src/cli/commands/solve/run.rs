//! Solving one board after another, and reporting each result.

use std::io::{BufWriter, Write};

use magicboard::{
    BigUint, Board, Error, Outcome, Puzzle, Query, Scramble, Sequence, Solver, Stop, render,
};

use super::args::Args;
use super::ends::{Ends, Route};
use super::output::Printer;
use crate::draw::{self, Drawing};
use crate::failure::{DONE, Failure, NO_SOLUTION, Result, STOPPED, Status, advice, tell};
use crate::progress::{BEST_EFFORT_NOTE, Bar};
use crate::streams::Output;

/// This many boards take no time to draw, so they are drawn even after the time is up.
const STEPS_ALWAYS_DRAWN: usize = 1000;

pub(super) struct Run<'a> {
    pub(super) args: &'a Args,
    pub(super) puzzle: &'a Puzzle,
    pub(super) route: Route<'a>,
    solver: Solver,
    bar: Bar,
    pub(super) printer: Printer<'a>,
    pub(super) svg: Option<Output>,
    /// The highest so far. It is raised even if a result cannot be printed.
    pub(super) status: Status,
    has_explained_stop: bool,
}

impl<'a> Run<'a> {
    pub(super) fn new(args: &'a Args, puzzle: &'a Puzzle) -> Result<Self> {
        let bar = Bar::default();
        let budget = bar.watch_solver(args.budget.budget(), args.best_effort.is_some());
        Ok(Self {
            args,
            puzzle,
            route: Route::new(args, puzzle)?,
            solver: Solver::new(puzzle, &budget)?,
            bar,
            printer: Printer::new(args, puzzle),
            svg: None,
            status: DONE,
            has_explained_stop: false,
        })
    }

    pub(super) fn solve(&mut self, ends: &Ends, scramble: Option<&Scramble>) -> Result<()> {
        let args = self.args;
        // Undoing a scramble may take many moves, and only a best effort has a use for them.
        let undoing = scramble
            .filter(|_| args.best_effort.is_some())
            .and_then(|it| it.undoing_into(&ends.from, &ends.to));
        let query = query_for(args, ends)
            .best_effort(args.best_effort)
            .knowing(undoing.as_ref());
        match self.bar.during(|| self.solver.answer(&query))? {
            Outcome::Solved(first) => self.report_solved(ends, first),
            Outcome::Stopped { at_least, reason } => {
                let needs_note = !self.has_explained_stop && args.best_effort.is_none();
                let printed = self.report_stop(ends, at_least, reason);
                if needs_note {
                    tell(format!("note: {BEST_EFFORT_NOTE}"));
                }
                printed
            }
            outcome => self.report(ends, &outcome, None),
        }
    }

    /// Prints a result, and draws its sequence if it has one.
    fn report(&mut self, ends: &Ends, outcome: &Outcome, count: Option<&BigUint>) -> Result<()> {
        let printed = self.printer.outcome(ends, outcome, count);
        let Some(moves) = outcome.moves() else {
            self.status = self.status.max(NO_SOLUTION);
            return Ok(printed?);
        };
        let printed = printed.map_err(Failure::from);
        let drawn = printed.and_then(|()| draw_steps(self.args, self.puzzle, &ends.from, outcome));
        // The picture should not be lost to a closed pipe.
        if let Some(svg) = self.svg.take() {
            let budget = self.args.budget.budget();
            svg.finish_by(|file| render::way(self.puzzle, &ends.from, moves, file, &budget))?;
        }
        drawn
    }

    fn report_stop(&mut self, ends: &Ends, at_least: usize, reason: Stop) -> Result<()> {
        self.status = self.status.max(STOPPED);
        let outcome = Outcome::Stopped { at_least, reason };
        let printed = self.printer.outcome(ends, &outcome, None);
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

    /// Gives the reason if a search was stopped.
    fn print_all_asked_for(&mut self, ends: &Ends, first: Sequence) -> Result<Option<Stop>> {
        let args = self.args;
        let query = query_for(args, ends);
        let mut count = None;
        if args.count {
            count = match self.bar.during(|| self.solver.count_sequences(&query)) {
                Err(Error::Stopped(reason)) => return Ok(Some(reason)),
                counted => Some(counted?),
            };
        }
        self.report(ends, &Outcome::Solved(first), count.as_ref())?;

        if !args.all || args.limit == Some(1) {
            return Ok(None);
        }
        let mut others = match self.bar.during(|| self.solver.sequences(&query)) {
            Err(Error::Stopped(reason)) => return Ok(Some(reason)),
            all => all?.take(args.limit.unwrap_or(usize::MAX)).skip(1),
        };
        while let Some(next) = self.bar.during(|| others.next()) {
            match next {
                Err(Error::Stopped(reason)) => return Ok(Some(reason)),
                moves => {
                    let outcome = Outcome::Solved(moves?);
                    self.printer.outcome(ends, &outcome, count.as_ref())?;
                    draw_steps(args, self.puzzle, &ends.from, &outcome)?;
                }
            }
        }
        Ok(None)
    }
}

fn query_for<'a>(args: &Args, ends: &'a Ends) -> Query<'a> {
    Query::to_set(&ends.from, &ends.to)
        .lengths(args.at_least..=args.max_moves.unwrap_or(usize::MAX))
        .extra(args.extra)
        .canonical(args.canonical)
}

fn draw_steps(args: &Args, puzzle: &Puzzle, from: &Board, outcome: &Outcome) -> Result<()> {
    let (true, Some(moves)) = (args.steps, outcome.moves()) else {
        return Ok(());
    };
    let mut out = BufWriter::new(draw::stdout());
    writeln!(out)?;
    let drawing = Drawing::of(puzzle);
    drawing.board(&mut out, "start", &from.rows())?;
    for (number, step) in (1..).zip(puzzle.trace(from, moves)?) {
        if number > STEPS_ALWAYS_DRAWN && args.budget.is_time_up() {
            return Err(Failure::about("--steps", Stop::Timeout.into()));
        }
        drawing.step(&mut out, &format!("{number}. {}", step.name), &step)?;
    }
    Ok(out.flush()?)
}
