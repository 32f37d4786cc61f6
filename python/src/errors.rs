//! The library's errors as Python's exceptions.

use magicboard::{Error, Stop};
use pyo3::exceptions::{PyMemoryError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;

pub(crate) trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for magicboard::Result<T> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(exception_for)
    }
}

fn exception_for(error: Error) -> PyErr {
    match error {
        Error::TooLarge { .. } => PyMemoryError::new_err(format!(
            "{error}: raise memory, or count the nearer boards with max_moves"
        )),
        Error::Stopped(Stop::Timeout) => PyTimeoutError::new_err(error.to_string()),
        Error::Stopped(_) => PyMemoryError::new_err(error.to_string()),
        _ => bad_input(error),
    }
}

pub(crate) fn bad_input(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}
