//! Telling apart the tiles that only look alike.
//!
//! A cube has nine white stickers, but no two can take each other's place: each is on a piece with
//! its own other colours. A tile's *kind* is what no move can change about it: its orbit, and the
//! tiles of its piece. A board is reached exactly when its kinds are, and where those are all
//! different, every method for distinct tiles applies.

use crate::perm::{Perm, Tile, orbits};
use crate::solve::pieces::Pieces;

/// What is seen from a cell: its orbit, and what the cells of its piece hold, itself first.
pub(super) type Look<T> = (usize, Vec<T>);

/// Sorts the tiles of a puzzle's boards into kinds.
pub(crate) struct Sorter {
    pub(super) pieces: Pieces,
    /// By cell.
    pub(super) orbits: Vec<usize>,
}

/// The kinds that one board has. Every board that it can reach has the same.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Kinds {
    /// By kind. They are sorted.
    pub(super) looks: Vec<Look<Tile>>,
    /// By kind: how many tiles are of it.
    pub(super) supply: Vec<usize>,
}

impl Sorter {
    pub(crate) fn new(moves: &[Perm]) -> Self {
        let cells = moves[0].len();
        let mut orbit_of_cell = vec![0; cells];
        for (number, orbit) in orbits(cells, moves).iter().enumerate() {
            orbit.iter().for_each(|&cell| orbit_of_cell[cell] = number);
        }
        Self {
            pieces: Pieces::new(moves),
            orbits: orbit_of_cell,
        }
    }

    /// The board's kinds, and the kind in each of its cells.
    pub(crate) fn sort(&self, board: &[Tile]) -> (Kinds, Box<[Tile]>) {
        let mut looks: Vec<_> = (0..board.len()).map(|it| self.look(board, it)).collect();
        looks.sort_unstable();
        let supply = looks.chunk_by(Look::eq).map(<[_]>::len).collect();
        looks.dedup();
        let kinds = Kinds { looks, supply };
        let sorted = self.sort_into(&kinds, board);
        (kinds, sorted.expect("a board has its own kinds"))
    }

    /// The kind in each cell, unless the board has other kinds, or more of one.
    pub(crate) fn sort_into(&self, kinds: &Kinds, board: &[Tile]) -> Option<Box<[Tile]>> {
        let mut supply = kinds.supply.clone();
        let kind_at = |cell| {
            let kind = kinds.looks.binary_search(&self.look(board, cell)).ok()?;
            supply[kind] = supply[kind].checked_sub(1)?;
            Some(kind as Tile)
        };
        (0..board.len()).map(kind_at).collect()
    }

    pub(super) fn look<T: Copy>(&self, board: &[T], cell: usize) -> Look<T> {
        let piece = self.pieces.cells_of(cell).iter();
        (self.orbits[cell], piece.map(|&it| board[it]).collect())
    }
}

impl Kinds {
    pub(crate) fn are_distinct(&self) -> bool {
        self.supply.iter().all(|&count| count == 1)
    }

    /// By kind: the kind itself, as a label.
    pub(super) fn own_labels(&self) -> Box<[Tile]> {
        (0..self.looks.len()).map(|kind| kind as Tile).collect()
    }

    /// By kind: the tile that it looks like, as a label.
    pub(super) fn tiles(&self) -> Box<[Tile]> {
        self.looks.iter().map(|(_, piece)| piece[0]).collect()
    }
}
