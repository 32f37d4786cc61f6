//! The solver: it turns a query into searches, keeps their tables, and checks the answer.

use std::sync::OnceLock;
use std::time::Duration;

use super::attempt::Effort;
use super::engine::Engine;
use super::exact::{Answer, Choice, Stopped};
use super::memory::{Holder, Need, make_room};
use super::outcome::Outcome;
use super::problem::{Planned, Problem};
use super::query::Query;
use super::sets::{Planner, Sorter};
use super::share::Share;
use crate::budget::{Budget, Resources};
use crate::error::Result;
use crate::puzzle::{Board, Puzzle, Sequence, Target};

/// Once the budget has run out, bounds for the boards that remain may take this long in all. On the
/// largest rings one takes a tenth of a second, and a list may have millions.
const OVERTIME_FOR_BOUNDS: Duration = Duration::from_millis(250);

/// Solves boards of one puzzle. It picks its own method, and keeps what it learns for later boards,
/// so use one solver for a whole batch. It is `Send` and `Sync`.
///
/// ```
/// use magicboard_core::{Budget, Outcome, Puzzle, Query, Solver};
///
/// let puzzle = Puzzle::named("magic:2x6")?;
/// let start = puzzle.start();
/// let target = puzzle.parse_board("2 1 3 4 5 6 / 12 11 10 9 8 7")?;
/// let mut solver = Solver::new(&puzzle, &Budget::default())?;
/// let Outcome::Solved(moves) = solver.solve(start, &target)? else { panic!() };
/// assert_eq!(puzzle.apply(start, &moves)?, target);
///
/// let shorter = Query::new(start, &target).lengths(0..=moves.len() - 1);
/// assert_eq!(solver.answer(&shorter)?, Outcome::TooFar);
/// # Ok::<(), magicboard_core::Error>(())
/// ```
pub struct Solver {
    pub(super) puzzle: Puzzle,
    pub(super) resources: Resources,
    /// Tests force a method with this.
    pub(super) choice: Option<Choice>,
    pub(super) planner: Planner,
    /// Each is made when a search first needs it. Most solvers have one.
    pub(super) engines: Vec<Engine>,
    pub(super) sorter: OnceLock<Sorter>,
    pub(super) tells_tiles_apart: OnceLock<bool>,
    pub(super) planned: Option<Planned>,
    /// What is left of [`OVERTIME_FOR_BOUNDS`].
    pub(super) overtime: Duration,
}

impl Solver {
    /// A solver that keeps to `budget` over all its work. Its timeout starts now.
    pub fn new(puzzle: &Puzzle, budget: &Budget) -> Result<Self> {
        Ok(Self::with_resources(puzzle, Resources::new(budget)))
    }

    /// A solver that shares its budget with other work.
    pub(crate) fn with_resources(puzzle: &Puzzle, resources: Resources) -> Self {
        Self::with(puzzle, None, resources)
    }

    pub(super) fn with(puzzle: &Puzzle, choice: Option<Choice>, resources: Resources) -> Self {
        Self {
            puzzle: puzzle.clone(),
            resources,
            choice,
            planner: Planner::BEST,
            engines: Vec::new(),
            sorter: OnceLock::new(),
            tells_tiles_apart: OnceLock::new(),
            planned: None,
            overtime: OVERTIME_FOR_BOUNDS,
        }
    }

    /// Puts `budget` in place of the last one, for the calls that follow. Its timeout starts now.
    ///
    /// A solver that timed out or was cancelled then works again. It keeps the tables that it had
    /// finished, unless they do not fit the new limit on memory.
    ///
    /// ```
    /// use std::time::Duration;
    /// use magicboard_core::{Budget, Outcome, Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::named("magic:2x6")?;
    /// let target = puzzle.parse_board("2 1 3 4 5 6 / 12 11 10 9 8 7")?;
    /// let mut solver = Solver::new(&puzzle, &Budget::default().timeout(Duration::ZERO))?;
    /// let outcome = solver.solve(puzzle.start(), &target)?;
    /// assert!(matches!(outcome, Outcome::Stopped { .. }));
    ///
    /// let a_minute = Budget::default().timeout(Duration::from_secs(60));
    /// let outcome = solver.set_budget(&a_minute).solve(puzzle.start(), &target)?;
    /// assert!(matches!(outcome, Outcome::Solved(_)));
    /// # Ok::<(), magicboard_core::Error>(())
    /// ```
    pub fn set_budget(&mut self, budget: &Budget) -> &mut Self {
        let old_limit = self.resources.ledger.table_limit();
        self.resources.renew(budget);
        self.overtime = OVERTIME_FOR_BOUNDS;
        self.make_room(Need::NewBudget { old_limit });
        self
    }

