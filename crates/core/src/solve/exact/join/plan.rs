//! Choosing a join's sizes: how many key cells, and where to cut each half.
//!
//! Long suffixes make long runs, but take time and memory to sort. More key cells keep a bucket in
//! the cache, but cut the runs shorter. So every choice that fits the memory is costed.

use super::cells::Cells;
use super::half::Shape;
use super::lengths::Lengths;
use crate::search::Ball;
use crate::solve::exact::tuning::*;

/// A longer suffix is of use only where levels hardly grow, and such a puzzle needs no join.
const LONGEST_SUFFIX: usize = 64;
/// About this share of prefixes and suffixes may follow each other.
const SEAM: f64 = 0.5;
/// Buckets are shared out over the threads only if there are this many for each.
const BUCKETS_PER_THREAD: f64 = 4.0;
/// A table has an entry for each key and head, and is held to this many keys.
const MOST_KEYS: f64 = 1e6;
const USUAL_HEADS: f64 = 16.0;
/// A new level of a ball serves about this many lengths.
const USES_OF_A_LEVEL: f64 = 2.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    pub(super) near: Shape,
    pub(super) far: Shape,
    pub(super) key_cells: usize,
    pub(crate) nanoseconds: f64,
}

pub(super) struct Planner<'a, const N: usize> {
    pub(super) near: &'a Ball<N>,
    pub(super) far: &'a Ball<N>,
    pub(super) cells: &'a Cells,
    /// The bytes that new tables may take.
    pub(super) room: f64,
    pub(super) threads: f64,
    /// Shares divide the buckets as threads do, while each machine must make all the tables.
    pub(super) shares: f64,
}

/// What one board and one prefix cost, under some number of key cells.
struct Prices {
    keys: f64,
    per_board: f64,
    per_prefix: f64,
}

/// What one half must make: the boards of so many moves, and of so many fewer.
struct Demand<'a, const N: usize> {
    ball: &'a Ball<N>,
    moves: usize,
    shortfalls: &'a [usize],
}

struct Cost {
    nanoseconds: f64,
    bytes: f64,
}

impl<const N: usize> Planner<'_, N> {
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
        let (far, far_cost) = self.best_shape(&far_half, &prices, self.room / 2.0)?;
        let (near, near_cost) = self.best_shape(&near_half, &prices, self.room - far_cost.bytes)?;
        Some(Plan {
            near,
            far,
            key_cells,
            nanoseconds: keys * NS_PER_BUCKET / threads
                + near_cost.nanoseconds
                + far_cost.nanoseconds,
        })
    }

    fn best_shape(&self, half: &Demand<N>, prices: &Prices, room: f64) -> Option<(Shape, Cost)> {
        let moves = half.moves;
        let fewest_moves = moves - half.shortfalls.last()?;
        let shapes = (0..=fewest_moves.min(LONGEST_SUFFIX)).map(|suffix| Shape {
            prefix: moves - suffix,
            suffix,
        });
        let costed = shapes.filter_map(|shape| Some((shape, self.cost(half, shape, prices)?)));
        let fitting = costed.filter(|(_, cost)| cost.bytes <= room);
        fitting.min_by(|(_, a), (_, b)| a.nanoseconds.total_cmp(&b.nanoseconds))
    }

    /// Of one half, unless the ball has no such levels.
    fn cost(&self, half: &Demand<N>, shape: Shape, prices: &Prices) -> Option<Cost> {
        let ball = half.ball;
        let new_boards = match shape.radius() > ball.radius() {
            true if ball.is_complete() => return None,
            true => ball.expected_growth(shape.radius()),
            false => 0.0,
        };
        let level_short_by = |shortfall| ball.expected_level(shape.prefix - shortfall);
        let prefixes: f64 = half.shortfalls.iter().map(level_short_by).sum();
        let suffixes = ball.expected_level(shape.suffix);
        let entries = prices.keys * USUAL_HEADS;

        let suffix_bytes = if self.cells.hashes_whole_boards {
            N + 4
        } else {
            12
        };
        let bytes = new_boards * Ball::<N>::BYTES_PER_BOARD as f64 * Ball::<N>::SPARE_ROOM
            + suffixes * suffix_bytes as f64
            + entries * size_of::<u32>() as f64
            + prefixes * (3.0 * N as f64 + 64.0 * self.threads);
        let seam = if shape.prefix.min(shape.suffix) == 0 {
            1.0
        } else {
            SEAM
        };
        let nanoseconds = new_boards * NS_TO_STORE / USES_OF_A_LEVEL
            + suffixes * NS_TO_SORT
            + entries
            + prefixes * (prices.per_prefix + suffixes * seam * prices.per_board);
        Some(Cost { nanoseconds, bytes })
    }
}
