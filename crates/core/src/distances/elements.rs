//! Turning a board into the permutation of the cells that makes it of the start.
//!
//! With distinct tiles there is only one, and each tile tells where it came from. So does each
//! *kind*, where tiles only look alike (see `solve/sets/kinds.rs`). Otherwise there are many, and a
//! backtrack search in the stabiliser chain looks for one that is in the group.

use crate::budget::Clock;
use crate::error::Stop;
use crate::group::{Backtrack, Chain};
use crate::perm::{Perm, Tile};
use crate::puzzle::Puzzle;
use crate::solve::{Kinds, Sorter};

/// A proof by backtracking is given up after this many tries for each cell. Most need one or two.
const MOST_TRIES_PER_CELL: u64 = 16;

pub(super) struct Elements<'a> {
    start: &'a [Tile],
    chain: &'a Chain,
    clock: &'a Clock,
    method: Method,
}

/// `homes` has, by tile or by kind, the cell that holds it at the start.
enum Method {
    ByTile {
        homes: Perm,
    },
    ByKind {
        homes: Perm,
        sorter: Sorter,
        kinds: Kinds,
    },
    Backtrack {
        orbit_leaders: Vec<Vec<u8>>,
    },
}

impl<'a> Elements<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, chain: &'a Chain, clock: &'a Clock) -> Self {
        Self {
            start: &puzzle.start().cells,
            chain,
            clock,
            method: Method::best_for(puzzle, chain),
        }
    }

    /// Appends a permutation g with `board[cell] = start[g[cell]]`, which is in the group if any
    /// such is. It may instead return false, if the board is unreachable.
    pub(super) fn push_gather(&self, board: &[Tile], gathers: &mut Vec<u8>) -> Result<bool, Stop> {
        let mut push_homes = |homes: &Perm, tiles: &[Tile]| {
            gathers.extend(tiles.iter().map(|&tile| homes[usize::from(tile)]));
        };
        match &self.method {
            Method::ByTile { homes } => push_homes(homes, board),
            Method::ByKind {
                homes,
                sorter,
                kinds,
            } => {
                self.clock.check()?;
                match sorter.sort_into(kinds, board) {
                    Some(sorted) => push_homes(homes, &sorted),
                    None => return Ok(false),
                }
            }
            Method::Backtrack { orbit_leaders } => {
                let backtrack = self.backtrack_to(board, orbit_leaders, u64::MAX);
                match backtrack.element(self.start)? {
                    Some(element) => gathers.extend_from_slice(&element),
                    None => return Ok(false),
                }
            }
        }
        Ok(true)
    }

    /// Whether a short proof shows that the board is unreachable. Only backtracking can miss one.
    pub(super) fn refutes(&self, board: &[Tile]) -> Result<bool, Stop> {
        self.clock.check()?;
        if let Method::Backtrack { orbit_leaders } = &self.method {
            let tries = MOST_TRIES_PER_CELL * board.len() as u64;
            let backtrack = self.backtrack_to(board, orbit_leaders, tries);
            return Ok(backtrack.reaches_target(self.start)? == Some(false));
        }
        let mut gather = Vec::new();
        let has_gather = self.push_gather(board, &mut gather)?;
        Ok(!has_gather || !self.chain.contains(&Perm::of(&gather)))
    }

    fn backtrack_to<'b>(
        &'b self,
        target: &'b [Tile],
        orbit_leaders: &'b [Vec<u8>],
        tries: u64,
    ) -> Backtrack<'b> {
        Backtrack {
            chain: self.chain,
            orbit_leaders,
            target,
            tries_left: tries,
            clock: self.clock,
        }
    }
}

impl Method {
    fn best_for(puzzle: &Puzzle, chain: &Chain) -> Self {
        let start = &puzzle.start().cells;
        if puzzle.has_distinct_tiles() {
            let homes = Perm::of(start).inverse();
            return Self::ByTile { homes };
        }
        let sorter = Sorter::new(&puzzle.perms());
        let (kinds, sorted) = sorter.sort(start);
        if kinds.are_distinct() {
            let homes = Perm::of(&sorted).inverse();
            return Self::ByKind {
                homes,
                sorter,
                kinds,
            };
        }
        let orbit_leaders = chain.orbit_leaders(start.len());
        Self::Backtrack { orbit_leaders }
    }
}
