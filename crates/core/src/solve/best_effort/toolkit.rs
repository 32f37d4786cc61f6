//! The tools of a best effort. Each one's tables are made when it first needs them, and then kept
//! for later boards.

use std::sync::Arc;
use std::time::Duration;

use super::beam::{Beams, Ending, Limits, new_beams};
use super::best::Best;
use super::finishing::Finishing;
use super::heuristic;
use super::shorten::Shortener;
use super::simplify::Simplifier;
use super::stages::Stages;
use crate::budget::Resources;
use crate::error::Stop;
use crate::perm::Tile;
use crate::puzzle::Puzzle;
use crate::solve::memory::{Holder, Kind};
use crate::solve::pieces::Pieces;

/// The index of a ball of this many boards stays in the cache.
const BALL_SIZE: usize = 1 << 17;
/// The exact search takes some hundredths of a second on a puzzle of this many boards.
const EASY_STEP: f64 = 1e12;
/// Finishing one skeleton is planned to take a sixteenth of a turn.
const FINISHES_PER_TURN: u32 = 16;
/// A tool's first run may take a quarter of the time that is left, however short its turn, since it
/// shows nothing until it ends. A tool that needs more retires.
const FIRST_RUNS_IN_TIME_LEFT: u32 = 4;
/// A beam that fills the memory cannot use a long turn, and would only repeat itself.
const MOST_RUNS_PER_TURN: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Beam(heuristic::Kind),
    Stages,
    FinishAgain,
    Shorten,
}

impl Tool {
    /// Those whose tables are quickest to make come first.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let beams = heuristic::Kind::ALL.map(Self::Beam).into_iter();
        beams.chain([Self::Stages, Self::FinishAgain, Self::Shorten])
    }

    /// Whether it looks for a path of its own, and does not work on another's.
    pub(crate) fn is_finder(self) -> bool {
        matches!(self, Self::Beam(_) | Self::Stages)
    }
}

/// How a tool's turn ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    /// It made a whole sequence, or a near miss that would have about this length.
    Found(usize),
    /// It made none, or only improved on another's.
    Played,
    /// It has nothing more to try on this board.
    Retired,
}

impl Turn {
    fn with_least(lengths: impl IntoIterator<Item = usize>) -> Self {
        lengths.into_iter().min().map_or(Self::Played, Self::Found)
    }
}

pub(crate) struct Toolkit {
    puzzle: Puzzle,
    pieces: Pieces,
    simplifier: Arc<Simplifier>,
    /// Tests shrink these two, or a small puzzle would be all ball and one stage.
    pub(super) ball_size: usize,
    pub(super) easy_step: f64,
    finishing: Option<Finishing>,
    beams: Option<Box<dyn Beams>>,
    /// `None` inside if the puzzle has none.
    stages: Option<Option<Stages>>,
    shortener: Option<Shortener>,
    /// Whether the board in hand has had its first answer.
    has_answered: bool,
}

