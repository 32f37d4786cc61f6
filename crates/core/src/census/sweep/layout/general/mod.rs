//! The sweep's layout for any group: boards are numbered by a stabiliser chain.
//!
//! A board's inverse is the element that takes each cell to where that cell's first tile now is.
//! The upper digits of that element's number are its coset, the middle ones its row in the coset's
//! block, and the lowest its column.
//!
//! The links of the rows and columns are a subgroup, and a move permutes a block's bits by
//! multiplying with one of its elements. The links of the columns are a subgroup of that. So each
//! row comes whole from one other row, with its bits permuted by an element of the small subgroup.
//!
//! Its rows may be half padding, and it moves fewer bits in a shuffle than the symmetric layout. So
//! it is used only where that does not apply.

mod digits;
mod permuter;
mod shape;

use digits::{Digit, canonical_digits, element_numbered, number_of, number_of_product};
use permuter::RowGatherer;
use shape::Shape;

use super::{Address, Cut, Edge, Layout, Part, Permuter, Sizes};
use crate::budget::Resources;
use crate::error::Stop;
use crate::group::Chain;
use crate::perm::vector::Backend;
use crate::perm::{Perm, orbits};
use crate::puzzle::Puzzle;

pub(in crate::census::sweep) struct GeneralLayout {
    sizes: Sizes,
    cells: usize,
    /// The whole chain.
    digits: Vec<Digit>,
    shape: Shape,
    /// How many of the digits number a shard.
    shard_digits: usize,
}

impl GeneralLayout {
    pub(in crate::census::sweep) fn new(moves: &[Perm], chain: &Chain, cut: Cut) -> Self {
        let cells = moves[0].len();
        let digits = canonical_digits(chain, cells);
        let radices: Vec<usize> = digits.iter().map(Digit::radix).collect();
        let shape = Shape::new(&radices, moves.len());
        let of_cosets = &radices[..shape.first_row_link];
        let shard_digits = cut.digits(of_cosets, shape.cosets * shape.block.bytes());
        let shards = radices[..shard_digits].iter().product();
        Self {
            sizes: Sizes {
                shards,
                cosets_per_shard: shape.cosets / shards,
                boards_per_coset: shape.block.bits(),
                block: shape.block,
                table_bytes: RowGatherer::bytes(shape),
            },
            cells,
            digits,
            shape,
            shard_digits,
        }
    }
}

impl Layout for GeneralLayout {
    fn sizes(&self) -> Sizes {
        self.sizes
    }

    fn address_of(&self, board: &[u8]) -> Option<Address> {
        let mut inverse = [0; Puzzle::MAX_CELLS];
        for (cell, &tile) in board.iter().enumerate() {
            inverse[usize::from(tile)] = cell as u8;
        }
        let number = number_of(&self.digits, &mut inverse[..self.cells])?;
        let block = self.shape.block;
        let in_block = number % block.bits();
        Some(Address {
            coset: number / block.bits(),
            bit: block.bit_at(in_block / block.columns, in_block % block.columns),
        })
    }

    fn board_at(&self, address: Address) -> Perm {
        let block = self.shape.block;
        let (row, column) = block.row_and_column(address.bit);
        let number = (address.coset * block.rows + row) * block.columns + column;
        element_numbered(&self.digits, number, self.cells).inverse()
    }

    fn interchangeable_tiles(&self, part: Part) -> Vec<Vec<usize>> {
        let lower = match part {
            Part::Shard => &self.digits[self.shard_digits..],
            Part::Coset => &self.digits[self.shape.first_row_link..],
        };
        let generators: Vec<Perm> = lower.iter().flat_map(|it| it.elements.clone()).collect();
        orbits(self.cells, &generators)
    }

    fn fill_edges(&self, shard: usize, gather: &Perm, edges: &mut [Edge]) {
        let of_cosets = &self.digits[..self.shape.first_row_link];
        let cosets = self.sizes.cosets_per_shard;
        let boards = self.sizes.boards_per_coset;
        for target in 0..cosets {
            let at_bit_0 = element_numbered(of_cosets, shard * cosets + target, self.cells);
            // A gather says where each tile came from, so this is the board before the move.
            let before = number_of_product(&self.digits, gather, &at_bit_0);
            edges[before / boards % cosets] = Edge {
                target: target as u32,
                bit_permutation: (before % boards) as u32,
            };
        }
    }

    fn permuter(&self, backend: Backend, resources: &Resources) -> Result<Box<dyn Permuter>, Stop> {
        let permuter = RowGatherer::new(&self.digits, self.shape, self.cells, backend, resources)?;
        Ok(Box::new(permuter))
    }
}
