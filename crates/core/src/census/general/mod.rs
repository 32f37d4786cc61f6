//! The sweep's layout for any group: boards are numbered by the stabiliser chain.
//!
//! A board stands for the element that takes each cell to where that cell's first tile now is. The
//! upper digits of that element's number are its coset, the middle ones its row in the coset's
//! block, and the lowest its column.
//!
//! The links of the rows and columns are a subgroup, and a move permutes a block's bits by
//! multiplying with one of its elements. The links of the columns are a subgroup of that. So each
//! row comes whole from one other row, with its bits permuted by an element of the small subgroup.
//! A vector gather does that for 64 bits at a time.
//!
//! It usually takes 2 to 4 bits a board, as every block needs a spare, and it moves fewer bits in a
//! shuffle than the symmetric layout. So it is used only where that does not apply.

mod digits;
mod shape;

use digits::{Digit, element_numbered, number_of_product};
use shape::Shape;

use super::layout::{Address, Edge, Layout, Plan, Setting, Source};
use crate::budget::{Pages, Resources};
use crate::error::Stop;
use crate::group::Chain;
use crate::perm::vector::{Backend, Vector, WIDE_BYTES, prefetch, vectorized};
use crate::perm::{Perm, Tile, orbits};
use crate::puzzle::Puzzle;

/// The elements whose row sources are one thread's job.
const ELEMENTS_PER_JOB: usize = 256;

pub(super) struct GeneralLayout {
    backend: Backend,
    start: Box<[Tile]>,
    moves: Vec<Perm>,
    /// The whole chain.
    digits: Vec<Digit>,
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
    let at_column_0 = |row| element_numbered(digits, row * shape.columns, cells);
    let rows: Vec<Perm> = (0..shape.rows).map(at_column_0).collect();
    let mut sources = Pages::zeroed(shape.row_sources(), &resources.ledger)?;
    let job_len = ELEMENTS_PER_JOB * shape.rows;
    let workers = &resources.workers;
    workers.for_each_chunk(&mut sources, job_len, |job, sources| {
        for (number, sources) in (job * ELEMENTS_PER_JOB..).zip(sources.chunks_mut(shape.rows)) {
            let element = element_numbered(digits, number, cells);
            for (source, row) in sources.iter_mut().zip(&rows) {
                let product = number_of_product(digits, &element, row);
                *source = RowSource {
                    row: (product / shape.columns) as u8,
                    element: (product % shape.columns) as u8,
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
    let elements: Vec<Perm> = (0..shape.columns)
        .map(|number| element_numbered(digits, number, cells))
        .collect();
    let len = shape.columns * shape.words_per_row();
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

impl GeneralLayout {
    /// [`pull`](Layout::pull) for rows of `ROW` bytes, which a gather takes as `PADDED` bytes.
    #[inline(always)]
    fn pull_rows<const ROW: usize, const PADDED: usize>(
        &self,
        vector: impl Vector,
        target: &mut [u8],
        source: &Source,
    ) {
        let rows = self.shape.rows;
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

impl Layout for GeneralLayout {
    fn plan(puzzle: &Puzzle, chain: &Chain) -> Plan {
        let shape = Shape::new(chain, puzzle.move_names().len());
        let table_bytes = shape.row_sources() * size_of::<RowSource>()
            + shape.columns * shape.words_per_row() * size_of::<WordSource>();
        Plan::in_one_wave(shape.cosets, shape.block_bytes(), table_bytes)
    }

    fn new(setting: &Setting) -> Result<Self, Stop> {
        let moves = setting.puzzle.perms();
        let cells = setting.puzzle.cells();
        let shape = Shape::new(setting.chain, moves.len());
        let digits: Vec<Digit> = setting.chain.links.iter().map(Digit::of).collect();
        Ok(Self {
            backend: setting.backend,
            start: setting.numbered_start(),
            moves,
            row_sources: all_row_sources(&digits, shape, cells, setting.resources)?,
            word_sources: all_word_sources(&digits, shape, cells, setting.resources)?,
            digits,
            shape,
        })
    }

    fn start(&self) -> Address {
        Address { coset: 0, bit: 0 }
    }

    fn board_at(&self, address: Address) -> Box<[Tile]> {
        let row_bits = 8 * self.shape.row_bytes();
        let (row, column) = (address.bit / row_bits, address.bit % row_bits);
        let number = (address.coset * self.shape.rows + row) * self.shape.columns + column;
        let destinations = element_numbered(&self.digits, number, self.start.len());
        destinations.inverse().apply(&self.start)
    }

    fn interchangeable_tiles(&self) -> Vec<Vec<Tile>> {
        let lower = self.digits[self.shape.first_row_link..].iter();
        let generators: Vec<Perm> = lower.flat_map(|digit| digit.elements.clone()).collect();
        let mut sets = Vec::new();
        for orbit in orbits(self.start.len(), &generators) {
            if orbit.len() > 1 {
                let mut tiles: Vec<Tile> = orbit.iter().map(|&cell| self.start[cell]).collect();
                tiles.sort_unstable();
                sets.push(tiles);
            }
        }
        sets
    }

    fn moves(&self) -> &[Perm] {
        &self.moves
    }

    fn edges(&self, coset: usize, moves: &[Perm], edges: &mut [Edge]) {
        let upper = &self.digits[..self.shape.first_row_link];
        let at_bit_0 = element_numbered(upper, coset, self.start.len());
        for (edge, gather) in edges.iter_mut().zip(moves) {
            // A gather says where each tile came from, so this is the board before the move.
            let before = number_of_product(&self.digits, gather, &at_bit_0);
            *edge = Edge {
                source_coset: (before / self.shape.boards()) as u32,
                bit_permutation: (before % self.shape.boards()) as u32,
            };
        }
    }

    fn pull(&self, target: &mut [u8], source: Source) {
        source.upcoming.iter().step_by(64).for_each(prefetch);
        vectorized!(self.backend, |vector| match self.shape.row_bytes() {
            1 => self.pull_rows::<1, 16>(vector, target, &source),
            2 => self.pull_rows::<2, 16>(vector, target, &source),
            4 => self.pull_rows::<4, 16>(vector, target, &source),
            8 => self.pull_rows::<8, 16>(vector, target, &source),
            16 => self.pull_rows::<16, 16>(vector, target, &source),
            32 => self.pull_rows::<32, 32>(vector, target, &source),
            _ => unreachable!("a row has at most 256 bits"),
        });
    }
}
