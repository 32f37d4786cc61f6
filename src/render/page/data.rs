//! The puzzle as the page's scripts take it. `game/puzzle.js` says what each field is.

use serde_json::{Value, json};

use crate::puzzle::{Board, NamedMove, Order, Puzzle};

/// About how many numbers the data holds.
pub(super) fn numbers_in(puzzle: &Puzzle) -> usize {
    puzzle.cells() * puzzle.named_moves().len()
}

pub(super) fn puzzle_data(puzzle: &Puzzle, target: Option<&Board>) -> Value {
    let notation = puzzle.notation();
    let rows = notation.rows.iter().enumerate().map(|(number, row)| {
        json!({
            "setName": puzzle.set_name(number),
            "cells": row.places().collect::<Vec<_>>(),
            "sides": row.orientations,
            "tiles": [row.tiles.start, row.tiles.end],
        })
    });
    let mut data = json!({
        "name": puzzle.name(),
        "tileNames": notation.names,
        "nextTiles": notation.next_tiles,
        "rows": rows.collect::<Value>(),
        "start": puzzle.start().cells,
        "target": target.map(|board| &board.cells),
        "isCompact": puzzle.sequence(Vec::new()).is_compact(),
        "isClockwise": puzzle.order() == Order::Clockwise,
        "canBeClockwise": puzzle.clone().with_order(Order::Clockwise).is_ok(),
        "hasRanks": puzzle.is_rankable(),
    });
    // The macro would copy the moves, which may be the largest part.
    let named = puzzle.named_moves();
    let (searched, others) = named.split_at(puzzle.move_names().len());
    data["moves"] = searched.iter().map(move_data).collect();
    data["otherMoves"] = others.iter().map(move_data).collect();
    data
}

fn move_data(named: &NamedMove) -> Value {
    json!({
        "name": named.name,
        "sources": **named.perm,
        "isDefined": named.is_defined,
        "isFace": named.is_face,
    })
}
