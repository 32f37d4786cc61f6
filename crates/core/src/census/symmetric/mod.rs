//! The sweep's fast layout, for moves that generate the symmetric or the alternating group on the
//! cells that they touch. It moves 120 bits in one shuffle of 16 bytes. From 12 cells up it needs
//! about 1.2 bits a board. With fewer cells, or more than 32 moves, it needs over 2.
//!
//! The five highest tiles are *column tiles*, the five below them *row tiles*, and the rest *coset
//! tiles*. A coset says where each coset tile is, and which cells the other two kinds hold, but not
//! in what order. Its block is a matrix: a row for each order of the row tiles, and in each row a
//! bit for each order of the column tiles. These rows and columns are not those of the board.
//!
//! On `magic:2x6`, tiles 8–12 are column tiles and 3–7 are row tiles. There are 792 sets of cells
//! for the column tiles, and then 42 ways to place tiles 1 and 2. That makes 33,264 cosets of
//! 120 × 120 boards, which is 12! in all.
//!
//! A move changes the order of the row tiles in the same way on every board of a coset, and
//! likewise that of the column tiles. So it permutes the rows, and shuffles the bits of each alike.
//!
//! - `numbering.rs` numbers the cosets and the rows.
//! - `columns.rs` orders the bits of a row so that shuffling them takes a few instructions.
//! - `schedule.rs` orders the cosets so that few spare blocks are needed.

mod columns;
mod numbering;
mod schedule;

use columns::{ORDERS_OF_FIVE, bit_shuffle, column_orders, orders_of_five};
use numbering::{Location, MOST_CELLS, Numbering, Positions, Shape, set_of};

use super::layout::{Address, Edge, Layout, Plan, Setting, Source};
use crate::error::Stop;
use crate::group::Chain;
use crate::perm::rank::{factorial, is_odd, rank, unrank};
use crate::perm::vector::{Backend, BitShuffle, Lane, prefetch, vectorized};
use crate::perm::{Perm, Tile, moving_cells, ones};
use crate::puzzle::Puzzle;

/// Rows are shuffled four at a time, which needs at least four row tiles.
const FEWEST_CELLS: usize = 9;
/// With more moves than this, every block is read until the end of a level, in whatever order.
const MOST_MOVES_TO_SCHEDULE: usize = 32;
/// A wave must be worth waking the threads for.
const FEWEST_COSETS_PER_WAVE: f64 = 1024.0;
/// A row is 120 bits, in a lane of 128.
const BITS_PER_ROW: usize = 8 * size_of::<Lane>();
/// An edge's `bit_permutation` is the rank of its row order × this + the rank of its column order.
const ROW_ORDER_UNIT: u32 = 256;

pub(super) struct SymmetricLayout {
    backend: Backend,
    numbering: Numbering,
    start: Box<[Tile]>,
    /// The cells that move, and the tiles that they hold, both sorted.
    moving_cells: Vec<usize>,
    moving_tiles: Vec<Tile>,
    /// The moves, on those cells alone.
    moves: Vec<Perm>,
    /// By the rank of an order of five tiles: the source of each row, and the shuffle of the bits.
    row_sources: Vec<[u8; ORDERS_OF_FIVE]>,
    bit_shuffles: Vec<BitShuffle>,
    /// By bit of a row: the order of the column tiles that it stands for.
    column_orders: Vec<Perm>,
}

fn moves_on(puzzle: &Puzzle, cells: &[usize]) -> Vec<Perm> {
    let moves = puzzle.perms();
    moves.iter().map(|perm| perm.restricted_to(cells)).collect()
}

/// For each set of cells that the column tiles can hold, the set that each move brings them from.
fn sources_of_sets(sets: &[usize], moves: &[Perm]) -> Vec<Vec<usize>> {
    let source = |set: usize, gather: &Perm| {
        let before = set_of(ones(set as u64).map(|cell| gather[cell]));
        sets.binary_search(&before).expect("every set is listed")
    };
    let sources_of = |&set: &usize| moves.iter().map(|gather| source(set, gather)).collect();
    sets.iter().map(sources_of).collect()
}

