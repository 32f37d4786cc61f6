//! The interactive page: one offline file on which to play.
//!
//! - `known.rs` works out the answers that a page carries.
//! - `look.rs` says where its cells are drawn, with `net.rs` for cubes.
//! - `template.rs` joins those and the puzzle with `page.html` and the files of `sources.rs`.

mod known;
mod look;
mod net;
mod sources;
mod template;

use known::Known;
use look::Look;
use magicboard_core::internal::{Description, Resources, refuse};
use magicboard_core::{Board, Budget, Outcome, Puzzle, Result};
use template::Kind;

/// A number in the page's data is text in a few copies, each with room to grow.
const BYTES_PER_NUMBER: usize = 48;

/// One self-contained HTML file on which to play the puzzle. If the moves make at most 50,000
/// permutations, it carries every answer.
///
/// `answer` is a board, and the solver's answer to a query from it. The page opens on that game, and
/// on a larger puzzle it can replay that one sequence. It says so if the answer is only
/// [bounded](Outcome::Bounded).
///
/// It fails if the outcome has no sequence, or if the budget runs out.
pub fn page(
    puzzle: &Puzzle,
    answer: Option<(&Board, &Outcome)>,
    budget: &Budget,
) -> Result<String> {
    let (from, outcome) = answer.unzip();
    let from = from.unwrap_or(puzzle.start());
    let target = outcome.map(|outcome| end_of(puzzle, from, outcome));
    let target = target.transpose()?;
    let description = Description::of(puzzle, from, target.as_ref())?;
    let resources = Resources::new(budget);
    let known = Known::about(puzzle, outcome, &resources)?;
    assemble(puzzle, &description, &Kind::Full(known), &resources)
}

/// A page on which a student plays from one board to another. It holds no answer, distance, hint or
/// search.
///
/// What the student hands in is a `magicboard apply` command. `flags` are the words in it that choose
/// the puzzle, such as `--puzzle` and `magic:2x5`. It fails if the budget runs out.
pub fn handout(
    puzzle: &Puzzle,
    from: &Board,
    target: &Board,
    flags: &[String],
    budget: &Budget,
) -> Result<String> {
    let description = Description::of(puzzle, from, Some(target))?;
    let kind = Kind::Handout { flags };
    assemble(puzzle, &description, &kind, &Resources::new(budget))
}

fn end_of(puzzle: &Puzzle, from: &Board, outcome: &Outcome) -> Result<Board> {
    let Some(moves) = outcome.moves() else {
        let status = outcome.status();
        refuse!("a page's answer needs a sequence, and this one is `{status}`");
    };
    puzzle.apply(from, moves)
}

fn assemble(
    puzzle: &Puzzle,
    description: &Description,
    kind: &Kind,
    resources: &Resources,
) -> Result<String> {
    let mut numbers = description.numbers();
    if let Kind::Full(known) = kind {
        numbers += known.numbers();
    }
    let _lease = resources.ledger.lease(numbers * BYTES_PER_NUMBER)?;
    let look = Look::of(puzzle, description)?;
    Ok(template::filled(description, &look, kind))
}
