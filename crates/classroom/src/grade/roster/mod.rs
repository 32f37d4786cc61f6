//! The list of a class's students, and finding on it whoever handed something in.

// Reading: a file becomes sheets, two columns are chosen, and their rows become students.
mod cells;
mod columns;
mod dialect;
mod rows;
mod sheets;

// Matching. Begin with `matching.rs`.
mod boundaries;
mod index;
mod matching;
mod words;

#[cfg(test)]
mod tests;

use std::path::Path;

use magicboard_core::internal::text::visible;
use magicboard_core::{Error, Result};

use crate::catalogue::Locale;
use index::Index;

/// One row of a roster.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Enrolled {
    /// The student number, as it is written there. It is empty if the row has none.
    pub number: String,
    /// The student's name. It is empty if the row has none.
    pub name: String,
}

/// The students of a class.
#[derive(Clone, Debug)]
pub struct Roster {
    /// In the file's order.
    pub(super) students: Vec<Enrolled>,
    index: Index,
}

/// Whose work something is. A student is given by their place in [`Roster::students`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Match {
    One(usize),
    /// In the roster's order.
    Several(Vec<usize>),
    Nobody,
}

impl Roster {
    /// Reads a CSV, `.xlsx` or `.xls` file with a column of student numbers and one of names.
    ///
    /// The columns are found by their headings, or by their contents if there is no header. A file
    /// that could be read in two ways is refused, and so is one above 8 MiB, 10,000 rows or 256
    /// columns.
    pub fn read(path: impl AsRef<Path>, locale: Locale) -> Result<Self> {
        let path = path.as_ref();
        let students = sheets::read(path, locale)
            .and_then(|sheets| rows::students(&sheets, locale))
            .map_err(|cause| Error::invalid(visible(locale.bad_roster(path.display(), cause))))?;
        Ok(Self::new(students))
    }

    fn new(students: Vec<Enrolled>) -> Self {
        let index = Index::new(&students);
        Self { students, index }
    }
}
