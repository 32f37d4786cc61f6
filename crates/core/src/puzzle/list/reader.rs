//! Goes through the rows of a list, and gives each one's entry or error as soon as it has arrived.

use std::collections::VecDeque;
use std::io::Read;

use super::columns::{Columns, has_entry_at_both_ends};
use super::header::{Leading, classify, names_first_column_hash};
use super::rows::{Rows, has_open_quote};
use super::{Entries, Header, Listed};
use crate::error::{Error, Result, refuse};
use crate::text::Line;

/// How a zip file begins, and so an `.xlsx` or `.npz` file.
const ZIP_SIGNATURE: &str = "PK\x03\x04";

/// How many rows below the first may have a say in which columns hold the entry.
const ROWS_THAT_VOTE: usize = 100;

pub(super) struct ListReader<R, E> {
    rows: Rows<R>,
    entries: E,
    header: Header,
    /// The last title or header that was skipped.
    heading: Option<Line>,
    /// Whether some row has given an entry or an error. No row after that is a heading.
    has_begun: bool,
    /// `None` until some row is good.
    columns: Option<Columns>,
    /// What the last row gave, and has not been passed on yet.
    ready: VecDeque<Listed>,
    has_ended: bool,
}

impl<R: Read, E: Entries> Iterator for ListReader<R, E> {
    type Item = Result<Listed>;

    fn next(&mut self) -> Option<Result<Listed>> {
        while self.ready.is_empty() && !self.has_ended {
            if let Err(error) = self.advance() {
                self.has_ended = true;
                return Some(Err(error));
            }
        }
        self.ready.pop_front().map(Ok)
    }
}

impl<R: Read, E: Entries> ListReader<R, E> {
    pub(super) fn new(rows: Rows<R>, entries: E, header: Header) -> Self {
        Self {
            rows,
            entries,
            header,
            heading: None,
            has_begun: false,
            columns: None,
            ready: VecDeque::new(),
            has_ended: false,
        }
    }

    fn advance(&mut self) -> Result<()> {
        match self.rows.next() {
            Some(Ok(row)) => self.take(row),
            Some(Err(Error::Invalid {
                line: Some(line),
                cause,
                ..
            })) => {
                self.has_begun = true;
                let id = None;
                self.ready.push_back(Listed::Invalid { cause, line, id });
                Ok(())
            }
            Some(Err(error)) => Err(error),
            None if self.has_begun => {
                self.has_ended = true;
                Ok(())
            }
            None => Err(self.why_empty()),
        }
    }

    fn take(&mut self, mut row: Line) -> Result<()> {
        if row.number == 1 && row.text.starts_with(ZIP_SIGNATURE) {
            refuse!("this is a workbook or an archive, and not text: save it as CSV");
        }
        let is_hash_header = !self.has_begun && names_first_column_hash(&self.entries, &row.text);
        let is_blank = self.entries.is_blank(&row.text) && !is_hash_header;
        if is_blank || (row.number == 1 && names_delimiter(&row.text)) {
            return Ok(());
        }
        if has_open_quote(&row.text) && !self.entries.is_entry(&row.text) {
            self.rows.close_quote(&mut row);
        }
        if !self.has_begun && self.is_heading(&row)? {
            self.ready.push_back(Listed::Header { line: row.number });
            self.heading = Some(row);
        } else {
            self.read_entry(row);
            self.has_begun = true;
        }
        Ok(())
    }

    fn is_heading(&mut self, row: &Line) -> Result<bool> {
        let above = self.heading.as_ref().map(|heading| heading.text.as_str());
        match self.header {
            Header::Absent => return Ok(false),
            Header::Present if above.is_none() => return Ok(true),
            _ => {}
        }
        let next = || self.rows.peek(0).map(String::from);
        let leading = classify(&self.entries, &row.text, above, next);
        if leading == Leading::Either && self.header == Header::Detect {
            refuse!(row.number =>
                "this row may name the columns, or be a {}: say which with --header or --no-header",
                E::NOUN
            );
        }
        Ok(leading != Leading::Entry)
    }

    fn read_entry(&mut self, row: Line) {
        let Line { number: line, text } = row;
        let (id, text) = self.split(text);
        let id = id.or_else(|| self.entries.own_id(text.as_ref().ok()?));
        let read = |text: String| {
            let entries = self.entries.read(&text, line, id.as_deref());
            entries.map_err(|error| self.explained(error, &text))
        };
        match text.and_then(read) {
            Ok(entries) => self.ready.extend(entries),
            Err(error) => {
                let cause = error.to_string();
                self.ready.push_back(Listed::Invalid { cause, line, id });
            }
        }
    }

    /// A row's id, and the text of its entry.
    fn split(&mut self, row: String) -> (Option<String>, Result<String>) {
        if self.columns.is_none() {
            self.columns = self.settle_columns(&row);
        }
        let above = self.heading.as_ref().map(|heading| heading.text.as_str());
        match &mut self.columns {
            Some(columns) => columns.split(row),
            None => Columns::guess(&self.entries, &row, above).split(row),
        }
    }

    /// The rows below are waited for only where this one leaves a doubt.
    fn settle_columns(&mut self, row: &str) -> Option<Columns> {
        let above = self.heading.as_ref().map(|heading| heading.text.as_str());
        let first = Columns::find(&self.entries, row, above);
        if self.has_begun || !Columns::are_in_doubt(&self.entries, first.as_ref(), row, above) {
            return first;
        }
        let mut votes = Vec::from_iter(first);
        for index in 0..ROWS_THAT_VOTE {
            let Some(below) = self.rows.peek(index) else {
                break;
            };
            if !self.entries.is_blank(below) {
                votes.extend(Columns::find(&self.entries, below, above));
            }
        }
        match Columns::by_vote(votes, E::NOUN) {
            None | Some(Columns::All) if has_entry_at_both_ends(&self.entries, row) => {
                let cause = "the first column may be an id, or the last no tile: add a header";
                Some(Columns::Unclear(cause.into()))
            }
            columns => columns,
        }
    }

    fn explained(&self, error: Error, text: &str) -> Error {
        let may_be_a_heading = !self.has_begun
            && self.heading.is_none()
            && self.header == Header::Detect
            && text.contains(char::is_alphabetic);
        Error::invalid(match self.entries.advice(text) {
            Some(advice) => format!("{error}: {advice}"),
            None if may_be_a_heading => {
                format!("{error}; if this row is a title or a header, give --header")
            }
            None => error.to_string(),
        })
    }

    fn why_empty(&self) -> Error {
        let mut cause = format!("the file has no {}", E::NOUN);
        if let Some(Line { number, text }) = &self.heading
            && let Err(error) = self.entries.read(text, *number, None)
        {
            cause += &format!("; on line {number}, {}", self.explained(error, text));
        }
        Error::invalid(cause)
    }
}

/// Whether this is the line with which a file tells Excel its delimiter, such as `sep=;`.
fn names_delimiter(row: &str) -> bool {
    let delimiter = row.trim_matches('"').strip_prefix("sep=");
    delimiter.is_some_and(|delimiter| !delimiter.contains(char::is_alphanumeric))
}
