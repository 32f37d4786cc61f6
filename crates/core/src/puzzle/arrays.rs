//! Boards, moves and sequences as arrays of numbers, for a program that has no use for text.

use super::board::Board;
use super::definition::Puzzle;
use super::notation::{Notation, Row, as_tile};
use super::sequence::Sequence;
use crate::error::{Result, refuse};
use crate::perm::Tile;
use crate::text::{counted, quoted, shortened};

/// A message lists at most this many characters of the tiles' numbers.
const MAX_LISTED_CHARS: usize = 60;

impl Board {
    /// A number for each cell, in row order. [`Puzzle::board_from_array`] reads it back.
    ///
    /// Where the puzzle's [tile names](Puzzle::tile_names) are distinct plain whole numbers, the
    /// array holds those numbers. Otherwise it holds each tile's index among the names.
    ///
    /// ```
    /// use magicboard_core::Puzzle;
    ///
    /// assert_eq!(Puzzle::magic_board().start().to_array(), [1, 2, 3, 4, 8, 7, 6, 5]);
    /// ```
    pub fn to_array(&self) -> Vec<usize> {
        self.cells
            .iter()
            .map(|&tile| self.notation.numbers[usize::from(tile)])
            .collect()
    }
}

impl Puzzle {
    /// The board whose [`to_array`](Board::to_array) is `array`. It must have the tiles of the
    /// start, with each piece whole and in its set, but the moves need not be able to reach it.
    ///
    /// ```
    /// let puzzle = magicboard_core::Puzzle::magic_board();
    /// let board = puzzle.board_from_array(&[5, 8, 7, 6, 4, 1, 2, 3])?;
    /// assert_eq!(board.to_string(), "5 8 7 6 / 4 1 2 3");
    /// # Ok::<(), magicboard_core::Error>(())
    /// ```
    pub fn board_from_array(&self, array: &[usize]) -> Result<Board> {
        if array.len() != self.cells() {
            refuse!(
                "the array has {}, but the puzzle has {}",
                counted(array.len(), "number"),
                counted(self.cells(), "cell")
            );
        }
        let notation = self.notation();
        let mut cells = Vec::with_capacity(array.len());
        for row in &notation.rows {
            for cell in row.cells.clone() {
                cells.push(tile_for(notation, row, cell, array[cell])?);
            }
            check_pieces_are_whole(notation, row, &cells)?;
        }
        notation.check_supply(&cells)?;
        Ok(self.board(cells))
    }

    /// The name of each different tile: whole numbers by value, and then the other names in the
    /// order that the start has them. Sets are listed in turn, with a name for each orientation of
    /// each piece, so two sets may share a name.
    ///
    /// ```
    /// let puzzle = magicboard_core::Puzzle::named("magic:2x2")?;
    /// assert!(puzzle.tile_names().eq(["1", "2", "3", "4"]));
    /// # Ok::<(), magicboard_core::Error>(())
    /// ```
    pub fn tile_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.notation().names.iter().map(String::as_str)
    }

    /// A gather for each of [`move_names`](Self::move_names): `after[i] = before[gather[i]]`, with
    /// cells numbered from 0 in row order.
    ///
    /// ```
    /// let puzzle = magicboard_core::Puzzle::named("lx:3")?;
    /// assert_eq!(puzzle.gathers(), [[1, 2, 0], [1, 0, 2]]);
    /// # Ok::<(), magicboard_core::Error>(())
    /// ```
    pub fn gathers(&self) -> Vec<Vec<usize>> {
        let mut gathers = Vec::new();
        for known in self.moves.iter() {
            gathers.push(known.perm.iter().copied().map(usize::from).collect());
        }
        gathers
    }

    /// The sequence of the moves at these indices of [`move_names`](Self::move_names), from 0.
    ///
    /// ```
    /// let moves = magicboard_core::Puzzle::magic_board().sequence_from_indices(&[1, 2, 0])?;
    /// assert_eq!(moves.to_string(), "BCA");
    /// # Ok::<(), magicboard_core::Error>(())
    /// ```
    pub fn sequence_from_indices(&self, indices: &[usize]) -> Result<Sequence> {
        let last = self.moves.len() - 1;
        for &move_index in indices {
            if move_index > last {
                refuse!("{move_index} is not a move: moves are numbered from 0 to {last}");
            }
        }
        Ok(self.sequence(indices.to_vec()))
    }
}

/// The tile that `number` stands for, if it may stand in this cell of `row`.
fn tile_for(notation: &Notation, row: &Row, cell: usize, number: usize) -> Result<Tile> {
    let allowed = &notation.numbers[row.tiles.clone()];
    if let Some(offset) = allowed.iter().position(|&known| known == number) {
        return Ok(as_tile(row.tiles.start + offset));
    }
    if notation.numbers.contains(&number) {
        refuse!("the tile {number} in cell {cell} belongs to another set");
    }
    let allowed: Vec<String> = allowed.iter().map(usize::to_string).collect();
    refuse!(
        "{number} in cell {cell} is not a tile; the tiles are {}",
        shortened(allowed.join(" "), MAX_LISTED_CHARS)
    )
}

/// The first tile in each place decides what the rest must be.
fn check_pieces_are_whole(notation: &Notation, row: &Row, cells: &[Tile]) -> Result<()> {
    for first_cell in row.places() {
        let first_tile = cells[first_cell];
        for (cell, wanted) in row
            .place_at(first_cell)
            .zip(notation.piece(row, first_tile))
        {
            if cells[cell] != wanted {
                refuse!(
                    "the piece {} at cell {first_cell} is not whole: cell {cell} must hold {}",
                    quoted(notation.name_of(first_tile)),
                    notation.numbers[usize::from(wanted)]
                );
            }
        }
    }
    Ok(())
}
