//! What the beams keep from one run to the next: their ball, their heuristics, and their pace.
//!
//! The first run under a heuristic is as narrow as can be. It shows how many levels a run takes and
//! what a board costs, so each later run can take whatever width fills its time.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use super::pace::{Trial, Width};
use super::run::{Ending, Limits, Run};
use crate::budget::Resources;
use crate::error::Stop;
use crate::perm::vector::Backend;
use crate::perm::{Perm, Tile};
use crate::puzzle::Puzzle;
use crate::search::{Ball, MoveSet, learn_quickly, pack, with_width};
use crate::solve::best_effort::heuristic::{Heuristic, Kind, Misplaced};
use crate::solve::exact::bytes_of;
use crate::solve::pieces::Pieces;

/// The share of its time that a run is planned to take. The rest is for finishing it.
const PLANNED_SHARE: f64 = 0.95;

pub(crate) trait Beams: Send + Sync {
    /// Makes what a heuristic needs for these boards, and says whether the puzzle has one of its kind.
    fn prepare(
        &mut self,
        kind: Kind,
        boards: [&[Tile]; 2],
        resources: &Resources,
    ) -> Result<bool, Stop>;

    /// One run, under a heuristic that is prepared.
    fn search(&mut self, kind: Kind, limits: Limits, resources: &Resources) -> Ending;

    /// Whether a run under this heuristic has ended before its time was up.
    fn has_run(&self, kind: Kind) -> bool;

    /// Forgets those runs, before another board.
    fn forget_runs(&mut self);

    /// The memory of the ball and the heuristics.
    fn bytes(&self) -> usize;
}

/// The ball around the target stops growing at about `ball_size` boards.
pub(crate) fn new_beams(
    puzzle: &Puzzle,
    pieces: &Pieces,
    ball_size: usize,
    resources: &Resources,
) -> Result<Box<dyn Beams>, Stop> {
    resources.clock.check()?;
    let moves = puzzle.perms();
    let inverses: Vec<Perm> = moves.iter().map(Perm::inverse).collect();
    with_width!(puzzle.cells(), |N| {
        let learnt =
            |moves| learn_quickly(moves, usize::MAX, Backend::fastest(), &resources.ledger);
        Ok(Box::new(Searcher::<N> {
            moves: learnt(&moves)?,
            inverses: learnt(&inverses)?,
            puzzle: puzzle.clone(),
            pieces: pieces.clone(),
            ball_size,
            aim: None,
            start: [0; N],
            trials: HashMap::new(),
        }))
    })
}

struct Searcher<const N: usize> {
    puzzle: Puzzle,
    pieces: Pieces,
    moves: Arc<MoveSet<N>>,
    inverses: Arc<MoveSet<N>>,
    ball_size: usize,
    aim: Option<Aim<N>>,
    /// The board in hand, after any renaming.
    start: [u8; N],
    trials: HashMap<Kind, Trial>,
}

/// What serves one target. With distinct tiles, renaming makes every target the identity.
struct Aim<const N: usize> {
    ball: Ball<N>,
    misplaced: Misplaced<N>,
    /// `None` inside for a kind that the puzzle does not have.
    heuristics: HashMap<Kind, Option<Box<dyn Heuristic<N>>>>,
}

impl<const N: usize> Searcher<N> {
    fn aim_at(&self, target: &[Tile], resources: &Resources) -> Result<Aim<N>, Stop> {
        let room = resources.ledger.room_for_tables() / 16 / Ball::<N>::BYTES_PER_BOARD as u64;
        let most_boards = (self.ball_size as f64).min(room as f64);
        let mut ball = Ball::new(pack(target), self.inverses.clone(), &resources.ledger)?;
        while !ball.is_complete()
            && ball.len() as f64 + ball.expected_level(ball.radius() + 1) <= most_boards
        {
            ball.grow(&resources.clock)?;
        }
        Ok(Aim {
            ball,
            misplaced: Misplaced::new(target, &self.puzzle.perms(), &self.pieces),
            heuristics: HashMap::new(),
        })
    }
}

impl<const N: usize> Beams for Searcher<N> {
    fn prepare(
        &mut self,
        kind: Kind,
        [from, to]: [&[Tile]; 2],
        resources: &Resources,
    ) -> Result<bool, Stop> {
        let identity = Perm::identity(to.len());
        let (start, target) = match self.puzzle.has_distinct_tiles() {
            true => (pack(&Perm::between(to, from)), &identity[..]),
            false => (pack(from), to),
        };
        self.start = start;
        let aim = match self
            .aim
            .take()
            .filter(|aim| *aim.ball.root() == pack(target))
        {
            Some(aim) => aim,
            None => self.aim_at(target, resources)?,
        };
        let heuristic = match self.aim.insert(aim).heuristics.entry(kind) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(room) => {
                room.insert(kind.toward(target, &self.puzzle, &self.pieces, resources)?)
            }
        };
        heuristic.iter_mut().for_each(|it| it.set_start(&start));
        Ok(heuristic.is_some())
    }

    fn search(&mut self, kind: Kind, limits: Limits, resources: &Resources) -> Ending {
        let aim = self.aim.as_mut().expect("the beams are prepared");
        let heuristic = aim.heuristics.get_mut(&kind).and_then(Option::as_mut);
        let width = match self.trials.get(&kind).zip(resources.clock.time_left()) {
            Some((&trial, time)) => {
                let levels = trial
                    .levels
                    .min(limits.best_length.saturating_sub(aim.ball.radius()));
                Width::ToFill(time.mul_f64(PLANNED_SHARE), Trial { levels, ..trial })
            }
            None => Width::Narrowest,
        };
        let mut run = Run {
            moves: &self.moves,
            ball: &aim.ball,
            heuristic: heuristic.expect("the heuristic is prepared").as_mut(),
            misplaced: &aim.misplaced,
            width,
            cells: self.puzzle.cells(),
            limits,
            resources,
        };
        let (ending, trial) = run.search(&self.start);
        self.trials.extend(trial.map(|trial| (kind, trial)));
        ending
    }

    fn has_run(&self, kind: Kind) -> bool {
        self.trials.contains_key(&kind)
    }

    fn forget_runs(&mut self) {
        self.trials.clear();
    }

    fn bytes(&self) -> usize {
        let of_aim = |aim: &Aim<N>| {
            let heuristics = aim.heuristics.values().flatten();
            bytes_of(&aim.ball) + heuristics.map(|it| it.bytes()).sum::<usize>()
        };
        self.aim.as_ref().map_or(0, of_aim)
    }
}
