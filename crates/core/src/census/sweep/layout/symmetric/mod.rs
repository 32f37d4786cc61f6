//! The sweep's fast layout, for moves that generate the symmetric or the alternating group on the
//! cells that they touch. It moves 120 bits in one shuffle of 16 bytes.
//!
//! The last five tiles are *column tiles*, the five before them *row tiles*, and the rest *coset
//! tiles*. A coset says where each coset tile is, and which cells the other two kinds hold, but not
//! in what order. Its block is a matrix: a row for each order of the row tiles, and in each row a
//! bit for each order of the column tiles. These rows and columns are not those of the board.
//!
//! On `lrx:12`, tiles 8–12 are column tiles and 3–7 are row tiles. There are 132 ways to place
//! tiles 1 and 2, and then 252 sets of cells for the column tiles. That makes 33,264 cosets of
//! 120 × 120 boards, which is 12! in all.
//!
//! A move changes the order of the row tiles in the same way on every board of a coset, and
//! likewise that of the column tiles. So it permutes the rows, and shuffles the bits of each alike.
//!
//! - `numbering.rs` numbers the cosets and the rows.
//! - `columns.rs` orders the bits of a row so that shuffling them takes a few instructions.
//! - `permuter.rs` permutes a block.

mod columns;
mod numbering;
mod permuter;

use columns::{ORDERS_OF_FIVE, column_orders};
use numbering::{Numbering, Positions};
use permuter::{RowShuffler, bit_permutation};

use super::{Address, BlockShape, Cut, Edge, Layout, Part, Permuter, Sizes};
use crate::budget::Resources;
use crate::error::Stop;
use crate::group::Chain;
use crate::perm::rank::{factorial, is_odd, rank, unrank};
use crate::perm::vector::Backend;
use crate::perm::{Perm, moving_cells};

/// Rows are shuffled four at a time, which needs at least four row tiles.
const FEWEST_CELLS: usize = 9;

pub(in crate::census::sweep) struct SymmetricLayout {
    sizes: Sizes,
    numbering: Numbering,
    is_alternating: bool,
    /// How many tiles are in the same cells on all boards of a shard.
    shard_tiles: usize,
    /// The cells that move, sorted, and by cell its position among them.
    moving_cells: Vec<usize>,
    positions_of_cells: Vec<Option<u8>>,
    /// By row: the order of the row tiles that it stands for.
    row_orders: Vec<Vec<u8>>,
    /// By column: the order of the column tiles that it stands for. And the other way, by rank.
    column_orders: Vec<Perm>,
    columns_by_rank: [u8; ORDERS_OF_FIVE],
}

impl SymmetricLayout {
    pub(in crate::census::sweep) fn serves(moves: &[Perm], chain: &Chain) -> bool {
        let cells = moving_cells(moves[0].len(), moves).len();
        cells >= FEWEST_CELLS && chain.order() * 2u8 >= factorial(cells)
    }

    pub(in crate::census::sweep) fn new(moves: &[Perm], chain: &Chain, cut: Cut) -> Self {
        let moving_cells = moving_cells(moves[0].len(), moves);
        let position_of = |cell| Some(moving_cells.binary_search(&cell).ok()? as u8);
        let is_alternating = chain.order() != factorial(moving_cells.len());
        let numbering = Numbering::new(moving_cells.len(), is_alternating);

        let block = BlockShape {
            rows: (1..=numbering.row_tiles().len()).product(),
            columns: ORDERS_OF_FIVE,
        };
        let radices = numbering.radices();
        let cosets = radices.iter().product::<usize>() * numbering.first_orders.len();
        let shard_digits = cut.digits(&radices, cosets * block.bytes());
        let shards = radices[..shard_digits].iter().product();
        let has_pair_digit = numbering.has_unordered_pair && shard_digits > 0;

        let column_orders = column_orders();
        let mut columns_by_rank = [0; ORDERS_OF_FIVE];
        for (column, order) in column_orders.iter().enumerate() {
            columns_by_rank[rank::<usize>(order)] = column as u8;
        }
        Self {
            sizes: Sizes {
                shards,
                cosets_per_shard: cosets / shards,
                boards_per_coset: (chain.order_as_float() / cosets as f64) as usize,
                block,
                table_bytes: 0,
            },
            row_orders: (0..block.rows)
                .map(|row| unrank(row, numbering.row_tiles().len()))
                .collect(),
            numbering,
            is_alternating,
            shard_tiles: shard_digits + usize::from(has_pair_digit),
            positions_of_cells: (0..moves[0].len()).map(position_of).collect(),
            moving_cells,
            column_orders,
            columns_by_rank,
        }
    }

    fn splits(&self) -> usize {
        self.numbering.first_orders.len()
    }

