//! What all the boards of a puzzle share: their rows, and the names and supply of their tiles.
//!
//! Tiles are numbered from 0, in the order that ranks use. A piece with m orientations takes m
//! cells and has m consecutive tiles, so that a twist is a plain permutation like any other move.
//! The m cells are one *place*. Here is a piece named `7`, with the tiles 3, 4 and 5:
//!
//! ```text
//! written    its place holds
//! 7          3 4 5
//! 7:1        4 5 3
//! 7:2        5 3 4
//! ```
//!
//! So the tile in a place's first cell tells both the piece and its orientation. On a board with no
//! orientations, each place is one cell and each piece is one tile.
//!
//! A piece whose orientation is ignored is written `7:?`. It has one tile in all its cells, so that a
//! twist leaves it looking the same.

use std::ops::Range;

use super::order::Order;
use crate::error::{Result, refuse};
use crate::perm::Tile;
use crate::text::quoted;

/// One row of a board.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Row {
    pub(crate) cells: Range<usize>,
    /// How many orientations each piece has, and so how many cells each place has.
    pub(crate) orientations: usize,
    /// The tiles that may stand in this row. The end can be 256, which a [`Tile`] cannot hold.
    pub(crate) tiles: Range<usize>,
}

impl Row {
    /// The first cell of each place.
    pub(crate) fn places(&self) -> impl ExactSizeIterator<Item = usize> + use<> {
        self.cells.clone().step_by(self.orientations)
    }

    /// The cells of the place that begins at `first_cell`.
    pub(super) fn place_at(&self, first_cell: usize) -> Range<usize> {
        first_cell..first_cell + self.orientations
    }

    /// The cells of the place that `cell` is in, going round from `cell`.
    pub(super) fn cells_round_from(&self, cell: usize) -> impl Iterator<Item = usize> {
        let lowest = cell - (cell - self.cells.start) % self.orientations;
        (cell..lowest + self.orientations).chain(lowest..cell)
    }
}

/// The shape of a puzzle's boards, and how their tiles are written.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Notation {
    pub(crate) rows: Vec<Row>,
    /// The name of each tile.
    pub(crate) names: Vec<String>,
    /// The number that stands for each tile in a caller's arrays.
    pub(super) numbers: Vec<usize>,
    /// By tile: the next one round its piece.
    pub(crate) next_tiles: Vec<Tile>,
    /// How many cells hold each tile.
    pub(super) supply: Vec<usize>,
    /// Whether each row is a set of its own, as in a `.tws` file.
    pub(crate) has_sets: bool,
}

impl Notation {
    /// The notation of boards that are arrangements of `start`.
    pub(super) fn new(rows: Vec<Row>, names: Vec<String>, has_sets: bool, start: &[Tile]) -> Self {
        let numbers = match names_as_numbers(&names) {
            Some(numbers) => numbers,
            None => (0..names.len()).collect(),
        };
        let supply = count_tiles(start, names.len());
        let next_tiles = next_tiles(&rows, start, names.len());
        Self {
            rows,
            names,
            numbers,
            next_tiles,
            supply,
            has_sets,
        }
    }

    pub(super) fn name_of(&self, tile: Tile) -> &str {
        &self.names[usize::from(tile)]
    }

    /// The tiles in a place of this row whose first cell holds `first_tile`.
    pub(super) fn piece(&self, row: &Row, first_tile: Tile) -> impl Iterator<Item = Tile> {
        let next = |&tile: &Tile| Some(self.next_tiles[usize::from(tile)]);
        std::iter::successors(Some(first_tile), next).take(row.orientations)
    }

    /// Whether no two cells hold the same tile.
    pub(super) fn has_distinct_tiles(&self) -> bool {
        self.supply.iter().all(|&count| count == 1)
    }

    /// Whether any tile may stand in any cell.
    pub(super) fn is_one_plain_set(&self) -> bool {
        if !self.has_sets {
            return true;
        }
        self.rows.len() == 1 && self.rows[0].orientations == 1
    }

    pub(super) fn check_order(&self, order: Order) -> Result<()> {
        let has_two_equal_rows = match &self.rows[..] {
            [top, bottom] => top.cells.len() == bottom.cells.len(),
            _ => false,
        };
        if order == Order::Clockwise && (self.has_sets || !has_two_equal_rows) {
            refuse!("only a board of two equal rows can be read clockwise");
        }
        Ok(())
    }

    /// Checks that a board of the right size has as many of each tile as the start has.
    pub(super) fn check_supply(&self, cells: &[Tile]) -> Result<()> {
        let counts = count_tiles(cells, self.names.len());
        let Some(extra) = (0..counts.len()).find(|&tile| counts[tile] > self.supply[tile]) else {
            return Ok(());
        };
        let missing = (0..counts.len())
            .find(|&tile| counts[tile] < self.supply[tile])
            .expect("a board of the right size with an extra tile lacks another");
        refuse!(
            "the tile {} appears {} times, and a {} is missing",
            quoted(&self.names[extra]),
            counts[extra],
            quoted(&self.names[missing])
        )
    }
}

/// The tile that has this index among a puzzle's tile names.
pub(super) fn as_tile(index: usize) -> Tile {
    Tile::try_from(index).expect("a puzzle has no more tiles than cells, and at most 256 cells")
}

fn next_tiles(rows: &[Row], start: &[Tile], tile_count: usize) -> Vec<Tile> {
    let mut next_tiles = vec![0; tile_count];
    for row in rows {
        for first_cell in row.places() {
            let piece = &start[row.place_at(first_cell)];
            for (offset, &tile) in piece.iter().enumerate() {
                next_tiles[usize::from(tile)] = piece[(offset + 1) % piece.len()];
            }
        }
    }
    next_tiles
}

/// How many of `cells` hold each tile.
fn count_tiles(cells: &[Tile], tile_count: usize) -> Vec<usize> {
    let mut counts = vec![0; tile_count];
    for &tile in cells {
        counts[usize::from(tile)] += 1;
    }
    counts
}

/// The names as numbers, if each is a plain whole number and no two are the same.
fn names_as_numbers(names: &[String]) -> Option<Vec<usize>> {
    let mut numbers = Vec::new();
    for name in names {
        let number: usize = name.parse().ok()?;
        // `07` and `+7` parse too, but the number 7 would not print as either.
        let is_plain = number.to_string() == *name;
        // Two sets may each have a piece with this number.
        let is_new = !numbers.contains(&number);
        if !is_plain || !is_new {
            return None;
        }
        numbers.push(number);
    }
    Some(numbers)
}
