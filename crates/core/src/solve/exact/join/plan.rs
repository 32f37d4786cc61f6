//! Choosing a join's sizes: how many key cells, and where to split each half.
//!
//! Longer suffixes are more numerous, so each run holds more boards for the price of one lookup. But
//! they take time and memory to sort. More key cells keep a bucket in the cache, but cut the runs
//! shorter. So every choice that fits the memory is costed.

use super::cells::Cells;
use super::lengths::Lengths;
use super::suffixes::gather_bytes;
use crate::solve::exact::any_ball::AnyBall;
use crate::solve::exact::tuning::*;

/// In moves. A longer suffix helps only where levels hardly grow, and such a puzzle needs no join.
const LONGEST_SUFFIX: usize = 64;
/// The automaton allows about this fraction of the pairs of a prefix and a suffix.
const ALLOWED_PAIRS: f64 = 0.5;
/// Buckets are shared out over the threads only if there are this many for each.
const BUCKETS_PER_THREAD: f64 = 4.0;
/// A table has an entry for each key and head, and is held to this many keys.
const MOST_KEYS: f64 = 1e6;
/// A guess at the number of heads, which is not known until the suffixes are.
const USUAL_HEADS: f64 = 16.0;
/// A new level of a ball serves about this many lengths.
const USES_OF_A_LEVEL: f64 = 2.0;

/// How many of a half's moves are its prefix, and how many its suffix.
#[derive(Clone, Copy, Debug)]
pub(super) struct Split {
    pub(super) prefix: usize,
    pub(super) suffix: usize,
}

impl Split {
    /// How far a ball must reach to hold both.
    pub(super) fn radius(self) -> usize {
        self.prefix.max(self.suffix)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub(super) near: Split,
    pub(super) far: Split,
    pub(super) key_cells: usize,
    pub(super) nanoseconds: f64,
}

pub(super) struct Planner<'a> {
    pub(super) near: &'a dyn AnyBall,
    pub(super) far: &'a dyn AnyBall,
    pub(super) cells: &'a Cells,
    pub(super) hashes_whole_boards: bool,
    /// The bytes that new tables may take.
    pub(super) room: f64,
    pub(super) threads: f64,
    /// Shares divide the buckets as threads do, while each machine must make all the tables.
    pub(super) shares: f64,
}

/// The nanoseconds for one board and for one prefix, under some number of key cells.
struct Prices {
    keys: f64,
    per_board: f64,
    per_prefix: f64,
}

/// What one half must make: the boards of `moves` moves, less each of the shortfalls.
struct Demand<'a> {
    ball: &'a dyn AnyBall,
    moves: usize,
    shortfalls: &'a [usize],
}

struct Cost {
    nanoseconds: f64,
    bytes: f64,
}

impl Planner<'_> {
    /// The cheapest splits for this number of key cells, if any fit the memory.
    pub(super) fn plan(&self, lengths: Lengths, key_cells: usize) -> Option<Plan> {
        let keys = self.cells.keys(key_cells) as f64;
        if keys > MOST_KEYS {
            return None;
        }
        let threads = (self.threads * self.shares)
            .min(keys / BUCKETS_PER_THREAD)
            .max(1.0);
        let bucket = self.far.expected_level(lengths.far_moves()) / keys;
        let doublings = (bucket / CACHED_BUCKET).log2().max(0.0);
        let prices = Prices {
            keys,
            per_board: (NS_TO_JOIN + doublings * NS_PER_DOUBLING) / threads,
            per_prefix: NS_PER_PREFIX + keys * NS_PER_RUN / threads,
        };
        // The near half is the longer, so it gets all the room that the far half leaves.
        let far_half = Demand {
            ball: self.far,
            moves: lengths.far_moves(),
            shortfalls: &lengths.shortfalls().collect::<Vec<_>>(),
        };
        let near_half = Demand {
            ball: self.near,
            moves: lengths.near_moves(),
            shortfalls: &[0],
        };
        let (far, far_cost) = self.best_split(&far_half, &prices, self.room / 2.0)?;
        let (near, near_cost) = self.best_split(&near_half, &prices, self.room - far_cost.bytes)?;
        Some(Plan {
            near,
            far,
            key_cells,
            nanoseconds: keys * NS_PER_BUCKET / threads
                + near_cost.nanoseconds
                + far_cost.nanoseconds,
        })
    }

    fn best_split(&self, half: &Demand, prices: &Prices, room: f64) -> Option<(Split, Cost)> {
        let moves = half.moves;
        let fewest_moves = moves - half.shortfalls.last()?;
        let splits = (0..=fewest_moves.min(LONGEST_SUFFIX)).map(|suffix| Split {
            prefix: moves - suffix,
            suffix,
        });
        let costed = splits.filter_map(|split| Some((split, self.cost(half, split, prices)?)));
        let fitting = costed.filter(|(_, cost)| cost.bytes <= room);
        fitting.min_by(|(_, a), (_, b)| a.nanoseconds.total_cmp(&b.nanoseconds))
    }

    /// The cost of one half. It is `None` if the ball ends before the levels that the split needs.
    fn cost(&self, half: &Demand, split: Split, prices: &Prices) -> Option<Cost> {
        let ball = half.ball;
        let new_boards = match split.radius() > ball.radius() {
            true if ball.is_complete() => return None,
            true => ball.expected_growth(split.radius()),
            false => 0.0,
        };
        let level_short_by = |shortfall| ball.expected_level(split.prefix - shortfall);
        let prefixes: f64 = half.shortfalls.iter().map(level_short_by).sum();
        let suffixes = ball.expected_level(split.suffix);
        let entries = prices.keys * USUAL_HEADS;

        let suffix_bytes = gather_bytes(ball, self.hashes_whole_boards) + size_of::<u32>();
        // A prefix has its board and its digits, and its runs on each thread.
        let prefix_bytes = 3.0 * ball.width() as f64 + 64.0 * self.threads;
        let bytes = new_boards * ball.bytes_per_board() as f64 * ball.spare_room()
            + suffixes * suffix_bytes as f64
            + entries * size_of::<u32>() as f64
            + prefixes * prefix_bytes;
        let allowed = if split.prefix.min(split.suffix) == 0 {
            1.0
        } else {
            ALLOWED_PAIRS
        };
        let nanoseconds = new_boards * NS_TO_STORE / USES_OF_A_LEVEL
            + suffixes * NS_TO_SORT
            + entries
            + prefixes * (prices.per_prefix + suffixes * allowed * prices.per_board);
        Some(Cost { nanoseconds, bytes })
    }
}
