//! The project's own puzzle format.
//!
//! ```toml
//! start = "1 2 3 4 / 8 7 6 5"
//! reading = "clockwise"
//!
//! [[move]]
//! name = "A"
//! board = "8 7 6 5 / 1 2 3 4"
//!
//! [[move]]
//! name = "C"
//! cycles = "(2 3 6 7)"
//!
//! [[move]]
//! name = "B"
//! gather = [3, 0, 1, 2, 5, 6, 7, 4]
//! ```

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::{Spanned, Value};

use super::toml_boards::{Starts, doubt_about, gather_to, has_rows_without_slash, starts_in};
use crate::error::{Error, Result, refuse};
use crate::puzzle::board::Board;
use crate::puzzle::builder::PuzzleBuilder;
use crate::puzzle::definition::Puzzle;
use crate::puzzle::gather::check_permutation;
use crate::puzzle::order::Order;
use crate::puzzle::row_breaks::split_rows;
use crate::puzzle::start::board_of_rows;
use crate::text::{natural, quoted, shortened, words};

/// A message from the TOML parser is cut after this many characters.
const MAX_MESSAGE_CHARS: usize = 200;

/// Read first and alone, so that a later format is refused as such and not for its new keys.
#[derive(Deserialize)]
struct Version {
    format: Option<Spanned<i64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PuzzleFile {
    #[serde(rename = "format")]
    _format: Option<i64>,
    name: Option<Spanned<String>>,
    start: Spanned<Value>,
    reading: Option<Spanned<Order>>,
    places: Option<Spanned<Vec<[f64; 2]>>>,
    #[serde(default)]
    colours: BTreeMap<String, Spanned<String>>,
    #[serde(rename = "move", default)]
    moves: Vec<MoveTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MoveTable {
    name: Spanned<String>,
    board: Option<Spanned<Value>>,
    cycles: Option<Spanned<String>>,
    gather: Option<Spanned<Vec<usize>>>,
}

/// The file's text, to turn offsets into lines.
struct Source<'a> {
    text: &'a str,
}

impl Source<'_> {
    fn line_at(&self, offset: usize) -> u64 {
        let before = self.text.bytes().take(offset);
        let line_feeds = before.filter(|&byte| byte == b'\n').count();
        line_feeds as u64 + 1
    }

    fn line_of<T>(&self, value: &Spanned<T>) -> u64 {
        self.line_at(value.span().start)
    }

    fn deserialize<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(self.text).map_err(|error| {
            let line = match error.span() {
                Some(span) => self.line_at(span.start),
                // The mistake is in the file as a whole.
                None => 1,
            };
            let message = error.message().replace('\n', ": ");
            Error::invalid(shortened(message, MAX_MESSAGE_CHARS)).at(line)
        })
    }

    /// Gives a value to `reader`, and places any error at the value's line.
    fn read<T, U>(&self, value: &Spanned<T>, reader: impl FnOnce(&T) -> Result<U>) -> Result<U> {
        reader(value.get_ref()).map_err(|error| error.at(self.line_of(value)))
    }
}

pub(super) fn parse_toml(text: &str, default_name: &str) -> Result<Puzzle> {
    let source = Source { text };
    check_version(&source)?;
    let file: PuzzleFile = source.deserialize()?;

    let name = match &file.name {
        Some(name) => parse_name(name.get_ref(), default_name),
        None => default_name.to_string(),
    };
    let puzzle_from = |start: &[String]| build(&source, &file, &name, start);
    let Starts { likeliest, others } = source.read(&file.start, starts_in)?;
    puzzle_from(&likeliest).or_else(|error| {
        let mut puzzles = others.iter().filter_map(|start| puzzle_from(start).ok());
        puzzles.next().ok_or(error)
    })
}

/// The file's puzzle, if its moves fit these words for its start.
fn build(source: &Source, file: &PuzzleFile, name: &str, start: &[String]) -> Result<Puzzle> {
    let rows: Vec<&[String]> = split_rows(start).collect();
    let mut builder = source.read(&file.start, |_| PuzzleBuilder::from_named_rows(&rows))?;
    builder.name(name);
    let doubt = doubt_about(start).filter(|_| file.start.get_ref().is_str());
    if let Some(doubt) = &doubt {
        builder.warn(format!("line {}: {doubt}", source.line_of(&file.start)));
    }
    let untidied = file.start.get_ref().as_str().map(words);
    let untidied = untidied.filter(|words| words != start);
    let start = board_of_rows(&rows)?;

    let mut order = Order::Rows;
    if let Some(reading) = &file.reading {
        source.read(reading, |&reading| builder.order(reading))?;
        order = *reading.get_ref();
    }

    if let Some(places) = &file.places {
        source.read(places, |places| builder.places(places))?;
    }
    for (tile, colour) in &file.colours {
        source.read(colour, |colour| builder.colour(tile, colour))?;
    }

    for table in &file.moves {
        // A start that was misread is the likeliest cause of a move that does not fit it.
        let gather = parse_gather(source, table, &start, order)
            .map_err(|error| with_doubt(error, &doubt))?;
        source.read(&table.name, |name| builder.add_move(name, &gather))?;
        if let Some(board) = &table.board
            && has_rows_without_slash(board.get_ref(), &start, order)
        {
            builder.warn(format!(
                "line {}: the board's two halves are read as rows: write a / between them, \
                 or for clockwise use one separator throughout",
                source.line_of(board)
            ));
        }
    }
    if !builder.has_moves() {
        let last_line = source.line_at(source.text.len());
        refuse!(last_line => "the puzzle has no moves: add a [[move]] table");
    }
    Ok(Puzzle {
        untidied_start: untidied.map(|words| words.join(" ").into()),
        ..builder.build()?
    })
}

