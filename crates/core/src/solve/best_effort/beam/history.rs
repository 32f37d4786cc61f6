//! The path back to the start from any board of a run, and the boards that came nearest.
//!
//! A level's boards stay in the order of their parents and moves. So one bit for each parent and
//! move, set where the child was kept, is enough to find the path back.

use super::run::Limits;
use crate::budget::{Lease, Ledger};
use crate::error::Stop;
use crate::perm::{MoveIndex, ones};
use crate::solve::best_effort::heuristic::Score;

/// Many are kept, since most have the wrong parity: seven in eight on a 6×6×6.
const NEAR_MISSES: usize = 64;

/// How one job's children came from its parents.
pub(super) struct Arrivals {
    /// Positions in their levels.
    pub(super) first_parent: usize,
    pub(super) first_child: usize,
    /// A bit for each parent and move.
    pub(super) bits: Vec<u64>,
}

struct NearMiss {
    /// The moves to it, and about as many as 3-cycles would add.
    estimate: usize,
    depth: usize,
    position: usize,
}

pub(super) struct History {
    move_count: usize,
    /// By level after the start, and then by job.
    levels: Vec<Vec<Arrivals>>,
    near_misses: Vec<NearMiss>,
    lease: Lease,
}

impl History {
    pub(super) fn new(move_count: usize, ledger: &Ledger) -> Self {
        Self {
            move_count,
            levels: Vec::new(),
            near_misses: Vec::new(),
            lease: ledger.empty_lease(),
        }
    }

    /// That of the last level.
    pub(super) fn depth(&self) -> usize {
        self.levels.len()
    }

    pub(super) fn add_level(&mut self, arrivals: Vec<Arrivals>) -> Result<(), Stop> {
        let bits: usize = arrivals.iter().map(|it| size_of_val(&it.bits[..])).sum();
        self.lease
            .grow(bits + arrivals.capacity() * size_of::<Arrivals>())?;
        self.lease.push(&mut self.levels, arrivals)
    }

    /// Each is a board of the last level: how many pieces it has misplaced, and its position.
    pub(super) fn add_near_misses(&mut self, boards: &[(Score, usize)], limits: Limits) {
        let Some(moves_per_piece) = limits.moves_per_piece else {
            return;
        };
        let depth = self.depth();
        self.near_misses
            .extend(boards.iter().map(|&(misplaced, position)| NearMiss {
                estimate: depth + (moves_per_piece * f64::from(misplaced)) as usize,
                depth,
                position,
            }));
        if self.near_misses.len() > 8 * NEAR_MISSES {
            self.keep_best_near_misses();
        }
    }

    fn keep_best_near_misses(&mut self) {
        self.near_misses.sort_unstable_by_key(|it| it.estimate);
        self.near_misses.truncate(NEAR_MISSES);
    }

    /// The paths to the best of them, or to as many as there is room for.
    pub(super) fn paths_to_near_misses(mut self) -> Vec<Vec<MoveIndex>> {
        self.keep_best_near_misses();
        let mut room = self.lease.ledger().empty_lease();
        // Each is copied as it becomes a skeleton.
        let fits = |it: &&NearMiss| room.grow(2 * it.depth * size_of::<MoveIndex>()).is_ok();
        let near_misses = self.near_misses.iter().take_while(fits);
        near_misses
            .map(|it| self.path_to(it.depth, it.position))
            .collect()
    }

    pub(super) fn path_to(&self, depth: usize, mut position: usize) -> Vec<MoveIndex> {
        let mut moves = Vec::with_capacity(depth);
        for jobs in self.levels[..depth].iter().rev() {
            let job = &jobs[jobs.partition_point(|it| it.first_child <= position) - 1];
            let bit = nth_one(&job.bits, position - job.first_child);
            moves.push(bit % self.move_count);
            position = job.first_parent + bit / self.move_count;
        }
        moves.reverse();
        moves
    }
}

/// The position of the set bit that has `earlier` set bits before it.
fn nth_one(bits: &[u64], mut earlier: usize) -> usize {
    for (number, &word) in bits.iter().enumerate() {
        match earlier.checked_sub(word.count_ones() as usize) {
            Some(fewer) => earlier = fewer,
            None => return 64 * number + ones(word).nth(earlier).expect("it has more ones"),
        }
    }
    unreachable!("every child has a bit")
}
