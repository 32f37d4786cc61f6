//! Where a puzzle's tiles are drawn, and in what colours. `board/shape.js` reads it.

use magicboard_core::internal::Description;
use magicboard_core::{Puzzle, Result};
use serde::Serialize;

use super::net;

pub(super) type Colour = [u8; 3];

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Look {
    /// `None` if boards are drawn as their rows.
    pub(super) spots: Option<Vec<Spot>>,
    /// By tile. The page chooses any that is `None`.
    pub(super) colours: Vec<Option<Colour>>,
    /// Whether the spots are the stickers of a cube, face by face in the order U R F D L B.
    pub(super) is_net: bool,
}

#[derive(Serialize)]
pub(super) struct Spot {
    /// In tiles, to the right and down.
    pub(super) at: [f64; 2],
    #[serde(flatten)]
    pub(super) shows: Shown,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Shown {
    /// Whichever tile is in this cell.
    Cell(usize),
    /// A sticker that never moves, and that the puzzle leaves out.
    Fixed(Colour),
}

impl Look {
    pub(super) fn of(puzzle: &Puzzle, description: &Description) -> Result<Self> {
        if puzzle.places().is_none()
            && let Some(net) = net::recognise(puzzle, description)?
        {
            return Ok(net);
        }
        let spots_at = |places: &[[f64; 2]]| {
            let cells = description.rows.iter().flat_map(|row| &row.cells);
            let spots = places.iter().zip(cells).map(|(&at, &cell)| Spot {
                at,
                shows: Shown::Cell(cell),
            });
            spots.collect()
        };
        let names = description.tile_names.iter();
        Ok(Self {
            spots: puzzle.places().map(spots_at),
            colours: names.map(|name| puzzle.colour_of(name)).collect(),
            is_net: net::has_the_places_of_a_cube(puzzle),
        })
    }
}
