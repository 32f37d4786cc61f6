//! The interactive page: one offline file on which to play.
//!
//! - `known.rs` works out the answers that a page carries.
//! - `template.rs` joins those and the puzzle with `page.html` and the scripts.
//! - `game/` has the scripts of every page, and `answers/` those that a handout lacks.

mod known;
mod template;

use known::Known;
use magicboard_core::internal::{Description, Resources, refuse};
use magicboard_core::{Board, Budget, Outcome, Puzzle, Result};

/// A number in the page's data is text in a few copies, each with room to grow.
const BYTES_PER_NUMBER: usize = 48;

/// One self-contained HTML file on which to play the puzzle. If the moves make at most 50,000
/// permutations, it carries every answer.
///
/// `outcome` is the solver's answer to a query from the start. Its sequence sets the first target,
/// and on a larger puzzle it is the one answer that the page can replay. The page says so if that
/// answer is only [bounded](Outcome::Bounded).
///
/// It fails if the outcome has no sequence, or if the budget runs out.
pub fn page(puzzle: &Puzzle, outcome: Option<&Outcome>, budget: &Budget) -> Result<String> {
    let target = outcome.map(|outcome| target_of(puzzle, outcome));
    let target = target.transpose()?;
    let resources = Resources::new(budget);
    let known = Known::about(puzzle, outcome, &resources)?;
    assemble(puzzle, target.as_ref(), Some(&known), &resources)
}

/// A page on which a student plays to `target`, and copies the moves to hand in. It holds no answer,
/// distance, hint or search. It fails if the budget runs out.
pub fn handout(puzzle: &Puzzle, target: &Board, budget: &Budget) -> Result<String> {
    assemble(puzzle, Some(target), None, &Resources::new(budget))
}

fn target_of(puzzle: &Puzzle, outcome: &Outcome) -> Result<Board> {
    let Some(moves) = outcome.moves() else {
        let status = outcome.status();
        refuse!("a page's answer needs a sequence, and this one is `{status}`");
    };
    puzzle.apply(puzzle.start(), moves)
}

fn assemble(
    puzzle: &Puzzle,
    target: Option<&Board>,
    known: Option<&Known>,
    resources: &Resources,
) -> Result<String> {
    let description = Description::of(puzzle, target)?;
    let numbers = description.numbers() + known.map_or(0, Known::numbers);
    let _lease = resources.ledger.lease(numbers * BYTES_PER_NUMBER)?;
    Ok(template::filled(puzzle.name(), &description, known))
}
