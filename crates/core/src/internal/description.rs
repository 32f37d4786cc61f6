//! A puzzle as plain data, for a reader of boards and moves that is written in another language.

use serde::Serialize;

use crate::error::Result;
use crate::perm::Tile;
use crate::puzzle::{Board, NamedMove, Order, Puzzle};

/// `game/puzzle.js`, in the page, says what each field is.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Description<'a> {
    pub name: &'a str,
    pub tile_names: &'a [String],
    next_tiles: &'a [Tile],
    pub rows: Vec<RowDescription<'a>>,
    pub start: &'a [Tile],
    untidied_start: Option<&'a str>,
    from: &'a [Tile],
    target: Option<&'a [Tile]>,
    is_compact: bool,
    is_clockwise: bool,
    can_be_clockwise: bool,
    has_ranks: bool,
    pub moves: Vec<MoveDescription<'a>>,
    other_moves: Vec<MoveDescription<'a>>,
    rotations: Vec<&'a [u8]>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct RowDescription<'a> {
    set_name: Option<&'a str>,
    pub cells: Vec<usize>,
    sides: usize,
    tiles: [usize; 2],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct MoveDescription<'a> {
    name: &'a str,
    pub sources: &'a [u8],
    is_defined: bool,
    is_face: bool,
}

impl<'a> Description<'a> {
    /// It fails on another puzzle's board.
    pub fn of(puzzle: &'a Puzzle, from: &'a Board, target: Option<&'a Board>) -> Result<Self> {
        puzzle.check_owns(from, None)?;
        if let Some(target) = target {
            puzzle.check_owns(target, None)?;
        }
        let notation = puzzle.notation();
        let rows = notation.rows.iter().enumerate();
        let rows = rows.map(|(number, row)| RowDescription {
            set_name: puzzle.set_name(number),
            cells: row.places().collect(),
            sides: row.orientations,
            tiles: [row.tiles.start, row.tiles.end],
        });
        // The searched moves come first.
        let mut moves: Vec<_> = puzzle.named_moves().iter().map(describe_move).collect();
        let other_moves = moves.split_off(puzzle.move_names().len());
        // A start that shows no orientation counts only as it is held.
        let solved = puzzle.target([puzzle.start().clone().into()], None)?;
        let rotations = match solved.only_board() {
            Some(_) => &[],
            None => puzzle.rotations(),
        };
        Ok(Self {
            name: puzzle.name(),
            tile_names: &notation.names,
            next_tiles: &notation.next_tiles,
            rows: rows.collect(),
            start: &puzzle.start().cells,
            untidied_start: puzzle.untidied_start.as_deref(),
            from: &from.cells,
            target: target.map(|board| &*board.cells),
            is_compact: puzzle.is_compact(),
            is_clockwise: puzzle.order() == Order::Clockwise,
            can_be_clockwise: puzzle.clone().with_order(Order::Clockwise).is_ok(),
            has_ranks: puzzle.is_rankable(),
            moves,
            other_moves,
            rotations: rotations.iter().map(|it| &it[..]).collect(),
        })
    }

    /// The gather of the move with this name, whether or not it is searched.
    pub fn sources_of(&self, name: &str) -> Option<&'a [u8]> {
        let mut moves = self.moves.iter().chain(&self.other_moves);
        Some(moves.find(|it| it.name == name)?.sources)
    }

    /// About how many numbers it holds. Nearly all are in the moves.
    pub fn numbers(&self) -> usize {
        self.start.len() * (self.moves.len() + self.other_moves.len())
    }
}

fn describe_move<'a>(named: &NamedMove<'a>) -> MoveDescription<'a> {
    MoveDescription {
        name: named.name,
        sources: named.perm,
        is_defined: named.is_defined,
        is_face: named.is_face,
    }
}
