//! The sweep: bottom-up breadth-first search over a bitmap, a coset at a time. Each board has one
//! bit, set once the board has been seen.
//!
//! A board is within d + 1 moves if it is within d, or if undoing some move makes one that is:
//!
//! ```text
//! for each board:
//!     new[board] = old[board]
//!     for each move:
//!         new[board] |= old[the board before that move]
//! the boards at distance d + 1 = the bits set in new − the bits set in old
//! ```
//!
//! Bit by bit, that would be slow. `docs/methods.md` works through the first of these savings:
//!
//! - **Blocks.** Take a small subgroup of the renamings of tiles. The boards that differ only by
//!   one of those are a *coset*, and their bits are a *block*. Moves do not look at names, so
//!   undoing a move takes a whole coset to one coset, with its bits permuted. One *edge* says which
//!   and how, and the inner line above becomes one OR of blocks. A [`Layout`] supplies the details.
//! - **Skipping.** A block needs no work if it is full, or if none of its sources changed in the
//!   last level. When few changed, only their *readers*, the cosets with an edge from them, are
//!   looked at, so a thin level is cheap.
//! - **Waves.** `new` and `old` together would be two bits a board. So cosets are worked on a
//!   *wave* at a time, and a new block takes the place of its old one after the last wave that
//!   reads that. Only the new blocks that are still waiting need room of their own.
//!
//! A wide level reads every block once for itself and once for each move, however few boards are
//! new. So the cost is up to diameter × (moves + 1) passes over the bitmap. It loses when only the
//! first levels are wanted, and it cannot begin unless the whole group fits in memory.

use super::layout::{
    Address, BYTES_PER_COSET, BYTES_PER_SPARE, Edge, Layout, Setting, Source, count_ones, words,
};
use super::lowest::Lowest;
use super::result::{CensusOptions, Tally};
use crate::budget::{Lease, Pages};
use crate::error::Stop;
use crate::perm::vector::{prefetch, vectorized};
use crate::perm::{Perm, Tile, ones};

/// The cosets in one thread's job.
const COSETS_PER_JOB: usize = 32;
/// Finding the readers of one coset takes about as long as looking at the edges of this many.
const LOOKS_PER_READER: usize = 256;
const CACHE_LINE_BYTES: usize = 64;

/// Counts level by level. It fails only if it cannot begin: a later stop is in the result.
pub(super) fn count<L: Layout>(setting: &Setting, options: CensusOptions) -> Result<Tally, Stop> {
    let Setting {
        plan, resources, ..
    } = setting;
    resources.workers.enter(|| {
        let blocks = (plan.cosets + plan.spare_blocks) as usize;
        let mut memory = Pages::<u8>::zeroed(blocks * plan.block_bytes, &resources.ledger)?;
        let mut sweep = Sweep::<L>::new(setting, &mut memory)?;
        let mut tally = Tally::of_start(setting.puzzle, options, &resources.ledger);
        if let Err(stop) = sweep.count_levels(options, &mut tally) {
            tally.census.stopped = Some(stop);
        }
        Ok(tally)
    })
}

/// A coset's new block, while its old one may still be read.
struct Update<'a> {
    coset: usize,
    block: &'a mut [u8],
    /// How many of its bits are set.
    boards: usize,
}

struct Sweep<'a, L> {
    setting: &'a Setting<'a>,
    layout: L,
    inverse_moves: Vec<Perm>,
    interchangeable_tiles: Vec<Vec<Tile>>,
    /// By the layout's number for a tile: the puzzle's own tile.
    real_tiles: Box<[Tile]>,
    move_count: usize,
    cosets_per_wave: usize,
    boards_per_coset: usize,
    /// The distance of the last finished level.
    distance: usize,
    /// By coset, and then by move.
    edges: Pages<Edge>,
    /// By coset: its block, and how many bits are set there.
    blocks: Vec<&'a mut [u8]>,
    boards: Vec<u16>,
    /// By coset: the low byte of the distance at which its block last changed. An older change
    /// that has the same low byte only costs an OR that adds nothing.
    changed_at: Vec<u8>,
    /// The cosets that the last level changed, unless they are too many to be worth a list.
    few_changed: Option<Vec<usize>>,
    /// By coset: the last wave that reads its block.
    last_reading_wave: Vec<u16>,
    spare_blocks: Vec<&'a mut [u8]>,
    _lease: Lease,
}

