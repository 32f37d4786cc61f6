//! Listing sequences by length and then in order, from the shortest up.
//!
//! ```text
//! for each length:
//!     walk depth first, with the moves in order
//!     turn back wherever the target is further than the moves that are left
//! ```
//!
//! The solver's methods tell the distances, so this works at any size that they do. It stores only the
//! path in hand.

use super::problem::Problem;
use super::query::Query;
use super::relations::{Relation, Relations};
use super::share::Share;
use super::solver::{Solver, assert_arrives};
use crate::budget::Lease;
use crate::error::{Result, Stop};
use crate::perm::{MoveIndex, Perm, Tile};
use crate::puzzle::{Board, Sequence};

/// A move of the path takes its index and a distance, and an index each in the rest and in the result.
const BYTES_PER_MOVE: usize = 4 * size_of::<usize>();

impl Solver {
    /// Every shortest sequence, in order: the [`sequences`](Self::sequences) of a [`Query`] with no
    /// options.
    pub fn all<'a>(
        &'a mut self,
        from: &Board,
        to: &Board,
    ) -> Result<impl Iterator<Item = Result<Sequence>> + use<'a>> {
        self.sequences(&Query::new(from, to))
    }

    /// The shortest sequences, and any [longer ones](Query::extra), by length and then in order. Each is
    /// found when it is asked for. A budget that runs out gives one error, and ends the list.
    ///
    /// ```
    /// # use magicboard_core::{Budget, Puzzle, Query, Solver};
    /// let puzzle = Puzzle::magic_board();
    /// let target = puzzle.parse_board("5876/4123")?;
    /// let mut solver = Solver::new(&puzzle, &Budget::default())?;
    /// let query = Query::new(puzzle.start(), &target).canonical(true);
    /// let all: Vec<_> = solver.sequences(&query)?.collect::<Result<_, _>>()?;
    /// assert_eq!(all, [puzzle.parse_moves("AB")?]); // and not BA
    /// # Ok::<(), magicboard_core::Error>(())
    /// ```
    pub fn sequences<'a>(
        &'a mut self,
        query: &Query,
    ) -> Result<impl Iterator<Item = Result<Sequence>> + use<'a>> {
        let target = query.checked_target(&self.puzzle)?;
        let problem = self.problem_for(query.from, &target)?;
        let first = self.first_to_list(&problem, query)?;
        let mut listing = first.map(|first| Listing::new(self, problem, query, first));
        let from = query.from.clone();
        Ok(std::iter::from_fn(move || {
            let mut current = listing.take()?;
            let moves = match current.next(self) {
                Ok(moves) => self.puzzle.sequence(moves?),
                Err(stop) => return Some(Err(stop.into())),
            };
            assert_arrives(&from, &moves, &target);
            listing = Some(current);
            Some(Ok(moves))
        }))
    }

    /// Listing needs the true distance, so this does not take the caller's word for a lower bound.
    pub(super) fn first_to_list(
        &mut self,
        problem: &Problem,
        query: &Query,
    ) -> Result<Option<Vec<MoveIndex>>, Stop> {
        Ok(self.search(problem, 0..=*query.lengths.end())?.found())
    }
}

pub(super) struct Listing {
    problem: Problem,
    relations: Relations,
    inverses: Vec<Perm>,
    is_canonical: bool,
    shortest: usize,
    longest: usize,
    /// The length in hand.
    length: usize,
    /// Whether the walk has turned back anywhere for lack of moves. If not, no sequence is longer.
    has_run_short: bool,
    /// The first shortest sequence on from the end of the path, backwards. It is known only while the
    /// walk goes down with no move to spare, and saves a search at each step.
    rest: Vec<MoveIndex>,
    has_begun: bool,
    path: Vec<MoveIndex>,
    /// For each board of the path, the start included: how far it is from the target.
    distances: Vec<usize>,
    /// The board at the end of the path.
    board: Box<[Tile]>,
    lease: Lease,
}

impl Listing {
    pub(super) fn new(
        solver: &Solver,
        problem: Problem,
        query: &Query,
        first: Vec<MoveIndex>,
    ) -> Self {
        let moves = solver.puzzle.perms();
        let shortest = first.len();
        let longest = shortest.saturating_add(query.extra);
        Self {
            board: problem.from.clone(),
            problem,
            relations: Relations::new(&moves),
            inverses: moves.iter().map(Perm::inverse).collect(),
            is_canonical: query.is_canonical,
            shortest,
            longest: longest.min(*query.lengths.end()),
            length: shortest,
            has_run_short: false,
            rest: first.into_iter().rev().collect(),
            has_begun: false,
            path: Vec::new(),
            distances: vec![shortest],
            lease: solver.resources.ledger.empty_lease(),
        }
    }

