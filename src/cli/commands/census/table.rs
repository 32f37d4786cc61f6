//! The whole list of `--input`, in memory, since one census serves all of its rows.

use magicboard::{BoardList, Budget, Puzzle};
use magicboard_core::internal::Resources;

use crate::failure::Result;
use crate::list::{BadRow, Entry, List, Row};

/// What the allocator adds to a string, in bytes.
const BYTES_PER_STRING: usize = 24;
const BLANKS: &str = "a board with a ? has no distance of its own; `solve --input` takes patterns";

pub(super) struct Table {
    /// One for each row that is not bad.
    pub(super) boards: BoardList,
    pub(super) rows: Vec<KeptRow>,
    /// The memory of `rows`.
    pub(super) row_bytes: usize,
    cells: usize,
}

/// What is printed for a row besides its board.
pub(super) struct KeptRow {
    pub(super) id: Option<Box<str>>,
    pub(super) flaw: Option<Box<BadRow>>,
}

impl Table {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        Self {
            boards: BoardList::new(puzzle),
            rows: Vec::new(),
            row_bytes: 0,
            cells: puzzle.start().to_array().len(),
        }
    }

    pub(super) fn has_bad_rows(&self) -> bool {
        self.boards.len() < self.rows.len()
    }

    /// Reads to the end of the list, or of the memory. After a failure it has the earlier rows.
    pub(super) fn read(&mut self, list: &mut List, budget: &Budget) -> Result<()> {
        let mut lease = Resources::new(budget).ledger.empty_lease();
        while let Some(row) = list.next_row()? {
            self.push(row, list)?;
            let charged = lease.grow_to(self.row_bytes + self.boards.len() * self.cells);
            charged.map_err(|stop| list.failure(stop.into()))?;
        }
        Ok(())
    }

    fn push(&mut self, Row { id, entry }: Row, list: &List) -> Result<()> {
        let board = match entry {
            Entry::Written(pattern, line) => pattern.to_board().ok_or_else(|| BadRow {
                line,
                cause: BLANKS.into(),
            }),
            Entry::Scrambled(board, _) => Ok(board),
            Entry::Bad(flaw) => Err(flaw),
        };
        match &board {
            Ok(board) => self.boards.push(board)?,
            Err(flaw) => list.report(flaw),
        }
        let row = KeptRow {
            id: id.map(String::into_boxed_str),
            flaw: board.err().map(Box::new),
        };
        self.row_bytes += row.bytes();
        self.rows.push(row);
        Ok(())
    }
}

impl KeptRow {
    fn bytes(&self) -> usize {
        let for_id = self.id.as_ref().map_or(0, |id| id.len() + BYTES_PER_STRING);
        let for_flaw = |flaw: &BadRow| size_of::<BadRow>() + flaw.cause.len() + BYTES_PER_STRING;
        size_of::<Self>() + for_id + self.flaw.as_deref().map_or(0, for_flaw)
    }
}
