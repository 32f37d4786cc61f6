//! Solving in stages, as Thistlethwaite solved the cube.
//!
//! A stage uses the moves of one subgroup of a chain, to reach a board that the next subgroup's moves can
//! finish. Those moves keep each tile within an orbit. So the tiles of one orbit count as identical,
//! and the stage is a small puzzle of its own, which the exact search solves.
//!
//! Orbits do not show everything: two faces of a cube make only a sixth of the orders of their
//! corners. So the next subgroup's stabiliser chain checks each result, and after a miss the stage is tried again
//! from a few random moves away. The same detours, from a random stage on, then look for a shorter path.

use fastrand::Rng;

use super::best::Best;
use super::subgroups::{Subgroup, chosen, subgroup_chain};
use crate::budget::Resources;
use crate::error::Stop;
use crate::group::Chain;
use crate::perm::{MoveIndex, Perm, Tile, moving_cells, orbits};
use crate::puzzle::{Puzzle, PuzzleBuilder};
use crate::solve::exact::{Choice, Method};
use crate::solve::memory::{Holder, Kind};

/// A stage that misses this often has orbits that say too little.
const MOST_TRIES: usize = 4096;

pub(super) struct Stages {
    moves: Vec<Perm>,
    stages: Vec<Stage>,
    /// The shortest path yet for the board in hand, stage by stage.
    legs: Vec<Leg>,
    random: Rng,
}

struct Stage {
    /// Its own moves, by their indices in the whole puzzle.
    moves: Vec<MoveIndex>,
    /// The cells that they move, which are the cells of `puzzle`.
    cells: Vec<usize>,
    /// By tile of the whole puzzle: what it counts as here.
    colours: Vec<Tile>,
    /// Its start is the stage's target.
    puzzle: Puzzle,
    /// `None` until it is needed.
    method: Option<Box<dyn Method>>,
    next_group: Chain,
}

/// The board before a stage, and the stage's moves.
type Leg = (Perm, Vec<MoveIndex>);

impl Stages {
    /// `None` if the moves make no such chain.
    pub(super) fn new(
        moves: Vec<Perm>,
        easy_step: f64,
        resources: &Resources,
    ) -> Result<Option<Self>, Stop> {
        let Some(subgroups) = subgroup_chain(&moves, easy_step, resources)? else {
            return Ok(None);
        };
        let move_sets: Vec<Vec<MoveIndex>> = subgroups
            .iter()
            .map(|subgroup| subgroup.moves.clone())
            .collect();
        let steps = move_sets.into_iter().zip(subgroups.into_iter().skip(1));
        Ok(Some(Self {
            stages: steps
                .map(|(own, next)| Stage::new(own, next, &moves))
                .collect(),
            moves,
            legs: Vec::new(),
            random: Rng::with_seed(0),
        }))
    }

    pub(super) fn forget_path(&mut self) {
        self.legs.clear();
    }

    /// That of its shortest path for the board in hand, once it has one.
    pub(super) fn length(&self) -> Option<usize> {
        let lengths = self.legs.iter().map(|(_, moves)| moves.len());
        lengths.reduce(|sum, length| sum + length)
    }

    /// Does what the best sequence does, by stages, and says whether they arrived.
    pub(super) fn solve(&mut self, best: &mut Best, resources: &Resources) -> Result<bool, Stop> {
        let board = best.effect(&resources.clock)?.inverse();
        let Some(legs) = self.finish(board, 0, 0, usize::MAX, resources)? else {
            return Ok(false);
        };
        self.legs = legs;
        self.offer(best)?;
        Ok(true)
    }

    /// Looks for shorter paths than that. It returns only if there is no other path to try.
    pub(super) fn try_detours(
        &mut self,
        best: &mut Best,
        resources: &Resources,
    ) -> Result<(), Stop> {
        // The last stage is exact, so a detour in it cannot help.
        while self.legs.len() > 1 && best.gap() > 0 {
            let first = self.random.usize(..self.legs.len() - 1);
            let length = self.legs[first..]
                .iter()
                .map(|(_, moves)| moves.len())
                .sum();
            let detour = self.random.usize(1..=3);
            let board = self.legs[first].0.clone();
            if let Some(other) = self.finish(board, first, detour, length, resources)? {
                self.legs.splice(first.., other);
                self.offer(best)?;
            }
        }
        Ok(())
    }

