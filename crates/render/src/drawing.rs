//! One board as SVG: in its rows, or at the puzzle's places, and in its tiles' colours.

use magicboard_core::internal::is_dark;
use magicboard_core::{Board, Puzzle};

use super::svg;

pub(super) const FONT_SIZE: f64 = 15.0;
const TILE_HEIGHT: f64 = 32.0;
const TILE_GAP: f64 = 3.0;
const TILE_RADIUS: f64 = 6.0;
/// At a smaller scale than this, the tiles' names are hard to read.
const LEAST_SCALE: f64 = 0.6;

/// How one puzzle's boards are drawn.
pub(super) struct Drawing<'a> {
    puzzle: &'a Puzzle,
    /// The top left corner of each tile, in pixels from that of the board.
    corners: Vec<[f64; 2]>,
    tile_width: f64,
    /// What all of these pixels are multiplied by.
    scale: f64,
    /// If tiles have colours of their own, colour cannot also show which have moved.
    has_colours: bool,
}

impl<'a> Drawing<'a> {
    /// A board that has places is shrunk towards `wanted_width`, if it is wider.
    pub(super) fn of(puzzle: &'a Puzzle, wanted_width: f64) -> Self {
        let tile_width = TILE_HEIGHT.max(svg::widest(puzzle.tile_names(), FONT_SIZE) + 10.0);
        let places = match puzzle.places() {
            Some(places) => places.to_vec(),
            None => places_in_rows(puzzle.start()),
        };
        let least = |axis: usize| places.iter().map(|at| at[axis]).fold(f64::MAX, f64::min);
        let (left, top) = (least(0), least(1));
        let (across, down) = (tile_width + TILE_GAP, TILE_HEIGHT + TILE_GAP);
        let corner = |&[x, y]: &[f64; 2]| [(x - left) * across, (y - top) * down];
        let has_colour = |name| puzzle.colour_of(name).is_some();

        let mut drawing = Self {
            puzzle,
            corners: places.iter().map(corner).collect(),
            tile_width,
            scale: 1.0,
            has_colours: puzzle.tile_names().any(has_colour),
        };
        if puzzle.places().is_some() {
            // Rounding down keeps the markup short, and the board within the width.
            let hundredths = (100.0 * wanted_width / drawing.size()[0]).floor();
            drawing.scale = (hundredths / 100.0).clamp(LEAST_SCALE, 1.0);
        }
        drawing
    }

    /// The width and height of a board, in pixels.
    pub(super) fn size(&self) -> [f64; 2] {
        let most = |axis: usize| self.corners.iter().map(|at| at[axis]).fold(0.0, f64::max);
        [most(0) + self.tile_width, most(1) + TILE_HEIGHT].map(|pixels| pixels * self.scale)
    }

    /// How to tell which tiles have moved.
    pub(super) fn legend(&self) -> &'static str {
        if self.has_colours {
            "outlined tiles have just moved"
        } else {
            "coloured tiles have just moved"
        }
    }

    /// `moved` says of each tile, row after row, whether to mark it. It may be empty.
    pub(super) fn board(&self, corner: [f64; 2], board: &Board, moved: &[bool]) -> String {
        let ([left, top], scale) = (corner, self.scale);
        let mut markup =
            format!("<g transform=\"translate({left:.1} {top:.1}) scale({scale})\">\n");
        for (index, name) in board.rows().concat().into_iter().enumerate() {
            markup += &self.tile(self.corners[index], name, moved.get(index) == Some(&true));
        }
        markup + "</g>\n"
    }

    fn tile(&self, [x, y]: [f64; 2], name: &str, has_moved: bool) -> String {
        let colour = self.puzzle.colour_of(name);
        let (tile_class, text_class) = match (colour, has_moved) {
            (Some(colour), _) if is_dark(colour) => ("painted", "face middle on-dark"),
            (Some(_), _) => ("painted", "face middle on-light"),
            (None, true) if !self.has_colours => ("moved", "face middle on-moved"),
            (None, _) => ("tile", "face middle"),
        };
        let area = [x, y, self.tile_width, TILE_HEIGHT];
        let mut markup = svg::rect(area, TILE_RADIUS, tile_class, "");
        if let Some(colour) = colour {
            markup = svg::filled(colour, &markup);
        }
        if has_moved && self.has_colours {
            markup += &svg::rect(area, TILE_RADIUS, "outline", "");
        }
        markup + &svg::text(x + self.tile_width / 2.0, y + 21.5, text_class, name)
    }
}

fn places_in_rows(board: &Board) -> Vec<[f64; 2]> {
    let mut places = Vec::new();
    for (row, names) in board.rows().iter().enumerate() {
        places.extend((0..names.len()).map(|column| [column as f64, row as f64]));
    }
    places
}
