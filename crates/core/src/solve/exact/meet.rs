//! The search for any puzzle: one length after another, each by the way that `costs.rs` finds cheapest.
//!
//! ```text
//! for length = the neighbour bound, and upwards:
//!     if the bound is close: search depth first under it              (bounded.rs)
//!     or if a half is large: find the first half of the way by a join (join/)
//!         and the rest is a much shorter problem of the same kind
//!     otherwise: walk from the start to what is stored at the target  (stored/)
//! ```
//!
//! Every finished length is a proven bound. Each way takes the first moves that lead on, which keeps
//! the answer first, where an ordinary search from both ends would stop at some other sequence.
//!
//! When every move is an odd permutation, the board itself shows whether its length is odd, and
//! every other length is skipped.
//!
//! With distinct tiles, they are renamed to make the target the identity. Both balls are then rooted
//! at the identity, and serve any board.

use std::ops::RangeInclusive;

use super::bounded::{Bounded, Unfinished};
use super::costs::Costs;
use super::join::{FirstHalf, Joiner, Lengths, Query};
use super::method::{Method, Miss, in_first_share};
use super::neighbours::Neighbours;
use super::stored::{Astray, Meeting, Stored};
use super::tuning::Tuning;
use crate::budget::{Ledger, Resources};
use crate::error::{Stop, if_affordable};
use crate::perm::rank::is_odd;
use crate::perm::vector::Backend;
use crate::perm::{MoveIndex, Tile};
use crate::puzzle::Puzzle;
use crate::search::after;
use crate::solve::share::Share;

pub(super) struct Meet<const N: usize> {
    puzzle: Puzzle,
    tuning: Tuning,
    neighbours: Neighbours,
    /// From one possible length to the next: 2 if parity rules out the one between.
    stride: usize,
    /// Its two balls serve the join as well.
    stored: Stored<N>,
    /// `None` until a join is first thought of.
    joiner: Option<Joiner<N>>,
    /// How many problems a join has solved.
    joined: f64,
    #[cfg(test)]
    paths: super::method::Paths,
}

/// What shows that there is a sequence, and leads to its moves.
enum Lead<const N: usize> {
    InFarBall { distance: usize },
    Whole(Vec<MoveIndex>),
    FirstHalf(Vec<MoveIndex>),
    Meeting(Meeting<N>),
}

/// What came of trying a length, and perhaps the next few with it.
enum Tried<const N: usize> {
    Found { length: usize, lead: Lead<N> },
    NothingUpTo(usize),
}

impl<const N: usize> Tried<N> {
    fn at(length: usize, lead: Option<Lead<N>>) -> Self {
        lead.map_or(Self::NothingUpTo(length), |lead| Self::Found {
            length,
            lead,
        })
    }
}

impl<const N: usize> Meet<N> {
    pub(super) fn new(
        puzzle: &Puzzle,
        tuning: Tuning,
        backend: Backend,
        ledger: &Ledger,
    ) -> Result<Self, Stop> {
        let has_odd_moves = puzzle.perms().iter().all(|perm| is_odd(perm));
        let has_parity = puzzle.has_distinct_tiles() && has_odd_moves;
        Ok(Self {
            stride: if has_parity { 2 } else { 1 },
            puzzle: puzzle.clone(),
            tuning,
            neighbours: Neighbours::best_for(puzzle),
            stored: Stored::new(puzzle, tuning, backend, ledger)?,
            joiner: None,
            joined: 0.0,
            #[cfg(test)]
            paths: Default::default(),
        })
    }

