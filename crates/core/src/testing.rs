//! What the unit tests share: strategies that make random puzzles.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub(crate) use magicboard_testing::{Naive, seeded};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::budget::Budget;
use crate::perm::vector::Backend;
use crate::perm::{Perm, Tile};
use crate::puzzle::{PieceSet, Puzzle, PuzzleBuilder};

/// A budget that is cancelled as the search turns to this length.
pub(crate) fn cancelled_at(length: usize) -> Budget {
    let cancel = Arc::new(AtomicBool::new(false));
    Budget::default()
        .cancel_on(cancel.clone())
        .on_progress(move |at| cancel.store(at.reached == length, Ordering::Relaxed))
}

pub(crate) fn any_backend() -> impl Strategy<Value = Backend> {
    select(Backend::available())
}

pub(crate) fn any_perm(cells: usize) -> impl Strategy<Value = Perm> + Clone {
    let identity = Just(Perm::identity(cells).to_vec());
    identity.prop_shuffle().prop_map(|tiles| Perm::of(&tiles))
}

/// Up to four moves. Some shuffle only a few cells, and some do nothing or repeat another.
pub(crate) fn any_moves(cells: usize) -> impl Strategy<Value = Vec<Perm>> {
    let few_swaps = vec((0..cells, 0..cells), 0..4).prop_map(move |pairs| {
        let mut tiles = Perm::identity(cells).to_vec();
        for (a, b) in pairs {
            tiles.swap(a, b);
        }
        Perm::of(&tiles)
    });
    let moves = vec(prop_oneof![3 => few_swaps, 2 => any_perm(cells)], 1..=4);
    (moves, prop::bool::weighted(0.2)).prop_map(|(mut moves, repeats)| {
        if repeats && moves.len() < 4 {
            moves.push(moves[0].clone());
        }
        moves
    })
}

/// A small puzzle of any kind: distinct or identical tiles, on a wide board, or with orientations.
pub(crate) fn any_puzzle() -> impl Strategy<Value = Puzzle> {
    prop_oneof![3 => any_row_puzzle(), 1 => any_set_puzzle()]
}

/// Up to seven cells that move, scattered among others that do not.
fn any_row_puzzle() -> impl Strategy<Value = Puzzle> {
    let widths = select(&[0, 0, 0, 16, 17, 40, 100, 256][..]);
    let parts = (2..=7usize, widths).prop_flat_map(|(moving, width)| {
        let cells = moving.max(width);
        let colours = prop::option::of(2..6u8);
        (any_moves(moving), any_perm(cells), any_perm(cells), colours)
    });
    parts.prop_map(|(moves, scatter, start, colours)| {
        let moves: Vec<Perm> = moves.iter().map(|perm| scattered(perm, &scatter)).collect();
        let coloured = |&tile: &Tile| colours.map_or(tile, |colours| tile % colours);
        puzzle_of(&start.iter().map(coloured).collect::<Vec<_>>(), &moves)
    })
}

/// What `perm` does to the first cells, done instead to the cells that `scatter` gives for them.
pub(crate) fn scattered(perm: &Perm, scatter: &Perm) -> Perm {
    let widened = Perm::from_fn(scatter.len(), |cell| match cell < perm.len() {
        true => perm.image(cell),
        false => cell,
    });
    scatter.then(&widened).then(&scatter.inverse())
}

/// Rings of up to seven cells in all, scattered among others. They turn one way or both, and the
/// other moves, which come in any order, shuffle a window or trade the rows.
pub(crate) fn any_ring_puzzle() -> impl Strategy<Value = Puzzle> {
    let shapes = select(&[(1, 3), (1, 5), (1, 6), (1, 7), (1, 7), (2, 3), (2, 3)][..]);
    (shapes, any::<u64>()).prop_map(|((rows, columns), seed)| ring_puzzle(rows, columns, seed))
}

