//! Reading a judge's input as people have it: any spacing will do, and each error names its line.

use std::io::Read;

use magicboard_core::Result;
use magicboard_core::internal::text::{Token, Tokens, counted, natural, quoted};
use magicboard_core::internal::{Tile, refuse};

use super::case::{CELLS, Case, Tiles};
use super::format::Cases;

/// A number this large is probably a row of tiles with the spaces left out.
const SMALLEST_ROW_WITHOUT_SPACES: u64 = 1234;

/// How much of the input a fast path has used.
#[derive(Clone, Copy, Default)]
pub(super) struct Taken {
    pub(super) bytes: usize,
    pub(super) line_feeds: u64,
    pub(super) cases: u64,
}

pub(super) struct CaseReader<R> {
    tokens: Tokens<R>,
    syntax: Cases,
    /// How many cases the input is to have, once that is known.
    promised: Option<u64>,
    /// How many cases it has had.
    seen: u64,
    /// How many of those a fast path took.
    #[cfg(test)]
    pub(super) by_fast_path: u64,
    /// The line of the last token.
    line: u64,
}

impl<R: Read> CaseReader<R> {
    pub(super) fn new(source: R, syntax: Cases) -> Self {
        Self {
            tokens: Tokens::new(source),
            syntax,
            promised: (syntax == Cases::One).then_some(1),
            seen: 0,
            #[cfg(test)]
            by_fast_path: 0,
            line: 1,
        }
    }

    pub(super) fn source(&mut self) -> &mut R {
        self.tokens.source()
    }

    /// How many cases have been read.
    pub(super) fn seen(&self) -> u64 {
        self.seen
    }

    /// How many more cases the input may have.
    pub(super) fn room(&self) -> u64 {
        match self.promised {
            Some(promised) => promised - self.seen,
            None => u64::MAX,
        }
    }

    /// The next case and the line on which it begins.
    pub(super) fn next(&mut self) -> Result<Option<(Case, u64)>> {
        if self.syntax == Cases::Counted && self.promised.is_none() {
            self.promised = Some(self.read_count()?);
        }
        if self.room() == 0 {
            return Ok(None);
        }
        let Some(first_word) = self.next_word()? else {
            self.check_may_end()?;
            return Ok(None);
        };
        let line = self.line;
        let Some(case) = self.read_case(&first_word)? else {
            return Ok(None);
        };
        self.seen += 1;
        Ok(Some((case, line)))
    }

    /// Lends the buffered input to a fast path, and moves past the whole cases that it takes.
    pub(super) fn skim(&mut self, fast_path: impl FnOnce(&[u8], &mut R) -> Taken) {
        self.tokens.skim(|input, source| {
            let taken = fast_path(input, source);
            self.seen += taken.cases;
            self.line += taken.line_feeds;
            #[cfg(test)]
            {
                self.by_fast_path += taken.cases;
            }
            (taken.bytes, taken.line_feeds)
        });
    }

    /// Fails if anything follows the cases that were promised.
    pub(super) fn finish(&mut self) -> Result<()> {
        let Some(promised) = self.promised else {
            return Ok(());
        };
        let Some(word) = self.next_word()? else {
            return Ok(());
        };
        let surplus = quoted(word);
        if self.syntax == Cases::One {
            refuse!(self.line => "this format takes one board, but {surplus} follows it");
        }
        refuse!(self.line => "the count is {promised}, but {surplus} follows that many boards")
    }

    fn next_word(&mut self) -> Result<Option<String>> {
        let Some(Token { text, line }) = self.tokens.next_token()? else {
            return Ok(None);
        };
        self.line = line;
        Ok(Some(text))
    }

    fn read_count(&mut self) -> Result<u64> {
        let Some(word) = self.next_word()? else {
            refuse!(self.line => "the input is empty, but needs a count of boards");
        };
        let Some(count) = unsigned(&word) else {
            refuse!(self.line => "expected a count of boards, not {}", quoted(word));
        };
        Ok(count)
    }

    /// The input has ended where another case could begin. Fails if one was promised.
    fn check_may_end(&self) -> Result<()> {
        if self.syntax == Cases::One {
            refuse!(self.line => "the input is empty, but needs a board");
        }
        if let Some(count) = self.promised {
            let boards = counted(self.seen as usize, "board");
            refuse!(self.line => "the count is {count}, but the input ends after {boards}");
        }
        Ok(())
    }

