//! The one reading of a written board, wherever the text comes from.
//!
//! `tidy.rs` cuts it into words, `row_breaks.rs` finds its rows, and `parse_board.rs` its tiles.

use super::board::Board;
use super::definition::Puzzle;
use super::order::Order;
use super::pattern::Pattern;
use super::row_breaks::{groups, has_row_breaks, with_row_breaks};
use super::tidy::{Tidier, Word};
use crate::error::{Result, refuse};
use crate::perm::Perm;
use crate::text::folded_with_layout;

/// What some text was read as.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The board, which may have blanks.
    pub pattern: Pattern,
    /// Whether it had no rows marked, and was read [clockwise](Order::Clockwise).
    pub was_read_clockwise: bool,
}

impl Puzzle {
    /// Reads tiles separated by spaces or commas, which may be in brackets or quotes, as Python and
    /// CSV have them. Rows are marked by `/`, or by writing a group of tiles for each. With no rows
    /// marked, the tiles are in [`order`](Self::order). Letter case is forgiven where one tile fits.
    pub fn parse_board(&self, text: &str) -> Result<Board> {
        self.parse_pattern(text)?.try_into()
    }

    /// As [`parse_board`](Self::parse_board), but `?` is a blank place, unless a tile has that name.
    ///
    /// ```
    /// let pattern = magicboard_core::Puzzle::magic_board().parse_pattern("12??/???5")?;
    /// assert_eq!(pattern.to_string(), "1 2 ? ? / ? ? ? 5");
    /// # Ok::<(), magicboard_core::Error>(())
    /// ```
    pub fn parse_pattern(&self, text: &str) -> Result<Pattern> {
        Ok(self.read_pattern(text)?.pattern)
    }

    /// As [`parse_pattern`](Self::parse_pattern), and also says how the text was read.
    pub fn read_pattern(&self, text: &str) -> Result<Reading> {
        BoardReader::new(&self.start, self.order).read_one(text)
    }
}

/// Reads any number of boards that have the tiles of one start.
pub(super) struct BoardReader<'a> {
    start: &'a Board,
    order: Order,
    is_compact: bool,
    pub(super) tidier: Tidier<'a>,
}

impl<'a> BoardReader<'a> {
    pub(super) fn new(start: &'a Board, order: Order) -> Self {
        Self {
            start,
            order,
            is_compact: start.notation.is_compact(),
            tidier: Tidier::new(&start.notation.names),
        }
    }

    pub(super) fn read_one(&self, text: &str) -> Result<Reading> {
        match <[Reading; 1]>::try_from(self.read_all(text)?) {
            Ok([reading]) => Ok(reading),
            Err(all) => refuse!("these are {} boards, where one is wanted", all.len()),
        }
    }

    /// The gather that turns the start into a written board. The tiles must be distinct.
    pub(super) fn gather_to(&self, text: &str) -> Result<Vec<usize>> {
        let after = Board::try_from(self.read_one(text)?.pattern)?;
        let perm = Perm::between(&self.start.cells, &after.cells);
        Ok(perm.iter().copied().map(usize::from).collect())
    }

    /// One board, or several if each group is a whole one.
    pub(super) fn read_all(&self, text: &str) -> Result<Vec<Reading>> {
        let text = folded_with_layout(text);
        let words = self.tidier.words(&text)?;
        let place_count = self.start.notation.place_count();
        let is_whole = |group: &[Word]| self.name_counts(group).sum::<usize>() == place_count;
        if groups(&words).nth(1).is_some() && groups(&words).all(is_whole) {
            return groups(&words).map(|group| self.read(group)).collect();
        }
        Ok(vec![self.read(&words)?])
    }

    fn read(&self, words: &[Word]) -> Result<Reading> {
        let notation = &self.start.notation;
        let texts = with_row_breaks(words, Some(notation.rows.len()), self.middle(words));
        Ok(Reading {
            pattern: Pattern {
                notation: notation.clone(),
                cells: notation.parse_with_blanks(&texts, self.order)?,
            },
            was_read_clockwise: self.order == Order::Clockwise && !has_row_breaks(&texts),
        })
    }

    /// The word that follows the first half of a clockwise puzzle's tiles.
    fn middle(&self, words: &[Word]) -> Option<usize> {
        if self.order != Order::Clockwise {
            return None;
        }
        let half = self.start.notation.place_count() / 2;
        let mut names_before = 0;
        self.name_counts(words).position(|count| {
            let is_middle = names_before == half;
            names_before += count;
            is_middle
        })
    }

    fn name_counts(&self, words: &[Word]) -> impl Iterator<Item = usize> {
        words.iter().map(|word| self.names_in(&word.text).count())
    }

    pub(super) fn names_in<'w>(&self, word: &'w str) -> impl Iterator<Item = &'w str> + use<'w> {
        self.start.notation.names_in(word, self.is_compact)
    }
}
