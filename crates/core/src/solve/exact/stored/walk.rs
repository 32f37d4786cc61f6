//! Walking past the last level of a ball: depth first, a batch at a time, storing nothing.

use std::ops::{ControlFlow, Range};

use crate::budget::{Clock, Lease, Ledger, Resources};
use crate::error::{Stop, if_affordable};
use crate::perm::vector::vectorized;
use crate::search::{AutomatonState, Batch, MoveSet, pack};

/// Reading the clock costs as much as making a few boards, so it is not done for every batch.
const BATCHES_PER_CHECK: usize = 64;

/// Boards to walk from.
#[derive(Clone, Copy)]
pub(super) struct Seeds<'a, const N: usize> {
    pub(super) boards: &'a [[u8; N]],
    pub(super) states: &'a [AutomatonState],
    /// What each tile of these boards is to be renamed to.
    pub(super) renaming: [u8; N],
}

impl<'a, const N: usize> Seeds<'a, N> {
    pub(super) fn new((boards, states): (&'a [[u8; N]], &'a [AutomatonState])) -> Self {
        Self {
            boards,
            states,
            renaming: pack(&[]),
        }
    }

    /// Up to `count` seeds from `first`.
    pub(super) fn part(self, first: usize, count: usize) -> Self {
        let range = first..self.boards.len().min(first + count);
        Self {
            boards: &self.boards[range.clone()],
            states: &self.states[range],
            ..self
        }
    }

    fn copy_into(self, batch: &mut Batch<N>, moves: &MoveSet<N>) {
        batch.len = self.boards.len();
        batch.make_room(batch.len);
        batch.states[..batch.len].copy_from_slice(self.states);
        let boards = &mut batch.boards[..];
        vectorized!(moves.backend, |vector| {
            for (board, seed) in boards.iter_mut().zip(self.boards) {
                *board = vector.gather(&self.renaming, seed);
            }
        });
    }
}

/// A batch that has been visited, and whose children are still to come.
struct Frame<const N: usize> {
    batch: Batch<N>,
    expanded: usize,
    moves_left: usize,
}

/// The buffers of a walk, kept for the next one.
pub(super) struct Walker<'a, const N: usize> {
    stack: Vec<Frame<N>>,
    spare: Vec<Batch<N>>,
    lease: Lease,
    clock: &'a Clock,
}

impl<'a, const N: usize> Walker<'a, N> {
    pub(super) fn new(clock: &'a Clock, ledger: &Ledger) -> Self {
        Self {
            stack: Vec::new(),
            spare: Vec::new(),
            lease: ledger.empty_lease(),
            clock,
        }
    }

    /// Makes up to `length` moves from the seeds, as the automaton allows. `visit` sees the boards
    /// that have `watched` moves left or fewer, with that number. It may drop boards from a batch,
    /// or break; the result says whether it broke.
    pub(super) fn walk(
        &mut self,
        moves: &MoveSet<N>,
        seeds: Seeds<N>,
        length: usize,
        watched: usize,
        visit: &mut dyn FnMut(&mut Batch<N>, usize) -> ControlFlow<()>,
    ) -> Result<bool, Stop> {
        self.spare
            .extend(self.stack.drain(..).map(|frame| frame.batch));
        let mut seeds_used = 0;
        let mut batches = 0;
        while !self.stack.is_empty() || seeds_used < seeds.boards.len() {
            if batches % BATCHES_PER_CHECK == 0 {
                self.clock.check()?;
            }
            batches += 1;

            let mut batch = self.spare.pop().unwrap_or_default();
            let bytes_before = batch.bytes();
            let moves_left = self.descend(moves, watched, &mut batch).unwrap_or_else(|| {
                let next_seeds = seeds.part(seeds_used, Batch::<N>::USUAL_LEN);
                next_seeds.copy_into(&mut batch, moves);
                seeds_used += batch.len;
                length
            });
            if batch.bytes() > bytes_before {
                let frame = size_of::<Frame<N>>();
                self.lease.grow(batch.bytes() - bytes_before + frame)?;
            }

            if moves_left <= watched && visit(&mut batch, moves_left).is_break() {
                self.spare.push(batch);
                return Ok(true);
            }
            if batch.len > 0 && moves_left > 0 {
                self.stack.push(Frame {
                    batch,
                    expanded: 0,
                    moves_left,
                });
            } else {
                self.spare.push(batch);
            }
        }
        Ok(false)
    }

    /// Fills `children` from the deepest frame, if there is one, and returns their moves left.
    fn descend(
        &mut self,
        moves: &MoveSet<N>,
        watched: usize,
        children: &mut Batch<N>,
    ) -> Option<usize> {
        let frame = self.stack.last_mut()?;
        let parents = &frame.batch.boards[frame.expanded..frame.batch.len];
        let states = &frame.batch.states[frame.expanded..];
        // No one sees the boards before the watched ones, so the last moves to those are made as one.
        let macros = &moves.macro_moves;
        let moves_left = if macros.length > 0 && frame.moves_left == watched + macros.length {
            frame.expanded += macros.expand(moves.backend, parents, states, children);
            watched
        } else {
            frame.expanded += moves.expand(parents, states, children);
            frame.moves_left - 1
        };
        if let Some(finished) = self.stack.pop_if(|frame| frame.expanded == frame.batch.len) {
            self.spare.push(finished.batch);
        }
        Some(moves_left)
    }
}

/// A walk from some seeds, which says whether it succeeded.
type Job<'a, const N: usize> = dyn Fn(&mut Walker<N>, Seeds<N>) -> Result<bool, Stop> + Sync + 'a;

/// Walks shared out over the threads, as jobs of a few seeds each.
pub(super) struct Jobs<'a, const N: usize> {
    pub(super) seeds: Seeds<'a, N>,
    /// How many jobs there should be. It need not be whole.
    pub(super) count: f64,
    /// The length in hand, for reports of progress.
    pub(super) length: usize,
}

impl<const N: usize> Jobs<'_, N> {
    /// The seeds of the first job that succeeds, as a range of all the seeds.
    pub(super) fn first_success(
        &self,
        resources: &Resources,
        job: &Job<N>,
    ) -> Result<Option<Range<usize>>, Stop> {
        let total = self.seeds.boards.len();
        let each = ((total as f64 / self.count) as usize).clamp(1, total.max(1));
        let jobs = total.div_ceil(each);
        let new_walker = || Walker::new(&resources.clock, &resources.ledger);
        let run = |walker: &mut Walker<N>, number: usize| {
            resources.report(self.length, Some(number as f64 / jobs as f64));
            job(walker, self.seeds.part(number * each, each))
        };
        let seeds_of = |number: usize| number * each..total.min((number + 1) * each);

        let shared = resources.workers.run_until(jobs, new_walker, run);
        if let Some(first) = if_affordable(shared)? {
            return Ok(first.map(seeds_of));
        }
        // The buffers of one walker may still fit, where those of every thread did not.
        let mut walker = new_walker();
        for number in 0..jobs {
            if run(&mut walker, number)? {
                return Ok(Some(seeds_of(number)));
            }
        }
        Ok(None)
    }
}