    fn offer(&self, best: &mut Best) -> Result<usize, Stop> {
        let moves = self.legs.iter().flat_map(|(_, moves)| moves);
        best.offer(&moves.copied().collect::<Vec<_>>())
    }

    pub(super) fn bytes(&self, kind: Kind) -> usize {
        let of_stage = |stage: &Stage| match kind {
            Kind::BestEffort => stage.next_group.bytes(),
            _ => stage.method.bytes(kind),
        };
        self.stages.iter().map(of_stage).sum()
    }

    pub(super) fn release_searches(&mut self) {
        for stage in &mut self.stages {
            stage.method.release(Kind::Search);
        }
    }

    /// The stages from `first` on, in at most `max_moves`, beginning with `detour` random moves.
    fn finish(
        &mut self,
        mut board: Perm,
        first: usize,
        mut detour: usize,
        mut max_moves: usize,
        resources: &Resources,
    ) -> Result<Option<Vec<Leg>>, Stop> {
        let mut legs = Vec::new();
        for number in first..self.stages.len() {
            let Some((moves, after)) = self.pass(number, &board, detour, max_moves, resources)?
            else {
                return Ok(None);
            };
            detour = 0;
            max_moves -= moves.len();
            legs.push((std::mem::replace(&mut board, after), moves));
        }
        Ok(Some(legs))
    }

    /// One stage's moves, and the board after them.
    fn pass(
        &mut self,
        number: usize,
        board: &Perm,
        least_detour: usize,
        max_moves: usize,
        resources: &Resources,
    ) -> Result<Option<(Vec<MoveIndex>, Perm)>, Stop> {
        let stage = &mut self.stages[number];
        let play = |moves: &[MoveIndex]| {
            moves.iter().fold(board.clone(), |board, &index| {
                board.then(&self.moves[index])
            })
        };
        for tries in 1..=MOST_TRIES {
            resources.tick();
            // Longer detours are needed once the short ones have been used up.
            let detour = least_detour.max(tries.ilog2() as usize);
            let random_move = |_| stage.moves[self.random.usize(..stage.moves.len())];
            let mut moves: Vec<MoveIndex> = (0..detour.min(max_moves)).map(random_move).collect();
            let Some(rest) = stage.solve(&play(&moves), max_moves - moves.len(), resources)? else {
                return Ok(None);
            };
            moves.extend(rest);
            let after = play(&moves);
            if stage.next_group.contains(&after) {
                return Ok(Some((moves, after)));
            }
        }
        Ok(None)
    }
}

impl Stage {
    fn new(own_moves: Vec<MoveIndex>, next: Subgroup, moves: &[Perm]) -> Self {
        let cells = moving_cells(moves[0].len(), &chosen(&own_moves, moves));
        let restricted = |&index: &MoveIndex| moves[index].restricted_to(&cells);
        let next_moves: Vec<Perm> = next.moves.iter().map(restricted).collect();
        // A tile is named after its home, so it takes the colour of that cell's orbit.
        let mut colours = vec![0; moves[0].len()];
        for (colour, orbit) in orbits(cells.len(), &next_moves).iter().enumerate() {
            for &place in orbit {
                colours[cells[place]] = colour as Tile;
            }
        }
        let target: Vec<Tile> = cells.iter().map(|&cell| colours[cell]).collect();
        let perms: Vec<Perm> = own_moves.iter().map(restricted).collect();
        Self {
            puzzle: PuzzleBuilder::unnamed(&target, &perms),
            moves: own_moves,
            cells,
            colours,
            method: None,
            next_group: next.chain,
        }
    }

    /// The fewest of its moves that put every tile in its orbit, if they are few enough.
    fn solve(
        &mut self,
        board: &Perm,
        max_moves: usize,
        resources: &Resources,
    ) -> Result<Option<Vec<MoveIndex>>, Stop> {
        let from: Vec<Tile> = self
            .cells
            .iter()
            .map(|&cell| self.colours[board.image(cell)])
            .collect();
        let method = match &mut self.method {
            Some(method) => method,
            empty => {
                empty.insert(Choice::best_for(&self.puzzle).start(&self.puzzle, &resources.ledger)?)
            }
        };
        resources.clock.check()?;
        let to = &self.puzzle.start().cells;
        let moves = method
            .first_shortest(&from, to, 0..=max_moves, resources)?
            .found();
        Ok(moves.map(|moves| moves.into_iter().map(|own| self.moves[own]).collect()))
    }
}
