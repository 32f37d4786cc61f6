//! A board as pieces in places, found from the moves alone.
//!
//! The three stickers of a cube's corner always travel together. Seen as 24 coloured stickers, the
//! corners have 10¹⁵ arrangements. Seen as eight pieces, each turned in one of three ways, 10⁸.
//!
//! Two cells hold one piece if they have the same stabiliser: a sequence that leaves either in
//! place leaves the other too. Then each cell in the orbit of the first has a *partner* in the
//! orbit of the second, and moves carry partners to partners. A cell's *label* names the tiles on
//! all of its partners, so the label of one cell of each piece, its *place*, gives the whole piece.

use crate::perm::{Perm, Tile, orbits};
use crate::puzzle::Puzzle;

/// What a place holds: a piece in one of its orientations. Labels count from 0 in each orbit of
/// pieces.
pub(super) type Label = usize;

/// For each cell of one orbit, its partner. Other cells have `None`.
type Partners = Vec<Option<usize>>;

/// The places among which some pieces move.
pub(super) struct PieceOrbit {
    /// By place: the cells of the piece there. The first is the place's own.
    cells: Vec<Vec<usize>>,
    /// By label: the tiles in those cells.
    tiles: Vec<Vec<Tile>>,
    /// By label. Labels that are one piece in different orientations are of one *kind*, which is
    /// named by the lowest of them.
    pub(super) kinds: Vec<Label>,
    /// By place.
    pub(super) start: Vec<Label>,
    /// By cell of any of its pieces: the place of its piece, and which of that place's cells it is.
    homes: Vec<Option<(usize, usize)>>,
    /// By which of a place's cells it is, and then by the place's label: that cell's label.
    turned: Vec<Vec<Label>>,
}

impl PieceOrbit {
    /// `partners` has each way to pair the orbit's cells, starting with each cell and itself.
    fn new(orbit: &[usize], partners: &[Partners], start: &[Tile]) -> Self {
        let piece_at = |cell: usize| -> Vec<usize> {
            partners
                .iter()
                .filter_map(|partner| partner[cell])
                .collect()
        };
        let tiles_at = |cell| -> Vec<Tile> { piece_at(cell).iter().map(|&at| start[at]).collect() };
        let mut tiles: Vec<Vec<Tile>> = orbit.iter().copied().map(tiles_at).collect();
        tiles.sort_unstable();
        tiles.dedup();
        let mut labels = vec![None; start.len()];
        for &cell in orbit {
            labels[cell] = tiles.binary_search(&tiles_at(cell)).ok();
        }

        let mut cells: Vec<Vec<usize>> = Vec::new();
        let mut homes = vec![None; start.len()];
        let mut turned = vec![vec![0; tiles.len()]; partners.len()];
        let mut kinds: Vec<Label> = (0..tiles.len()).collect();
        for &cell in orbit {
            let piece = piece_at(cell);
            let own_label = labels[cell].expect("each cell of the orbit has a label");
            for (side, &partner) in piece.iter().enumerate() {
                if let Some(label) = labels[partner] {
                    turned[side][own_label] = label;
                    kinds[own_label] = kinds[own_label].min(label);
                }
            }
            if homes[cell].is_none() {
                for (side, &partner) in piece.iter().enumerate() {
                    homes[partner] = Some((cells.len(), side));
                }
                cells.push(piece);
            }
        }
        Self {
            start: cells.iter().filter_map(|piece| labels[piece[0]]).collect(),
            cells,
            tiles,
            kinds,
            homes,
            turned,
        }
    }

    pub(super) fn places(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn labels(&self) -> usize {
        self.tiles.len()
    }

    /// The place that a move brings this place's piece from, and a map from its label there to its
    /// label here.
    pub(super) fn source(&self, place: usize, gather: &Perm) -> (usize, &[Label]) {
        let home = self.homes[gather.image(self.cells[place][0])];
        let (source, side) = home.expect("no move leaves an orbit");
        (source, &self.turned[side])
    }

    /// The label in a place of the board, or `None` if the start has no such piece.
    pub(super) fn label_on(&self, board: &[Tile], place: usize) -> Option<Label> {
        let held = || self.cells[place].iter().map(|&cell| &board[cell]);
        let found = self
            .tiles
            .binary_search_by(|tiles| tiles.iter().cmp(held()));
        found.ok()
    }

    /// Puts a piece in a place of the board. With no label, its cells get the lowest tile.
    pub(super) fn put(&self, board: &mut [Tile], place: usize, label: Option<Label>) {
        for (side, &cell) in self.cells[place].iter().enumerate() {
            board[cell] = label.map_or(0, |label| self.tiles[label][side]);
        }
    }

    /// By kind: how many pieces there are.
    pub(super) fn piece_counts(&self) -> Vec<usize> {
        let mut piece_counts = vec![0; self.labels()];
        for &label in &self.start {
            piece_counts[self.kinds[label]] += 1;
        }
        piece_counts
    }

    /// In how many ways the pieces can be put in the places, whether or not the moves can do it.
    pub(super) fn arrangements(&self) -> f64 {
        let mut arrangements = 1.0;
        let mut placed = vec![0.0; self.labels()];
        for (place, &label) in self.start.iter().enumerate() {
            let kind = self.kinds[label];
            let orientations = self.kinds.iter().filter(|&&other| other == kind).count();
            placed[kind] += 1.0;
            // This builds up the multinomial coefficient n! / (a! b! …) a factor at a time.
            arrangements *= ((place + 1) * orientations) as f64;
            arrangements /= placed[kind];
        }
        arrangements
    }
}

/// The orbits of pieces, leaving out those that always look the same.
pub(super) fn piece_orbits(puzzle: &Puzzle) -> Vec<PieceOrbit> {
    let moves = puzzle.perms();
    let cells = puzzle.cells();
    let mut orbits = orbits(cells, &moves);
    let mut orbit_len = vec![0; cells];
    for orbit in &mut orbits {
        orbit.sort_unstable();
        for &cell in orbit.iter() {
            orbit_len[cell] = orbit.len();
        }
    }

    let mut piece_orbits: Vec<PieceOrbit> = Vec::new();
    for orbit in orbits.iter().filter(|orbit| orbit.len() > 1) {
        let first = orbit[0];
        if piece_orbits
            .iter()
            .any(|pieces| pieces.homes[first].is_some())
        {
            continue;
        }
        let candidates = (first..cells).filter(|&cell| orbit_len[cell] == orbit.len());
        let partners: Vec<Partners> = candidates
            .filter_map(|cell| pair_up(first, cell, &moves))
            .collect();
        piece_orbits.push(PieceOrbit::new(orbit, &partners, &puzzle.start().cells));
    }
    piece_orbits.retain(|pieces| pieces.labels() > 1);
    piece_orbits
}

/// Makes partners of two cells, and of each pair that the moves carry them to. It fails if that
/// gives a cell two partners.
fn pair_up(cell: usize, partner: usize, moves: &[Perm]) -> Option<Partners> {
    let mut partners = vec![None; moves[0].len()];
    partners[cell] = Some(partner);
    let mut waiting = vec![(cell, partner)];
    while let Some((cell, partner)) = waiting.pop() {
        for perm in moves {
            let (cell, partner) = (perm.image(cell), perm.image(partner));
            match partners[cell].replace(partner) {
                None => waiting.push((cell, partner)),
                Some(other) if other != partner => return None,
                Some(_) => {}
            }
        }
    }
    Some(partners)
}
