//! Breadth-first search with one bit a board.
//!
//! The boards are cut into cosets of a small subgroup, each a block of bits. Undoing a move takes a
//! whole coset to one other coset, with its bits permuted. So a level is: for each coset, OR in each
//! move's source. A [`Layout`] says how boards are numbered, and does the permuting.

use rayon::prelude::*;

use super::{Census, CensusOptions, Lowest};
use crate::error::Stop;
use crate::perm::chain::Chain;
use crate::perm::ones;
use crate::perm::vector::{Backend, prefetch, vectorized};
use crate::puzzle::Puzzle;
use crate::search::{Meter, Pages};

/// The cosets in one thread's job.
const JOB: usize = 32;
/// What is kept for each coset, and each spare block, besides bits and edges.
const BOOKKEEPING_BYTES: f64 = 24.0;
const SPARE_BOOKKEEPING_BYTES: f64 = 80.0;

/// Where one move brings a coset's boards from.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Edge {
    pub(super) source: u32,
    /// How the bits are permuted, in the layout's own terms.
    pub(super) twist: u32,
}

/// A block to be ORed into another.
pub(super) struct Source<'a> {
    pub(super) bits: &'a [u8],
    /// How many of them are set.
    pub(super) boards: usize,
    pub(super) twist: u32,
    /// A block that is needed soon, to be fetched meanwhile.
    pub(super) upcoming: &'a [u8],
}

/// The size of a sweep, known before anything large is made. Floats, since it may be astronomical.
pub(super) struct Plan {
    pub(super) cosets: f64,
    pub(super) block_bytes: usize,
    /// How many cosets are worked on together.
    pub(super) wave: f64,
    /// The most new blocks that are waiting at once for their old ones to be done with.
    pub(super) spare: f64,
    pub(super) table_bytes: usize,
    /// A layout's own order for its cosets.
    pub(super) order: Vec<usize>,
}

impl Plan {
    pub(super) fn bytes(&self, moves: usize) -> f64 {
        let (block, edges) = (self.block_bytes as f64, (moves * size_of::<Edge>()) as f64);
        self.cosets * (block + edges + BOOKKEEPING_BYTES)
            + self.spare * (block + SPARE_BOOKKEEPING_BYTES)
            + self.table_bytes as f64
    }
}

pub(super) trait Layout: Sync {
    fn plan(puzzle: &Puzzle, chain: &Chain) -> Plan;
    fn new(puzzle: &Puzzle, chain: &Chain, plan: &Plan, backend: Backend) -> Self;
    /// The coset and the bit of the start.
    fn start(&self) -> (usize, usize);
    fn board(&self, coset: usize, bit: usize) -> Box<[u8]>;
    /// The sets of tiles that trade places within a coset.
    fn mobile_tiles(&self) -> Vec<Vec<u8>>;
    /// Fills in an edge for each move.
    fn edges(&self, coset: usize, edges: &mut [Edge]);
    fn pull(&self, target: &mut [u8], source: Source);
}

/// Must be called in the meter's pool.
pub(super) fn count<L: Layout>(
    puzzle: &Puzzle,
    chain: &Chain,
    plan: &Plan,
    options: CensusOptions,
    meter: &Meter,
) -> Census {
    let mut census = Census::of_start(puzzle, options);
    let total = chain.size();
    let mut run = || {
        let layout = L::new(puzzle, chain, plan, meter.backend);
        let mut memory =
            Pages::<u8>::zeroed((plan.cosets + plan.spare) as usize * plan.block_bytes)?;
        let mut sweep = Sweep::new(
            &layout,
            plan,
            puzzle.move_names().len(),
            total,
            &mut memory,
            meter,
        )?;
        while !census.complete && options.goes_past(census.counts.len() - 1) {
            meter.report(census.counts.len(), Some(census.boards() as f64 / total));
            let mut lowest = Lowest::new(options.farthest);
            let found = sweep.level((options.farthest > 0).then_some(&mut lowest))?;
            census.counts.push(found);
            census.farthest = lowest.into_boards(puzzle);
            census.complete = census.boards() as f64 == total;
        }
        Ok(())
    };
    let stopped = run().err();
    Census { stopped, ..census }
}

/// A coset's next block, while its present one may still be read.
struct Update<'a> {
    coset: usize,
    bits: &'a mut [u8],
    boards: usize,
}

struct Sweep<'a, L> {
    layout: &'a L,
    meter: &'a Meter,
    moves: usize,
    wave: usize,
    boards_per_coset: usize,
    edges: Pages<Edge>,
    /// By coset: the boards seen, how many they are, and whether the last level added any.
    blocks: Vec<&'a mut [u8]>,
    boards: Vec<u16>,
    has_changed: Vec<bool>,
    /// By coset: the last wave that reads it.
    last_reader: Vec<u16>,
    spare: Vec<&'a mut [u8]>,
}

