//! The results of `census --input`, a line for each row: as text, JSON or CSV.

use std::fmt;
use std::io::{self, Write};

use magicboard::{Board, Distances, Puzzle};
use magicboard_core::internal::text::spreadsheet_text;
use serde::Serialize;

use super::table::Table;
use crate::json::AsText;
use crate::list::{BadRow, Lines};

/// What became of a row.
enum Finding<'a> {
    /// `position` is the board's in the table.
    Board {
        position: usize,
        value: i32,
    },
    Bad(&'a BadRow),
}

#[derive(Serialize)]
struct Answer {
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    distance: Option<u32>,
    board: Option<AsText<Board>>,
}

pub(super) fn print_lines(table: &Table, distances: &Distances, is_json: bool) -> io::Result<()> {
    let mut lines = Lines::new(is_json);
    for (id, finding) in findings(table, distances) {
        match finding {
            Finding::Board { position, value } => {
                let text = fmt::from_fn(|f| match distance_of(value) {
                    Some(distance) => write!(f, "{distance}"),
                    None => f.write_str(status_of(value)),
                });
                let object = || Answer {
                    status: status_of(value),
                    distance: distance_of(value),
                    board: table.boards.get(position).map(AsText),
                };
                lines.result(id, text, object)?;
            }
            Finding::Bad(row) => lines.bad_row(id, row)?,
        }
    }
    lines.flush()
}

/// The column of distances holds only numbers, so that a spreadsheet can sum it.
pub(super) fn print_csv(puzzle: &Puzzle, table: &Table, distances: &Distances) -> io::Result<()> {
    let mut out = io::stdout().lock();
    let ids = table.rows.iter().filter_map(|row| row.id.as_deref());
    // Without a byte-order mark, Excel reads the file in the system's old code page.
    if !ids.chain(puzzle.tile_names()).all(str::is_ascii) {
        write!(out, "\u{feff}")?;
    }
    let mut csv = csv::Writer::from_writer(out);
    let mut write = |cells: [&str; 4]| {
        csv.write_record(cells.map(spreadsheet_text))
            .map_err(cause_of)
    };
    write(["id", "board", "distance", "status"])?;
    for (id, finding) in findings(table, distances) {
        let id = id.unwrap_or_default();
        match finding {
            Finding::Board { position, value } => {
                let board = or_blank(table.boards.get(position));
                write([id, &board, &or_blank(distance_of(value)), status_of(value)])?;
            }
            Finding::Bad(_) => write([id, "", "", "error"])?,
        }
    }
    csv.flush()
}

/// Each row's id, and what became of it.
fn findings<'a>(
    table: &'a Table,
    distances: &'a Distances,
) -> impl Iterator<Item = (Option<&'a str>, Finding<'a>)> {
    let mut values = distances.values.iter().enumerate();
    table.rows.iter().map(move |row| {
        let finding = match &row.flaw {
            Some(flaw) => Finding::Bad(flaw),
            None => {
                let (position, &value) = values.next().expect("each board has a value");
                Finding::Board { position, value }
            }
        };
        (row.id.as_deref(), finding)
    })
}

fn distance_of(value: i32) -> Option<u32> {
    value.try_into().ok()
}

/// The names are those of `solve`.
fn status_of(value: i32) -> &'static str {
    match value {
        Distances::UNREACHABLE => "unreachable",
        Distances::TOO_FAR => "too-far",
        Distances::STOPPED => "stopped",
        _ => "solved",
    }
}

fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// Keeps the kind of a failed write, since a closed pipe must end the program quietly.
fn cause_of(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}
