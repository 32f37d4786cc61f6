//! Meet in the middle: try each length in turn, and take the first prefix whose remainder fits.
//!
//! Prefixes come in order from the `near` ball, and from walking past its edge. Remainders are known
//! to the `far` ball, which is searched with inverse moves, and to the shells around it. With distinct
//! tiles every problem is relabelled so that both balls are rooted at the identity and serve them all.

mod deepen;

use std::collections::VecDeque;
use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Arc;

use super::shell::Shell;
use super::tuning::{Tuning, sequences, unless_full};
use super::walk::{Seeds, Walker};
use super::{Method, Miss};
use crate::perm::Perm;
use crate::search::{Ball, Grammar, Meter, Stop, Tail, after, pack};

pub(super) struct Meet<const N: usize> {
    meter: Arc<Meter>,
    tuning: Tuning,
    has_distinct_tiles: bool,
    near: Ball<N>,
    far: Ball<N>,
    /// The levels past the far ball, nearest first. Some are skipped, but never the last.
    shells: VecDeque<Option<Shell>>,
    /// The walking done since the far side last deepened. It deepens when that would have paid for it,
    /// which suits one board and a batch of any size alike.
    walked: f64,
    /// How many boards there are, if that is known.
    boards: f64,
}

/// A prefix that leads to the target: a board of the near ball, and the moves that remain after it.
struct Meeting<const N: usize> {
    seed: [u8; N],
    board: [u8; N],
    tail: Tail,
    moves_left: usize,
}

impl<const N: usize> Meet<N> {
    pub(super) fn new(
        moves: &[Perm],
        has_distinct_tiles: bool,
        meter: Arc<Meter>,
        tuning: Tuning,
    ) -> Result<Self, Stop> {
        let ball = |moves: &[Perm]| {
            Ball::new(
                pack(&[]),
                Grammar::new(moves, tuning.lessons, meter.backend)?,
                &meter,
            )
        };
        let (near, far) = (
            ball(moves)?,
            ball(&moves.iter().map(Perm::inverse).collect::<Vec<_>>())?,
        );
        Ok(Self {
            meter,
            tuning,
            has_distinct_tiles,
            near,
            far,
            shells: VecDeque::new(),
            walked: 0.0,
            boards: f64::INFINITY,
        })
    }

    /// The greatest distance from the target that the far side knows about.
    fn reach(&self) -> usize {
        self.far.radius() + self.shells.len()
    }

    fn locate(
        &mut self,
        from: &[u8],
        to: &[u8],
        lengths: RangeInclusive<usize>,
    ) -> Result<Meeting<N>, Miss> {
        let mut length = *lengths.start();
        let stopped = |at_least| move |reason| Miss::Stopped { at_least, reason };
        let from = self.aim(from, to).map_err(stopped(length))?;
        loop {
            if let Some(moves_left) = self.far.distance_to(&from) {
                let meeting = Meeting {
                    seed: self.near.boards()[0],
                    board: from,
                    tail: 0,
                    moves_left,
                };
                return if moves_left <= *lengths.end() {
                    Ok(meeting)
                } else {
                    Err(Miss::TooFar)
                };
            }
            length = length.max(self.far.radius() + 1);
            let is_near_spent = self.near.is_complete()
                && length >= self.near.radius()
                && self.is_near_rooted_at(&from);
            if self.far.is_complete() || is_near_spent {
                return Err(Miss::Unreachable);
            } else if length > *lengths.end() {
                return Err(Miss::TooFar);
            }
            self.meter.report(length, None);
            if let Some(meeting) = self.try_length(&from, length).map_err(stopped(length))? {
                return Ok(meeting);
            }
            length += 1;
        }
    }

    /// Turns the far side to this target, and gives the start in the labels that the far side uses.
    fn aim(&mut self, from: &[u8], to: &[u8]) -> Result<[u8; N], Stop> {
        self.meter.check()?;
        if self.has_distinct_tiles {
            return Ok(pack(&Perm::between(to, from)));
        }
        if self.far.boards()[0] != pack(to) {
            self.far = Ball::new(pack(to), self.far.grammar.clone(), &self.meter)?;
            self.shells.clear();
            self.walked = 0.0;
        }
        Ok(pack(from))
    }

    fn is_near_rooted_at(&self, from: &[u8; N]) -> bool {
        self.has_distinct_tiles || self.near.boards()[0] == *from
    }

