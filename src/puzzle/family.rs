//! The puzzles that are known by name.

use super::notation::{Notation, check_cells};
use super::{Move, Order, Puzzle};
use crate::error::{Result, refuse};
use crate::perm::Perm;
use crate::text::{natural, quoted, words};

impl Puzzle {
    /// The 2×4 Magic Board of IOI 1996.
    pub fn magic_board() -> Self {
        magic(4).expect("2×4 is within the limits")
    }

    /// A puzzle by name: `magic:2xN`, `sicily1515`, `boj1682`, `pancake:N`, `lrx:N` or `lx:N`.
    pub fn named(name: &str) -> Result<Self> {
        let folded = words(name).concat().to_lowercase().replace('×', "x");
        let size_after = |prefix| natural(folded.strip_prefix(prefix)?);
        let checked = |size: u64| -> Result<usize> {
            if size < 2 {
                refuse!("{} is too small: N must be at least 2", quoted(name));
            }
            let size = usize::try_from(size).unwrap_or(usize::MAX);
            check_cells(size).map(|()| size)
        };
        if let Some(columns) = size_after("magic:2x") {
            magic(checked(columns)?)
        } else if let Some(cells) = size_after("pancake:") {
            pancake(checked(cells)?)
        } else if let Some(cells) = size_after("lrx:") {
            shifts("lrx", checked(cells)?)
        } else if let Some(cells) = size_after("lx:") {
            shifts("lx", checked(cells)?)
        } else if folded == "sicily1515" {
            pictured(
                &folded,
                "1 2 3 4 / 5 6 7 8",
                Order::Rows,
                &["3412/7856", "2341/6785", "1374/5268"],
            )
        } else if folded == "boj1682" {
            let after = ["8765/1234", "4123/5876", "1364/8275", "5234/8761"];
            pictured(&folded, "1 2 3 4 / 8 7 6 5", Order::Clockwise, &after)
        } else {
            refuse!(
                "unknown puzzle {}: use magic:2xN, sicily1515, boj1682, pancake:N, lrx:N, lx:N, or a .toml or .tws file",
                quoted(name)
            )
        }
    }
}

fn numbers(range: impl Iterator<Item = usize>) -> Vec<String> {
    range.map(|tile| tile.to_string()).collect()
}

fn step(name: impl ToString, cells: usize, source: impl Fn(usize) -> usize) -> Move {
    Move {
        name: name.to_string(),
        perm: Perm::from_fn(cells, source),
    }
}

fn magic(columns: usize) -> Result<Puzzle> {
    let cells = 2 * columns;
    let rows = [numbers(1..=columns), numbers((columns + 1..=cells).rev())];
    let start = Notation::board_of_tiles(&rows.join(&"/".to_string()))?;
    let left = (columns - 2) / 2;
    let ring = [left, left + 1, columns + left + 1, columns + left];
    let moves = vec![
        step('A', cells, |cell| (cell + columns) % cells),
        step('B', cells, |cell| {
            cell / columns * columns + (cell + columns - 1) % columns
        }),
        step('C', cells, |cell| {
            ring.iter()
                .position(|&on| on == cell)
                .map_or(cell, |at| ring[(at + 3) % 4])
        }),
    ];
    Ok(Puzzle::new(
        &format!("magic:2x{columns}"),
        start,
        Order::Clockwise,
        moves,
    ))
}

fn pancake(cells: usize) -> Result<Puzzle> {
    let flip = |count: usize| {
        step(format!("F{count}"), cells, |cell| {
            if cell < count { count - 1 - cell } else { cell }
        })
    };
    one_row("pancake", cells, (2..=cells).map(flip).collect())
}

/// `family` spells the moves that it has.
fn shifts(family: &str, cells: usize) -> Result<Puzzle> {
    let mut moves = vec![
        step('L', cells, |cell| (cell + 1) % cells),
        step('R', cells, |cell| (cell + cells - 1) % cells),
        step('X', cells, |cell| if cell < 2 { 1 - cell } else { cell }),
    ];
    moves.retain(|step| family.contains(&step.name.to_lowercase()));
    one_row(family, cells, moves)
}

fn one_row(family: &str, cells: usize, moves: Vec<Move>) -> Result<Puzzle> {
    let start = Notation::board_of_tiles(&numbers(1..=cells))?;
    Ok(Puzzle::new(
        &format!("{family}:{cells}"),
        start,
        Order::Rows,
        moves,
    ))
}

/// A puzzle whose moves A, B, … are given as the boards that they make of the start.
fn pictured(name: &str, start: &str, order: Order, after: &[&str]) -> Result<Puzzle> {
    let start = Notation::board_of_tiles(&words(start))?;
    let moves = ('A'..).zip(after).map(|(name, board)| {
        let perm = Perm::between(&start.cells, &start.notation.parse(&words(board), order)?);
        Ok(Move {
            name: name.into(),
            perm,
        })
    });
    let moves = moves.collect::<Result<_>>()?;
    Ok(Puzzle::new(name, start, order, moves))
}
