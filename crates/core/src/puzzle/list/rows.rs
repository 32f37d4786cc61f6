//! A stream as rows. A row is a line, unless a quoted cell goes on to the next.

use std::collections::VecDeque;
use std::io::Read;

use super::cells::DELIMITERS;
use crate::error::Result;
use crate::text::{Line, Lines, decoded};

/// A quoted cell may go on for this many more lines: enough for a board with a line for each row.
const MAX_LINES_IN_CELL: usize = 32;
/// Looking ahead ends at a longer line, and so takes little memory.
const MAX_BYTES_PEEKED: usize = 1 << 14;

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

    /// The text of a line still to come, where 0 is the next. It is `None` for a bad or a huge one.
    pub(super) fn peek(&mut self, index: usize) -> Option<&str> {
        while self.ahead.len() <= index {
            self.ahead.push_back(self.lines.next()?);
        }
        let text = &self.ahead[index].as_ref().ok()?.text;
        (text.len() <= MAX_BYTES_PEEKED).then_some(text)
    }

    /// Adds to a row the lines on which its open quote goes on, if the quote is closed as a cell's is.
    pub(super) fn close_quote(&mut self, row: &mut Line) {
        for last in 0..MAX_LINES_IN_CELL {
            let Some(text) = self.peek(last) else { return };
            let text = text.replace("\"\"", "");
            let Some((_, after)) = text.split_once('"') else {
                continue;
            };
            if after
                .bytes()
                .next()
                .is_some_and(|next| !DELIMITERS.contains(&next))
            {
                return;
            }
            if !has_open_quote(after) {
                for line in self.ahead.drain(..=last).flatten() {
                    row.text.push('\n');
                    row.text += &line.text;
                }
                return;
            }
        }
    }
}

/// Whether a row ends inside a quoted cell. A quote in the middle of a cell, as in `3"`, opens nothing.
pub(super) fn has_open_quote(row: &str) -> bool {
    let mut is_open = false;
    let mut may_open = true;
    for byte in row.bytes() {
        let is_a_mark = byte == b'"' && (is_open || may_open);
        is_open ^= is_a_mark;
        // Two quotes in a cell close it and open it again.
        may_open = is_a_mark || DELIMITERS.contains(&byte);
    }
    is_open
}
