//! `info`: what a puzzle is.

use std::io::{self, Write};
use std::time::Duration;

use magicboard::{BigUint, Order, Puzzle, count_boards};
use magicboard_core::internal::text::grouped;
use serde_json::json;

use crate::draw::{self, Drawing};
use crate::failure::{DONE, Failure, Result, after_printing};
use crate::interrupt;
use crate::options::BudgetArgs;
use crate::puzzle_options::PuzzleArgs;
use crate::units::parse_seconds;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Give up counting the boards after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let puzzle = self.puzzle.load()?;
        if !self.json {
            draw_start_and_moves(&puzzle)?;
        }
        let limits = BudgetArgs {
            timeout: self.timeout,
            ..BudgetArgs::default()
        };
        let counted = interrupt::deferred(|| count_boards(&puzzle, &limits.budget()));
        let boards = counted.as_ref().ok().and_then(Option::as_ref);
        after_printing(self.print_count(&puzzle, boards), DONE)?;
        counted.map(|_| DONE).map_err(Failure::from)
    }

    fn print_count(&self, puzzle: &Puzzle, boards: Option<&BigUint>) -> io::Result<()> {
        if self.json {
            let object = json!({
                "states": boards.map(BigUint::to_string),
                "moves": puzzle.move_names().collect::<Vec<_>>(),
            });
            return writeln!(io::stdout(), "{object}");
        }
        let boards = boards.map_or("not known for certain".into(), grouped);
        writeln!(io::stdout(), "reachable boards: {boards}")
    }
}

fn draw_start_and_moves(puzzle: &Puzzle) -> Result<()> {
    let mut out = draw::stdout();
    let order = match puzzle.order() {
        Order::Clockwise => "clockwise",
        _ => "by rows",
    };
    writeln!(out, "{}, read {order}\n", puzzle.name())?;
    let drawing = Drawing::of(puzzle);
    drawing.board(&mut out, "start", &puzzle.start().rows())?;
    for move_index in 0..puzzle.move_names().len() {
        let one_move = puzzle.sequence_from_indices(&[move_index])?;
        for step in puzzle.trace(puzzle.start(), &one_move)? {
            drawing.step(&mut out, &step.name, &step)?;
        }
    }
    Ok(())
}
