//! How the cells of a board are written: rows, tile names and reading order.
//!
//! Inside, a tile is a *label*: its place among the tiles in rank order. A piece with m orientations
//! is m cells with m consecutive labels, so that every move is a plain permutation.

use std::ops::Range;
use std::sync::Arc;

use num_bigint::BigInt;

use super::{Board, Puzzle};
use crate::error::{Error, Result, refuse};
use crate::perm::Perm;
use crate::text::{MAX_TOKEN_BYTES, counted, quoted};

/// The order in which tiles are listed when no `/` marks the rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Order {
    /// Each row in turn, left to right.
    Rows,
    /// From the top left, round a board of two equal rows.
    Clockwise,
}

impl Order {
    /// The cell that is listed at this place.
    pub(crate) fn cell_at(self, place: usize, cells: usize) -> usize {
        if self == Self::Clockwise && place >= cells / 2 {
            cells + cells / 2 - 1 - place
        } else {
            place
        }
    }

    /// Turns row order into this order, and back again.
    pub(crate) fn listing(self, cells: usize) -> Perm {
        Perm::from_fn(cells, |place| self.cell_at(place, cells))
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Row {
    pub(crate) cells: Range<usize>,
    pub(crate) orientations: usize,
    /// The labels that may stand in this row.
    pub(crate) labels: Range<usize>,
}

impl Row {
    /// The first cell of each place for a piece: its label names the piece and its orientation.
    pub(crate) fn places(&self) -> impl ExactSizeIterator<Item = usize> + use<> {
        self.cells.clone().step_by(self.orientations)
    }

    /// The labels in a place whose first cell holds `label`.
    fn piece(&self, label: usize) -> impl Iterator<Item = u8> {
        let turned = (label - self.labels.start) % self.orientations;
        (0..self.orientations)
            .map(move |side| (label - turned + (turned + side) % self.orientations) as u8)
    }
}

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Notation {
    pub(crate) rows: Vec<Row>,
    /// By label.
    pub(crate) names: Vec<String>,
    /// How many cells hold each label.
    supply: Vec<usize>,
    /// Whether each row is a set of its own, as in a `.tws` file.
    pub(crate) has_sets: bool,
}

/// A row of pieces that never leave it: each piece's number and orientation.
pub(super) struct PieceSet {
    pub(super) orientations: usize,
    pub(super) pieces: Vec<(usize, usize)>,
}

impl Notation {
    /// The board with these words as its tiles and row breaks.
    pub(super) fn board_of_tiles(words: &[String]) -> Result<Board> {
        let tiles: Vec<&String> = words.iter().filter(|word| *word != "/").collect();
        check_cells(tiles.len())?;
        let mut notation = Self::default();
        for &tile in &tiles {
            if tile.len() > MAX_TOKEN_BYTES {
                refuse!(
                    "the tile {} is longer than the limit of {MAX_TOKEN_BYTES} bytes",
                    quoted(tile)
                );
            }
            if !notation.names.contains(tile) {
                notation.names.push(tile.clone());
            }
        }
        notation
            .names
            .sort_by_cached_key(|name| name.parse::<BigInt>().map_err(drop));
        for row in words.split(|word| word == "/") {
            if row.is_empty() {
                refuse!("a row has no tiles");
            }
            notation.push_row(row.len(), 1, 0);
        }
        let labels = tiles
            .iter()
            .filter_map(|&tile| notation.names.iter().position(|name| name == tile));
        let cells = labels.map(|label| label as u8).collect();
        Ok(notation.into_board(cells))
    }

    /// The board with a row for each set. The sets must fit [`Puzzle::MAX_CELLS`].
    pub(super) fn board_of_sets(sets: &[PieceSet]) -> Board {
        let mut notation = Self {
            has_sets: true,
            ..Self::default()
        };
        let mut cells = Vec::new();
        for &PieceSet {
            orientations,
            ref pieces,
        } in sets
        {
            let mut kinds: Vec<usize> = pieces.iter().map(|&(number, _)| number).collect();
            kinds.sort_unstable();
            kinds.dedup();
            let first_label = notation.names.len();
            for number in &kinds {
                notation.names.push(number.to_string());
                notation
                    .names
                    .extend((1..orientations).map(|turned| format!("{number}:{turned}")));
            }
            let row = notation.push_row(pieces.len(), orientations, first_label);
            for (number, turned) in pieces {
                let kind = kinds.partition_point(|kind| kind < number);
                cells.extend(row.piece(first_label + kind * orientations + turned));
            }
        }
        notation.into_board(cells)
    }

    fn push_row(&mut self, places: usize, orientations: usize, first_label: usize) -> &Row {
        let first = self.rows.last().map_or(0, |row| row.cells.end);
        let cells = first..first + places * orientations;
        self.rows.push_mut(Row {
            cells,
            orientations,
            labels: first_label..self.names.len(),
        })
    }

    fn into_board(mut self, cells: Vec<u8>) -> Board {
        self.supply = self.tally(&cells);
        Board {
            notation: Arc::new(self),
            cells: cells.into(),
        }
    }

    fn tally(&self, cells: &[u8]) -> Vec<usize> {
        let mut counts = vec![0; self.names.len()];
        cells
            .iter()
            .for_each(|&label| counts[usize::from(label)] += 1);
        counts
    }

    pub(super) fn is_one_plain_set(&self) -> bool {
        !self.has_sets
            || matches!(
                self.rows[..],
                [Row {
                    orientations: 1,
                    ..
                }]
            )
    }

    pub(super) fn check_order(&self, order: Order) -> Result<()> {
        let is_ring =
            matches!(&self.rows[..], [top, bottom] if top.cells.len() == bottom.cells.len());
        if order == Order::Clockwise && (self.has_sets || !is_ring) {
            refuse!("only a board of two equal rows can be read clockwise");
        }
        Ok(())
    }

    /// The cells of a written board.
    pub(super) fn parse(&self, words: &[String], order: Order) -> Result<Box<[u8]>> {
        let written: Vec<Vec<&str>> = words
            .split(|word| word == "/")
            .map(|row| self.tiles(row))
            .collect();
        // Stray brackets and the like would otherwise be reported as a wrong number of tiles.
        if let Some(stray) = written
            .iter()
            .flatten()
            .find(|tile| !self.has_sets && !self.names.iter().any(|name| name == *tile))
        {
            return Err(self.not_a_tile(stray, &self.rows[0]));
        }
        self.check_shape(&written)?;
        let rows = self
            .rows
            .iter()
            .flat_map(|row| row.places().map(move |_| row));
        let mut cells = Vec::new();
        for (row, tile) in rows.zip(written.concat()) {
            let name = tile
                .strip_suffix(":0")
                .filter(|_| self.has_sets)
                .unwrap_or(tile);
            let Some(label) = row.labels.clone().find(|&label| self.names[label] == name) else {
                return Err(self.not_a_tile(tile, row));
            };
            cells.extend(row.piece(label));
        }
        let counts = self.tally(&cells);
        let unequal =
            |side| (0..counts.len()).find(|&label| counts[label].cmp(&self.supply[label]) == side);
        if let (Some(extra), Some(missing)) = (
            unequal(std::cmp::Ordering::Greater),
            unequal(std::cmp::Ordering::Less),
        ) {
            let (extra_name, missing) = (quoted(&self.names[extra]), quoted(&self.names[missing]));
            refuse!(
                "the tile {extra_name} appears {} times, and a {missing} is missing",
                counts[extra]
            );
        }
        Ok(if written.len() > 1 {
            cells.into()
        } else {
            order.listing(cells.len()).apply(&cells)
        })
    }

    /// Splits words into tiles, where every tile is one character.
    fn tiles<'a>(&self, words: &'a [String]) -> Vec<&'a str> {
        let is_oriented = |word: &str| self.has_sets && word.contains(':');
        let is_compact = self
            .names
            .iter()
            .all(|name| name.chars().count() == 1 || is_oriented(name));
        let split = |word: &'a String| {
            let by_character = is_compact && !is_oriented(word);
            word.split_inclusive(move |_| by_character)
        };
        words.iter().flat_map(split).collect()
    }

    fn check_shape(&self, written: &[Vec<&str>]) -> Result<()> {
        let wanted: Vec<usize> = self.rows.iter().map(|row| row.places().len()).collect();
        if let [tiles] = written {
            let total: usize = wanted.iter().sum();
            if tiles.len() != total {
                refuse!(
                    "the board has {}, but this puzzle has {total}",
                    counted(tiles.len(), "tile")
                );
            }
        } else if written.len() != wanted.len() {
            refuse!(
                "the board has {} rows, but this puzzle has {}",
                written.len(),
                wanted.len()
            );
        } else if let Some(row) = (0..wanted.len()).find(|&row| written[row].len() != wanted[row]) {
            refuse!(
                "row {} has {}, but needs {}",
                row + 1,
                counted(written[row].len(), "tile"),
                wanted[row]
            );
        }
        Ok(())
    }

    fn not_a_tile(&self, word: &str, row: &Row) -> Error {
        let tiles = quoted(self.names[row.labels.clone()].join(" "));
        Error::invalid(format!(
            "{} is not a tile here; the tiles are {tiles}",
            quoted(word)
        ))
    }
}

pub(super) fn check_cells(cells: usize) -> Result<()> {
    if cells > Puzzle::MAX_CELLS {
        refuse!(
            "the puzzle has more than the limit of {} cells",
            Puzzle::MAX_CELLS
        );
    }
    Ok(())
}
