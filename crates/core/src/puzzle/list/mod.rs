//! Lists of boards or of scrambles, as people and their tools save them.
//!
//! Every row gives one entry or one error, except blank rows, comments, and the titles and header
//! that come first.
//!
//! - `rows.rs` cuts the stream into rows, and `cells.rs` a row into cells.
//! - `reader.rs` goes through the rows. `header.rs` says which are skipped, and `columns.rs` where
//!   in a table the entry and its id are, with the help of `named_columns.rs`.
//! - `boards.rs` and `scrambles.rs` are the two kinds of [`Entries`].

mod boards;
mod cells;
mod columns;
mod header;
mod named_columns;
mod reader;
mod rows;
mod scrambles;

use std::io::Read;

use self::boards::Boards;
use self::reader::ListReader;
use self::scrambles::Scrambles;
use super::{Board, Pattern, Puzzle, Scramble};
use crate::error::Result;

/// Whether the first row of a list names its columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Header {
    /// Leading rows with no tiles are skipped. A first row that could be either is refused.
    #[default]
    Detect,
    /// The first row is skipped, whatever it holds, and so is a header below that title.
    Present,
    /// No row is skipped.
    Absent,
}

/// A row of a list. Its `line` is counted from 1. Its `id` is from a table's column of ids, and is
/// safe to print.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Listed {
    /// A board.
    #[non_exhaustive]
    Board {
        /// The board itself.
        board: Board,
        /// Whether it had no rows marked, and was read [clockwise](crate::Order::Clockwise).
        was_read_clockwise: bool,
        /// Where it is.
        line: u64,
        /// The row's id.
        id: Option<String>,
    },
    /// A board with at least one blank.
    #[non_exhaustive]
    Pattern {
        /// The pattern itself.
        pattern: Pattern,
        /// As for a board.
        was_read_clockwise: bool,
        /// Where it is.
        line: u64,
        /// The row's id.
        id: Option<String>,
    },
    /// A row of a [list of scrambles](Puzzle::read_scrambles).
    #[non_exhaustive]
    Scramble {
        /// The scramble itself.
        scramble: Scramble,
        /// The row's id.
        id: Option<String>,
    },
    /// A row that should have been an entry, and is not.
    #[non_exhaustive]
    Invalid {
        /// What is wrong.
        cause: String,
        /// Where it is.
        line: u64,
        /// The row's id.
        id: Option<String>,
    },
    /// A title or a header, before the first entry.
    #[non_exhaustive]
    Header {
        /// Where it is.
        line: u64,
    },
}

impl Puzzle {
    /// Reads a board from each row that is not blank or a `#` comment, as the rows arrive. The input
    /// may be a table, with a header and a column of ids. A line may also be a list of whole boards
    /// in brackets.
    ///
    /// A bad row is [`Listed::Invalid`], and the list goes on, unless the line is above 1 MiB. An
    /// error ends it: a failed read, a first row that may or may not be a header, or no board at all.
    ///
    /// ```
    /// use magicboard_core::{Listed, Puzzle};
    ///
    /// let puzzle = Puzzle::magic_board();
    /// let last = puzzle.read_list(&b"id,board\nfirst,5876/4123"[..]).last().unwrap()?;
    /// let Listed::Board { board, id, .. } = last else { panic!() };
    /// assert_eq!(board.to_string(), "5 8 7 6 / 4 1 2 3");
    /// assert_eq!(id.unwrap(), "first");
    /// # Ok::<(), magicboard_core::Error>(())
    /// ```
    pub fn read_list(&self, input: impl Read) -> impl Iterator<Item = Result<Listed>> {
        self.read_list_with(input, Header::Detect)
    }

    /// As [`read_list`](Self::read_list), for a caller that knows whether there is a header.
    pub fn read_list_with(
        &self,
        input: impl Read,
        header: Header,
    ) -> impl Iterator<Item = Result<Listed>> {
        ListReader::new(rows::of(input), Boards::new(self), header)
    }

    /// As [`read_list_with`](Self::read_list_with), with a [scramble](Self::parse_scramble) in each row.
    pub fn read_scrambles(
        &self,
        input: impl Read,
        header: Header,
    ) -> impl Iterator<Item = Result<Listed>> {
        ListReader::new(rows::of(input), Scrambles::new(self), header)
    }
}

/// What a list is a list of.
trait Entries {
    /// What a message calls one.
    const NOUN: &str;

    /// What the text of a row, or of its columns for the entry, holds. That is at least one entry.
    fn read(&self, text: &str, line: u64, id: Option<&str>) -> Result<Vec<Listed>>;

    /// Whether a row has nothing in it but separators and a comment.
    fn is_blank(&self, row: &str) -> bool;

    /// Whether a cell is an entry or a part of one, however mistaken, and so is no title or name.
    fn is_attempted_in(&self, cell: &str) -> bool;

    /// The numbers of columns that one entry may take, from the most to the fewest.
    fn widths(&self) -> Vec<usize>;

    /// An id that is written as part of the entry, and not in a column.
    fn own_id(&self, _text: &str) -> Option<String> {
        None
    }

    /// What a bad row probably is, where that is more use than the first thing wrong in it.
    fn advice(&self, _text: &str) -> Option<String> {
        None
    }

    fn is_entry(&self, text: &str) -> bool {
        self.read(text, 0, None).is_ok()
    }
}
