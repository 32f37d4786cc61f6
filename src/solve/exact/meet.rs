//! Meet in the middle.
//!
//! ```text
//! for length = 1, 2, 3, …:
//!     for each prefix, in order:
//!         if the board that it makes is exactly (length − the prefix's length) from the target:
//!             finish with the first move that gets closer, again and again
//! ```
//!
//! Every finished length is a proven bound. Taking the first prefix keeps the answer first, where
//! an ordinary search from both ends would stop at some other shortest sequence.
//!
//! - Prefixes come from the `near` ball, and from walking past its last level.
//! - Distances to the target are looked up in the `far` side. It is deepened when the walking done
//!   since it last was would have paid for that, which suits one board and a long batch alike.
//! - With distinct tiles, renaming them roots both balls at the identity, so they serve any board.

use std::ops::RangeInclusive;

use super::far_side::FarSide;
use super::method::{Method, Miss};
use super::tuning::{Tuning, sequences};
use super::walk::{Jobs, Seeds, Walker};
use crate::budget::{Ledger, Resources};
use crate::error::{Stop, if_affordable};
use crate::perm::vector::Backend;
use crate::perm::{MoveIndex, Perm, Tile};
use crate::puzzle::Puzzle;
use crate::search::{AutomatonState, Ball, after, learn, learn_quickly, pack};

pub(super) struct Meet<const N: usize> {
    tuning: Tuning,
    has_distinct_tiles: bool,
    near: Ball<N>,
    far: FarSide<N>,
    /// The boards walked since the far side was last deepened.
    walked: f64,
    /// How many boards there are: infinite until it is known.
    board_count: f64,
}

/// A prefix that leads to the target.
struct Meeting<const N: usize> {
    /// The prefix, as a board of the near ball.
    seed: [u8; N],
    prefix_length: usize,
    /// What the prefix makes of the start.
    board: [u8; N],
    state: AutomatonState,
    moves_left: usize,
}

