//! Boards between Python and the library, whose arrays are always by rows.

use magicboard::{Board, Order, Pattern, Puzzle};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::errors::{OrRaise, bad_input};

pub(crate) const FLAT_LIST_IS_AMBIGUOUS: &str = "a flat list may be by rows or clockwise on this \
    puzzle: give its two rows, or make the Puzzle with order=\"rows\" or order=\"clockwise\"";

/// How one puzzle's boards are written as lists.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Lists {
    /// Flat, in this order. A list of rows is read too.
    Flat(Order),
    /// Only as rows. The puzzle reads text clockwise, but NumPy flattens an array by rows.
    Rows,
}

impl Lists {
    pub(crate) fn of(puzzle: &Puzzle, is_order_given: bool) -> Self {
        match puzzle.order() {
            Order::Clockwise if !is_order_given => Self::Rows,
            order => Self::Flat(order),
        }
    }

    /// Reads text, a sequence of numbers or of names, or a sequence of rows.
    pub(crate) fn read(self, puzzle: &Puzzle, board: &Bound<PyAny>) -> PyResult<Pattern> {
        if let Ok(text) = board.cast::<PyString>() {
            return puzzle.parse_pattern(text.to_str()?).or_raise();
        }
        let Ok(items) = board.extract::<Vec<Bound<PyAny>>>() else {
            return Err(bad_input(
                "a board is text, or a sequence of numbers or of names, or of rows of them",
            ));
        };
        let rows: PyResult<Vec<Vec<Bound<PyAny>>>> =
            items.iter().map(|row| row.extract()).collect();
        match rows.as_deref() {
            Ok([only_row]) => self.read_flat(puzzle, only_row),
            Ok(rows @ [_, ..]) => read_rows(puzzle, rows),
            _ => self.read_flat(puzzle, &items),
        }
    }

    fn read_flat(self, puzzle: &Puzzle, items: &[Bound<PyAny>]) -> PyResult<Pattern> {
        let rows = puzzle.start().rows();
        let place_count: usize = rows.iter().map(Vec::len).sum();
        // So few items may be the whole board or its rows, as text in the cells of a table.
        let may_be_rows = items.len() <= rows.len();
        if self == Self::Rows && !may_be_rows {
            return Err(bad_input(FLAT_LIST_IS_AMBIGUOUS));
        }
        let as_names = || puzzle.parse_pattern(&text_of(items)?).or_raise();
        let Some(numbers) = whole_numbers(items) else {
            return as_names();
        };
        match puzzle.board_from_array(&self.reordered(numbers)).or_raise() {
            Err(error) if may_be_rows || items.len() == place_count => as_names().or(Err(error)),
            board => board.map(Pattern::from),
        }
    }

    /// Reads each board, and says which one is wrong if there are several.
    pub(crate) fn read_each(
        self,
        puzzle: &Puzzle,
        boards: &[Bound<PyAny>],
    ) -> PyResult<Vec<Pattern>> {
        let read_one = |(index, board): (usize, &Bound<PyAny>)| {
            board.py().check_signals()?;
            self.read(puzzle, board)
                .map_err(|error| naming_board(board.py(), error, index, boards.len()))
        };
        boards.iter().enumerate().map(read_one).collect()
    }

    /// How to read the numbers of a board that is an array of this shape, unless it is no list
    /// that this puzzle takes.
    pub(crate) fn for_shape(self, puzzle: &Puzzle, shape: &[usize]) -> Option<Self> {
        let rows = puzzle.start().rows();
        match *shape {
            [_] | [1, _] if self != Self::Rows => Some(self),
            [height, width] => {
                let fits = rows.len() == height && rows.iter().all(|row| row.len() == width);
                fits.then_some(Self::Rows)
            }
            _ => None,
        }
    }

    pub(crate) fn write(self, py: Python, board: &Board) -> PyResult<Py<PyAny>> {
        let cells = board.to_array();
        match self {
            Self::Flat(_) => self.reordered(cells).into_py_any(py),
            Self::Rows => Vec::from_iter(cells.chunks(cells.len() / 2)).into_py_any(py),
        }
    }

    /// The moves as gathers on flat lists, or on rows that are laid end to end.
    pub(crate) fn gathers(self, puzzle: &Puzzle) -> Vec<Vec<usize>> {
        let cells = puzzle.start().to_array().len();
        let positions = self.reordered((0..cells).collect());
        let on_lists = |gather: Vec<usize>| {
            self.reordered(gather.iter().map(|&cell| positions[cell]).collect())
        };
        puzzle.gathers().into_iter().map(on_lists).collect()
    }

    /// From rows to the order of a flat list, or back: clockwise only reverses the second row.
    pub(crate) fn reordered(self, mut cells: Vec<usize>) -> Vec<usize> {
        if self == Self::Flat(Order::Clockwise) {
            let second_row = cells.len() / 2;
            cells[second_row..].reverse();
        }
        cells
    }
}

/// Says which of `count` boards the error is about, if there are several.
pub(crate) fn naming_board(py: Python, error: PyErr, index: usize, count: usize) -> PyErr {
    match count {
        1 => error,
        _ => bad_input(format!("boards[{index}]: {}", error.value(py))),
    }
}

fn read_rows(puzzle: &Puzzle, rows: &[Vec<Bound<PyAny>>]) -> PyResult<Pattern> {
    let has_shape = rows
        .iter()
        .map(Vec::len)
        .eq(puzzle.start().rows().iter().map(Vec::len));
    if has_shape
        && let Some(numbers) = whole_numbers(rows.iter().flatten())
        && let Ok(board) = puzzle.board_from_array(&numbers)
    {
        return Ok(board.into());
    }
    let rows: Vec<String> = rows
        .iter()
        .map(|row| text_of(row))
        .collect::<PyResult<_>>()?;
    puzzle.parse_pattern(&rows.join(" / ")).or_raise()
}

/// NumPy loads a text file as floats, so those count too.
fn whole_numbers<'a, 'py: 'a>(
    items: impl IntoIterator<Item = &'a Bound<'py, PyAny>>,
) -> Option<Vec<usize>> {
    let whole_number = |item: &Bound<PyAny>| {
        item.extract::<usize>().ok().or_else(|| {
            let number: f64 = item.extract().ok()?;
            (number >= 0.0 && number.fract() == 0.0).then_some(number as usize)
        })
    };
    items.into_iter().map(whole_number).collect()
}

/// With tabs between the items, two that are each a row long stay rows.
fn text_of(items: &[Bound<PyAny>]) -> PyResult<String> {
    let text = |item: &Bound<PyAny>| Ok(item.str()?.to_str()?.to_owned());
    let texts = items.iter().map(text);
    Ok(texts.collect::<PyResult<Vec<_>>>()?.join("\t"))
}
