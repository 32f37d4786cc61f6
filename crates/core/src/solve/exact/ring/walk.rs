//! One side's search of one lift, and the rules that it keeps at each depth.

use std::sync::atomic::AtomicU64;

use super::offsets::{Board, Limits};
use super::side::{End, Sides};
use crate::perm::vector::Backend;

/// An arbitrary odd number, by which the turns to the target go into a hash.
const TURN_FACTOR: u64 = 0x9e37_79b9_7f4a_7c15;

/// What a walk does with the far side's Bloom filter.
#[derive(Clone, Copy)]
pub(super) enum Task<'a> {
    /// Nothing: it only counts its boards.
    Count,
    Fill(&'a [AtomicU64]),
    /// It goes on past its limit from the boards that the filter has.
    Meet(&'a [AtomicU64]),
}

/// Its *depth* is the number of steps from its root.
pub(super) struct Walk<'a, const N: usize> {
    pub(super) sides: &'a Sides<N>,
    pub(super) end: End,
    pub(super) root: Board<N>,
    /// The turns of every sequence, on rings that turn one way.
    pub(super) turns: Option<usize>,
    /// No sequence has more turns.
    pub(super) most_turns: usize,
    /// What every whole sequence wastes.
    pub(super) slack: u8,
    /// Its own boards have wasted less than this.
    pub(super) limit: u8,
    pub(super) task: Task<'a>,
    pub(super) backend: Backend,
}

impl<const N: usize> Walk<'_, N> {
    pub(super) fn last_depth(&self) -> usize {
        match self.task {
            // The goal is one turn past the target.
            Task::Meet(_) => self.most_turns + 1,
            Task::Count | Task::Fill(_) => self.most_turns,
        }
    }

    pub(super) fn may_arrive_at(&self, depth: usize) -> bool {
        matches!(self.task, Task::Meet(_)) && self.turns.is_none_or(|turns| depth == turns + 1)
    }

    pub(super) fn limits_at(&self, depth: usize) -> Limits<N> {
        let turns_left = self.turns.and_then(|turns| turns.checked_sub(depth));
        turns_left.map_or(Limits::NONE, |left| self.sides.limits(self.end, left))
    }

    /// What is added to the hashes at a depth. It is the same for the two sides where they meet.
    pub(super) fn salt_at(&self, depth: usize) -> u64 {
        let turns_to_target = match (self.turns, self.end) {
            (None, _) => 0,
            (Some(turns), End::Near) => turns.wrapping_sub(depth),
            (Some(_), End::Far) => depth,
        };
        (turns_to_target as u64).wrapping_mul(TURN_FACTOR)
    }

    /// The offsets by which both sides know a board: those from the target.
    #[inline(always)]
    pub(super) fn key<'b>(&self, board: &'b Board<N>) -> &'b [u8; N] {
        match self.end {
            End::Near => &board.ahead,
            End::Far => &board.behind,
        }
    }
}
