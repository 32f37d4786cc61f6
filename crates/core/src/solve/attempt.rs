//! A best effort on one board.
//!
//! ```text
//! search exactly for a moment, which solves an easy board and gives a bound for a hard one
//! find a first answer, by 3-cycles
//! while there is time: give the next slice of it to the tool that the schedule names
//! if there is still no answer: find one, however long that takes
//! if the answer is as short as the bound: search exactly, for the first of that length
//! ```

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::best_effort::{Best, Tool, Toolkit, Turn};
use super::engine::Engine;
use super::exact::{Answer, Stopped};
use super::memory::Need;
use super::outcome::Outcome;
use super::problem::Problem;
use super::schedule::{Player, Schedule};
use super::solver::Solver;
use crate::budget::{Progress, Resources};
use crate::error::{Result, Stop};
use crate::perm::MoveIndex;
use crate::puzzle::Sequence;

/// The exact search opens with this share of the time, but not so long that a first answer is late.
const OPENING_SHARE: u32 = 16;
const LONGEST_OPENING: Duration = Duration::from_millis(250);
/// A first answer takes less than this wherever there are 3-cycles, on all but the largest rings.
const LEAST_PATIENCE: Duration = Duration::from_secs(2);
/// The tools' tables may take this share of the time. A tool whose tables are not ready sits out.
const PREPARING_SHARE: u32 = 4;

/// What an attempt is given besides its problem.
pub(super) struct Effort<'a> {
    pub(super) time: Duration,
    pub(super) at_least: usize,
    /// A sequence that arrives.
    pub(super) known: Option<&'a Sequence>,
}

impl Solver {
    /// The problem must have one target. If the budget runs out before the effort's time does, this
    /// gives the best sequence so far.
    pub(super) fn attempt(&mut self, problem: &Problem, effort: Effort) -> Outcome {
        let began = self.resources.clock.elapsed();
        let time_left = self.resources.clock.time_left();
        let time = effort.time.min(time_left.unwrap_or(Duration::MAX));
        let (part, engine) = &problem.parts[0];
        let Engine {
            toolkit, puzzle, ..
        } = &mut self.engines[*engine];
        let toolkit = toolkit.get_or_insert_with(|| Toolkit::new(puzzle));
        let boards = [&part.view(&problem.from), &part.targets[..]];
        let Some(mut best) = toolkit.begin(boards, &self.resources) else {
            return Outcome::Unreachable;
        };
        best.at_least = effort.at_least;
        if let Some(known) = effort.known {
            // A sequence that does not fit the budget is done without.
            best.offer(&known.indices).ok();
        }

        let mut attempt = Attempt {
            solver: self,
            problem,
            engine: *engine,
            best,
            began,
            time,
        };
        let end = attempt.run().err();
        let at_least = attempt.best.at_least;
        match (end, attempt.best.into_moves()) {
            (Some(End::Solved(moves)), _) => Outcome::Solved(self.puzzle.sequence(moves)),
            (Some(End::Unreachable), _) => Outcome::Unreachable,
            (_, Some(moves)) => Outcome::Bounded {
                // The caller's own bound may have been wrong.
                at_least: at_least.min(moves.len()),
                moves: self.puzzle.sequence(moves),
            },
            (Some(End::Stopped(reason)), None) => Outcome::Stopped { at_least, reason },
            (None, None) => unreachable!("the first answer is a sequence or a stop"),
        }
    }
}

/// What ends an attempt before its time.
enum End {
    Solved(Vec<MoveIndex>),
    Unreachable,
    Stopped(Stop),
}

impl From<Stop> for End {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

struct Attempt<'a> {
    solver: &'a mut Solver,
    problem: &'a Problem,
    /// The index of the one that has the tools.
    engine: usize,
    best: Best,
    /// By the solver's clock.
    began: Duration,
    time: Duration,
}

