//! Where the boards come from: the command line, or chance. Files are in `files.rs`.

use std::io::{self, IsTerminal};

use magicboard::random_boards;

use super::args::Args;
use super::run::Run;
use crate::draw::{self, Drawing};
use crate::failure::{Result, STOPPED, after_printing};
use crate::interrupt;
use crate::puzzle_options::scramble;
use crate::streams::Output;

impl Args {
    pub(crate) fn run(self) -> Result {
        let puzzle = self.puzzle.load()?;
        let mut run = Run::new(&self, &puzzle)?;
        let file = self.input.as_ref().or(self.scrambles.as_ref());
        let printed = match (file, self.random) {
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
        let parse = |text: &String| scramble(puzzle, text);
        let scramble = args.scramble.as_ref().map(parse).transpose()?;
        let ends = match &scramble {
            Some(scramble) => self
                .route
                .back_from(scramble.apply(puzzle.start())?, None)?,
            None => self.route.for_board(args.target(puzzle)?, None)?,
        };
        if let Some(path) = &args.svg {
            self.svg = Some(Output::create(path, &args.puzzle.files())?);
        }
        if io::stdout().is_terminal() && !args.json {
            let (drawing, mut out) = (Drawing::of(puzzle), draw::stdout());
            if ends.from != *puzzle.start() {
                drawing.board(&mut out, "from", &ends.from.rows())?;
            }
            drawing.board(&mut out, "target", &ends.to.first().rows())?;
        }
        self.solve(&ends, scramble.as_ref())
    }

    fn solve_random(&mut self, count: usize) -> Result<()> {
        let budget = self.args.budget.budget();
        let origin = self.route.origin.clone();
        let boards =
            interrupt::deferred(|| random_boards(self.puzzle, &origin, self.args.seed, &budget))?;
        for board in boards.take(count) {
            let ends = self.route.for_board(board.into(), None)?;
            self.solve(&ends, None)?;
            // A list gets a line for each of its boards, but random ones may be all but endless.
            let has_timed_out = self.status == STOPPED && self.args.budget.is_time_up();
            if has_timed_out || interrupt::has_happened() {
                break;
            }
        }
        Ok(())
    }
}
