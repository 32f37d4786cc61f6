//! The marks as JSON and as CSV.

use std::io::{self, Write};

use magicboard_core::internal::text::spreadsheet_text;
use serde_json::{Map, Value};

use super::columns::Row;
use super::results::{Marks, Student};
use crate::catalogue::Locale;

impl Marks {
    /// Writes an object for each mark, a line each. If marking stopped early, each says so.
    pub fn write_json(&self, mut out: impl Write) -> io::Result<()> {
        let columns = self.columns();
        let is_incomplete = self.unfinished() > 0;
        for row in self.students.iter().flat_map(Student::rows) {
            let mut object = Map::new();
            for &column in &columns {
                let key = column.heading(Locale::English);
                object.insert(key.into(), row.value(column, self.locale));
            }
            if is_incomplete {
                object.insert("incomplete".into(), true.into());
            }
            writeln!(out, "{}", Value::Object(object))?;
        }
        out.flush()
    }

    /// Writes a file that Excel opens with its Chinese intact, and in which no cell is a formula.
    /// It has a row for each mark, or with a roster one for each student.
    pub fn write_csv(&self, mut out: impl Write) -> io::Result<()> {
        // Without a byte-order mark, Excel reads the file in the system's old code page.
        write!(out, "\u{feff}")?;
        let mut csv = csv::WriterBuilder::new()
            .terminator(csv::Terminator::CRLF)
            .from_writer(out);
        let columns = self.columns();
        csv.write_record(columns.iter().map(|column| column.heading(self.locale)))?;
        for student in &self.students {
            let rows: Vec<Row> = match self.has_roster() || student.marks.is_empty() {
                true => vec![student.best_row()],
                false => student.rows().collect(),
            };
            for row in rows {
                csv.write_record(columns.iter().map(|&it| cell(&row.value(it, self.locale))))?;
            }
        }
        csv.flush()
    }
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => spreadsheet_text(text),
        Value::Array(items) => items.iter().map(cell).collect::<Vec<_>>().join(" | "),
        Value::Object(warning) => cell(&warning["message"]),
        Value::Bool(_) | Value::Number(_) => value.to_string(),
    }
}
