//! What twsearch's files and KPuzzle's have in common: sets of pieces, and moves that twist them.

use crate::error::{Result, refuse};
use crate::puzzle::derived::Role;
use crate::puzzle::limits::{MAX_CELLS, check_cell_count};
use crate::puzzle::start::PieceSet;
use crate::text::quoted;

/// Adds a set whose pieces are in order. The builder checks the size too, but knows no line.
pub(super) fn declare(
    sets: &mut Vec<PieceSet>,
    name: &str,
    pieces: u64,
    orientations: u64,
) -> Result<()> {
    if sets.iter().any(|set| set.name == name) {
        refuse!("two sets are named {}", quoted(name));
    }
    if pieces == 0 || orientations == 0 {
        refuse!("a set needs at least one piece and one orientation");
    }
    // A huge count is lowered to just past the limit, so that it cannot overflow when multiplied.
    let [pieces, orientations] =
        [pieces, orientations].map(|count| count.min(MAX_CELLS as u64 + 1) as usize);
    let earlier_cells: usize = sets.iter().map(PieceSet::cell_count).sum();
    check_cell_count(earlier_cells + pieces * orientations)?;
    sets.push(PieceSet::in_order(name, pieces, orientations));
    Ok(())
}

/// The gather of the move that makes these sets of sets that are in order and untwisted.
pub(super) fn gather_of(sets: &[PieceSet]) -> Vec<usize> {
    let mut gather = Vec::new();
    for set in sets {
        let first_cell_of_set = gather.len();
        for (&piece, &twist) in set.pieces.iter().zip(&set.start_orientations) {
            let first_source = first_cell_of_set + (piece - 1) * set.orientations;
            for offset in 0..set.orientations {
                gather.push(first_source + (offset + twist) % set.orientations);
            }
        }
    }
    gather
}

/// A move has the `usual` role unless it turns the whole puzzle.
pub(super) fn role_of(name: &str, usual: Role) -> Role {
    if is_rotation(name) {
        Role::Unsearched
    } else {
        usual
    }
}

/// By twsearch's naming rule: `x`, `y2`, `z'`, or `Uv`.
fn is_rotation(name: &str) -> bool {
    let base = name.strip_suffix(['2', '\'']).unwrap_or(name);
    if matches!(base, "x" | "y" | "z") {
        return true;
    }
    let Some(face) = name.strip_suffix('v') else {
        return false;
    };
    !face.is_empty() && face.chars().all(|c| c.is_ascii_uppercase() || c == '_')
}
