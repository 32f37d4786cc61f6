//! Runs a walk on one thread: depth first, a batch of boards at a time.
//!
//! The batches of each depth come in the order of their sequences. So of two boards that are alike,
//! the one that is kept has the earlier sequence.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::level::{Buffers, Level};
use super::seen::Seen;
use super::walk::Walk;
use crate::budget::{Clock, Lease, Ledger};
use crate::error::Stop;
use crate::perm::MoveIndex;

/// The boards in one batch. Fewer would not give the prefetches time to finish.
const BATCH: usize = 256;
/// A deep walk has smaller batches, so that all its levels hold about this many boards.
const BOARDS_IN_ALL_BATCHES: usize = 1 << 14;
const SMALLEST_BATCH: usize = 16;
/// Spreading stops after this many times `width` boards, even if no level is that wide.
const MOST_LEVELS_SPREAD: usize = 16;
/// A level that is made whole has room for this many children of each parent.
const MOST_CHILDREN: usize = 4;
const BOARDS_PER_CHECK: u64 = 1 << 13;

/// Counts the boards of a walk over all its threads, and ends it if they are too many.
pub(super) struct Tally<'a> {
    boards: AtomicU64,
    most: f64,
    clock: &'a Clock,
}

impl<'a> Tally<'a> {
    pub(super) fn new(most: f64, clock: &'a Clock) -> Self {
        Self {
            boards: AtomicU64::new(0),
            most,
            clock,
        }
    }

    /// The walk's boards, with its root. Too many may have ended it early, so those count double.
    pub(super) fn estimate(&self) -> f64 {
        let boards = self.boards.load(Relaxed) as f64 + 1.0;
        if self.has_too_many() {
            2.0 * boards
        } else {
            boards
        }
    }

    pub(super) fn has_too_many(&self) -> bool {
        self.boards.load(Relaxed) as f64 > self.most
    }

    fn add(&self, boards: u64) -> Result<(), Stop> {
        self.boards.fetch_add(boards, Relaxed);
        self.clock.check()
    }
}

/// One thread's memory, which serves one walk after another.
pub(super) struct Walker<const N: usize> {
    /// By depth: a batch, and the first of its boards whose children are still to be made.
    levels: Vec<(Level<N>, usize)>,
    buffers: Buffers,
    seen: Seen<N>,
    /// The boards that have arrived since this was last emptied. Each is the place of its ancestor
    /// at the depth where the walk began, and the moves from there.
    arrivals: Vec<(usize, Vec<MoveIndex>)>,
    lease: Lease,
}

impl<const N: usize> Walker<N> {
    pub(super) fn new(ledger: &Ledger) -> Result<Self, Stop> {
        Ok(Self {
            levels: Vec::new(),
            buffers: Buffers::default(),
            seen: Seen::new(ledger)?,
            arrivals: Vec::new(),
            lease: ledger.empty_lease(),
        })
    }

    pub(super) fn bytes(&self) -> usize {
        self.lease.bytes() + self.seen.bytes()
    }

    /// Gets ready for a walk, in which it remembers this many boards: a power of two.
    pub(super) fn prepare(&mut self, walk: &Walk<N>, entries: usize) -> Result<(), Stop> {
        self.seen.reset(entries, walk.turns.is_none())?;
        self.arrivals.clear();
        let levels = self.levels.len().max(walk.last_depth() + 1);
        self.levels.resize_with(levels, Default::default);
        Ok(())
    }

    /// The whole of a walk. It gives the first sequence that arrives.
    pub(super) fn walk(
        &mut self,
        walk: &Walk<N>,
        tally: &Tally,
    ) -> Result<Option<Vec<MoveIndex>>, Stop> {
        self.begin(walk)?;
        self.descend(walk, 0, tally)?;
        Ok(self.first_arrival())
    }

    /// Begins a walk breadth first, until a level has `width` boards. It gives that level's depth
    /// and size. [`first_arrival`](Self::first_arrival) tells of any sequence that ends sooner.
    pub(super) fn spread(
        &mut self,
        walk: &Walk<N>,
        width: usize,
        tally: &Tally,
    ) -> Result<(usize, usize), Stop> {
        self.begin(walk)?;
        let mut depth = 0;
        loop {
            let boards = self.levels[depth].0.nodes().len();
            let is_enough =
                boards >= width || tally.estimate() > (MOST_LEVELS_SPREAD * width) as f64;
            if is_enough || boards == 0 || depth == walk.last_depth() {
                return Ok((depth, boards));
            }
            let wanted = (MOST_CHILDREN * boards).max(SMALLEST_BATCH);
            tally.add(self.expand(walk, 0, depth, wanted)?)?;
            if self.levels[depth].1 < boards {
                // Its children are too many for one level.
                return Ok((depth, boards));
            }
            depth += 1;
        }
    }

