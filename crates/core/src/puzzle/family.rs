//! The puzzles that are known by name.

use super::builder::PuzzleBuilder;
use super::definition::Puzzle;
use super::limits::check_cell_count;
use super::order::Order;
use crate::error::{Result, refuse};
use crate::text::{natural, quoted, words};

impl Puzzle {
    /// The 2×4 Magic Board of IOI 1996.
    pub fn magic_board() -> Self {
        magic(4).expect("2×4 is within the limits")
    }

    /// A puzzle by name: `magic:2xN`, `sicily1515`, `boj1682`, `pancake:N`, `lrx:N` or `lx:N`.
    pub fn named(name: &str) -> Result<Self> {
        let folded = words(name).concat().to_lowercase().replace('×', "x");
        let size_after = |prefix| natural(folded.strip_prefix(prefix)?);
        if let Some(size) = size_after("magic:2x") {
            magic(checked_size(size, name)?)
        } else if let Some(size) = size_after("pancake:") {
            pancake(checked_size(size, name)?)
        } else if let Some(size) = size_after("lrx:") {
            lrx(checked_size(size, name)?)
        } else if let Some(size) = size_after("lx:") {
            lx(checked_size(size, name)?)
        } else if folded == "sicily1515" {
            sicily1515()
        } else if folded == "boj1682" {
            boj1682()
        } else {
            refuse!(
                "unknown puzzle {}: use magic:2xN, sicily1515, boj1682, pancake:N, lrx:N, lx:N, \
                 or a .toml, .tws, .def or .json file",
                quoted(name)
            )
        }
    }
}

/// The N of a family, checked before any array of that size is made.
fn checked_size(size: u64, name: &str) -> Result<usize> {
    if size < 2 {
        refuse!("{} is too small: N must be at least 2", quoted(name));
    }
    // A size that does not fit a `usize` is past the limit too.
    let size = usize::try_from(size).unwrap_or(usize::MAX);
    check_cell_count(size)?;
    Ok(size)
}

fn magic(columns: usize) -> Result<Puzzle> {
    let cell_count = 2 * columns;
    let top: Vec<usize> = (1..=columns).collect();
    let bottom: Vec<usize> = (columns + 1..=cell_count).rev().collect();
    let mut builder = PuzzleBuilder::from_rows(&[top, bottom])?;
    builder.name(&format!("magic:2x{columns}"));
    builder.order(Order::Clockwise)?;
    builder.add_move("A", &swap_rows(columns))?;
    builder.add_move("B", &shift_rows_right(columns))?;
    builder.add_move("C", &turn_middle_clockwise(columns))?;
    builder.build()
}

fn pancake(cell_count: usize) -> Result<Puzzle> {
    let mut builder = one_row("pancake", cell_count)?;
    for flipped in 2..=cell_count {
        builder.add_move(&format!("F{flipped}"), &reverse_first(flipped, cell_count))?;
    }
    builder.build()
}

fn lrx(cell_count: usize) -> Result<Puzzle> {
    let mut builder = one_row("lrx", cell_count)?;
    builder.add_move("L", &shift_left(cell_count))?;
    builder.add_move("R", &shift_right(cell_count))?;
    builder.add_move("X", &reverse_first(2, cell_count))?;
    builder.build()
}

fn lx(cell_count: usize) -> Result<Puzzle> {
    let mut builder = one_row("lx", cell_count)?;
    builder.add_move("L", &shift_left(cell_count))?;
    builder.add_move("X", &reverse_first(2, cell_count))?;
    builder.build()
}

fn sicily1515() -> Result<Puzzle> {
    let mut builder = PuzzleBuilder::from_rows(&[[1, 2, 3, 4], [5, 6, 7, 8]])?;
    builder.name("sicily1515");
    builder.add_move("A", &builder.gather_from_board("3412/7856")?)?;
    builder.add_move("B", &builder.gather_from_board("2341/6785")?)?;
    builder.add_move("C", &builder.gather_from_board("1374/5268")?)?;
    builder.build()
}

fn boj1682() -> Result<Puzzle> {
    let mut builder = PuzzleBuilder::from_rows(&[[1, 2, 3, 4], [8, 7, 6, 5]])?;
    builder.name("boj1682");
    builder.order(Order::Clockwise)?;
    builder.add_move("A", &builder.gather_from_board("8765/1234")?)?;
    builder.add_move("B", &builder.gather_from_board("4123/5876")?)?;
    builder.add_move("C", &builder.gather_from_board("1364/8275")?)?;
    builder.add_move("D", &builder.gather_from_board("5234/8761")?)?;
    builder.build()
}

/// A puzzle that starts as 1, 2, 3, … in one row, and has no moves yet.
fn one_row(family: &str, cell_count: usize) -> Result<PuzzleBuilder> {
    let start: Vec<usize> = (1..=cell_count).collect();
    let mut builder = PuzzleBuilder::new(&start)?;
    builder.name(&format!("{family}:{cell_count}"));
    Ok(builder)
}

/// The gather that moves nothing. Doing a move to this list makes it that move's gather.
fn unmoved(cell_count: usize) -> Vec<usize> {
    (0..cell_count).collect()
}

fn shift_left(cell_count: usize) -> Vec<usize> {
    let mut gather = unmoved(cell_count);
    gather.rotate_left(1);
    gather
}

fn shift_right(cell_count: usize) -> Vec<usize> {
    let mut gather = unmoved(cell_count);
    gather.rotate_right(1);
    gather
}

fn reverse_first(count: usize, cell_count: usize) -> Vec<usize> {
    let mut gather = unmoved(cell_count);
    gather[..count].reverse();
    gather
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
    let top_right = top_left + 1;
    let bottom_left = top_left + columns;
    let bottom_right = top_right + columns;

    let mut gather = unmoved(2 * columns);
    gather[top_right] = top_left;
    gather[bottom_right] = top_right;
    gather[bottom_left] = bottom_right;
    gather[top_left] = bottom_left;
    gather
}
