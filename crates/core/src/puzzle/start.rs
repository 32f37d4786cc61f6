//! Makes a puzzle's start board, and with it the notation that all its boards share.

use std::ops::Range;
use std::sync::Arc;

use num_bigint::BigInt;

use super::board::Board;
use super::limits::check_cell_count;
use super::notation::{Notation, Row, as_tile};
use crate::error::{Result, refuse};
use crate::perm::Tile;
use crate::text::{MAX_TOKEN_BYTES, counted, quoted, words};

/// A row of pieces that never leave it, such as a cube's corners.
/// [`PuzzleBuilder::from_sets`](crate::PuzzleBuilder::from_sets) checks it.
///
/// ```
/// use magicboard_core::{PieceSet, PuzzleBuilder};
///
/// let coins = PieceSet::new(&[1, 1, 2], 2).with_start_orientations(&[0, 1, 0]);
/// let mut builder = PuzzleBuilder::from_sets(&[coins])?;
/// builder.add_move("F", &[1, 0, 2, 3, 4, 5])?;
/// assert_eq!(builder.build()?.start().to_string(), "1 1:1 2");
/// # Ok::<(), magicboard_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PieceSet {
    /// What files of scrambles call it.
    pub(super) name: String,
    /// The number of the piece in each place.
    pub(super) pieces: Vec<usize>,
    /// How many orientations each piece has.
    pub(super) orientations: usize,
    /// The orientation of the piece in each place.
    pub(super) start_orientations: Vec<usize>,
    /// For the piece in each place: how many of its orientations look different. It is 1 where they
    /// are ignored, and it always divides `orientations`.
    pub(super) looks: Vec<usize>,
}

impl PieceSet {
    /// The pieces with these numbers, each with this many orientations and starting in orientation
    /// 0. A repeated number means identical pieces.
    pub fn new(pieces: &[usize], orientations: usize) -> Self {
        Self {
            name: String::new(),
            pieces: pieces.to_vec(),
            orientations,
            start_orientations: vec![0; pieces.len()],
            looks: vec![orientations; pieces.len()],
        }
    }

    /// The same set, starting with each piece in the given orientation, from 0.
    #[must_use]
    pub fn with_start_orientations(mut self, start_orientations: &[usize]) -> Self {
        self.start_orientations = start_orientations.to_vec();
        self
    }

    /// A set with the pieces 1 to `count` in order.
    pub(super) fn in_order(name: &str, count: usize, orientations: usize) -> Self {
        let pieces: Vec<usize> = (1..=count).collect();
        Self {
            name: name.to_string(),
            ..Self::new(&pieces, orientations)
        }
    }

    /// How many orientations of this piece look different, if the set has it.
    pub(super) fn looks_of(&self, piece: usize) -> Option<usize> {
        let place = self.pieces.iter().position(|&other| other == piece)?;
        Some(self.looks[place])
    }

    pub(super) fn cell_count(&self) -> usize {
        self.pieces.len().saturating_mul(self.orientations)
    }

    pub(super) fn check(&self) -> Result<()> {
        if self.pieces.is_empty() {
            refuse!("a set has no pieces");
        }
        if self.orientations == 0 {
            refuse!("a piece needs at least 1 orientation");
        }
        if self.start_orientations.len() != self.pieces.len() {
            refuse!(
                "a set has {}, but {}",
                counted(self.pieces.len(), "piece"),
                counted(self.start_orientations.len(), "start orientation")
            );
        }
        let highest = self.orientations - 1;
        for &orientation in &self.start_orientations {
            if orientation > highest {
                refuse!("{orientation} is not an orientation from 0 to {highest}");
            }
        }
        for (&piece, &looks) in self.pieces.iter().zip(&self.looks) {
            if self.looks_of(piece) != Some(looks) {
                refuse!("of some identical pieces the orientation is ignored, and of others not");
            }
        }
        Ok(())
    }
}

/// Checks the number of cells in parts of these sizes, however large they are.
pub(super) fn check_total_cells(sizes: impl Iterator<Item = usize>) -> Result<()> {
    let mut total: usize = 0;
    for size in sizes {
        total = total.saturating_add(size);
    }
    check_cell_count(total)
}

