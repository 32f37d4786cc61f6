//! A line of standard output for each result, as text or as JSON, with its row's id first.

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};

use serde::Serialize;
use serde_json::json;

use super::rows::BadRow;
use crate::json;

#[derive(Serialize)]
struct WithId<'a, Object> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    #[serde(flatten)]
    object: Object,
}

pub(crate) struct Lines {
    is_json: bool,
    out: BufWriter<Stdout>,
}

impl Lines {
    pub(crate) fn new(is_json: bool) -> Self {
        Self {
            is_json,
            out: BufWriter::new(io::stdout()),
        }
    }

    /// Prints the text or the object.
    pub(crate) fn result<Object: Serialize>(
        &mut self,
        id: Option<&str>,
        text: impl Display,
        object: impl FnOnce() -> Object,
    ) -> io::Result<()> {
        if self.is_json {
            let object = object();
            json::write_line(&mut self.out, &WithId { id, object })
        } else if let Some(id) = id {
            writeln!(self.out, "{id}\t{text}")
        } else {
            writeln!(self.out, "{text}")
        }
    }

    pub(crate) fn bad_row(&mut self, id: Option<&str>, row: &BadRow) -> io::Result<()> {
        let object = || json!({ "status": "error", "line": row.line, "message": row.cause });
        self.result(id, "error", object)
    }

    pub(crate) fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
