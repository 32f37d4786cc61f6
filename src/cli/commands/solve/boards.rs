//! Where the boards come from: the command line, a file, or chance.

use std::io::{self, IsTerminal};
use std::path::Path;

use magicboard::{Board, Error, Listed, random_boards};

use super::args::Args;
use super::output::Ends;
use super::run::Run;
use crate::failure::{BAD_INPUT, Failure, Result, STOPPED, after_printing, tell};
use crate::puzzle_options::unless_a_file;
use crate::streams::{Input, Output, STANDARD};
use crate::{draw, interrupt};

impl Args {
    pub(crate) fn run(self) -> Result {
        let puzzle = self.puzzle.load()?;
        let mut run = Run::new(&self, &puzzle)?;
        let printed = match (&self.input, self.random) {
            (Some(path), _) => run.solve_file(path),
            (_, Some(count)) => run.solve_random(count),
            _ => run.solve_argument(),
        };
        after_printing(printed, run.status)
    }
}

impl Run<'_> {
    fn solve_argument(&mut self) -> Result<()> {
        let Self { args, puzzle, .. } = *self;
        let parse = |text: &String| {
            let scramble = puzzle.parse_scramble(text);
            scramble.map_err(|error| unless_a_file(text, error.into()))
        };
        let scramble = args.scramble.as_ref().map(parse).transpose()?;
        let board = match &scramble {
            Some(scramble) => scramble.apply(puzzle.start())?,
            None => args.target(puzzle)?,
        };
        if let Some(path) = &args.svg {
            self.svg = Some(Output::create(path, &args.puzzle.files())?);
        }
        let ends = self.ends(board);
        if io::stdout().is_terminal() && !args.json {
            if ends.from != *puzzle.start() {
                draw::board(&mut draw::stdout(), "from", &ends.from)?;
            }
            draw::board(&mut draw::stdout(), "target", &ends.to)?;
        }
        self.solve(&ends, scramble.as_ref())
    }

    fn solve_random(&mut self, count: usize) -> Result<()> {
        let budget = self.args.budget.budget();
        let boards = interrupt::deferred(|| {
            random_boards(self.puzzle, &self.origin, self.args.seed, &budget)
        })?;
        for board in boards.take(count) {
            self.solve(&self.ends(board), None)?;
            // A list gets a line for each of its boards, but random ones may be all but endless.
            let has_timed_out = self.status == STOPPED && self.args.budget.is_time_up();
            if has_timed_out || interrupt::has_happened() {
                break;
            }
        }
        Ok(())
    }

    fn solve_file(&mut self, path: &Path) -> Result<()> {
        let scrambles = self.puzzle.load_scrambles(path);
        let scrambles = scrambles.map_err(|error| Failure::about(path.display(), error))?;
        // This refuses a stdout that is the input file itself.
        Output::create(STANDARD.as_ref(), &self.args.input)?;
        let Some(scrambles) = scrambles else {
            return self.solve_list(Input::open(path)?);
        };
        if self.args.from.is_some() {
            let message = "a scramble is solved back to the start, so --from has no place";
            return Err(Failure::new(BAD_INPUT, message));
        }
        for entry in scrambles {
            let ends = Ends::new(entry.board, self.origin.clone());
            self.solve(&ends, entry.scramble.as_ref())?;
            if interrupt::has_happened() {
                break;
            }
        }
        Ok(())
    }

    fn solve_list(&mut self, input: Input) -> Result<()> {
        let mut has_noted_order = false;
        for listed in self.puzzle.read_list(input.reader) {
            match listed {
                Ok(Listed::Board {
                    board,
                    was_read_clockwise,
                    ..
                }) => {
                    if was_read_clockwise && !has_noted_order {
                        has_noted_order = true;
                        self.args.puzzle.note_clockwise("a board with no /", &board);
                    }
                    self.solve(&self.ends(board), None)?;
                }
                Ok(Listed::Header { line, .. }) => {
                    tell(format!("note: line {line} was taken for a header"))
                }
                Ok(other) => unreachable!("the library has a new kind of line: {other:?}"),
                Err(error) => self.report_bad_line(&input.name, error)?,
            }
            if interrupt::has_happened() {
                break;
            }
        }
        Ok(())
    }

    /// The batch goes on after a bad line, but not after a failure to read.
    fn report_bad_line(&mut self, file_name: &str, error: Error) -> Result<()> {
        let Error::Invalid { line, cause, .. } = &error else {
            return Err(Failure::about(file_name, error));
        };
        self.status = self.status.max(BAD_INPUT);
        let printed = self.printer.bad_line(*line, cause);
        Failure::about(file_name, error).report();
        Ok(printed?)
    }

    fn ends(&self, board: Board) -> Ends {
        let origin = self.origin.clone();
        if self.args.restore || self.args.scramble.is_some() {
            Ends::new(board, origin)
        } else {
            Ends::new(origin, board)
        }
    }
}
