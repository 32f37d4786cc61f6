//! What the sweep needs to know about a group: which bit of which block stands for each board,
//! and what a move does to a block.
//!
//! Here a board is the gather that makes it from the start, so a tile goes by its first cell.
//!
//! Stores on disk hold bits in this order. A change to how boards are numbered, or to where shards
//! are cut, is a new format of store.

mod general;
mod symmetric;

pub(super) use general::GeneralLayout;
pub(super) use symmetric::SymmetricLayout;

use crate::budget::Resources;
use crate::error::Stop;
use crate::group::Chain;
use crate::perm::Perm;
use crate::perm::vector::{Backend, prefetch};

const CACHE_LINE_BYTES: usize = 64;

/// The layout that suits the group of these moves.
pub(super) fn layout_for(moves: &[Perm], chain: &Chain, cut: Cut) -> Box<dyn Layout> {
    match SymmetricLayout::serves(moves, chain) {
        true => Box::new(SymmetricLayout::new(moves, chain, cut)),
        false => Box::new(GeneralLayout::new(moves, chain, cut)),
    }
}

/// `symmetric/mod.rs` has the layout for magic boards from 2×5 up, and for other puzzles that reach
/// all or half of the permutations. `general/mod.rs` has the one for any other group.
pub(super) trait Layout: Send + Sync {
    fn sizes(&self) -> Sizes;

    /// `None` if the board is not in the group.
    fn address_of(&self, board: &[u8]) -> Option<Address>;

    fn board_at(&self, address: Address) -> Perm;

    /// Sets of tiles such that the boards of one part differ only within each set.
    fn interchangeable_tiles(&self, part: Part) -> Vec<Vec<usize>>;

    /// Fills in the edges by which a move leads into `shard`: one for each coset of its source.
    fn fill_edges(&self, shard: usize, gather: &Perm, edges: &mut [Edge]);

    /// Builds the tables for permuting blocks.
    fn permuter(&self, backend: Backend, resources: &Resources) -> Result<Box<dyn Permuter>, Stop>;

    /// For each move, the shard that it takes to this one.
    fn sources_of(&self, shard: usize, moves: &[Perm]) -> Vec<usize> {
        let cosets_per_shard = self.sizes().cosets_per_shard;
        let coset = shard * cosets_per_shard;
        let board = self.board_at(Address { coset, bit: 0 });
        let source_under = |gather: &Perm| {
            let before = self.address_of(&board.then(&gather.inverse()));
            before.expect("a move stays in its group").coset / cosets_per_shard
        };
        moves.iter().map(source_under).collect()
    }
}

/// The sweep's inner loop.
pub(super) trait Permuter: Send + Sync {
    /// ORs the source's bits, permuted, into the target.
    fn or_permuted(&self, target: &mut [u8], source: Source);
}

/// A block to be ORed into another.
pub(super) struct Source<'a> {
    pub(super) bits: &'a [u8],
    pub(super) bit_permutation: u32,
    /// A block that is needed soon, to be prefetched.
    pub(super) upcoming: &'a [u8],
}

/// Asks for every cache line of a block.
pub(super) fn prefetch_block(block: &[u8]) {
    block.iter().step_by(CACHE_LINE_BYTES).for_each(prefetch);
}

/// Where one move takes a coset's boards.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Edge {
    /// The coset that they arrive in, numbered within its shard.
    pub(super) target: u32,
    /// How their bits are permuted on the way, in the layout's own numbering.
    pub(super) bit_permutation: u32,
}

/// Where a board is in a layout. The cosets are numbered through all shards.
#[derive(Clone, Copy)]
pub(super) struct Address {
    pub(super) coset: usize,
    pub(super) bit: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Shard,
    Coset,
}

#[derive(Clone, Copy)]
pub(super) struct Sizes {
    pub(super) shards: usize,
    pub(super) cosets_per_shard: usize,
    pub(super) boards_per_coset: usize,
    pub(super) block: BlockShape,
    /// What the layout's [`Permuter`] takes.
    pub(super) table_bytes: usize,
}

impl Sizes {
    pub(super) fn boards_per_shard(&self) -> u64 {
        self.cosets_per_shard as u64 * self.boards_per_coset as u64
    }

    pub(super) fn boards(&self) -> u64 {
        self.shards as u64 * self.boards_per_shard()
    }

    pub(super) fn bitmap_bytes_per_shard(&self) -> usize {
        self.cosets_per_shard * self.block.bytes()
    }
}

/// A block is a matrix of bits. Each row is padded to a power of two bytes, and the block to whole
/// words.
#[derive(Clone, Copy)]
pub(super) struct BlockShape {
    pub(super) rows: usize,
    pub(super) columns: usize,
}

impl BlockShape {
    /// The bits that are not padding.
    pub(super) fn bits(self) -> usize {
        self.rows * self.columns
    }

    pub(super) fn row_bytes(self) -> usize {
        self.columns.div_ceil(8).next_power_of_two()
    }

    pub(super) fn bytes(self) -> usize {
        (self.rows * self.row_bytes()).next_multiple_of(size_of::<u64>())
    }

    pub(super) fn bit_at(self, row: usize, column: usize) -> usize {
        row * 8 * self.row_bytes() + column
    }

    pub(super) fn row_and_column(self, bit: usize) -> (usize, usize) {
        let row_bits = 8 * self.row_bytes();
        (bit / row_bits, bit % row_bits)
    }
}

/// How finely the cosets are cut into shards.
///
/// The leading digits of a coset's number say where the first few tiles are. A move takes all
/// boards that agree on those to boards that agree too, so any number of leading digits can serve
/// as the number of a shard.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    /// A shard of this many bytes is cut no further.
    pub(super) small_bytes: usize,
    /// Nor is one whose parts would be more than this many in all...
    pub(super) most_shards: usize,
    /// ...unless it has more bytes than this.
    pub(super) most_bytes: usize,
}

impl Cut {
    /// Small shards stay in a cache while they are made, and few of them need a second copy. But
    /// the schedule takes quadratic time in their number.
    pub(super) const IN_MEMORY: Self = Self {
        small_bytes: 512 << 10,
        most_shards: 4096,
        most_bytes: usize::MAX,
    };

    /// Each shard of each level is a file to be synced, so there are as few as will keep a small
    /// cluster busy and fit a small memory.
    pub(super) const ON_DISK: Self = Self {
        small_bytes: 512 << 10,
        most_shards: 256,
        most_bytes: 128 << 20,
    };

    /// How many of the digits with these radices number the shards of a bitmap.
    fn digits(self, radices: &[usize], bitmap_bytes: usize) -> usize {
        let mut shards = 1;
        for (digits, radix) in radices.iter().enumerate() {
            let bytes = bitmap_bytes / shards;
            let is_worth_cutting = bytes > self.small_bytes && shards * radix <= self.most_shards;
            if !is_worth_cutting && bytes <= self.most_bytes {
                return digits;
            }
            shards *= radix;
        }
        radices.len()
    }
}
