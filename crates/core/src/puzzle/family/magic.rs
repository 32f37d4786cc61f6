//! The Magic Board, and the judges' variations of it.

use super::gathers::{numbered, shift_forward, unmoved};
use crate::error::Result;
use crate::puzzle::builder::PuzzleBuilder;
use crate::puzzle::order::Order;

pub(super) fn magic(columns: usize) -> Result<PuzzleBuilder> {
    let bottom = (columns + 1..=2 * columns).rev().collect();
    let mut builder = PuzzleBuilder::from_rows(&[numbered(columns), bottom])?;
    builder.order(Order::Clockwise)?;
    builder.add_move("A", &swap_rows(columns))?;
    builder.add_move("B", &shift_rows_right(columns))?;
    builder.add_move("C", &turn_middle_clockwise(columns))?;
    Ok(builder)
}

pub(super) fn sicily1515() -> Result<PuzzleBuilder> {
    let mut builder = PuzzleBuilder::from_rows(&[[1, 2, 3, 4], [5, 6, 7, 8]])?;
    builder.add_move("A", &builder.gather_from_board("3412/7856")?)?;
    builder.add_move("B", &builder.gather_from_board("2341/6785")?)?;
    builder.add_move("C", &builder.gather_from_board("1374/5268")?)?;
    Ok(builder)
}

pub(super) fn boj1682() -> Result<PuzzleBuilder> {
    let mut builder = PuzzleBuilder::from_rows(&[[1, 2, 3, 4], [8, 7, 6, 5]])?;
    builder.order(Order::Clockwise)?;
    builder.add_move("A", &builder.gather_from_board("8765/1234")?)?;
    builder.add_move("B", &builder.gather_from_board("4123/5876")?)?;
    builder.add_move("C", &builder.gather_from_board("1364/8275")?)?;
    builder.add_move("D", &builder.gather_from_board("5234/8761")?)?;
    Ok(builder)
}

fn swap_rows(columns: usize) -> Vec<usize> {
    let mut gather = unmoved(2 * columns);
    let (top, bottom) = gather.split_at_mut(columns);
    top.swap_with_slice(bottom);
    gather
}

fn shift_rows_right(columns: usize) -> Vec<usize> {
    let mut gather = unmoved(2 * columns);
    for row in gather.chunks_mut(columns) {
        row.rotate_right(1);
    }
    gather
}

/// Turns the middle 2×2 block. With an odd number of columns, it lies left of the centre.
fn turn_middle_clockwise(columns: usize) -> Vec<usize> {
    let top_left = (columns - 2) / 2;
    let bottom_left = top_left + columns;
    let clockwise = [top_left, top_left + 1, bottom_left + 1, bottom_left];
    shift_forward(clockwise.into_iter(), 2 * columns)
}
