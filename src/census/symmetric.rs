//! The bit-parallel layout, for moves that reach all or half of the permutations of the cells they touch.
//!
//! The five highest tiles are *column* tiles, the five below them *row* tiles, and the rest *fixed*. A
//! coset is a choice of cells for each fixed tile, for the row tiles and for the column tiles. Its block
//! is a matrix: a row for each order of the row tiles, and 120 bits for the orders of the column tiles.
//! A move permutes the rows, and applies one permutation to the bits of every row.
//!
//! A row is 15 bytes, one for each coset of the symmetries of a square in the permutations of five.
//! That makes its permutation one byte shuffle and three swaps within bytes.

use super::schedule;
use super::sweep::{Edge, Layout, Plan, Source};
use crate::perm::chain::Chain;
use crate::perm::rank::{factorial, is_odd, rank, unrank};
use crate::perm::vector::{Backend, BitShuffle, Lane, prefetch, vectorized};
use crate::perm::{Perm, ones};
use crate::puzzle::Puzzle;

const COLUMN_TILES: usize = 5;
const ORDERS: usize = 120;
/// With fewer cells the rows would not come in fours; more would take dozens of terabytes.
const FEWEST_CELLS: usize = 9;
const MOST_CELLS: usize = 16;
/// With more moves than this, every block is read to the end of a level, in whatever order.
const MOST_MOVES_TO_SCHEDULE: usize = 32;

/// For each tile that moves, its cell among the cells that move.
type Places = [u8; MOST_CELLS];

/// How the tiles are shared out.
#[derive(Clone, Copy)]
struct Shape {
    cells: usize,
    row_tiles: usize,
    /// When only half of the permutations are reached, the order of the first two fixed tiles follows
    /// from the rest, and is left out of a coset's number.
    has_unordered_pair: bool,
}

impl Shape {
    fn of(chain: &Chain) -> Self {
        let cells = chain.links[0].orbit.len();
        let row_tiles = (cells - COLUMN_TILES).min(5);
        Self {
            cells,
            row_tiles,
            has_unordered_pair: cells >= 12 && chain.order() != factorial(cells),
        }
    }

    fn coarse_tiles(self) -> usize {
        self.cells - COLUMN_TILES
    }

    fn rows(self) -> usize {
        (1..=self.row_tiles).product()
    }

    /// The sets of cells that the column tiles can hold, as bit masks, rising.
    fn column_sets(self) -> Vec<usize> {
        (0..1usize << self.cells)
            .filter(|set| set.count_ones() as usize == COLUMN_TILES)
            .collect()
    }
}

pub(super) struct Symmetric {
    backend: Backend,
    shape: Shape,
    start: Box<[u8]>,
    /// The cells that move and their tiles, both rising, and the moves on those cells alone.
    cells: Vec<usize>,
    tiles: Vec<u8>,
    moves: Vec<Perm>,
    /// A coset's number is its column set's, and then its arrangement's.
    sets: Vec<usize>,
    set_numbers: Vec<u16>,
    /// The ways to place the other tiles in the other cells, with the row tiles rising.
    arrangements: Vec<Vec<u8>>,
    arrangement_numbers: Vec<u32>,
    /// By a permutation of five: the source of each row, and the shuffle of the bits.
    row_sources: Vec<[u8; ORDERS]>,
    shuffles: Vec<BitShuffle>,
    /// The order of the column tiles that each bit stands for.
    columns: Vec<Perm>,
}

/// The cells that move, and the moves on those cells alone.
fn moving_part(puzzle: &Puzzle, chain: &Chain) -> (Vec<usize>, Vec<Perm>) {
    let mut cells = chain.links[0].orbit.clone();
    cells.sort_unstable();
    let narrowed = |perm: &Perm| {
        Perm::from_fn(cells.len(), |at| {
            cells.partition_point(|&cell| cell < perm.image(cells[at]))
        })
    };
    let moves = puzzle.perms().iter().map(narrowed).collect();
    (cells, moves)
}

fn set_of(cells: impl Iterator<Item = u8>) -> usize {
    cells.fold(0, |set, cell| set | 1 << cell)
}

/// The permutations of five, coset by coset, each in the order that `SWAPS` expects.
fn column_orders() -> Vec<Perm> {
    let generators =
        [[1, 0, 2, 3, 4], [2, 3, 0, 1, 4], [1, 0, 3, 2, 4]].map(|cells| Perm::of(&cells));
    let mut columns = Vec::new();
    for leader in (0..ORDERS).map(|number| Perm::of(&unrank(number, 5))) {
        if !columns.contains(&leader) {
            let chosen = |bit: usize| (0..3).filter(move |swap| bit & 4 >> swap != 0);
            columns.extend((0..8).map(|bit| {
                chosen(bit).fold(leader.clone(), |perm, swap| perm.then(&generators[swap]))
            }));
        }
    }
    columns
}

