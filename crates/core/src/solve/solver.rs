//! The solver: it lets a method and the proofs of reachability take turns, and checks the answer.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use super::best_effort::Toolkit;
use super::exact::{Answer, Choice, Method, Stopped};
use super::memory::{Need, make_room};
use super::outcome::Outcome;
use super::query::Query;
use super::reachability::{Question, Reachability};
use super::share::Share;
use crate::budget::{Budget, Resources};
use crate::error::{Result, Stop};
use crate::perm::{MoveIndex, Tile};
use crate::puzzle::{Board, Puzzle, Sequence};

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
    choice: Choice,
    /// `None` until a board needs it, and after its memory was needed for something else.
    pub(super) method: Option<Box<dyn Method>>,
    pub(super) reachability: Reachability,
    /// `None` until a best effort is asked for.
    pub(super) toolkit: Option<Toolkit>,
    /// What is left of [`OVERTIME_FOR_BOUNDS`].
    overtime: Duration,
}

/// What a turn of the proofs of reachability came to.
enum Proof {
    Reachable,
    Unreachable,
    Undecided,
    /// The method tells for itself, and quickly.
    NotNeeded,
}

impl Solver {
    /// A solver that keeps to `budget` over all its work. Its timeout starts now.
    pub fn new(puzzle: &Puzzle, budget: &Budget) -> Result<Self> {
        let choice = Choice::best_for(puzzle);
        Ok(Self::with(puzzle, choice, Resources::new(budget)))
    }

    pub(super) fn with(puzzle: &Puzzle, choice: Choice, resources: Resources) -> Self {
        Self {
            puzzle: puzzle.clone(),
            resources,
            choice,
            method: None,
            reachability: Reachability::new(puzzle),
            toolkit: None,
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
        make_room(
            need,
            &mut [&mut self.method, &mut self.reachability, &mut self.toolkit],
            &self.resources.ledger,
        );
    }

    /// Answers a query. It fails only on a query that makes no sense, such as one about another
    /// puzzle's board. Running out of budget is an [`Outcome`], not an error.
    pub fn answer(&mut self, query: &Query) -> Result<Outcome> {
        query.check(&self.puzzle)?;
        Ok(match query.best_effort {
            Some(time) => self.answer_by_best_effort(query, time),
            None => self.answer_exactly(query),
        })
    }

    /// The first shortest sequence between two boards: the [`answer`](Self::answer) to a [`Query`]
    /// with no options.
    pub fn solve(&mut self, from: &Board, to: &Board) -> Result<Outcome> {
        self.answer(&Query::new(from, to))
    }

    fn answer_exactly(&mut self, query: &Query) -> Outcome {
        let Query { from, to, .. } = *query;
        match self.search(&from.cells, &to.cells, query.lengths.clone()) {
            Ok(Answer::Found(moves)) => Outcome::Solved(self.replayed(from, to, moves)),
            Ok(Answer::Unreachable) => Outcome::Unreachable,
            Ok(Answer::TooFar { .. }) => Outcome::TooFar,
            Err(Stopped { at_least, reason }) => Outcome::Stopped {
                at_least: at_least.max(self.moves_needed(&from.cells, &to.cells)),
                reason,
            },
        }
    }

    /// The best lower bound that needs no search. A search may be stopped before it looks at that.
    /// It is 0 once the overtime is spent.
    pub(super) fn moves_needed(&mut self, from: &[Tile], to: &[Tile]) -> usize {
        let is_late = self.resources.clock.check().is_err();
        if is_late && self.overtime.is_zero() {
            return 0;
        }
        let began = Instant::now();
        let method = self.method().ok();
        let bound = method.map_or(0, |(method, resources)| {
            method.moves_needed(from, to, resources)
        });
        if is_late {
            self.overtime = self.overtime.saturating_sub(began.elapsed());
        }
        bound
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
        self.puzzle.check_owns(from, None)?;
        self.puzzle.check_owns(to, None)?;
        let (method, resources) = self.method()?;
        let moves = method.first_in_share(&from.cells, &to.cells, length, share, resources)?;
        Ok(moves.map(|moves| self.replayed(from, to, moves).indices))
    }

    /// No sequence leaves the solver until it has been seen to arrive.
    pub(super) fn replayed(&self, from: &Board, to: &Board, moves: Vec<MoveIndex>) -> Sequence {
        let sequence = self.puzzle.sequence(moves);
        assert!(
            sequence.applied_to(&from.cells) == to.cells,
            "the search gave {sequence:.200}, which does not lead from {from} to {to}"
        );
        sequence
    }

    /// The method, which is started if need be, and what it may use.
    pub(super) fn method(&mut self) -> Result<(&mut dyn Method, &Resources), Stop> {
        let method = match self.method.take() {
            Some(method) => method,
            None => self.choice.start(&self.puzzle, &self.resources.ledger)?,
        };
        Ok((self.method.insert(method).as_mut(), &self.resources))
    }

    pub(super) fn search(
        &mut self,
        from: &[Tile],
        to: &[Tile],
        lengths: RangeInclusive<usize>,
    ) -> Result<Answer, Stopped> {
        if from == to {
            return Ok(Answer::Found(Vec::new()));
        }
        let (shortest, max_moves) = lengths.into_inner();
        let mut length = shortest.max(1);
        self.resources.clock.check().map_err(Stopped::at(length))?;

        // One length at a time, for as long as the board might be unreachable.
        let mut question = Question::new(from, to);
        loop {
            let is_last_turn = length > max_moves;
            let proof = self.try_proofs(&mut question, length, is_last_turn);
            match proof.map_err(Stopped::at(length))? {
                Proof::Unreachable => return Ok(Answer::Unreachable),
                Proof::Undecided if !is_last_turn => {}
                Proof::Undecided | Proof::Reachable | Proof::NotNeeded => {
                    return self.try_lengths(from, to, length..=max_moves);
                }
            }
            match self.try_lengths(from, to, length..=length)? {
                Answer::TooFar { at_least } => length = at_least,
                answer => return Ok(answer),
            }
        }
    }

    /// Gives the proofs their turn before a length is searched.
    fn try_proofs(
        &mut self,
        question: &mut Question,
        length: usize,
        is_last_turn: bool,
    ) -> Result<Proof, Stop> {
        let (method, _) = self.method()?;
        let Some(cost) = method.cost(length) else {
            return Ok(Proof::NotNeeded);
        };
        let effort = match is_last_turn {
            false => cost,
            // With distinct tiles "too far" is said only of a reachable board, whatever that takes.
            true if self.puzzle.has_distinct_tiles() => f64::INFINITY,
            true => 0.0,
        };
        let is_reachable =
            self.reachability
                .work(question, effort, &self.resources, &mut self.method)?;
        Ok(match is_reachable {
            Some(true) => Proof::Reachable,
            Some(false) => Proof::Unreachable,
            None => Proof::Undecided,
        })
    }

    fn try_lengths(
        &mut self,
        from: &[Tile],
        to: &[Tile],
        lengths: RangeInclusive<usize>,
    ) -> Result<Answer, Stopped> {
        let board_count = self.reachability.board_count();
        self.resources.board_count = board_count;
        let (method, resources) = self.method().map_err(Stopped::at(*lengths.start()))?;
        if let Some(boards) = board_count {
            method.set_board_count(boards);
        }
        method.first_shortest(from, to, lengths, resources)
    }
}
