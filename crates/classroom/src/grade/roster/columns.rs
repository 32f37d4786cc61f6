//! Which columns of a sheet hold the student numbers and the names.

use std::collections::HashSet;

use magicboard_core::{Result, refuse};

use super::cells::{column_letters, is_name, is_rounded, student_number};
use super::words::{LEAST_LONG_NUMBER_CHARS, folded, is_chinese};
use crate::catalogue::Locale;

/// Headings in lower case, without spaces or punctuation. A line is preferred to those below it.
type Headings = &'static [&'static str];

const NUMBER: Headings = &[
    "学号 學號 学生学号 学员学号 学号工号 工号学号 学工号 studentid studentnumber studentno",
    "学籍号 学生编号 学生证号 idnumber id号 sid stuid sisuserid matriculationnumber matricno",
    "考号 工号 账号 帐号 用户名 username userid",
    "id 编号 座号 number no",
];
const FULL_NAME: Headings = &[
    "姓名 学生姓名 學生姓名 学员姓名 真实姓名 中文姓名 全名 studentname fullname",
    "名字 学生 name student",
];
const GIVEN_NAME: Headings = &["名 名字 firstname givenname forename first"];
const SURNAME: Headings = &["姓 姓氏 lastname surname familyname last"];

/// Where a sheet's students are.
pub(super) struct Columns {
    /// The index of the first row that may be a student.
    pub(super) first_row: usize,
    pub(super) number: usize,
    /// The full name, or the given name if the surname has a column of its own.
    name: usize,
    surname: Option<usize>,
}

impl Columns {
    /// Reads the first row that has headings for both numbers and names, if there is one.
    pub(super) fn by_header(sheet: &[Vec<String>], locale: Locale) -> Result<Option<Self>> {
        let Some(row) = sheet.iter().position(|row| is_header(row)) else {
            return Ok(None);
        };
        let (header, body) = (&sheet[row], &sheet[row + 1..]);
        // Moodle exports an `ID number` column even where the site leaves it empty.
        let is_used = |&column: &usize| body.iter().any(|row| !cell(row, column).is_empty());
        let find = |headings: Headings| {
            let ranked = |column: usize| rank(&header[column], headings);
            let used = (0..header.len()).filter(is_used);
            let best = used.clone().filter_map(ranked).min();
            let columns = used.filter(|&column| best.is_some() && ranked(column) == best);
            at_most_one(columns.collect(), locale)
        };
        let (name, surname) = match (find(GIVEN_NAME)?, find(SURNAME)?) {
            (Some(given_name), Some(surname)) => (Some(given_name), Some(surname)),
            _ => (find(FULL_NAME)?, None),
        };
        match (find(NUMBER)?, name) {
            // This is a blank form, and another sheet may have the students.
            (None, None) => Ok(None),
            (number, name) => Self::new(row + 1, number, name, surname, locale).map(Some),
        }
    }

    /// For a sheet with no header: the one column of different numbers, and the one of names.
    pub(super) fn by_contents(sheet: &[Vec<String>], locale: Locale) -> Result<Self> {
        let is_number = |cell: &str| student_number(cell).is_some() || is_rounded(cell);
        let has_number = |row: &Vec<String>| row.iter().any(|cell| is_number(cell));
        let body: Vec<_> = sheet.iter().filter(|row| has_number(row)).collect();
        let width = body.iter().map(|row| row.len()).max().unwrap_or(0);
        // A class or a sex repeats, so it counts once. Numbers that were rounded repeat too.
        let columns_mostly = |test: &dyn Fn(&str) -> bool| -> Vec<usize> {
            let is_mostly = |&column: &usize| {
                let mut seen = HashSet::new();
                let cells = body.iter().map(|row| cell(row, column));
                let fitting = cells.filter(|it| test(it) && (seen.insert(*it) || is_rounded(it)));
                2 * fitting.count() > body.len()
            };
            (0..width).filter(is_mostly).collect()
        };
        // Beside long numbers, short ones are row numbers or scores.
        let mut numbers =
            columns_mostly(&|it| is_number(it) && it.len() >= LEAST_LONG_NUMBER_CHARS);
        if numbers.is_empty() {
            numbers = columns_mostly(&is_number);
        }
        let number = at_most_one(numbers, locale)?;
        let name = at_most_one(columns_mostly(&is_name), locale)?;
        let first_row = number.and_then(|it| sheet.iter().position(|row| is_number(cell(row, it))));
        let columns = Self::new(first_row.unwrap_or(0), number, name, None, locale)?;

        // A heading such as `序号` or `Score` above the numbers shows that they are something else.
        let mut above = sheet[..columns.first_row].iter();
        if above.any(|row| has_names(row)) {
            refuse!("{}", locale.roster_lacks_numbers());
        }
        Ok(columns)
    }

    fn new(
        first_row: usize,
        number: Option<usize>,
        name: Option<usize>,
        surname: Option<usize>,
        locale: Locale,
    ) -> Result<Self> {
        match (number, name) {
            (None, _) => refuse!("{}", locale.roster_lacks_numbers()),
            (_, None) => refuse!("{}", locale.roster_lacks_names()),
            (Some(number), Some(name)) => Ok(Self {
                first_row,
                number,
                name,
                surname,
            }),
        }
    }

    /// The full name in a row. In Chinese the surname comes first.
    pub(super) fn name_in(&self, row: &[String]) -> String {
        let name = cell(row, self.name);
        let surname = self.surname.map_or("", |column| cell(row, column));
        match name.starts_with(is_chinese) && surname.starts_with(is_chinese) {
            true => format!("{surname}{name}"),
            false => format!("{name} {surname}").trim().into(),
        }
    }
}

pub(super) fn cell(row: &[String], column: usize) -> &str {
    row.get(column).map_or("", String::as_str)
}

pub(super) fn is_header(row: &[String]) -> bool {
    has(row, NUMBER) && has_names(row)
}

fn has_names(row: &[String]) -> bool {
    has(row, FULL_NAME) || (has(row, GIVEN_NAME) && has(row, SURNAME))
}

fn has(row: &[String], headings: Headings) -> bool {
    row.iter().any(|cell| rank(cell, headings).is_some())
}

/// The line of the headings that has this cell. A remark in brackets is ignored, and so is the
/// English half of `学号 Student ID`.
fn rank(cell: &str, headings: Headings) -> Option<usize> {
    let cell = folded(cell).to_lowercase();
    let cell = cell.split('(').next().unwrap_or_default();
    let whole = cell.replace(|it: char| !it.is_alphanumeric(), "");
    let chinese = whole.replace(|it: char| it.is_ascii_alphabetic(), "");
    let is_listed = |line: &&str| line.split(' ').any(|it| it == whole || it == chinese);
    headings.iter().position(is_listed)
}

fn at_most_one(columns: Vec<usize>, locale: Locale) -> Result<Option<usize>> {
    if let [first, second, ..] = columns[..] {
        let [first, second] = [first, second].map(column_letters);
        refuse!("{}", locale.roster_columns_are_unclear(first, second));
    }
    Ok(columns.first().copied())
}
