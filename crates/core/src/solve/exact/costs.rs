//! What each way of settling a length would cost, from the growth of the two balls so far.
//!
//! `meet.rs` takes the cheapest. A join's own cost is part of its plan, in `join/plan.rs`.

use super::join::Lengths;
use super::stored::Stored;
use super::tuning::*;
use crate::budget::Resources;

/// A search under the bound that may not visit this many boards is not worth beginning.
const FEWEST_BOUNDED_BOARDS: f64 = 512.0;
/// About what a shell takes for each board.
const SHELL_BYTES_PER_BOARD: f64 = 1.5;
/// Two halves repeat each other so much that they meet on about half of all boards only when their
/// product is this many times the boards. Measured on 2×8 and 2×9.
const PRODUCT_AT_THE_MEDIAN: f64 = 12.0;

pub(super) struct Costs<'a, const N: usize> {
    pub(super) stored: &'a Stored<N>,
    pub(super) tuning: &'a Tuning,
}

impl<const N: usize> Costs<'_, N> {
    /// About how many boards there are half-way along a length.
    pub(super) fn half_way(&self, length: usize) -> f64 {
        let near = self.stored.near.expected_level(length - length / 2);
        let far = self.stored.far.ball.expected_level(length / 2);
        (near * far).sqrt()
    }

    /// Whether the halves of this length are large enough for a join to be thought of.
    pub(super) fn is_large(&self, length: usize) -> bool {
        self.half_way(length) >= self.tuning.fewest_to_join
    }

    /// How many boards the search under the neighbour bound may visit before meeting in the middle
    /// would have been cheaper. `None` if that is too few to begin.
    pub(super) fn most_bounded_boards(&self, length: usize, most_broken: usize) -> Option<u64> {
        let by_joining = 2.0 * self.half_way(length) * NS_TO_JOIN;
        let by_walking = self.stored.boards_to_walk(length) * self.nanoseconds_per_step(length);
        let allowance = self.tuning.share_for_the_bound * by_joining.min(by_walking);
        let move_count = self.stored.near.moves.gathers.len();
        let per_board = NS_PER_BOUNDED_MOVE * (move_count * most_broken) as f64;
        let boards = allowance / per_board;
        (boards >= FEWEST_BOUNDED_BOARDS).then_some(boards as u64)
    }

    /// Whether one pass of a join should take all these lengths.
    pub(super) fn is_worth_one_pass(&self, lengths: Lengths) -> bool {
        let half = self.half_way(lengths.longest);
        let is_end_near = half * half > PRODUCT_AT_THE_MEDIAN * self.stored.board_count;
        let widest = match is_end_near {
            true => self.tuning.widest_last_pass,
            false => self.tuning.widest_pass,
        };
        half <= widest * self.half_way(lengths.shortest)
    }

    /// The cost of a walk to a stored far side, when joins have already solved `joined` boards.
    ///
    /// A join starts afresh for each board. Over n boards, a stored far side is best made √n times
    /// larger than a half, and each board then costs √n times less, if the memory allows that.
    pub(super) fn nanoseconds_to_walk(
        &self,
        length: usize,
        joined: f64,
        resources: &Resources,
    ) -> f64 {
        let half = sequences(&self.stored.near, length / 2).max(self.half_way(length));
        let affordable = resources.ledger.room_for_tables() as f64 / SHELL_BYTES_PER_BOARD;
        let saving = (joined + 1.0).sqrt().min(affordable / half);
        let boards = (2.0 * half / saving).min(self.stored.boards_to_walk(length));
        boards * self.nanoseconds_per_step(length) / resources.workers.count() as f64
    }

    /// Of a walk to a shell that lies half-way along this length.
    fn nanoseconds_per_step(&self, length: usize) -> f64 {
        let is_cached = self.half_way(length) < CACHED_SHELL;
        NS_TO_WALK_A_BYTE * N as f64 + if is_cached { 0.0 } else { NS_TO_MISS }
    }
}