impl Attempt<'_> {
    fn run(&mut self) -> Result<(), End> {
        self.search_exactly(LONGEST_OPENING.min(self.time / OPENING_SHARE))?;
        // A beam may answer where this is slow or does not fit, so at first it has a limit.
        let patience = match self.best.moves() {
            Some(_) => self.time_left(),
            None => LEAST_PATIENCE.max(self.time / 2),
        };
        match self.answer_first(Need::NextTool, Some(patience)) {
            Err(End::Stopped(_)) => self.solver.resources.clock.check()?,
            result => result?,
        }
        let mut schedule = Schedule::new(self.prepare_tools(), self.time_left());
        while self.best.gap() > 0 && !self.time_left().is_zero() {
            let gap = self.best.gap();
            let (player, slice) = schedule.next_turn(self.time_left(), self.best.length());
            let turn = match player {
                Player::Tool(tool) => self.run_tool(tool, slice),
                Player::Exact => self.search_exactly(slice).map(|()| Turn::Played)?,
            };
            self.solver.resources.clock.check()?;
            schedule.end_turn(turn, self.best.gap() < gap);
        }
        if self.best.moves().is_none() {
            self.answer_first(Need::FirstAnswer, None)?;
        }
        self.search_exactly(self.time_left())
    }

    fn answer_first(&mut self, need: Need, time: Option<Duration>) -> Result<(), End> {
        self.solver.make_room(need);
        let resources = self.resources_for(time);
        let toolkit = toolkit_of(self.solver, self.engine);
        match toolkit.answer_first(&mut self.best, &resources)? {
            true => Ok(()),
            false => Err(End::Unreachable),
        }
    }

    fn prepare_tools(&mut self) -> Vec<Tool> {
        self.solver.make_room(Need::NextTool);
        let resources = self.resources_for(Some(self.time_left() / PREPARING_SHARE));
        let toolkit = toolkit_of(self.solver, self.engine);
        let is_ready = |&tool: &Tool| toolkit.prepare(tool, &self.best, &resources) == Ok(true);
        Tool::all().filter(is_ready).collect()
    }

    fn run_tool(&mut self, tool: Tool, slice: Duration) -> Turn {
        self.solver.make_room(Need::NextTool);
        let turn = self.resources_for(Some(slice));
        let whole = self.resources_for(Some(self.time_left()));
        let toolkit = toolkit_of(self.solver, self.engine);
        toolkit.run(tool, &mut self.best, &turn, &whole)
    }

    fn search_exactly(&mut self, time: Duration) -> Result<(), End> {
        self.solver.make_room(Need::NextTool);
        let at_least = self.best.at_least;
        let resources = self.reporting(Some(time), |reached| reached);
        let whole = std::mem::replace(&mut self.solver.resources, resources);
        let result = self.solver.search(self.problem, at_least..=usize::MAX);
        self.solver.resources = whole;
        match result {
            Ok(Answer::Found(moves)) => Err(End::Solved(moves)),
            Ok(Answer::Unreachable) => Err(End::Unreachable),
            Ok(Answer::TooFar { at_least }) | Err(Stopped { at_least, .. }) => {
                self.best.at_least = at_least.max(self.solver.moves_needed(self.problem));
                Ok(self.solver.resources.clock.check()?)
            }
        }
    }

    fn time_left(&self) -> Duration {
        let spent = self.solver.resources.clock.elapsed() - self.began;
        self.time.saturating_sub(spent + self.best.time_to_print())
    }

    /// For a tool whose own searches say nothing about the bound.
    fn resources_for(&self, time: Option<Duration>) -> Resources {
        let at_least = self.best.at_least;
        self.reporting(time, move |_| at_least)
    }

    /// Resources whose reports tell of the whole attempt. `bound` makes its bound from their length.
    fn reporting(
        &self,
        time: Option<Duration>,
        bound: impl Fn(usize) -> usize + Send + Sync + 'static,
    ) -> Resources {
        let whole = &self.solver.resources;
        let length = self.best.shared_length.clone();
        let clock = whole.clock.clone();
        let (began, seconds) = (self.began, self.time.as_secs_f64());
        whole.part(time, move |own| Progress {
            reached: bound(own.reached),
            fraction: Some(((clock.elapsed() - began).as_secs_f64() / seconds).min(1.0)),
            best: Some(length.load(Relaxed)).filter(|&length| length < usize::MAX),
            boards: None,
            memory_needed: None,
            disk_needed: None,
        })
    }
}

fn toolkit_of(solver: &mut Solver, engine: usize) -> &mut Toolkit {
    let toolkit = solver.engines[engine].toolkit.as_mut();
    toolkit.expect("the attempt made it")
}
