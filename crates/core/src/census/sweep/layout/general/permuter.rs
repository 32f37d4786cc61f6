//! Permuting a block of the general layout: each row comes from one other, by a vector gather of
//! 64 bits at a time.

use super::digits::{Digit, element_numbered, number_of_product};
use super::shape::Shape;
use crate::budget::{Pages, Resources};
use crate::census::sweep::layout::{Permuter, Source, prefetch_block};
use crate::error::Stop;
use crate::perm::Perm;
use crate::perm::vector::{Backend, Vector, WIDE_BYTES, vectorized};

/// The elements whose row sources are one thread's job.
const ELEMENTS_PER_JOB: usize = 256;

pub(super) struct RowGatherer {
    backend: Backend,
    shape: Shape,
    /// By element of the block's subgroup, and then by row.
    row_sources: Pages<RowSource>,
    /// By element of the row's subgroup, and then by word of a row.
    word_sources: Pages<WordSource>,
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct RowSource {
    row: u8,
    /// The element of the row's subgroup that permutes its bits on the way.
    element: u8,
}

/// For each of 64 bits: the byte of the source row that it comes from, and the bit of that byte.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct WordSource {
    bytes: [u8; WIDE_BYTES],
    masks: [u8; WIDE_BYTES],
}

fn all_row_sources(
    digits: &[Digit],
    shape: Shape,
    cells: usize,
    resources: &Resources,
) -> Result<Pages<RowSource>, Stop> {
    let digits = &digits[shape.first_row_link..];
    let at_column_0 = |row| element_numbered(digits, row * shape.block.columns, cells);
    let rows: Vec<Perm> = (0..shape.block.rows).map(at_column_0).collect();
    let mut sources = Pages::zeroed(shape.row_sources(), &resources.ledger)?;
    let job_len = ELEMENTS_PER_JOB * shape.block.rows;
    let workers = &resources.workers;
    workers.for_each_chunk(&mut sources, job_len, |job, sources| {
        for (number, sources) in
            (job * ELEMENTS_PER_JOB..).zip(sources.chunks_mut(shape.block.rows))
        {
            let element = element_numbered(digits, number, cells);
            for (source, row) in sources.iter_mut().zip(&rows) {
                let product = number_of_product(digits, &element, row);
                *source = RowSource {
                    row: (product / shape.block.columns) as u8,
                    element: (product % shape.block.columns) as u8,
                };
            }
        }
        resources.clock.check()
    })?;
    Ok(sources)
}

fn all_word_sources(
    digits: &[Digit],
    shape: Shape,
    cells: usize,
    resources: &Resources,
) -> Result<Pages<WordSource>, Stop> {
    let digits = &digits[shape.first_column_link..];
    let elements: Vec<Perm> = (0..shape.block.columns)
        .map(|number| element_numbered(digits, number, cells))
        .collect();
    let len = shape.block.columns * shape.words_per_row();
    let mut sources = Pages::<WordSource>::zeroed(len, &resources.ledger)?;
    for (element, words) in elements
        .iter()
        .zip(sources.chunks_mut(shape.words_per_row()))
    {
        for (bit, column) in elements.iter().enumerate() {
            let source_bit = number_of_product(digits, element, column);
            words[bit / 64].bytes[bit % 64] = (source_bit / 8) as u8;
            words[bit / 64].masks[bit % 64] = 1 << (source_bit % 8);
        }
    }
    Ok(sources)
}

impl RowGatherer {
    pub(super) fn new(
        digits: &[Digit],
        shape: Shape,
        cells: usize,
        backend: Backend,
        resources: &Resources,
    ) -> Result<Self, Stop> {
        Ok(Self {
            backend,
            shape,
            row_sources: all_row_sources(digits, shape, cells, resources)?,
            word_sources: all_word_sources(digits, shape, cells, resources)?,
        })
    }

    pub(super) fn bytes(shape: Shape) -> usize {
        let word_sources = shape.block.columns * shape.words_per_row();
        shape.row_sources() * size_of::<RowSource>() + word_sources * size_of::<WordSource>()
    }

    /// [`or_permuted`](Permuter::or_permuted) for rows of `ROW` bytes, which a gather takes as `PADDED` bytes.
    #[inline(always)]
    fn or_rows<const ROW: usize, const PADDED: usize>(
        &self,
        vector: impl Vector,
        target: &mut [u8],
        source: &Source,
    ) {
        let rows = self.shape.block.rows;
        let row_sources = &self.row_sources[source.bit_permutation as usize * rows..][..rows];
        let word_sources = &self.word_sources[..];
        let words_per_row = ROW.div_ceil(size_of::<u64>());
        let source_rows = source.bits.as_chunks::<ROW>().0;
        for (target_row, from) in target.as_chunks_mut::<ROW>().0.iter_mut().zip(row_sources) {
            let mut source_row = [0; PADDED];
            source_row[..ROW].copy_from_slice(&source_rows[usize::from(from.row)]);
            let first_word = usize::from(from.element) * words_per_row;
            let words = &word_sources[first_word..][..words_per_row];
            for (target_bytes, word) in target_row.chunks_mut(size_of::<u64>()).zip(words) {
                let bytes = vector.gather_wide(&source_row, &word.bytes);
                or_into(target_bytes, vector.test_bits(&bytes, &word.masks));
            }
        }
    }
}

/// ORs the low bytes of a word into up to eight.
#[inline(always)]
fn or_into(bytes: &mut [u8], word: u64) {
    let mut old = [0; 8];
    old[..bytes.len()].copy_from_slice(bytes);
    let new = (u64::from_le_bytes(old) | word).to_le_bytes();
    bytes.copy_from_slice(&new[..bytes.len()]);
}

impl Permuter for RowGatherer {
    fn or_permuted(&self, target: &mut [u8], source: Source) {
        prefetch_block(source.upcoming);
        vectorized!(self.backend, |vector| match self.shape.block.row_bytes() {
            1 => self.or_rows::<1, 16>(vector, target, &source),
            2 => self.or_rows::<2, 16>(vector, target, &source),
            4 => self.or_rows::<4, 16>(vector, target, &source),
            8 => self.or_rows::<8, 16>(vector, target, &source),
            16 => self.or_rows::<16, 16>(vector, target, &source),
            32 => self.or_rows::<32, 32>(vector, target, &source),
            _ => unreachable!("a row has at most 256 bits"),
        });
    }
}
