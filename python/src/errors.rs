//! The library's errors as Python's exceptions.

use std::io;

use magicboard::{Error, Stop};
use pyo3::exceptions::{PyMemoryError, PyOSError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;

/// `errno.ENOSPC`, which has this value on Linux, macOS and Windows.
const NO_SPACE_LEFT: i32 = 28;

pub(crate) trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for magicboard::Result<T> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(exception_for)
    }
}

/// The exception for work that has a store already, where fewer moves take no less memory.
pub(crate) fn with_a_store(error: Error) -> PyErr {
    match error {
        Error::TooLarge { .. } => PyMemoryError::new_err(format!("{error}: raise memory")),
        error => exception_for(error),
    }
}

fn exception_for(error: Error) -> PyErr {
    match &error {
        Error::TooLarge {
            can_be_stored: true,
            ..
        } => PyMemoryError::new_err(format!(
            "{error}: keep it on disk with store=, raise memory, or count the nearer boards with \
             max_moves"
        )),
        Error::TooLarge { .. } => PyMemoryError::new_err(format!(
            "{error}: raise memory, or count the nearer boards with max_moves"
        )),
        Error::DiskTooSmall { .. } => PyOSError::new_err((NO_SPACE_LEFT, error.to_string())),
        Error::Store {
            source: Some(source),
            ..
        } => os_error(source, error.to_string()),
        Error::Stopped(Stop::Timeout) => PyTimeoutError::new_err(error.to_string()),
        Error::Stopped(_) => PyMemoryError::new_err(error.to_string()),
        _ => bad_input(error),
    }
}

fn os_error(source: &io::Error, message: String) -> PyErr {
    match source.raw_os_error() {
        // Python chooses the subclass, such as `PermissionError`, by `errno`. Windows has other codes.
        Some(errno) if cfg!(unix) => PyOSError::new_err((errno, message)),
        _ => PyOSError::new_err(message),
    }
}

pub(crate) fn bad_input(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}
