//! The results of `solve`, a line each, as text or as JSON.

use std::fmt::Arguments;
use std::io::{self, BufWriter, Stdout, Write};

use magicboard::{BigUint, Board, Sequence};
use serde::Serialize;
use serde_json::json;

use crate::json::{self, AsText, Streamed};

/// Where a way begins and ends.
pub(super) struct Ends {
    pub(super) from: Board,
    pub(super) to: Board,
}

impl Ends {
    pub(super) fn new(from: Board, to: Board) -> Self {
        Self { from, to }
    }
}

/// A result's own keys, and then the boards as they were understood.
#[derive(Serialize)]
struct WithEnds<'a, T> {
    #[serde(flatten)]
    result: T,
    from: AsText<&'a Board>,
    to: AsText<&'a Board>,
}

#[derive(Serialize)]
struct Answer<'a, Names> {
    status: &'static str,
    length: usize,
    moves: Names,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<AsText<&'a BigUint>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_least: Option<usize>,
}

pub(super) struct Printer {
    is_json: bool,
    out: BufWriter<Stdout>,
}

impl Printer {
    pub(super) fn new(is_json: bool) -> Self {
        Self {
            is_json,
            out: BufWriter::new(io::stdout()),
        }
    }

    pub(super) fn solved(
        &mut self,
        ends: &Ends,
        moves: &Sequence,
        count: Option<&BigUint>,
    ) -> io::Result<()> {
        let length = moves.len();
        let gap = if moves.is_empty() { "" } else { " " };
        let remark = count.map_or(String::new(), |count| format!(" ({count} shortest)"));
        let object = Answer {
            status: "solved",
            length,
            moves: Streamed(|| moves.names()),
            count: count.map(AsText),
            at_least: None,
        };
        self.result(ends, format_args!("{length}{gap}{moves}{remark}"), object)
    }

    pub(super) fn bounded(
        &mut self,
        ends: &Ends,
        moves: &Sequence,
        at_least: usize,
    ) -> io::Result<()> {
        let length = moves.len();
        let object = Answer {
            status: "bounded",
            length,
            moves: Streamed(|| moves.names()),
            count: None,
            at_least: Some(at_least),
        };
        self.result(
            ends,
            format_args!("{length} {moves} (at least {at_least})"),
            object,
        )
    }

    /// `verdict` is both the text and the JSON's status.
    pub(super) fn no_solution(&mut self, ends: &Ends, verdict: &str) -> io::Result<()> {
        let object = json!({ "status": verdict });
        self.result(ends, format_args!("{verdict}"), object)
    }

    pub(super) fn stopped(&mut self, ends: &Ends, at_least: usize) -> io::Result<()> {
        let object = json!({ "status": "stopped", "at_least": at_least });
        self.result(ends, format_args!("stopped: at least {at_least}"), object)
    }

    pub(super) fn bad_line(&mut self, line: Option<u64>, cause: &str) -> io::Result<()> {
        let object = json!({ "status": "error", "line": line, "message": cause });
        self.line(format_args!("error"), object)
    }

    fn result(&mut self, ends: &Ends, text: Arguments, result: impl Serialize) -> io::Result<()> {
        let object = WithEnds {
            result,
            from: AsText(&ends.from),
            to: AsText(&ends.to),
        };
        self.line(text, object)
    }

    /// Each line goes out at once, since whoever feeds a batch may be waiting for it.
    fn line(&mut self, text: Arguments, object: impl Serialize) -> io::Result<()> {
        if self.is_json {
            json::write_line(&mut self.out, &object)?;
        } else {
            writeln!(self.out, "{text}")?;
        }
        self.out.flush()
    }
}
