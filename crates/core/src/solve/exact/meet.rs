//! The exact search for any puzzle: iterative deepening, with a choice of method at each length.
//!
//! ```text
//! for length = the lower bound, and upwards:
//!     if the start is in the target's ball: the answer is there
//!     if the puzzle has rings, and their bound is close to the length:
//!         search their lifts, unless the methods below would cost less        (ring/)
//!     if the neighbour bound is at least half of the length:
//!         try IDA*, for up to half of what the methods below would cost       (ida_star.rs)
//!     if tiles are distinct, the halves are large, and a join fits and beats a walk:
//!         find the first half of the path by a join                           (join/)
//!         the rest is a much shorter problem of the same kind
//!     otherwise: walk from the start to what is stored around the target      (stored/)
//! ```
//!
//! The methods are tried in that order, and `costs.rs` has the estimates. The last two are forms of
//! bidirectional search, or *meeting in the middle*. Each takes the first moves that lead on, which
//! keeps the answer first, where a plain bidirectional search would stop at some other sequence.
//!
//! - Every finished length is a proven bound.
//! - When every move is an odd permutation, the board itself shows whether its length is odd, and
//!   every other length is skipped.
//! - Distinct tiles are renamed to make the target the identity. Both balls are then rooted at the
//!   identity, and serve any board.

mod rings;

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::ida_star::IdaStar;
use super::join::{FirstHalf, Joiner, Lengths, Problem};
use super::lower_bound::LowerBound;
use super::method::{Answer, Method, Stopped, Verdict, all_in_first_share};
use super::neighbours::{Gaps, Neighbours};
use super::ring::RingSearcher;
use super::stored::{Meeting, Stored};
use super::tuning::Tuning;
use crate::budget::{Ledger, Resources};
use crate::error::{Stop, if_affordable};
use crate::perm::rank::is_odd;
use crate::perm::vector::Backend;
use crate::perm::{MoveIndex, Perm, Tile};
use crate::puzzle::Puzzle;
use crate::search::after;
use crate::solve::memory::{Holder, Kind};
use crate::solve::share::Share;

pub(super) struct Meet<const N: usize> {
    puzzle: Puzzle,
    tuning: Tuning,
    neighbours: Arc<Neighbours>,
    /// From one possible length to the next: 2 if parity rules out the one between.
    stride: usize,
    /// Its two balls serve the join as well.
    stored: Stored<N>,
    /// `None` until a join is first considered.
    joiner: Option<Joiner>,
    /// `None` unless the puzzle has rings.
    rings: Option<RingSearcher>,
    /// How many problems were solved by a join or among rings, which keep nothing for the next.
    solved_afresh: f64,
    #[cfg(test)]
    usage: super::method::Usage,
}

