//! Which coset, row and column a board is in.
//!
//! A coset's number has two parts. The high one is the *placement*: where each coset tile is. Its
//! digits are a Lehmer code, each being a tile's position among those that earlier tiles left free.
//! The low one is the *split*: which five of the cells that are still free hold the column tiles.

use std::ops::Range;

use super::columns::COLUMN_TILES;
use crate::perm::ones;
use crate::perm::rank::rank;

/// A sweep has fewer boards than the alternating group on more cells than this.
const MOST_CELLS: usize = 16;
const MOST_ROW_TILES: usize = 5;
const MOST_BLOCK_TILES: usize = MOST_ROW_TILES + COLUMN_TILES;

/// A board's inverse: for each tile that moves, its position among the cells that move.
pub(super) type Positions = [u8; MOST_CELLS];
/// For each row tile and then each column tile, its position among the cells that a placement
/// leaves free.
pub(super) type Order = [u8; MOST_BLOCK_TILES];

/// Where a board is among those of its placement.
pub(super) struct Location {
    pub(super) split: usize,
    /// The ranks of the row tiles' order, and of the column tiles'.
    pub(super) row: usize,
    pub(super) column_rank: usize,
}

/// The tiles that move are the coset tiles, then the row tiles, and then the column tiles.
pub(super) struct Numbering {
    pub(super) cells: usize,
    pub(super) coset_tiles: usize,
    /// In the alternating group, the order of the first two coset tiles follows from the rest, by
    /// parity. One digit for the pair of their cells halves the memory.
    pub(super) has_unordered_pair: bool,
    /// By split: the order that has its row tiles ascending, and its column tiles too.
    pub(super) first_orders: Vec<Order>,
    /// By the bit mask of the column tiles' positions: the split.
    splits: Vec<u8>,
}

impl Numbering {
    pub(super) fn new(cells: usize, is_alternating: bool) -> Self {
        assert!(cells <= MOST_CELLS, "the sweep's limit rules this out");
        let block_tiles = cells.min(MOST_BLOCK_TILES);
        let all_free = (1u64 << block_tiles) - 1;
        let mut first_orders = Vec::new();
        let mut splits = vec![0; 1 << block_tiles];
        for mask in (0..=all_free).filter(|mask| mask.count_ones() as usize == COLUMN_TILES) {
            splits[mask as usize] = first_orders.len() as u8;
            let mut order = Order::default();
            fill(&mut order, ones(all_free & !mask).chain(ones(mask)));
            first_orders.push(order);
        }
        let coset_tiles = cells - block_tiles;
        Self {
            cells,
            coset_tiles,
            has_unordered_pair: is_alternating && coset_tiles >= 2,
            first_orders,
            splits,
        }
    }

    pub(super) fn row_tiles(&self) -> Range<usize> {
        self.coset_tiles..self.cells - COLUMN_TILES
    }

    pub(super) fn column_tiles(&self) -> Range<usize> {
        self.cells - COLUMN_TILES..self.cells
    }

    /// How many tiles share the first digit without an order: two or none.
    pub(super) fn paired_tiles(&self) -> usize {
        2 * usize::from(self.has_unordered_pair)
    }

    /// Those of a placement's digits, highest first.
    pub(super) fn radices(&self) -> Vec<usize> {
        let pairs = self.cells * (self.cells - 1) / 2;
        let of_pair = self.has_unordered_pair.then_some(pairs);
        let single_tiles = self.paired_tiles()..self.coset_tiles;
        let of_singles = single_tiles.map(|tile| self.cells - tile);
        of_pair.into_iter().chain(of_singles).collect()
    }

    /// A board's placement, and the order of its other tiles.
    pub(super) fn take_apart(&self, positions: &Positions) -> (usize, Order) {
        let mut placement = 0;
        let mut taken = 0u32;
        if self.has_unordered_pair {
            let [first, second] = [positions[0], positions[1]].map(usize::from);
            placement = pairs_below(first.max(second)) + first.min(second);
            taken = 1 << first | 1 << second;
        }
        let of_coset_tiles = positions[..self.coset_tiles].iter().enumerate();
        for (tile, &position) in of_coset_tiles.skip(self.paired_tiles()) {
            let digit = among_free(position, taken);
            placement = placement * (self.cells - tile) + usize::from(digit);
            taken |= 1 << position;
        }
        let mut order = Order::default();
        let others = &positions[self.coset_tiles..self.cells];
        for (place, &position) in order.iter_mut().zip(others) {
            *place = among_free(position, taken);
        }
        (placement, order)
    }

    /// The board of a placement that has all its other tiles ascending, and an unordered pair too.
    pub(super) fn first_board(&self, mut placement: usize) -> Positions {
        let mut digits = [0; MOST_CELLS];
        for tile in (self.paired_tiles()..self.coset_tiles).rev() {
            digits[tile] = placement % (self.cells - tile);
            placement /= self.cells - tile;
        }
        if self.has_unordered_pair {
            let high = (1..).find(|&high| pairs_below(high + 1) > placement);
            let high = high.expect("the pairs have no end");
            // Once the low cell is taken, one cell fewer is free below the high one.
            (digits[0], digits[1]) = (placement - pairs_below(high), high - 1);
        }
        // The cells that are still free stay ascending, after those that are taken.
        let mut positions = Positions::default();
        fill(&mut positions, 0..self.cells);
        for (tile, digit) in digits[..self.coset_tiles].iter().enumerate() {
            positions[tile..=tile + digit].rotate_right(1);
        }
        positions
    }

    #[inline(always)]
    pub(super) fn locate(&self, order: &Order) -> Location {
        let (of_rows, rest) = order.split_at(self.row_tiles().len());
        let of_columns = &rest[..COLUMN_TILES];
        let mask = of_columns.iter().fold(0, |mask, place| mask | 1 << place);
        Location {
            split: self.splits[mask].into(),
            row: rank(of_rows),
            column_rank: rank(of_columns),
        }
    }
}

fn fill(positions: &mut [u8], cells: impl Iterator<Item = usize>) {
    for (position, cell) in positions.iter_mut().zip(cells) {
        *position = cell as u8;
    }
}

/// How many pairs of cells have both below this one.
fn pairs_below(cell: usize) -> usize {
    cell * (cell - 1) / 2
}

/// How many cells below this one are not in the bit mask.
fn among_free(cell: u8, taken: u32) -> u8 {
    cell - (taken & ((1 << cell) - 1)).count_ones() as u8
}
