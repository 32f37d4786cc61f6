//! `info`: what a puzzle is.

use std::io::Write;
use std::time::Duration;

use magicboard::{Order, count_boards};
use serde_json::json;

use crate::failure::{DONE, Failure, Result};
use crate::options::{BudgetArgs, PuzzleArgs};
use crate::units::{grouped, parse_seconds};
use crate::{draw, interrupt};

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
        let (puzzle, mut out) = (self.puzzle.load()?, draw::stdout());
        if !self.json {
            let order = if puzzle.order() == Order::Clockwise {
                "clockwise"
            } else {
                "by rows"
            };
            writeln!(out, "{}, read {order}\n", puzzle.name())?;
            draw::board(&mut out, "start", puzzle.start())?;
            for name in puzzle.move_names() {
                puzzle
                    .trace(puzzle.start(), &puzzle.parse_moves(name)?)?
                    .try_for_each(|step| draw::step(&mut out, name, &step))?;
            }
        }
        let budget = BudgetArgs {
            timeout: self.timeout,
            ..BudgetArgs::default()
        }
        .budget();
        let counted = interrupt::deferred(|| count_boards(&puzzle, &budget));
        let states = counted.as_ref().ok().and_then(Option::as_ref);
        if self.json {
            writeln!(
                out,
                "{}",
                json!({ "states": states.map(ToString::to_string), "moves": puzzle.move_names().collect::<Vec<_>>() })
            )?;
        } else {
            writeln!(
                out,
                "reachable boards: {}",
                states.map_or("not known for certain".into(), grouped)
            )?;
        }
        counted.map(|_| DONE).map_err(Failure::from)
    }
}
