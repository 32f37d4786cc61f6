//! Every shortest sequence: counted, or listed in order.
//!
//! Both follow only the moves that bring the target closer, and ask the solver's method which
//! those are. So they work at any size that it does, and add nothing to its tables.

use std::collections::HashMap;

use num_bigint::BigUint;

use super::outcome::Outcome;
use super::solver::Solver;
use crate::budget::Lease;
use crate::error::{Result, Stop};
use crate::perm::{MoveIndex, Perm, Tile};
use crate::puzzle::{Board, Sequence};

/// What an entry of a layer takes besides its tiles and digits. That allows for the map's spare
/// room, and for its second copy while it grows.
const BYTES_PER_ENTRY: usize = 176;

/// The boards on shortest paths after some number of moves, each with the number of paths to it.
struct Layer {
    paths: HashMap<Box<[Tile]>, BigUint>,
    lease: Lease,
}

impl Solver {
    /// The number of shortest sequences: 0 if there is none. It fails if the budget runs out.
    ///
    /// ```
    /// # use magicboard_core::{Budget, Puzzle, Solver};
    /// let puzzle = Puzzle::magic_board();
    /// let target = puzzle.parse_board("5876/4123")?;
    /// let mut solver = Solver::new(&puzzle, &Budget::default())?;
    /// assert_eq!(solver.count(puzzle.start(), &target)?, 2u8.into());
    /// let all: Vec<_> = solver.all(puzzle.start(), &target)?.collect::<Result<_, _>>()?;
    /// assert_eq!([all[0].to_string(), all[1].to_string()], ["AB", "BA"]);
    /// # Ok::<(), magicboard_core::Error>(())
    /// ```
    pub fn count(&mut self, from: &Board, to: &Board) -> Result<BigUint> {
        let Some(length) = self.first(from, to)?.map(|first| first.len()) else {
            return Ok(BigUint::ZERO);
        };
        let moves = self.puzzle.perms();
        let mut layer = Layer {
            paths: HashMap::from([(from.cells.clone(), BigUint::from(1u8))]),
            lease: self.resources.ledger.empty_lease(),
        };
        for moves_left in (0..length).rev() {
            layer = self.next_layer(&layer, &moves, &to.cells, moves_left)?;
        }
        let paths = layer.paths.remove(&to.cells);
        Ok(paths.expect("every shortest path ends at the target"))
    }

    /// Every shortest sequence, in order, each found when it is asked for. A budget that runs out
    /// gives one error, and ends the list.
    pub fn all<'a>(
        &'a mut self,
        from: &Board,
        to: &Board,
    ) -> Result<impl Iterator<Item = Result<Sequence>> + use<'a>> {
        let first = self.first(from, to)?;
        let mut last = first.as_ref().map(|first| first.indices.clone());
        // The last sequence is kept, and the next is worked out beside it.
        let length = last.as_ref().map_or(0, Vec::len);
        let lease = self
            .resources
            .ledger
            .lease(2 * length * size_of::<MoveIndex>())?;
        let from = from.clone();
        let to = to.clone();
        let moves = self.puzzle.perms();
        let later = std::iter::from_fn(move || {
            let _held = &lease;
            let next = self
                .successor(last.take()?, &moves, &to.cells)
                .transpose()?;
            Some(next.map_err(Into::into).map(|next| {
                last = Some(next.clone());
                self.replayed(&from, &to, next)
            }))
        });
        Ok(first.map(Ok).into_iter().chain(later))
    }

    fn first(&mut self, from: &Board, to: &Board) -> Result<Option<Sequence>> {
        match self.solve(from, to)? {
            Outcome::Solved(first) => Ok(Some(first)),
            Outcome::Unreachable | Outcome::TooFar => Ok(None),
            Outcome::Stopped { reason, .. } => Err(reason.into()),
            Outcome::Bounded { .. } => unreachable!("no best effort was asked for"),
        }
    }

    /// The children of a layer that are `moves_left` from the target.
    fn next_layer(
        &mut self,
        layer: &Layer,
        moves: &[Perm],
        to: &[Tile],
        moves_left: usize,
    ) -> Result<Layer, Stop> {
        let (method, resources) = self.method()?;
        let mut next = Layer {
            paths: HashMap::new(),
            lease: resources.ledger.empty_lease(),
        };
        for (board, paths) in &layer.paths {
            resources.clock.check()?;
            for child in moves.iter().map(|perm| perm.apply(board)) {
                if let Some(known) = next.paths.get_mut(&child) {
                    *known += paths;
                } else if method.has_sequence(&child, to, moves_left, resources)? {
                    let digits = paths.bits() as usize / 8;
                    next.lease.grow(BYTES_PER_ENTRY + child.len() + digits)?;
                    next.paths.insert(child, paths.clone());
                }
            }
        }
        Ok(next)
    }

    /// The next shortest sequence. As on an odometer, the last move that can rise does, and the
    /// moves after it start again from the lowest.
    fn successor(
        &mut self,
        mut sequence: Vec<MoveIndex>,
        moves: &[Perm],
        to: &[Tile],
    ) -> Result<Option<Vec<MoveIndex>>, Stop> {
        let (method, resources) = self.method()?;
        resources.clock.check()?;
        let mut board: Box<[Tile]> = to.into();
        let mut moves_left = 0;
        while let Some(last_move) = sequence.pop() {
            board = moves[last_move].inverse().apply(&board);
            for (move_index, perm) in moves.iter().enumerate().skip(last_move + 1) {
                let child = perm.apply(&board);
                let rest = method.first_shortest(&child, to, moves_left..=moves_left, resources);
                if let Some(rest) = rest?.found() {
                    sequence.push(move_index);
                    sequence.extend(rest);
                    return Ok(Some(sequence));
                }
            }
            moves_left += 1;
        }
        Ok(None)
    }
}
