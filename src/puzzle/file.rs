//! What the puzzle file formats share: finding, reading and quoting a file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::{Metric, Puzzle, toml_file, tws_file};
use crate::error::{Error, Result, refuse};
use crate::text::{decoded, shortened};

const MAX_FILE_BYTES: u64 = 4 << 20;

impl Puzzle {
    /// A `.toml` or `.tws` file of up to 4 MiB, or else a puzzle [by name](Self::named). With no metric,
    /// a `.tws` file gets [`Metric::Powers`], as in twsearch, and any other [`Metric::Given`].
    pub fn load(name_or_path: impl AsRef<Path>, metric: Option<Metric>) -> Result<Self> {
        let path = name_or_path.as_ref();
        let has_extension = |wanted| {
            path.extension()
                .is_some_and(|found| found.eq_ignore_ascii_case(wanted))
        };
        let stem = shortened(path.file_stem().unwrap_or_default().as_encoded_bytes(), 100);
        if has_extension("tws") {
            parse(&read(path)?, &stem, tws_file::parse)?
                .with_metric(metric.unwrap_or(Metric::Powers))
        } else if has_extension("toml") {
            parse(&read(path)?, &stem, toml_file::parse)?
                .with_metric(metric.unwrap_or(Metric::Given))
        } else {
            Self::named(&path.to_string_lossy())?.with_metric(metric.unwrap_or(Metric::Given))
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
        parse(text, "puzzle", toml_file::parse)
    }

    /// Reads a puzzle in twsearch's `.tws` format.
    pub fn from_tws(text: &str, metric: Metric) -> Result<Self> {
        parse(text, "puzzle", tws_file::parse)?.with_metric(metric)
    }
}

fn read(path: &Path) -> Result<String> {
    let mut file = File::open(path)
        .map_err(Error::Read)?
        .take(MAX_FILE_BYTES + 1);
    let mut bytes = Vec::new();
    decoded(&mut file)
        .read_to_end(&mut bytes)
        .map_err(Error::Read)?;
    if file.limit() == 0 {
        refuse!("the file is larger than the limit of 4 MiB");
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Runs a format's parser on text whose lines end in a line feed, and quotes the line of an error.
fn parse(
    text: &str,
    default_name: &str,
    format: fn(&str, &str) -> Result<Puzzle>,
) -> Result<Puzzle> {
    let text = text
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    let text = text.trim_end_matches(['\x1a', '\n']);
    format(text, default_name).map_err(|mut error| {
        if let Error::Invalid {
            line: Some(line),
            excerpt,
            ..
        } = &mut error
        {
            *excerpt = text
                .lines()
                .nth(*line as usize - 1)
                .map(|line| shortened(line.replace('\t', " "), 100));
        }
        error
    })
}
