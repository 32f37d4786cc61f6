//! A best effort on one board: which tool runs when, and for how long.
//!
//! ```text
//! search exactly for a while, which solves an easy board and gives a bound for a hard one
//! try narrow beams under each guide
//! if none arrived: take words from the stabiliser chain, and solve in stages
//!     if the puzzle has no stages: try more narrow beams
//! if one arrived: run a wider beam under each guide that did, and one from the other end
//!     run the widest on the best of those courses
//!     if width gained little: run many narrow beams across stretches of the best sequence
//! otherwise: make the words shorter
//! shorten the best sequence
//! search exactly in any time that is left
//! ```

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::best_effort::{Best, Course, Guidance, Toolkit};
use super::exact::{Answer, Stopped};
use super::memory::Need;
use super::outcome::Outcome;
use super::query::Query;
use super::solver::Solver;
use crate::budget::{Progress, Resources};
use crate::error::{Result, Stop};
use crate::perm::{MoveIndex, Perm, Tile};

// Each of these is a share of the time that is left when its turn comes.
const FIRST_EXACT: f64 = 0.12;
const NARROW_BEAMS: f64 = 0.15;
const MORE_NARROW_BEAMS: f64 = 0.7;
/// These beams show which course is best, how long the last beam will be, and whether the exact
/// search is worth resuming.
const MIDDLE_BEAM: f64 = 0.05;
const SECOND_EXACT: f64 = 0.7;
const WIDE_BEAM: f64 = 0.85;
/// The same where the stretches of its sequence are redone afterwards.
const WIDE_BEAM_BEFORE_STRETCHES: f64 = 0.25;
const ALL_STRETCHES: f64 = 0.9;
const STAGES: f64 = 0.9;
const BETTER_WORDS: f64 = 0.5;

/// Where the first wide beams leave more than this share of the narrow ones' length, width has little
/// more to give, and the time is better spent on stretches. It is 0.96 on `lrx:30`.
const WIDTH_IS_SPENT: f64 = 0.92;
/// So many stretches are tried, on so many of the best courses in turn.
const STRETCHES: usize = 200;
const COURSES_FOR_STRETCHES: usize = 3;
/// A stretch's length, as a share of the whole.
const SHORTEST_STRETCH: f64 = 0.3;
const LONGEST_STRETCH: f64 = 0.9;
/// A stretch may fall this far past either end, and is then moved back, so that the ends get their turns.
const OVERHANG: f64 = 0.1;

/// A course with up to this many times the levels of the best could as well be the winner.
const CLOSE_RIVAL: f64 = 1.02;

impl Solver {
    /// If the budget runs out before `time` does, this gives the best sequence so far.
    pub(super) fn answer_by_best_effort(&mut self, query: &Query, time: Duration) -> Outcome {
        let Query { from, to, .. } = *query;
        let mut best = Best::new(*query.lengths.start(), &self.resources.ledger);
        if let Some(known) = query.known {
            // A sequence that does not fit the memory budget is done without.
            best.offer(known.indices.clone()).ok();
        }

        let clock = &self.resources.clock;
        let mut attempt = Attempt {
            began: clock.elapsed(),
            time: time.min(clock.time_left().unwrap_or(Duration::MAX)),
            solver: self,
            from: &from.cells,
            to: &to.cells,
            best,
        };
        let end = attempt.run().err();
        let at_least = attempt.best.at_least;
        match (end, attempt.best.into_moves()) {
            (Some(End::Solved(moves)), _) => Outcome::Solved(self.replayed(from, to, moves)),
            (Some(End::Unreachable), _) => Outcome::Unreachable,
            (_, Some(moves)) => Outcome::Bounded {
                // The caller's own bound may have been wrong.
                at_least: at_least.min(moves.len()),
                moves: self.replayed(from, to, moves),
            },
            (Some(End::Stopped(reason)), None) => Outcome::Stopped { at_least, reason },
            (None, None) => unreachable!("the last resort gives a sequence or a stop"),
        }
    }
}

