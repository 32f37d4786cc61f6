//! The hot loops: making the children of a batch of boards.
//!
//! ```text
//! for each parent, and each step that keeps its waste below the parent's limit:
//!     make the child, and drop it if a tile cannot arrive, or if it has been seen
//!     on the far side: add it to the filter
//!     on the near side: if the filter has it, raise its limit to the whole slack
//! ```
//!
//! Each test is a loop of its own over the whole batch, which gives the memory time to answer. A
//! child is dropped by not counting it, since a branch would often be mispredicted.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::offsets::Board;
use super::seen::SeenTable;
use super::steps::{Lanes, Steps};
use super::walk::{Task, Walk};
use crate::budget::Lease;
use crate::error::Stop;
use crate::perm::ones;
use crate::perm::vector::{Vector, WIDE_BYTES, prefetch, vectorized};
use crate::search::hash;
use crate::solve::exact::bloom::{bits_of, word_of};

/// Steps are rated for up to this many pairs of a parent and a step at a time, or for one parent.
const PAIRS: usize = 256;

/// What is known of a board besides its offsets.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub(super) struct Node {
    /// Its place among its level's boards.
    board: u16,
    /// Its parent's place among the nodes of the level before.
    pub(super) parent: u16,
    pub(super) step: u16,
    waste: u8,
    /// Its children must waste less than this.
    limit: u8,
}

/// Some boards at one depth, in the order of their sequences.
#[derive(Default)]
pub(super) struct Level<const N: usize> {
    /// Only the first `len` are in use.
    nodes: Vec<Node>,
    len: usize,
    boards: Vec<Board<N>>,
}

/// What is needed only while a level is made.
#[derive(Default)]
pub(super) struct Buffers {
    /// For each pair of a parent and a step: how far the child is below its limit, or else 0.
    margins: Vec<u8>,
    hashes: Vec<Hashes>,
}

#[derive(Clone, Copy, Default)]
struct Hashes {
    /// For the table of boards that have been seen.
    own: u64,
    /// For the filter. It is a sum over all views, and so the same for boards that are a slot apart.
    shared: u64,
}

impl<const N: usize> Level<N> {
    pub(super) fn nodes(&self) -> &[Node] {
        &self.nodes[..self.len]
    }

    /// Makes room for `wanted` children, and for as many as the last parents may add beyond that.
    pub(super) fn reserve(
        &mut self,
        wanted: usize,
        steps: &Steps<N>,
        lease: &mut Lease,
    ) -> Result<(), Stop> {
        let len = wanted + wanted.min(PAIRS).max(steps.shuffles.len());
        if let Some(more @ 1..) = len.checked_sub(self.nodes.len()) {
            lease.grow(more * size_of::<Board<N>>() * 5 / 4)?;
            self.nodes = vec![Node::default(); len];
            self.boards = vec![Board::BLANK; len];
        }
        Ok(())
    }

    /// Becomes the first level of a walk.
    pub(super) fn begin(&mut self, walk: &Walk<N>, seen: &mut SeenTable<N>, buffers: &mut Buffers) {
        self.boards[0] = walk.root;
        self.nodes[0] = Node {
            limit: walk.limit,
            ..Node::default()
        };
        self.len = 1;
        self.filter_and_drop_repeats(walk, 0, seen, buffers);
    }

    /// Becomes a copy of some of another level's nodes.
    pub(super) fn copy(&mut self, other: &Self, nodes: Range<usize>) {
        self.len = nodes.len();
        for (place, node) in other.nodes[nodes].iter().enumerate() {
            self.boards[place] = other.boards[usize::from(node.board)];
            self.nodes[place] = *node;
            self.nodes[place].board = place as u16;
        }
    }

    /// The places of the boards with these offsets ahead.
    pub(super) fn places_of(&self, offsets: &[u8; N]) -> impl Iterator<Item = usize> {
        let has_them =
            |&place: &usize| self.boards[usize::from(self.nodes[place].board)].ahead == *offsets;
        (0..self.len).filter(has_them)
    }

    /// Becomes the children of the parents from `first` on, until there are `wanted` of them. They
    /// are at `depth`. It returns the first parent that was not used.
    pub(super) fn make(
        &mut self,
        walk: &Walk<N>,
        depth: usize,
        parents: &Self,
        mut first: usize,
        wanted: usize,
        buffers: &mut Buffers,
    ) -> usize {
        let steps = walk.sides.steps(walk.end, depth - 1);
        // A parent has room for `1 << step_bits` steps, so that a pair's parent is found by a shift.
        let step_bits = steps.shuffles.len().next_power_of_two().ilog2();
        let margins = &mut buffers.margins;
        margins.resize(PAIRS.max(1 << step_bits) + size_of::<Lanes>(), 0);
        let rated_together = (wanted.min(PAIRS) >> step_bits).max(1);
        let (limits, limit) = (walk.limits_at(depth), walk.limit);
        // Plain slices let the compiler keep their addresses and lengths in registers.
        let shuffles = &steps.shuffles[..];
        let (parent_nodes, parent_boards) = (parents.nodes(), &parents.boards[..]);
        let boards = &mut self.boards[..];
        let nodes = &mut self.nodes[..boards.len()];

        (first, self.len) = vectorized!(walk.backend, |vector| {
            let mut made = 0;
            while first < parent_nodes.len() && made < wanted {
                let last = parent_nodes.len().min(first + rated_together);
                let pairs = write_margins(
                    steps,
                    &parent_nodes[first..last],
                    parent_boards,
                    step_bits,
                    margins,
                );
                for (number, margins) in pairs.iter().enumerate() {
                    for bit in ones(nonzero_bits(margins, vector)) {
                        let pair = WIDE_BYTES * number + bit;
                        let (place, step) =
                            (first + (pair >> step_bits), pair & ((1 << step_bits) - 1));
                        let parent = parent_nodes[place];
                        let board = &parent_boards[usize::from(parent.board)];
                        let ahead = shuffles[step].apply(&board.ahead, vector);
                        boards[made].behind = shuffles[step].apply(&board.behind, vector);
                        boards[made].ahead = ahead;
                        nodes[made] = Node {
                            board: made as u16,
                            parent: place as u16,
                            step: step as u16,
                            waste: parent.limit - margins[bit],
                            limit,
                        };
                        made += usize::from(limits.allow(&ahead));
                    }
                }
                first = last;
            }
            (first, made)
        });
        first
    }

