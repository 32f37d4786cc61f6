//! Scoring the children of a batch of boards, and keeping those that are good enough.

use super::Score;
use crate::perm::MoveIndex;
use crate::search::{AutomatonState, MoveSet};

/// What a beam keeps beside a board.
#[derive(Clone, Copy)]
pub(crate) struct Standing {
    pub(crate) score: Score,
    /// What the heuristic remembers of the path, such as its frame or its last move.
    pub(super) memo: u16,
    pub(super) state: AutomatonState,
}

impl Standing {
    pub(super) fn at_start(score: Score) -> Self {
        Self {
            score,
            memo: 0,
            state: AutomatonState::START,
        }
    }
}

/// A score, and then some noise that breaks ties fairly.
pub(crate) type Rank = i64;

/// A child that has not been made.
#[derive(Clone, Copy)]
pub(crate) struct Child {
    /// Its parent's place in the batch.
    pub(crate) parent: u16,
    pub(crate) move_index: u16,
    noise: u16,
    pub(crate) standing: Standing,
}

impl Child {
    #[inline(always)]
    pub(crate) fn rank(&self) -> Rank {
        Rank::from(self.standing.score) << 16 | Rank::from(self.noise)
    }
}

pub(crate) struct Parents<'a, const N: usize> {
    /// That of the first board, in its level.
    pub(crate) first_position: usize,
    pub(crate) boards: &'a [[u8; N]],
    pub(crate) standings: &'a [Standing],
    pub(crate) moves: &'a MoveSet<N>,
    /// A child is kept if its rank is lower.
    pub(crate) cut: Rank,
}

impl<const N: usize> Parents<'_, N> {
    /// `after` gives the standing after a move, from the board and the standing before it.
    #[inline(always)]
    pub(super) fn keep_good_children(
        &self,
        children: &mut Vec<Child>,
        after: impl Fn(&[u8; N], Standing, MoveIndex) -> Standing,
    ) {
        for (parent, (board, &standing)) in self.boards.iter().zip(self.standings).enumerate() {
            for (move_index, state) in self.moves.automaton.allowed(standing.state) {
                let number = (self.first_position + parent) << 10 | move_index;
                let child = Child {
                    parent: parent as u16,
                    move_index: move_index as u16,
                    noise: ((number as u32).wrapping_mul(0x9e37_79b9) >> 16) as u16,
                    standing: Standing {
                        state,
                        ..after(board, standing, move_index)
                    },
                };
                if child.rank() < self.cut {
                    children.push(child);
                }
            }
        }
    }
}
