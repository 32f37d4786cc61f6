//! Finding the entry among the columns that a header names.

use std::ops::Range;

use super::Entries;
use super::cells::{DELIMITERS, cells, joined, unpadded};
use super::header::{is_id, names_columns};
use crate::error::{Result, refuse};
use crate::text::{natural, quoted};

/// With a header, the entry may be among any other columns.
pub(super) fn entry_under_header<E: Entries>(
    entries: &E,
    cells: &[String],
    names: &[String],
) -> Result<Option<Range<usize>>> {
    let noun = E::NOUN;
    if let Some(column) = names
        .iter()
        .position(|name| name.eq_ignore_ascii_case(noun))
    {
        return Ok(Some(column..column + 1));
    }
    let is_good = |run: &Range<usize>| {
        let is_tight =
            !entries.is_blank(&cells[run.start]) && !entries.is_blank(&cells[run.end - 1]);
        let has_the_id = names[run.clone()].iter().any(|name| is_id(name));
        is_tight && !has_the_id && entries.is_entry(&joined(&cells[run.clone()]))
    };
    let mut good = candidates(entries, names)?;
    good.retain(is_good);
    match &good[..] {
        [] | [_] => Ok(good.pop()),
        // An id that equals the last tile makes a second board. Ids come first, by custom.
        [first, second] if first.end > second.start && second.end == names.len() => Ok(good.pop()),
        _ => refuse!("several columns hold a {noun}: remove the others, or name one `{noun}`"),
    }
}

/// The runs of columns that could hold an entry.
fn candidates(entries: &impl Entries, names: &[String]) -> Result<Vec<Range<usize>>> {
    let widths = entries.widths();
    let runs_of = |width: usize| (width..=names.len()).map(move |end| end - width..end);
    // Names such as c1, c2, c3… for exactly one board's places leave no doubt.
    let series: Vec<_> = runs_of(widths[0])
        .filter(|run| is_a_series(&names[run.clone()]))
        .collect();
    if let [only] = &series[..]
        && only.len() > 2
    {
        check_order(&names[only.clone()])?;
        return Ok(series);
    }
    // The two rows of a board may have an empty column between them.
    let has_a_gap = names[1..].iter().any(String::is_empty);
    let with_gaps = widths.iter().filter(|&&width| has_a_gap && width > 1);
    let with_gaps = with_gaps.map(|width| width + 1);
    let widths = widths.iter().copied().chain(with_gaps);
    Ok(widths.flat_map(runs_of).collect())
}

/// Tiles are read from left to right, so columns that were sorted as c1, c10, c2… would be misread.
fn check_order(series: &[String]) -> Result<()> {
    let numbers_in = |name: &String| -> Vec<u64> {
        let runs = name.split(|next: char| !next.is_ascii_digit());
        runs.filter_map(natural).collect()
    };
    match series
        .windows(2)
        .find(|pair| numbers_in(&pair[0]) > numbers_in(&pair[1]))
    {
        Some([first, second]) => refuse!(
            "the column {} comes before {}: put the columns in order, or rename them",
            quoted(first),
            quoted(second)
        ),
        _ => Ok(()),
    }
}

/// Whether the names differ only in their digits.
fn is_a_series(names: &[String]) -> bool {
    let stem = |name: &str| name.replace(|next: char| next.is_ascii_digit(), "");
    names
        .iter()
        .all(|name| !name.is_empty() && stem(name) == stem(&names[0]))
}

/// The delimiter and the names of the columns, if the heading above a row names them.
pub(super) fn header_of(row: &str, above: Option<&str>) -> Option<(u8, Vec<String>)> {
    DELIMITERS.into_iter().find_map(|delimiter| {
        let (mut names, cells) = (cells(above?, delimiter), cells(row, delimiter));
        let named = unpadded(&names).len();
        // A merged cell has its name in the first of its columns, and leaves the rest empty.
        let has_merged_cell = named >= 2 && names.len() == cells.len();
        let fits = has_merged_cell || names_columns(&names, &cells);
        names.truncate(named.max(unpadded(&cells).len()));
        fits.then_some((delimiter, names))
    })
}
