//! One case of a judge's input: read as people have it, and written as the judge has it.

use std::io::Read;

use super::format::Cases;
use crate::error::{Result, refuse};
use crate::text::{Token, Tokens, counted, natural, quoted};

/// Tiles as the judge lists them, counted from 0.
pub(crate) type Tiles = [u8; 8];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Case {
    /// The most moves allowed: `u64::MAX` in a format with no limits.
    pub(crate) limit: u64,
    /// Given only in a format of pairs.
    pub(crate) start: Option<Tiles>,
    pub(crate) board: Tiles,
}

impl Case {
    pub(crate) fn of(board: Tiles) -> Self {
        Self {
            limit: u64::MAX,
            start: None,
            board,
        }
    }

    /// A tile, counted from 1, that one of the boards has twice.
    pub(super) fn repeated_tile(&self) -> Option<u8> {
        let repeated = |tiles: &Tiles| {
            tiles
                .iter()
                .try_fold(0u8, |seen, &tile| {
                    if seen >> tile & 1 == 0 {
                        Ok(seen | 1 << tile)
                    } else {
                        Err(tile + 1)
                    }
                })
                .err()
        };
        self.start.iter().chain([&self.board]).find_map(repeated)
    }
}

impl Cases {
    /// A whole input, exactly as the judge would give it.
    pub(crate) fn write(self, cases: &[Case]) -> String {
        let listed = |tiles: &[u8], gap| {
            tiles
                .iter()
                .map(|tile| (tile + 1).to_string())
                .collect::<Vec<_>>()
                .join(gap)
        };
        let one = |Case {
                       limit,
                       start,
                       board,
                   }: &Case| match self {
            Self::Limited { .. } => {
                format!(
                    "{limit}\n{}\n{}\n",
                    listed(&board[..4], " "),
                    listed(&board[4..], " ")
                )
            }
            Self::Pairs => start
                .iter()
                .chain([board])
                .map(|tiles| listed(tiles, "") + "\n")
                .collect(),
            Self::One | Self::Counted => listed(board, " ") + "\n",
        };
        let body: String = cases.iter().map(one).collect();
        match self {
            Self::Limited { .. } => body + "-1\n",
            Self::Counted => format!("{}\n{body}", cases.len()),
            Self::One | Self::Pairs => body,
        }
    }
}

pub(super) struct CaseReader<R> {
    pub(super) tokens: Tokens<R>,
    syntax: Cases,
    /// How many cases the input is to have, once that is known, and how many it has had.
    promised: Option<u64>,
    pub(super) seen: u64,
    /// The line of the last token.
    pub(super) line: u64,
}

impl<R: Read> CaseReader<R> {
    pub(super) fn new(source: R, syntax: Cases) -> Self {
        Self {
            tokens: Tokens::new(source),
            syntax,
            promised: (syntax == Cases::One).then_some(1),
            seen: 0,
            line: 1,
        }
    }

    /// How many more cases there may be.
    pub(super) fn room(&self) -> u64 {
        self.promised
            .map_or(u64::MAX, |promised| promised - self.seen)
    }

    /// The next case and the line on which it begins.
    pub(super) fn next(&mut self) -> Result<Option<(Case, u64)>> {
        if self.syntax == Cases::Counted && self.promised.is_none() {
            let Some(text) = self.word()? else {
                refuse!(self.line => "the input is empty, but needs a count of boards")
            };
            let Some(count) = unsigned(&text) else {
                refuse!(self.line => "expected a count of boards, not {}", quoted(text))
            };
            self.promised = Some(count);
        }
        if self.room() == 0 {
            return Ok(None);
        }
        let Some(first) = self.word()? else {
            match (self.syntax, self.promised) {
                (Cases::One, _) => refuse!(self.line => "the input is empty, but needs a board"),
                (_, Some(count)) => {
                    refuse!(self.line => "the count is {count}, but the input ends after {}", counted(self.seen as usize, "board"))
                }
                _ => return Ok(None),
            }
        };
        let line = self.line;
        let case = match self.syntax {
            Cases::Limited { .. } => {
                let limit = match (first.strip_prefix('-').and_then(natural), unsigned(&first)) {
                    (Some(1), _) => return Ok(None),
                    (Some(2..), _) => {
                        refuse!(line => "the move limit {} is below -1", quoted(first))
                    }
                    (Some(limit), _) | (_, Some(limit)) => limit,
                    _ => refuse!(line => "expected a move limit or -1, not {}", quoted(first)),
                };
                Case {
                    limit,
                    ..Case::of(self.board(None)?)
                }
            }
            Cases::Pairs => Case {
                start: Some(self.board(Some(first))?),
                ..Case::of(self.board(None)?)
            },
            Cases::One | Cases::Counted => Case::of(self.board(Some(first))?),
        };
        self.seen += 1;
        Ok(Some((case, line)))
    }

    /// Fails if anything follows the cases that were promised.
    pub(super) fn finish(&mut self) -> Result<()> {
        let Some(promised) = self.promised else {
            return Ok(());
        };
        match self.word()?.map(quoted) {
            None => Ok(()),
            Some(text) if self.syntax == Cases::One => {
                refuse!(self.line => "this format takes one board, but {text} follows it")
            }
            Some(text) => {
                refuse!(self.line => "the count is {promised}, but {text} follows that many boards")
            }
        }
    }

    fn word(&mut self) -> Result<Option<String>> {
        let Some(Token { text, line }) = self.tokens.next()? else {
            return Ok(None);
        };
        self.line = line;
        Ok(Some(text))
    }

    fn board(&mut self, mut first: Option<String>) -> Result<Tiles> {
        let mut tiles = Tiles::default();
        for (at, place) in tiles.iter_mut().enumerate() {
            let Some(text) = first
                .take()
                .map_or_else(|| self.word(), |first| Ok(Some(first)))?
            else {
                refuse!(self.line => "the case is cut short: the input ends after {at} of a board's 8 tiles");
            };
            if self.syntax == Cases::Pairs && at == 0 && text.len() > 1 {
                return self.run_of_digits(&text);
            }
            *place = match unsigned(&text) {
                Some(tile @ 1..=8) => tile as u8 - 1,
                Some(1234..) => {
                    refuse!(self.line => "the tile {} is outside 1–8; tiles need spaces between them", quoted(text))
                }
                None if text == "-1" => {
                    refuse!(self.line => "the case is cut short: `-1` comes after {at} of a board's 8 tiles")
                }
                None if text.strip_prefix('-').and_then(natural).is_none() => {
                    refuse!(self.line => "expected a tile from 1 to 8, not {}", quoted(text))
                }
                _ => refuse!(self.line => "the tile {} is outside 1–8", quoted(text)),
            };
        }
        Ok(tiles)
    }

    fn run_of_digits(&self, text: &str) -> Result<Tiles> {
        match Tiles::try_from(text.as_bytes()) {
            Ok(digits) if digits.iter().all(|digit| (b'1'..=b'8').contains(digit)) => {
                Ok(digits.map(|digit| digit - b'1'))
            }
            Ok(digits) if natural(digits).is_some() => {
                refuse!(self.line => "{} has a tile outside 1–8", quoted(text))
            }
            _ => refuse!(self.line => "expected a board of 8 digits, not {}", quoted(text)),
        }
    }
}

fn unsigned(text: &str) -> Option<u64> {
    natural(text.strip_prefix('+').unwrap_or(text))
}
