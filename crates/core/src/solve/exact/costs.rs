//! What each method would cost on a length, estimated from the growth of the two balls so far.
//!
//! `meet.rs` chooses by these. A join's own cost is part of its plan, in `join/plan.rs`.

use std::ops::RangeInclusive;

use super::any_ball::{AnyBall, sequences};
use super::join::{Joiner, Lengths};
use super::tuning::*;
use crate::budget::Resources;

/// IDA* is not worth beginning with an allowance of fewer boards than this.
const LEAST_ALLOWANCE: f64 = 512.0;
/// The same for a search of rings, which must first list and size its lifts.
const LEAST_RING_ALLOWANCE: f64 = 10_000.0;
/// About what a Bloom-filtered level takes for each board.
const BLOOM_BYTES_PER_BOARD: f64 = 1.5;
/// Many paths lead to the same boards. So half of all boards are solved only once the product of the
/// two halves' sizes is this many times the number of boards. Measured on 2×8 and 2×9.
const PRODUCT_AT_THE_MEDIAN: f64 = 12.0;

pub(super) struct Costs<'a> {
    pub(super) near: &'a dyn AnyBall,
    pub(super) far: &'a dyn AnyBall,
    /// The greatest distance from the target that is stored.
    pub(super) reach: usize,
    /// How many boards the puzzle has.
    pub(super) board_count: f64,
    pub(super) tuning: &'a Tuning,
}

impl Costs<'_> {
    /// About how many boards there are half-way along a length.
    pub(super) fn half_way(&self, length: usize) -> f64 {
        let near = self.near.expected_level(length - length / 2);
        let far = self.far.expected_level(length / 2);
        (near * far).sqrt()
    }

    /// About how many boards a length would walk, with the far side as it is.
    pub(super) fn boards_to_walk(&self, length: usize) -> f64 {
        sequences(self.near, length.saturating_sub(self.reach))
    }

    /// Whether the halves of this length are large enough for a join to be considered.
    pub(super) fn is_large(&self, length: usize) -> bool {
        self.half_way(length) >= self.tuning.fewest_to_join
    }

    /// How many boards IDA* may visit: a share of what the cheaper of the other methods would cost.
    /// `None` if that is too few to begin.
    pub(super) fn allowance(&self, length: usize, nanoseconds_per_board: f64) -> Option<u64> {
        let by_joining = 2.0 * self.half_way(length) * NS_TO_JOIN;
        let by_walking = self.boards_to_walk(length) * self.nanoseconds_per_step(length);
        let nanoseconds = self.tuning.share_for_the_bound * by_joining.min(by_walking);
        let boards = nanoseconds / nanoseconds_per_board;
        (boards >= LEAST_ALLOWANCE).then_some(boards as u64)
    }

    /// How many boards a search of rings may have: a share of what the cheaper of a join and the
    /// stored far side would cost, when `solved_afresh` boards have come before. `None` if that is
    /// too few to begin.
    pub(super) fn ring_allowance(
        &self,
        length: usize,
        solved_afresh: f64,
        resources: &Resources,
    ) -> Option<f64> {
        let threads = resources.workers.count() as f64;
        let by_walking = threads * self.nanoseconds_to_walk(length, solved_afresh, resources);
        let nanoseconds = match self.is_large(length) {
            true => by_walking.min(2.0 * self.half_way(length) * NS_TO_JOIN),
            false => by_walking,
        };
        let boards = self.tuning.share_for_rings * nanoseconds / NS_PER_RING_BOARD;
        (boards >= LEAST_RING_ALLOWANCE).then_some(boards)
    }

    /// The lengths for one pass of a join, if that settles the first of `lengths` more cheaply than
    /// a walk. Possible lengths are `stride` apart, and `solved_afresh` boards have come before.
    pub(super) fn lengths_to_join(
        &self,
        joiner: &Joiner,
        lengths: RangeInclusive<usize>,
        stride: usize,
        solved_afresh: f64,
        resources: &Resources,
    ) -> Option<Lengths> {
        let (length, longest) = lengths.into_inner();
        let by_joining = |pass| joiner.nanoseconds([self.near, self.far], pass, resources);
        let by_walking = self.nanoseconds_to_walk(length, solved_afresh, resources);
        let is_forced = self.tuning.forced_key_cells.is_some();
        let mut pass = Lengths::only(length);
        if by_walking <= by_joining(pass)? && !is_forced {
            return None;
        }
        while let Some(wider) = pass.extended_by(stride)
            && wider.longest <= longest
            && self.is_worth_one_pass(wider)
            && by_joining(wider).is_some()
        {
            pass = wider;
        }
        Some(pass)
    }

    /// Whether one pass of a join should take all these lengths.
    fn is_worth_one_pass(&self, lengths: Lengths) -> bool {
        let half = self.half_way(lengths.longest);
        let is_end_near = half * half > PRODUCT_AT_THE_MEDIAN * self.board_count;
        let widest = match is_end_near {
            true => self.tuning.widest_last_pass,
            false => self.tuning.widest_pass,
        };
        half <= widest * self.half_way(lengths.shortest)
    }

    /// The cost of a walk to a stored far side, when `solved_afresh` boards have come before.
    ///
    /// A join starts afresh for each board. Over n boards, a stored far side is best made √n times
    /// larger than a half, and each board then costs √n times less, if the memory allows that.
    fn nanoseconds_to_walk(&self, length: usize, solved_afresh: f64, resources: &Resources) -> f64 {
        let half = sequences(self.near, length / 2).max(self.half_way(length));
        let affordable = resources.ledger.room_for_tables() as f64 / BLOOM_BYTES_PER_BOARD;
        let saving = (solved_afresh + 1.0).sqrt().min(affordable / half);
        let boards = (2.0 * half / saving).min(self.boards_to_walk(length));
        boards * self.nanoseconds_per_step(length) / resources.workers.count() as f64
    }

    /// The cost of one board of a walk, to a Bloom-filtered level half-way along this length.
    fn nanoseconds_per_step(&self, length: usize) -> f64 {
        let is_cached = self.half_way(length) < CACHED_BLOOM_LEVEL;
        NS_TO_WALK_A_BYTE * self.near.width() as f64 + if is_cached { 0.0 } else { NS_TO_MISS }
    }
}
