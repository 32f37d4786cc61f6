//! The distances of many boards. `../magicboard/_distances.py` hands the boards over in chunks.

use std::path::PathBuf;

use magicboard::{BoardList, DistanceOptions, Distances};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::arguments::whole_number;
use crate::boards::naming_board;
use crate::errors::{OrRaise, with_a_store};
use crate::limits::Limits;
use crate::puzzle::Puzzle;

/// The boards whose distances are wanted.
#[pyclass(module = "magicboard._native")]
pub(crate) struct Batch {
    puzzle: Py<Puzzle>,
    boards: BoardList,
    /// How many boards there will be in the end.
    total: usize,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(puzzle: Py<Puzzle>, total: usize) -> Self {
        Self {
            boards: BoardList::new(&puzzle.get().inner),
            puzzle,
            total,
        }
    }

    /// Adds boards in any form.
    fn push_boards(&mut self, py: Python, boards: Vec<Bound<PyAny>>) -> PyResult<()> {
        for board in &boards {
            py.check_signals()?;
            let read = self.puzzle.get().board(board);
            let read = read.map_err(|error| naming_board(py, error, self.boards.len(), self.total));
            self.boards.push(&read?).or_raise()?;
        }
        Ok(())
    }

    /// Adds boards of this shape, from the bytes of their 32-bit numbers. It stops before the first
    /// that is not plainly a board, and says how many it added.
    fn push_numbers(&mut self, bytes: &[u8], shape: Vec<usize>) -> usize {
        let Puzzle { inner, lists, .. } = self.puzzle.get();
        let Some(lists) = lists.for_shape(inner, &shape) else {
            return 0;
        };
        let count_before = self.boards.len();
        let (numbers, _) = bytes.as_chunks();
        let mut cells = vec![0; shape.iter().product()];
        for board in numbers.chunks_exact(cells.len()) {
            for (cell, &number) in cells.iter_mut().zip(board) {
                *cell = u32::from_ne_bytes(number) as usize;
            }
            cells = lists.reordered(cells);
            if self.boards.push_array(&cells).is_err() {
                break;
            }
        }
        self.boards.len() - count_before
    }

    /// The bytes of a 32-bit distance for each board.
    fn distances<'py>(
        &self,
        max_moves: &Bound<'py, PyAny>,
        store: Option<PathBuf>,
        limits: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let mut options = DistanceOptions::default();
        if let Some(max_moves) = whole_number(max_moves, "max_moves")? {
            options = options.max_moves(max_moves);
        }
        let py = limits.py();
        let mut limits = Limits::read(limits)?;
        if let Some(folder) = store {
            limits = limits.logging_disk(&folder);
            options = options.store(folder);
        }
        let found = limits.run_without_raising(py, |budget, _| {
            Distances::find(&self.puzzle.get().inner, &self.boards, options, budget)
        })?;
        // Without a store, a census that is too large is no error.
        let Distances {
            values, stopped, ..
        } = found.map_err(with_a_store)?;
        stopped
            .map_or(Ok(()), |reason| Err(reason.into()))
            .or_raise()?;
        let bytes: Vec<[u8; 4]> = values.into_iter().map(i32::to_ne_bytes).collect();
        Ok(PyBytes::new(py, bytes.as_flattened()))
    }
}
