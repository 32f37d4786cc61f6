//! Solving any board by the words of a stabiliser chain.

use super::table::WordTable;
use crate::budget::Resources;
use crate::error::Stop;
use crate::group::ChainBuilder;
use crate::perm::{MoveIndex, Perm, Tile};
use crate::puzzle::PuzzleBuilder;
use crate::solve::reachability::Reachability;

/// Rounds of shorter words between one answer and the next.
const ROUNDS_PER_ANSWER: usize = 4;
/// An answer that is too long for the memory is tried this often, each time with shorter words.
const CHANCES_TO_FIT: usize = 256;

pub(crate) struct ChainWords {
    moves: Vec<Perm>,
    /// The last board's tiles in order, and the proofs that serve boards of those tiles.
    proofs: Option<(Vec<Tile>, Reachability)>,
    /// It is not made for a board that is out of reach.
    table: Option<WordTable>,
}

impl ChainWords {
    pub(crate) fn new(moves: &[Perm]) -> Self {
        Self {
            moves: moves.into(),
            proofs: None,
            table: None,
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.table.as_ref().map_or(0, WordTable::bytes)
    }

    /// A sequence from one board to another of the same tiles. It is `None` if there is none.
    pub(crate) fn solve(
        &mut self,
        [from, to]: [&[Tile]; 2],
        resources: &Resources,
    ) -> Result<Option<Vec<MoveIndex>>, Stop> {
        if from == to {
            return Ok(Some(Vec::new()));
        }
        let mut tiles = to.to_vec();
        tiles.sort_unstable();
        self.proofs.take_if(|(known, _)| *known != tiles);
        let new_proofs = || {
            (
                tiles,
                Reachability::new(&PuzzleBuilder::unnamed(to, &self.moves)),
            )
        };
        let (_, proofs) = self.proofs.get_or_insert_with(new_proofs);
        let Some(element) = proofs.element(from, to, resources)? else {
            return Ok(None);
        };
        for _ in 0..CHANCES_TO_FIT {
            match self.table(resources)?.solve(&element.inverse(), resources) {
                Err(stop) if stop.is_for_memory() => self.improve(resources)?,
                moves => return moves.map(Some),
            }
        }
        Err(Stop::Memory)
    }

    pub(crate) fn improve(&mut self, resources: &Resources) -> Result<(), Stop> {
        let table = self.table(resources)?;
        (0..ROUNDS_PER_ANSWER).try_for_each(|_| table.improve(resources))
    }

    fn table(&mut self, resources: &Resources) -> Result<&mut WordTable, Stop> {
        Ok(match &mut self.table {
            Some(table) => table,
            empty => {
                let chain = ChainBuilder::new(self.moves.clone()).into_chain(resources)?;
                empty.insert(WordTable::new(&self.moves, &chain, resources)?)
            }
        })
    }
}
