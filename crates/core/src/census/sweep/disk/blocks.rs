//! The contents of a shard's file: each block in the shortest of three forms.
//!
//! In most levels nearly all bits are clear, or nearly all are set. So, as in a Roaring bitmap, a
//! block with few exceptions is written as a list of them.

use std::io::{self, Read, Write};

use super::file::{Fault, Reader, Writer, bytes, number, write_number};
use crate::census::sweep::layout::Sizes;
use crate::census::sweep::levels::Version;
use crate::census::sweep::shard::{Block, Shard, Summary, Wanted, differences, flip_bit};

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

    /// The most that a shard's contents can take.
    pub(super) fn most_bytes(sizes: &Sizes) -> u64 {
        (VERSION_BYTES + sizes.cosets_per_shard * (SUMMARY_BYTES + sizes.block.bytes())) as u64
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
        write_number(out, version.shard as u64)?;
        write_number(out, version.distance as u64)?;
        for (coset, &summary) in shard.summaries().iter().enumerate() {
            out.write_all(&summary.boards.to_le_bytes())?;
            out.write_all(&[summary.has_changed.into()])?;
            match self.form_of(summary) {
                Form::Absent => {}
                Form::List { base, .. } => differences(shard.block(coset), base)
                    .try_for_each(|bit| out.write_all(&(bit as u16).to_le_bytes()))?,
                Form::Bits => out.write_all(shard.block(coset))?,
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
        let mut bits = self.empty.clone();
        let mut list = self.empty.clone();
        for coset in 0..self.sizes.cosets_per_shard {
            let [low, high, has_changed] = bytes(input)?;
            let summary = Summary {
                boards: u16::from_le_bytes([low, high]),
                has_changed: has_changed != 0,
            };
            let is_wanted = wanted.includes(summary);
            match self.form_of(summary) {
                Form::Absent => {}
                Form::List { base, exceptions } => {
                    let list = &mut list[..exceptions * size_of::<u16>()];
                    input.read_exact(list)?;
                    if is_wanted {
                        bits.copy_from_slice(base);
                        flip_listed(&mut bits, list)?;
                    }
                }
                Form::Bits => input.read_exact(&mut bits)?,
            }
            if is_wanted {
                visit(Block {
                    coset,
                    summary,
                    bits: &bits,
                    upcoming: &[],
                });
            }
        }
        Ok(())
    }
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
