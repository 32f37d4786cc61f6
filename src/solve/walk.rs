//! Walking past the edge of a ball: depth first, a batch at a time, in constant memory.

use std::ops::ControlFlow;

use crate::perm::vector::vectorized;
use crate::search::{Batch, Grammar, Meter, Stop, Tail, pack};

/// Boards to walk from.
#[derive(Clone, Copy)]
pub(super) struct Seeds<'a, const N: usize> {
    pub(super) boards: &'a [[u8; N]],
    pub(super) tails: &'a [Tail],
    /// The tile that stands for each label of these boards.
    pub(super) labels: [u8; N],
}

impl<'a, const N: usize> Seeds<'a, N> {
    pub(super) fn new((boards, tails): (&'a [[u8; N]], &'a [Tail])) -> Self {
        Self {
            boards,
            tails,
            labels: pack(&[]),
        }
    }

    /// Up to `count` seeds from `first`.
    pub(super) fn part(self, first: usize, count: usize) -> Self {
        let range = first..self.boards.len().min(first + count);
        Self {
            boards: &self.boards[range.clone()],
            tails: &self.tails[range],
            ..self
        }
    }
}

/// A batch that has been visited, and whose children are still to come.
struct Frame<const N: usize> {
    batch: Batch<N>,
    expanded: usize,
    moves_left: usize,
}

/// The buffers of a walk, kept for the next one.
#[derive(Default)]
pub(super) struct Walker<const N: usize> {
    stack: Vec<Frame<N>>,
    spare: Vec<Batch<N>>,
}

impl<const N: usize> Walker<N> {
    /// Makes up to `moves` moves from the seeds, as the grammar allows. `visit` sees the boards that
    /// have `watched` moves left or fewer, with that number. It may drop boards from a batch, or break;
    /// the result says whether it broke.
    pub(super) fn walk(
        &mut self,
        grammar: &Grammar<N>,
        meter: &Meter,
        seeds: Seeds<N>,
        moves: usize,
        watched: usize,
        mut visit: impl FnMut(&mut Batch<N>, usize) -> ControlFlow<()>,
    ) -> Result<bool, Stop> {
        self.spare
            .extend(self.stack.drain(..).map(|frame| frame.batch));
        let mut sown = 0;
        for round in 0usize.. {
            if round % 64 == 0 {
                meter.check()?;
            }
            if self.stack.is_empty() && sown == seeds.boards.len() {
                break;
            }
            let mut batch = self.spare.pop().unwrap_or(Batch::new());
            let moves_left = self
                .descend(grammar, meter, watched, &mut batch)
                .unwrap_or_else(|| {
                    sow(seeds.part(sown, Grammar::<N>::BATCH), meter, &mut batch);
                    sown += batch.len;
                    moves
                });
            if moves_left <= watched && visit(&mut batch, moves_left).is_break() {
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
        grammar: &Grammar<N>,
        meter: &Meter,
        watched: usize,
        children: &mut Batch<N>,
    ) -> Option<usize> {
        let Frame {
            batch,
            expanded,
            moves_left,
        } = self.stack.last_mut()?;
        let (parents, tails) = (
            &batch.boards[*expanded..batch.len],
            &batch.tails[*expanded..],
        );
        let (used, moves_left) =
            if grammar.leap.length > 0 && *moves_left == watched + grammar.leap.length {
                (
                    grammar.leap.expand(meter.backend, parents, tails, children),
                    watched,
                )
            } else {
                (grammar.expand(parents, tails, children), *moves_left - 1)
            };
        *expanded += used;
        self.spare.extend(
            self.stack
                .pop_if(|frame| frame.expanded == frame.batch.len)
                .map(|frame| frame.batch),
        );
        Some(moves_left)
    }
}

fn sow<const N: usize>(seeds: Seeds<N>, meter: &Meter, batch: &mut Batch<N>) {
    batch.len = seeds.boards.len();
    batch.make_room(batch.len);
    batch.tails[..batch.len].copy_from_slice(seeds.tails);
    let boards = &mut batch.boards[..];
    vectorized!(meter.backend, |vector| {
        for (board, seed) in boards.iter_mut().zip(seeds.boards) {
            *board = vector.gather(&seeds.labels, seed);
        }
    });
}
