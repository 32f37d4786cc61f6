//! Searching one length against the far side.
//!
//! ```text
//! for each prefix, in order:
//!     if the board that it makes is exactly (length − the prefix's length) from the target:
//!         finish with the first move that gets closer, again and again
//! ```
//!
//! - Prefixes come from the `near` ball, and from walking past its last level.
//! - Distances to the target are looked up in the `far` side. It gains a level once the walking
//!   done since the last one has cost as much as that would, which suits one board and a batch alike.
//! - With distinct tiles, renaming them roots both balls at the identity, so they serve any board.

use super::far_side::FarSide;
use super::walk::{Jobs, Seeds, Walker};
use crate::budget::{Ledger, Resources};
use crate::error::{Stop, if_affordable};
use crate::perm::vector::Backend;
use crate::perm::{MoveIndex, Perm, Tile};
use crate::puzzle::Puzzle;
use crate::search::{AutomatonState, Ball, after, learn, learn_quickly, pack};
use crate::solve::exact::any_ball::{bytes_of, sequences};
use crate::solve::exact::costs::Costs;
use crate::solve::exact::tuning::Tuning;

/// Once the product of the two sides' sizes is this many times the number of boards, they will
/// probably meet soon.
const PRODUCT_NEAR_THE_END: f64 = 4.0;
/// From then on, a new level of the far side waits until this many times its cost has been walked.
const CAUTION_NEAR_THE_END: f64 = 3.0;

pub(crate) struct Stored<const N: usize> {
    tuning: Tuning,
    has_distinct_tiles: bool,
    pub(crate) near: Ball<N>,
    pub(crate) far: FarSide<N>,
    /// The targets that the far side is around, end to end. With distinct tiles it is empty.
    targets: Vec<Tile>,
    /// The boards walked since the far side was last deepened.
    walked: f64,
    /// How many boards there are: infinite until it is known.
    pub(crate) board_count: f64,
}

/// A prefix that leads to the target.
pub(crate) struct Meeting<const N: usize> {
    /// The prefix, as a board of the near ball.
    seed: [u8; N],
    prefix_length: usize,
    /// What the prefix makes of the start.
    board: [u8; N],
    state: AutomatonState,
    moves_left: usize,
}

impl<const N: usize> Stored<N> {
    pub(crate) fn new(
        puzzle: &Puzzle,
        tuning: Tuning,
        backend: Backend,
        ledger: &Ledger,
    ) -> Result<Self, Stop> {
        let ball_of = |moves: &[Perm]| {
            let moves = learn_quickly(moves, tuning.sample, backend, ledger)?;
            Ball::new(pack(&[]), moves, ledger)
        };
        let moves = puzzle.perms();
        let inverses: Vec<Perm> = moves.iter().map(Perm::inverse).collect();
        Ok(Self {
            tuning,
            has_distinct_tiles: puzzle.has_distinct_tiles(),
            near: ball_of(&moves)?,
            far: FarSide::new(ball_of(&inverses)?),
            targets: Vec::new(),
            walked: 0.0,
            board_count: f64::INFINITY,
        })
    }

    /// The first shortest sequence from a board of the far ball.
    pub(crate) fn descend(
        &self,
        from: &[u8; N],
        distance: usize,
        resources: &Resources,
    ) -> Result<Option<Vec<MoveIndex>>, Stop> {
        let meeting = Meeting {
            seed: *self.near.root(),
            prefix_length: 0,
            board: *from,
            state: AutomatonState::START,
            moves_left: distance,
        };
        self.moves_through(&meeting, resources)
    }

    pub(in crate::solve::exact) fn costs(&self) -> Costs<'_> {
        Costs {
            near: &self.near,
            far: &self.far.ball,
            reach: self.far.reach(),
            board_count: self.board_count,
            tuning: &self.tuning,
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        bytes_of(&self.near) + self.far.bytes()
    }

    /// Grows both balls toward this radius for as long as that costs next to nothing.
    pub(crate) fn store_small_levels(
        &mut self,
        radius: usize,
        resources: &Resources,
    ) -> Result<(), Stop> {
        let small_level = self.tuning.small_level;
        let grow = |ball: &mut Ball<N>| {
            while ball.radius() < radius
                && !ball.is_complete()
                && (ball.last_level_len() as f64) < small_level
                && if_affordable(ball.grow(&resources.clock))?.is_some()
            {}
            Ok(())
        };
        grow(&mut self.near)?;
        self.far.with_ball(grow)
    }

