//! The project's own puzzle format.

use serde::Deserialize;
use toml::Spanned;

use super::{Board, Notation, Order, Puzzle, moves};
use crate::error::{Error, Result, refuse};
use crate::perm::Perm;
use crate::text::{natural, quoted, shortened, words};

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
    start: Spanned<String>,
    reading: Option<Spanned<Order>>,
    #[serde(rename = "move", default)]
    moves: Vec<MoveTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MoveTable {
    name: Spanned<String>,
    board: Option<Spanned<String>>,
    cycles: Option<Spanned<String>>,
}

/// The file's text, to turn offsets into lines.
struct Source<'a>(&'a str);

impl Source<'_> {
    fn line_at(&self, offset: usize) -> u64 {
        1 + self
            .0
            .bytes()
            .take(offset)
            .filter(|&byte| byte == b'\n')
            .count() as u64
    }

    fn deserialize<T: serde::de::DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(self.0).map_err(|error| {
            let line = self.line_at(error.span().map_or(0, |span| span.start));
            Error::invalid(shortened(error.message().replace('\n', ": "), 200)).at(line)
        })
    }

    /// Places any error of `read` at the value's line.
    fn with<T, U>(&self, value: &Spanned<T>, read: impl FnOnce(&T) -> Result<U>) -> Result<U> {
        read(value.get_ref()).map_err(|error| error.at(self.line_at(value.span().start)))
    }
}

pub(super) fn parse(text: &str, default_name: &str) -> Result<Puzzle> {
    let source = Source(text);
    if let Some(format) = source
        .deserialize::<Version>()?
        .format
        .filter(|format| *format.get_ref() != 1)
    {
        refuse!(source.line_at(format.span().start) => "format {format} is unknown: this version reads format 1");
    }
    let file: PuzzleFile = source.deserialize()?;
    let name = match file
        .name
        .as_ref()
        .filter(|name| !name.get_ref().trim().is_empty())
    {
        Some(name) => source.with(name, |name| {
            Ok(shortened(
                well_encoded(name)?.replace(char::is_whitespace, " "),
                100,
            ))
        })?,
        None => default_name.into(),
    };
    let start = source.with(&file.start, |start| parse_start(start))?;
    let order = match &file.reading {
        Some(reading) => source.with(reading, |&order| {
            start.notation.check_order(order).map(|()| order)
        })?,
        None => Order::Rows,
    };
    let mut list = Vec::new();
    for MoveTable {
        name,
        board,
        cycles,
    } in &file.moves
    {
        let perm = match (board, cycles) {
            (Some(board), None) => {
                source.with(board, |board| parse_picture(board, &start, order))?
            }
            (None, Some(cycles)) => source.with(cycles, |cycles| {
                parse_cycles(cycles, start.cells.len(), order)
            })?,
            _ => {
                refuse!(source.line_at(name.span().start) => "a move needs either `board` or `cycles`, and not both")
            }
        };
        source.with(name, |name| {
            moves::push(&mut list, well_encoded(name)?, perm)
        })?;
    }
    if list.is_empty() {
        refuse!(source.line_at(text.len()) => "the puzzle has no moves: add a [[move]] table");
    }
    Ok(Puzzle::new(&name, start, order, list))
}

/// Tiles that were saved in another encoding would otherwise all look alike.
fn well_encoded(text: &str) -> Result<&str> {
    if text.contains(char::REPLACEMENT_CHARACTER) {
        refuse!("this text is not UTF-8: save the file as UTF-8");
    }
    Ok(text)
}

fn parse_start(text: &str) -> Result<Board> {
    Notation::board_of_tiles(&words(well_encoded(text)?))
}

fn parse_picture(text: &str, start: &Board, order: Order) -> Result<Perm> {
    if start.notation.names.len() < start.cells.len() {
        refuse!("with identical tiles a `board` does not say which went where: use `cycles`");
    }
    Ok(Perm::between(
        &start.cells,
        &start.notation.parse(&words(text), order)?,
    ))
}

fn parse_cycles(text: &str, cells: usize, order: Order) -> Result<Perm> {
    let listing = order.listing(cells);
    let spaced = words(text).join(" ");
    let mut sources = vec![None; cells];
    let mut rest = spaced.as_str();
    while !rest.is_empty() {
        let Some((cycle, after)) = rest.strip_prefix('(').and_then(|rest| rest.split_once(')'))
        else {
            refuse!("cycles look like (1 2 3)(4 5), not {}", quoted(rest));
        };
        let cell =
            |word: &str| match natural(word).filter(|number| (1..=cells as u64).contains(number)) {
                Some(number) => Ok(number as usize - 1),
                None => refuse!(
                    "{} is not a cell: cells are numbered from 1 to {cells}",
                    quoted(word)
                ),
            };
        let cycle = cycle
            .split_whitespace()
            .map(cell)
            .collect::<Result<Vec<_>>>()?;
        for (&from, &to) in cycle.iter().zip(cycle.iter().cycle().skip(1)) {
            if sources[listing.image(to)]
                .replace(listing.image(from))
                .is_some()
            {
                refuse!("cell {} appears twice in the cycles", to + 1);
            }
        }
        rest = after.trim_start();
    }
    Ok(Perm::from_fn(cells, |cell| sources[cell].unwrap_or(cell)))
}