/// A random puzzle of this many rings.
pub(crate) fn ring_puzzle(rows: usize, columns: usize, seed: u64) -> Puzzle {
    let mut random = fastrand::Rng::with_seed(seed);
    let cells = rows * columns;
    let turn = Perm::from_fn(cells, |cell| cell - cell % columns + (cell + 1) % columns);
    let next_row = Perm::from_fn(cells, |cell| (cell + columns) % cells);
    let mut moves = vec![turn.clone()];
    // All windows lie in these columns, so that they cannot take a tile round by themselves.
    let first_column = random.usize(..columns);
    let width = random.usize(2..=(4 / rows).clamp(2, columns - 1));
    let is_in_window = |cell: &usize| (cell + columns - first_column) % columns < width;
    let window: Vec<usize> = (0..cells).filter(is_in_window).collect();
    for _ in 0..random.usize(1..=2) {
        let mut sources = window.clone();
        random.shuffle(&mut sources);
        let mut gather = Perm::identity(cells).to_vec();
        for (&cell, source) in window.iter().zip(sources) {
            gather[cell] = source as u8;
        }
        moves.push(Perm::of(&gather));
    }
    let extras = [
        (turn.inverse(), 0.3),
        (turn.then(&next_row), 0.15),
        (next_row, 0.5),
    ];
    moves.extend(
        extras
            .into_iter()
            .filter(|it| random.f64() < it.1)
            .map(|it| it.0),
    );
    random.shuffle(&mut moves);

    let mut scatter = Perm::identity(cells + random.usize(..3)).to_vec();
    random.shuffle(&mut scatter);
    let scatter = Perm::of(&scatter);
    let moves: Vec<Perm> = moves.iter().map(|perm| scattered(perm, &scatter)).collect();
    puzzle_of(&scatter, &moves)
}

/// Two sets of up to three pieces, which may be identical, with up to three orientations.
fn any_set_puzzle() -> impl Strategy<Value = Puzzle> {
    let shapes = [(1..=3usize, 2..=3usize), (1..=3, 1..=2)];
    let parts = (shapes, 2..=3usize).prop_flat_map(|(shapes, kinds)| {
        let one_move = shapes.map(|(pieces, sides)| any_set_gather(pieces, sides));
        (Just(shapes), Just(kinds), vec(one_move, 1..=3))
    });
    parts.prop_map(|(shapes, kinds, moves)| {
        let sets = shapes.map(|(pieces, sides)| {
            let numbers: Vec<usize> = (0..pieces).map(|piece| piece % kinds + 1).collect();
            PieceSet::new(&numbers, sides)
        });
        let gathers = moves.into_iter().map(|[first, second]| {
            let shifted = second.iter().map(|cell| cell + first.len());
            first.iter().copied().chain(shifted).collect()
        });
        with_moves(PuzzleBuilder::from_sets(&sets).unwrap(), gathers)
    })
}

fn any_set_gather(pieces: usize, sides: usize) -> impl Strategy<Value = Vec<usize>> {
    (any_perm(pieces), vec(0..sides, pieces)).prop_map(move |(sources, twists)| {
        let source = |cell: usize| {
            let place = cell / sides;
            sources.image(place) * sides + (cell + twists[place]) % sides
        };
        (0..pieces * sides).map(source).collect()
    })
}

/// A puzzle of one row, with these tiles and moves.
pub(crate) fn puzzle_of(tiles: &[Tile], moves: &[Perm]) -> Puzzle {
    PuzzleBuilder::unnamed(tiles, moves)
}

fn with_moves(mut builder: PuzzleBuilder, gathers: impl Iterator<Item = Vec<usize>>) -> Puzzle {
    for (number, gather) in gathers.enumerate() {
        builder.add_move(&format!("m{number}_"), &gather).unwrap();
    }
    builder.build().unwrap()
}

/// One move whose cycles have these lengths.
pub(crate) fn one_move_puzzle(cycle_lengths: &[usize]) -> Puzzle {
    let cells = cycle_lengths.iter().sum();
    let mut gather = Perm::identity(cells).to_vec();
    let mut first = 0;
    for length in cycle_lengths {
        gather[first..first + length].rotate_left(1);
        first += length;
    }
    puzzle_of(&Perm::identity(cells), &[Perm::of(&gather)])
}
