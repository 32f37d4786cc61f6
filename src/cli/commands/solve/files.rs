//! Batches from a file: `--input` and `--scrambles`.

use std::fmt::Display;
use std::path::PathBuf;

use magicboard::{Error, Listed, Pattern, Scrambled};

use super::run::Run;
use crate::failure::{BAD_INPUT, Failure, Result, tell};
use crate::interrupt;
use crate::streams::{Input, Output, STANDARD};

impl Run<'_> {
    pub(super) fn solve_file(&mut self, path: &PathBuf) -> Result<()> {
        if let Some(entries) = self.load_whole(path)? {
            return self.solve_scrambled(entries);
        }
        let Input { name, reader, .. } = Input::open(path)?;
        let (puzzle, header) = (self.puzzle, self.args.header());
        match self.args.scrambles {
            Some(_) => self.solve_list(&name, puzzle.read_scrambles(reader, header)),
            None => self.solve_list(&name, puzzle.read_list_with(reader, header)),
        }
    }

    /// The entries of a `.scr` file or a KPuzzle pattern, or `None` for a list.
    fn load_whole(&self, path: &PathBuf) -> Result<Option<Vec<Scrambled>>> {
        // This refuses a stdout that is the input file itself.
        Output::create(STANDARD.as_ref(), [path])?;
        let entries = self.puzzle.load_scrambles(path);
        entries.map_err(|error| Failure::about(path.display(), error))
    }

    fn solve_scrambled(&mut self, entries: Vec<Scrambled>) -> Result<()> {
        if self.args.from.is_some() {
            let message = "a scramble is solved back to the start, so --from has no place";
            return Err(Failure::new(BAD_INPUT, message));
        }
        for entry in entries {
            let ends = self.route.back_from(entry.board, None)?;
            self.solve(&ends, entry.scramble.as_ref())?;
            if interrupt::has_happened() {
                break;
            }
        }
        Ok(())
    }

    fn solve_list(
        &mut self,
        file_name: &str,
        list: impl Iterator<Item = magicboard::Result<Listed>>,
    ) -> Result<()> {
        for listed in list {
            match listed.map_err(|error| Failure::about(file_name, error))? {
                Listed::Board {
                    board,
                    was_read_clockwise,
                    line,
                    id,
                    ..
                } => {
                    self.note_order(&board, was_read_clockwise);
                    self.solve_row(file_name, line, id, board.into())?;
                }
                Listed::Pattern {
                    pattern,
                    was_read_clockwise,
                    line,
                    id,
                    ..
                } => {
                    self.note_order(&pattern, was_read_clockwise);
                    self.solve_row(file_name, line, id, pattern)?;
                }
                Listed::Scramble { scramble, id, .. } => {
                    let ends = self
                        .route
                        .back_from(scramble.apply(self.puzzle.start())?, id)?;
                    self.solve(&ends, Some(&scramble))?;
                }
                Listed::Invalid {
                    cause, line, id, ..
                } => self.report_bad_row(file_name, line, id, cause)?,
                Listed::Header { line, .. } => {
                    tell(format!("note: line {line} was taken for a header"));
                }
                other => unreachable!("the library has a new kind of row: {other:?}"),
            }
            if interrupt::has_happened() {
                break;
            }
        }
        Ok(())
    }

    fn note_order(&mut self, board: &impl Display, was_read_clockwise: bool) {
        if was_read_clockwise && !self.has_noted_order {
            self.has_noted_order = true;
            self.args.puzzle.note_clockwise("a board with no /", board);
        }
    }

    fn solve_row(
        &mut self,
        file_name: &str,
        line: u64,
        id: Option<String>,
        board: Pattern,
    ) -> Result<()> {
        match self.route.for_board(board, id.clone()) {
            Ok(ends) => self.solve(&ends, None),
            Err(error) => self.report_bad_row(file_name, line, id, error.to_string()),
        }
    }

    fn report_bad_row(
        &mut self,
        file_name: &str,
        line: u64,
        id: Option<String>,
        cause: String,
    ) -> Result<()> {
        self.status = self.status.max(BAD_INPUT);
        let printed = self.printer.bad_row(line, id.as_deref(), &cause);
        Failure::about(file_name, Error::invalid(cause).at(line)).report();
        Ok(printed?)
    }
}
