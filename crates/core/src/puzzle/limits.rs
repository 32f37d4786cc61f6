//! How large a puzzle may be.

use crate::error::{Result, refuse};

/// The searches keep a cell's number, and a tile, in one byte.
pub(super) const MAX_CELLS: usize = 256;
/// This counts the moves that a metric derives too.
pub(super) const MAX_MOVES: usize = 1024;
/// A puzzle's name is cut after this many characters.
pub(super) const MAX_NAME_CHARS: usize = 100;

pub(super) fn check_cell_count(cell_count: usize) -> Result<()> {
    if cell_count > MAX_CELLS {
        refuse!("the puzzle has more than the limit of {MAX_CELLS} cells");
    }
    Ok(())
}

/// The count is a `u64` because one move can have more powers than 32 bits can count.
pub(super) fn check_move_count(move_count: u64) -> Result<()> {
    if move_count > MAX_MOVES as u64 {
        refuse!("the puzzle has more than the limit of {MAX_MOVES} moves");
    }
    Ok(())
}
