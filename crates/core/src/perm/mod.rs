//! Permutations, their ranks, and all vector code.

pub(crate) mod rank;
pub(crate) mod vector;

use std::ops::Deref;

/// A tile, by its place among a puzzle's tiles in rank order, from 0. A board is a list of tiles:
/// one for each cell.
pub type Tile = u8;

/// A move, by its place in a puzzle's list of moves, from 0.
pub type MoveIndex = usize;

/// A permutation of up to 256 cells, as a gather: `after[i] = before[self[i]]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Perm(Box<[u8]>);

impl Perm {
    /// The permutation that moves nothing.
    pub fn identity(cells: usize) -> Self {
        Self::from_fn(cells, |cell| cell)
    }

    /// `source` gives the cell that each cell's tile comes from.
    pub(crate) fn from_fn(cells: usize, source: impl Fn(usize) -> usize) -> Self {
        Self((0..cells).map(|cell| source(cell) as u8).collect())
    }

    pub(crate) fn swap(cells: usize, a: usize, b: usize) -> Self {
        let mut swap = Self::identity(cells);
        swap.0.swap(a, b);
        swap
    }

    /// A board of distinct tiles `0..n` is a permutation too.
    pub fn of(tiles: &[Tile]) -> Self {
        Self(tiles.into())
    }

    /// The permutation that turns one board of distinct tiles into another.
    pub fn between(from: &[Tile], to: &[Tile]) -> Self {
        Self::of(from).inverse().then(&Self::of(to))
    }

    /// Where this permutation, as a function on cells, takes `cell`.
    pub(crate) fn image(&self, cell: usize) -> usize {
        self[cell].into()
    }

    /// The board after this move.
    pub fn apply(&self, before: &[Tile]) -> Box<[Tile]> {
        self.iter()
            .map(|&source| before[usize::from(source)])
            .collect()
    }

    /// This move and then `next`. As functions on cells, that is `self ∘ next`.
    pub fn then(&self, next: &Self) -> Self {
        Self(next.apply(self))
    }

    /// The permutation that undoes this one.
    pub fn inverse(&self) -> Self {
        let mut inverse = self.0.clone();
        for (cell, &source) in self.iter().enumerate() {
            inverse[usize::from(source)] = cell as u8;
        }
        Self(inverse)
    }

    /// This move made `exponent` times, which may be negative. Each cycle is rotated separately, so
    /// the cost does not depend on the exponent.
    pub(crate) fn power(&self, exponent: i64) -> Self {
        let mut power = self.clone();
        if exponent == 1 {
            return power;
        }
        for cycle in self.cycles() {
            let steps = exponent.rem_euclid(cycle.len() as i64) as usize;
            for (place, &cell) in cycle.iter().enumerate() {
                power.0[cell] = cycle[(place + steps) % cycle.len()] as u8;
            }
        }
        power
    }

    /// The cells whose tiles it changes.
    pub fn moved_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(|&cell| self.image(cell) != cell)
    }

    /// The restriction to `cells`, which are renumbered as listed. They must be a union of orbits.
    pub(crate) fn restricted_to(&self, cells: &[usize]) -> Self {
        let mut places = vec![None; self.len()];
        for (place, &cell) in cells.iter().enumerate() {
            places[cell] = Some(place);
        }
        Self::from_fn(cells.len(), |place| {
            places[self.image(cells[place])].expect("the cells are whole orbits")
        })
    }

    /// The permutation's order: how often it must be made to put every tile back, which is the
    /// least common multiple of its cycle lengths. On 256 cells it is below 2^53. (`Order` in this
    /// crate is the order in which cells are read.)
    pub(crate) fn period(&self) -> u64 {
        let mut period = 1;
        for length in self.cycle_lengths() {
            period *= length / greatest_common_divisor(period, length);
        }
        period
    }

    /// Those of the cycles that move anything.
    pub(crate) fn cycle_lengths(&self) -> impl Iterator<Item = u64> {
        let mut is_counted = [false; 256];
        let length_from = move |mut cell: usize| {
            let mut length = 0;
            while !std::mem::replace(&mut is_counted[cell], true) {
                cell = self.image(cell);
                length += 1;
            }
            length
        };
        let lengths = self.moved_cells().map(length_from);
        lengths.filter(|&length| length > 0)
    }

    /// In each cycle, a cell is followed by its image.
    pub(crate) fn cycles(&self) -> Vec<Vec<usize>> {
        orbits(self.len(), std::slice::from_ref(self))
    }
}

impl Deref for Perm {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

/// Euclid's algorithm.
fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 {
        a
    } else {
        greatest_common_divisor(b, a % b)
    }
}

/// The cells that at least one of `moves` changes.
pub(crate) fn moving_cells(cells: usize, moves: &[Perm]) -> Vec<usize> {
    let is_moved = |&cell: &usize| moves.iter().any(|perm| perm.image(cell) != cell);
    (0..cells).filter(is_moved).collect()
}

/// The sets of cells among which `moves` can carry a tile. Each begins with its lowest cell.
pub(crate) fn orbits(cells: usize, moves: &[Perm]) -> Vec<Vec<usize>> {
    let mut is_placed = vec![false; cells];
    let mut orbits = Vec::new();
    for first in 0..cells {
        let mut orbit = Vec::new();
        let mut waiting = vec![first];
        while let Some(cell) = waiting.pop() {
            if !is_placed[cell] {
                is_placed[cell] = true;
                orbit.push(cell);
                waiting.extend(moves.iter().map(|perm| perm.image(cell)));
            }
        }
        if !orbit.is_empty() {
            orbits.push(orbit);
        }
    }
    orbits
}

/// The positions of a word's set bits.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (word != 0).then_some(word.trailing_zeros() as usize);
        // This clears the lowest set bit.
        word &= word.wrapping_sub(1);
        position
    })
}
