//! Finishing any sequence: by 3-cycles as far as the puzzle has them, and by the chain's words for
//! the rest. The quotient is a puzzle like any other, so it has a finisher of its own.

use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;

use super::find::three_cycles;
use super::insert::{Inserter, lookups_for};
use super::quotient::Quotient;
use super::table::CycleTable;
use crate::budget::Resources;
use crate::error::Stop;
use crate::perm::{MoveIndex, Perm, Tile};
use crate::puzzle::{Puzzle, PuzzleBuilder};
use crate::solve::best_effort::best::replay;
use crate::solve::best_effort::simplify::Simplifier;
use crate::solve::best_effort::words::{ChainWords, Reversible, Spellings};
use crate::solve::pieces::Pieces;

/// What the search for 3-cycles holds at most, for each cell: some thousands of words and inverses.
const SEARCH_BYTES_PER_CELL: usize = 16 << 10;

pub(crate) enum Finisher {
    ByCycles(Box<Cycles>),
    ByWords(Box<ChainWords>),
}

pub(crate) struct Cycles {
    puzzle: Puzzle,
    pieces: Pieces,
    simplifier: Arc<Simplifier>,
    table: CycleTable,
    quotient: Quotient,
    of_quotient: Finisher,
    random: Rng,
}

impl Finisher {
    pub(in super::super) fn new(
        pieces: Pieces,
        simplifier: Arc<Simplifier>,
        moves: &[Perm],
        resources: &Resources,
    ) -> Result<Self, Stop> {
        let cells = moves[0].len();
        let lease = resources.ledger.lease(cells * SEARCH_BYTES_PER_CELL)?;
        let mut spellings = Spellings::new(moves, &resources.ledger);
        let reversible = Reversible::moves(&mut spellings, &resources.clock)?;
        let mut cycles = three_cycles(&pieces, &reversible, &mut spellings, resources)?;
        let mut quotient = Quotient::whole(cells);
        cycles.retain(|words| quotient.divide_by(&words[0].perm, &pieces, moves));
        drop(lease);
        if cycles.is_empty() {
            return Ok(Self::ByWords(Box::new(ChainWords::new(moves))));
        }
        let table = CycleTable::new(
            cycles,
            &pieces,
            &reversible,
            &spellings,
            &simplifier,
            resources,
        )?;
        let smaller: Vec<Perm> = moves.iter().map(|perm| quotient.move_of(perm)).collect();
        let their_simplifier = Arc::new(Simplifier::new(&smaller));
        Ok(Self::ByCycles(Box::new(Cycles {
            puzzle: PuzzleBuilder::unnamed(&Perm::identity(cells), moves),
            of_quotient: Self::new(Pieces::new(&smaller), their_simplifier, &smaller, resources)?,
            pieces,
            simplifier,
            table,
            quotient,
            random: Rng::with_seed(0),
        })))
    }

    pub(crate) fn bytes(&self) -> usize {
        match self {
            Self::ByCycles(cycles) => cycles.table.bytes() + cycles.of_quotient.bytes(),
            Self::ByWords(words) => words.bytes(),
        }
    }

    /// A sequence from one board to the other. It is `None` if there is none. Here and below, `time`
    /// is about how long to spend on the choice of 3-cycles, and is no limit.
    pub(crate) fn solve(
        &mut self,
        boards: [&[Tile]; 2],
        time: Duration,
        resources: &Resources,
    ) -> Result<Option<Vec<MoveIndex>>, Stop> {
        let cycles = match self {
            Self::ByCycles(cycles) => cycles,
            Self::ByWords(words) => return words.solve(boards, resources),
        };
        let Some([from, to]) = cycles.pieces.renamed(boards) else {
            return Ok(None);
        };
        match cycles.settle_quotient(Vec::new(), [&from, &to], resources)? {
            Some(skeleton) => cycles.mend(skeleton, &to, time, resources).map(Some),
            None => Ok(None),
        }
    }

    /// Works for a moment on shorter words, for later answers.
    pub(crate) fn improve(&mut self, resources: &Resources) -> Result<(), Stop> {
        match self {
            Self::ByCycles(cycles) => {
                cycles.table.grow(resources)?;
                cycles.of_quotient.improve(resources)
            }
            Self::ByWords(words) => words.improve(resources),
        }
    }
}

/// A sequence that leaves only what 3-cycles can mend.
#[derive(Clone)]
pub(crate) struct Skeleton {
    pub(crate) moves: Vec<MoveIndex>,
    /// The board after them.
    end: Box<[Tile]>,
    /// How many pieces are wrong there.
    pub(crate) misplaced: usize,
}

impl Cycles {
    /// Makes a skeleton of any moves, by adding those that solve the quotient. It is `None` if the
    /// target is out of reach. The boards must be [`Pieces::renamed`].
    pub(crate) fn settle_quotient(
        &mut self,
        mut moves: Vec<MoveIndex>,
        [from, to]: [&[Tile]; 2],
        resources: &Resources,
    ) -> Result<Option<Skeleton>, Stop> {
        let board = replay(&self.puzzle, from, &moves, &resources.clock)?;
        let Some([reached, wanted]) = self.quotient.boards([&board, to]) else {
            return Ok(None);
        };
        let Some(more) = self
            .of_quotient
            .solve([&reached, &wanted], Duration::ZERO, resources)?
        else {
            return Ok(None);
        };
        let end = replay(&self.puzzle, &board, &more, &resources.clock)?;
        moves.extend(more);
        Ok(Some(Skeleton {
            misplaced: self.pieces.misplaced(&end, to).count(),
            moves,
            end,
        }))
    }

    /// Inserts 3-cycles until the skeleton arrives.
    pub(crate) fn mend(
        &mut self,
        skeleton: Skeleton,
        target: &[Tile],
        time: Duration,
        resources: &Resources,
    ) -> Result<Vec<MoveIndex>, Stop> {
        let mut inserter = Inserter {
            moves: &self.puzzle.perms(),
            pieces: &self.pieces,
            quotient: &self.quotient,
            table: &mut self.table,
            simplifier: &self.simplifier,
            random: &mut self.random,
            target,
            lookups: lookups_for(time, skeleton.misplaced),
        };
        inserter.mend(skeleton.moves, skeleton.end, resources)
    }
}
