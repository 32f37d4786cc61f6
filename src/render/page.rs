//! The interactive page: its sources, and the puzzle's data, in one file.

use serde_json::{Value, json};

use crate::budget::{Budget, Resources};
use crate::error::{Result, Stop};
use crate::group::{ChainBuilder, Size};
use crate::perm::Perm;
use crate::perm::vector::Backend;
use crate::puzzle::{Order, Puzzle, Sequence};
use crate::search::{Ball, learn_quickly, pack, with_width};
use crate::text::escaped;

/// The page's table takes about two bytes for each permutation that the moves can make.
const MOST_PERMUTATIONS: f64 = 50_000.0;
/// A number in the page's data is a JSON value, and then text in two copies.
const BYTES_PER_NUMBER: usize = size_of::<Value>() + 16;

/// Modules, each after those that it imports.
const SCRIPTS: [&str; 7] = [
    include_str!("page/puzzle.js"),
    include_str!("page/table.js"),
    include_str!("page/link.js"),
    include_str!("page/words.js"),
    include_str!("page/tiles.js"),
    include_str!("page/panels.js"),
    include_str!("page/app.js"),
];

/// What the page needs in order to answer for any board.
struct Answers {
    /// Every permutation in the order of its first shortest sequence: for each, a letter for each
    /// move that first reaches a later one, and then a space.
    tree: String,
    /// The boards at each distance.
    counts: Vec<usize>,
}

/// One self-contained HTML file on which to play the puzzle. If the moves make at most 50,000
/// permutations, it carries every answer. `answer`, from the start, sets the first target; on a
/// larger puzzle it is the one answer that the page can replay. It fails if the budget runs out.
pub fn page(puzzle: &Puzzle, answer: Option<&Sequence>, budget: &Budget) -> Result<String> {
    puzzle.check_owns(puzzle.start(), answer)?;
    let resources = Resources::new(budget);
    let answers = match is_small(puzzle, &resources)? {
        true => Some(with_width!(puzzle.cells(), |N| answers::<N>(
            puzzle, &resources
        )?)),
        false => None,
    };
    let numbers = puzzle.cells() * puzzle.move_names().len()
        + answer.map_or(0, Sequence::len)
        + answers.as_ref().map_or(0, |answers| answers.counts.len());
    let _lease = resources.ledger.lease(numbers * BYTES_PER_NUMBER)?;
    Ok(filled_template(puzzle, &data(puzzle, answer, answers)))
}

fn is_small(puzzle: &Puzzle, resources: &Resources) -> Result<bool, Stop> {
    let mut builder = ChainBuilder::new(puzzle.perms());
    Ok(
        match builder.finish_unless_above(MOST_PERMUTATIONS, resources)? {
            Size::Exactly(chain) => chain.order_as_float() <= MOST_PERMUTATIONS,
            Size::AtLeast(_) => false,
        },
    )
}

fn answers<const N: usize>(puzzle: &Puzzle, resources: &Resources) -> Result<Answers, Stop> {
    let moves = learn_quickly::<N>(&puzzle.perms(), 0, Backend::fastest(), &resources.ledger)?;
    let whole_ball = |root: &[u8]| {
        let mut ball = Ball::new(pack(root), moves.clone(), &resources.ledger)?;
        while !ball.is_complete() {
            ball.grow(&resources.clock)?;
        }
        Ok::<_, Stop>(ball)
    };
    let permutations = whole_ball(&Perm::identity(puzzle.cells()))?;
    let tree = tree_as_text(&permutations);
    drop(permutations);

    let boards = whole_ball(&puzzle.start().cells)?;
    let distances = 0..boards.radius();
    let counts = distances.map(|distance| boards.level(distance).0.len());
    Ok(Answers {
        tree,
        counts: counts.collect(),
    })
}

fn tree_as_text<const N: usize>(ball: &Ball<N>) -> String {
    let move_count = ball.moves.gathers.len();
    let mut text = String::new();
    for (move_index, is_new) in (0..move_count).cycle().zip(ball.tree()) {
        if is_new {
            let letter = char::from_u32('A' as u32 + move_index as u32);
            text.push(letter.expect("the characters after A outnumber the moves"));
        }
        if move_index == move_count - 1 {
            text.push(' ');
        }
    }
    text
}

fn data(puzzle: &Puzzle, answer: Option<&Sequence>, answers: Option<Answers>) -> String {
    let notation = puzzle.notation();
    let rows = notation.rows.iter().map(|row| {
        json!({
            "cells": row.places().collect::<Vec<_>>(),
            "sides": row.orientations,
            "labels": [row.tiles.start, row.tiles.end],
        })
    });
    let moves = std::iter::zip(puzzle.move_names(), puzzle.perms())
        .map(|(name, perm)| json!({ "name": name, "sources": *perm }));
    let (tree, counts) = answers.map(|it| (it.tree, it.counts)).unzip();
    let mut data = json!({
        "name": puzzle.name(),
        "tiles": notation.names,
        "nextTiles": notation.next_tiles,
        "rows": rows.collect::<Value>(),
        "start": puzzle.start().cells,
        "moves": null,
        "isClockwise": puzzle.order() == Order::Clockwise,
        "canBeClockwise": puzzle.clone().with_order(Order::Clockwise).is_ok(),
        "hasRanks": puzzle.is_rankable(),
        "tree": tree,
        "counts": counts,
        "answer": answer.map(Sequence::indices),
    });
    // The macro would copy this, which may be the largest part.
    data["moves"] = moves.collect();
    // With no `<`, nothing in the data can end its element.
    data.to_string().replace('<', "\\u003c")
}

/// The page's HTML, with each `%%slot%%` filled in.
fn filled_template(puzzle: &Puzzle, data: &str) -> String {
    // Joined, the modules share one scope, so the imports at the top of each can go.
    let without_imports = |source: &'static str| match source.rsplit_once(".js\";") {
        Some((_imports, body)) => body,
        None => source,
    };
    let script = SCRIPTS.map(without_imports).concat();
    let style = include_str!("page/page.css");
    let mut html = String::new();
    // One pass, so that a name that looks like a slot is not filled in turn.
    for (number, part) in include_str!("page/page.html").split("%%").enumerate() {
        match part {
            _ if number % 2 == 0 => html += part,
            "title" => html += &escaped(puzzle.name()),
            "style" => html += &format!("<style>\n{style}</style>"),
            "data" => html += data,
            "script" => html += &format!("<script type=\"module\">\n{script}</script>"),
            _ => unreachable!("the template has no slot named {part}"),
        }
    }
    html
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_table_of_answers_keeps_to_the_budget() {
        let resources = Resources::new(&Budget::default().timeout(Duration::ZERO));
        let answers = answers::<16>(&Puzzle::magic_board(), &resources);
        assert_eq!(answers.err(), Some(Stop::Timeout));
    }
}
