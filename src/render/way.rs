//! The boards along a sequence, as a picture.

use super::svg::{self, MARGIN, TOP};
use crate::error::Result;
use crate::puzzle::{Board, Puzzle, Sequence};
use crate::text::{counted, shortened};

const TILE_HEIGHT: f64 = 32.0;
const GAP: f64 = 3.0;
const CAPTION_HEIGHT: f64 = 22.0;
const BOARD_GAP: f64 = 26.0;
/// Boards wrap to stay within about this width.
const LINE_WIDTH: f64 = 720.0;

/// An SVG of `from` and the board after each move, with the tiles that moved in colour.
pub fn way(puzzle: &Puzzle, from: &Board, moves: &Sequence) -> Result<String> {
    let steps = puzzle.trace(from, moves)?;
    let widest = |names: &mut dyn Iterator<Item = &str>| {
        names
            .map(|name| svg::width_of(name, 15.0))
            .fold(0.0, f64::max)
    };
    let tile_width =
        TILE_HEIGHT.max(widest(&mut puzzle.notation().names.iter().map(String::as_str)) + 10.0);
    let rows = from.rows();
    let board_width =
        rows.iter().map(Vec::len).max().unwrap_or(0) as f64 * (tile_width + GAP) - GAP;
    let across = board_width.max(widest(&mut moves.names()) + 40.0) + BOARD_GAP;
    let down = CAPTION_HEIGHT + rows.len() as f64 * (TILE_HEIGHT + GAP) + 16.0;
    let per_line = ((LINE_WIDTH / across) as usize).clamp(1, moves.len() + 1);

    let frames = steps
        .zip(1..)
        .map(|(step, number)| (format!("{number}. {}", step.name), step.board, step.moved));
    let mut body = String::new();
    for (index, (caption, board, moved)) in [("start".into(), from.clone(), Vec::new())]
        .into_iter()
        .chain(frames)
        .enumerate()
    {
        let (left, top) = (
            MARGIN + (index % per_line) as f64 * across,
            TOP + (index / per_line) as f64 * down,
        );
        body += &svg::text(left, top + 14.0, "move", &caption);
        for (row, tiles) in board.rows().iter().enumerate() {
            for (column, tile) in tiles.iter().enumerate() {
                let (x, y) = (
                    left + column as f64 * (tile_width + GAP),
                    top + CAPTION_HEIGHT + row as f64 * (TILE_HEIGHT + GAP),
                );
                let has_moved = moved.get(row).is_some_and(|row| row[column]);
                let (back, face) = if has_moved {
                    ("moved", "face middle on-moved")
                } else {
                    ("tile", "face middle")
                };
                body += &svg::rect([x, y, tile_width, TILE_HEIGHT], 6.0, back, "");
                body += &svg::text(x + tile_width / 2.0, y + 21.5, face, tile);
            }
        }
    }
    let width = 2.0 * MARGIN + per_line as f64 * across - BOARD_GAP;
    let height = TOP + (moves.len() + 1).div_ceil(per_line) as f64 * down + 6.0;
    let title = format!(
        "{}{}{}",
        counted(moves.len(), "move"),
        if moves.is_empty() { "" } else { ": " },
        shortened(moves.to_string(), 48)
    );
    Ok(svg::document(
        width,
        height,
        &title,
        &format!("{} · coloured tiles have just moved", puzzle.name()),
        &body,
    ))
}
