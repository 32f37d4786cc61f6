//! What the formats share: choosing a reader, reading the file, and quoting the line of a mistake.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::toml::parse_toml;
use super::tws::parse_tws;
use crate::error::{Error, Result, refuse};
use crate::puzzle::builder::DEFAULT_NAME;
use crate::puzzle::definition::Puzzle;
use crate::puzzle::limits::MAX_NAME_CHARS;
use crate::puzzle::metric::Metric;
use crate::text::{decoded, shortened};

const MAX_FILE_BYTES: u64 = 4 << 20;
/// An error quotes at most this many characters of its line.
const MAX_EXCERPT_CHARS: usize = 100;

/// A format's reader. It is given text whose lines end in a line feed.
type Parser = fn(text: &str, default_name: &str) -> Result<Puzzle>;

impl Puzzle {
    /// A `.toml` or `.tws` file of up to 4 MiB, or else a puzzle [by name](Self::named). With no
    /// metric, a `.tws` file gets [`Metric::Powers`], as in twsearch, and any other
    /// [`Metric::Given`].
    pub fn load(name_or_path: impl AsRef<Path>, metric: Option<Metric>) -> Result<Self> {
        let path = name_or_path.as_ref();
        if has_extension(path, "tws") {
            let puzzle = parse_file(path, parse_tws)?;
            puzzle.with_metric(metric.unwrap_or(Metric::Powers))
        } else if has_extension(path, "toml") {
            let puzzle = parse_file(path, parse_toml)?;
            puzzle.with_metric(metric.unwrap_or(Metric::Given))
        } else {
            let puzzle = Self::named(&path.to_string_lossy())?;
            puzzle.with_metric(metric.unwrap_or(Metric::Given))
        }
    }

    /// Reads a puzzle in this project's TOML format.
    ///
    /// ```
    /// let puzzle = magicboard::Puzzle::from_toml(r#"
    ///     start = "red red blue"
    ///     move = [{ name = "R", cycles = "(1 2 3)" }]
    /// "#)?;
    /// let board = puzzle.apply(puzzle.start(), &puzzle.parse_moves("R")?)?;
    /// assert_eq!(board.to_string(), "blue red red");
    /// # Ok::<(), magicboard::Error>(())
    /// ```
    pub fn from_toml(text: &str) -> Result<Self> {
        parse_text(text.into(), DEFAULT_NAME, parse_toml)
    }

    /// Reads a puzzle in twsearch's `.tws` format.
    pub fn from_tws(text: &str, metric: Metric) -> Result<Self> {
        parse_text(text.into(), DEFAULT_NAME, parse_tws)?.with_metric(metric)
    }
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(wanted))
}

/// A puzzle that does not name itself is named after its file.
fn parse_file(path: &Path, parser: Parser) -> Result<Puzzle> {
    let text = read_file(path)?;
    let stem = path
        .file_stem()
        .expect("a path with an extension has a stem");
    let default_name = shortened(stem.as_encoded_bytes(), MAX_NAME_CHARS);
    parse_text(text.into(), &default_name, parser)
}

fn read_file(path: &Path) -> Result<String> {
    let file = File::open(path).map_err(Error::Read)?;
    // One byte past the limit is enough to show that a file is too large, or endless.
    let mut limited = file.take(MAX_FILE_BYTES + 1);
    let mut bytes = Vec::new();
    decoded(&mut limited)
        .read_to_end(&mut bytes)
        .map_err(Error::Read)?;
    if limited.limit() == 0 {
        refuse!("the file is larger than the limit of 4 MiB");
    }
    match String::from_utf8(bytes) {
        Ok(text) => Ok(text),
        // Bytes in another encoding do no harm in a comment, so they are not refused here.
        Err(error) => Ok(String::from_utf8_lossy(error.as_bytes()).into_owned()),
    }
}

/// Runs a format's reader, and adds the text of the line to any error.
fn parse_text(text: Cow<str>, default_name: &str, parser: Parser) -> Result<Puzzle> {
    let text = with_line_feeds(text);
    // Some editors begin a file with a byte-order mark, or end it with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}');
    let text = text.trim_end_matches(['\x1a', '\n']);
    parser(text, default_name).map_err(|error| with_excerpt(error, text))
}

/// Turns each `\r\n` and each lone `\r` into `\n`. Owned text is changed where it lies, and
/// borrowed text is copied only if it must change.
fn with_line_feeds(text: Cow<str>) -> Cow<str> {
    if !text.contains('\r') {
        return text;
    }
    let mut bytes = text.into_owned().into_bytes();
    let mut previous = None;
    bytes.retain_mut(|byte| {
        let ends_a_pair = previous == Some(b'\r') && *byte == b'\n';
        previous = Some(*byte);
        if *byte == b'\r' {
            *byte = b'\n';
        }
        !ends_a_pair
    });
    let text = String::from_utf8(bytes).expect("only ASCII bytes were changed");
    Cow::Owned(text)
}

fn with_excerpt(mut error: Error, text: &str) -> Error {
    if let Error::Invalid { line, excerpt, .. } = &mut error
        && let Some(line_number) = *line
    {
        let line_index = line_number as usize - 1;
        *excerpt = text.lines().nth(line_index).map(excerpt_of);
    }
    error
}

fn excerpt_of(line: &str) -> String {
    // A line can be megabytes long. One character more than fits shows that it must be cut.
    let beginning: String = line.chars().take(MAX_EXCERPT_CHARS + 1).collect();
    shortened(beginning.replace('\t', " "), MAX_EXCERPT_CHARS)
}
