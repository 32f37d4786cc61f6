//! Puzzles whose rows wrap round. Their rows are their picture, so they need no places.

use std::ops::Range;

use super::gathers::{numbered, shift_back, shift_forward, unmoved};
use crate::error::Result;
use crate::puzzle::builder::PuzzleBuilder;

/// Each row slides right, and each column slides down.
pub(super) fn loopover(rows: usize, columns: usize) -> Result<PuzzleBuilder> {
    let cell_count = rows * columns;
    let mut builder = numbered_grid(rows, columns)?;
    for row in 0..rows {
        let gather = shift_forward(cells_of(row, columns), cell_count);
        builder.add_move(&format!("R{}", row + 1), &gather)?;
    }
    for column in 0..columns {
        let gather = shift_forward((column..cell_count).step_by(columns), cell_count);
        builder.add_move(&format!("C{}", column + 1), &gather)?;
    }
    Ok(builder)
}

/// The globe of Kaggle's Santa 2023, cut along some parallels and some great circles through the
/// poles. Each row slides left, and the half that begins at any column turns upside down.
pub(super) fn globe(parallels: usize, great_circles: usize) -> Result<PuzzleBuilder> {
    let (rows, columns) = (parallels + 1, 2 * great_circles);
    let mut builder = numbered_grid(rows, columns)?;
    for row in 0..rows {
        let gather = shift_back(cells_of(row, columns), rows * columns);
        builder.add_move(&format!("r{row}"), &gather)?;
    }
    for column in 0..columns {
        builder.add_move(&format!("f{column}"), &flip_half(column, rows, columns))?;
    }
    Ok(builder)
}

/// Gives half of the columns a half turn. As in Santa 2023, a row on the equator stays as it is.
fn flip_half(first_column: usize, rows: usize, columns: usize) -> Vec<usize> {
    let half = columns / 2;
    let cell = |row: usize, offset: usize| row * columns + (first_column + offset) % columns;
    let mut gather = unmoved(rows * columns);
    for row in 0..rows / 2 {
        for offset in 0..half {
            gather.swap(cell(row, offset), cell(rows - 1 - row, half - 1 - offset));
        }
    }
    gather
}

fn numbered_grid(rows: usize, columns: usize) -> Result<PuzzleBuilder> {
    let tiles = numbered(rows * columns);
    PuzzleBuilder::from_rows(&tiles.chunks(columns).collect::<Vec<_>>())
}

fn cells_of(row: usize, columns: usize) -> Range<usize> {
    row * columns..(row + 1) * columns
}
