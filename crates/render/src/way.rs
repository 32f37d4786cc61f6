//! The boards along a sequence, as a picture.

use std::io::Write;

use magicboard_core::internal::text::{counted, shortened};
use magicboard_core::{Board, Budget, Puzzle, Result, Sequence};

use super::drawing::{Drawing, FONT_SIZE};
use super::svg::{self, MARGIN, TOP};

const CAPTION_HEIGHT: f64 = 22.0;
const BOARD_GAP: f64 = 26.0;
const LINE_GAP: f64 = 19.0;
/// Boards wrap to stay within about this width.
const LINE_WIDTH: f64 = 720.0;
/// The title shows this many characters of the moves.
const TITLE_CHARS: usize = 48;

/// Writes an SVG of `from` and the board after each move, with the tiles that moved in colour,
/// or outlined if tiles have [colours of their own](Puzzle::colour_of).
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
    let height = TOP + (lines as f64 * grid.down).ceil() + 6.0;
    let note = format!("{} · {}", puzzle.name(), grid.drawing.legend());

    let opening = svg::opening(width, height, &title(puzzle, moves)?, &note);
    let start = grid.draw(0, "start", from, &[]);
    let after_each_move = (1..).zip(steps).map(move |(number, step)| {
        let caption = format!("{number}. {}", step.name);
        grid.draw(number, &caption, &step.board, &step.moved.concat())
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
struct Grid<'a> {
    drawing: Drawing<'a>,
    /// The pixels from one board to the next, across and down.
    across: f64,
    down: f64,
    boards_per_line: usize,
}

impl<'a> Grid<'a> {
    fn new(puzzle: &'a Puzzle, moves: &Sequence) -> Self {
        // A net or a ring shrinks, so that two fit in a line.
        let drawing = Drawing::of(puzzle, LINE_WIDTH / 2.0 - BOARD_GAP);
        let [width, height] = drawing.size();
        let caption_width = svg::widest(moves.names(), FONT_SIZE) + 40.0;
        let across = width.max(caption_width) + BOARD_GAP;
        Self {
            drawing,
            across,
            down: CAPTION_HEIGHT + height + LINE_GAP,
            boards_per_line: ((LINE_WIDTH / across) as usize).clamp(1, moves.len() + 1),
        }
    }

    /// The board after `number` moves. `moved` is empty for the start.
    fn draw(&self, number: usize, caption: &str, board: &Board, moved: &[bool]) -> String {
        let left = MARGIN + (number % self.boards_per_line) as f64 * self.across;
        let top = TOP + (number / self.boards_per_line) as f64 * self.down;
        let corner = [left, top + CAPTION_HEIGHT];
        svg::text(left, top + 14.0, "move", caption) + &self.drawing.board(corner, board, moved)
    }
}
