//! How far one tile can be shifted in a given number of turns, on rings that turn one way.
//!
//! A tile can ride forward with the window for as long as it likes, but the window passes it only
//! once a lap, so it can go back only a little. This is dynamic programming on one tile alone:
//!
//! ```text
//! least[turns][cell] = the least, over the moves, of
//!     the move's shift + least[turns left after it][the cell that it leads to]
//! ```

use std::ops::RangeInclusive;

use super::shape::RingMove;

/// By cell: the least and the most that its tile can still be shifted.
#[derive(Clone, PartialEq)]
pub(super) struct ShiftRanges {
    least: Vec<i32>,
    most: Vec<i32>,
}

impl ShiftRanges {
    /// It is `None` if the windows can take a tile round and round, when there is no limit.
    pub(super) fn without_turns(moves: &[RingMove]) -> Option<Self> {
        Self::all_within(moves[0].shifts.len(), 0).widened(moves)
    }

    /// The ranges for 0, 1, 2 and more turns.
    pub(super) fn by_turns(moves: &[RingMove]) -> impl Iterator<Item = Self> {
        std::iter::successors(Self::without_turns(moves), |fewer| {
            fewer.after_a_turn(moves)
        })
    }

    /// Any shift of up to `columns` either way.
    pub(super) fn all_within(cells: usize, columns: i32) -> Self {
        Self {
            least: vec![-columns; cells],
            most: vec![columns; cells],
        }
    }

    pub(super) fn at(&self, cell: usize) -> RangeInclusive<i32> {
        self.least[cell]..=self.most[cell]
    }

    /// The furthest that any tile can go back.
    pub(super) fn furthest_back(&self) -> usize {
        let least = self.least.iter().min();
        least.map_or(0, |it| it.unsigned_abs() as usize)
    }

    fn after_a_turn(&self, moves: &[RingMove]) -> Option<Self> {
        let mut ranges = Self::all_within(self.least.len(), 0);
        for turn in moves.iter().filter(|it| it.turns > 0) {
            ranges.allow(turn, self);
        }
        ranges.widened(moves)
    }

    /// Allows any moves of the window first. As in the Bellman–Ford algorithm, a change after as
    /// many rounds as there are cells shows a cycle that gains for ever.
    fn widened(mut self, moves: &[RingMove]) -> Option<Self> {
        for _ in 0..=self.least.len() {
            let before = self.clone();
            for window_move in moves.iter().filter(|it| it.turns == 0) {
                self.allow(window_move, &before);
            }
            if self == before {
                return Some(self);
            }
        }
        None
    }

    /// Allows a move, followed by any shift in `later`.
    fn allow(&mut self, first: &RingMove, later: &Self) {
        for (cell, &shift) in first.shifts.iter().enumerate() {
            let source = first.gather.image(cell);
            self.least[source] = self.least[source].min(shift + later.least[cell]);
            self.most[source] = self.most[source].max(shift + later.most[cell]);
        }
    }
}
