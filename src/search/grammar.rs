//! Which move may follow which: an automaton that skips sequences that cannot be first and shortest.
//!
//! Every stretch of a first shortest sequence is itself the first shortest way to do what it does. So
//! a search may skip any sequence whose last few moves are not, without looking anything up.

use std::sync::Arc;

use super::{Ball, Budget, Meter, Stop, pack};
use crate::perm::Perm;
use crate::perm::vector::{Backend, vectorized};

/// A state of the automaton: the last few moves. 0 means none, and allows the most.
pub(crate) type Tail = u16;

const FORBIDDEN: Tail = Tail::MAX;
/// Puzzles that grow slowly gain nothing from a longer memory.
const LONGEST_WINDOW: usize = 64;

pub(crate) struct Grammar<const N: usize> {
    pub(crate) moves: Vec<[u8; N]>,
    /// By tail, then by move.
    next: Vec<Tail>,
    backend: Backend,
}

/// Boards on their way through a search, in numbers that let their cache misses overlap.
pub(crate) struct Batch<const N: usize> {
    pub(crate) boards: Vec<[u8; N]>,
    pub(crate) tails: Vec<Tail>,
    /// The buffers are longer, so that they can be filled without branches.
    pub(crate) len: usize,
}

impl<const N: usize> Batch<N> {
    pub(crate) const fn new() -> Self {
        Self { boards: Vec::new(), tails: Vec::new(), len: 0 }
    }

    pub(crate) fn make_room(&mut self, len: usize) {
        if self.boards.len() < len {
            self.boards.resize(len, [0; N]);
            self.tails.resize(len, 0);
        }
    }
}

impl<const N: usize> Grammar<N> {
    /// A size at which the automaton takes about a millisecond to learn, and stays in the cache.
    pub(crate) const TRANSITIONS: usize = (1 << 20) / N;
    pub(crate) const BATCH: usize = 256;

    /// Learns from the shortest sequences, as many as fit in `transitions`.
    pub(crate) fn new(moves: &[Perm], backend: Backend, transitions: usize) -> Result<Arc<Self>, Stop> {
        let moves: Vec<[u8; N]> = moves.iter().map(|perm| pack(perm)).collect();
        let anything = Arc::new(Self { moves: moves.clone(), next: vec![0; moves.len()], backend });
        let unlimited = Meter::with(&Budget::default().memory(u64::MAX), backend, 0);
        let mut ball = Ball::new(pack(&[]), anything, &unlimited)?;
        ball.grow(&unlimited)?;
        while ball.len() * moves.len() < transitions && ball.radius() < LONGEST_WINDOW && !ball.is_complete()
        {
            ball.grow(&unlimited)?;
        }
        // A state is a sequence of the ball that is short of its edge. From the edge, it drops its first move.
        let states = ball.len() - ball.level(ball.radius()).0.len();
        let (mut next, mut without_first) = (Vec::new(), vec![0]);
        for is_first in ball.tree() {
            let (state, step, child) =
                (next.len() / moves.len(), next.len() % moves.len(), without_first.len());
            if is_first {
                let shorter =
                    if state == 0 { 0 } else { next[usize::from(without_first[state]) * moves.len() + step] };
                without_first.push(shorter);
                next.push(if child < states { child as Tail } else { shorter });
            } else {
                next.push(FORBIDDEN);
            }
        }
        Ok(Arc::new(Self { moves, next, backend }))
    }

    #[inline(always)]
    fn row(&self, tail: Tail) -> &[Tail] {
        &self.next[usize::from(tail) * self.moves.len()..][..self.moves.len()]
    }

    /// Each move that may follow, with the tail that it leaves.
    pub(crate) fn allowed(&self, tail: Tail) -> impl Iterator<Item = (usize, Tail)> {
        self.row(tail).iter().copied().enumerate().filter(|&(_, next)| next != FORBIDDEN)
    }

    /// Fills `children` with one batch, in order, and returns how many parents that used.
    pub(crate) fn expand(&self, parents: &[[u8; N]], tails: &[Tail], children: &mut Batch<N>) -> usize {
        children.make_room(Self::BATCH.min(parents.len() * self.moves.len()) + self.moves.len());
        vectorized!(self.backend, |vector| {
            let (boards, next_tails) = (&mut children.boards[..], &mut children.tails[..]);
            let (mut len, mut used) = (0, 0);
            for (parent, &tail) in parents.iter().zip(tails) {
                for (step, &next) in self.moves.iter().zip(self.row(tail)) {
                    (boards[len], next_tails[len]) = (vector.gather(parent, step), next);
                    len += usize::from(next != FORBIDDEN);
                }
                used += 1;
                if len >= Self::BATCH {
                    break;
                }
            }
            children.len = len;
            used
        })
    }
}
