//! Recognises a Rubik's cube in a file that says nothing of its shape, so as to draw it as a net.
//!
//! A file is a cube if its cells can be paired with the stickers of `cube:N` so that its moves named
//! U, R, F, D, L and B do what the cube's do. One pair decides the rest of its orbit:
//!
//! ```text
//! for each sticker that moves, and has no cell yet:
//!     for each cell:
//!         pair the two, then their images under each move, and so on
//!         keep these pairs if no sticker or cell is in two of them
//! ```

use magicboard_core::internal::Description;
use magicboard_core::{Puzzle, Result};

use super::look::{Colour, Look, Shown, Spot};

const FACES: [&str; 6] = ["U", "R", "F", "D", "L", "B"];
/// The face turns alone reach every board of these cubes, and of no larger one.
const SIZES: [usize; 2] = [2, 3];
/// For a tile that belongs on several faces, as in a file that ignores some pieces.
const GREY: Colour = [0x9a; 3];

/// By sticker: its cell in the file.
type Pairing = Vec<Option<usize>>;

/// One face's turn, as a gather of the stickers and as a gather of the file's cells.
struct Turn<'a> {
    stickers: &'a [u8],
    cells: &'a [u8],
}

pub(super) fn has_the_places_of_a_cube(puzzle: &Puzzle) -> bool {
    let Some(places) = puzzle.places() else {
        return false;
    };
    let size = (places.len() / FACES.len()).isqrt();
    cube(size).is_ok_and(|cube| cube.places() == Some(places))
}

/// The file's puzzle as a net, if it is a cube.
pub(super) fn recognise(file: &Description) -> Result<Option<Look>> {
    for size in SIZES {
        let cube = cube(size)?;
        let stickers = Description::of(&cube, cube.start(), None)?;
        if let Some(pairing) = pair_stickers(&stickers, file)
            && shows_everything(&pairing, file)
        {
            return Ok(Some(net(&cube, &pairing, file)));
        }
    }
    Ok(None)
}

fn cube(size: usize) -> Result<Puzzle> {
    Puzzle::named(&format!("cube:{size}"))
}

fn pair_stickers(cube: &Description, file: &Description) -> Option<Pairing> {
    let turn_of = |face: &str| {
        Some(Turn {
            stickers: cube.sources_of(face)?,
            cells: file.sources_of(face)?,
        })
    };
    let turns: Vec<Turn> = FACES.into_iter().filter_map(turn_of).collect();
    // One face would match any move that is made of 4-cycles.
    if turns.len() < 2 {
        return None;
    }
    let mut pairing = vec![None; cube.start.len()];
    for sticker in 0..pairing.len() {
        let is_moved = |turn: &Turn| usize::from(turn.stickers[sticker]) != sticker;
        if pairing[sticker].is_none() && turns.iter().any(is_moved) {
            let mut cells = 0..file.start.len();
            pairing = cells.find_map(|cell| with_orbit(pairing.clone(), sticker, cell, &turns))?;
        }
    }
    Some(pairing)
}

/// Adds a pair, and all that follow from it. It is `None` if they clash.
fn with_orbit(
    mut pairing: Pairing,
    sticker: usize,
    cell: usize,
    turns: &[Turn],
) -> Option<Pairing> {
    let mut pending = vec![(sticker, cell)];
    while let Some((sticker, cell)) = pending.pop() {
        if pairing[sticker] == Some(cell) {
            continue;
        }
        if pairing[sticker].is_some() || pairing.contains(&Some(cell)) {
            return None;
        }
        pairing[sticker] = Some(cell);
        for turn in turns {
            pending.push((turn.stickers[sticker].into(), turn.cells[cell].into()));
        }
    }
    Some(pairing)
}

/// Whether the cells that have no sticker always keep their tiles, so that the net hides nothing.
fn shows_everything(pairing: &Pairing, file: &Description) -> bool {
    let is_hidden = |cell: usize| !pairing.contains(&Some(cell));
    let keeps_its_tile = |cell: usize| {
        let mut sources = file.moves.iter().map(|it| usize::from(it.sources[cell]));
        sources.all(|source| is_hidden(source) && file.start[source] == file.start[cell])
    };
    let mut hidden = (0..file.start.len()).filter(|&cell| is_hidden(cell));
    hidden.all(keeps_its_tile)
}

/// Each tile gets the colour of the face on which it starts.
fn net(cube: &Puzzle, pairing: &Pairing, file: &Description) -> Look {
    let places = cube.places().expect("a cube has places");
    let faces = cube.start().rows().concat();
    let mut colours = vec![None; file.tile_names.len()];
    let mut spots = Vec::new();
    for (sticker, &cell) in pairing.iter().enumerate() {
        let colour = cube.colour_of(faces[sticker]).expect("a face has a colour");
        if let Some(cell) = cell {
            let of_tile = &mut colours[usize::from(file.start[cell])];
            let has_another = of_tile.is_some_and(|other| other != colour);
            *of_tile = Some(if has_another { GREY } else { colour });
        }
        spots.push(Spot {
            at: places[sticker],
            shows: cell.map_or(Shown::Fixed(colour), Shown::Cell),
        });
    }
    Look {
        spots: Some(spots),
        colours,
        is_net: true,
    }
}