    /// The case that begins with this word, or `None` if the word marks the end of the cases.
    fn read_case(&mut self, first_word: &str) -> Result<Option<Case>> {
        let case = match self.syntax {
            Cases::Limited { .. } => {
                let Some(limit) = self.parse_limit(first_word)? else {
                    return Ok(None);
                };
                let board = self.read_board()?;
                Case {
                    limit,
                    ..Case::of(board)
                }
            }
            Cases::Pairs => {
                let start = self.read_board_from(first_word)?;
                let board = self.read_board()?;
                Case {
                    start: Some(start),
                    ..Case::of(board)
                }
            }
            Cases::One | Cases::Counted => Case::of(self.read_board_from(first_word)?),
        };
        Ok(Some(case))
    }

    /// A move limit, or `None` for the `-1` that ends the cases.
    fn parse_limit(&self, word: &str) -> Result<Option<u64>> {
        if let Some(limit) = unsigned(word) {
            return Ok(Some(limit));
        }
        match after_minus(word) {
            Some(0) => Ok(Some(0)),
            Some(1) => Ok(None),
            Some(_) => refuse!(self.line => "the move limit {} is below -1", quoted(word)),
            None => refuse!(self.line => "expected a move limit or -1, not {}", quoted(word)),
        }
    }

    fn read_board(&mut self) -> Result<Tiles> {
        let first_word = self.read_tile_word(0)?;
        self.read_board_from(&first_word)
    }

    /// The board whose first word has already been read.
    fn read_board_from(&mut self, first_word: &str) -> Result<Tiles> {
        if self.syntax == Cases::Pairs && first_word.len() > 1 {
            return self.parse_run_of_digits(first_word);
        }
        let mut tiles = Tiles::default();
        tiles[0] = self.parse_tile(first_word, 0)?;
        for (tiles_read, tile) in tiles.iter_mut().enumerate().skip(1) {
            let word = self.read_tile_word(tiles_read)?;
            *tile = self.parse_tile(&word, tiles_read)?;
        }
        Ok(tiles)
    }

    /// The next word of a board, which must be there.
    fn read_tile_word(&mut self, tiles_read: usize) -> Result<String> {
        let Some(word) = self.next_word()? else {
            let progress = board_progress(tiles_read);
            refuse!(self.line => "the case is cut short: the input ends after {progress}");
        };
        Ok(word)
    }

    fn parse_tile(&self, word: &str, tiles_read: usize) -> Result<Tile> {
        let number = unsigned(word);
        if let Some(number @ 1..=8) = number {
            return Ok(number as Tile - 1);
        }

        // The word is no tile. What remains is to give the most helpful reason.
        if word == "-1" {
            let progress = board_progress(tiles_read);
            refuse!(self.line => "the case is cut short: `-1` comes after {progress}");
        }
        let shown = quoted(word);
        if number.is_none() && after_minus(word).is_none() {
            refuse!(self.line => "expected a tile from 1 to 8, not {shown}");
        }
        if let Some(SMALLEST_ROW_WITHOUT_SPACES..) = number {
            refuse!(self.line => "the tile {shown} is outside 1–8; tiles need spaces between them");
        }
        refuse!(self.line => "the tile {shown} is outside 1–8")
    }

    /// A board in one word, such as `17245368`.
    fn parse_run_of_digits(&self, word: &str) -> Result<Tiles> {
        let digits = word.as_bytes();
        if digits.len() != CELLS || !digits.iter().all(u8::is_ascii_digit) {
            refuse!(self.line => "expected a board of 8 digits, not {}", quoted(word));
        }
        if !digits.iter().all(|digit| (b'1'..=b'8').contains(digit)) {
            refuse!(self.line => "{} has a tile outside 1–8", quoted(word));
        }
        Ok(std::array::from_fn(|place| digits[place] - b'1'))
    }
}

/// How much of a board had been read, for a message.
fn board_progress(tiles_read: usize) -> String {
    format!("{tiles_read} of a board's {CELLS} tiles")
}

/// A number with no sign, or with `+`.
fn unsigned(word: &str) -> Option<u64> {
    natural(word.strip_prefix('+').unwrap_or(word))
}

/// The number that follows a minus sign: 2 for `-2`.
fn after_minus(word: &str) -> Option<u64> {
    natural(word.strip_prefix('-')?)
}