    /// Turns the far side to these targets, and gives the start with its tiles renamed to match.
    pub(crate) fn aim(
        &mut self,
        from: &[Tile],
        to: &[Tile],
        resources: &Resources,
    ) -> Result<[u8; N], Stop> {
        resources.clock.check()?;
        self.near.finish_index(&resources.clock)?;
        self.far.ball.finish_index(&resources.clock)?;
        if self.has_distinct_tiles {
            return Ok(pack(&Perm::between(to, from)));
        }
        if self.targets != to {
            self.targets.clear();
            self.walked = 0.0;
            let roots: Vec<[u8; N]> = to.chunks(from.len()).map(pack).collect();
            self.far.restart(&roots, resources)?;
            self.targets.extend(to);
        }
        Ok(pack(from))
    }

    /// For use after a stop. Otherwise the stopped search's walking would count toward a new level,
    /// and the next board might spend all its time on that.
    pub(crate) fn reset_walked(&mut self) {
        self.walked = 0.0;
    }

    fn is_near_rooted_at(&self, from: &[u8; N]) -> bool {
        self.has_distinct_tiles || self.near.root() == from
    }

    /// Whether the near ball has every board that `from` can reach, and all are nearer than `length`.
    pub(crate) fn does_near_ball_end_by(&self, from: &[u8; N], length: usize) -> bool {
        self.near.is_complete() && length >= self.near.radius() && self.is_near_rooted_at(from)
    }

    /// The distance to the target, if the near ball shows it. The ball must be rooted at `from`.
    pub(crate) fn distance_in_near_ball(&self, from: &[u8; N]) -> Option<usize> {
        match self.has_distinct_tiles {
            // The moves that take a permutation to the identity make its inverse.
            true => self.near.distance_to(&pack(&Perm::of(from).inverse())),
            false => {
                let targets = self.far.ball.roots().iter();
                targets.filter_map(|it| self.near.distance_to(it)).min()
            }
        }
    }

    /// Looks for a sequence of this length, given that there is no shorter one.
    pub(crate) fn try_length(
        &mut self,
        from: &[u8; N],
        length: usize,
        resources: &Resources,
    ) -> Result<Option<Meeting<N>>, Stop> {
        if length > self.far.reach() && !self.is_near_rooted_at(from) {
            self.near = Ball::new(*from, self.near.moves.clone(), &resources.ledger)?;
        }
        while self.deepen(length, resources)? {
            self.walked = 0.0;
        }
        let prefix = length.saturating_sub(self.far.reach());
        while self
            .tuning
            .is_worth_growing(&self.near, prefix, &resources.ledger)
            && if_affordable(self.near.grow(&resources.clock))?.is_some()
        {}
        self.walked += sequences(&self.near, prefix);
        self.first_meeting(from, prefix, length, resources)
    }

    /// The first board of the near ball from which a walk of this `prefix` leads to the target.
    fn first_meeting(
        &self,
        from: &[u8; N],
        prefix: usize,
        length: usize,
        resources: &Resources,
    ) -> Result<Option<Meeting<N>>, Stop> {
        let stored = prefix.min(self.near.radius());
        let level = self.near.level(stored);
        let mut seeds = Seeds::new(level);
        if stored == 0 {
            seeds.boards = std::slice::from_ref(from);
        } else if self.has_distinct_tiles {
            seeds.renaming = *from;
        }
        let moves_left = length - stored;
        let reaches_target = |walker: &mut Walker<N>, seeds: Seeds<N>| {
            self.far
                .is_reached(walker, &self.near.moves, seeds, moves_left)
        };
        let jobs = Jobs {
            seeds,
            count: sequences(&self.near, prefix) / self.tuning.job,
            length,
        };
        let Some(mut found) = jobs.first_success(resources, &reaches_target)? else {
            return Ok(None);
        };

        // A job says only that one of its seeds does, so a binary search finds the first.
        let mut walker = Walker::new(&resources.clock, &resources.ledger);
        while found.len() > 1 {
            let half = found.len() / 2;
            if reaches_target(&mut walker, seeds.part(found.start, half))? {
                found.end = found.start + half;
            } else {
                found.start += half;
            }
        }
        Ok(Some(Meeting {
            seed: level.0[found.start],
            prefix_length: stored,
            board: after(&seeds.renaming, &seeds.boards[found.start]),
            state: seeds.states[found.start],
            moves_left,
        }))
    }