/// Gives each bit the value of the bit for `twist` after its own order.
fn bit_shuffle(columns: &[Perm], twist: &Perm) -> BitShuffle {
    let mut shuffle = BitShuffle {
        bytes: [15; 16],
        ..BitShuffle::default()
    };
    for (byte, leader) in columns.iter().step_by(8).enumerate() {
        let moved = twist.then(leader);
        let source = columns
            .iter()
            .position(|column| *column == moved)
            .unwrap_or(0);
        shuffle.bytes[byte] = (source / 8) as u8;
        (0..3)
            .filter(|swap| source & 4 >> swap != 0)
            .for_each(|swap| shuffle.swaps[swap][byte] = 0xff);
    }
    shuffle
}

impl Symmetric {
    pub(super) fn serves(chain: &Chain) -> bool {
        chain.links.first().is_some_and(|top| {
            let is_one_orbit = top
                .generators
                .iter()
                .flat_map(Perm::moved_cells)
                .all(|cell| top.places[cell].is_some());
            is_one_orbit
                && top.orbit.len() >= FEWEST_CELLS
                && chain.order() * 2u8 >= factorial(top.orbit.len())
        })
    }

    /// The places of a coset's first board, which has its row tiles and its column tiles rising.
    fn places(&self, coset: usize) -> Places {
        let set = self.sets[coset / self.arrangements.len()] as u64;
        let (mut others, mut places) = (Places::default(), Places::default());
        others
            .iter_mut()
            .zip(ones(!set))
            .for_each(|(other, cell)| *other = cell as u8);
        let coarse = self.arrangements[coset % self.arrangements.len()]
            .iter()
            .map(|&at| others[usize::from(at)]);
        places
            .iter_mut()
            .zip(coarse.chain(ones(set).map(|cell| cell as u8)))
            .for_each(|(place, cell)| *place = cell);
        places
    }

    /// A board's coset, its row, and the rank of its column tiles' order.
    fn locate(&self, mut places: Places) -> (usize, usize, usize) {
        if self.shape.has_unordered_pair {
            places[..2].sort_unstable();
        }
        let (coarse, fine) = places[..self.shape.cells].split_at(self.shape.coarse_tiles());
        let set = usize::from(self.set_numbers[set_of(fine.iter().copied())]);
        let (coarse, rows) = (rank::<usize>(coarse), self.shape.rows());
        (
            set * self.arrangements.len() + self.arrangement_numbers[coarse / rows] as usize,
            coarse % rows,
            rank(fine),
        )
    }

    fn start_places(&self) -> Places {
        let mut places = Places::default();
        for (at, &cell) in self.cells.iter().enumerate() {
            places[self.tiles.partition_point(|&tile| tile < self.start[cell])] = at as u8;
        }
        places
    }
}

impl Layout for Symmetric {
    fn plan(puzzle: &Puzzle, chain: &Chain) -> Plan {
        let shape = Shape::of(chain);
        let bits = (1..=shape.cells).map(|cell| cell as f64).product::<f64>();
        let boards = if shape.has_unordered_pair {
            bits / 2.0
        } else {
            bits
        };
        let cosets = boards / (shape.rows() * ORDERS) as f64;
        let block_bytes = shape.rows() * size_of::<Lane>();
        let plan = Plan {
            cosets,
            block_bytes,
            wave: cosets,
            spare: cosets,
            table_bytes: 0,
            order: Vec::new(),
        };
        if shape.cells > MOST_CELLS {
            return plan;
        }
        // All cosets of one column set read from the same sets, so it is the sets that are put in order.
        let (sets, moves) = (shape.column_sets(), moving_part(puzzle, chain).1);
        if moves.len() > MOST_MOVES_TO_SCHEDULE {
            return Plan {
                order: sets,
                ..plan
            };
        }
        let source = |set: usize, step: &Perm| {
            let moved = set_of(ones(set as u64).map(|cell| step[cell]));
            sets.partition_point(|&set| set < moved)
        };
        let sources: Vec<Vec<usize>> = sets
            .iter()
            .map(|&set| moves.iter().map(|step| source(set, step)).collect())
            .collect();
        let order = schedule::order(&sources);
        let per_set = cosets / sets.len() as f64;
        // A wave must be worth waking the threads for.
        let wave = (1024.0 / per_set).ceil();
        let spare = schedule::peak(&sources, &order, wave as usize) as f64 * per_set;
        Plan {
            wave: wave * per_set,
            spare,
            order: order.iter().map(|&set| sets[set]).collect(),
            ..plan
        }
    }