    /// Offers every table that the solver has to the policy in `memory.rs`.
    pub(super) fn make_room(&mut self, need: Need) {
        let engines = self.engines.iter_mut();
        let mut holders: Vec<_> = engines.map(|it| it as &mut dyn Holder).collect();
        make_room(need, &mut holders, &self.resources.ledger);
    }

    /// Answers a query. It fails only on a query that makes no sense, such as one about another
    /// puzzle's board. Running out of budget is an [`Outcome`], not an error.
    pub fn answer(&mut self, query: &Query) -> Result<Outcome> {
        let target = query.checked_target(&self.puzzle)?;
        let at_least = *query.lengths.start();
        let problem = match self.problem_for(query.from, &target) {
            Ok(problem) => problem,
            Err(reason) => return Ok(Outcome::Stopped { at_least, reason }),
        };
        let effort = query.best_effort.map(|time| Effort {
            time,
            at_least,
            known: query.known,
        });
        let outcome = match effort {
            None => {
                let result = self.search(&problem, query.lengths.clone());
                self.outcome_of(&problem, result)
            }
            Some(effort) if problem.has_one_target() => self.attempt(&problem, effort),
            Some(effort) => self.attempt_set(query.from, &target, &problem, effort),
        };
        // A bounded sequence may be huge, and has been replayed already, under the clock.
        if let Outcome::Solved(moves) = &outcome {
            assert_arrives(query.from, moves, &target);
        }
        Ok(outcome)
    }

    /// The first shortest sequence between two boards: the [`answer`](Self::answer) to a [`Query`]
    /// with no options.
    pub fn solve(&mut self, from: &Board, to: &Board) -> Result<Outcome> {
        self.answer(&Query::new(from, to))
    }

    pub(super) fn outcome_of(
        &mut self,
        problem: &Problem,
        result: Result<Answer, Stopped>,
    ) -> Outcome {
        match result {
            Ok(Answer::Found(moves)) => Outcome::Solved(self.puzzle.sequence(moves)),
            Ok(Answer::Unreachable) => Outcome::Unreachable,
            Ok(Answer::TooFar { .. }) => Outcome::TooFar,
            Err(Stopped { at_least, reason }) => Outcome::Stopped {
                at_least: at_least.max(self.moves_needed(problem)),
                reason,
            },
        }
    }

    /// Searches one share of one length, given that no sequence is shorter. The result is a sequence's
    /// [indices](Sequence::indices), if the share has one. It fails if the budget runs out.
    ///
    /// Shares are independent, and their solvers need agree only on the puzzle and the version of
    /// this library. Where a length is searched neither among rings nor by a join, the first share
    /// has all the work.
    ///
    /// ```
    /// use magicboard_core::{Budget, Puzzle, Share, Solver};
    ///
    /// let puzzle = Puzzle::named("magic:2x5")?;
    /// let target = puzzle.apply(puzzle.start(), &puzzle.parse_moves("BCBBCBCCBC")?)?;
    /// let mut results = Vec::new();
    /// for index in 0..3 {
    ///     let mut solver = Solver::new(&puzzle, &Budget::default())?; // on any machine
    ///     results.push(solver.solve_share(puzzle.start(), &target, 10, Share::new(index, 3)?)?);
    /// }
    /// // The first shortest sequence is the least of the results.
    /// let first = results.into_iter().flatten().min().unwrap();
    /// let moves = puzzle.sequence_from_indices(&first)?;
    /// assert_eq!(moves.to_string(), "BCBBCBCCBC");
    /// # Ok::<(), magicboard_core::Error>(())
    /// ```
    pub fn solve_share(
        &mut self,
        from: &Board,
        to: &Board,
        length: usize,
        share: Share,
    ) -> Result<Option<Vec<usize>>> {
        let target = Query::new(from, to).checked_target(&self.puzzle)?;
        let problem = self.problem_for(from, &target)?;
        let first = self.first_in_share(&problem, &problem.from, length, share)?;
        if let Some(moves) = &first {
            assert_arrives(from, &self.puzzle.sequence(moves.clone()), &target);
        }
        Ok(first)
    }
}

/// No sequence leaves the solver until it has been seen to arrive.
pub(super) fn assert_arrives(from: &Board, moves: &Sequence, target: &Target) {
    assert!(
        target.admits(&moves.applied_to(&from.cells)),
        "the search gave {moves:.200}, which does not lead from {from} to {target:?}"
    );
}
