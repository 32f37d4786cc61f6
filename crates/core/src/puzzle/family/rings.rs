//! Puzzles whose tiles travel round a ring, or round two that cross.

use super::gathers::{numbered, reverse_first, shift_back, shift_forward};
use crate::error::Result;
use crate::puzzle::builder::PuzzleBuilder;
use crate::puzzle::layout::scaled_to_touch;

/// How many tiles TopSpin's turntable holds.
const TURNTABLE: usize = 4;

pub(super) fn lx(count: usize) -> Result<PuzzleBuilder> {
    let mut builder = PuzzleBuilder::new(&numbered(count))?;
    builder.add_move("L", &shift_back(0..count, count))?;
    builder.add_move("X", &reverse_first(2, count))?;
    Ok(builder)
}

pub(super) fn lrx(count: usize) -> Result<PuzzleBuilder> {
    shifts_and_reversal(count, 2)
}

/// It is drawn clockwise, with the turntable at the top.
pub(super) fn topspin(count: usize) -> Result<PuzzleBuilder> {
    let mut builder = shifts_and_reversal(count, TURNTABLE)?;
    let top = (TURNTABLE - 1) as f64 / 2.0;
    let degrees = |cell: usize| (cell as f64 - top) * 360.0 / count as f64;
    let places = (0..count).map(|cell| on_circle(0.0, degrees(cell)));
    builder.places(&scaled_to_touch(places.collect()))?;
    Ok(builder)
}

fn shifts_and_reversal(count: usize, reversed: usize) -> Result<PuzzleBuilder> {
    let mut builder = PuzzleBuilder::new(&numbered(count))?;
    builder.add_move("L", &shift_back(0..count, count))?;
    builder.add_move("R", &shift_forward(0..count, count))?;
    builder.add_move("X", &reverse_first(reversed, count))?;
    Ok(builder)
}

/// The wreath of Kaggle's Santa 2023, also known as the Hungarian rings.
///
/// Both rings are listed clockwise from the upper crossing, which is cell 0. The left ring has the
/// first cells, and the right ring has the rest and the two crossings.
pub(super) fn wreath(ring_size: usize) -> Result<PuzzleBuilder> {
    let cell_count = 2 * ring_size - 2;
    // The steps along each ring from the upper crossing to the lower. They give all of Santa's sizes.
    let left_steps = ring_size.div_ceil(4);
    let right_steps = ring_size - 1 - left_steps;

    let left: Vec<usize> = (0..ring_size).collect();
    let mut right: Vec<usize> = (ring_size..cell_count).collect();
    right.insert(0, left[0]);
    right.insert(right_steps, left[left_steps]);

    // Circles of radius 1 whose centres are √2 apart cross at right angles, which is easiest to see.
    let mut places = vec![[0.0; 2]; cell_count];
    let mut place_arc = |cells: &[usize], centre_x: f64, from: f64, to: f64| {
        for (step, &cell) in cells.iter().enumerate() {
            let degrees = from + (to - from) * step as f64 / cells.len() as f64;
            places[cell] = on_circle(centre_x, degrees);
        }
    };
    place_arc(&left[..left_steps], 0.0, 45.0, 135.0);
    place_arc(&left[left_steps..], 0.0, 135.0, 405.0);
    place_arc(&right[..right_steps], 2f64.sqrt(), -45.0, 225.0);
    place_arc(&right[right_steps..], 2f64.sqrt(), 225.0, 315.0);

    let mut builder = PuzzleBuilder::new(&numbered(cell_count))?;
    builder.add_move("l", &shift_back(left, cell_count))?;
    builder.add_move("r", &shift_back(right, cell_count))?;
    builder.places(&scaled_to_touch(places))?;
    Ok(builder)
}

/// A point on a circle of radius 1, at an angle that is measured clockwise from the top.
fn on_circle(centre_x: f64, degrees: f64) -> [f64; 2] {
    let (sine, cosine) = degrees.to_radians().sin_cos();
    [centre_x + sine, -cosine]
}
