//! A board as a few bytes, on which every move is made at once.
//!
//! A *chunk* is a run of places whose labels, read as the digits of a number, fit in one byte: its
//! *key*. With two labels, eight places are a chunk. A move sends each digit of a key to some digit
//! of another, so the keys after a move are a sum, with one term for each key before it. A table
//! holds those terms for all moves side by side, and sixteen are added in one instruction.

use std::ops::Range;

use super::pieces::{Label, PieceOrbit};
use crate::budget::{Ledger, Pages};
use crate::error::Stop;
use crate::perm::vector::Lane;
use crate::perm::{Perm, Tile};

pub(super) type Key = u8;
const MOST_KEYS: usize = 1 << Key::BITS;

pub(super) struct Chunk<'a> {
    pub(super) orbit: &'a PieceOrbit,
    pub(super) places: Range<usize>,
}

impl Chunk<'_> {
    pub(super) fn keys(&self) -> usize {
        self.orbit.labels().pow(self.places.len() as u32)
    }

    pub(super) fn label_at(&self, place: usize, key: usize) -> Label {
        key / self.weight_of(place) % self.orbit.labels()
    }

    pub(super) fn key_at_start(&self) -> Key {
        let term = |place| self.orbit.start[place] * self.weight_of(place);
        self.places.clone().map(term).sum::<usize>() as Key
    }

    /// `None` if one of its places holds a piece that the start lacks.
    pub(super) fn key_on(&self, board: &[Tile]) -> Option<Key> {
        let term = |place| Some(self.orbit.label_on(board, place)? * self.weight_of(place));
        let key: Option<usize> = self.places.clone().map(term).sum();
        Some(key? as Key)
    }

    /// Puts its pieces on the board. With no key, their cells get the lowest tile.
    pub(super) fn put(&self, board: &mut [Tile], key: Option<Key>) {
        for place in self.places.clone() {
            let label = key.map(|key| self.label_at(place, key.into()));
            self.orbit.put(board, place, label);
        }
    }

    /// The first place is the highest digit.
    fn weight_of(&self, place: usize) -> usize {
        let digits_below = self.places.end - 1 - place;
        self.orbit.labels().pow(digits_below as u32)
    }
}

/// An orbit's first chunk is its short one, so that the last digits of a rank change few keys.
pub(super) fn chunks(orbits: &[PieceOrbit]) -> Vec<Chunk<'_>> {
    let mut chunks = Vec::new();
    for orbit in orbits {
        let longest = MOST_KEYS.ilog(orbit.labels()) as usize;
        for end in (1..=orbit.places()).filter(|end| (orbit.places() - end) % longest == 0) {
            let places = end.saturating_sub(longest)..end;
            chunks.push(Chunk { orbit, places });
        }
    }
    chunks
}

pub(super) struct MoveTable {
    /// By chunk and key: a row, which has a term for each move and each chunk after that move.
    terms: Pages<Lane>,
    lanes_per_row: usize,
}

impl MoveTable {
    pub(super) fn bytes(chunks: usize, moves: usize) -> usize {
        chunks * MOST_KEYS * (chunks * moves).next_multiple_of(size_of::<Lane>())
    }

    pub(super) fn new(chunks: &[Chunk], moves: &[Perm], ledger: &Ledger) -> Result<Self, Stop> {
        let lanes_per_row = (chunks.len() * moves.len()).div_ceil(size_of::<Lane>());
        let mut terms = Pages::<Lane>::zeroed(chunks.len() * MOST_KEYS * lanes_per_row, ledger)?;
        let row_len = lanes_per_row * size_of::<Lane>();
        let bytes = terms.as_flattened_mut();
        let columns = moves
            .iter()
            .flat_map(|gather| chunks.iter().map(move |to| (gather, to)));
        for (column, (gather, to)) in columns.enumerate() {
            for place in to.places.clone() {
                let (source, turned) = to.orbit.source(place, gather);
                let holds_source = |from: &Chunk| {
                    std::ptr::eq(from.orbit, to.orbit) && from.places.contains(&source)
                };
                let from = chunks.iter().position(holds_source);
                let from = from.expect("every place is in a chunk");
                for key in 0..chunks[from].keys() {
                    let term = turned[chunks[from].label_at(source, key)] * to.weight_of(place);
                    bytes[(from * MOST_KEYS + key) * row_len + column] += term as Key;
                }
            }
        }
        Ok(Self {
            terms,
            lanes_per_row,
        })
    }

    /// Room for what [`make_children`](Self::make_children) gives.
    pub(super) fn blank_row(&self) -> Vec<Lane> {
        vec![Lane::default(); self.lanes_per_row]
    }

    /// Fills the row with the keys after the first move, then those after the second, and so on.
    #[inline(always)]
    pub(super) fn make_children(&self, keys: &[Key], row: &mut [Lane]) {
        let terms = &self.terms[..];
        for (lane_number, lane) in row.iter_mut().enumerate() {
            let mut sum = Lane::default();
            for (chunk, &key) in keys.iter().enumerate() {
                let row = chunk * MOST_KEYS + usize::from(key);
                let term = terms[row * self.lanes_per_row + lane_number];
                sum = std::array::from_fn(|at| sum[at].wrapping_add(term[at]));
            }
            *lane = sum;
        }
    }
}
