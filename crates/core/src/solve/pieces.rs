//! Pieces: the largest sets of cells whose tiles always travel together.
//!
//! Two cells are of one piece if where the one's tile has gone always tells where the other's has.
//! In a group's terms, they have the same stabiliser. On a cube that finds the corners and edges,
//! from the moves alone. On most puzzles each cell is a piece by itself.

use std::hash::Hash;

use indexmap::IndexSet;

use crate::perm::{Perm, Tile, orbits};

#[derive(Clone)]
pub(crate) struct Pieces {
    /// By cell: the cells of its piece, itself first. A move takes each list to another, in order.
    cells: Vec<Vec<usize>>,
    /// By cell: the one that stands for its piece. Pieces that can change places have their
    /// leaders in one orbit.
    leaders: Vec<usize>,
    /// The orbits that have leaders.
    pub(super) orbits: Vec<Vec<usize>>,
}

impl Pieces {
    pub(crate) fn new(moves: &[Perm]) -> Self {
        let count = moves[0].len();
        let mut orbits = orbits(count, moves);
        let mut cells: Vec<Vec<usize>> = (0..count).map(|cell| vec![cell]).collect();
        // The cells that never move are one piece. Saying so at once spares comparing each two.
        let fixed = orbits.iter().filter(|orbit| orbit.len() == 1).flatten();
        for &cell in fixed.clone() {
            cells[cell].extend(fixed.clone().filter(|&&other| other != cell));
        }
        for orbit in orbits.iter().filter(|orbit| orbit.len() > 1) {
            let alike = orbits.iter().filter(|other| other.len() == orbit.len());
            for &other in alike.flatten().filter(|&&other| other != orbit[0]) {
                if let Some(partners) = partners(orbit, other, moves) {
                    orbit.iter().for_each(|&it| cells[it].push(partners[it]));
                }
            }
        }
        let mut leaders = vec![0; count];
        for &cell in orbits.iter().flatten().rev() {
            cells[cell].iter().for_each(|&it| leaders[it] = cell);
        }
        orbits.retain(|orbit| leaders[orbit[0]] == orbit[0]);
        Self {
            cells,
            leaders,
            orbits,
        }
    }

    pub(crate) fn cells_of(&self, cell: usize) -> &[usize] {
        &self.cells[cell]
    }

    pub(super) fn leader_of(&self, cell: usize) -> usize {
        self.leaders[cell]
    }

    /// One cell of each piece.
    pub(crate) fn leaders(&self) -> impl Iterator<Item = usize> {
        (0..self.leaders.len()).filter(|&cell| self.leaders[cell] == cell)
    }

    /// The leaders of the pieces that are not as in the target. Both boards must be [`renamed`](Self::renamed).
    pub(crate) fn misplaced(&self, board: &[Tile], target: &[Tile]) -> impl Iterator<Item = usize> {
        self.leaders().filter(|&cell| board[cell] != target[cell])
    }

    /// Both boards with each tile named after all the tiles of its piece, so that a piece is home
    /// whenever one of its tiles is. It is `None` if the boards have different pieces.
    pub(crate) fn renamed(&self, boards: [&[Tile]; 2]) -> Option<[Box<[Tile]>; 2]> {
        numbered(boards.map(|board| {
            let tiles_of = |piece: &Vec<usize>| piece.iter().map(|&cell| board[cell]).collect();
            self.cells.iter().map(tiles_of).collect::<Vec<Vec<Tile>>>()
        }))
    }
}

/// By cell of the orbit: its partner, given that of the first. It is `None` if the moves part them.
fn partners(orbit: &[usize], of_first: usize, moves: &[Perm]) -> Option<Vec<usize>> {
    let mut partners = vec![None; moves[0].len()];
    partners[orbit[0]] = Some(of_first);
    // An orbit lists each cell after one that a move takes to it.
    for &cell in orbit {
        for perm in moves {
            let carried = perm.image(partners[cell]?);
            if *partners[perm.image(cell)].get_or_insert(carried) != carried {
                return None;
            }
        }
    }
    Some(
        partners
            .into_iter()
            .map(Option::unwrap_or_default)
            .collect(),
    )
}

/// Two boards of any labels as boards of tiles, in the same order. It is `None` unless they have
/// the same labels, equally often.
pub(super) fn numbered<T: Ord + Hash>(boards: [Vec<T>; 2]) -> Option<[Box<[Tile]>; 2]> {
    let [labels, others] = boards.each_ref().map(|board| {
        let mut sorted: Vec<&T> = board.iter().collect();
        sorted.sort_unstable();
        sorted
    });
    if labels != others {
        return None;
    }
    let labels: IndexSet<&T> = labels.into_iter().collect();
    let tile_of = |label| labels.get_index_of(&label).expect("it is listed") as Tile;
    Some(boards.each_ref().map(|it| it.iter().map(tile_of).collect()))
}