    fn new(puzzle: &Puzzle, chain: &Chain, plan: &Plan, backend: Backend) -> Self {
        let (shape, start, (cells, moves)) = (
            Shape::of(chain),
            puzzle.start().cells.clone(),
            moving_part(puzzle, chain),
        );
        let mut tiles: Vec<u8> = cells.iter().map(|&cell| start[cell]).collect();
        tiles.sort_unstable();
        let mut set_numbers = vec![0; 1 << shape.cells];
        plan.order
            .iter()
            .enumerate()
            .for_each(|(number, &set)| set_numbers[set] = number as u16);
        let (mut arrangements, mut arrangement_numbers) = (Vec::new(), Vec::new());
        for first_row in (0..(1..=shape.coarse_tiles()).product()).step_by(shape.rows()) {
            arrangement_numbers.push(arrangements.len() as u32);
            let arrangement = unrank(first_row, shape.coarse_tiles());
            arrangements.extend(
                (!shape.has_unordered_pair || arrangement[0] < arrangement[1])
                    .then_some(arrangement),
            );
        }
        // The first 24 permutations of five are those of the last four, so one table serves both.
        let twists: Vec<Perm> = (0..ORDERS)
            .map(|number| Perm::of(&unrank(number, 5)))
            .collect();
        let row_sources = twists
            .iter()
            .map(|twist| std::array::from_fn(|row| rank::<usize>(&twist.then(&twists[row])) as u8))
            .collect();
        let columns = column_orders();
        let shuffles = twists
            .iter()
            .map(|twist| bit_shuffle(&columns, twist))
            .collect();
        let sets = plan.order.clone();
        Self {
            backend,
            shape,
            start,
            cells,
            tiles,
            moves,
            sets,
            set_numbers,
            arrangements,
            arrangement_numbers,
            row_sources,
            shuffles,
            columns,
        }
    }

    fn start(&self) -> (usize, usize) {
        let (coset, row, column) = self.locate(self.start_places());
        (
            coset,
            row * 128
                + self
                    .columns
                    .iter()
                    .position(|order| rank::<usize>(order) == column)
                    .unwrap_or(0),
        )
    }

    fn board(&self, coset: usize, bit: usize) -> Box<[u8]> {
        let mut places = self.places(coset);
        let (coarse, fine) = places[..self.shape.cells].split_at_mut(self.shape.coarse_tiles());
        let rows = &mut coarse[self.shape.coarse_tiles() - self.shape.row_tiles..];
        rows.copy_from_slice(&Perm::of(&unrank(bit / 128, rows.len())).apply(rows));
        fine.copy_from_slice(&self.columns[bit % 128].apply(fine));
        let cells = self.shape.cells;
        if self.shape.has_unordered_pair
            && is_odd(&places[..cells]) != is_odd(&self.start_places()[..cells])
        {
            places.swap(0, 1);
        }
        let mut board = self.start.clone();
        self.tiles
            .iter()
            .zip(places)
            .for_each(|(&tile, place)| board[self.cells[usize::from(place)]] = tile);
        board
    }

    fn mobile_tiles(&self) -> Vec<Vec<u8>> {
        let (coarse, fine) = self.tiles.split_at(self.shape.coarse_tiles());
        let pair = &coarse[..2 * usize::from(self.shape.has_unordered_pair)];
        [pair, &coarse[coarse.len() - self.shape.row_tiles..], fine]
            .map(Vec::from)
            .into()
    }

    fn edges(&self, coset: usize, edges: &mut [Edge]) {
        let places = self.places(coset);
        for (edge, step) in edges.iter_mut().zip(&self.moves) {
            let (source, row, column) = self.locate(places.map(|cell| step[usize::from(cell)]));
            *edge = Edge {
                source: source as u32,
                twist: (row << 8 | column) as u32,
            };
        }
    }

    fn pull(&self, target: &mut [u8], source: Source) {
        let row_sources = self.row_sources[source.twist as usize >> 8]
            .as_chunks::<4>()
            .0;
        let shuffle = self.shuffles[source.twist as usize & 0xff].clone();
        let (targets, rows): (&mut [[Lane; 4]], &[Lane]) =
            (bytemuck::cast_slice_mut(target), source.bits.as_chunks().0);
        // Most moves leave the row tiles in order, or the column tiles, and many leave both.
        vectorized!(self.backend, |vector| {
            let lines = targets
                .iter_mut()
                .zip(rows.as_chunks::<4>().0)
                .zip(row_sources);
            for (line, ((targets, in_order), from)) in lines.enumerate() {
                source
                    .upcoming
                    .get(64 * line)
                    .inspect(|byte| prefetch(*byte));
                match source.twist {
                    0 => targets
                        .as_flattened_mut()
                        .iter_mut()
                        .zip(in_order.as_flattened())
                        .for_each(|(bits, more)| *bits |= more),
                    1..=0xff => vector.or_shuffled(targets, in_order.each_ref(), &shuffle),
                    _ => vector.or_shuffled(
                        targets,
                        from.map(|row| &rows[usize::from(row)]),
                        &shuffle,
                    ),
                }
            }
        });
    }
}
