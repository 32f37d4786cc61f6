//! Several moves of a walk in one shuffle, for when only the boards at the end of them matter.

use super::{Batch, Grammar, Tail, after, pack};
use crate::perm::ones;
use crate::perm::vector::{Backend, vectorized};

/// A tail's sequences must fit the bits of its mask.
const MOST_SEQUENCES: usize = u128::BITS as usize;

#[derive(Default)]
pub(crate) struct Leap<const N: usize> {
    pub(crate) length: usize,
    /// What every sequence of that length does, in dictionary order.
    effects: Vec<[u8; N]>,
    /// By tail: which of them may follow.
    masks: Vec<u128>,
}

impl<const N: usize> Leap<N> {
    /// The longest leap that fits, up to 7 moves. With many moves it has length 0, and is not used.
    pub(super) fn new(grammar: &Grammar<N>, tails: usize) -> Self {
        let mut leap = Self {
            length: 0,
            effects: vec![pack(&[])],
            masks: vec![1; tails],
        };
        while leap.effects.len() * grammar.moves.len() <= MOST_SEQUENCES && leap.length < 7 {
            let behind = |(step, next): (usize, Tail)| {
                leap.masks[usize::from(next)] << (step * leap.effects.len())
            };
            leap = Self {
                length: leap.length + 1,
                effects: grammar
                    .moves
                    .iter()
                    .flat_map(|first| leap.effects.iter().map(|rest| after(first, rest)))
                    .collect(),
                masks: (0..tails)
                    .map(|tail| grammar.allowed(tail as Tail).map(behind).sum())
                    .collect(),
            };
        }
        leap
    }

    /// Fills `children` with one batch, and returns how many parents that used. The children's tails
    /// are forgotten, which allows more sequences after them, and so loses none.
    pub(crate) fn expand(
        &self,
        backend: Backend,
        parents: &[[u8; N]],
        tails: &[Tail],
        children: &mut Batch<N>,
    ) -> usize {
        let most = (16 << 10) / N;
        children.make_room(most.min(parents.len() * self.effects.len()) + self.effects.len());
        let (boards, effects, masks) =
            (&mut children.boards[..], &self.effects[..], &self.masks[..]);
        let (len, used) = vectorized!(backend, |vector| {
            let (mut len, mut used) = (0, 0);
            while used < parents.len() && len < most {
                let (parent, mask) = (parents[used], masks[usize::from(tails[used])]);
                for (half, effects) in [mask as u64, (mask >> 64) as u64]
                    .into_iter()
                    .zip(effects.chunks(64))
                {
                    for bit in ones(half) {
                        boards[len] = vector.gather(&parent, &effects[bit]);
                        len += 1;
                    }
                }
                used += 1;
            }
            (len, used)
        });
        children.tails[..len].fill(0);
        children.len = len;
        used
    }
}