impl SymmetricLayout {
    pub(super) fn serves(puzzle: &Puzzle, chain: &Chain) -> bool {
        let cells = moving_cells(puzzle.cells(), &puzzle.perms()).len();
        cells >= FEWEST_CELLS && chain.order() * 2u8 >= factorial(cells)
    }

    fn start_positions(&self) -> Positions {
        let mut positions = Positions::default();
        for (position, &cell) in self.moving_cells.iter().enumerate() {
            let tile = self.moving_tiles.binary_search(&self.start[cell]);
            positions[tile.expect("these are the tiles of those cells")] = position as u8;
        }
        positions
    }
}

impl Layout for SymmetricLayout {
    fn plan(puzzle: &Puzzle, chain: &Chain) -> Plan {
        let cells = moving_cells(puzzle.cells(), &puzzle.perms());
        let shape = Shape::new(cells.len(), chain);
        let mut plan = Plan::in_one_wave(shape.cosets(), shape.rows() * size_of::<Lane>(), 0);
        if cells.len() > MOST_CELLS {
            // No machine has the memory, so the plan only has to say how much it would be.
            return plan;
        }
        let sets = shape.column_sets();
        let moves = moves_on(puzzle, &cells);
        if moves.len() > MOST_MOVES_TO_SCHEDULE {
            plan.schedule = sets;
            return plan;
        }
        // All cosets of one set read from the same sets, so it is the sets that are put in order.
        let sources = sources_of_sets(&sets, &moves);
        let order = schedule::order(&sources);
        let cosets_per_set = plan.cosets / sets.len() as f64;
        let sets_per_wave = (FEWEST_COSETS_PER_WAVE / cosets_per_set).ceil();
        let spare_sets = schedule::most_waiting(&sources, &order, sets_per_wave as usize);
        plan.cosets_per_wave = sets_per_wave * cosets_per_set;
        plan.spare_blocks = spare_sets as f64 * cosets_per_set;
        plan.schedule = order.iter().map(|&number| sets[number]).collect();
        plan
    }

    fn new(setting: &Setting) -> Result<Self, Stop> {
        let start = setting.numbered_start();
        let moving_cells = moving_cells(setting.puzzle.cells(), &setting.puzzle.perms());
        let mut moving_tiles: Vec<Tile> = moving_cells.iter().map(|&cell| start[cell]).collect();
        moving_tiles.sort_unstable();
        let shape = Shape::new(moving_cells.len(), setting.chain);

        // The first 24 orders of five are those of the last four, so this serves four tiles too.
        let orders = orders_of_five();
        let sources_under = |change: &Perm| {
            std::array::from_fn(|row| rank::<usize>(&change.then(&orders[row])) as u8)
        };
        let column_orders = column_orders();
        let shuffle_under = |change: &Perm| bit_shuffle(&column_orders, change);
        Ok(Self {
            backend: setting.backend,
            numbering: Numbering::new(shape, setting.plan.schedule.clone()),
            start,
            moves: moves_on(setting.puzzle, &moving_cells),
            moving_cells,
            moving_tiles,
            row_sources: orders.iter().map(sources_under).collect(),
            bit_shuffles: orders.iter().map(shuffle_under).collect(),
            column_orders,
        })
    }

    fn start(&self) -> Address {
        let location = self.numbering.locate(self.start_positions());
        let is_the_starts = |order: &Perm| rank::<usize>(order) == location.column_rank;
        let column = self.column_orders.iter().position(is_the_starts);
        Address {
            coset: location.coset,
            bit: location.row * BITS_PER_ROW + column.expect("every order has a bit"),
        }
    }