/// Proof that there is a sequence, from which its moves can be worked out. Counting sequences needs
/// only the proof.
enum Lead<const N: usize> {
    InFarBall,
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
        Ok(Self {
            stride: stride_of(puzzle),
            puzzle: puzzle.clone(),
            tuning,
            neighbours: Arc::new(Neighbours::best_for(puzzle)),
            stored: Stored::new(puzzle, tuning, backend, ledger)?,
            joiner: None,
            rings: RingSearcher::of(puzzle, tuning, backend),
            solved_afresh: 0.0,
            #[cfg(test)]
            usage: Default::default(),
        })
    }

    /// The bound on the moves to the target in hand.
    fn lower_bound(&self) -> Gaps {
        let targets = self.stored.far.ball.roots().iter();
        self.neighbours.toward(targets.map(|target| &target[..]))
    }

    /// The length of the first shortest sequence, and a lead to it.
    fn find_lead(
        &mut self,
        from: &[u8; N],
        lengths: RangeInclusive<usize>,
        resources: &Resources,
    ) -> Result<Answer<(usize, Lead<N>)>, Stopped> {
        let (mut length, longest) = lengths.into_inner();
        if self.rings.is_some() {
            // A search that resumes at a great length has no levels yet from which to tell its cost.
            let stored = self.stored.store_small_levels(length / 2, resources);
            stored.map_err(Stopped::at(length))?;
        }
        if let Some(answer) = self.look_up(from, longest) {
            return Ok(answer);
        }
        let far = &self.stored.far.ball;
        if longest <= far.radius() && !far.is_complete() {
            // A listing asks this of most of its boards, which then need no bound.
            let at_least = length.max(far.radius() + 1);
            return Ok(Answer::TooFar { at_least });
        }
        let lower_bound = self.lower_bound();
        let bound = lower_bound.moves_needed(lower_bound.state_of(from));
        loop {
            // Short lengths are tried even below the bound. They take no time, and the far side
            // deepens according to how much has been walked.
            if self.stored.costs().half_way(bound) > self.tuning.small_level {
                length = length.max(bound);
            }
            length = length.max(self.ring_bound_if_worth_it(from, length, resources));
            length = match self.next_length(from, length) {
                Some(next) if next <= longest => next,
                Some(at_least) => return Ok(Answer::TooFar { at_least }),
                None => return Ok(Answer::Unreachable),
            };
            resources.report(length, None);
            let close_bound = is_close(bound, length).then_some(&lower_bound);
            let tried = self.try_length(from, length..=longest, close_bound, resources);
            match tried.map_err(Stopped::at(length))? {
                Tried::Found { length, lead } => return Ok(Answer::Found((length, lead))),
                Tried::NothingUpTo(last) => length = last + 1,
            }
            // The far ball may have grown.
            if let Some(answer) = self.look_up(from, longest) {
                return Ok(answer);
            }
        }
    }

    /// The answer, if the far ball holds the board.
    fn look_up(&self, from: &[u8; N], longest: usize) -> Option<Answer<(usize, Lead<N>)>> {
        let distance = self.stored.far.ball.distance_to(from)?;
        Some(match distance <= longest {
            true => Answer::Found((distance, Lead::InFarBall)),
            false => Answer::TooFar { at_least: distance },
        })
    }

    /// The least length from `length` on that the balls leave open, for a board outside the far ball.
    /// It is `None` if one ball has every board that it can reach, and the other end is not there.
    fn next_length(&self, from: &[u8; N], length: usize) -> Option<usize> {
        let far = &self.stored.far.ball;
        if far.is_complete() {
            return None;
        }
        let mut length = length.max(far.radius() + 1);
        if !self.has_parity_of(from, length) {
            length = length.saturating_add(1);
        }
        if self.stored.does_near_ball_end_by(from, length) {
            // This is below `length` if the caller was wrong to rule out shorter lengths.
            return self.stored.distance_in_near_ball(from);
        }
        Some(length)
    }

    fn has_parity_of(&self, from: &[u8; N], length: usize) -> bool {
        self.stride == 1 || is_odd(&from[..self.puzzle.cells()]) == (length % 2 == 1)
    }

    /// Tries the first of these lengths, by the first method that is worth it and can finish.
    /// `close_bound` is the lower bound, if it is close enough to search under.
    fn try_length(
        &mut self,
        from: &[u8; N],
        lengths: RangeInclusive<usize>,
        close_bound: Option<&impl LowerBound>,
        resources: &Resources,
    ) -> Result<Tried<N>, Stop> {
        let length = *lengths.start();
        let mut verdict = self.search_rings_if_cheaper(from, length, resources)?;
        if let (Verdict::GaveUp, Some(bound)) = (&verdict, close_bound) {
            verdict = self.search_under(bound, from, length, resources)?;
        }
        match verdict {
            Verdict::Found(moves) => return Ok(Tried::at(length, Some(Lead::Whole(moves)))),
            Verdict::NoSequence => return Ok(Tried::NothingUpTo(length)),
            Verdict::GaveUp => {}
        }
        if let Some(pass) = self.lengths_to_join(lengths, resources)?
            && let Some(tried) = if_affordable(self.join(from, pass, Share::WHOLE, resources))?
        {
            return Ok(tried);
        }
        let meeting = self.stored.try_length(from, length, resources)?;
        Ok(Tried::at(length, meeting.map(Lead::Meeting)))
    }

    fn search_under(
        &mut self,
        bound: &impl LowerBound,
        from: &[u8; N],
        length: usize,
        resources: &Resources,
    ) -> Result<Verdict, Stop> {
        let moves = &self.stored.near.moves;
        let per_board = bound.nanoseconds_per_move() * moves.gathers.len() as f64;
        let Some(most_boards) = self.stored.costs().allowance(length, per_board) else {
            return Ok(Verdict::GaveUp);
        };
        let ida_star = IdaStar {
            moves,
            bound,
            targets: self.stored.far.ball.roots(),
            length,
            resources,
        };
        let verdict = ida_star.search(from, most_boards)?;
        #[cfg(test)]
        {
            self.usage.ida_star += usize::from(!matches!(verdict, Verdict::GaveUp));
        }
        Ok(verdict)
    }

    /// The lengths for a pass that settles the first of these, if a join is the cheaper method.
    fn lengths_to_join(
        &mut self,
        lengths: RangeInclusive<usize>,
        resources: &Resources,
    ) -> Result<Option<Lengths>, Stop> {
        let length = *lengths.start();
        if !self.puzzle.has_distinct_tiles() || !self.stored.costs().is_large(length) {
            return Ok(None);
        }
        // A search that resumes at a great length has no levels yet from which to tell its size.
        self.stored.store_small_levels(length / 2, resources)?;
        let costs = self.stored.costs();
        if !costs.is_large(length) {
            return Ok(None);
        }
        let joiner = self
            .joiner
            .get_or_insert_with(|| Joiner::new(&self.puzzle, self.tuning));
        Ok(costs.lengths_to_join(joiner, lengths, self.stride, self.solved_afresh, resources))
    }

    fn join(
        &mut self,
        from: &[u8; N],
        lengths: Lengths,
        share: Share,
        resources: &Resources,
    ) -> Result<Tried<N>, Stop> {
        let joiner = self
            .joiner
            .get_or_insert_with(|| Joiner::new(&self.puzzle, self.tuning));
        let problem = Problem {
            from,
            lengths,
            share,
        };
        let Stored { near, far, .. } = &mut self.stored;
        let found = far.with_ball(|far| joiner.first_half([near, far], problem, resources))?;
        #[cfg(test)]
        {
            self.usage.joins += 1;
            self.usage.wide_joins += usize::from(lengths.longest > lengths.shortest);
        }
        let Some(FirstHalf { moves, length }) = found else {
            return Ok(Tried::NothingUpTo(lengths.longest));
        };
        self.solved_afresh += 1.0;
        Ok(Tried::at(length, Some(Lead::FirstHalf(moves))))
    }

    /// The whole sequence that a lead stands for. It is `None` if the lead proves false, which
    /// happens only when there is a shorter sequence that the caller had ruled out.
    fn follow(
        &mut self,
        from: &[u8; N],
        length: usize,
        lead: Lead<N>,
        resources: &Resources,
    ) -> Result<Option<Vec<MoveIndex>>, Stop> {
        match lead {
            Lead::InFarBall => self.stored.descend(from, length, resources),
            Lead::Whole(moves) => Ok(Some(moves)),
            Lead::FirstHalf(moves) => self.finish(from, length, moves, resources).map(Some),
            Lead::Meeting(meeting) => self.stored.moves_through(&meeting, resources),
        }
    }

    /// Adds the second half to the first, by solving the middle board.
    fn finish(
        &mut self,
        from: &[u8; N],
        length: usize,
        mut moves: Vec<MoveIndex>,
        resources: &Resources,
    ) -> Result<Vec<MoveIndex>, Stop> {
        let mut middle = *from;
        for &move_index in &moves {
            middle = after(&middle, &self.stored.near.moves.gathers[move_index]);
        }
        let answer = self.find_lead(&middle, 0..=length - moves.len(), resources)?;
        let (moves_left, lead) = answer.found().expect("the far half leads to the target");
        let rest = self.follow(&middle, moves_left, lead, resources)?;
        moves.extend(rest.expect("no shorter length was ruled out"));
        Ok(moves)
    }
}

