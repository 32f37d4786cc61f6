//! The rows of a list, with notes on standard error about how it was understood.

use std::fmt::Display;
use std::path::PathBuf;

use magicboard::{Board, Error, Header, Listed, Pattern, Puzzle, Scramble, Scrambled};

use crate::failure::{Failure, Result, tell};
use crate::puzzle_options::PuzzleArgs;
use crate::streams::{Input, Output, STANDARD};

// The command must have a group of arguments named `list`. Clap would take a doc comment here for
// the command's own.
#[derive(clap::Args)]
pub(crate) struct HeaderArgs {
    /// The first row of the file names its columns, though it looks like a board
    #[arg(long, requires = "list", conflicts_with = "no_header")]
    header: bool,
    /// The file has no header or title, so every row gets a result
    #[arg(long, requires = "list")]
    no_header: bool,
}

impl HeaderArgs {
    pub(crate) fn header(&self) -> Header {
        match (self.header, self.no_header) {
            (true, _) => Header::Present,
            (_, true) => Header::Absent,
            _ => Header::Detect,
        }
    }
}

/// A row that gets a result.
pub(crate) struct Row {
    pub(crate) id: Option<String>,
    pub(crate) entry: Entry,
}

pub(crate) enum Entry {
    /// A board that may have blanks, and its line.
    Written(Pattern, u64),
    /// A board to be solved back to the start, and the moves that made it if those are known.
    Scrambled(Board, Option<Scramble>),
    Bad(BadRow),
}

pub(crate) struct BadRow {
    pub(crate) line: u64,
    pub(crate) cause: String,
}

/// Gives each row as soon as it has arrived. An error ends it.
pub(crate) struct List<'a> {
    name: String,
    puzzle: &'a Puzzle,
    puzzle_args: &'a PuzzleArgs,
    source: Source<'a>,
    has_noted_order: bool,
}

enum Source<'a> {
    /// A `.scr` file or a KPuzzle pattern, which is read at once.
    Whole(std::vec::IntoIter<Scrambled>),
    Stream(Box<dyn Iterator<Item = magicboard::Result<Listed>> + 'a>),
}

impl<'a> List<'a> {
    /// Its rows hold boards, unless `has_scrambles`.
    pub(crate) fn open(
        path: &PathBuf,
        header: Header,
        has_scrambles: bool,
        puzzle: &'a Puzzle,
        puzzle_args: &'a PuzzleArgs,
    ) -> Result<Self> {
        let list = |name, source| Self {
            name,
            puzzle,
            puzzle_args,
            source,
            has_noted_order: false,
        };
        // This refuses a stdout that is the input file itself.
        Output::create(STANDARD.as_ref(), [path])?;
        let whole = puzzle.load_scrambles(path);
        if let Some(entries) = whole.map_err(|error| Failure::about(path.display(), error))? {
            return Ok(list(
                path.display().to_string(),
                Source::Whole(entries.into_iter()),
            ));
        }
        let Input { name, reader, .. } = Input::open(path)?;
        let source = match has_scrambles {
            true => Source::Stream(Box::new(puzzle.read_scrambles(reader, header))),
            false => Source::Stream(Box::new(puzzle.read_list_with(reader, header))),
        };
        Ok(list(name, source))
    }

    pub(crate) fn next_row(&mut self) -> Result<Option<Row>> {
        loop {
            let listed = match &mut self.source {
                Source::Whole(entries) => return Ok(entries.next().map(Row::from)),
                Source::Stream(stream) => stream.next().transpose(),
            };
            match listed.map_err(|error| self.failure(error))? {
                Some(Listed::Header { line, .. }) => {
                    tell(format!("note: line {line} was taken for a header"));
                }
                listed => return listed.map(|listed| self.row_of(listed)).transpose(),
            }
        }
    }

    /// Says on standard error what is wrong with a row.
    pub(crate) fn report(&self, row: &BadRow) {
        self.failure(Error::invalid(&row.cause).at(row.line))
            .report();
    }

    /// An error that concerns this list.
    pub(crate) fn failure(&self, error: Error) -> Failure {
        Failure::about(&self.name, error)
    }

    fn row_of(&mut self, listed: Listed) -> Result<Row> {
        let (id, entry) = match listed {
            Listed::Board {
                board,
                was_read_clockwise,
                line,
                id,
                ..
            } => {
                self.note_order(&board, was_read_clockwise);
                (id, Entry::Written(board.into(), line))
            }
            Listed::Pattern {
                pattern,
                was_read_clockwise,
                line,
                id,
                ..
            } => {
                self.note_order(&pattern, was_read_clockwise);
                (id, Entry::Written(pattern, line))
            }
            Listed::Scramble { scramble, id, .. } => {
                let board = scramble.apply(self.puzzle.start())?;
                (id, Entry::Scrambled(board, Some(scramble)))
            }
            Listed::Invalid {
                cause, line, id, ..
            } => (id, Entry::Bad(BadRow { line, cause })),
            other => unreachable!("the library has a new kind of row: {other:?}"),
        };
        Ok(Row { id, entry })
    }

    fn note_order(&mut self, board: &impl Display, was_read_clockwise: bool) {
        if was_read_clockwise && !self.has_noted_order {
            self.has_noted_order = true;
            self.puzzle_args.note_clockwise("a board with no /", board);
        }
    }
}

impl From<Scrambled> for Row {
    fn from(scrambled: Scrambled) -> Self {
        Self {
            id: None,
            entry: Entry::Scrambled(scrambled.board, scrambled.scramble),
        }
    }
}
