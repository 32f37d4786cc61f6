//! The results of `solve`, a line each, as text or as JSON.

use std::fmt::{self, Formatter};
use std::io;

use magicboard::{BigUint, Board, Outcome, Pattern, Puzzle, Sequence};
use serde::Serialize;

use super::args::Args;
use super::ends::Ends;
use crate::json::{AsText, Streamed};
use crate::list::{BadRow, Lines};

/// A result as JSON: its own keys, and then the boards as they were understood.
#[derive(Serialize)]
struct Answer<'a, Names> {
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Names>,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<AsText<&'a BigUint>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_least: Option<usize>,
    from: AsText<&'a Board>,
    /// The board that was reached, or else the target.
    to: AsText<Pattern>,
}

/// Each line goes out at once, since whoever feeds a batch may be waiting for it.
pub(super) struct Printer<'a> {
    args: &'a Args,
    puzzle: &'a Puzzle,
    lines: Lines,
}

impl<'a> Printer<'a> {
    pub(super) fn new(args: &'a Args, puzzle: &'a Puzzle) -> Self {
        Self {
            args,
            puzzle,
            lines: Lines::new(args.json),
        }
    }

    /// `count` is the number of sequences, if it was asked for.
    pub(super) fn outcome(
        &mut self,
        ends: &Ends,
        outcome: &Outcome,
        count: Option<&BigUint>,
    ) -> io::Result<()> {
        let puzzle = self.puzzle;
        let reached = |moves| Some(puzzle.apply(&ends.from, moves).ok()?.into());
        let target = || ends.to.first().clone();
        let object = || Answer {
            status: outcome.status(),
            length: outcome.moves().map(Sequence::len),
            moves: outcome.moves().map(|moves| Streamed(|| moves.names())),
            count: count.map(AsText),
            at_least: outcome.at_least(),
            from: AsText(&ends.from),
            to: AsText(outcome.moves().and_then(reached).unwrap_or_else(target)),
        };
        let counted = if self.args.extra > 0 {
            "in all"
        } else {
            "shortest"
        };
        let text = fmt::from_fn(|f| {
            write_text(f, outcome)?;
            count.map_or(Ok(()), |count| write!(f, " ({count} {counted})"))
        });
        self.lines.result(ends.id.as_deref(), text, object)?;
        self.lines.flush()
    }

    pub(super) fn bad_row(&mut self, id: Option<&str>, row: &BadRow) -> io::Result<()> {
        self.lines.bad_row(id, row)?;
        self.lines.flush()
    }
}

fn write_text(f: &mut Formatter, outcome: &Outcome) -> fmt::Result {
    match outcome {
        Outcome::Solved(moves) if moves.is_empty() => write!(f, "0"),
        Outcome::Solved(moves) => write!(f, "{} {moves}", moves.len()),
        Outcome::Bounded { moves, at_least } => {
            write!(f, "{} {moves} (at least {at_least})", moves.len())
        }
        Outcome::Stopped { at_least, .. } => write!(f, "stopped: at least {at_least}"),
        _ => f.write_str(outcome.status()),
    }
}
