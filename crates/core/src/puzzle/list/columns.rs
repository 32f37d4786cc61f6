//! Which columns of a table hold the entry, and which its id.
//!
//! That is settled once, for all the rows. Otherwise a row that lacks a tile could borrow
//! it from its id, and one with a tile too many could pass it off as an id.

use std::ops::Range;

use super::Entries;
use super::cells::{Cutter, DELIMITERS, cells, finest_cells, joined, unpadded};
use super::header::is_id;
use super::named_columns::{entry_under_header, header_of};
use crate::error::{Error, Result, refuse};
use crate::text::{quoted, visible};

pub(super) enum Columns {
    /// The whole row is the entry.
    All,
    /// A row has `width` cells, of which some are the entry.
    Some {
        cutter: Cutter,
        entry: Range<usize>,
        id: Option<usize>,
        width: usize,
    },
    /// They cannot be told, for this cause. Every row is an error.
    Unclear(String),
}

impl Columns {
    /// The columns in which this row has a good entry, if any. `above` is the last heading.
    pub(super) fn find(entries: &impl Entries, row: &str, above: Option<&str>) -> Option<Self> {
        Self::try_find(entries, row, above)
            .unwrap_or_else(|error| Some(Self::Unclear(error.to_string())))
    }

    fn try_find(entries: &impl Entries, row: &str, above: Option<&str>) -> Result<Option<Self>> {
        if let Some((delimiter, names)) = header_of(row, above) {
            let cells = cells(row, delimiter);
            let entry = entry_under_header(entries, &cells, &names)?;
            return Ok(entry.map(|entry| Self::under_header(entry, &cells, &names, delimiter)));
        }
        if entries.is_entry(row) {
            check_has_no_id(entries, row)?;
            return Ok(Some(Self::All));
        }
        if has_entry_at_both_ends(entries, row) {
            return Ok(None);
        }
        Ok(DELIMITERS.into_iter().find_map(|delimiter| {
            let cells = cells(row, delimiter);
            let rest = unpadded(&cells).get(first_filled(&cells)? + 1..)?;
            // A scramble of any length is an entry, so a mistaken first move must not pass for an id.
            let fits = entries.widths() != [1] || rest.len() == 1;
            (fits && entries.is_entry(&joined(rest))).then(|| Self::after_id(&cells, delimiter))
        }))
    }

    /// Whether other rows might show that the columns found in this one are wrong. Its entry may be
    /// missing, beside another column that looks like one, or its id may pass for a missing tile.
    pub(super) fn are_in_doubt(
        entries: &impl Entries,
        found: Option<&Self>,
        row: &str,
        above: Option<&str>,
    ) -> bool {
        match found {
            None => header_of(row, above).is_some() || has_entry_at_both_ends(entries, row),
            Some(Self::All) => row
                .bytes()
                .last()
                .is_some_and(|it| DELIMITERS.contains(&it)),
            Some(Self::Some { entry, width, .. }) => entry.end < *width || entry.start > 1,
            Some(Self::Unclear(_)) => false,
        }
    }

    /// The columns that most rows have their entry in, unless one row has two entries.
    pub(super) fn by_vote(mut votes: Vec<Self>, noun: &str) -> Option<Self> {
        let first_column = |vote: &Self| match vote {
            Self::Some { entry, .. } => entry.start,
            _ => 0,
        };
        let has_majority = |vote: &Self| {
            let alike = votes
                .iter()
                .filter(|it| first_column(it) == first_column(vote));
            2 * alike.count() > votes.len()
        };
        let unclear = votes.iter().position(|it| matches!(it, Self::Unclear(_)));
        match unclear.or_else(|| votes.iter().position(has_majority)) {
            Some(chosen) => Some(votes.swap_remove(chosen)),
            None if votes.is_empty() => None,
            None => Some(Self::Unclear(format!(
                "the rows differ in which columns hold the {noun}: fill in every cell, or add a header"
            ))),
        }
    }

