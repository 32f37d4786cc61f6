//! Batches from a file: `--input` and `--scrambles`.

use std::path::PathBuf;

use super::run::Run;
use crate::failure::{BAD_INPUT, Failure, Result};
use crate::interrupt;
use crate::list::{BadRow, Entry, List, Row};

impl Run<'_> {
    pub(super) fn solve_file(&mut self, path: &PathBuf) -> Result<()> {
        let Self { args, puzzle, .. } = *self;
        let has_scrambles = args.scrambles.is_some();
        let mut list = List::open(
            path,
            args.header.header(),
            has_scrambles,
            puzzle,
            &args.puzzle,
        )?;
        while let Some(row) = list.next_row()? {
            self.solve_row(&list, row)?;
            if interrupt::has_happened() {
                break;
            }
        }
        Ok(())
    }

    fn solve_row(&mut self, list: &List, Row { id, entry }: Row) -> Result<()> {
        match entry {
            Entry::Written(board, line) => match self.route.for_board(board, id.clone()) {
                Ok(ends) => self.solve(&ends, None),
                Err(error) => {
                    let cause = error.to_string();
                    self.report_bad_row(list, id, &BadRow { line, cause })
                }
            },
            Entry::Scrambled(..) if self.args.from.is_some() => {
                let message = "a scramble is solved back to the start, so --from has no place";
                Err(Failure::new(BAD_INPUT, message))
            }
            Entry::Scrambled(board, scramble) => {
                let ends = self.route.back_from(board, id)?;
                self.solve(&ends, scramble.as_ref())
            }
            Entry::Bad(row) => self.report_bad_row(list, id, &row),
        }
    }

    fn report_bad_row(&mut self, list: &List, id: Option<String>, row: &BadRow) -> Result<()> {
        self.status = self.status.max(BAD_INPUT);
        let printed = self.printer.bad_row(id.as_deref(), row);
        list.report(row);
        Ok(printed?)
    }
}