fn stride_of(puzzle: &Puzzle) -> usize {
    let has_odd_moves = puzzle.perms().iter().all(|perm| is_odd(perm));
    let has_parity = puzzle.has_distinct_tiles() && has_odd_moves;
    if has_parity { 2 } else { 1 }
}

/// IDA* branches freely for about `length - bound` moves, and a meet in the middle for half of them.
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
    ) -> Result<Answer, Stopped> {
        let shortest = *lengths.start();
        let renamed = self.stored.aim(from, to, resources);
        let renamed = renamed.map_err(Stopped::at(shortest))?;
        let answer = self.find_lead(&renamed, lengths, resources);
        let (length, lead) = match answer.inspect_err(|_| self.stored.reset_walked())? {
            Answer::Found(found) => found,
            Answer::Unreachable => return Ok(Answer::Unreachable),
            Answer::TooFar { at_least } => return Ok(Answer::TooFar { at_least }),
        };
        let moves = self.follow(&renamed, length, lead, resources);
        if let Some(moves) = moves.map_err(Stopped::at(length))? {
            return Ok(Answer::Found(moves));
        }
        // The caller was wrong to rule out the shorter lengths, so they are searched after all.
        assert!(shortest > 0, "a lead is false only if a length was skipped");
        self.first_shortest(from, to, 0..=length, resources)
    }

    fn distance(
        &mut self,
        from: &[Tile],
        to: &[Tile],
        lengths: RangeInclusive<usize>,
        resources: &Resources,
    ) -> Result<Answer<usize>, Stopped> {
        let renamed = self.stored.aim(from, to, resources);
        let renamed = renamed.map_err(Stopped::at(*lengths.start()))?;
        let answer = self.find_lead(&renamed, lengths, resources)?;
        answer.try_map(|(length, _lead)| Ok(length))
    }

    fn first_in_share(
        &mut self,
        from: &[Tile],
        to: &[Tile],
        length: usize,
        share: Share,
        resources: &Resources,
    ) -> Result<Option<Vec<MoveIndex>>, Stop> {
        if share == Share::WHOLE {
            return all_in_first_share(self, from, to, length, share, resources);
        }
        let renamed = self.stored.aim(from, to, resources)?;
        if !self.has_parity_of(&renamed, length) {
            return Ok(None);
        }
        // Every machine must choose the method alike, so that rests on the problem alone.
        match self.search_share_of_rings(&renamed, length, share, resources)? {
            Verdict::Found(moves) => return Ok(Some(moves)),
            Verdict::NoSequence => return Ok(None),
            Verdict::GaveUp => {}
        }
        let lower_bound = self.lower_bound();
        let bound = lower_bound.moves_needed(lower_bound.state_of(&renamed));
        let is_joined = self.puzzle.has_distinct_tiles() && !is_close(bound, length);
        if !is_joined {
            return all_in_first_share(self, from, to, length, share, resources);
        }
        self.stored.store_small_levels(length / 2, resources)?;
        match self.join(&renamed, Lengths::only(length), share, resources)? {
            Tried::Found { length, lead } => self.follow(&renamed, length, lead, resources),
            Tried::NothingUpTo(_) => Ok(None),
        }
    }

    fn moves_needed(&mut self, from: &[Tile], to: &[Tile], resources: &Resources) -> usize {
        let gaps = self.neighbours.toward(to.chunks(from.len()));
        let by_gaps = gaps.moves_needed(gaps.state_of(from));
        match self.rings {
            Some(_) => by_gaps.max(self.ring_bound(&Perm::between(to, from), resources)),
            None => by_gaps,
        }
    }

    fn cost(&self, length: usize) -> Option<f64> {
        let costs = self.stored.costs();
        Some(costs.boards_to_walk(length).min(costs.half_way(length)))
    }

    fn set_board_count(&mut self, boards: f64) {
        self.stored.board_count = boards;
    }

    fn bytes(&self) -> usize {
        let suffixes = self.joiner.as_ref().map(|it| it.bytes(Kind::Suffixes));
        let rings = self.rings.as_ref().map(RingSearcher::bytes);
        self.stored.bytes() + suffixes.unwrap_or(0) + rings.unwrap_or(0)
    }

    #[cfg(test)]
    fn usage(&self) -> super::method::Usage {
        let far = &self.stored.far;
        super::method::Usage {
            bloom_levels: far.reach() - far.ball.radius(),
            stored: far.ball.len(),
            hashes_whole_boards: self.joiner.iter().any(|it| it.hashes_whole_boards),
            ..self.usage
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
        meet.stored.aim(start, &target, &resources).unwrap();
        meet.stored
            .store_small_levels(length / 2, &resources)
            .unwrap();
        let pass = meet.lengths_to_join(length..=length, &resources);
        pass.unwrap().is_some()
    }

    #[test]
    fn the_costs_choose_a_join_for_a_far_2x9_board_and_a_walk_for_a_2x7() {
        assert!(chooses_a_join::<32>("magic:2x9", 58));
        assert!(!chooses_a_join::<16>("magic:2x7", 36));
    }
}
