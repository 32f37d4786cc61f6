//! Everything that can go wrong.

use std::io;
use std::path::PathBuf;

use crate::amounts::bytes_text;

/// A result whose error is this library's.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a request failed. Messages are safe to print: they hold no control codes from the input.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is malformed, or past a stated limit.
    #[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
    #[non_exhaustive]
    Invalid {
        /// Where, counted from 1, if the input has lines.
        line: Option<u64>,
        /// What is wrong.
        cause: String,
        /// The text of that line, for a puzzle file.
        excerpt: Option<String>,
    },
    /// Reading failed.
    #[error("cannot read: {0}")]
    Read(#[source] io::Error),
    /// Writing failed.
    #[error("cannot write: {0}")]
    Write(#[source] io::Error),
    /// The work was refused before it began, because it would not fit the budget.
    #[error(
        "this needs {} of memory, and the budget is {}",
        bytes_text(*needed),
        bytes_text(*budget as f64)
    )]
    #[non_exhaustive]
    TooLarge {
        /// The bytes it needs, which may be far beyond any integer.
        needed: f64,
        /// The bytes it may use.
        budget: u64,
        /// Whether a [store on disk](crate::StoredCensus) could do it in less memory.
        can_be_stored: bool,
    },
    /// A store was refused before its work began, because its disk may not have room.
    #[error(
        "the store needs {} of disk, and there is room for {}",
        bytes_text(*needed as f64),
        bytes_text(*room as f64)
    )]
    #[non_exhaustive]
    DiskTooSmall {
        /// The most bytes that it can take.
        needed: u64,
        /// The bytes that are free, or are the store's already.
        room: u64,
    },
    /// A store's folder, or a file in it, cannot be used.
    #[error("{message}")]
    #[non_exhaustive]
    Store {
        /// The folder or file.
        path: PathBuf,
        /// Its name, and what is wrong.
        message: String,
        /// The system's error, if there was one.
        source: Option<io::Error>,
    },
    /// The budget ran out part of the way through.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

/// Why work stopped early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// The memory budget is used up.
    #[error("the memory budget is used up")]
    Memory,
    /// The timeout has passed.
    #[error("the time is up")]
    Timeout,
    /// The flag given to [`Budget::cancel_on`](crate::Budget::cancel_on) was set.
    #[error("interrupted")]
    Cancelled,
    /// The budget had room, but the system did not give the memory.
    #[error("the system refused more memory")]
    MemoryRefused,
}

impl Stop {
    /// Whether work that needs less memory could go on.
    pub(crate) fn is_for_memory(self) -> bool {
        matches!(self, Self::Memory | Self::MemoryRefused)
    }
}

/// Turns a lack of memory into `None`, for work that the caller can do without.
pub(crate) fn if_affordable<T>(result: Result<T, Stop>) -> Result<Option<T>, Stop> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(stop) if stop.is_for_memory() => Ok(None),
        Err(stop) => Err(stop),
    }
}

impl Error {
    /// An [`Invalid`](Self::Invalid) error with no line. The cause must be safe to print.
    #[doc(hidden)]
    pub fn invalid(cause: impl Into<String>) -> Self {
        Self::Invalid {
            line: None,
            cause: cause.into(),
            excerpt: None,
        }
    }

    /// Places an error that has no line yet.
    #[doc(hidden)]
    pub fn at(mut self, number: u64) -> Self {
        if let Self::Invalid { line, .. } = &mut self {
            line.get_or_insert(number);
        }
        self
    }

    /// The same, for input that may not have lines.
    pub(crate) fn at_any(self, number: Option<u64>) -> Self {
        match number {
            Some(number) => self.at(number),
            None => self,
        }
    }
}

/// Returns [`Error::Invalid`] with a formatted cause, and a line if one comes before `=>`.
#[doc(hidden)]
#[macro_export]
macro_rules! refuse {
    ($line:expr => $($cause:tt)+) => {
        return Err($crate::Error::invalid(format!($($cause)+)).at($line))
    };
    ($($cause:tt)+) => {
        return Err($crate::Error::invalid(format!($($cause)+)))
    };
}
pub(crate) use crate::refuse;
