//! Macro moves: several moves in one shuffle, for when only the boards at the end of them matter.
//!
//! A search usually makes one move at a time, and so makes every board on the way. Here each
//! sequence of a fixed length is composed beforehand, and each state of the automaton has a mask
//! of the sequences that may follow it.
//!
//! A mask has 128 bits, so three moves give macros of length 4. From 12 moves up a macro is a
//! single move, and nothing is gained.

use super::automaton::{Automaton, AutomatonState};
use super::batch::Batch;
use super::packed::{after, pack};
use crate::perm::ones;
use crate::perm::vector::{Backend, vectorized};

/// The sequences must fit the bits of a mask.
const MOST_SEQUENCES: usize = u128::BITS as usize;
/// In moves. A puzzle of two moves fills the mask at this length, and one of a single move never
/// would, so it needs a limit.
const LONGEST: usize = 7;
/// A batch is full at about this size, which the first-level cache holds.
const BATCH_BYTES: usize = 16 << 10;

pub(crate) struct MacroMoves<const N: usize> {
    /// The moves in each sequence. It is 0 where the puzzle has too many moves for a mask.
    pub(crate) length: usize,
    /// What every sequence of that length does, in dictionary order.
    gathers: Vec<[u8; N]>,
    /// By state: a bit for each sequence that may follow.
    masks: Vec<u128>,
}

impl<const N: usize> MacroMoves<N> {
    /// The longest that fit.
    pub(super) fn new(moves: &[[u8; N]], automaton: &Automaton) -> Self {
        let mut longest = Self {
            length: 0,
            gathers: vec![pack(&[])],
            masks: vec![1; automaton.states().len()],
        };
        while longest.gathers.len() * moves.len() <= MOST_SEQUENCES && longest.length < LONGEST {
            longest = longest.with_a_move_before(moves, automaton);
        }
        longest
    }

    fn with_a_move_before(&self, moves: &[[u8; N]], automaton: &Automaton) -> Self {
        let mut gathers = Vec::new();
        for first in moves {
            gathers.extend(self.gathers.iter().map(|rest| after(first, rest)));
        }
        let mask_of = |state| {
            let mut mask = 0;
            for (move_index, next) in automaton.allowed(state) {
                mask |= self.masks[next.index()] << (move_index * self.gathers.len());
            }
            mask
        };
        Self {
            length: self.length + 1,
            gathers,
            masks: automaton.states().map(mask_of).collect(),
        }
    }

    /// Fills `children` with one batch, and returns how many parents that used. The children go
    /// back to the automaton's start state, since the masks do not say where a sequence ends.
    pub(crate) fn expand(
        &self,
        backend: Backend,
        parents: &[[u8; N]],
        states: &[AutomatonState],
        children: &mut Batch<N>,
    ) -> usize {
        let full = BATCH_BYTES / N;
        let gathers = &self.gathers[..];
        let masks = &self.masks[..];
        children.make_room(full.min(parents.len() * gathers.len()) + gathers.len());
        let boards = &mut children.boards[..];
        let (made, used) = vectorized!(backend, |vector| {
            let mut made = 0;
            let mut used = 0;
            while used < parents.len() && made < full {
                let parent = parents[used];
                let mask = masks[states[used].index()];
                let halves = [mask as u64, (mask >> 64) as u64];
                for (half, gathers) in halves.into_iter().zip(gathers.chunks(64)) {
                    for sequence in ones(half) {
                        boards[made] = vector.gather(&parent, &gathers[sequence]);
                        made += 1;
                    }
                }
                used += 1;
            }
            (made, used)
        });
        children.states[..made].fill(AutomatonState::START);
        children.len = made;
        used
    }
}