    fn board_at(&self, Address { coset, bit }: Address) -> Box<[Tile]> {
        let shape = self.numbering.shape;
        let mut positions = self.numbering.first_board(coset);
        let row_order = Perm::of(&unrank(bit / BITS_PER_ROW, shape.row_tiles().len()));
        let column_order = &self.column_orders[bit % BITS_PER_ROW];
        for (tiles, order) in [
            (shape.row_tiles(), &row_order),
            (shape.column_tiles(), column_order),
        ] {
            let reordered = order.apply(&positions[tiles.clone()]);
            positions[tiles].copy_from_slice(&reordered);
        }
        // Of the two boards that share this bit, the reachable one has the parity of the start.
        let parity = |positions: &Positions| is_odd(&positions[..shape.cells]);
        if shape.has_unordered_pair && parity(&positions) != parity(&self.start_positions()) {
            positions.swap(0, 1);
        }
        let mut board = self.start.clone();
        for (&tile, position) in self.moving_tiles.iter().zip(positions) {
            board[self.moving_cells[usize::from(position)]] = tile;
        }
        board
    }

    fn interchangeable_tiles(&self) -> Vec<Vec<Tile>> {
        let shape = self.numbering.shape;
        let pair = if shape.has_unordered_pair { 0..2 } else { 0..0 };
        let sets = [pair, shape.row_tiles(), shape.column_tiles()];
        sets.map(|tiles| self.moving_tiles[tiles].to_vec()).into()
    }

    fn moves(&self) -> &[Perm] {
        &self.moves
    }

    fn edges(&self, coset: usize, moves: &[Perm], edges: &mut [Edge]) {
        let shape = self.numbering.shape;
        let positions = self.numbering.first_board(coset);
        for (edge, gather) in edges.iter_mut().zip(moves) {
            // `positions` is by tile, not by cell. A tile that is now in cell p was in `gather[p]`
            // before the move.
            let mut before = positions;
            for position in &mut before[..shape.cells] {
                *position = gather[usize::from(*position)];
            }
            // The first board has both kinds of tile in order, so their orders here are the change.
            let Location {
                coset,
                row,
                column_rank,
            } = self.numbering.locate(before);
            *edge = Edge {
                source_coset: coset as u32,
                bit_permutation: row as u32 * ROW_ORDER_UNIT + column_rank as u32,
            };
        }
    }

    fn pull(&self, target: &mut [u8], source: Source) {
        let row_rank = (source.bit_permutation / ROW_ORDER_UNIT) as usize;
        let column_rank = (source.bit_permutation % ROW_ORDER_UNIT) as usize;
        let shuffle = &self.bit_shuffles[column_rank];
        let rows: &[Lane] = source.bits.as_chunks().0;
        // Four rows are one cache line.
        let target_lines: &mut [[Lane; 4]] = bytemuck::cast_slice_mut(target);
        let source_lines = rows.as_chunks::<4>().0;
        let row_sources = self.row_sources[row_rank].as_chunks::<4>().0;
        vectorized!(self.backend, |vector| {
            // With its own copy, the loop can keep the shuffle in registers.
            let shuffle = shuffle.clone();
            let lines = target_lines.iter_mut().zip(source_lines).zip(row_sources);
            for (line, ((targets, same_rows), row_sources)) in lines.enumerate() {
                if let Some(byte) = source.upcoming.get(64 * line) {
                    prefetch(byte);
                }
                // Most moves keep the order of the row tiles or the column tiles, or of both.
                if source.bit_permutation == 0 {
                    let bytes = targets.as_flattened_mut().iter_mut();
                    for (byte, more) in bytes.zip(same_rows.as_flattened()) {
                        *byte |= more;
                    }
                } else if row_rank == 0 {
                    vector.or_shuffled(targets, same_rows.each_ref(), &shuffle);
                } else {
                    let other_rows = row_sources.map(|row| &rows[usize::from(row)]);
                    vector.or_shuffled(targets, other_rows, &shuffle);
                }
            }
        });
    }
}
