//! The contents of a shard's file: each block in the shortest of three forms.
//!
//! In most levels nearly all bits are clear, or nearly all are set. So, as in a Roaring bitmap, a
//! block with few exceptions is written as a list of them.

use std::io::{self, BufRead, Read};

use super::file::{Fault, Reader, Writer, bytes, number};
use crate::census::sweep::layout::Sizes;
use crate::census::sweep::levels::Version;
use crate::census::sweep::shard::{Block, Shard, Summary, Wanted, flip_bit, for_each_difference};

/// A list is slower to read than bits are, so it is used only where it takes at most half the
/// space: that is, with this many bytes of the block for each two-byte exception.
const BLOCK_BYTES_PER_EXCEPTION: usize = 4;
const VERSION_BYTES: usize = 16;
const SUMMARY_BYTES: usize = 3;

pub(super) struct BlockCodec {
    sizes: Sizes,
    /// A block with no bit set, and one with every bit but the padding.
    empty: Vec<u8>,
    full: Vec<u8>,
}

enum Form<'a> {
    /// Its summary says all.
    Absent,
    /// The `exceptions` bits in which it differs from `base`.
    List {
        base: &'a [u8],
        exceptions: usize,
    },
    Bits,
}

impl BlockCodec {
    pub(super) fn new(sizes: Sizes) -> Self {
        let block = sizes.block;
        let empty = vec![0; block.bytes()];
        let mut full = empty.clone();
        for row in 0..block.rows {
            for column in 0..block.columns {
                flip_bit(&mut full, block.bit_at(row, column));
            }
        }
        Self { sizes, empty, full }
    }

    /// The most that the contents of all shards can take, if they have at most `exceptions` bits
    /// set, or at most that many clear.
    pub(super) fn most_bytes(sizes: &Sizes, exceptions: u64) -> u64 {
        let shards = sizes.shards as u64;
        let for_summaries = (VERSION_BYTES + sizes.cosets_per_shard * SUMMARY_BYTES) as u64;
        let as_bits = shards * sizes.bitmap_bytes_per_shard() as u64;
        shards * for_summaries + as_bits.min(exceptions * BLOCK_BYTES_PER_EXCEPTION as u64)
    }

    fn form_of(&self, summary: Summary) -> Form<'_> {
        let set = usize::from(summary.boards);
        let (base, exceptions) = match set.abs_diff(self.sizes.block.bits()) {
            clear if clear < set => (&self.full, clear),
            _ => (&self.empty, set),
        };
        if !summary.has_bits(&self.sizes) {
            Form::Absent
        } else if exceptions * BLOCK_BYTES_PER_EXCEPTION <= base.len() {
            Form::List { base, exceptions }
        } else {
            Form::Bits
        }
    }

    pub(super) fn write(
        &self,
        out: &mut Writer,
        version: Version,
        shard: &Shard,
    ) -> io::Result<()> {
        out.number(version.shard as u64)?;
        out.number(version.distance as u64)?;
        let mut list = Vec::new();
        for (coset, &summary) in shard.summaries().iter().enumerate() {
            out.bytes(&summary.boards.to_le_bytes())?;
            out.bytes(&[summary.has_changed.into()])?;
            match self.form_of(summary) {
                Form::Absent => {}
                Form::List { base, .. } => {
                    list.clear();
                    for_each_difference(shard.block(coset), base, |bit| {
                        list.push((bit as u16).to_le_bytes());
                    });
                    out.bytes(list.as_flattened())?;
                }
                Form::Bits => out.bytes(shard.block(coset))?,
            }
        }
        Ok(())
    }

    pub(super) fn read(
        &self,
        input: &mut Reader,
        version: Version,
        wanted: Wanted,
        visit: &mut dyn FnMut(Block),
    ) -> Result<(), Fault> {
        if [number(input)?, number(input)?] != [version.shard as u64, version.distance as u64] {
            return Err(Fault::Damaged);
        }
        let mut unpacked = self.empty.clone();
        for coset in 0..self.sizes.cosets_per_shard {
            let [low, high, has_changed] = bytes(input)?;
            let summary = Summary {
                boards: u16::from_le_bytes([low, high]),
                has_changed: has_changed != 0,
            };
            let form = self.form_of(summary);
            let len = match form {
                Form::Absent => 0,
                Form::List { exceptions, .. } => exceptions * size_of::<u16>(),
                Form::Bits => unpacked.len(),
            };
            with_next(input, len, |stored| {
                if !wanted.includes(summary) {
                    return Ok(());
                }
                let bits = match form {
                    Form::List { base, .. } => {
                        unpacked.copy_from_slice(base);
                        flip_listed(&mut unpacked, stored)?;
                        &unpacked
                    }
                    Form::Absent | Form::Bits => stored,
                };
                visit(Block {
                    coset,
                    summary,
                    bits,
                    upcoming: &[],
                });
                Ok(())
            })?;
        }
        Ok(())
    }
}

/// Hands on the next `len` bytes, without a copy if the reader's buffer has them all.
fn with_next(
    input: &mut Reader,
    len: usize,
    work: impl FnOnce(&[u8]) -> Result<(), Fault>,
) -> Result<(), Fault> {
    if let Some(bytes) = input.buffer().get(..len) {
        work(bytes)?;
        input.consume(len);
        return Ok(());
    }
    let mut bytes = vec![0; len];
    input.read_exact(&mut bytes)?;
    work(&bytes)
}

fn flip_listed(block: &mut [u8], list: &[u8]) -> Result<(), Fault> {
    for &bytes in list.as_chunks().0 {
        let bit = usize::from(u16::from_le_bytes(bytes));
        if bit / 8 >= block.len() {
            return Err(Fault::Damaged);
        }
        flip_bit(block, bit);
    }
    Ok(())
}