    fn costs(&self) -> Costs<'_, N> {
        Costs {
            stored: &self.stored,
            tuning: &self.tuning,
        }
    }

    fn bound(&self, from: &[u8; N]) -> usize {
        self.neighbours
            .toward(self.stored.far.ball.root())
            .bound(from)
    }

    /// The length of the first shortest sequence, and a lead to it.
    fn find_lead(
        &mut self,
        from: &[u8; N],
        lengths: RangeInclusive<usize>,
        resources: &Resources,
    ) -> Result<(usize, Lead<N>), Miss> {
        let (mut length, longest) = lengths.into_inner();
        let mut bound = None;
        loop {
            if let Some(distance) = self.stored.far.ball.distance_to(from) {
                return match distance <= longest {
                    true => Ok((distance, Lead::InFarBall { distance })),
                    false => Err(Miss::TooFar { at_least: distance }),
                };
            }
            let bound = *bound.get_or_insert_with(|| self.bound(from));
            // Short lengths take no time, and the far side is sized by what they have walked.
            if self.costs().half_way(bound) > self.tuning.small_level {
                length = length.max(bound);
            }
            length = self.next_length(from, length)?;
            if length > longest {
                return Err(Miss::TooFar { at_least: length });
            }
            resources.report(length, None);
            let tried = self.try_length(from, length..=longest, bound, resources);
            match tried.map_err(Miss::stopped(length))? {
                Tried::Found { length, lead } => return Ok((length, lead)),
                Tried::NothingUpTo(last) => length = last + 1,
            }
        }
    }

    /// The least length from `length` on that the balls leave open. It fails if one of them has
    /// seen every board that it ever will, and the other end is not among them.
    fn next_length(&self, from: &[u8; N], length: usize) -> Result<usize, Miss> {
        let far = &self.stored.far.ball;
        if far.is_complete() {
            return Err(Miss::Unreachable);
        }
        let mut length = length.max(far.radius() + 1);
        if self.stride == 2 && is_odd(&from[..self.puzzle.cells()]) != (length % 2 == 1) {
            length = length.saturating_add(1);
        }
        // The target can be nearer after all, if the caller was wrong to rule out shorter lengths.
        let distance = self.stored.distance_if_spent(from, length);
        distance.unwrap_or(Some(length)).ok_or(Miss::Unreachable)
    }

    /// Tries the first of these lengths.
    fn try_length(
        &mut self,
        from: &[u8; N],
        lengths: RangeInclusive<usize>,
        bound: usize,
        resources: &Resources,
    ) -> Result<Tried<N>, Stop> {
        let (length, longest) = lengths.into_inner();
        if is_close(bound, length) {
            match self.search_under_bound(from, length, resources) {
                Ok(found) => return Ok(Tried::at(length, found.map(Lead::Whole))),
                Err(Unfinished::Stopped(stop)) => return Err(stop),
                Err(Unfinished::TooManyBoards) => {}
            }
        }
        if let Some(query) = self.worth_joining(from, length..=longest, resources)?
            && let Some(found) = if_affordable(self.join(query, resources))?
        {
            return Ok(match found {
                Some(FirstHalf { moves, length }) => {
                    Tried::at(length, Some(Lead::FirstHalf(moves)))
                }
                None => Tried::NothingUpTo(query.lengths.longest),
            });
        }
        let meeting = self.stored.try_length(from, length, resources)?;
        Ok(Tried::at(length, meeting.map(Lead::Meeting)))
    }

    fn search_under_bound(
        &mut self,
        from: &[u8; N],
        length: usize,
        resources: &Resources,
    ) -> Result<Option<Vec<MoveIndex>>, Unfinished> {
        let most_broken = self.neighbours.most_broken;
        let Some(most_boards) = self.costs().most_bounded_boards(length, most_broken) else {
            return Err(Unfinished::TooManyBoards);
        };
        let target = self.stored.far.ball.root();
        let search = Bounded {
            moves: &self.stored.near.moves,
            gaps: &self.neighbours.toward(target),
            target,
            length,
            resources,
        };
        let found = search.first(from, most_boards)?;
        #[cfg(test)]
        {
            self.paths.bounded += 1;
        }
        Ok(found)
    }

    /// The pass that settles the first of these lengths, if a join is the cheapest way.
    fn worth_joining<'a>(
        &mut self,
        from: &'a [u8; N],
        lengths: RangeInclusive<usize>,
        resources: &Resources,
    ) -> Result<Option<Query<'a, N>>, Stop> {
        let (length, longest) = lengths.into_inner();
        if !self.puzzle.has_distinct_tiles() || !self.costs().is_large(length) {
            return Ok(None);
        }
        // A search that resumes at a great length has no levels yet from which to tell its size.
        self.stored.store_small_levels(length / 2, resources)?;
        let mut query = Query {
            from,
            lengths: Lengths::only(length),
            share: Share::WHOLE,
        };
        if !self.costs().is_large(length) {
            return Ok(None);
        }
        let by_walking = self
            .costs()
            .nanoseconds_to_walk(length, self.joined, resources);
        let Some(by_joining) = self.nanoseconds_to_join(query, resources) else {
            return Ok(None);
        };
        let is_forced = self.tuning.forced_key_cells.is_some();
        if by_walking <= by_joining && !is_forced {
            return Ok(None);
        }

        while let Some(lengths) = query.lengths.extended_by(self.stride)
            && lengths.longest <= longest
            && self.costs().is_worth_one_pass(lengths)
            && self
                .nanoseconds_to_join(Query { lengths, ..query }, resources)
                .is_some()
        {
            query.lengths = lengths;
        }
        Ok(Some(query))
    }

    /// `None` if no join fits the memory.
    fn nanoseconds_to_join(&mut self, query: Query<N>, resources: &Resources) -> Option<f64> {
        let joiner = self
            .joiner
            .get_or_insert_with(|| Joiner::new(&self.puzzle, self.tuning));
        let balls = [&self.stored.near, &self.stored.far.ball];
        Some(joiner.plan(balls, query, resources)?.nanoseconds)
    }

    fn join(&mut self, query: Query<N>, resources: &Resources) -> Result<Option<FirstHalf>, Stop> {
        let joiner = self
            .joiner
            .get_or_insert_with(|| Joiner::new(&self.puzzle, self.tuning));
        let Stored { near, far, .. } = &mut self.stored;
        let found = far.with_ball(|far| joiner.first_half([near, far], query, resources));
        match &found {
            Ok(first_half) => self.joined += f64::from(first_half.is_some()),
            Err(_) => joiner.forget_tables(),
        }
        #[cfg(test)]
        {
            let is_wide = query.lengths.longest > query.lengths.shortest;
            self.paths.joins += usize::from(found.is_ok());
            self.paths.wide_joins += usize::from(found.is_ok() && is_wide);
        }
        found
    }

    /// The whole sequence.
    fn follow(
        &mut self,
        from: &[u8; N],
        length: usize,
        lead: Lead<N>,
        resources: &Resources,
    ) -> Result<Result<Vec<MoveIndex>, Astray>, Stop> {
        let first_half = match lead {
            Lead::InFarBall { distance } => return self.stored.descend(from, distance, resources),
            Lead::Meeting(meeting) => return self.stored.moves_through(&meeting, resources),
            Lead::Whole(moves) => return Ok(Ok(moves)),
            Lead::FirstHalf(moves) => moves,
        };
        let mut middle = *from;
        for &move_index in &first_half {
            middle = after(&middle, &self.stored.near.moves.gathers[move_index]);
        }
        let rest = 0..=length - first_half.len();
        let (rest, lead) = match self.find_lead(&middle, rest, resources) {
            Err(Miss::Stopped { reason, .. }) => return Err(reason),
            found => found.expect("the far half of a join leads to the target"),
        };
        let rest = self.follow(&middle, rest, lead, resources)?;
        Ok(rest.map(|rest| [first_half, rest].concat()))
    }
}

