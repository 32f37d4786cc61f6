//! `census --input`: the distance of each board of a list.

use std::path::PathBuf;

use magicboard::{DistanceOptions, Distances, Puzzle};

use super::args::Args;
use super::results;
use super::table::Table;
use crate::failure::{
    BAD_INPUT, DONE, Failure, NO_SOLUTION, Result, STOPPED, Status, after_printing, tell,
};
use crate::list::List;
use crate::progress::Bar;

impl Args {
    pub(super) fn print_distances(&self, puzzle: &Puzzle, path: &PathBuf) -> Result {
        let mut list = List::open(path, self.header.header(), false, puzzle, &self.puzzle)?;
        let mut table = Table::new(puzzle);
        // As in `solve`, the rows before an error that ends the list still get their results.
        let read = table.read(&mut list, &self.budget.budget());
        let read_status = read.map_or_else(Failure::report, |()| DONE);
        if table.rows.is_empty() {
            return Ok(read_status);
        }
        if self.store.is_some() && (read_status != DONE || table.has_bad_rows()) {
            tell(
                "note: a store serves only the list that it was begun with, so mend the list first",
            );
            return Ok(read_status.max(BAD_INPUT));
        }

        let distances = self.find(puzzle, &table)?;
        let printed = match self.csv {
            true => results::print_csv(puzzle, &table, &distances),
            false => results::print_lines(&table, &distances, self.json),
        };
        if let Some(stop) = distances.stopped {
            tell(format!("note: {}", self.advice(stop)));
        }
        after_printing(printed, read_status.max(status_of(&table, &distances)))
    }

    fn find(&self, puzzle: &Puzzle, table: &Table) -> Result<Distances> {
        let mut options = DistanceOptions::default();
        if let Some(max_moves) = self.max_moves {
            options = options.max_moves(max_moves);
        }
        if let Some(folder) = &self.store {
            options = options.store(folder);
        }
        let mut budget = self.budget.budget();
        // The library counts the boards, but knows nothing of their ids. Its default budget is a
        // share of the memory that is still free, and so allows for them already.
        if let Some(memory) = self.budget.memory {
            budget = budget.memory(memory.saturating_sub(table.row_bytes as u64));
        }
        let mut bar = Bar::default();
        bar.when_short = "solving one board at a time, though --store DIR would be quicker";
        let budget = bar.watch(budget, |distance| format!("looking at distance {distance}"));
        let found = bar.during(|| Distances::find(puzzle, &table.boards, options, &budget));
        found.map_err(|error| self.failure(error))
    }
}

/// The highest status of any row.
fn status_of(table: &Table, distances: &Distances) -> Status {
    if distances.stopped.is_some() {
        STOPPED
    } else if table.has_bad_rows() {
        BAD_INPUT
    } else if distances.values.iter().any(|&value| value < 0) {
        NO_SOLUTION
    } else {
        DONE
    }
}
