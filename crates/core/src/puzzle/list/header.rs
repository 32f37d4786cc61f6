//! Telling a title or a header from the first entry.

use super::Entries;
use super::cells::{cells, finest_cells, unpadded};
use crate::text::natural;

/// What a row before the first entry is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Leading {
    /// A title or a header.
    Heading,
    /// An entry, which may have a mistake in it.
    Entry,
    /// It numbers its columns, as pandas does, so it may be a header or an entry.
    Either,
}

/// `above` is the heading before this row, if any. `next` gives the row after it, and is called only
/// where that settles the matter, since it may have to wait for it.
pub(super) fn classify<E: Entries>(
    entries: &E,
    row: &str,
    above: Option<&str>,
    next: impl FnOnce() -> Option<String>,
) -> Leading {
    let (delimiter, row_cells) = finest_cells(row);
    let is_noun = |name: &str| name.trim().eq_ignore_ascii_case(E::NOUN);
    // Below a header, a row with no tile is a student who gave no board, and is reported.
    let is_header =
        |above: &str| is_noun(above) || names_columns(&cells(above, delimiter), &row_cells);
    if row_cells.iter().any(|cell| is_noun(cell)) && !entries.is_entry(row) {
        return Leading::Heading;
    }
    if above.is_some_and(is_header) {
        return Leading::Entry;
    }
    if !entries.is_entry(row) && !row_cells.iter().any(|cell| entries.is_attempted_in(cell)) {
        return Leading::Heading;
    }
    if !counts_columns(entries, unpadded(&row_cells)) {
        return Leading::Entry;
    }
    // pandas leaves the corner above its index empty.
    let has_index = |next: String| {
        cells(&next, delimiter)
            .first()
            .is_some_and(|id| !id.is_empty())
    };
    let is_above_index = row_cells[0].is_empty() && next().is_some_and(has_index);
    match is_above_index || row_cells.iter().any(|cell| is_id(cell)) {
        true => Leading::Heading,
        false => Leading::Either,
    }
}

/// Whether a heading has a name for each column of this row, and so is no mere title.
pub(super) fn names_columns(heading: &[String], row: &[String]) -> bool {
    let named = unpadded(heading).len();
    named >= 2 && (unpadded(row).len()..=row.len()).contains(&named)
}

/// Whether a row is a header such as `#,name,board`, though it begins as a comment does.
pub(super) fn names_first_column_hash(entries: &impl Entries, row: &str) -> bool {
    let (_, cells) = finest_cells(row);
    matches!(unpadded(&cells), [first, names @ ..]
        if first == "#" && !names.is_empty() && !names.iter().any(|it| entries.is_attempted_in(it)))
}

pub(super) fn is_id(name: &str) -> bool {
    name.eq_ignore_ascii_case("id")
}

/// Whether all that looks like an entry in these cells is 0, 1, 2… or a, b, c….
fn counts_columns(entries: &impl Entries, cells: &[String]) -> bool {
    let is_label = |cell: &&String| natural(cell).is_some() || entries.is_attempted_in(cell);
    let labels: Vec<&String> = cells.iter().filter(is_label).collect();
    let counts_from = |first: usize| {
        (first..)
            .zip(&labels)
            .all(|(number, label)| number.to_string() == **label)
    };
    let is_alphabet = ('a'..)
        .zip(&labels)
        .all(|(letter, label)| label.chars().eq([letter]));
    // No tool numbers its columns from 1, and alone 1, 2, 3… is the start of most puzzles.
    let has_names_too = labels.len() < cells.len();
    !labels.is_empty() && (counts_from(0) || is_alphabet || (counts_from(1) && has_names_too))
}
