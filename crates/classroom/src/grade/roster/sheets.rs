//! A file as sheets of text. Its first bytes tell its kind, since an export's extension often lies.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use calamine::{Data, Reader, SheetType, SheetVisible, Xls, Xlsx};
use magicboard_core::internal::text::{decode, grouped, quoted};
use magicboard_core::{Error, Result, refuse};
use zip::ZipArchive;

use super::cells::{column_letters, tidied};
use super::dialect::as_csv;
use crate::catalogue::Locale;

/// A roster of 10,000 students takes about 1 MiB.
const MAX_FILE_MEBIBYTES: u64 = 8;
/// The XML inside an `.xlsx` file is several times the size of the file.
const MAX_UNPACKED_MEBIBYTES: u64 = 32;
const MAX_ROWS: usize = 10_000;
/// As many as an `.xls` file can have.
const MAX_COLUMNS: usize = 256;
/// Over all sheets, counting the empty cells to the left of a full one, which take memory too.
const MAX_CELLS: usize = 1_000_000;
/// Excel keeps 15 digits of a number, and turns the rest into zeros.
const LEAST_ROUNDED_NUMBER: f64 = 1e15;

const XLSX_SIGNATURE: &[u8] = b"PK\x03\x04";
const XLS_SIGNATURE: &[u8] = b"\xd0\xcf\x11\xe0";

/// Rows of tidied cells, in the places where a spreadsheet shows them. A row ends at its last text.
pub(super) type Sheet = Vec<Vec<String>>;

/// The sheets that are not hidden.
pub(super) fn read(path: &Path, locale: Locale) -> Result<Vec<Sheet>> {
    let mut bytes = Vec::new();
    let max_bytes = MAX_FILE_MEBIBYTES << 20;
    File::open(path)
        .and_then(|file| file.take(max_bytes + 1).read_to_end(&mut bytes))
        .map_err(|error| Error::invalid(error.to_string()))?;
    if bytes.len() as u64 > max_bytes {
        refuse!("{}", locale.roster_too_large(MAX_FILE_MEBIBYTES));
    }
    let mut book = Workbook {
        sheets: Vec::new(),
        cells: 0,
        locale,
    };
    if bytes.starts_with(XLSX_SIGNATURE) {
        book.read_xlsx(&bytes)?;
    } else if bytes.starts_with(XLS_SIGNATURE) {
        book.read_xls(&bytes)?;
    } else {
        book.read_csv(&decode(&bytes))?;
    }
    Ok(book.sheets)
}

/// The sheets read so far.
struct Workbook {
    sheets: Vec<Sheet>,
    cells: usize,
    locale: Locale,
}

impl Workbook {
    fn read_csv(&mut self, text: &str) -> Result<()> {
        if text.trim_start().starts_with('<') {
            refuse!("{}", self.locale.roster_is_markup());
        }
        let (text, delimiter) = as_csv(text);
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        self.sheets.push(Sheet::new());
        for record in reader.records() {
            let record = record.map_err(damaged(self.locale))?;
            // A record's position is that of the blank lines before it, which the reader skips.
            let position = record.position().expect("it came from a reader");
            let rest = text.bytes().skip(position.byte() as usize);
            let blank_lines = rest.take_while(|&byte| byte == b'\n').count();
            let row = position.line() as usize - 1 + blank_lines;
            for (column, cell) in record.iter().enumerate() {
                self.put(row, column, cell)?;
            }
        }
        Ok(())
    }

    /// Reads cell by cell, since a whole range would take memory for all the empty cells in it.
    fn read_xlsx(&mut self, bytes: &[u8]) -> Result<()> {
        let locale = self.locale;
        if unpacks_too_large(bytes).map_err(damaged(locale))? {
            refuse!("{}", locale.roster_too_large(MAX_UNPACKED_MEBIBYTES));
        }
        let mut file = Xlsx::new(Cursor::new(bytes)).map_err(damaged(locale))?;
        for name in shown_sheets(file.sheets_metadata()) {
            self.sheets.push(Sheet::new());
            let mut cells = file
                .worksheet_cells_reader(&name)
                .map_err(damaged(locale))?;
            while let Some(cell) = cells.next_cell().map_err(damaged(locale))? {
                let (row, column) = cell.get_position();
                let text = text_of(&cell.get_value().clone().into());
                self.put(row as usize, column as usize, &text)?;
            }
        }
        Ok(())
    }

    fn read_xls(&mut self, bytes: &[u8]) -> Result<()> {
        let mut file = Xls::new(Cursor::new(bytes)).map_err(damaged(self.locale))?;
        for name in shown_sheets(file.sheets_metadata()) {
            self.sheets.push(Sheet::new());
            let range = file.worksheet_range(&name).map_err(damaged(self.locale))?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, value) in range.used_cells() {
                self.put(top as usize + row, left as usize + column, &text_of(value))?;
            }
        }
        Ok(())
    }

    /// Fills a cell of the latest sheet.
    fn put(&mut self, row: usize, column: usize, text: &str) -> Result<()> {
        let locale = self.locale;
        let text = tidied(text);
        if text.is_empty() {
            return Ok(());
        }
        if row >= MAX_ROWS || column >= MAX_COLUMNS {
            let cell = format!("{}{}", column_letters(column), row + 1);
            let cause = locale.roster_cell_too_far(cell, grouped(MAX_ROWS), MAX_COLUMNS);
            refuse!("{cause}");
        }
        let sheet = self.sheets.last_mut().expect("a sheet was begun");
        self.cells += extend_to(sheet, row) + extend_to(&mut sheet[row], column);
        if self.cells > MAX_CELLS {
            refuse!("{}", locale.roster_has_too_many_cells(grouped(MAX_CELLS)));
        }
        sheet[row][column] = text;
        Ok(())
    }
}

/// Adds empty items until the index is valid, and says how many it added.
fn extend_to<T: Default>(items: &mut Vec<T>, index: usize) -> usize {
    let added = (index + 1).saturating_sub(items.len());
    items.resize_with(items.len() + added, T::default);
    added
}

/// Unpacks to find out, since the sizes that an archive states may be false.
fn unpacks_too_large(bytes: &[u8]) -> io::Result<bool> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    let mut room = MAX_UNPACKED_MEBIBYTES << 20;
    for index in 0..archive.len() {
        room -= io::copy(&mut archive.by_index(index)?.take(room), &mut io::sink())?;
    }
    Ok(room == 0)
}

fn shown_sheets(sheets: &[calamine::Sheet]) -> Vec<String> {
    let shown = sheets
        .iter()
        .filter(|it| it.typ == SheetType::WorkSheet && it.visible == SheetVisible::Visible);
    shown.map(|sheet| sheet.name.clone()).collect()
}

/// A number that has lost digits is written as Excel writes it in a CSV, so one check finds both.
fn text_of(value: &Data) -> String {
    match value {
        Data::Float(number) if *number >= LEAST_ROUNDED_NUMBER => {
            format!("{number:E}").replace('E', "E+")
        }
        _ => value.to_string(),
    }
}

fn damaged<E: Display>(locale: Locale) -> impl Fn(E) -> Error {
    move |error| Error::invalid(locale.roster_is_damaged(quoted(error.to_string())))
}
