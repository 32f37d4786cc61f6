//! A board with blanks.

use std::fmt;
use std::sync::Arc;

use super::board::Board;
use super::notation::{Notation, Row};
use crate::error::{Error, Result};
use crate::perm::Tile;

/// How a blank is written.
pub(super) const BLANK: &str = "?";

/// A board in which some places may be blank. Any tile fits a blank. It prints as
/// `1 2 ? ? / ? ? ? 5`, which [`Puzzle::parse_pattern`](crate::Puzzle::parse_pattern) reads back.
#[derive(Clone, PartialEq, Eq)]
pub struct Pattern {
    pub(super) notation: Arc<Notation>,
    /// The tile in each cell, in row order, or `None` for a blank.
    pub(crate) cells: Box<[Option<Tile>]>,
}

impl Pattern {
    /// The tile names of each row, left to right, with `?` for a blank.
    pub fn rows(&self) -> Vec<Vec<&str>> {
        let name_at =
            |cell: usize| self.cells[cell].map_or(BLANK, |tile| self.notation.name_of(tile));
        let names_in = |row: &Row| row.places().map(name_at).collect();
        self.notation.rows.iter().map(names_in).collect()
    }

    /// The board that this is, if it has no blanks.
    pub fn to_board(&self) -> Option<Board> {
        Some(Board {
            notation: self.notation.clone(),
            cells: whole(&self.cells)?,
        })
    }
}

impl From<Board> for Pattern {
    fn from(board: Board) -> Self {
        Self {
            cells: board.cells.iter().copied().map(Some).collect(),
            notation: board.notation,
        }
    }
}

/// Refuses a pattern that has blanks.
impl TryFrom<Pattern> for Board {
    type Error = Error;

    fn try_from(pattern: Pattern) -> Result<Self> {
        Ok(Self {
            cells: without_blanks(&pattern.cells)?,
            notation: pattern.notation,
        })
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rows: Vec<String> = self.rows().iter().map(|row| row.join(" ")).collect();
        f.pad(&rows.join(" / "))
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Pattern({self})")
    }
}

/// The tiles, if no cell is blank.
pub(crate) fn whole(cells: &[Option<Tile>]) -> Option<Box<[Tile]>> {
    cells.iter().copied().collect()
}

pub(super) fn without_blanks(cells: &[Option<Tile>]) -> Result<Box<[Tile]>> {
    whole(cells).ok_or_else(|| Error::invalid("only a target may have blanks, and only in `solve`"))
}

/// Whether each cell that is not blank has its tile.
pub(crate) fn fits(cells: &[Option<Tile>], tiles: &[Tile]) -> bool {
    let mut pairs = cells.iter().zip(tiles);
    pairs.all(|(wanted, &tile)| wanted.is_none_or(|wanted| wanted == tile))
}