fn check_version(source: &Source) -> Result<()> {
    let version: Version = source.deserialize()?;
    if let Some(format) = version.format
        && *format.get_ref() != 1
    {
        let line = source.line_of(&format);
        refuse!(line => "format {format} is unknown: this version reads format 1");
    }
    Ok(())
}

/// The puzzle's name, with plain spaces and never blank.
fn parse_name(text: &str, default_name: &str) -> String {
    if text.trim().is_empty() {
        return default_name.to_string();
    }
    text.replace(char::is_whitespace, " ")
}

fn with_doubt(mut error: Error, doubt: &Option<String>) -> Error {
    if let (Error::Invalid { cause, .. }, Some(doubt)) = (&mut error, doubt) {
        *cause += &format!(" ({doubt})");
    }
    error
}

/// What a move does, whichever way it is written.
fn parse_gather(
    source: &Source,
    table: &MoveTable,
    start: &Board,
    order: Order,
) -> Result<Vec<usize>> {
    let cell_count = start.cells.len();
    match (&table.board, &table.cycles, &table.gather) {
        (Some(board), None, None) => source.read(board, |board| gather_to(board, start, order)),
        (None, Some(cycles), None) => {
            source.read(cycles, |text| parse_cycles(text, cell_count, order))
        }
        (None, None, Some(gather)) => {
            source.read(gather, |gather| in_row_order(gather, cell_count, order))
        }
        _ => {
            let line = source.line_of(&table.name);
            refuse!(line => "a move needs either `board`, `cycles` or `gather`, and only one")
        }
    }
}

/// A file's gather counts the cells in the reading order, as its cycles do.
fn in_row_order(gather: &[usize], cell_count: usize, order: Order) -> Result<Vec<usize>> {
    check_permutation(gather, cell_count)?;
    let cell_at = |index: usize| order.cell_at(index, cell_count);
    Ok((0..cell_count)
        .map(|cell| cell_at(gather[cell_at(cell)]))
        .collect())
}

/// The gather for cycles such as `(1 2 3)(4 5)`, which count the cells from 1 in the reading order.
fn parse_cycles(text: &str, cell_count: usize, order: Order) -> Result<Vec<usize>> {
    let cell_numbered = |number: usize| order.cell_at(number - 1, cell_count);
    let mut gather: Vec<usize> = (0..cell_count).collect();
    let mut is_filled = vec![false; cell_count];

    // Cutting the text into words turns commas into spaces, and full-width forms into ASCII.
    let plain_text = words(text).join(" ");
    let mut rest = plain_text.as_str();
    while !rest.is_empty() {
        let (inside, after) = split_first_cycle(rest)?;
        let cycle = parse_cell_numbers(inside, cell_count)?;
        for (index, &from) in cycle.iter().enumerate() {
            // Each tile goes to the next cell of the cycle, and the last goes to the first.
            let to = cycle[(index + 1) % cycle.len()];
            let cell = cell_numbered(to);
            if is_filled[cell] {
                refuse!("cell {to} appears twice in the cycles");
            }
            is_filled[cell] = true;
            gather[cell] = cell_numbered(from);
        }
        rest = after.trim_start();
    }
    Ok(gather)
}

/// The text inside the first pair of brackets, and the text after them.
fn split_first_cycle(text: &str) -> Result<(&str, &str)> {
    if let Some(opened) = text.strip_prefix('(')
        && let Some(parts) = opened.split_once(')')
    {
        return Ok(parts);
    }
    refuse!("cycles look like (1 2 3)(4 5), not {}", quoted(text))
}

/// The numbers of one cycle as they are written, from 1.
fn parse_cell_numbers(text: &str, cell_count: usize) -> Result<Vec<usize>> {
    let allowed = 1..=cell_count as u64;
    let mut numbers = Vec::new();
    for word in text.split_whitespace() {
        match natural(word) {
            Some(number) if allowed.contains(&number) => numbers.push(number as usize),
            _ => refuse!(
                "{} is not a cell: cells are numbered from 1 to {cell_count}",
                quoted(word)
            ),
        }
    }
    Ok(numbers)
}
