//! Which move may follow which: an automaton that skips sequences that cannot be first and shortest.
//!
//! Every stretch of a first shortest sequence is itself the first shortest way to do what it does. So
//! a search may skip any sequence whose last few moves are not, without looking anything up.

use std::sync::Arc;

use super::leap::Leap;
use super::lessons::Lessons;
use super::{Ball, Budget, Meter, Stop, pack};
use crate::perm::vector::{Backend, vectorized};
use crate::perm::{Perm, ones};

/// A state of the automaton: as many of the last moves as matter. 0 means none, and allows the most.
pub(crate) type Tail = u16;

pub(super) const FORBIDDEN: Tail = Tail::MAX;
/// Puzzles that grow slowly gain nothing from a longer memory.
const LONGEST_WINDOW: usize = 64;

pub(crate) struct Grammar<const N: usize> {
    pub(crate) moves: Vec<[u8; N]>,
    /// By tail, then by move. Each tail has room for `1 << shift` moves.
    next: Vec<Tail>,
    shift: u32,
    /// By tail: a bit for each move that may follow, in as many words as that takes.
    masks: Vec<u64>,
    pub(crate) leap: Leap<N>,
    backend: Backend,
}

/// Boards on their way through a search, in numbers that let their cache misses overlap.
pub(crate) struct Batch<const N: usize> {
    pub(crate) boards: Vec<[u8; N]>,
    pub(crate) tails: Vec<Tail>,
    /// How much of the buffers is in use.
    pub(crate) len: usize,
}

impl<const N: usize> Batch<N> {
    pub(crate) const fn new() -> Self {
        Self {
            boards: Vec::new(),
            tails: Vec::new(),
            len: 0,
        }
    }

    pub(crate) fn make_room(&mut self, len: usize) {
        if self.boards.len() < len {
            self.boards.resize(len, [0; N]);
            self.tails.resize(len, 0);
        }
    }
}

impl<const N: usize> Grammar<N> {
    /// About a millisecond's worth.
    const QUICK_LESSONS: usize = (1 << 19) / N;
    pub(crate) const BATCH: usize = 256;

    /// Learns from the shortest sequences, until about `lessons` of them have been tried.
    pub(crate) fn learn(
        moves: &[[u8; N]],
        lessons: usize,
        meter: &Meter,
    ) -> Result<Arc<Self>, Stop> {
        let mut ball = Ball::new(
            pack(&[]),
            Self::of(moves, &vec![0; moves.len()], meter.backend),
            meter,
        )?;
        ball.grow(meter)?;
        while ball.len() * moves.len() < lessons
            && ball.radius() < LONGEST_WINDOW
            && !ball.is_complete()
        {
            ball.grow(meter)?;
        }
        let mut lease = meter.lease();
        meter.resize(&mut lease, (4 * lessons + 16 * ball.len()) as u64)?;
        Ok(Self::of(
            moves,
            &Lessons::of(&ball).transitions(),
            meter.backend,
        ))
    }

    /// Learns from no more than any budget can afford.
    pub(crate) fn new(moves: &[Perm], lessons: usize, backend: Backend) -> Result<Arc<Self>, Stop> {
        let unlimited = Meter::with(&Budget::default().memory(u64::MAX), backend, 0);
        Self::learn(
            &moves.iter().map(|perm| pack(perm)).collect::<Vec<_>>(),
            lessons.min(Self::QUICK_LESSONS),
            &unlimited,
        )
    }

    /// `rows` has the next tail for each tail and move.
    fn of(moves: &[[u8; N]], rows: &[Tail], backend: Backend) -> Arc<Self> {
        let room = moves.len().next_power_of_two();
        let padded = |row: &[Tail]| [row, &vec![FORBIDDEN; room - row.len()]].concat();
        let next: Vec<Tail> = rows.chunks(moves.len()).flat_map(padded).collect();
        let mask = |word: &[Tail]| {
            word.iter()
                .rev()
                .fold(0, |mask, &next| mask << 1 | u64::from(next != FORBIDDEN))
        };
        let masks = next.chunks(room.min(64)).map(mask).collect();
        let grammar = Self {
            moves: moves.into(),
            next,
            shift: room.ilog2(),
            masks,
            leap: Leap::default(),
            backend,
        };
        Arc::new(Self {
            leap: Leap::new(&grammar, rows.len() / moves.len()),
            ..grammar
        })
    }

    /// Each move that may follow, with the tail that it leaves.
    pub(crate) fn allowed(&self, tail: Tail) -> impl Iterator<Item = (usize, Tail)> {
        let row = &self.next[usize::from(tail) << self.shift..][..self.moves.len()];
        row.iter()
            .copied()
            .enumerate()
            .filter(|&(_, next)| next != FORBIDDEN)
    }

    /// Fills `children` with one batch, in order, and returns how many parents that used.
    pub(crate) fn expand(
        &self,
        parents: &[[u8; N]],
        tails: &[Tail],
        children: &mut Batch<N>,
    ) -> usize {
        let used = parents.len().min(((2 * Self::BATCH) >> self.shift).max(1));
        children.make_room(used * self.moves.len());
        let (parents, tails, shift) = (&parents[..used], &tails[..used], self.shift);
        let (moves, next, masks) = (&self.moves[..], &self.next[..], &self.masks[..]);
        let (boards, next_tails) = (&mut children.boards[..], &mut children.tails[..]);
        // A slot is a parent and a move. Taking 64 at a time leaves one hard branch for dozens of children.
        children.len = vectorized!(self.backend, |vector| {
            let (mut len, slots, word_shift) = (0, used << shift, shift.min(6));
            let entry = move |slot: usize| {
                usize::from(tails[slot >> shift]) << shift | slot & ((1 << shift) - 1)
            };
            for first in (0..slots).step_by(64) {
                let mut allowed = 0;
                for slot in (first..slots.min(first + 64)).step_by(1 << word_shift) {
                    allowed |= masks[entry(slot) >> word_shift] << (slot % 64);
                }
                for slot in ones(allowed).map(|bit| first + bit) {
                    boards[len] =
                        vector.gather(&parents[slot >> shift], &moves[slot & ((1 << shift) - 1)]);
                    next_tails[len] = next[entry(slot)];
                    len += 1;
                }
            }
            len
        });
        used
    }
}