    /// Extends the far side's reach, if that is worth it for this length and there is room.
    fn deepen(&mut self, length: usize, resources: &Resources) -> Result<bool, Stop> {
        let reach = self.far.reach();
        let wanted = self.far.next_reach().min(length);
        let upcoming = sequences(&self.near, length.saturating_sub(reach));
        let product = upcoming * self.far.sequences_at(reach);
        let caution = match product > PRODUCT_NEAR_THE_END * self.board_count {
            true => CAUTION_NEAR_THE_END,
            false => 1.0,
        };
        if wanted <= reach || self.walked + upcoming < caution * self.far.sequences_at(wanted) {
            return Ok(false);
        }
        self.relearn(self.far.sequences_at(wanted), resources)?;
        self.far.extend(wanted, length, &self.tuning, resources)?;
        Ok(self.far.reach() > reach)
    }

    /// Learns a larger automaton, once walks are so long that their repeats cost more than the learning.
    fn relearn(&mut self, sequences: f64, resources: &Resources) -> Result<(), Stop> {
        let is_due = |&&(threshold, sample): &&(f64, usize)| {
            sequences >= threshold && sample > self.tuning.sample
        };
        let Some(&(_, sample)) = self.tuning.relearning.iter().rfind(is_due) else {
            return Ok(());
        };
        // A ball is grown again under its new automaton, which costs too much once it is large.
        if self.near.len().max(self.far.ball.len()) as f64 >= sequences / 2.0 {
            return Ok(());
        }
        let replace = |ball: &mut Ball<N>| -> Result<(), Stop> {
            if let Some(better) = if_affordable(relearnt(ball, sample, resources))? {
                *ball = better;
            }
            Ok(())
        };
        let (near, far) = resources
            .workers
            .join(|| replace(&mut self.near), || replace(&mut self.far.ball));
        near.and(far)?;
        self.tuning.sample = sample;
        Ok(())
    }

    /// The whole sequence that goes through a meeting. It is `None` if no move gets closer at some
    /// point, which shows that a sequence is shorter than the caller said.
    pub(crate) fn moves_through(
        &self,
        meeting: &Meeting<N>,
        resources: &Resources,
    ) -> Result<Option<Vec<MoveIndex>>, Stop> {
        let length = meeting.prefix_length + meeting.moves_left;
        let _lease = resources.ledger.lease(length * size_of::<MoveIndex>())?;
        let mut moves = self.near.first_sequence(&meeting.seed);
        moves.reserve_exact(meeting.moves_left);

        let mut walker = Walker::new(&resources.clock, &resources.ledger);
        let mut board = meeting.board;
        let mut state = meeting.state;
        for moves_left in (0..meeting.moves_left).rev() {
            // The target is exactly one move further than that, so some move gets closer.
            // Taking the lowest such move keeps the answer first in order.
            let closer = self.first_move_closer(&mut walker, &board, state, moves_left)?;
            let Some((move_index, next_state)) = closer else {
                return Ok(None);
            };
            moves.push(move_index);
            board = after(&board, &self.near.moves.gathers[move_index]);
            state = next_state;
        }
        Ok(Some(moves))
    }

    fn first_move_closer(
        &self,
        walker: &mut Walker<N>,
        board: &[u8; N],
        state: AutomatonState,
        moves_left: usize,
    ) -> Result<Option<(MoveIndex, AutomatonState)>, Stop> {
        let moves = &self.near.moves;
        for (move_index, next_state) in moves.automaton.allowed(state) {
            let child = [after(board, &moves.gathers[move_index])];
            let states = [next_state];
            let seeds = Seeds::new((&child, &states));
            if self.far.is_reached(walker, moves, seeds, moves_left)? {
                return Ok(Some((move_index, next_state)));
            }
        }
        Ok(None)
    }
}

/// The same ball, under an automaton that is learnt from a larger sample.
fn relearnt<const N: usize>(
    ball: &Ball<N>,
    sample: usize,
    resources: &Resources,
) -> Result<Ball<N>, Stop> {
    let Resources { clock, ledger, .. } = resources;
    let moves = learn(
        &ball.moves.gathers,
        sample,
        ball.moves.backend,
        clock,
        ledger,
    )?;
    let mut relearnt = Ball::new(*ball.root(), moves, ledger)?;
    relearnt.restart(ball.roots(), resources)?;
    while relearnt.radius() < ball.radius() {
        relearnt.grow(clock)?;
    }
    Ok(relearnt)
}
