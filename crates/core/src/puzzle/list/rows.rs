//! A stream as rows, and a row as cells.
//!
//! The csv crate is given one row at a time. A list may mix delimiters or have none, and a stray
//! quote must spoil only its own row.

use std::collections::VecDeque;
use std::io::Read;

use crate::error::Result;
use crate::text::{Line, Lines, decoded};

/// Those of tables. A cell is likelier to have a later one inside it, so they are tried in this order.
pub(super) const DELIMITERS: [u8; 3] = *b"\t;,";

/// A quoted cell may go on for this many more lines: enough for a board with a line for each row.
const MAX_LINES_IN_CELL: usize = 32;

/// Past this many cells only the next that has text is kept, so that junk takes little time or memory.
const MAX_CELLS: usize = 1024;

pub(super) struct Rows<R> {
    lines: Lines<R>,
    /// Lines that have been looked at, but not yet given.
    ahead: VecDeque<Result<Line>>,
}

pub(super) fn of(input: impl Read) -> Rows<impl Read> {
    Rows {
        lines: Lines::new(decoded(input)),
        ahead: VecDeque::new(),
    }
}

impl<R: Read> Rows<R> {
    pub(super) fn next(&mut self) -> Option<Result<Line>> {
        self.ahead.pop_front().or_else(|| self.lines.next())
    }

    /// The text of a line still to come, where 0 is the next.
    pub(super) fn peek(&mut self, index: usize) -> Option<&str> {
        while self.ahead.len() <= index {
            self.ahead.push_back(self.lines.next()?);
        }
        Some(&self.ahead[index].as_ref().ok()?.text)
    }

    /// Adds to a row the lines on which its open quote goes on, if the quote is closed as a cell's is.
    pub(super) fn close_quote(&mut self, row: &mut Line) {
        for last in 0..MAX_LINES_IN_CELL {
            let Some(text) = self.peek(last) else { return };
            if !text.contains('"') {
                continue;
            }
            let ends_cell = |after: &str| {
                after
                    .bytes()
                    .next()
                    .is_none_or(|next| DELIMITERS.contains(&next))
            };
            if has_open_quote(text) && text.rsplit('"').next().is_some_and(ends_cell) {
                for line in self.ahead.drain(..=last).flatten() {
                    row.text.push('\n');
                    row.text += &line.text;
                }
            }
            return;
        }
    }
}

pub(super) fn has_open_quote(text: &str) -> bool {
    text.matches('"').count() % 2 == 1
}

/// The cells of a row, with no quotes or spaces around them.
pub(super) fn cells(row: &str, delimiter: u8) -> Vec<String> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .from_reader(row.as_bytes());
    let record = reader.records().flatten().next().unwrap_or_default();
    let mut cells = record.iter().map(str::trim);
    let mut kept: Vec<String> = cells.by_ref().take(MAX_CELLS).map(String::from).collect();
    kept.extend(cells.find(|cell| !cell.is_empty()).map(String::from));
    kept
}

/// The cells up to the last that is not empty. A spreadsheet pads every row to the widest.
pub(super) fn unpadded(cells: &[String]) -> &[String] {
    let last = cells.iter().rposition(|cell| !cell.is_empty());
    &cells[..last.map_or(0, |last| last + 1)]
}

/// The delimiter that cuts a row into the most cells, and those cells.
pub(super) fn finest_cells(row: &str) -> (u8, Vec<String>) {
    let cuts = DELIMITERS.map(|delimiter| (delimiter, cells(row, delimiter)));
    let finest = cuts.into_iter().max_by_key(|(_, cells)| cells.len());
    finest.expect("there are delimiters")
}