    /// Takes the boards to the filter, and drops those that have been seen.
    pub(super) fn filter_and_drop_repeats(
        &mut self,
        walk: &Walk<N>,
        depth: usize,
        seen: &mut SeenTable<N>,
        buffers: &mut Buffers,
    ) {
        if buffers.hashes.len() < self.len {
            buffers.hashes.resize(self.len, Hashes::default());
        }
        let hashes = &mut buffers.hashes[..self.len];
        vectorized!(walk.backend, |vector| {
            self.hash_boards(walk, depth, seen, hashes, vector);
            match walk.task {
                Task::Count => {}
                Task::Fill(filter) => {
                    for &mut Hashes { shared, .. } in &mut *hashes {
                        word_of(filter, shared).fetch_or(bits_of(shared), Relaxed);
                    }
                }
                Task::Meet(filter) => self.raise_limits(walk, filter, hashes),
            }
            self.drop_repeats(walk, depth, seen, hashes);
        });
    }

    /// Hashes each board, and starts to fetch what its hashes point to.
    #[inline(always)]
    fn hash_boards(
        &self,
        walk: &Walk<N>,
        depth: usize,
        seen: &SeenTable<N>,
        hashes: &mut [Hashes],
        vector: impl Vector,
    ) {
        let salt = walk.salt_at(depth);
        let task = walk.task;
        let (first_view, other_views) = walk
            .sides
            .views
            .split_first()
            .expect("the empty slot gives a view");
        for (board, hashes) in self.boards.iter().zip(hashes) {
            let key = walk.key(board);
            let own = hash(&vector.gather(key, first_view)).wrapping_add(salt);
            seen.prefetch(own);
            let mut shared = own;
            if let Task::Fill(filter) | Task::Meet(filter) = task {
                for view in other_views {
                    shared = shared.wrapping_add(hash(&vector.gather(key, view)));
                }
                prefetch(word_of(filter, shared));
            }
            *hashes = Hashes { own, shared };
        }
    }

    /// A board that the far side may have is allowed to waste all of the slack.
    #[inline(always)]
    fn raise_limits(&mut self, walk: &Walk<N>, filter: &[AtomicU64], hashes: &[Hashes]) {
        let whole_slack = walk.slack + 1;
        for (node, &Hashes { shared, .. }) in self.nodes.iter_mut().zip(hashes) {
            let bits = bits_of(shared);
            if word_of(filter, shared).load(Relaxed) & bits == bits {
                node.limit = whole_slack;
            }
        }
    }

    #[inline(always)]
    fn drop_repeats(
        &mut self,
        walk: &Walk<N>,
        depth: usize,
        seen: &mut SeenTable<N>,
        hashes: &[Hashes],
    ) {
        let nodes = &mut self.nodes[..hashes.len()];
        let mut kept = 0;
        for (place, (board, hashes)) in self.boards.iter().zip(hashes).enumerate() {
            let node = nodes[place];
            nodes[kept] = node;
            kept += usize::from(seen.insert(hashes.own, walk.key(board), depth as u16, node.waste));
        }
        self.len = kept;
    }
}

/// Writes the margin of each pair of a parent and a step, and gives those that it wrote.
#[inline(always)]
fn write_margins<'a, const N: usize>(
    steps: &Steps<N>,
    parents: &[Node],
    boards: &[Board<N>],
    step_bits: u32,
    margins: &'a mut [u8],
) -> &'a [[u8; WIDE_BYTES]] {
    let pairs = (parents.len() << step_bits).next_multiple_of(WIDE_BYTES);
    margins[..pairs].fill(0);
    for (number, group) in steps.groups.iter().enumerate() {
        for (place, parent) in parents.iter().enumerate() {
            let spare = parent.limit.saturating_sub(parent.waste);
            if number > 0 && group.least >= spare {
                continue;
            }
            let wastes = group.wastes(&steps.window, &boards[usize::from(parent.board)]);
            // A short row runs over into the next parent's, which is written afterwards.
            let start = (place << step_bits) + number * size_of::<Lanes>();
            for (margin, waste) in margins[start..start + size_of::<Lanes>()]
                .iter_mut()
                .zip(wastes)
            {
                *margin = spare.saturating_sub(waste);
            }
        }
    }
    margins[..pairs].as_chunks().0
}

#[inline(always)]
fn nonzero_bits(bytes: &[u8; WIDE_BYTES], vector: impl Vector) -> u64 {
    let mut flags = [0; WIDE_BYTES];
    for (flag, &byte) in flags.iter_mut().zip(bytes) {
        *flag = byte.min(1);
    }
    vector.test_bits(&flags, &[1; WIDE_BYTES])
}