impl<'a, L: Layout> Sweep<'a, L> {
    fn new(
        layout: &'a L,
        plan: &Plan,
        moves: usize,
        total: f64,
        memory: &'a mut [u8],
        meter: &'a Meter,
    ) -> Result<Self, Stop> {
        let (cosets, wave) = (plan.cosets as usize, plan.wave as usize);
        let mut edges = Pages::<Edge>::zeroed(cosets * moves)?;
        edges
            .par_chunks_mut(moves)
            .enumerate()
            .try_for_each(|(coset, edges)| meter.check().map(|()| layout.edges(coset, edges)))?;
        let mut last_reader = vec![0; cosets];
        for (coset, edges) in edges.chunks(moves).enumerate() {
            for read in edges.iter().map(|edge| edge.source as usize).chain([coset]) {
                last_reader[read] = (coset / wave) as u16;
            }
        }
        let mut blocks: Vec<_> = memory.chunks_mut(plan.block_bytes).collect();
        let spare = blocks.split_off(cosets);
        let (mut boards, mut has_changed) = (vec![0; cosets], vec![false; cosets]);
        let (coset, bit) = layout.start();
        (blocks[coset][bit / 8], boards[coset], has_changed[coset]) = (1 << (bit % 8), 1, true);
        let boards_per_coset = (total / plan.cosets) as usize;
        Ok(Self {
            layout,
            meter,
            moves,
            wave,
            boards_per_coset,
            edges,
            blocks,
            boards,
            has_changed,
            last_reader,
            spare,
        })
    }

    /// Adds the boards one move further out, offers them to `lowest`, and counts them.
    fn level(&mut self, mut lowest: Option<&mut Lowest>) -> Result<u64, Stop> {
        let cosets = self.blocks.len();
        let mut waiting: Vec<Vec<Update>> = (0..cosets.div_ceil(self.wave))
            .map(|_| Vec::new())
            .collect();
        let (mut has_changed, mut found) = (vec![false; cosets], 0);
        let mobile_tiles = self.layout.mobile_tiles();
        for wave in 0..waiting.len() {
            let mut updates = Vec::new();
            for coset in wave * self.wave..cosets.min((wave + 1) * self.wave) {
                if usize::from(self.boards[coset]) < self.boards_per_coset
                    && self.live_edges(coset).next().is_some()
                {
                    updates.push(Update {
                        coset,
                        bits: self.spare.pop().ok_or(Stop::Memory)?,
                        boards: 0,
                    });
                }
            }
            updates
                .par_chunks_mut(JOB)
                .try_for_each(|job| self.meter.check().map(|()| self.compute(job)))?;
            for update in updates {
                let gained = update.boards - usize::from(self.boards[update.coset]);
                if gained == 0 {
                    self.spare.push(update.bits);
                    continue;
                }
                if let Some(lowest) = &mut lowest {
                    self.meter.check()?;
                    self.offer(&update, &mobile_tiles, lowest);
                }
                found += gained as u64;
                has_changed[update.coset] = true;
                waiting[usize::from(self.last_reader[update.coset])].push(update);
            }
            for Update {
                coset,
                bits,
                boards,
            } in std::mem::take(&mut waiting[wave])
            {
                self.spare
                    .push(std::mem::replace(&mut self.blocks[coset], bits));
                self.boards[coset] = boards as u16;
            }
        }
        self.has_changed = has_changed;
        Ok(found)
    }

    /// The edges whose source has something new.
    fn live_edges(&self, coset: usize) -> impl Iterator<Item = &Edge> {
        self.edges[coset * self.moves..][..self.moves]
            .iter()
            .filter(|edge| self.has_changed[edge.source as usize])
    }

    fn compute(&self, job: &mut [Update]) {
        let mut reads = Vec::with_capacity(job.len() * (self.moves + 1));
        for update in &*job {
            reads.push(&*self.blocks[update.coset]);
            reads.extend(
                self.live_edges(update.coset)
                    .map(|edge| &*self.blocks[edge.source as usize]),
            );
        }
        let mut upcoming = reads.into_iter().skip(2).chain(std::iter::repeat(&[][..]));
        for Update {
            coset,
            bits,
            boards,
        } in job
        {
            upcoming
                .next()
                .unwrap_or_default()
                .iter()
                .step_by(64)
                .for_each(prefetch);
            bits.copy_from_slice(self.blocks[*coset]);
            for (&Edge { source, twist }, upcoming) in self.live_edges(*coset).zip(&mut upcoming) {
                let (source, boards) = (
                    &*self.blocks[source as usize],
                    self.boards[source as usize].into(),
                );
                self.layout.pull(
                    bits,
                    Source {
                        bits: source,
                        boards,
                        twist,
                        upcoming,
                    },
                );
            }
            let bits = &**bits;
            *boards = vectorized!(self.meter.backend, |_vector| count_ones(bits));
        }
    }

    /// Offers an update's new boards, unless even the lowest arrangement of its coset is too high.
    fn offer(&self, update: &Update, mobile_tiles: &[Vec<u8>], lowest: &mut Lowest) {
        let mut floor = self.layout.board(update.coset, 0);
        for tiles in mobile_tiles {
            floor
                .iter_mut()
                .filter(|tile| tiles.contains(tile))
                .zip(tiles)
                .for_each(|(cell, &tile)| *cell = tile);
        }
        if lowest.would_keep(&floor) {
            let gained = words(update.bits)
                .zip(words(self.blocks[update.coset]))
                .map(|(new, old)| new & !old);
            for (index, word) in gained.enumerate() {
                ones(word).for_each(|bit| {
                    lowest.offer(&self.layout.board(update.coset, 64 * index + bit))
                });
            }
        }
    }
}

#[inline(always)]
pub(super) fn words(bits: &[u8]) -> impl Iterator<Item = u64> {
    bits.as_chunks()
        .0
        .iter()
        .map(|&bytes| u64::from_le_bytes(bytes))
}

#[inline(always)]
pub(super) fn count_ones(bits: &[u8]) -> usize {
    let mut count = 0;
    for word in words(bits) {
        count += word.count_ones() as usize;
    }
    count
}
