//! One shard's part of the bitmap, while it is in memory.
//!
//! Most blocks are empty for the first half of a census, and full at its end. The bits of those
//! are neither copied nor cleared: a block's bits mean something only if it is partly full, or was
//! filled by the last level.

use std::sync::Mutex;

use super::layout::Sizes;
use crate::budget::{Lease, Ledger, Pages};
use crate::error::Stop;
use crate::perm::ones;
use crate::perm::vector::{Backend, vectorized};

const PAGE_BYTES: usize = 4096;

/// What a shard keeps about a coset, beside its block.
#[derive(Clone, Copy, Default)]
pub(super) struct Summary {
    /// How many bits are set.
    pub(super) boards: u16,
    /// Whether the level that made the shard set any.
    pub(super) has_changed: bool,
}

impl Summary {
    /// Whether its block's bits mean something.
    pub(super) fn has_bits(self, sizes: &Sizes) -> bool {
        self.has_changed || (1..sizes.boards_per_coset).contains(&self.boards.into())
    }
}

/// Which blocks of a shard are to be read.
#[derive(Clone, Copy)]
pub(super) enum Wanted {
    NotEmpty,
    Changed,
}

impl Wanted {
    pub(super) fn includes(self, summary: Summary) -> bool {
        match self {
            Self::NotEmpty => summary.boards > 0,
            Self::Changed => summary.has_changed,
        }
    }
}

/// A block as it is read.
pub(super) struct Block<'a> {
    /// Within its shard.
    pub(super) coset: usize,
    pub(super) summary: Summary,
    /// See [`Summary::has_bits`].
    pub(super) bits: &'a [u8],
    /// The block that is read next, if it is worth prefetching.
    pub(super) upcoming: &'a [u8],
}

pub(super) struct Shard {
    sizes: Sizes,
    bits: Pages<u8>,
    /// By coset. Until [`recount`](Self::recount), a block has changed if it may have.
    summaries: Vec<Summary>,
    _lease: Lease,
}

impl Shard {
    /// The memory that one takes.
    pub(super) fn bytes(sizes: &Sizes) -> usize {
        let for_bits = sizes.bitmap_bytes_per_shard().next_multiple_of(PAGE_BYTES);
        for_bits + sizes.cosets_per_shard * size_of::<Summary>()
    }

    fn new(sizes: Sizes, ledger: &Ledger) -> Result<Self, Stop> {
        let bitmap_bytes = sizes.bitmap_bytes_per_shard();
        Ok(Self {
            sizes,
            _lease: ledger.lease(Self::bytes(&sizes) - bitmap_bytes)?,
            bits: Pages::zeroed(bitmap_bytes, ledger)?,
            summaries: vec![Summary::default(); sizes.cosets_per_shard],
        })
    }

    pub(super) fn summaries(&self) -> &[Summary] {
        &self.summaries
    }

    pub(super) fn block(&self, coset: usize) -> &[u8] {
        let bytes = self.sizes.block.bytes();
        &self.bits[coset * bytes..][..bytes]
    }

    fn block_mut(&mut self, coset: usize) -> &mut [u8] {
        let bytes = self.sizes.block.bytes();
        &mut self.bits[coset * bytes..][..bytes]
    }

    /// Visits some of the blocks, in order.
    pub(super) fn read(&self, wanted: Wanted, visit: &mut dyn FnMut(Block)) {
        let is_wanted = |&coset: &usize| wanted.includes(self.summaries[coset]);
        let mut cosets = (0..self.summaries.len()).filter(is_wanted).peekable();
        while let Some(coset) = cosets.next() {
            visit(Block {
                coset,
                summary: self.summaries[coset],
                bits: self.block(coset),
                upcoming: cosets.peek().map_or(&[], |&next| self.block(next)),
            });
        }
    }

    /// Takes a block over from the shard's last version.
    pub(super) fn inherit(&mut self, old: &Block) {
        let summary = Summary {
            has_changed: false,
            ..old.summary
        };
        self.summaries[old.coset] = summary;
        if summary.has_bits(&self.sizes) {
            self.block_mut(old.coset).copy_from_slice(old.bits);
        }
    }

    /// A block in which bits are to be set, or `None` if it is full.
    pub(super) fn open(&mut self, coset: usize) -> Option<&mut [u8]> {
        let summary = self.summaries[coset];
        if usize::from(summary.boards) == self.sizes.boards_per_coset {
            return None;
        }
        if !summary.has_bits(&self.sizes) {
            self.block_mut(coset).fill(0);
        }
        self.summaries[coset].has_changed = true;
        Some(self.block_mut(coset))
    }

    /// Counts the bits of the blocks that were opened, and gives how many of them are new.
    pub(super) fn recount(&mut self, backend: Backend) -> u64 {
        let blocks = self.bits.chunks_exact(self.sizes.block.bytes());
        let mut gain = 0;
        for (summary, block) in self.summaries.iter_mut().zip(blocks) {
            if summary.has_changed {
                let boards = vectorized!(backend, |_vector| count_ones(block));
                summary.has_changed = boards > summary.boards;
                gain += u64::from(boards - summary.boards);
                summary.boards = boards;
            }
        }
        gain
    }
}

/// Memory for shards, which is used again and again. The last one given back is the next one taken,
/// since it is the likeliest to be in a cache.
pub(super) struct Spares {
    sizes: Sizes,
    ledger: Ledger,
    free: Mutex<Vec<Shard>>,
}

impl Spares {
    /// It begins with `count` shards. They are mapped together, so that they can share huge pages.
    pub(super) fn new(count: usize, sizes: Sizes, ledger: &Ledger) -> Result<Self, Stop> {
        let shards = (0..count).map(|_| Shard::new(sizes, ledger));
        Ok(Self {
            sizes,
            ledger: ledger.clone(),
            free: Mutex::new(shards.collect::<Result<_, _>>()?),
        })
    }

    /// An empty shard.
    pub(super) fn take(&self) -> Result<Shard, Stop> {
        let Some(mut shard) = self.free.lock().expect("no thread has panicked").pop() else {
            return Shard::new(self.sizes, &self.ledger);
        };
        shard.summaries.fill(Summary::default());
        Ok(shard)
    }

    pub(super) fn give_back(&self, shard: Shard) {
        self.free
            .lock()
            .expect("no thread has panicked")
            .push(shard);
    }
}

/// A block, 64 bits at a time.
#[inline(always)]
fn words(block: &[u8]) -> impl Iterator<Item = u64> {
    let chunks = block.as_chunks().0;
    chunks.iter().map(|&bytes| u64::from_le_bytes(bytes))
}

#[inline(always)]
fn count_ones(block: &[u8]) -> u16 {
    let mut count = 0;
    for word in words(block) {
        count += word.count_ones() as usize;
    }
    count as u16
}

/// Visits the bits in which two blocks differ, ascending.
#[inline(always)]
pub(super) fn for_each_difference(block: &[u8], other: &[u8], mut visit: impl FnMut(usize)) {
    for (number, (word, other)) in words(block).zip(words(other)).enumerate() {
        ones(word ^ other).for_each(|bit| visit(64 * number + bit));
    }
}

pub(super) fn has_bit(block: &[u8], bit: usize) -> bool {
    block[bit / 8] >> (bit % 8) & 1 == 1
}

pub(super) fn flip_bit(block: &mut [u8], bit: usize) {
    block[bit / 8] ^= 1 << (bit % 8);
}