    /// Looks for a sequence of this length, given that there is no shorter one.
    fn try_length(&mut self, from: &[u8; N], length: usize) -> Result<Option<Meeting<N>>, Stop> {
        if length > self.reach() && !self.is_near_rooted_at(from) {
            self.near = Ball::new(*from, self.near.grammar.clone(), &self.meter)?;
        }
        while self.deepen(length)? {
            self.walked = 0.0;
        }
        let prefix = length.saturating_sub(self.reach());
        while self
            .tuning
            .is_worth_growing(&self.near, prefix, &self.meter)
            && unless_full(self.near.grow(&self.meter))?
        {}
        self.walked += sequences(&self.near, prefix);

        let stored = prefix.min(self.near.radius());
        let level = self.near.level(stored);
        let seeds = match stored {
            0 => Seeds::new((std::slice::from_ref(from), &[0])),
            _ if self.has_distinct_tiles => Seeds {
                labels: *from,
                ..Seeds::new(level)
            },
            _ => Seeds::new(level),
        };
        let moves_left = length - stored;
        let leads_home =
            |walker: &mut Walker<N>, seeds: Seeds<N>| self.leads_home(walker, seeds, moves_left);
        let Some((mut first, mut count)) =
            self.first_job(seeds, sequences(&self.near, prefix), length, leads_home)?
        else {
            return Ok(None);
        };
        let mut walker = Walker::default();
        while count > 1 {
            let half = count / 2;
            (first, count) = if leads_home(&mut walker, seeds.part(first, half))? {
                (first, half)
            } else {
                (first + half, count - half)
            };
        }
        let board = after(&seeds.labels, &seeds.boards[first]);
        Ok(Some(Meeting {
            seed: level.0[first],
            board,
            tail: seeds.tails[first],
            moves_left,
        }))
    }

    /// Shares out seeds that have `sequences` among them, and gives the first part that `job` accepts.
    fn first_job(
        &self,
        seeds: Seeds<N>,
        sequences: f64,
        length: usize,
        job: impl Fn(&mut Walker<N>, Seeds<N>) -> Result<bool, Stop> + Sync,
    ) -> Result<Option<(usize, usize)>, Stop> {
        let total = seeds.boards.len();
        let each = ((total as f64 * self.tuning.job / sequences) as usize).clamp(1, total.max(1));
        let first = self
            .meter
            .first_success(total.div_ceil(each), |walker, index| {
                self.meter
                    .report(length, Some((index * each) as f64 / total as f64));
                job(walker, seeds.part(index * each, each))
            })?;
        Ok(first.map(|index| (index * each, each.min(total - index * each))))
    }

    /// Whether some seed reaches the target in `moves`, given that none does in fewer.
    fn leads_home(
        &self,
        walker: &mut Walker<N>,
        seeds: Seeds<N>,
        moves: usize,
    ) -> Result<bool, Stop> {
        let inside = moves.min(self.far.radius());
        // Spelling an answer asks this of one board for each of its moves.
        if let ([board], true) = (seeds.boards, moves == inside) {
            return Ok(self.far.holds_any(&[after(&seeds.labels, board)], inside));
        }
        walker.walk(
            &self.near.grammar,
            &self.meter,
            seeds,
            moves - inside,
            self.shells.len(),
            |batch, outside| {
                if outside == 0 && self.far.holds_any(&batch.boards[..batch.len], inside) {
                    return ControlFlow::Break(());
                }
                if let Some(Some(shell)) = outside
                    .checked_sub(1)
                    .and_then(|index| self.shells.get(index))
                {
                    shell.sift(self.meter.backend, batch);
                }
                ControlFlow::Continue(())
            },
        )
    }

    /// The moves from the near ball's root to one of its boards: always through the earliest parent.
    fn prefix_to(&self, mut board: [u8; N]) -> Vec<usize> {
        let mut steps = Vec::new();
        while board != self.near.boards()[0] {
            let parents = self
                .far
                .grammar
                .moves
                .iter()
                .map(|inverse| after(&board, inverse))
                .enumerate();
            let known = parents
                .filter_map(|(step, parent)| Some((self.near.position_of(&parent)?, step, parent)));
            let Some((_, step, parent)) = known.min() else {
                break;
            };
            steps.push(step);
            board = parent;
        }
        steps.reverse();
        steps
    }

    /// The whole sequence: after the meeting, each move is the first that still leads home.
    fn spell(
        &self,
        Meeting {
            seed,
            mut board,
            mut tail,
            moves_left,
        }: Meeting<N>,
    ) -> Result<Vec<usize>, Stop> {
        let (mut steps, mut walker) = (self.prefix_to(seed), Walker::default());
        for moves_left in (0..moves_left).rev() {
            for (step, next_tail) in self.near.grammar.allowed(tail) {
                let child = after(&board, &self.near.grammar.moves[step]);
                if self.leads_home(
                    &mut walker,
                    Seeds::new((&[child], &[next_tail])),
                    moves_left,
                )? {
                    (board, tail) = (child, next_tail);
                    steps.push(step);
                    break;
                }
            }
        }
        Ok(steps)
    }
}

impl<const N: usize> Method for Meet<N> {
    fn first(
        &mut self,
        from: &[u8],
        to: &[u8],
        lengths: RangeInclusive<usize>,
    ) -> Result<Vec<usize>, Miss> {
        let meeting = self.locate(from, to, lengths)?;
        let at_least = self.near.distance_to(&meeting.seed).unwrap_or(0) + meeting.moves_left;
        self.spell(meeting)
            .map_err(|reason| Miss::Stopped { at_least, reason })
    }

    fn expect(&mut self, boards: f64) {
        self.boards = boards;
    }

    fn confirm(&mut self, from: &[u8], to: &[u8], length: usize) -> Result<(), Miss> {
        self.locate(from, to, length..=length).map(drop)
    }
}