    /// The likeliest columns of a bad row that comes before any good one. They only word its error.
    pub(super) fn guess(entries: &impl Entries, row: &str, above: Option<&str>) -> Self {
        let header = header_of(row, above);
        let delimiter = header
            .as_ref()
            .map_or_else(|| finest_cells(row).0, |header| header.0);
        let cells = cells(row, delimiter);
        let width = header.as_ref().map_or(cells.len(), |header| header.1.len());
        let has_id = match &cells[..] {
            // The two rows of a board are about as long as each other.
            [first, second] => 2 * first.len() < second.len() || !entries.is_attempted_in(first),
            [_, _, ..] => header.is_some() && !entries.widths().contains(&width),
            _ => false,
        };
        match has_id {
            true => Self::after_id(&cells, delimiter),
            false => Self::All,
        }
    }

    fn after_id(cells: &[String], delimiter: u8) -> Self {
        let id = first_filled(cells).unwrap_or(0);
        Self::Some {
            cutter: Cutter::new(delimiter),
            entry: id + 1..cells.len(),
            id: Some(id),
            width: cells.len(),
        }
    }

    /// The ids are in the column named `id`, or else in the first that is in use before the entry.
    fn under_header(
        entry: Range<usize>,
        cells: &[String],
        names: &[String],
        delimiter: u8,
    ) -> Self {
        let is_in_use = |&column: &usize| !names[column].is_empty() || !cells[column].is_empty();
        let named_id = names.iter().position(|name| is_id(name));
        Self::Some {
            cutter: Cutter::new(delimiter),
            id: named_id.or((0..entry.start).find(is_in_use)),
            entry,
            width: names.len(),
        }
    }

    /// A row's id, and the text of its entry.
    pub(super) fn split(&mut self, row: String) -> (Option<String>, Result<String>) {
        let (cutter, entry, id, width) = match self {
            Self::Some {
                cutter,
                entry,
                id,
                width,
            } => (cutter, entry, id, width),
            Self::All => return (None, Ok(row)),
            Self::Unclear(cause) => return (None, Err(Error::invalid(cause.clone()))),
        };
        let mut cells = cutter.cells(&row);
        cells.resize(unpadded(&cells).len().max(*width), String::new());
        let id = id.map(|column| visible(&cells[column]));
        (id, text_in(&cells, entry, *width))
    }
}

/// Where the first cell equals the last, a board and then a number looks like an id and then a board.
pub(super) fn has_entry_at_both_ends(entries: &impl Entries, row: &str) -> bool {
    let (_, cells) = finest_cells(row);
    match unpadded(&cells) {
        [first, rest @ ..] => rest.last() == Some(first) && entries.is_entry(&joined(rest)),
        [] => false,
    }
}

/// A comma may part two moves, so in `F,R U` the `F` may be a move or an id.
fn check_has_no_id<E: Entries>(entries: &E, row: &str) -> Result<()> {
    if entries.widths() == [1]
        && let [first, second] = unpadded(&finest_cells(row).1)
        && !first.contains(' ')
        && second.contains(' ')
        && entries.is_entry(second)
    {
        let (first, noun) = (quoted(first), E::NOUN);
        refuse!(
            "{first} may be an id or a part of the {noun}: add the header `id,{noun}`, or use only spaces"
        );
    }
    Ok(())
}

fn text_in(cells: &[String], entry: &Range<usize>, width: usize) -> Result<String> {
    // An entry in the last columns takes any more too, so that a tile too many is an error.
    if entry.end == width {
        return Ok(joined(&cells[entry.start..]));
    }
    if cells.len() > width {
        refuse!(
            "the row has {} cells, but the header has {width}",
            cells.len()
        );
    }
    Ok(joined(&cells[entry.clone()]))
}

fn first_filled(cells: &[String]) -> Option<usize> {
    cells.iter().position(|cell| !cell.is_empty())
}
