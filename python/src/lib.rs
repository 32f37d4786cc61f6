//! The native part of the Python package. It converts arguments, results and errors, and keeps
//! Python responsive while the library works. `../magicboard/` has what users call.

mod arguments;
mod boards;
mod census;
mod distances;
mod errors;
mod limits;
mod puzzle;
mod route;
mod search;
mod solvers;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use magicboard::{Budget, Census, Judge, render};
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::census::{census, stored_census, work_on_shards};
    #[pymodule_export]
    use crate::distances::Batch;
    use crate::errors::OrRaise;
    #[pymodule_export]
    use crate::puzzle::Puzzle;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MAX_FILE_BYTES: u64 = magicboard::Puzzle::MAX_FILE_BYTES;

    /// The judge's output, and the warnings about its input.
    #[pyfunction]
    fn judge(
        py: Python,
        format: &str,
        input: &[u8],
        puzzle: Option<&Puzzle>,
    ) -> PyResult<(String, Vec<String>)> {
        let format = format.parse().or_raise()?;
        let mut judge = match puzzle {
            Some(puzzle) => Judge::with_puzzle(format, &puzzle.inner).or_raise()?,
            None => Judge::new(format),
        };
        let mut output = Vec::new();
        let mut warnings = Vec::new();
        let warn = |warning: magicboard::Error| warnings.push(warning.to_string());
        py.detach(|| judge.answer(input, &mut output, warn))
            .or_raise()?;
        Ok((String::from_utf8(output)?, warnings))
    }

    #[pyfunction]
    fn draw_census(puzzle: &Puzzle, counts: Vec<u64>, complete: bool) -> PyResult<String> {
        let census = Census::from_counts(counts, complete).or_raise()?;
        let mut svg = Vec::new();
        render::histogram(&puzzle.inner, &census, &mut svg, &Budget::default()).or_raise()?;
        Ok(String::from_utf8(svg)?)
    }
}