/// The bound cuts a search off after about `length - bound` moves, and a meeting after half.
fn is_close(bound: usize, length: usize) -> bool {
    2 * bound >= length
}

impl<const N: usize> Method for Meet<N> {
    fn first_shortest(
        &mut self,
        from: &[Tile],
        to: &[Tile],
        lengths: RangeInclusive<usize>,
        resources: &Resources,
    ) -> Result<Vec<MoveIndex>, Miss> {
        let shortest = *lengths.start();
        let renamed = self
            .stored
            .aim(from, to, resources)
            .map_err(Miss::stopped(shortest))?;
        let found = self.find_lead(&renamed, lengths, resources);
        if let Err(Miss::Stopped { .. }) = found {
            self.stored.forget_walking();
        }
        let (length, lead) = found?;
        match self
            .follow(&renamed, length, lead, resources)
            .map_err(Miss::stopped(length))?
        {
            Ok(moves) => Ok(moves),
            Err(Astray) => {
                assert!(
                    shortest > 0,
                    "a board on a shortest path has a closer neighbour"
                );
                self.first_shortest(from, to, 0..=length, resources)
            }
        }
    }

    fn confirm(
        &mut self,
        from: &[Tile],
        to: &[Tile],
        length: usize,
        resources: &Resources,
    ) -> Result<(), Miss> {
        let from = self
            .stored
            .aim(from, to, resources)
            .map_err(Miss::stopped(length))?;
        self.find_lead(&from, length..=length, resources).map(drop)
    }

