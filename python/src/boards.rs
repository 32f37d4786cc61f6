//! Boards between Python and the library.
//!
//! A flat list is in the puzzle's reading order, so that it means what the same tiles mean as text.
//! The library's arrays are always by rows.

use magicboard::{Board, Order, Puzzle};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::errors::{OrRaise, bad_input};

/// Reads text, a sequence of numbers or of names, or a sequence of rows.
pub(crate) fn read(puzzle: &Puzzle, board: &Bound<PyAny>) -> PyResult<Board> {
    if let Ok(text) = board.cast::<PyString>() {
        puzzle.parse_board(text.to_str()?).or_raise()
    } else if let Ok(numbers) = board.extract::<Vec<usize>>() {
        puzzle
            .board_from_array(&reordered(puzzle, numbers))
            .or_raise()
    } else if let Ok(numbers) = board.extract::<Vec<f64>>() {
        puzzle.parse_board(&as_words(&numbers)).or_raise()
    } else if let Ok(rows) = board.extract::<Vec<Vec<f64>>>() {
        let rows: Vec<String> = rows.iter().map(|row| as_words(row)).collect();
        puzzle.parse_board(&rows.join(" / ")).or_raise()
    } else if let Ok(names) = board.extract::<Vec<String>>() {
        puzzle.parse_board(&names.join(" ")).or_raise()
    } else {
        Err(bad_input(
            "a board is text, or a sequence of whole numbers from 0, or of rows of them",
        ))
    }
}

/// NumPy loads a text file as floats. A whole one is written with no point.
fn as_words(numbers: &[f64]) -> String {
    let words: Vec<String> = numbers.iter().map(f64::to_string).collect();
    words.join(" ")
}

/// Reads each board, and says which one is wrong if there are several.
pub(crate) fn read_each(puzzle: &Puzzle, boards: &[Bound<PyAny>]) -> PyResult<Vec<Board>> {
    let read_one = |(index, board): (usize, &Bound<PyAny>)| {
        board.py().check_signals()?;
        read(puzzle, board).map_err(|error| match boards.len() {
            1 => error,
            _ => bad_input(format!("boards[{index}]: {}", error.value(board.py()))),
        })
    };
    boards.iter().enumerate().map(read_one).collect()
}

pub(crate) fn as_list(puzzle: &Puzzle, board: &Board) -> Vec<usize> {
    reordered(puzzle, board.to_array())
}

/// The moves as gathers on lists in reading order.
pub(crate) fn gathers(puzzle: &Puzzle) -> Vec<Vec<usize>> {
    let cells = puzzle.start().to_array().len();
    let positions = reordered(puzzle, (0..cells).collect());
    let on_lists = |gather: Vec<usize>| {
        reordered(puzzle, gather.iter().map(|&cell| positions[cell]).collect())
    };
    puzzle.gathers().into_iter().map(on_lists).collect()
}

/// From rows to reading order, or back: clockwise only reverses the second row.
fn reordered(puzzle: &Puzzle, mut cells: Vec<usize>) -> Vec<usize> {
    if puzzle.order() == Order::Clockwise {
        let second_row = cells.len() / 2;
        cells[second_row..].reverse();
    }
    cells
}