impl<'a, L: Layout> Sweep<'a, L> {
    /// A sweep that has seen the start. `memory` is zeros, enough for all blocks and spare blocks.
    fn new(setting: &'a Setting, memory: &'a mut [u8]) -> Result<Self, Stop> {
        let plan = setting.plan;
        let cosets = plan.cosets as usize;
        let cosets_per_wave = plan.cosets_per_wave as usize;
        let layout = L::new(setting)?;
        let move_count = layout.moves().len();
        let edges = all_edges(&layout, setting)?;
        let bookkeeping = cosets * BYTES_PER_COSET + plan.spare_blocks as usize * BYTES_PER_SPARE;
        let lease = setting.resources.ledger.lease(bookkeeping)?;

        let mut last_reading_wave = vec![0; cosets];
        for (coset, edges) in edges.chunks(move_count).enumerate() {
            let wave = u16::try_from(coset / cosets_per_wave).expect("a layout has few waves");
            last_reading_wave[coset] = wave;
            for edge in edges {
                last_reading_wave[edge.source_coset as usize] = wave;
            }
        }

        let (blocks, spare_blocks) = memory.split_at_mut(cosets * plan.block_bytes);
        let start = layout.start();
        let mut real_tiles = setting.puzzle.start().cells.clone();
        real_tiles.sort_unstable();
        let mut sweep = Self {
            setting,
            inverse_moves: layout.moves().iter().map(Perm::inverse).collect(),
            interchangeable_tiles: layout.interchangeable_tiles(),
            real_tiles,
            layout,
            move_count,
            cosets_per_wave,
            boards_per_coset: (setting.chain.order_as_float() / plan.cosets) as usize,
            distance: 0,
            edges,
            blocks: blocks.chunks_mut(plan.block_bytes).collect(),
            boards: vec![0; cosets],
            changed_at: vec![u8::MAX; cosets],
            few_changed: None,
            last_reading_wave,
            spare_blocks: spare_blocks.chunks_mut(plan.block_bytes).collect(),
            _lease: lease,
        };
        sweep.blocks[start.coset][start.bit / 8] = 1 << (start.bit % 8);
        sweep.boards[start.coset] = 1;
        sweep.changed_at[start.coset] = 0;
        Ok(sweep)
    }

    fn count_levels(&mut self, options: CensusOptions, tally: &mut Tally) -> Result<(), Stop> {
        let Setting {
            puzzle, resources, ..
        } = self.setting;
        let total = self.setting.chain.order_as_float();
        let census = &mut tally.census;
        let mut seen = 1;
        while !census.complete && options.goes_past(census.last_distance()) {
            resources.report(self.distance + 1, Some(seen as f64 / total));
            let mut lowest = Lowest::new(puzzle, options.farthest, &resources.ledger);
            let found = self.next_level((options.farthest > 0).then_some(&mut lowest))?;
            assert!(found > 0, "the moves reach every board of their group");
            tally.counts_lease.push(&mut census.counts, found)?;
            seen += found;
            census.complete = seen as f64 == total;
            census.stopped = lowest.shortfall;
            (census.farthest, tally.farthest_lease) = lowest.into_boards();
        }
        Ok(())
    }

    /// Adds the boards one move further out, offers them to `lowest`, and counts them.
    fn next_level(&mut self, mut lowest: Option<&mut Lowest>) -> Result<u64, Stop> {
        let readers = self.readers_of_few_changed();
        self.few_changed = Some(Vec::new());
        let waves = self.blocks.len().div_ceil(self.cosets_per_wave);
        // By wave: the updates whose old blocks are done with after it.
        let mut waiting: Vec<Vec<Update>> = (0..waves).map(|_| Vec::new()).collect();
        let mut found = 0;
        for wave in 0..waves {
            for update in self.compute_wave(wave, readers.as_deref())? {
                let gained = update.boards - usize::from(self.boards[update.coset]);
                if gained == 0 {
                    self.spare_blocks.push(update.block);
                    continue;
                }
                if let Some(lowest) = &mut lowest {
                    self.setting.resources.clock.check()?;
                    self.offer_new_boards(&update, lowest);
                }
                found += gained as u64;
                waiting[usize::from(self.last_reading_wave[update.coset])].push(update);
            }
            for update in std::mem::take(&mut waiting[wave]) {
                self.replace_old_block(update);
            }
        }
        self.distance += 1;
        Ok(found)
    }

    /// The only cosets that can change, sorted, if the last level changed few.
    fn readers_of_few_changed(&self) -> Option<Vec<usize>> {
        let mut readers = Vec::new();
        let mut edges = vec![Edge::default(); self.move_count];
        for &coset in self.few_changed.as_ref()? {
            // A coset's source under the inverse of a move is its reader under that move.
            self.layout.edges(coset, &self.inverse_moves, &mut edges);
            readers.extend(edges.iter().map(|edge| edge.source_coset as usize));
        }
        readers.sort_unstable();
        readers.dedup();
        Some(readers)
    }

