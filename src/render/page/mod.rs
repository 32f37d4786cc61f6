//! The interactive page: one offline file on which to play.
//!
//! - `known.rs` works out the answers that a page carries.
//! - `data.rs` describes the puzzle to the scripts.
//! - `template.rs` joins those with `page.html` and the scripts.
//! - `game/` has the scripts of every page, and `answers/` those that a handout lacks.

mod data;
mod known;
mod template;

use data::puzzle_data;
use known::Known;

use crate::budget::{Budget, Resources};
use crate::error::Result;
use crate::puzzle::{Board, Puzzle, Sequence};

/// A number in the page's data is a JSON value, and then text in two copies.
const BYTES_PER_NUMBER: usize = size_of::<serde_json::Value>() + 16;

/// One self-contained HTML file on which to play the puzzle. If the moves make at most 50,000
/// permutations, it carries every answer. `answer`, from the start, sets the first target; on a
/// larger puzzle it is the one answer that the page can replay. It fails if the budget runs out.
pub fn page(puzzle: &Puzzle, answer: Option<&Sequence>, budget: &Budget) -> Result<String> {
    with_answers(puzzle, answer, None, budget)
}

/// A [`page`] for a [best effort](crate::BestEffort::Bounded). It says that its answer may not be the
/// shortest, and that none is shorter than `at_least`.
pub fn bounded_page(
    puzzle: &Puzzle,
    answer: &Sequence,
    at_least: usize,
    budget: &Budget,
) -> Result<String> {
    with_answers(puzzle, Some(answer), Some(at_least), budget)
}

/// A page on which a student plays to `target`, and copies the moves to hand in. It holds no answer,
/// distance, hint or search. It fails if the budget runs out.
pub fn handout(puzzle: &Puzzle, target: &Board, budget: &Budget) -> Result<String> {
    puzzle.check_owns(target, None)?;
    let ledger = Resources::new(budget).ledger;
    let _lease = ledger.lease(data::numbers_in(puzzle) * BYTES_PER_NUMBER)?;
    Ok(template::filled(
        puzzle.name(),
        &puzzle_data(puzzle, Some(target)),
        None,
    ))
}

fn with_answers(
    puzzle: &Puzzle,
    answer: Option<&Sequence>,
    at_least: Option<usize>,
    budget: &Budget,
) -> Result<String> {
    let target = answer.map(|moves| puzzle.apply(puzzle.start(), moves));
    let target = target.transpose()?;
    let resources = Resources::new(budget);
    let known = Known::about(puzzle, answer, at_least, &resources)?;
    let numbers = data::numbers_in(puzzle) + known.numbers();
    let _lease = resources.ledger.lease(numbers * BYTES_PER_NUMBER)?;
    let data = puzzle_data(puzzle, target.as_ref());
    Ok(template::filled(puzzle.name(), &data, Some(&known)))
}
