//! Counting sequences.
//!
//! The shortest are counted a layer at a time: each board on a shortest path has the sum of its parents'
//! counts. The solver's method says which boards those are, so this works at any size that it does.
//! Whether a longer or a canonical sequence counts depends on its moves, so those are listed.

use std::collections::HashMap;

use num_bigint::BigUint;

use super::listing::Listing;
use super::problem::Problem;
use super::query::Query;
use super::solver::Solver;
use crate::budget::Lease;
use crate::error::{Result, Stop};
use crate::perm::{Perm, Tile};
use crate::puzzle::Board;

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
        self.count_sequences(&Query::new(from, to))
    }

    /// How many [`sequences`](Self::sequences) a query has. It fails if the budget runs out.
    pub fn count_sequences(&mut self, query: &Query) -> Result<BigUint> {
        let target = query.checked_target(&self.puzzle)?;
        let problem = self.problem_for(query.from, &target)?;
        let Some(first) = self.first_to_list(&problem, query)? else {
            return Ok(BigUint::ZERO);
        };
        if query.extra == 0 && !query.is_canonical {
            return Ok(self.count_by_layers(&problem, first.len())?);
        }
        let mut listing = Listing::new(self, problem, query, first);
        let mut count = BigUint::ZERO;
        while listing.next(self)?.is_some() {
            count += 1u8;
        }
        Ok(count)
    }

    fn count_by_layers(&mut self, problem: &Problem, length: usize) -> Result<BigUint, Stop> {
        let moves = self.puzzle.perms();
        let mut layer = Layer {
            paths: HashMap::from([(problem.from.clone(), BigUint::from(1u8))]),
            lease: self.resources.ledger.empty_lease(),
        };
        for moves_left in (0..length).rev() {
            layer = self.next_layer(problem, &layer, &moves, moves_left)?;
        }
        Ok(layer.paths.into_values().sum())
    }

    /// The children of a layer that are `moves_left` from the target.
    fn next_layer(
        &mut self,
        problem: &Problem,
        layer: &Layer,
        moves: &[Perm],
        moves_left: usize,
    ) -> Result<Layer, Stop> {
        let mut next = Layer {
            paths: HashMap::new(),
            lease: self.resources.ledger.empty_lease(),
        };
        let only = moves_left..=moves_left;
        for (board, paths) in &layer.paths {
            self.resources.clock.check()?;
            for child in moves.iter().map(|perm| perm.apply(board)) {
                if let Some(known) = next.paths.get_mut(&child) {
                    *known += paths;
                } else if self.distance(problem, &child, only.clone())?.is_some() {
                    let digits = paths.bits() as usize / 8;
                    next.lease.grow(BYTES_PER_ENTRY + child.len() + digits)?;
                    next.paths.insert(child, paths.clone());
                }
            }
        }
        Ok(next)
    }
}