impl<const N: usize> Meet<N> {
    pub(super) fn new(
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
            walked: 0.0,
            board_count: f64::INFINITY,
        })
    }

    fn find_meeting(
        &mut self,
        from: &[Tile],
        to: &[Tile],
        lengths: RangeInclusive<usize>,
        resources: &Resources,
    ) -> Result<Meeting<N>, Miss> {
        let (mut length, longest) = lengths.into_inner();
        let from = self
            .aim(from, to, resources)
            .map_err(Miss::stopped(length))?;
        loop {
            if let Some(distance) = self.far.ball.distance_to(&from) {
                if distance > longest {
                    return Err(Miss::TooFar { at_least: distance });
                }
                return Ok(Meeting {
                    seed: *self.near.root(),
                    prefix_length: 0,
                    board: from,
                    state: AutomatonState::START,
                    moves_left: distance,
                });
            }
            length = length.max(self.far.ball.radius() + 1);
            if self.has_run_out(&from, length) {
                return Err(Miss::Unreachable);
            }
            if length > longest {
                return Err(Miss::TooFar { at_least: length });
            }
            resources.report(length, None);
            let meeting = self.try_length(&from, length, resources);
            if let Some(meeting) = meeting.map_err(Miss::stopped(length))? {
                return Ok(meeting);
            }
            length += 1;
        }
    }

    /// Turns the far side to this target, and gives the start with its tiles renamed to match.
    fn aim(&mut self, from: &[Tile], to: &[Tile], resources: &Resources) -> Result<[u8; N], Stop> {
        resources.clock.check()?;
        self.near.finish_index(&resources.clock)?;
        self.far.ball.finish_index(&resources.clock)?;
        if self.has_distinct_tiles {
            return Ok(pack(&Perm::between(to, from)));
        }
        if *self.far.ball.root() != pack(to) {
            let inverses = self.far.ball.moves.clone();
            self.far = FarSide::new(Ball::new(pack(to), inverses, &resources.ledger)?);
            self.walked = 0.0;
        }
        Ok(pack(from))
    }

    fn is_near_rooted_at(&self, from: &[u8; N]) -> bool {
        self.has_distinct_tiles || self.near.root() == from
    }

    /// Whether one side has seen every board that it ever will.
    fn has_run_out(&self, from: &[u8; N], length: usize) -> bool {
        let is_near_spent = self.near.is_complete() && length >= self.near.radius();
        self.far.ball.is_complete() || (is_near_spent && self.is_near_rooted_at(from))
    }

    /// Looks for a sequence of this length, given that there is no shorter one.
    fn try_length(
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
        let Some(mut found) = jobs.first_success(resources, reaches_target)? else {
            return Ok(None);
        };

        // A job says only that one of its seeds does, so halving finds the first.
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
        // Once the two sides span the puzzle a few times the end is near, and a large shell would
        // come too late.
        let is_end_near = upcoming * self.far.sequences_at(reach) > 4.0 * self.board_count;
        let caution = if is_end_near { 3.0 } else { 1.0 };
        if wanted <= reach || self.walked + upcoming < caution * self.far.sequences_at(wanted) {
            return Ok(false);
        }
        self.relearn(self.far.sequences_at(wanted), resources)?;
        self.far.extend(wanted, length, &self.tuning, resources)?;
        Ok(self.far.reach() > reach)
    }

    /// Learns longer rules, once walks are so long that their repeats cost more than the learning.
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

    /// The whole sequence that goes through a meeting.
    fn moves_through(
        &self,
        meeting: &Meeting<N>,
        resources: &Resources,
    ) -> Result<Vec<MoveIndex>, Stop> {
        let length = meeting.prefix_length + meeting.moves_left;
        let _lease = resources.ledger.lease(length * size_of::<MoveIndex>())?;
        let mut moves = Vec::with_capacity(length);

        let mut board = meeting.seed;
        for _ in 0..meeting.prefix_length {
            let (move_index, parent) = self.first_arrival(&board);
            moves.push(move_index);
            board = parent;
        }
        moves.reverse();

        let mut walker = Walker::new(&resources.clock, &resources.ledger);
        let mut board = meeting.board;
        let mut state = meeting.state;
        for moves_left in (0..meeting.moves_left).rev() {
            // The target is exactly one move further than that, so some move gets closer.
            // Taking the lowest such move keeps the answer first in order.
            let (move_index, next_state) = self
                .first_move_closer(&mut walker, &board, state, moves_left)?
                .expect("a board on a shortest path has a closer neighbour");
            moves.push(move_index);
            board = after(&board, &self.near.moves.gathers[move_index]);
            state = next_state;
        }
        Ok(moves)
    }

    /// How a board of the near ball was first reached: by which move, and from which parent.
    fn first_arrival(&self, board: &[u8; N]) -> (MoveIndex, [u8; N]) {
        let inverses = self.far.ball.moves.gathers.iter().enumerate();
        let arrivals = inverses.filter_map(|(move_index, inverse)| {
            let parent = after(board, inverse);
            Some((self.near.position_of(&parent)?, move_index, parent))
        });
        let (_, move_index, parent) = arrivals
            .min()
            .expect("a board of a ball has a parent in it");
        (move_index, parent)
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
    while relearnt.radius() < ball.radius() {
        relearnt.grow(clock)?;
    }
    Ok(relearnt)
}

impl<const N: usize> Method for Meet<N> {
    fn first_shortest(
        &mut self,
        from: &[Tile],
        to: &[Tile],
        lengths: RangeInclusive<usize>,
        resources: &Resources,
    ) -> Result<Vec<MoveIndex>, Miss> {
        let meeting = self.find_meeting(from, to, lengths, resources)?;
        let length = meeting.prefix_length + meeting.moves_left;
        self.moves_through(&meeting, resources)
            .map_err(Miss::stopped(length))
    }

    fn confirm(
        &mut self,
        from: &[Tile],
        to: &[Tile],
        length: usize,
        resources: &Resources,
    ) -> Result<(), Miss> {
        self.find_meeting(from, to, length..=length, resources)?;
        Ok(())
    }

    fn cost(&self, length: usize) -> Option<f64> {
        Some(sequences(
            &self.near,
            length.saturating_sub(self.far.reach()),
        ))
    }

    fn set_board_count(&mut self, boards: f64) {
        self.board_count = boards;
    }

    #[cfg(test)]
    fn shells(&self) -> usize {
        self.far.reach() - self.far.ball.radius()
    }
}
