//! The methods that find the first shortest sequence, and the choice between them.

mod any_ball;
mod blanks;
mod bloom;
mod costs;
mod ida_star;
mod join;
mod lower_bound;
mod meet;
mod method;
mod neighbours;
mod ring;
mod stored;
mod table;
mod tuning;

pub(super) use any_ball::bytes_of;
pub(super) use blanks::BLANK;
use blanks::Blanks;
use meet::Meet;
#[cfg(test)]
pub(super) use method::Usage;
pub(super) use method::{Answer, Method, Stopped};
pub(super) use neighbours::Neighbours;
pub(super) use ring::RingPlanner;
pub use table::Table;
pub(super) use tuning::Tuning;

use crate::budget::Ledger;
use crate::error::Stop;
use crate::perm::vector::Backend;
use crate::puzzle::Puzzle;
use crate::search::with_width;

/// Which method a solver starts.
#[derive(Clone, Copy, Debug)]
pub(super) enum Choice {
    Table,
    MeetInTheMiddle(Tuning, Backend),
    /// For targets that have blanks.
    Blanks,
}

impl Choice {
    pub(super) fn best_for(puzzle: &Puzzle) -> Self {
        if puzzle.has_distinct_tiles() && puzzle.cells() <= Table::MAX_CELLS {
            Self::Table
        } else {
            Self::MeetInTheMiddle(Tuning::BEST, Backend::fastest())
        }
    }

    /// The method, with its tables still empty.
    pub(super) fn start(self, puzzle: &Puzzle, ledger: &Ledger) -> Result<Box<dyn Method>, Stop> {
        Ok(match self {
            Self::Table => Box::new(Table::new(&puzzle.perms())),
            Self::MeetInTheMiddle(tuning, backend) => with_width!(puzzle.cells(), |N| {
                Box::new(Meet::<N>::new(puzzle, tuning, backend, ledger)?)
            }),
            Self::Blanks => with_width!(puzzle.cells(), |N| {
                Box::new(Blanks::<N>::new(&puzzle.perms(), ledger)?)
            }),
        })
    }
}