    /// The new block of each coset in the wave that may change. `readers` narrows the search.
    fn compute_wave(
        &mut self,
        wave: usize,
        readers: Option<&[usize]>,
    ) -> Result<Vec<Update<'a>>, Stop> {
        let first = wave * self.cosets_per_wave;
        let end = self.blocks.len().min(first + self.cosets_per_wave);
        let mut updates = Vec::new();
        let consider = |coset| updates.extend(self.blank_update(coset));
        match readers {
            None => (first..end).for_each(consider),
            Some(readers) => {
                let position_of = |bound| readers.partition_point(|&coset| coset < bound);
                let in_wave = &readers[position_of(first)..position_of(end)];
                in_wave.iter().copied().for_each(consider);
            }
        }
        let resources = self.setting.resources;
        resources
            .workers
            .for_each_chunk(&mut updates, COSETS_PER_JOB, |_, job| {
                resources.clock.check()?;
                self.compute_blocks(job);
                Ok(())
            })?;
        Ok(updates)
    }

    /// Room for the coset's new block, unless that is sure to equal its old one.
    fn blank_update(&mut self, coset: usize) -> Option<Update<'a>> {
        let is_full = usize::from(self.boards[coset]) == self.boards_per_coset;
        if is_full || self.live_edges(coset).next().is_none() {
            return None;
        }
        let block = self.spare_blocks.pop();
        Some(Update {
            coset,
            block: block.expect("the plan has a spare for every block that waits"),
            boards: 0,
        })
    }

    /// The edges whose source changed in the last level.
    fn live_edges(&self, coset: usize) -> impl Iterator<Item = &Edge> {
        let edges = &self.edges[coset * self.move_count..][..self.move_count];
        let last_level = self.distance as u8;
        let is_live = move |edge: &&Edge| self.changed_at[edge.source_coset as usize] == last_level;
        edges.iter().filter(is_live)
    }

    /// new = old, ORed with each live source.
    fn compute_blocks(&self, job: &mut [Update]) {
        // Blocks are scattered in memory, so each is prefetched while the one two before it is
        // read.
        let reads = self.blocks_read_by(job);
        let mut fetched_ahead = reads.into_iter().skip(2);
        let mut upcoming = || fetched_ahead.next().unwrap_or_default();
        for update in job {
            for byte in upcoming().iter().step_by(CACHE_LINE_BYTES) {
                prefetch(byte);
            }
            update.block.copy_from_slice(self.blocks[update.coset]);
            for edge in self.live_edges(update.coset) {
                let source = Source {
                    bits: self.blocks[edge.source_coset as usize],
                    bit_permutation: edge.bit_permutation,
                    upcoming: upcoming(),
                };
                self.layout.pull(update.block, source);
            }
            let block = &*update.block;
            update.boards = vectorized!(self.setting.backend, |_vector| count_ones(block));
        }
    }

    /// The old blocks that a job will read, in order.
    fn blocks_read_by(&self, job: &[Update]) -> Vec<&[u8]> {
        let mut reads = Vec::with_capacity(job.len() * (self.move_count + 1));
        for update in job {
            reads.push(&*self.blocks[update.coset]);
            for edge in self.live_edges(update.coset) {
                reads.push(&*self.blocks[edge.source_coset as usize]);
            }
        }
        reads
    }

    fn replace_old_block(&mut self, update: Update<'a>) {
        let old_block = std::mem::replace(&mut self.blocks[update.coset], update.block);
        self.spare_blocks.push(old_block);
        self.boards[update.coset] = update.boards as u16;
        self.changed_at[update.coset] = (self.distance + 1) as u8;
        match &mut self.few_changed {
            Some(few) if few.len() < self.blocks.len() / LOOKS_PER_READER => few.push(update.coset),
            _ => self.few_changed = None,
        }
    }

    fn offer_new_boards(&self, update: &Update, lowest: &mut Lowest) {
        let coset = update.coset;
        if !lowest.would_keep(&self.lower_bound_of(coset)) {
            return;
        }
        let both = words(update.block).zip(words(self.blocks[coset]));
        for (word_number, (new, old)) in both.enumerate() {
            for bit in ones(new & !old).map(|bit| 64 * word_number + bit) {
                let board = self.layout.board_at(Address { coset, bit });
                lowest.offer(&self.with_real_tiles(board));
            }
        }
    }

    /// A lower bound, in dictionary order, on the coset's boards: any one of them with each set of
    /// interchangeable tiles sorted. It lets the list of farthest boards skip a whole coset.
    fn lower_bound_of(&self, coset: usize) -> Box<[Tile]> {
        let mut bound = self.layout.board_at(Address { coset, bit: 0 });
        for sorted in &self.interchangeable_tiles {
            let cells = bound.iter_mut().filter(|tile| sorted.contains(tile));
            for (cell, &tile) in cells.zip(sorted) {
                *cell = tile;
            }
        }
        self.with_real_tiles(bound)
    }

    fn with_real_tiles(&self, mut board: Box<[Tile]>) -> Box<[Tile]> {
        for tile in &mut board {
            *tile = self.real_tiles[usize::from(*tile)];
        }
        board
    }
}

fn all_edges(layout: &impl Layout, setting: &Setting) -> Result<Pages<Edge>, Stop> {
    let resources = setting.resources;
    let moves = layout.moves();
    let len = setting.plan.cosets as usize * moves.len();
    let mut edges = Pages::<Edge>::zeroed(len, &resources.ledger)?;
    let job_len = COSETS_PER_JOB * moves.len();
    resources
        .workers
        .for_each_chunk(&mut edges, job_len, |job, edges| {
            resources.clock.check()?;
            for (coset, edges) in (job * COSETS_PER_JOB..).zip(edges.chunks_mut(moves.len())) {
                layout.edges(coset, moves, edges);
            }
            Ok(())
        })?;
    Ok(edges)
}