/// What ends an attempt before all its tools have had their turn.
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
    from: &'a [Tile],
    to: &'a [Tile],
    best: Best,
    /// By the solver's clock.
    began: Duration,
    time: Duration,
}

impl Attempt<'_> {
    fn run(&mut self) -> Result<(), End> {
        self.solver.toolkit.begin_board();
        self.search_exactly(FIRST_EXACT)?;
        for guidance in Guidance::ALL {
            // Where gaps beat the other guides, their first beam arrives.
            let is_unlikely = guidance == Guidance::Gaps && self.has_a_beam();
            let share = if is_unlikely {
                NARROW_BEAMS / 10.0
            } else {
                NARROW_BEAMS
            };
            self.try_narrow_beams(Course::forward(guidance), share)?;
        }
        if !self.has_a_beam() {
            self.do_without_a_beam()?;
        }
        if self.has_a_beam() {
            self.run_wide_beams()?;
        }
        self.turn(1.0, Toolkit::shorten)?;
        self.search_exactly(1.0)
    }

    fn has_a_beam(&self) -> bool {
        !self.solver.toolkit.arrivals().is_empty()
    }

    fn try_narrow_beams(&mut self, course: Course, share: f64) -> Result<(), End> {
        let (from, to) = (self.from, self.to);
        self.turn(share, |tools, best, resources| {
            tools.try_narrow_beams(course, from, to, best, resources)
        })
    }

    fn run_wide_beams(&mut self) -> Result<(), End> {
        let narrow_length = self.best.length() as f64;
        for (course, _) in self.solver.toolkit.arrivals() {
            self.run_wide_beam(course, MIDDLE_BEAM)?;
        }
        if self.could_end_exactly() {
            self.search_exactly(SECOND_EXACT)?;
        }
        let (leader, _) = self.solver.toolkit.arrivals()[0];
        let backward = Course::backward(leader.guidance);
        self.try_narrow_beams(backward, MIDDLE_BEAM)?;
        self.run_wide_beam(backward, MIDDLE_BEAM)?;

        let arrivals = self.solver.toolkit.arrivals();
        let (leader, fewest) = arrivals[0];
        let is_width_spent = self.best.length() as f64 > WIDTH_IS_SPENT * narrow_length;
        let redoes_stretches = is_width_spent && self.solver.puzzle.has_distinct_tiles();
        let share = if redoes_stretches {
            WIDE_BEAM_BEFORE_STRETCHES
        } else {
            WIDE_BEAM
        };
        match arrivals.get(1) {
            Some(&(rival, levels)) if levels as f64 <= CLOSE_RIVAL * fewest as f64 => {
                self.run_wide_beam(leader, share / 2.0)?;
                self.run_wide_beam(rival, share)?;
            }
            _ => self.run_wide_beam(leader, share)?,
        }
        if redoes_stretches {
            self.redo_stretches()?;
        }
        Ok(())
    }

    /// A beam between two boards on the way avoids some detours that the whole run could not foresee.
    fn redo_stretches(&mut self) -> Result<(), End> {
        let mut random = fastrand::Rng::with_seed(0);
        let arrivals = self.solver.toolkit.arrivals();
        let courses = arrivals.iter().take(COURSES_FOR_STRETCHES).cycle();
        let mut turns_left = STRETCHES as f64 / ALL_STRETCHES;
        for &(course, _) in courses.take(STRETCHES) {
            let mut between = |low: f64, high: f64| low + (high - low) * random.f64();
            let span = between(SHORTEST_STRETCH, LONGEST_STRETCH);
            let latest = 1.0 - span;
            let start = between(-OVERHANG, latest + OVERHANG).clamp(0.0, latest);
            self.turn(1.0 / turns_left, |tools, best, resources| {
                tools.redo_stretch(course, start..start + span, best, resources)
            })?;
            turns_left -= 1.0;
        }
        Ok(())
    }

    fn run_wide_beam(&mut self, course: Course, share: f64) -> Result<(), End> {
        self.turn(share, |tools, best, resources| {
            tools.run_wide_beam(course, best, resources)
        })
    }

    /// Makes sure that there is a sequence, and gives the board as a permutation.
    fn last_resort(&mut self) -> Result<Perm, End> {
        let board = self.as_permutation()?;
        if self.best.moves().is_none() {
            let resources = self.resources_for(None);
            let tools = &mut self.solver.toolkit;
            tools.solve_by_words(&board, &mut self.best, &resources)?;
        }
        Ok(board)
    }

    fn do_without_a_beam(&mut self) -> Result<(), End> {
        let board = match self.last_resort() {
            // The beams that did not arrive may be holding the memory.
            Err(End::Stopped(stop)) if stop.is_for_memory() => {
                self.solver.make_room(Need::LastResort);
                self.last_resort()?
            }
            board => board?,
        };
        self.turn(STAGES, |tools, best, resources| {
            tools.solve_in_stages(&board, best, resources)
        })?;
        // Stages that are of any use take all of their turn, which leaves little for this.
        for guidance in [Guidance::Walk, Guidance::Distances] {
            self.try_narrow_beams(Course::forward(guidance), MORE_NARROW_BEAMS)?;
            if self.has_a_beam() {
                return Ok(());
            }
        }
        self.turn(BETTER_WORDS, |tools, best, resources| {
            tools.improve_words(&board, best, resources)
        })
    }

    /// A board of distinct tiles, such that whatever takes it to the identity solves the problem.
    fn as_permutation(&mut self) -> Result<Perm, End> {
        self.solver.make_room(Need::NextTool);
        // Without a sequence, this proof is worth any time.
        let limit = self.best.moves().map(|_| self.time_left());
        let resources = self.resources_for(limit);
        let element = self
            .solver
            .reachability
            .element(self.from, self.to, &resources)?;
        Ok(element.ok_or(End::Unreachable)?.inverse())
    }

    fn search_exactly(&mut self, share: f64) -> Result<(), End> {
        self.solver.make_room(Need::NextTool);
        let at_least = self.best.at_least;
        let resources = self.reporting(Some(self.time_left().mul_f64(share)), |reached| reached);
        let whole = std::mem::replace(&mut self.solver.resources, resources);
        let result = self
            .solver
            .search(self.from, self.to, at_least..=usize::MAX);
        self.solver.resources = whole;
        match result {
            Ok(Answer::Found(moves)) => Err(End::Solved(moves)),
            Ok(Answer::Unreachable) => Err(End::Unreachable),
            Ok(Answer::TooFar { at_least }) | Err(Stopped { at_least, .. }) => {
                self.best.at_least = at_least.max(self.solver.moves_needed(self.from, self.to));
                Ok(self.solver.resources.clock.check()?)
            }
        }
    }

    /// Whether the exact search would get as far as the best length in its second turn, going by
    /// how far it got in its first.
    fn could_end_exactly(&self) -> bool {
        let cost = |length| self.solver.method.as_ref()?.cost(length);
        let (Some(reached), Some(needed)) = (cost(self.best.at_least), cost(self.best.length()))
        else {
            return false;
        };
        let seconds = self.time.as_secs_f64() * FIRST_EXACT * needed / reached;
        seconds < self.time_left().as_secs_f64() * SECOND_EXACT
    }

    /// Gives a tool its share of the time. If that or the memory runs out, the next tool goes on.
    fn turn(
        &mut self,
        share: f64,
        tool: impl FnOnce(&mut Toolkit, &mut Best, &Resources) -> Result<(), Stop>,
    ) -> Result<(), End> {
        if !self.best.is_shortest() {
            self.solver.make_room(Need::NextTool);
            let resources = self.resources_for(Some(self.time_left().mul_f64(share)));
            tool(&mut self.solver.toolkit, &mut self.best, &resources).ok();
        }
        Ok(self.solver.resources.clock.check()?)
    }

    fn time_left(&self) -> Duration {
        let spent = self.solver.resources.clock.elapsed() - self.began;
        self.time.saturating_sub(spent)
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
        })
    }
}
