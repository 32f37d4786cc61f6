//! The boards along a sequence, as a picture.

use std::io::Write;

use magicboard_core::internal::text::{counted, shortened};
use magicboard_core::{Board, Budget, Puzzle, Result, Sequence};

use super::svg::{self, MARGIN, TOP};

const TILE_HEIGHT: f64 = 32.0;
const TILE_GAP: f64 = 3.0;
const FONT_SIZE: f64 = 15.0;
const CAPTION_HEIGHT: f64 = 22.0;
const BOARD_GAP: f64 = 26.0;
/// Boards wrap to stay within about this width.
const LINE_WIDTH: f64 = 720.0;
/// The title shows this many characters of the moves.
const TITLE_CHARS: usize = 48;

/// Writes an SVG of `from` and the board after each move, with the tiles that moved in colour.
///
/// A long sequence takes no more memory than a short one. Past its first MiB, it fails if the
/// budget's time runs out.
pub fn way(
    puzzle: &Puzzle,
    from: &Board,
    moves: &Sequence,
    output: impl Write,
    budget: &Budget,
) -> Result<()> {
    let steps = puzzle.trace(from, moves)?;
    let grid = Grid::new(puzzle, moves);
    let lines = (moves.len() + 1).div_ceil(grid.boards_per_line);
    let width = 2.0 * MARGIN + grid.boards_per_line as f64 * grid.across - BOARD_GAP;
    let height = TOP + lines as f64 * grid.down + 6.0;
    let note = format!("{} · coloured tiles have just moved", puzzle.name());

    let opening = svg::opening(width, height, &title(puzzle, moves)?, &note);
    let start = grid.draw(0, "start", from, &[]);
    let after_each_move = (1..).zip(steps).map(move |(number, step)| {
        let caption = format!("{number}. {}", step.name);
        grid.draw(number, &caption, &step.board, &step.moved)
    });
    let pieces = [opening, start].into_iter().chain(after_each_move);
    svg::write_pieces(pieces.chain([svg::CLOSING.into()]), output, budget)
}

fn title(puzzle: &Puzzle, moves: &Sequence) -> Result<String> {
    let length = counted(moves.len(), "move");
    if moves.is_empty() {
        return Ok(length);
    }
    // One move past the cut is enough to show that the moves go on.
    let enough = &moves.indices()[..moves.len().min(TITLE_CHARS + 1)];
    let first_moves = puzzle.sequence_from_indices(enough)?.to_string();
    Ok(format!("{length}: {}", shortened(first_moves, TITLE_CHARS)))
}

/// Where the boards go.
struct Grid {
    tile_width: f64,
    /// The pixels from one board to the next, across and down.
    across: f64,
    down: f64,
    boards_per_line: usize,
}

fn widest<'a>(names: impl Iterator<Item = &'a str>) -> f64 {
    let widths = names.map(|name| svg::width_of(name, FONT_SIZE));
    widths.fold(0.0, f64::max)
}

impl Grid {
    fn new(puzzle: &Puzzle, moves: &Sequence) -> Self {
        let rows = puzzle.start().rows();
        let columns = rows.iter().map(Vec::len).max().expect("a board has a row");
        let tile_width = TILE_HEIGHT.max(widest(puzzle.tile_names()) + 10.0);
        let board_width = columns as f64 * (tile_width + TILE_GAP) - TILE_GAP;
        let caption_width = widest(moves.names()) + 40.0;
        let across = board_width.max(caption_width) + BOARD_GAP;
        Self {
            tile_width,
            across,
            down: CAPTION_HEIGHT + rows.len() as f64 * (TILE_HEIGHT + TILE_GAP) + 16.0,
            boards_per_line: ((LINE_WIDTH / across) as usize).clamp(1, moves.len() + 1),
        }
    }

    /// The board after `number` moves. `moved` is empty for the start.
    fn draw(&self, number: usize, caption: &str, board: &Board, moved: &[Vec<bool>]) -> String {
        let left = MARGIN + (number % self.boards_per_line) as f64 * self.across;
        let top = TOP + (number / self.boards_per_line) as f64 * self.down;
        let mut markup = svg::text(left, top + 14.0, "move", caption);
        for (row, names) in board.rows().iter().enumerate() {
            let y = top + CAPTION_HEIGHT + row as f64 * (TILE_HEIGHT + TILE_GAP);
            for (column, name) in names.iter().enumerate() {
                let x = left + column as f64 * (self.tile_width + TILE_GAP);
                let (tile_class, text_class) = match moved.get(row).map(|row| row[column]) {
                    Some(true) => ("moved", "face middle on-moved"),
                    _ => ("tile", "face middle"),
                };
                markup += &svg::rect([x, y, self.tile_width, TILE_HEIGHT], 6.0, tile_class, "");
                markup += &svg::text(x + self.tile_width / 2.0, y + 21.5, text_class, name);
            }
        }
        markup
    }
}