    fn has_wrong_parity(&self, positions: &Positions) -> bool {
        self.is_alternating && is_odd(&positions[..self.numbering.cells])
    }
}

impl Layout for SymmetricLayout {
    fn sizes(&self) -> Sizes {
        self.sizes
    }

    fn address_of(&self, board: &[u8]) -> Option<Address> {
        let mut positions = Positions::default();
        for (cell, &tile) in board.iter().enumerate() {
            let tile = usize::from(tile);
            match (self.positions_of_cells[tile], self.positions_of_cells[cell]) {
                (Some(tile), Some(position)) => positions[usize::from(tile)] = position,
                _ if tile == cell => {}
                _ => return None,
            }
        }
        if self.has_wrong_parity(&positions) {
            return None;
        }
        let (placement, order) = self.numbering.take_apart(&positions);
        let location = self.numbering.locate(&order);
        let column = self.columns_by_rank[location.column_rank];
        Some(Address {
            coset: placement * self.splits() + location.split,
            bit: self.sizes.block.bit_at(location.row, column.into()),
        })
    }

    fn board_at(&self, Address { coset, bit }: Address) -> Perm {
        let numbering = &self.numbering;
        let (row, column) = self.sizes.block.row_and_column(bit);
        let first_order = &numbering.first_orders[coset % self.splits()];
        let (of_rows, of_columns) = first_order.split_at(numbering.row_tiles().len());
        let row_places = self.row_orders[row]
            .iter()
            .map(|&it| of_rows[usize::from(it)]);
        let column_places = self.column_orders[column]
            .iter()
            .map(|&it| of_columns[usize::from(it)]);

        let first_board = numbering.first_board(coset / self.splits());
        let free_cells = &first_board[numbering.coset_tiles..];
        let mut positions = first_board;
        let of_block_tiles = positions[numbering.coset_tiles..].iter_mut();
        for (position, place) in of_block_tiles.zip(row_places.chain(column_places)) {
            *position = free_cells[usize::from(place)];
        }
        // Only one of a board and its twin with the first two tiles swapped is even. With an
        // unordered pair they share this bit. Without one, an odd board's bit is never set, and
        // its twin stands in for the coset.
        if self.has_wrong_parity(&positions) {
            let first = if numbering.has_unordered_pair {
                0
            } else {
                numbering.coset_tiles
            };
            positions.swap(first, first + 1);
        }
        let mut tiles = Positions::default();
        for (&tile, position) in self.moving_cells.iter().zip(positions) {
            tiles[usize::from(position)] = tile as u8;
        }
        let tile_in = |cell: usize| match self.positions_of_cells[cell] {
            Some(position) => tiles[usize::from(position)].into(),
            None => cell,
        };
        Perm::from_fn(self.positions_of_cells.len(), tile_in)
    }

    fn interchangeable_tiles(&self, part: Part) -> Vec<Vec<usize>> {
        let numbering = &self.numbering;
        let pair = 0..numbering.paired_tiles();
        let sets = match part {
            Part::Coset => vec![pair, numbering.row_tiles(), numbering.column_tiles()],
            Part::Shard => vec![
                0..pair.end.min(self.shard_tiles),
                self.shard_tiles..numbering.cells,
            ],
        };
        let tiles_of = |set| Vec::from(&self.moving_cells[set]);
        sets.into_iter().map(tiles_of).collect()
    }

    fn fill_edges(&self, shard: usize, gather: &Perm, edges: &mut [Edge]) {
        let gather = gather.restricted_to(&self.moving_cells);
        let placements = self.sizes.cosets_per_shard / self.splits();
        for target in 0..placements {
            // Positions are by tile, not by cell. A tile that is now in cell p was in `gather[p]`
            // before the move.
            let after = self.numbering.first_board(shard * placements + target);
            let before = after.map(|position| gather[usize::from(position)]);
            let (source, free_cell_sources) = self.numbering.take_apart(&before);
            let edges = &mut edges[source % placements * self.splits()..];
            for (split, first_order) in self.numbering.first_orders.iter().enumerate() {
                // Both kinds of tile are ascending after the move, so their orders before it are
                // the change.
                let order = first_order.map(|place| free_cell_sources[usize::from(place)]);
                let location = self.numbering.locate(&order);
                edges[location.split] = Edge {
                    target: (target * self.splits() + split) as u32,
                    bit_permutation: bit_permutation(location.row, location.column_rank),
                };
            }
        }
    }

    fn permuter(&self, backend: Backend, _: &Resources) -> Result<Box<dyn Permuter>, Stop> {
        Ok(Box::new(RowShuffler::new(&self.column_orders, backend)))
    }
}
