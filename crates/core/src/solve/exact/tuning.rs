//! What each step of a search costs, and the sizes at which it changes method.
//!
//! Costs are in nanoseconds of one core. They are rough figures from profiles on an AMD EPYC with
//! 1 MiB of second-level cache, and only their ratios matter.

use super::any_ball::{AnyBall, sequences};
use crate::budget::Ledger;

/// Adding a board to a ball, once the ball has left the cache.
pub(super) const NS_TO_STORE: f64 = 35.0;
/// Sorting a board into a table of suffixes.
pub(super) const NS_TO_SORT: f64 = 12.0;
/// Getting a prefix ready for a join.
pub(super) const NS_PER_PREFIX: f64 = 80.0;
/// Finding and starting one prefix's run in one bucket.
pub(super) const NS_PER_RUN: f64 = 20.0;
/// Making a board in a join, and passing it through a filter that is in the cache.
pub(super) const NS_TO_JOIN: f64 = 2.4;
/// What each doubling of a bucket past the cache adds to that.
pub(super) const NS_PER_DOUBLING: f64 = 0.3;
/// Starting a bucket.
pub(super) const NS_PER_BUCKET: f64 = 300.0;
/// Walking to a board and probing a Bloom-filtered level in the cache, for each byte of the board.
pub(super) const NS_TO_WALK_A_BYTE: f64 = 0.16;
/// What such a level in main memory adds to that.
pub(super) const NS_TO_MISS: f64 = 6.0;
/// A Bloom-filtered level of this many boards still fits the last-level cache.
pub(super) const CACHED_BLOOM_LEVEL: f64 = 2e7;
/// Updating the neighbour bound for one pair that a move breaks.
pub(super) const NS_PER_BROKEN_PAIR: f64 = 2.0;
/// Keeping a board in a search of rings, with the children that are made and dropped.
pub(super) const NS_PER_RING_BOARD: f64 = 40.0;
/// The filter of a bucket with this many boards on its smaller side stays in the cache, even though
/// some buckets are several times the mean.
pub(super) const CACHED_BUCKET: f64 = 50_000.0;

/// The sizes at which the search changes method. Tests shrink them, so that small puzzles use every one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// A level of fewer boards than this is always stored.
    pub(crate) small_level: f64,
    /// Storing a board costs about this many boards of a walk.
    pub(crate) cost_to_store: f64,
    /// The sequences in one thread's job.
    pub(crate) job: f64,
    /// How many sequences the first automaton is learnt from.
    pub(crate) sample: usize,
    /// Pairs of a threshold and a sample. Once a level of the far side has `threshold` sequences,
    /// the automaton is learnt afresh from `sample` of them.
    pub(crate) relearning: &'static [(f64, usize)],
    /// A join is not considered until half of a length has this many boards.
    pub(crate) fewest_to_join: f64,
    /// One pass of a join takes further lengths until its halves are this many times larger.
    pub(crate) widest_pass: f64,
    /// The same once the end is near, when the further lengths would probably be wasted.
    pub(crate) widest_last_pass: f64,
    /// The most boards in a filter. A larger side of a bucket is taken in parts.
    pub(crate) most_in_a_filter: usize,
    /// Makes every length a join with this many key cells, or as many as there are.
    pub(crate) forced_key_cells: Option<usize>,
    /// Whether a join begins by hashing whole boards, and not eight cells of each.
    pub(crate) hashes_whole_boards: bool,
    /// What IDA* may cost before it gives up, as a share of the other methods' cost.
    pub(crate) share_for_the_bound: f64,
    /// The same for the search of rings. While that runs the balls stay small, so the other methods
    /// are overestimated: about threefold on a 3×6 board.
    pub(crate) share_for_rings: f64,
    /// Rings that turn one way are searched only if their bound is at least this share of the length.
    /// It is about 0.75 on the Magic Board, and 0.55 on a 3×7 board, where the search still wins.
    pub(crate) close_lap_bound: f64,
    /// The same for rings that turn both ways. It is about 0.75 on `lrx`, and 0.55 on
    /// `magic --metric inverses`, where a join wins.
    pub(crate) close_two_way_bound: f64,
    /// A lift with this many boards is searched by all threads together.
    pub(crate) boards_for_threads: f64,
    /// A lift's filter has room for at least this many boards, since small estimates are rough.
    pub(crate) fewest_filtered: f64,
}

impl Tuning {
    pub(crate) const BEST: Self = Self {
        small_level: 4096.0,
        cost_to_store: 8.0,
        job: 16384.0,
        sample: 1 << 15,
        relearning: &[(4e6, 1 << 19), (2e8, 1 << 22)],
        fewest_to_join: 3e6,
        widest_pass: 2.7,
        widest_last_pass: 1.45,
        most_in_a_filter: 1 << 23,
        forced_key_cells: None,
        hashes_whole_boards: false,
        share_for_the_bound: 0.5,
        share_for_rings: 0.4,
        close_lap_bound: 0.5,
        close_two_way_bound: 0.6,
        boards_for_threads: 1e5,
        fewest_filtered: 2048.0,
    };

    /// Whether a ball should store another level, when sequences of `length` are about to be walked.
    pub(super) fn is_worth_growing(
        &self,
        ball: &dyn AnyBall,
        length: usize,
        ledger: &Ledger,
    ) -> bool {
        let next_level = sequences(ball, ball.radius() + 1);
        // A stored level has no repeated boards, so the walk from it is spared their descendants.
        // Repeats show only in levels past those that the automaton knows, so 2% are always assumed.
        let spared = sequences(ball, length) * ball.repeat_rate().max(0.02);
        // Memory goes much further in Bloom-filtered levels, unless they would be full of repeats.
        let bytes = (ball.len() as f64 + next_level) * ball.bytes_per_board() as f64;
        let is_greedy = ball.repeat_rate() < 0.1 && bytes > ledger.budget() as f64 / 24.0;
        // Where levels grow slowly, storing them keeps the walk from being very deep.
        let is_walk_deep = length > ball.radius() + 16;
        let is_due = next_level < self.small_level
            || is_walk_deep
            || spared > self.cost_to_store * next_level && !is_greedy;
        ball.radius() < length && !ball.is_complete() && is_due
    }
}
