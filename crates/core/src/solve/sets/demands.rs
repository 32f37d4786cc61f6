//! A pattern without its blanks.
//!
//! Give one *label* to all the kinds of tile that the pattern treats alike. In `1 2 ? ?` the tiles 3
//! and 4 get the same, and the pattern becomes the one board `1 2 x x` of a puzzle with identical
//! tiles. This is a projection, as in a pattern database, but here it loses nothing.
//!
//! Where a pattern shows only some of several identical tiles, the others may be in any of its blanks.
//! It then becomes several boards, its *members*, which backtracking lists.

use std::iter::zip;

use indexmap::IndexSet;

use super::kinds::{Kinds, Sorter};
use crate::perm::Tile;
use crate::puzzle::fits;

/// What a pattern asks of a board: for each piece that it shows, the kinds that one cell may hold.
/// The rest of the piece then follows.
pub(crate) struct Demands<'a> {
    sorter: &'a Sorter,
    kinds: &'a Kinds,
    /// A cell, and for each kind whether it may stand there.
    cells: Vec<(usize, Vec<bool>)>,
}

impl<'a> Demands<'a> {
    pub(crate) fn new(pattern: &[Option<Tile>], sorter: &'a Sorter, kinds: &'a Kinds) -> Self {
        let mut cells = Vec::new();
        for leader in sorter.pieces.leaders() {
            let piece = sorter.pieces.cells_of(leader);
            if piece.iter().all(|&cell| pattern[cell].is_none()) {
                continue;
            }
            // Taking the least look gives two pieces that are shown alike the same demand.
            let looks = piece.iter().map(|&cell| (sorter.look(pattern, cell), cell));
            let ((orbit, shown), cell) = looks.min().expect("a piece has a cell");
            let is_allowed = |(other_orbit, tiles): &(usize, Vec<Tile>)| {
                *other_orbit == orbit && fits(&shown, tiles)
            };
            cells.push((cell, kinds.looks.iter().map(is_allowed).collect()));
        }
        Self {
            sorter,
            kinds,
            cells,
        }
    }

    /// By kind. Two kinds share a label if they share an orbit, and may stand in the same cells.
    pub(super) fn labels(&self) -> Box<[Tile]> {
        let mut treatments = IndexSet::new();
        let label_of = |(kind, (orbit, _)): (usize, &(usize, _))| {
            let allowed: Vec<bool> = self.cells.iter().map(|it| it.1[kind]).collect();
            treatments.insert_full((*orbit, allowed)).0 as Tile
        };
        self.kinds.looks.iter().enumerate().map(label_of).collect()
    }

    /// Every board of these labels that meets the demands, end to end, or `None` if there are more
    /// than `most`. Kinds that the demands tell apart must have different labels.
    pub(super) fn members(&self, labels: &[Tile], most: usize) -> Option<Vec<Tile>> {
        let cell_count = self.sorter.orbits.len();
        let mut labels_by_orbit = vec![Vec::new(); cell_count];
        for (&label, &(orbit, _)) in zip(labels, &self.kinds.looks) {
            labels_by_orbit[orbit].push(label);
        }
        labels_by_orbit.iter_mut().for_each(keep_each_once);

        // The demands come first, since only they can fail.
        let mut choices = Vec::new();
        for (cell, allowed) in &self.cells {
            let allowed = zip(labels, allowed).filter(|&(_, &is_allowed)| is_allowed);
            let mut allowed = allowed.map(|(&label, _)| label).collect();
            keep_each_once(&mut allowed);
            choices.push((*cell, allowed));
        }
        for cell in (0..cell_count).filter(|&cell| self.cells.iter().all(|it| it.0 != cell)) {
            choices.push((cell, labels_by_orbit[self.sorter.orbits[cell]].clone()));
        }
        let mut supply = vec![0; labels.len()];
        for (&label, count) in zip(labels, &self.kinds.supply) {
            supply[usize::from(label)] += count;
        }
        let mut filling = Filling {
            board: vec![0; cell_count],
            supply,
            members: Vec::new(),
            members_left: most,
            steps_left: (most + 1) * cell_count,
        };
        filling.fill(&choices)?;
        Some(filling.members)
    }

    /// A start and one target, for a best effort. It chooses a tile of `from` for each demand, and
    /// makes all others alike. A tile that is in place is chosen if it may be, and the rest at random.
    ///
    /// The choice may be out of reach even if the pattern is not. It is `None` if tiles run out.
    pub(crate) fn choose(
        &self,
        from: &[Tile],
        random: &mut fastrand::Rng,
        keeps_placed: bool,
    ) -> Option<[Box<[Tile]>; 2]> {
        let is_placed = |(cell, allowed): &&(usize, Vec<bool>)| allowed[usize::from(from[*cell])];
        let mut demands: Vec<_> = self.cells.iter().collect();
        // Those with the fewest kinds to choose from go first.
        let kind_count = |allowed: &[bool]| allowed.iter().filter(|&&it| it).count();
        demands.sort_by_key(|demand| (kind_count(&demand.1), !is_placed(demand)));

        let mut unchosen: Vec<usize> = (0..from.len()).collect();
        random.shuffle(&mut unchosen);
        // The tiles that are not chosen have the first label, if there are any.
        let mut labels = IndexSet::new();
        if demands.len() < from.len() {
            labels.insert(None);
        }
        let mut boards = [(); 2].map(|()| vec![0; from.len()].into_boxed_slice());
        for demand @ (cell, allowed) in demands {
            let is_allowed = |&source: &usize| allowed[usize::from(from[source])];
            let own = unchosen.iter().position(|source| source == cell);
            let own = own.filter(|_| keeps_placed && is_placed(&demand));
            let place = own.or_else(|| unchosen.iter().position(is_allowed))?;
            let label = labels.insert_full(Some(allowed)).0 as Tile;
            boards[0][unchosen.swap_remove(place)] = label;
            boards[1][*cell] = label;
        }
        Some(boards)
    }
}

fn keep_each_once(labels: &mut Vec<Tile>) {
    labels.sort_unstable();
    labels.dedup();
}

/// Backtracking over the labels of one cell after another.
struct Filling {
    board: Vec<Tile>,
    /// By label: how many are not yet on the board.
    supply: Vec<usize>,
    members: Vec<Tile>,
    members_left: usize,
    /// Demands that overlap may have many dead ends, which count as too many members.
    steps_left: usize,
}

impl Filling {
    /// `choices` has each cell that is still empty, with the labels that it may hold.
    fn fill(&mut self, choices: &[(usize, Vec<Tile>)]) -> Option<()> {
        let Some(((cell, labels), later)) = choices.split_first() else {
            self.members_left = self.members_left.checked_sub(1)?;
            self.members.extend(&self.board);
            return Some(());
        };
        self.steps_left = self.steps_left.checked_sub(1)?;
        for &label in labels {
            if self.supply[usize::from(label)] > 0 {
                self.supply[usize::from(label)] -= 1;
                self.board[*cell] = label;
                self.fill(later)?;
                self.supply[usize::from(label)] += 1;
            }
        }
        Some(())
    }
}
