//! The interactive page: its sources, and the puzzle's data, in one file.

use serde_json::json;

use super::svg::escaped;
use crate::budget::Budget;
use crate::census::{Census, CensusOptions};
use crate::error::Result;
use crate::perm::chain::Chain;
use crate::puzzle::{Order, Puzzle, Sequence};
use crate::search::{Ball, Grammar, Meter, pack, with_width};

/// The table takes about two bytes for each permutation that the moves can make.
const MOST_PERMUTATIONS: usize = 50_000;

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

/// One self-contained HTML file on which to play the puzzle. If the moves make at most 50,000
/// permutations, it carries every answer. `answer`, from the start, sets the first target; on a larger
/// puzzle it is the one answer that the page can replay.
pub fn page(puzzle: &Puzzle, answer: Option<&Sequence>, budget: &Budget) -> Result<String> {
    puzzle.check_owns(puzzle.start(), answer)?;
    let meter = Meter::new(budget);
    let (mut tree, mut counts) = (None, None);
    if Chain::new(&puzzle.perms(), || meter.check())?.order() <= MOST_PERMUTATIONS.into() {
        tree = Some(with_width!(puzzle.cells(), |N| search_tree::<N>(
            puzzle, &meter
        )?));
        counts = Some(Census::take(puzzle, CensusOptions::default(), &Budget::default())?.counts);
    }
    let notation = puzzle.notation();
    let rows = notation.rows.iter().map(|row| {
        json!({ "cells": row.places().collect::<Vec<_>>(), "sides": row.orientations, "labels": [row.tiles.start, row.tiles.end] })
    });
    let moves = puzzle
        .move_names()
        .zip(puzzle.perms())
        .map(|(name, perm)| json!({ "name": name, "sources": *perm }));
    let data = json!({
        "name": puzzle.name(),
        "tiles": notation.names,
        "rows": rows.collect::<Vec<_>>(),
        "start": puzzle.start().cells,
        "moves": moves.collect::<Vec<_>>(),
        "isClockwise": puzzle.order() == Order::Clockwise,
        "canBeClockwise": puzzle.clone().with_order(Order::Clockwise).is_ok(),
        "hasRanks": puzzle.is_rankable(),
        "tree": tree,
        "counts": counts,
        "answer": answer.map(|moves| &moves.indices),
    });
    // Joined, the modules share one scope, so the imports at the top of each can go.
    let script = SCRIPTS
        .map(|source| {
            source
                .rsplit_once(".js\";")
                .map_or(source, |(_, body)| body)
        })
        .concat();
    let fill = |name: &str| match name {
        "title" => escaped(puzzle.name()),
        "style" => format!("<style>\n{}</style>", include_str!("page/page.css")),
        // With no `<`, nothing in the data can end its element.
        "data" => data.to_string().replace('<', "\\u003c"),
        _ => format!("<script type=\"module\">\n{script}</script>"),
    };
    // One pass, so that a name that looks like a slot is not filled in turn.
    let parts = include_str!("page/page.html").split("%%").enumerate();
    Ok(parts
        .map(|(index, part)| {
            if index % 2 == 0 {
                part.into()
            } else {
                fill(part)
            }
        })
        .collect())
}

/// Every permutation in the order of its first shortest sequence: for each, a letter for each move that
/// first reaches a later one, and then a space.
fn search_tree<const N: usize>(puzzle: &Puzzle, meter: &Meter) -> Result<String> {
    let moves = puzzle.move_names().len();
    let mut ball = Ball::<N>::new(
        pack(&[]),
        Grammar::new(&puzzle.perms(), 0, meter.backend)?,
        meter,
    )?;
    while !ball.is_complete() {
        ball.grow(meter)?;
    }
    let mut tree = String::new();
    for (index, is_first) in ball.tree().enumerate() {
        tree.extend(char::from_u32('A' as u32 + (index % moves) as u32).filter(|_| is_first));
        tree.extend((index % moves == moves - 1).then_some(' '));
    }
    Ok(tree)
}
