//! Where the boards come from: the command line, or chance. Files are in `files.rs`.

use std::io::{self, IsTerminal};

use magicboard::{Board, random_boards};

use super::args::Args;
use super::output::Ends;
use super::run::Run;
use crate::failure::{Result, STOPPED, after_printing};
use crate::puzzle_options::unless_a_file;
use crate::streams::Output;
use crate::{draw, interrupt};

impl Args {
    pub(crate) fn run(self) -> Result {
        let puzzle = self.puzzle.load()?;
        let mut run = Run::new(&self, &puzzle)?;
        let printed = match (&self.input, &self.scrambles, self.random) {
            (Some(path), ..) => run.solve_input(path),
            (_, Some(path), _) => run.solve_scrambles(path),
            (.., Some(count)) => run.solve_random(count),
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

    pub(super) fn ends(&self, board: Board) -> Ends {
        let origin = self.origin.clone();
        let is_scrambled = self.args.scramble.is_some() || self.args.scrambles.is_some();
        if self.args.restore || is_scrambled {
            Ends::new(board, origin)
        } else {
            Ends::new(origin, board)
        }
    }
}
