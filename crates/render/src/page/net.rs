//! Recognises a Rubik's cube in a file that says nothing of its shape, so as to draw it as a net.
//!
//! A file is a cube if its cells can be paired with the stickers of `cube:N` so that its moves do what
//! the cube's moves of the same names do. One pair decides the rest of its orbit:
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
/// On a larger cube, files disagree on the names of moves and on which pieces are alike.
const SIZES: [usize; 2] = [2, 3];
/// For a tile that belongs on several faces, as in a file that ignores some pieces.
const GREY: Colour = [0x9a; 3];

/// By sticker: its cell in the file.
type Pairing = Vec<Option<usize>>;

/// One move, as a gather of the stickers and as a gather of the file's cells.
struct Turn<'a> {
    stickers: &'a [u8],
    cells: Vec<usize>,
}

pub(super) fn has_the_places_of_a_cube(puzzle: &Puzzle) -> bool {
    let Some(places) = puzzle.places() else {
        return false;
    };
    let size = (places.len() / FACES.len()).isqrt();
    cube(size).is_ok_and(|cube| cube.places() == Some(places))
}

/// The file's puzzle as a net, if it is a cube.
pub(super) fn recognise(puzzle: &Puzzle, file: &Description) -> Result<Option<Look>> {
    let names: Vec<&str> = FACES.into_iter().chain(puzzle.move_names()).collect();
    for size in SIZES {
        let cube = cube(size)?;
        let stickers = Description::of(&cube, cube.start(), None)?;
        if let Some(pairing) = pair_stickers(&stickers, file, &names)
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

/// The cell that stands for this one. A centre whose twist is ignored has the same tile in all its
/// cells, and is one sticker, so its first cell stands for them all.
fn stand_in(file: &Description, cell: usize) -> usize {
    let centres = file
        .rows
        .iter()
        .filter(|row| row.cells.len() == FACES.len());
    let mut first_cells = centres.flat_map(|row| row.cells.iter().copied());
    let same_tile = |&first: &usize| file.start[first] == file.start[cell];
    first_cells.find(same_tile).unwrap_or(cell)
}

fn pair_stickers(cube: &Description, file: &Description, names: &[&str]) -> Option<Pairing> {
    let turn_of = |name: &&str| {
        let sources = file.sources_of(name)?.iter();
        Some(Turn {
            stickers: cube.sources_of(name)?,
            cells: sources.map(|&cell| stand_in(file, cell.into())).collect(),
        })
    };
    // One face would match any move that is made of 4-cycles.
    if FACES.iter().filter_map(turn_of).count() < 2 {
        return None;
    }
    let turns: Vec<Turn> = names.iter().filter_map(turn_of).collect();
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
            pending.push((turn.stickers[sticker].into(), turn.cells[cell]));
        }
    }
    Some(pairing)
}

/// Whether the cells that have no sticker always keep their tiles, so that the net hides nothing.
fn shows_everything(pairing: &Pairing, file: &Description) -> bool {
    let is_hidden = |cell: usize| !pairing.contains(&Some(stand_in(file, cell)));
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