    fn first_in_share(
        &mut self,
        from: &[Tile],
        to: &[Tile],
        length: usize,
        share: Share,
        resources: &Resources,
    ) -> Result<Option<Vec<MoveIndex>>, Stop> {
        let renamed = self.stored.aim(from, to, resources)?;
        // Every machine must decide this alike, so it rests on the problem alone.
        let is_joined = self.puzzle.has_distinct_tiles() && !is_close(self.bound(&renamed), length);
        if share == Share::WHOLE || !is_joined {
            return in_first_share(share, || {
                self.first_shortest(from, to, length..=length, resources)
            });
        }
        let query = Query {
            from: &renamed,
            lengths: Lengths::only(length),
            share,
        };
        self.stored.store_small_levels(length / 2, resources)?;
        let Some(FirstHalf { moves, .. }) = self.join(query, resources)? else {
            return Ok(None);
        };
        let moves = self.follow(&renamed, length, Lead::FirstHalf(moves), resources)?;
        Ok(Some(moves.expect("the rest was searched from length 0")))
    }

    fn cost(&self, length: usize) -> Option<f64> {
        let by_walking = self.stored.boards_to_walk(length);
        Some(by_walking.min(self.costs().half_way(length)))
    }

    fn set_board_count(&mut self, boards: f64) {
        self.stored.board_count = boards;
    }

    #[cfg(test)]
    fn paths(&self) -> super::method::Paths {
        let far = &self.stored.far;
        super::method::Paths {
            shells: far.reach() - far.ball.radius(),
            stored: far.ball.len(),
            ..self.paths
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Budget;

    /// Whether the costs choose a join for a lone board of this length.
    fn chooses_a_join<const N: usize>(name: &str, length: usize) -> bool {
        let puzzle = Puzzle::named(name).unwrap();
        let resources = Resources::new(&Budget::default().memory(1 << 30).threads(2));
        let backend = Backend::fastest();
        let mut meet = Meet::<N>::new(&puzzle, Tuning::BEST, backend, &resources.ledger).unwrap();
        let start = &puzzle.start().cells;
        let mut target = start.clone();
        target.reverse();
        let from = meet.stored.aim(start, &target, &resources).unwrap();
        meet.stored
            .store_small_levels(length / 2, &resources)
            .unwrap();
        let query = meet.worth_joining(&from, length..=length, &resources);
        query.unwrap().is_some()
    }

    #[test]
    fn the_costs_choose_a_join_for_a_far_2x9_board_and_a_walk_for_a_2x7() {
        assert!(chooses_a_join::<32>("magic:2x9", 58));
        assert!(!chooses_a_join::<16>("magic:2x7", 36));
    }
}
