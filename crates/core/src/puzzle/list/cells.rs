//! A row of a table as cells.
//!
//! The csv crate is given one row at a time. A list may mix delimiters or have none, and a stray
//! quote must spoil only its own row.

use std::io::{Cursor, SeekFrom};

/// Those of tables. A cell is likelier to have a later one inside it, so they are tried in this order.
pub(super) const DELIMITERS: [u8; 3] = *b"\t;,";

/// Past this many cells only the next that has text is kept, so that junk takes little time or memory.
const MAX_CELLS: usize = 1024;

/// Cuts rows at one delimiter. Making one takes longer than cutting a row, so a table keeps it.
pub(super) struct Cutter(Box<csv::Reader<Cursor<Vec<u8>>>>);

impl Cutter {
    pub(super) fn new(delimiter: u8) -> Self {
        let reader = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            // No text has this byte, so a row of several lines is never cut short.
            .terminator(csv::Terminator::Any(0xff))
            .has_headers(false)
            .flexible(true)
            .from_reader(Cursor::default());
        Self(Box::new(reader))
    }

    /// The cells of a row, with no quotes or spaces around them.
    pub(super) fn cells(&mut self, row: &str) -> Vec<String> {
        let Self(reader) = self;
        // A Chinese keyboard types its own comma. Beside a real delimiter, that is part of a cell.
        let row = match row.bytes().any(|byte| DELIMITERS.contains(&byte)) {
            true => row.to_string(),
            false => row.replace('，', ","),
        };
        *reader.get_mut() = Cursor::new(row.into());
        let mut record = csv::StringRecord::new();
        reader
            .seek_raw(SeekFrom::Start(0), csv::Position::new())
            .and_then(|()| reader.read_record(&mut record))
            .expect("any text in memory is a record");

        let mut cells = record.iter().map(str::trim);
        let mut kept: Vec<String> = cells.by_ref().take(MAX_CELLS).map(String::from).collect();
        kept.extend(cells.find(|cell| !cell.is_empty()).map(String::from));
        kept
    }
}

pub(super) fn cells(row: &str, delimiter: u8) -> Vec<String> {
    Cutter::new(delimiter).cells(row)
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

/// A tab is in no cell, so a board still shows which tiles shared one.
pub(super) fn joined(cells: &[String]) -> String {
    cells.join("\t")
}