    /// Walks on from some boards of the level to which `trunk` has spread. It gives the first
    /// sequence that arrives.
    pub(super) fn walk_from(
        &mut self,
        walk: &Walk<N>,
        trunk: &Self,
        depth: usize,
        seeds: Range<usize>,
        tally: &Tally,
    ) -> Result<Option<Vec<MoveIndex>>, Stop> {
        self.reserve(walk, depth, seeds.len())?;
        self.levels[depth]
            .0
            .copy(&trunk.levels[depth].0, seeds.clone());
        self.descend(walk, depth, tally)?;
        let whole = |(seed, rest)| [trunk.moves_to(walk, depth, seeds.start + seed), rest].concat();
        Ok(self
            .arrivals
            .drain(..)
            .map(whole)
            .map(without_last_turn)
            .min())
    }

    pub(super) fn first_arrival(&mut self) -> Option<Vec<MoveIndex>> {
        self.arrivals
            .drain(..)
            .map(|(_, moves)| without_last_turn(moves))
            .min()
    }

    /// The moves from the root to the board at this depth and place.
    pub(super) fn moves_to(&self, walk: &Walk<N>, depth: usize, place: usize) -> Vec<MoveIndex> {
        self.trace(walk, 0..depth, place).1
    }

    fn begin(&mut self, walk: &Walk<N>) -> Result<(), Stop> {
        self.reserve(walk, 0, 1)?;
        self.levels[0]
            .0
            .begin(walk, &mut self.seen.table(), &mut self.buffers);
        self.levels[0].1 = 0;
        Ok(())
    }

    fn reserve(&mut self, walk: &Walk<N>, depth: usize, boards: usize) -> Result<(), Stop> {
        let steps = walk.sides.steps(walk.end, depth.saturating_sub(1));
        self.levels[depth].0.reserve(boards, steps, &mut self.lease)
    }

    /// Searches below the level at `top`.
    fn descend(&mut self, walk: &Walk<N>, top: usize, tally: &Tally) -> Result<(), Stop> {
        self.levels[top].1 = 0;
        let (mut depth, mut floor) = (top, top);
        let batch = (BOARDS_IN_ALL_BATCHES / (walk.last_depth() + 1)).clamp(SMALLEST_BATCH, BATCH);
        let mut boards = 0;
        loop {
            let (level, next) = &self.levels[depth];
            if depth < walk.last_depth() && *next < level.nodes().len() {
                boards += self.expand(walk, top, depth, batch)?;
                depth += 1;
                if floor == top && !self.arrivals.is_empty() {
                    // Whatever is still waiting above this batch has later sequences.
                    floor = depth;
                }
            } else if depth > floor {
                depth -= 1;
            } else {
                return tally.add(boards);
            }
            if boards >= BOARDS_PER_CHECK {
                tally.add(std::mem::take(&mut boards))?;
                if tally.has_too_many() {
                    return Ok(());
                }
            }
        }
    }

    /// Makes the next batch below this depth, and tells its size.
    fn expand(
        &mut self,
        walk: &Walk<N>,
        top: usize,
        depth: usize,
        wanted: usize,
    ) -> Result<u64, Stop> {
        self.reserve(walk, depth + 1, wanted)?;
        let [(parents, next), (children, next_child)] = &mut self.levels[depth..depth + 2] else {
            unreachable!("the range has two levels");
        };
        *next = children.make(walk, depth + 1, parents, *next, wanted, &mut self.buffers);
        *next_child = 0;
        if walk.may_arrive_at(depth + 1) {
            self.note_arrivals(walk, top..depth + 1);
        }
        let children = &mut self.levels[depth + 1].0;
        children.filter_and_drop_repeats(
            walk,
            depth + 1,
            &mut self.seen.table(),
            &mut self.buffers,
        );
        Ok(children.nodes().len() as u64)
    }

    /// Looks for the goal at the last of these depths.
    fn note_arrivals(&mut self, walk: &Walk<N>, depths: Range<usize>) {
        for place in self.levels[depths.end].0.places_of(&walk.sides.goal) {
            let (ancestor, moves) = self.trace(walk, depths.clone(), place);
            // Any other turn came from a board that is not the target.
            if moves.last() == Some(&walk.sides.last_turn) {
                self.arrivals.push((ancestor, moves));
            }
        }
    }

    /// For the board at this place at the last of these depths: its ancestor's place at the first,
    /// and the moves between.
    fn trace(
        &self,
        walk: &Walk<N>,
        depths: Range<usize>,
        mut place: usize,
    ) -> (usize, Vec<MoveIndex>) {
        let mut steps = Vec::new();
        for depth in depths.rev() {
            let node = self.levels[depth + 1].0.nodes()[place];
            steps.push(&walk.sides.steps(walk.end, depth).moves[usize::from(node.step)][..]);
            place = node.parent.into();
        }
        steps.reverse();
        (place, steps.concat())
    }
}

fn without_last_turn(mut moves: Vec<MoveIndex>) -> Vec<MoveIndex> {
    moves.pop();
    moves
}
