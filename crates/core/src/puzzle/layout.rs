//! How a puzzle is drawn: where its cells are, and what colours its tiles have.
//!
//! A place is `[x, y]`, with x to the right and y down. The unit is one tile, which is a square.

use std::collections::HashMap;

use super::definition::Puzzle;
use crate::error::{Result, refuse};
use crate::text::{counted, quoted};

/// No coordinate is further from 0. That is room for the most cells in one line.
const MAX_COORDINATE: f64 = 256.0;
/// Tiles may overlap by this fraction of their side, since 2.3 − 1.3 comes to just under 1.
const ROUNDING_ERROR: f64 = 1e-9;

const NAMED_COLOURS: [(&str, [u8; 3]); 13] = [
    ("white", [0xff, 0xff, 0xff]),
    ("yellow", [0xff, 0xd9, 0x1a]),
    ("orange", [0xff, 0x8c, 0x1a]),
    ("red", [0xd0, 0x20, 0x2a]),
    ("pink", [0xf7, 0xa1, 0xc4]),
    ("purple", [0x7d, 0x3c, 0xb5]),
    ("blue", [0x1a, 0x5c, 0xd6]),
    ("cyan", [0x3c, 0xcf, 0xe0]),
    ("green", [0x2d, 0xb5, 0x52]),
    ("brown", [0x80, 0x50, 0x28]),
    ("grey", [0x9a, 0x9a, 0x9a]),
    ("gray", [0x9a, 0x9a, 0x9a]),
    ("black", [0x00, 0x00, 0x00]),
];

#[derive(Clone, Debug, Default)]
pub(super) struct Layout {
    /// `None` if boards are drawn as their rows.
    pub(super) places: Option<Vec<[f64; 2]>>,
    /// By tile name, so that another start keeps the colours of the names that it shares.
    pub(super) colours: HashMap<String, [u8; 3]>,
}

impl Puzzle {
    /// Where to draw each tile of a board's [rows](crate::Board::rows), one row after another, if
    /// the puzzle says. Each is `[x, y]` in tiles, with x to the right and y down.
    ///
    /// ```
    /// let stack = magicboard_core::Puzzle::named("pancake:2")?;
    /// assert_eq!(stack.places().unwrap(), [[0.0, 0.0], [0.0, 1.0]]);
    /// # Ok::<(), magicboard_core::Error>(())
    /// ```
    pub fn places(&self) -> Option<&[[f64; 2]]> {
        self.source.layout.places.as_deref()
    }

    /// The red, green and blue in which to draw the tile with this name, if the puzzle says.
    pub fn colour_of(&self, tile_name: &str) -> Option<[u8; 3]> {
        self.source.layout.colours.get(tile_name).copied()
    }
}

/// Checks that there is a place for each tile, and that all can be drawn. Messages count from 1.
pub(super) fn check_places(places: &[[f64; 2]], wanted: usize) -> Result<()> {
    if places.len() != wanted {
        let found = counted(places.len(), "place");
        refuse!("the list has {found}, but the board needs {wanted}");
    }
    for (index, &place) in places.iter().enumerate() {
        let number = index + 1;
        // This is false for NaN too.
        let is_in_range = |coordinate: f64| coordinate.abs() <= MAX_COORDINATE;
        if !place.into_iter().all(is_in_range) {
            refuse!("place {number} needs coordinates from -{MAX_COORDINATE} to {MAX_COORDINATE}");
        }
        let overlaps = |&other: &[f64; 2]| distance(place, other) < 1.0 - ROUNDING_ERROR;
        if let Some(other) = places[..index].iter().position(overlaps) {
            refuse!(
                "places {} and {number} overlap: they must be at least 1 apart in x or in y",
                other + 1
            );
        }
    }
    Ok(())
}

/// The same shape, at the size at which its closest two tiles just touch.
pub(super) fn scaled_to_touch(places: Vec<[f64; 2]>) -> Vec<[f64; 2]> {
    let mut closest = f64::INFINITY;
    for (index, &place) in places.iter().enumerate() {
        for &other in &places[..index] {
            closest = closest.min(distance(place, other));
        }
    }
    let scaled = |[x, y]: [f64; 2]| [x / closest, y / closest];
    places.into_iter().map(scaled).collect()
}

/// The Chebyshev distance. Two squares of side 1 overlap where it is less than 1.
fn distance(a: [f64; 2], b: [f64; 2]) -> f64 {
    (a[0] - b[0]).abs().max((a[1] - b[1]).abs())
}

/// Reads `#rgb`, `#rrggbb` or a name. Only the numbers are kept, so the text reaches no picture.
pub(super) fn parse_colour(text: &str) -> Result<[u8; 3]> {
    let named = NAMED_COLOURS
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(text));
    match named.map(|&(_, colour)| colour).or_else(|| parse_hex(text)) {
        Some(colour) => Ok(colour),
        None => refuse!(
            "{} is not a colour: use #rgb, #rrggbb or one of {}",
            quoted(text),
            NAMED_COLOURS.map(|(name, _)| name).join(", ")
        ),
    }
}

fn parse_hex(text: &str) -> Option<[u8; 3]> {
    let digits = text.strip_prefix('#')?.chars();
    let digits = digits.map(|digit| Some(digit.to_digit(16)? as u8));
    match digits.collect::<Option<Vec<u8>>>()?[..] {
        [r, g, b] => Some([17 * r, 17 * g, 17 * b]),
        [r1, r0, g1, g0, b1, b0] => Some([16 * r1 + r0, 16 * g1 + g0, 16 * b1 + b0]),
        _ => None,
    }
}
