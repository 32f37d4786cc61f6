//! What the sweep needs to know about a group: which bit of which block stands for each board,
//! and what a move does to a block.

use crate::budget::Resources;
use crate::error::Stop;
use crate::group::Chain;
use crate::perm::vector::Backend;
use crate::perm::{Perm, Tile};
use crate::puzzle::Puzzle;

/// What the sweep keeps for each coset, and for each spare block, besides bits and edges.
pub(super) const BYTES_PER_COSET: usize = 24;
pub(super) const BYTES_PER_SPARE: usize = 80;

/// Where one move brings a coset's boards from.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Edge {
    pub(super) source_coset: u32,
    /// How the source's bits are permuted on the way, in the layout's own numbering.
    pub(super) bit_permutation: u32,
}

/// A block to be ORed into another.
pub(super) struct Source<'a> {
    pub(super) bits: &'a [u8],
    pub(super) bit_permutation: u32,
    /// A block that is needed soon, to be prefetched.
    pub(super) upcoming: &'a [u8],
}

/// The size of a sweep, known before anything large is made. It is in floats, as it may be huge.
pub(super) struct Plan {
    pub(super) cosets: f64,
    pub(super) block_bytes: usize,
    /// How many cosets are worked on together.
    pub(super) cosets_per_wave: f64,
    /// The most new blocks held at once. Each is kept in a *spare* until no later wave reads the
    /// old block that it replaces.
    pub(super) spare_blocks: f64,
    /// The layout's own tables.
    pub(super) table_bytes: usize,
    /// The order in which to number the cosets. Only the layout that made it reads it.
    pub(super) schedule: Vec<usize>,
}

impl Plan {
    /// A plan with all cosets in one wave, so that every block needs a spare.
    pub(super) fn in_one_wave(cosets: f64, block_bytes: usize, table_bytes: usize) -> Self {
        Self {
            cosets,
            block_bytes,
            cosets_per_wave: cosets,
            spare_blocks: cosets,
            table_bytes,
            schedule: Vec::new(),
        }
    }

    pub(super) fn bytes(&self, move_count: usize) -> f64 {
        let per_coset = self.block_bytes + move_count * size_of::<Edge>() + BYTES_PER_COSET;
        let per_spare = self.block_bytes + BYTES_PER_SPARE;
        self.cosets * per_coset as f64
            + self.spare_blocks * per_spare as f64
            + self.table_bytes as f64
    }
}

/// What a sweep is of, and what it may use.
pub(super) struct Setting<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) chain: &'a Chain,
    pub(super) plan: &'a Plan,
    pub(super) backend: Backend,
    pub(super) resources: &'a Resources,
}

impl Setting<'_> {
    /// The start as a permutation: its tiles are numbered in order, with ties broken by cell.
    /// Layouts use only these numbers.
    pub(super) fn numbered_start(&self) -> Box<[Tile]> {
        let start = &self.puzzle.start().cells;
        let number_at = |cell: usize| {
            let is_before = |&other: &usize| (start[other], other) < (start[cell], cell);
            (0..start.len()).filter(is_before).count() as Tile
        };
        (0..start.len()).map(number_at).collect()
    }
}

/// Where a board is in a layout.
pub(super) struct Address {
    pub(super) coset: usize,
    pub(super) bit: usize,
}

/// `symmetric/mod.rs` has the layout for magic boards from 2×5 up, and for other puzzles that reach
/// all or half of the permutations. `general/mod.rs` has the one for any other group.
pub(super) trait Layout: Sync + Sized {
    fn plan(puzzle: &Puzzle, chain: &Chain) -> Plan;

    fn new(setting: &Setting) -> Result<Self, Stop>;

    fn start(&self) -> Address;

    fn board_at(&self, address: Address) -> Box<[Tile]>;

    /// The sets of tiles that are permuted among the boards of one coset, each sorted.
    fn interchangeable_tiles(&self) -> Vec<Vec<Tile>>;

    /// The puzzle's moves, in the form that [`edges`](Self::edges) takes.
    fn moves(&self) -> &[Perm];

    /// Fills in an edge for each of `moves`, which are the layout's own or their inverses.
    fn edges(&self, coset: usize, moves: &[Perm], edges: &mut [Edge]);

    /// ORs the source's bits, permuted, into the target.
    fn pull(&self, target: &mut [u8], source: Source);
}

/// A block, 64 bits at a time.
#[inline(always)]
pub(super) fn words(block: &[u8]) -> impl Iterator<Item = u64> {
    let chunks = block.as_chunks().0;
    chunks.iter().map(|&bytes| u64::from_le_bytes(bytes))
}

#[inline(always)]
pub(super) fn count_ones(block: &[u8]) -> usize {
    let mut count = 0;
    for word in words(block) {
        count += word.count_ones() as usize;
    }
    count
}
