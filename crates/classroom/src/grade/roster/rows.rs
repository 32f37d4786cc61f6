//! Which rows of a roster are students.

use std::collections::HashMap;

use magicboard_core::internal::text::quoted;
use magicboard_core::{Result, refuse};

use super::Enrolled;
use super::cells::{has_digit, has_letters, is_label, is_name, is_rounded, student_number};
use super::columns::{Columns, cell, is_header};
use super::sheets::Sheet;
use super::words::LEAST_LONG_NUMBER_CHARS;
use crate::catalogue::Locale;

/// A student, with the number of their row as a spreadsheet shows it.
type Entry = (usize, Enrolled);

/// The students of every sheet that has a header, since a course often has a sheet for each class.
/// If none has a header, they are those of the first sheet that is not empty.
pub(super) fn students(sheets: &[Sheet], locale: Locale) -> Result<Vec<Enrolled>> {
    let mut entries = Vec::new();
    for sheet in sheets {
        if let Some(columns) = Columns::by_header(sheet, locale)? {
            entries.extend(entries_in(sheet, &columns, locale)?);
        }
    }
    let has_header = sheets.iter().flatten().any(|row| is_header(row));
    if !has_header && let Some(sheet) = sheets.iter().find(|sheet| !sheet.is_empty()) {
        entries = entries_in(sheet, &Columns::by_contents(sheet, locale)?, locale)?;
    }
    if entries.is_empty() {
        refuse!("{}", locale.empty_roster());
    }
    without_repeats(entries, locale)
}

fn entries_in(sheet: &Sheet, columns: &Columns, locale: Locale) -> Result<Vec<Entry>> {
    let number_in = |row: &Vec<String>| student_number(cell(row, columns.number));
    let is_complete =
        |row: &Vec<String>| number_in(row).is_some() && is_name(&columns.name_in(row));
    let last_complete = sheet.iter().rposition(is_complete);
    let mut entries: Vec<Entry> = Vec::new();
    for (index, row) in sheet.iter().enumerate().skip(columns.first_row) {
        let written = cell(row, columns.number);
        if is_rounded(written) {
            refuse!("{}", locale.roster_number_is_rounded(index + 1, written));
        }
        let name = columns.name_in(row);
        let number = number_in(row);
        let above = entries.last();
        let is_student = match &number {
            // A name may hold a label's word, as 张平均 does, but a total is never so long a number.
            Some(number) if has_letters(&name) => {
                !is_label(&name) || number.len() >= LEAST_LONG_NUMBER_CHARS
            }
            // Without a name it may be a count or a date, which is unlike the number above it.
            Some(number) => above.is_none_or(|(_, it)| it.number.len() == number.len()),
            // Someone who has no number yet, or a remark after it, must not be lost.
            None => {
                let adjoins = above.is_some_and(|(row_number, _)| *row_number == index);
                let is_no_footer = written.is_empty() || has_digit(written);
                let is_in_list = Some(index) < last_complete || (adjoins && is_no_footer);
                let is_labelled = is_label(written) || is_label(&name) || is_header(row);
                is_name(&name) && is_in_list && !is_labelled
            }
        };
        if is_student {
            let number = number.unwrap_or_default();
            entries.push((index + 1, Enrolled { number, name }));
        }
    }
    Ok(entries)
}

/// Keeps the first of a student's rows, and refuses a number that two people have.
fn without_repeats(entries: Vec<Entry>, locale: Locale) -> Result<Vec<Enrolled>> {
    let mut names: HashMap<String, String> = HashMap::new();
    let mut students = Vec::new();
    for (row, student) in entries {
        let Enrolled { number, name } = &student;
        match names.insert(number.to_lowercase(), name.clone()) {
            Some(_) if number.is_empty() => students.push(student),
            Some(earlier) if earlier.to_lowercase() == name.to_lowercase() => {}
            Some(earlier) => {
                let cause =
                    locale.roster_number_is_shared(number, quoted(earlier), quoted(name), row);
                refuse!("{cause}");
            }
            None => students.push(student),
        }
    }
    Ok(students)
}
