//! What a list of cells must be, to be a move.

use super::board::Board;
use super::notation::Row;
use crate::error::{Result, refuse};
use crate::text::counted;

/// It must list each cell of the board once, and keep each piece whole and in its set.
pub(super) fn check_gather(gather: &[usize], board: &Board) -> Result<()> {
    check_permutation(gather, board.cells.len())?;
    if board.notation.has_sets {
        for set in &board.notation.rows {
            check_stays_in_set(gather, set)?;
            check_keeps_pieces_whole(gather, set)?;
        }
    }
    Ok(())
}

pub(super) fn check_permutation(gather: &[usize], cell_count: usize) -> Result<()> {
    if gather.len() != cell_count {
        refuse!(
            "the gather has {}, but the puzzle has {}",
            counted(gather.len(), "number"),
            counted(cell_count, "cell")
        );
    }
    let mut is_taken = vec![false; cell_count];
    for &source in gather {
        if source >= cell_count {
            let last = cell_count - 1;
            refuse!("{source} is not a cell: cells are numbered from 0 to {last}");
        }
        if is_taken[source] {
            refuse!("cell {source} appears twice");
        }
        is_taken[source] = true;
    }
    Ok(())
}

fn check_stays_in_set(gather: &[usize], set: &Row) -> Result<()> {
    for cell in set.cells.clone() {
        let source = gather[cell];
        if !set.cells.contains(&source) {
            refuse!("a piece leaves its set: cell {cell} is filled from cell {source}");
        }
    }
    Ok(())
}

/// Each place must be filled from one place, going round it in order. A mirror image of a piece is
/// none of its orientations, so it counts as a split.
fn check_keeps_pieces_whole(gather: &[usize], set: &Row) -> Result<()> {
    for first_cell in set.places() {
        let found = &gather[set.place_at(first_cell)];
        let whole: Vec<usize> = set.cells_round_from(found[0]).collect();
        if found != whole {
            refuse!(
                "a piece is split: the place at cell {first_cell} is filled from {found:?}, \
                 but a whole piece would be {whole:?}"
            );
        }
    }
    Ok(())
}
