//! Boards as people write them, alone or in a list.
//!
//! Text that is a board as it stands is always read as that. Only otherwise is it tidied.

use std::io::Read;

use super::board::Board;
use super::definition::Puzzle;
use super::order::Order;
use super::parse_board::has_row_breaks;
use super::tidy::{Group, groups, joined};
use crate::error::{Error, Result, refuse};
use crate::text::{Tokens, decoded, quoted, words};

/// A line before the first board is a header if it has one of these in it, and no tile.
const HEADINGS: [&str; 13] = [
    "board", "state", "target", "tile", "cell", "perm", "position", "scramble", "sep=", "棋盘",
    "魔板", "状态", "目标",
];

/// Something in a list of boards.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Listed {
    /// A board.
    #[non_exhaustive]
    Board {
        /// The board itself.
        board: Board,
        /// Whether it had no rows marked, and was read [clockwise](Order::Clockwise).
        was_read_clockwise: bool,
    },
    /// A line before the first board, which names the columns.
    #[non_exhaustive]
    Header {
        /// Where, counted from 1.
        line: u64,
    },
}

impl Puzzle {
    /// Reads tiles separated by spaces or commas, with `/` between rows or else in
    /// [`order`](Self::order). They may be in brackets or quotes, as Python and CSV have them.
    pub fn parse_board(&self, text: &str) -> Result<Board> {
        let words = words(text);
        let mut boards = self.boards_in(&words)?;
        let (board, _) = match boards.len() {
            // This fails, and says why.
            0 => self.exact_board(&words)?,
            1 => boards.remove(0),
            count => refuse!("these are {count} boards, where one is wanted"),
        };
        Ok(board)
    }

    /// Reads a board from each line that is not blank or a `#` comment, as the lines arrive. A line
    /// may also be a list of whole boards in brackets. After a bad line, such as one above 4,096
    /// words, it goes on. After a failed read, or a line above 1 MiB, it ends.
    pub fn read_list(&self, input: impl Read) -> impl Iterator<Item = Result<Listed>> {
        let mut tokens = Tokens::new(decoded(input));
        let mut has_failed = false;
        let mut is_first = true;
        let by_line = std::iter::from_fn(move || {
            if has_failed {
                return None;
            }
            let line = tokens.next_line().transpose()?;
            has_failed = line.is_err();
            let entries =
                line.and_then(|line| self.entries_on(line.number, &line.words?, is_first));
            let is_header = |entry: &Listed| matches!(entry, Listed::Header { .. });
            is_first &= entries.as_ref().is_ok_and(|all| all.iter().all(is_header));
            Some(entries)
        });
        by_line.flat_map(|entries| match entries {
            Ok(entries) => entries.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error)],
        })
    }

    fn entries_on(&self, line: u64, words: &[String], is_first: bool) -> Result<Vec<Listed>> {
        let listed = |(board, was_read_clockwise)| Listed::Board {
            board,
            was_read_clockwise,
        };
        match self.boards_in(words) {
            Ok(boards) => Ok(boards.into_iter().map(listed).collect()),
            Err(_) if is_first && self.is_header(words) => Ok(vec![Listed::Header { line }]),
            Err(error) => Err(self.explained(error, words, is_first).at(line)),
        }
    }

    /// Each board, and whether it was read clockwise.
    fn boards_in(&self, words: &[String]) -> Result<Vec<(Board, bool)>> {
        if let Ok(board) = self.exact_board(words) {
            return Ok(vec![board]);
        }
        let notation = self.notation();
        let groups = groups(words, &notation.names)?;
        let is_whole =
            |group: &Group| notation.written_names(group).count() == notation.place_count();
        if groups.iter().all(is_whole) {
            return groups.iter().map(|group| self.exact_board(group)).collect();
        }
        Ok(vec![
            self.exact_board(&joined(&groups, notation.rows.len()))?,
        ])
    }

    fn exact_board(&self, words: &[String]) -> Result<(Board, bool)> {
        let cells = self.notation().parse(words, self.order)?;
        let is_clockwise = self.order == Order::Clockwise && !has_row_breaks(words);
        Ok((self.board(cells), is_clockwise))
    }

    /// A line that is skipped must plainly be no attempt at a board: it has no tile, and either a
    /// usual heading or a word for each column.
    fn is_header(&self, words: &[String]) -> bool {
        let notation = self.notation();
        let words = self.tidied(words);
        let is_a_name =
            |word: &String| !notation.names.contains(word) && word.contains(char::is_alphabetic);
        let text = words.concat().to_lowercase();
        let has_a_heading = HEADINGS.iter().any(|heading| text.contains(heading));
        let has_columns = words.len() >= notation.place_count();
        !is_scramble_entry(&words) && words.iter().all(is_a_name) && (has_a_heading || has_columns)
    }

    /// Says what a bad line probably is, where that is more use than the first thing wrong in it.
    fn explained(&self, error: Error, written: &[String], is_first: bool) -> Error {
        let notation = self.notation();
        let words = self.tidied(written);
        let is_board = |words: &[String]| self.exact_board(words).is_ok();
        let column_numbers = (0..notation.place_count()).map(|column| column.to_string());
        let first_row_length = notation.rows[0].places().len();
        let advice = match &words[..] {
            _ if is_scramble_entry(&words) => {
                "a file of scrambles needs a name that ends in .scr".into()
            }
            [first, rest @ ..] if is_board(rest) => {
                format!(
                    "a whole board follows {}, so remove that column",
                    quoted(first)
                )
            }
            [rest @ .., last] if is_board(rest) => {
                format!(
                    "a whole board comes before {}, so remove that column",
                    quoted(last)
                )
            }
            _ if is_first && column_numbers.eq(words.iter().cloned()) => {
                "if this line numbers the columns, begin it with #".into()
            }
            _ if words.len() == first_row_length && notation.rows.len() > 1 => {
                "a board goes on one line, with / between its rows".into()
            }
            _ if is_first && words.iter().all(|word| word.contains(char::is_alphabetic)) => {
                "if this line is a title or a header, begin it with #".into()
            }
            _ => return error,
        };
        Error::invalid(format!("{error}: {advice}"))
    }

    /// No words if there are too many.
    fn tidied(&self, words: &[String]) -> Vec<String> {
        groups(words, &self.notation().names)
            .unwrap_or_default()
            .concat()
    }
}

fn is_scramble_entry(words: &[String]) -> bool {
    matches!(words, [keyword, _name] if keyword.starts_with("Scramble"))
}
