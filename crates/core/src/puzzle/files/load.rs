//! What the formats share: choosing a reader, reading the file, and quoting the line of a mistake.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use super::kpuzzle::{parse_kpuzzle, parse_pattern};
use super::scr::{Scrambled, parse_scr};
use super::toml::parse_toml;
use super::tws::parse_tws;
use crate::error::{Error, Result, refuse};
use crate::puzzle::builder::DEFAULT_NAME;
use crate::puzzle::definition::Puzzle;
use crate::puzzle::family;
use crate::puzzle::limits::MAX_NAME_CHARS;
use crate::puzzle::metric::Metric;
use crate::text::{decode, decoded, shortened};

/// An error quotes at most this many characters of its line.
const MAX_EXCERPT_CHARS: usize = 100;

/// A format's reader. It is given text whose lines end in a line feed.
type Parser = fn(text: &str, default_name: &str) -> Result<Puzzle>;

/// Each format's extension, its reader, and the metric that its own programs use.
const FORMATS: [(&str, Parser, Metric); 4] = [
    ("toml", parse_toml, Metric::Given),
    ("tws", parse_tws, Metric::Powers),
    ("def", parse_tws, Metric::Powers),
    ("json", parse_kpuzzle, Metric::Powers),
];

fn format_of(path: &Path) -> Option<(Parser, Metric)> {
    let format = FORMATS
        .into_iter()
        .find(|(extension, ..)| has_extension(path, extension));
    format.map(|(_, parser, metric)| (parser, metric))
}

impl Metric {
    /// [`Powers`](Self::Powers) for a `.tws`, `.def` or KPuzzle file, as in twsearch, and for a cube.
    /// [`Inverses`](Self::Inverses) for `wreath`, `loopover` and `globe`, and [`Given`](Self::Given)
    /// for any other puzzle.
    pub fn usual_for(name_or_path: impl AsRef<Path>) -> Self {
        let path = name_or_path.as_ref();
        match format_of(path) {
            Some((_, metric)) => metric,
            None => family::usual_metric(&path.to_string_lossy()).unwrap_or(Self::Given),
        }
    }
}

impl Puzzle {
    /// The largest file that is read.
    pub const MAX_FILE_BYTES: u64 = 4 << 20;

    /// A `.toml`, `.tws`, `.def` or KPuzzle `.json` file of up to 4 MiB, or else a puzzle
    /// [by name](Self::named). With no metric, it gets [the usual one](Metric::usual_for).
    pub fn load(name_or_path: impl AsRef<Path>, metric: Option<Metric>) -> Result<Self> {
        let path = name_or_path.as_ref();
        match format_of(path) {
            Some(_) => Self::load_from(path, File::open(path).map_err(Error::Read)?, metric),
            None => Self::load_from(path, io::empty(), metric),
        }
    }

    /// As [`load`](Self::load), but a file is not opened: `contents` is read in its place.
    ///
    /// ```
    /// let text = r#"{
    ///     "orbits": [{ "orbitName": "P", "numPieces": 3, "numOrientations": 1 }],
    ///     "defaultPattern": { "P": { "pieces": [0, 1, 2], "orientation": [0, 0, 0] } },
    ///     "moves": { "R": { "P": { "permutation": [1, 2, 0], "orientationDelta": [0, 0, 0] } } }
    /// }"#;
    /// let puzzle = magicboard_core::Puzzle::load_from("ring.json", text.as_bytes(), None)?;
    /// assert!(puzzle.move_names().eq(["R", "R'"]));
    /// # Ok::<(), magicboard_core::Error>(())
    /// ```
    pub fn load_from(
        name_or_path: impl AsRef<Path>,
        contents: impl Read,
        metric: Option<Metric>,
    ) -> Result<Self> {
        let path = name_or_path.as_ref();
        let puzzle = match format_of(path) {
            // A puzzle that does not name itself is named after its file.
            Some((parser, _)) => parse_stream(contents, |text| parser(text, &stem_of(path)))?,
            None => Self::named(&path.to_string_lossy())?,
        };
        puzzle.with_metric(metric.unwrap_or(Metric::usual_for(path)))
    }

    /// The boards of a `.scr` file, or the one of a KPuzzle pattern's `.json` file, of up to 4 MiB. It
    /// is `None` for any other file, which may be [a list of boards](Self::read_list).
    pub fn load_scrambles(&self, path: impl AsRef<Path>) -> Result<Option<Vec<Scrambled>>> {
        let path = path.as_ref();
        if has_extension(path, "scr") {
            return parse_file(path, |text| parse_scr(text, self)).map(Some);
        }
        if !has_extension(path, "json") || !holds_an_object(path)? {
            return Ok(None);
        }
        let board = parse_file(path, |text| self.board_of_sets(&parse_pattern(text, self)?))?;
        let scramble = None;
        Ok(Some(vec![Scrambled { board, scramble }]))
    }

    /// The same moves from the start in a KPuzzle pattern's file, whose pieces may repeat.
    pub fn with_start_file(self, path: impl AsRef<Path>) -> Result<Self> {
        let sets = parse_file(path.as_ref(), |text| parse_pattern(text, &self))?;
        self.with_sets(sets)
    }

    /// Reads a puzzle in this project's TOML format.
    ///
    /// ```
    /// let puzzle = magicboard_core::Puzzle::from_toml(r#"
    ///     start = "red red blue"
    ///     move = [{ name = "R", cycles = "(1 2 3)" }]
    /// "#)?;
    /// let board = puzzle.apply(puzzle.start(), &puzzle.parse_moves("R")?)?;
    /// assert_eq!(board.to_string(), "blue red red");
    /// # Ok::<(), magicboard_core::Error>(())
    /// ```
    pub fn from_toml(text: &str) -> Result<Self> {
        Self::load_from(format!("{DEFAULT_NAME}.toml"), text.as_bytes(), None)
    }
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(wanted))
}

fn stem_of(path: &Path) -> String {
    let stem = path
        .file_stem()
        .expect("a path with an extension has a stem");
    shortened(stem.as_encoded_bytes(), MAX_NAME_CHARS)
}

/// A pattern is a JSON object, where a list of boards is an array.
fn holds_an_object(path: &Path) -> Result<bool> {
    let mut reader = BufReader::new(decoded(File::open(path).map_err(Error::Read)?));
    let mut bytes = reader
        .by_ref()
        .take(Puzzle::MAX_FILE_BYTES)
        .bytes()
        .map_while(Result::ok);
    Ok(bytes.find(|byte| !byte.is_ascii_whitespace()) == Some(b'{'))
}

fn parse_file<T>(path: &Path, parser: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    parse_stream(File::open(path).map_err(Error::Read)?, parser)
}

/// Runs a format's reader on a file's text, and adds the text of the line to any error.
fn parse_stream<T>(file: impl Read, parser: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    let text = read_text(file)?;
    // Some Windows programs end a file with Ctrl-Z.
    let text = text.trim_end_matches(['\x1a', '\n']);
    parser(text).map_err(|error| with_excerpt(error, text))
}

/// The whole text, with each line ending in a line feed.
fn read_text(file: impl Read) -> Result<String> {
    // One byte past the limit is enough to show that a file is too large, or endless.
    let mut limited = file.take(Puzzle::MAX_FILE_BYTES + 1);
    let mut bytes = Vec::new();
    limited.read_to_end(&mut bytes).map_err(Error::Read)?;
    if limited.limit() == 0 {
        refuse!("the file is larger than the limit of 4 MiB");
    }
    let text = decode(&bytes).replace("\r\n", "\n");
    drop(bytes);
    Ok(text.replace('\r', "\n"))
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