/// The board with these rows of tile names.
pub(super) fn board_of_rows<Name: AsRef<str>>(named_rows: &[impl AsRef<[Name]>]) -> Result<Board> {
    if named_rows.is_empty() {
        refuse!("the board has no rows");
    }
    check_total_cells(named_rows.iter().map(|row| row.as_ref().len()))?;

    let mut name_in_each_cell = Vec::new();
    for name in named_rows.iter().flat_map(|row| row.as_ref()) {
        check_tile_name(name.as_ref())?;
        name_in_each_cell.push(name.as_ref());
    }
    let names = names_in_rank_order(&name_in_each_cell);

    let mut rows = Vec::new();
    for named_row in named_rows {
        let cell_count = named_row.as_ref().len();
        if cell_count == 0 {
            refuse!("a row has no tiles");
        }
        rows.push(Row {
            cells: cells_after(&rows, cell_count),
            orientations: 1,
            tiles: 0..names.len(),
        });
    }

    let mut cells = Vec::new();
    for name in name_in_each_cell {
        let index = names.iter().position(|known| known == name);
        cells.push(as_tile(index.expect("every name on the board is listed")));
    }
    let has_sets = false;
    Ok(board(Notation::new(rows, names, has_sets, &cells), cells))
}

/// The board with a row for each set.
pub(super) fn board_of_sets(sets: &[PieceSet]) -> Result<Board> {
    if sets.is_empty() {
        refuse!("the board has no sets");
    }
    check_total_cells(sets.iter().map(PieceSet::cell_count))?;

    let mut rows = Vec::new();
    let mut names = Vec::new();
    let mut cells = Vec::new();
    for set in sets {
        set.check()?;
        // Identical pieces are of one kind, and share their tiles.
        let mut kinds = set.pieces.clone();
        kinds.sort_unstable();
        kinds.dedup();

        let lowest_tile = names.len();
        let mut lowest_tile_of_kind = Vec::new();
        for &number in &kinds {
            lowest_tile_of_kind.push(names.len());
            let looks = set.looks_of(number).expect("each kind is in the set");
            names.extend(names_of_piece(number, looks, set.orientations));
        }
        let row = Row {
            cells: cells_after(&rows, set.cell_count()),
            orientations: set.orientations,
            tiles: lowest_tile..names.len(),
        };

        for (place, number) in set.pieces.iter().enumerate() {
            let kind = kinds.binary_search(number).expect("every piece has a kind");
            for offset in 0..set.orientations {
                let look = (set.start_orientations[place] + offset) % set.looks[place];
                cells.push(as_tile(lowest_tile_of_kind[kind] + look));
            }
        }
        rows.push(row);
    }
    let has_sets = true;
    Ok(board(Notation::new(rows, names, has_sets, &cells), cells))
}

fn board(notation: Notation, cells: Vec<Tile>) -> Board {
    Board {
        notation: Arc::new(notation),
        cells: cells.into(),
    }
}

/// The cells of a new row that follows `rows`.
fn cells_after(rows: &[Row], cell_count: usize) -> Range<usize> {
    let first_cell = match rows.last() {
        Some(previous) => previous.cells.end,
        None => 0,
    };
    first_cell..first_cell + cell_count
}

/// A printed board must read back as itself, so each name must survive being cut into words.
/// That also makes it safe to print.
fn check_tile_name(name: &str) -> Result<()> {
    if name.len() > MAX_TOKEN_BYTES {
        refuse!(
            "the tile {} is longer than the limit of {MAX_TOKEN_BYTES} bytes",
            quoted(name)
        );
    }
    if name == "/" || words(name) != [name] {
        refuse!(
            "{} is not a tile name: use one word, with no `,`, `/`, control code \
             or other form of an ASCII character",
            quoted(name)
        );
    }
    Ok(())
}

/// Each name once: whole numbers by value, and then the other names in the order they came.
fn names_in_rank_order(name_in_each_cell: &[&str]) -> Vec<String> {
    #[derive(PartialEq, Eq, PartialOrd, Ord)]
    enum SortKey {
        Number(BigInt),
        Word,
    }

    let mut names: Vec<String> = Vec::new();
    for &name in name_in_each_cell {
        if !names.iter().any(|known| known == name) {
            names.push(name.to_string());
        }
    }
    // The sort is stable, and all words have the same key, so they keep their order.
    names.sort_by_cached_key(|name| match name.parse() {
        Ok(number) => SortKey::Number(number),
        Err(_) => SortKey::Word,
    });
    names
}

/// A piece's name in each orientation that looks different: `7`, `7:1`, `7:2`, or only `7:?`.
fn names_of_piece(number: usize, looks: usize, orientations: usize) -> Vec<String> {
    if looks == 1 && orientations > 1 {
        return vec![format!("{number}:?")];
    }
    let mut names = vec![number.to_string()];
    for orientation in 1..looks {
        names.push(format!("{number}:{orientation}"));
    }
    names
}