impl Toolkit {
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        let moves = puzzle.perms();
        Self {
            puzzle: puzzle.clone(),
            pieces: Pieces::new(&moves),
            simplifier: Arc::new(Simplifier::new(&moves)),
            ball_size: BALL_SIZE,
            easy_step: EASY_STEP,
            finishing: None,
            beams: None,
            stages: None,
            shortener: None,
            has_answered: false,
        }
    }

    /// Forgets the last board. It is `None` if the two boards have different pieces, so that the
    /// one cannot become the other.
    pub(crate) fn begin(&mut self, boards: [&[Tile]; 2], resources: &Resources) -> Option<Best> {
        self.has_answered = false;
        self.beams.iter_mut().for_each(|beams| beams.forget_runs());
        self.stages
            .iter_mut()
            .flatten()
            .for_each(Stages::forget_path);
        let boards = self.pieces.renamed(boards)?;
        Some(Best::new(
            &self.puzzle,
            boards,
            self.simplifier.clone(),
            resources,
        ))
    }

    /// Offers a first answer, and says whether the target is in reach.
    pub(crate) fn answer_first(
        &mut self,
        best: &mut Best,
        resources: &Resources,
    ) -> Result<bool, Stop> {
        let finishing = get_or_make(&mut self.finishing, || {
            Finishing::new(
                &self.puzzle.perms(),
                &self.pieces,
                &self.simplifier,
                resources,
            )
        })?;
        self.has_answered = finishing.answer_first(&self.pieces, best, resources)?;
        Ok(self.has_answered)
    }

    /// Makes the tables that a tool cannot begin without, and says whether it suits the puzzle.
    pub(crate) fn prepare(
        &mut self,
        tool: Tool,
        best: &Best,
        resources: &Resources,
    ) -> Result<bool, Stop> {
        match tool {
            Tool::Beam(kind) => {
                let make = || new_beams(&self.puzzle, &self.pieces, self.ball_size, resources);
                get_or_make(&mut self.beams, make)?.prepare(kind, [&best.from, &best.to], resources)
            }
            Tool::Stages => {
                let make = || Stages::new(self.puzzle.perms(), self.easy_step, resources);
                Ok(best.moves().is_some() && get_or_make(&mut self.stages, make)?.is_some())
            }
            Tool::FinishAgain => Ok(self.has_answered),
            Tool::Shorten => Ok(true),
        }
    }

    /// Runs a prepared tool until the clock of `turn` stops it. A first run, and the finishing of a
    /// near miss, go by the clock of `whole`.
    pub(crate) fn run(
        &mut self,
        tool: Tool,
        best: &mut Best,
        turn: &Resources,
        whole: &Resources,
    ) -> Turn {
        let first_run = &whole.within(
            whole
                .clock
                .time_left()
                .map(|it| it / FIRST_RUNS_IN_TIME_LEFT),
        );
        let slice = turn.clock.time_left().unwrap_or_default();
        let time_to_finish = slice / FINISHES_PER_TURN;
        match tool {
            Tool::Beam(kind) => {
                let mut lengths = Vec::new();
                if !self.beams().has_run(kind) {
                    lengths.extend(self.run_beam(kind, time_to_finish, best, first_run, whole));
                }
                if !self.beams().has_run(kind) {
                    return Turn::Retired;
                }
                // A run that is shorter than the last ends early, and leaves time for a better one.
                for _ in 0..MOST_RUNS_PER_TURN {
                    if turn.clock.time_left().is_none_or(|left| left > slice / 3) {
                        lengths.extend(self.run_beam(kind, time_to_finish, best, turn, whole));
                    }
                }
                Turn::with_least(lengths)
            }
            Tool::Stages => {
                let stages = self
                    .stages
                    .iter_mut()
                    .flatten()
                    .next()
                    .expect("they are prepared");
                let has_path =
                    stages.length().is_some() || stages.solve(best, first_run) == Ok(true);
                match has_path && stages.try_detours(best, turn).is_err() {
                    true => Turn::with_least(stages.length()),
                    false => Turn::Retired,
                }
            }
            Tool::FinishAgain => {
                let finishing = self.finishing.as_mut().expect("it gave the first answer");
                Turn::with_least(std::iter::from_fn(|| {
                    finishing.finish_again(time_to_finish, best, turn).ok()
                }))
            }
            Tool::Shorten => {
                let make = || Shortener::new(self.puzzle.perms(), turn);
                // What it gained before the time or the memory ran out has been offered.
                get_or_make(&mut self.shortener, make)
                    .and_then(|it| it.shorten(best, turn))
                    .ok();
                Turn::Played
            }
        }
    }

    fn beams(&mut self) -> &mut dyn Beams {
        self.beams.as_deref_mut().expect("they are prepared")
    }

    /// One run, and the length that it comes to if the time and the memory allow.
    fn run_beam(
        &mut self,
        kind: heuristic::Kind,
        time_to_finish: Duration,
        best: &mut Best,
        resources: &Resources,
        whole: &Resources,
    ) -> Option<usize> {
        let finishing = self.finishing.as_ref().filter(|_| self.has_answered);
        let limits = Limits {
            best_length: best.length(),
            moves_per_piece: finishing.and_then(|it| it.moves_per_piece),
        };
        match (
            self.beams().search(kind, limits, resources),
            &mut self.finishing,
        ) {
            (Ending::Arrived(moves), Some(finishing)) => {
                finishing.offer_reordered(moves, best, whole).ok()
            }
            (Ending::Arrived(moves), None) => best.offer(&moves).ok(),
            (Ending::Missed(paths), finishing) => finishing
                .as_mut()?
                .finish_best_of(paths, time_to_finish, best, whole)
                .ok(),
        }
    }
}

fn get_or_make<T>(
    slot: &mut Option<T>,
    make: impl FnOnce() -> Result<T, Stop>,
) -> Result<&mut T, Stop> {
    Ok(match slot {
        Some(made) => made,
        empty => empty.insert(make()?),
    })
}

impl Holder for Toolkit {
    fn bytes(&self, kind: Kind) -> usize {
        let stages = self.stages.iter().flatten().map(|it| it.bytes(kind));
        let others: usize = match kind {
            Kind::Search => self.shortener.iter().map(Shortener::bytes).sum(),
            Kind::BestEffort => {
                let beams = self.beams.iter().map(|it| it.bytes());
                beams
                    .chain(self.finishing.iter().map(Finishing::bytes))
                    .sum()
            }
            _ => 0,
        };
        stages.sum::<usize>() + others
    }

    fn release(&mut self, kind: Kind) {
        match kind {
            Kind::Search => {
                self.shortener = None;
                self.stages
                    .iter_mut()
                    .flatten()
                    .for_each(Stages::release_searches);
            }
            Kind::BestEffort => {
                self.finishing = None;
                self.beams = None;
                self.stages = None;
            }
            _ => {}
        }
    }
}
