//! Scrambles as the entries of a list.

use super::{Entries, Listed};
use crate::error::{Result, refuse};
use crate::puzzle::definition::Puzzle;
use crate::puzzle::scramble::Scramble;
use crate::puzzle::tidy::ERROR_CELLS;
use crate::text::{folded, natural};

/// What a spreadsheet puts around a cell, and after it to pad the row.
const PADDING: [char; 4] = [' ', ',', ';', '"'];

/// Reads the text of one scramble.
type Parser<'a> = Box<dyn Fn(&str) -> Result<Scramble> + 'a>;

pub(super) struct Scrambles<'a> {
    parse: Parser<'a>,
    /// Every character of the moves' names, in lower case.
    letters: String,
    /// Those of the searched moves. With all its notation, a cube has half of the alphabet.
    usual_letters: String,
}

impl<'a> Scrambles<'a> {
    pub(super) fn new(puzzle: &'a Puzzle) -> Self {
        let reader = puzzle.scramble_reader();
        let names = puzzle.named_moves().into_iter();
        Self {
            parse: Box::new(move |text| reader(text, None)),
            letters: names.map(|known| known.name.to_lowercase()).collect(),
            usual_letters: puzzle.move_names().map(str::to_lowercase).collect(),
        }
    }

    /// The text without its padding and its `#` comment. A move's name may have such characters too.
    fn bare<'t>(&self, text: &'t str) -> &'t str {
        let is_free = |mark: char| !self.letters.contains(mark);
        let comment = text.find('#').filter(|_| is_free('#'));
        let text = &text[..comment.unwrap_or(text.len())];
        text.trim_matches(|mark| PADDING.contains(&mark) && is_free(mark))
    }
}

impl Entries for Scrambles<'_> {
    const NOUN: &'static str = "scramble";

    fn read(&self, text: &str, _line: u64, id: Option<&str>) -> Result<Vec<Listed>> {
        let text = folded(text);
        let (_number, moves) = without_number(self.bare(&text));
        if moves.is_empty() {
            refuse!("the row has no scramble");
        }
        Ok(vec![Listed::Scramble {
            scramble: (self.parse)(moves)?,
            id: id.map(String::from),
        }])
    }

    fn is_blank(&self, row: &str) -> bool {
        let row = folded(row);
        let first_word = row.split([' ', ',', ';', '/']).next();
        let is_an_error_cell = first_word.is_some_and(|word| ERROR_CELLS.contains(&word));
        let row = self.bare(&row);
        !is_an_error_cell
            && (row.is_empty() || (row.starts_with("//") && !self.letters.contains('/')))
    }

    /// A scramble with a mistake is still made mostly of moves, or of their letters.
    fn is_attempted_in(&self, cell: &str) -> bool {
        let moves = cell.split(' ').filter(|word| self.is_entry(word));
        if 2 * moves.count() > cell.split(' ').count() {
            return true;
        }
        let cell = cell.to_lowercase();
        let letters = || cell.chars().filter(|next| next.is_alphabetic());
        let known = letters().filter(|&letter| self.usual_letters.contains(letter));
        2 * known.count() > letters().count()
    }

    fn own_id(&self, text: &str) -> Option<String> {
        let (number, _moves) = without_number(self.bare(text));
        number.map(String::from)
    }

    fn widths(&self) -> Vec<usize> {
        vec![1]
    }
}

/// Timers number their scrambles, as in `12. R U F`.
fn without_number(text: &str) -> (Option<&str>, &str) {
    match text.split_once(". ") {
        Some((number, moves)) if natural(number).is_some() => (Some(number), moves),
        _ => (None, text),
    }
}
