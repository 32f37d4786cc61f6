//! Moves in order. An answer can be millions of moves long, so nothing here allocates for each one.

use std::fmt;
use std::sync::Arc;

use super::moves::Move;
use crate::perm::{MoveIndex, Tile};

/// Moves in order. It prints as `BCAB` where each of the puzzle's moves has a name of one
/// character, and otherwise with spaces.
#[derive(Clone, PartialEq, Eq)]
pub struct Sequence {
    /// All the puzzle's moves, which `indices` point into.
    pub(super) moves: Arc<[Move]>,
    pub(super) is_compact: bool,
    pub(crate) indices: Vec<MoveIndex>,
}

impl Sequence {
    /// The number of moves.
    pub fn len(&self) -> usize {
        self.indices.len()
    }

    /// Whether there are no moves.
    pub fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }

    /// The name of each move.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.in_turn().map(|next| next.name.as_str())
    }

    /// Each move's index in [`Puzzle::move_names`](crate::Puzzle::move_names), from 0.
    ///
    /// ```
    /// let moves = magicboard_core::Puzzle::magic_board().parse_moves("BCA")?;
    /// assert_eq!(moves.indices(), [1, 2, 0]);
    /// # Ok::<(), magicboard_core::Error>(())
    /// ```
    pub fn indices(&self) -> &[usize] {
        &self.indices
    }

    /// The moves, from first to last.
    pub(super) fn in_turn(&self) -> impl ExactSizeIterator<Item = &Move> {
        self.indices
            .iter()
            .map(|&move_index| &self.moves[move_index])
    }

    /// The tiles after all the moves.
    pub(crate) fn applied_to(&self, cells: &[Tile]) -> Box<[Tile]> {
        // Two boards take turns: each move reads one and fills the other.
        let mut current: Box<[Tile]> = cells.into();
        let mut spare = current.clone();
        for Move { perm, .. } in self.in_turn() {
            for (tile, &source) in spare.iter_mut().zip(perm.iter()) {
                *tile = current[usize::from(source)];
            }
            std::mem::swap(&mut current, &mut spare);
        }
        current
    }

    fn write_to(&self, output: &mut impl fmt::Write) -> fmt::Result {
        let needs_spaces = !self.is_compact;
        for (written, name) in self.names().enumerate() {
            if needs_spaces && written > 0 {
                output.write_char(' ')?;
            }
            output.write_str(name)?;
        }
        Ok(())
    }
}

impl fmt::Display for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if f.width().is_none() && f.precision().is_none() {
            return self.write_to(f);
        }
        // Padding and cutting need the whole text at once.
        let mut text = String::new();
        self.write_to(&mut text)?;
        f.pad(&text)
    }
}

impl fmt::Debug for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Sequence({self})")
    }
}
