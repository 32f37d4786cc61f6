//! Which coset and row a board is in.
//!
//! A coset's number has two digits. The high one is the *set* of cells that the column tiles hold.
//! The low one is the *arrangement* of the coset tiles in the other cells.
//!
//! List the positions of the coset tiles and then of the row tiles, and take the Cantor rank. Its
//! last digits are the order of the row tiles, so dividing it by the number of rows gives the
//! arrangement, and the remainder is the row.

use std::ops::Range;

use super::columns::COLUMN_TILES;
use crate::group::Chain;
use crate::perm::ones;
use crate::perm::rank::{factorial, rank, unrank};

/// More cells than this would take dozens of terabytes.
pub(super) const MOST_CELLS: usize = 16;
const MOST_ROW_TILES: usize = 5;

/// A board's inverse: for each tile that moves, its position among the cells that move.
pub(super) type Positions = [u8; MOST_CELLS];

/// How the tiles that move are shared out: coset tiles, then row tiles, then column tiles.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) cells: usize,
    /// In the alternating group, the order of the first two coset tiles follows from the rest, by
    /// parity. Leaving it out of a coset's number halves the memory.
    pub(super) has_unordered_pair: bool,
}

impl Shape {
    pub(super) fn new(cells: usize, chain: &Chain) -> Self {
        let has_two_coset_tiles = cells >= 2 + MOST_ROW_TILES + COLUMN_TILES;
        Self {
            cells,
            has_unordered_pair: has_two_coset_tiles && chain.order() != factorial(cells),
        }
    }

    pub(super) fn column_tiles(self) -> Range<usize> {
        self.cells - COLUMN_TILES..self.cells
    }

    pub(super) fn row_tiles(self) -> Range<usize> {
        let end = self.column_tiles().start;
        end.saturating_sub(MOST_ROW_TILES)..end
    }

    pub(super) fn rows(self) -> usize {
        (1..=self.row_tiles().len()).product()
    }

    pub(super) fn cosets(self) -> f64 {
        let orders = |tiles: usize| (1..=tiles).map(|tile| tile as f64).product::<f64>();
        let cosets = orders(self.cells) / (self.rows() as f64 * orders(COLUMN_TILES));
        match self.has_unordered_pair {
            true => cosets / 2.0,
            false => cosets,
        }
    }

    /// The sets of cells that the column tiles can hold, as bit masks, sorted.
    pub(super) fn column_sets(self) -> Vec<usize> {
        let has_five_cells = |set: &usize| set.count_ones() as usize == COLUMN_TILES;
        (0..1 << self.cells).filter(has_five_cells).collect()
    }
}

/// Cells as a bit mask.
pub(super) fn set_of(cells: impl Iterator<Item = u8>) -> usize {
    cells.fold(0, |set, cell| set | (1 << cell))
}

pub(super) struct Location {
    pub(super) coset: usize,
    pub(super) row: usize,
    /// The rank of the column tiles' order.
    pub(super) column_rank: usize,
}

pub(super) struct Numbering {
    pub(super) shape: Shape,
    /// By number: the set of cells, as a bit mask.
    sets: Vec<usize>,
    /// By bit mask: the set's number.
    set_numbers: Vec<u16>,
    /// By number: the order of the coset and row tiles in the coset's first board.
    arrangements: Vec<Vec<u8>>,
    /// By rank, divided by the number of rows.
    arrangement_numbers: Vec<u32>,
}

impl Numbering {
    /// `sets` has the column sets in the order in which they are to be numbered.
    pub(super) fn new(shape: Shape, sets: Vec<usize>) -> Self {
        let mut set_numbers = vec![0; 1 << shape.cells];
        for (number, &set) in sets.iter().enumerate() {
            set_numbers[set] = number as u16;
        }
        let other_tiles = shape.column_tiles().start;
        let ranks: usize = (1..=other_tiles).product();
        let mut arrangements = Vec::new();
        let mut arrangement_numbers = Vec::new();
        for rank_of_first_row in (0..ranks).step_by(shape.rows()) {
            arrangement_numbers.push(arrangements.len() as u32);
            let arrangement = unrank(rank_of_first_row, other_tiles);
            if !shape.has_unordered_pair || arrangement[0] < arrangement[1] {
                arrangements.push(arrangement);
            }
        }
        Self {
            shape,
            sets,
            set_numbers,
            arrangements,
            arrangement_numbers,
        }
    }

    /// The board of a coset that has its row tiles in order, and its column tiles too.
    pub(super) fn first_board(&self, coset: usize) -> Positions {
        let set = self.sets[coset / self.arrangements.len()] as u64;
        let arrangement = &self.arrangements[coset % self.arrangements.len()];
        let mut other_cells = Positions::default();
        for (other_cell, cell) in other_cells.iter_mut().zip(ones(!set)) {
            *other_cell = cell as u8;
        }
        let of_other_tiles = arrangement.iter().map(|&at| other_cells[usize::from(at)]);
        let of_column_tiles = ones(set).map(|cell| cell as u8);
        let mut positions = Positions::default();
        for (position, cell) in positions
            .iter_mut()
            .zip(of_other_tiles.chain(of_column_tiles))
        {
            *position = cell;
        }
        positions
    }

    pub(super) fn locate(&self, mut positions: Positions) -> Location {
        if self.shape.has_unordered_pair {
            positions[..2].sort_unstable();
        }
        let column_tiles = self.shape.column_tiles();
        let rank_of_others: usize = rank(&positions[..column_tiles.start]);
        let of_column_tiles = &positions[column_tiles];
        let rows = self.shape.rows();
        let set = self.set_numbers[set_of(of_column_tiles.iter().copied())];
        let arrangement = self.arrangement_numbers[rank_of_others / rows];
        Location {
            coset: usize::from(set) * self.arrangements.len() + arrangement as usize,
            row: rank_of_others % rows,
            column_rank: rank(of_column_tiles),
        }
    }
}
