//! Where each path begins, and where it may end.

use magicboard::{Board, Pattern, Puzzle, Result, Target};
use pyo3::prelude::*;

use crate::boards::Lists;
use crate::errors::OrRaise;

pub(crate) struct Ends {
    pub(crate) from: Board,
    pub(crate) to: Target,
}

/// The end that every path of a call shares.
pub(crate) enum Route<'a> {
    /// From each board back to one target.
    Back(Target),
    /// From one origin to each board.
    Out(Board, Targets<'a>),
}

/// What else will do, besides a given target.
pub(crate) struct Targets<'a> {
    puzzle: &'a Puzzle,
    others: Vec<Pattern>,
    free: Option<String>,
}

impl<'a> Route<'a> {
    /// From an object with the attributes `origin`, `restore`, `others` and `free`.
    pub(crate) fn read(puzzle: &'a Puzzle, lists: Lists, options: &Bound<PyAny>) -> PyResult<Self> {
        let others: Vec<Bound<PyAny>> = options.getattr("others")?.extract()?;
        let targets = Targets {
            puzzle,
            others: lists.read_each(puzzle, &others)?,
            free: options.getattr("free")?.extract()?,
        };
        let origin = lists.read(puzzle, &options.getattr("origin")?)?;
        Ok(match options.getattr("restore")?.is_truthy()? {
            true => Self::Back(targets.with(origin).or_raise()?),
            false => Self::Out(origin.try_into().or_raise()?, targets),
        })
    }

    pub(crate) fn ends(&self, board: Pattern) -> Result<Ends> {
        let (from, to) = match self {
            Self::Back(home) => (board.try_into()?, home.clone()),
            Self::Out(origin, targets) => (origin.clone(), targets.with(board)?),
        };
        Ok(Ends { from, to })
    }
}

impl Targets<'_> {
    fn with(&self, first: Pattern) -> Result<Target> {
        let patterns = [first].into_iter().chain(self.others.iter().cloned());
        self.puzzle.target(patterns, self.free.as_deref())
    }
}