    pub(super) fn next(&mut self, solver: &mut Solver) -> Result<Option<Vec<MoveIndex>>, Stop> {
        // As on an odometer, the last move that can rise does, and those after it start from the lowest.
        let mut lowest = self.relations.moves.len();
        if !std::mem::replace(&mut self.has_begun, true) {
            self.lease.grow(self.length * BYTES_PER_MOVE)?;
            if self.length == 0 {
                return Ok(Some(Vec::new()));
            }
            lowest = 0;
        }
        loop {
            solver.resources.clock.check()?;
            if self.extend(lowest, solver)? {
                if self.path.len() == self.length {
                    return Ok(Some(self.path.clone()));
                }
                lowest = 0;
            } else if let Some(last) = self.pop() {
                lowest = last + 1;
            } else if self.length < self.longest && self.has_run_short && self.shortest > 0 {
                self.lease.grow(BYTES_PER_MOVE)?;
                self.length += 1;
                self.has_run_short = false;
                lowest = 0;
            } else {
                return Ok(None);
            }
        }
    }

    /// Makes the first move from `lowest` on that may lead to a sequence, and says if there was one.
    fn extend(&mut self, mut lowest: MoveIndex, solver: &mut Solver) -> Result<bool, Stop> {
        if let Some(next) = self.rest.pop() {
            // Every lower move leads too far from the target.
            self.has_run_short = true;
            let child = self.relations.moves[next].apply(&self.board);
            if !self.is_redundant(next) && !self.has_visited(&child) {
                self.push(next, child, self.rest.len());
                return Ok(true);
            }
            self.rest.clear();
            lowest = next + 1;
        }
        for next in lowest..self.relations.moves.len() {
            if self.is_redundant(next) {
                continue;
            }
            let child = self.relations.moves[next].apply(&self.board);
            let moves_left = self.length - self.path.len() - 1;
            match self.distance(&child, moves_left, solver)? {
                None => self.has_run_short = true,
                // A path ends as soon as it arrives.
                Some(0) if moves_left > 0 => {}
                Some(_) if self.has_visited(&child) => self.rest.clear(),
                Some(distance) => {
                    self.push(next, child, distance);
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// How far a child of the last board is from the target, unless that is more than `moves_left`.
    fn distance(
        &mut self,
        child: &[Tile],
        moves_left: usize,
        solver: &mut Solver,
    ) -> Result<Option<usize>, Stop> {
        let at_least = self.distances[self.path.len()] - 1;
        if at_least < moves_left {
            return solver.distance(&self.problem, child, at_least..=moves_left);
        }
        let rest = solver.first_in_share(&self.problem, child, moves_left, Share::WHOLE)?;
        Ok(rest.map(|rest| {
            self.rest = rest.into_iter().rev().collect();
            moves_left
        }))
    }

    fn push(&mut self, next: MoveIndex, child: Box<[Tile]>, distance: usize) {
        self.path.push(next);
        self.distances.push(distance);
        self.board = child;
    }

    fn pop(&mut self) -> Option<MoveIndex> {
        let last = self.path.pop()?;
        self.distances.pop();
        self.board = self.inverses[last].apply(&self.board);
        Some(last)
    }

    /// Whether the move would cancel or merge with an earlier one, across moves that commute with
    /// both. In a canonical listing, also whether it could be swapped back past a higher move.
    fn is_redundant(&self, next: MoveIndex) -> bool {
        let relations = self.relations.before(next);
        for (place, &earlier) in self.path.iter().enumerate().rev() {
            let commutes = |&later: &_| self.relations.before(later)[earlier] == Relation::Commute;
            match relations[earlier] {
                Relation::Cancel | Relation::Merge(_) => {
                    return self.path[place + 1..].iter().all(commutes);
                }
                Relation::Commute if self.is_canonical && earlier > next => return true,
                Relation::Commute => {}
                Relation::Unrelated => break,
            }
        }
        false
    }

    /// Cutting a loop of k moves out of a sequence leaves one that is k shorter. So k is at most what the
    /// length has to spare over the shortest, and only the last few boards need be compared.
    fn has_visited(&self, child: &[Tile]) -> bool {
        let spare = self.length - self.shortest;
        let mut board = self.board.clone();
        for &last in self.path.iter().rev().take(spare) {
            if *board == *child {
                return true;
            }
            board = self.inverses[last].apply(&board);
        }
        *board == *child
    }
}
