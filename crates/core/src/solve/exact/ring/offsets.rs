//! Boards as the search of rings packs them.
//!
//! A cell does not name its tile. It holds the tile's *offset*: how many columns it has still to be
//! shifted, and the row in which it must end. So a move is one shuffle and one addition, and a board
//! says by itself which lift it is in.

use super::ranges::ShiftRanges;
use super::shape::{RingMove, Rings};
use crate::perm::vector::Vector;
use crate::search::pack;

/// The byte for an offset of no columns, in the first row. Padding cells hold it too.
pub(super) const NO_OFFSET: u8 = 128;

/// The offsets of every tile: from where its side must take it, and from where it began.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Board<const N: usize> {
    pub(super) ahead: [u8; N],
    pub(super) behind: [u8; N],
}

impl<const N: usize> Board<N> {
    pub(super) const BLANK: Self = Self {
        ahead: [NO_OFFSET; N],
        behind: [NO_OFFSET; N],
    };
}

/// A move or a sequence, packed.
#[repr(align(64))]
pub(super) struct Shuffle<const N: usize> {
    gather: [u8; N],
    /// What it adds to the offsets, after the gather.
    change: [u8; N],
}

impl<const N: usize> Shuffle<N> {
    #[inline(always)]
    pub(super) fn apply(&self, offsets: &[u8; N], vector: impl Vector) -> [u8; N] {
        let mut after = vector.gather(offsets, &self.gather);
        for (offset, change) in after.iter_mut().zip(&self.change) {
            *offset = offset.wrapping_add(*change);
        }
        after
    }
}

/// The least and the most that each cell's byte may be.
#[derive(Clone, Copy)]
pub(super) struct Limits<const N: usize> {
    least: [u8; N],
    most: [u8; N],
}

impl<const N: usize> Limits<N> {
    pub(super) const NONE: Self = Self {
        least: [0; N],
        most: [u8::MAX; N],
    };

    #[inline(always)]
    pub(super) fn allow(&self, offsets: &[u8; N]) -> bool {
        let mut excess = 0;
        for (cell, &offset) in offsets.iter().enumerate() {
            excess |=
                self.least[cell].saturating_sub(offset) | offset.saturating_sub(self.most[cell]);
        }
        excess == 0
    }
}

/// How one puzzle's offsets go into bytes. The row is in the low bits.
#[derive(Clone, Copy)]
pub(super) struct Packing {
    cells: usize,
    columns: usize,
    row_bits: u32,
    /// Offsets do not change in a turn, and on rings that turn both ways neither does the depth of a
    /// search tell how far they have turned. So one tile has a row number of its own, as a mark.
    marked_row: Option<usize>,
}

impl Packing {
    pub(super) fn of(rings: &Rings) -> Self {
        let rows = rings.cells() / rings.columns;
        let marked_row = (!rings.is_one_way()).then_some(rows);
        let row_numbers = rows + usize::from(marked_row.is_some());
        Self {
            cells: rings.cells(),
            columns: rings.columns,
            row_bits: row_numbers.next_power_of_two().ilog2(),
            marked_row,
        }
    }

    /// The largest offset that a byte holds, in columns.
    pub(super) fn largest(self) -> usize {
        127 >> self.row_bits
    }

    /// For a tile that gets to `cell` by this shift.
    pub(super) fn offset(self, shift: i32, cell: usize) -> u8 {
        let mark = self.marked_row.filter(|_| cell == 0);
        self.byte(shift, mark.unwrap_or(cell / self.columns))
    }

    /// The columns of an offset.
    pub(super) fn shift_in(self, byte: u8) -> i32 {
        (i32::from(byte) - i32::from(NO_OFFSET)) >> self.row_bits
    }

    pub(super) fn shuffle<const N: usize>(self, effect: &RingMove) -> Shuffle<N> {
        let mut change = [0; N];
        for (change, shift) in change.iter_mut().zip(&effect.shifts) {
            *change = (-shift << self.row_bits) as u8;
        }
        Shuffle {
            gather: pack(&effect.gather),
            change,
        }
    }

    pub(super) fn limits<const N: usize>(self, ranges: &ShiftRanges) -> Limits<N> {
        let largest = self.largest() as i32;
        let last_row = (1 << self.row_bits) - 1;
        let mut limits = Limits::NONE;
        for cell in 0..self.cells {
            let (least, most) = ranges.at(cell).into_inner();
            limits.least[cell] = self.byte(least.max(-largest), 0);
            limits.most[cell] = self.byte(most.min(largest), last_row);
        }
        limits
    }

    fn byte(self, shift: i32, row: usize) -> u8 {
        (i32::from(NO_OFFSET) + (shift << self.row_bits) + row as i32) as u8
    }
}
