//! The choices of a beam on one course: how to descend its rungs, and how wide to be.
//!
//! The descents take turns on the board in hand, each with twice the width of the last, until one
//! arrives. The others then get a try at that width. The one that gave the shortest sequence is
//! used for the wide runs, which take whatever width fills their time.

use std::ops::Range;
use std::sync::Arc;

use super::pace::{NARROWEST, Trial, Width};
use super::run::{Descent, Run};
use crate::budget::Resources;
use crate::error::Stop;
use crate::perm::vector::Backend;
use crate::perm::{MoveIndex, Perm, Tile};
use crate::puzzle::{Puzzle, PuzzleBuilder};
use crate::search::{Ball, MoveSet, learn_quickly, pack, with_width};
use crate::solve::best_effort::best::Best;
use crate::solve::best_effort::guide::{Guidance, Guide, GuideMaker};
use crate::solve::exact::bytes_of;

const FIRST_WIDTH: usize = 4 * NARROWEST;
/// A beam that is stuck so often is 65,536 wide by then, and of no use on the puzzle.
const MOST_FAILURES: usize = 8;
const DESCENTS: [Descent; 4] = [
    Descent::Lagging(0),
    Descent::Lagging(-1),
    Descent::Lagging(1),
    Descent::WhenStalled,
];
/// The share of its time that a run is planned to take.
const PLANNED_SHARE: f64 = 0.97;

/// Under which guide a beam runs, and from which end. The two ends have different traps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Course {
    pub(crate) guidance: Guidance,
    pub(crate) is_backward: bool,
}

impl Course {
    pub(crate) fn forward(guidance: Guidance) -> Self {
        Self {
            guidance,
            is_backward: false,
        }
    }

    pub(crate) fn backward(guidance: Guidance) -> Self {
        Self {
            guidance,
            is_backward: true,
        }
    }
}

pub(crate) trait Beam: Send + Sync {
    /// Tries narrow runs. Asked again, it goes on where it stopped.
    fn try_narrow(
        &mut self,
        from: &[Tile],
        to: &[Tile],
        best: &mut Best,
        resources: &Resources,
    ) -> Result<(), Stop>;

    /// The fewest levels in which a run has arrived, if one has.
    fn levels(&self) -> Option<usize>;

    /// Runs again on the same board, as wide as the clock allows.
    fn widen(&mut self, best: &mut Best, resources: &Resources) -> Result<(), Stop>;

    /// Looks for a shorter way across one stretch of the best sequence, as wide as the clock allows.
    /// The stretch is given as shares of the whole. It needs distinct tiles.
    fn redo_stretch(
        &self,
        shares: Range<f64>,
        best: &mut Best,
        resources: &Resources,
    ) -> Result<(), Stop>;

    /// Forgets those runs, before another board.
    fn forget_runs(&mut self);

    /// The memory of the ball and the guide that it keeps for the target.
    fn bytes(&self) -> usize;
}

/// The ball around the target stops growing at about `ball_size` boards. It is `None` if the puzzle
/// has no guide of this kind.
pub(crate) fn new_beam(
    puzzle: &Puzzle,
    course: Course,
    ball_size: usize,
    resources: &Resources,
) -> Result<Option<Box<dyn Beam>>, Stop> {
    let mut puzzle = puzzle.clone();
    if course.is_backward {
        let inverses: Vec<Perm> = puzzle.perms().iter().map(Perm::inverse).collect();
        puzzle = PuzzleBuilder::unnamed(&puzzle.start().cells, &inverses);
    }
    let Some(maker) = GuideMaker::new(&puzzle, course.guidance, resources)? else {
        return Ok(None);
    };
    with_width!(puzzle.cells(), |N| {
        let tuner = Tuner::<N>::new(&puzzle, course, maker, ball_size, resources)?;
        Ok(Some(Box::new(tuner)))
    })
}

struct Tuner<const N: usize> {
    /// Going backward, its moves are the inverses of the real ones.
    puzzle: Puzzle,
    course: Course,
    moves: Arc<MoveSet<N>>,
    inverses: Arc<MoveSet<N>>,
    maker: GuideMaker,
    ball_size: usize,
    aim: Option<Aim<N>>,
    /// The board in hand, after any renaming.
    start: [u8; N],
    /// How many runs from it have got stuck, before any arrived.
    failures: usize,
    choice: Option<Choice>,
}

/// What serves one target. With distinct tiles, renaming makes every target the identity.
struct Aim<const N: usize> {
    ball: Ball<N>,
    guide: Guide,
}

/// The best descent for the board in hand.
#[derive(Clone, Copy)]
struct Choice {
    descent: Descent,
    trial: Trial,
}

impl<const N: usize> Tuner<N> {
    fn new(
        puzzle: &Puzzle,
        course: Course,
        maker: GuideMaker,
        ball_size: usize,
        resources: &Resources,
    ) -> Result<Self, Stop> {
        let learnt = |moves: &[Perm]| {
            learn_quickly(moves, usize::MAX, Backend::fastest(), &resources.ledger)
        };
        let inverses: Vec<Perm> = puzzle.perms().iter().map(Perm::inverse).collect();
        Ok(Self {
            puzzle: puzzle.clone(),
            course,
            moves: learnt(&puzzle.perms())?,
            inverses: learnt(&inverses)?,
            maker,
            ball_size,
            aim: None,
            start: [0; N],
            failures: 0,
            choice: None,
        })
    }

    /// Makes the ball and the guide, unless the last board had the same target.
    fn aim_at(&mut self, target: &[Tile], resources: &Resources) -> Result<(), Stop> {
        self.aim.take_if(|aim| *aim.ball.root() != pack(target));
        if self.aim.is_some() {
            return Ok(());
        }
        let guide = self.maker.toward(target, resources)?;
        let room = resources.ledger.room_for_tables() / 16 / Ball::<N>::BYTES_PER_BOARD as u64;
        let most_boards = (self.ball_size as f64).min(room as f64);
        let mut ball = Ball::new(pack(target), self.inverses.clone(), &resources.ledger)?;
        while !ball.is_complete()
            && ball.len() as f64 + ball.expected_level(ball.radius() + 1) <= most_boards
        {
            ball.grow(&resources.clock)?;
        }
        self.aim = Some(Aim { ball, guide });
        Ok(())
    }

    fn aim(&self) -> &Aim<N> {
        self.aim.as_ref().expect("the beam has been aimed")
    }

    /// The real moves of one run from `start`, unless it gets stuck.
    fn run(
        &self,
        start: &[u8; N],
        descent: Descent,
        width: Width,
        most_levels: usize,
        resources: &Resources,
    ) -> Result<Option<(Vec<MoveIndex>, Trial)>, Stop> {
        let run = Run {
            moves: &self.moves,
            ball: &self.aim().ball,
            guide: &self.aim().guide,
            descent,
            width,
            cells: self.puzzle.cells(),
            most_levels,
            resources,
        };
        let Some((mut moves, trial)) = run.search(start)? else {
            return Ok(None);
        };
        if self.course.is_backward {
            moves.reverse();
        }
        Ok(Some((moves, trial)))
    }

    /// The board from which a run does the same as these real moves.
    fn start_across(&self, moves: &[MoveIndex]) -> [u8; N] {
        let mut in_turn = moves.to_vec();
        if self.course.is_backward {
            in_turn.reverse();
        }
        let identity = Perm::identity(self.puzzle.cells());
        let effect = self.puzzle.sequence(in_turn).applied_to(&identity);
        pack(&Perm::of(&effect).inverse())
    }

    /// A narrow run, whose descent is chosen if it is the best yet.
    fn try_descent(
        &mut self,
        descent: Descent,
        best: &mut Best,
        resources: &Resources,
    ) -> Result<(), Stop> {
        let width = Width::Fixed(FIRST_WIDTH << self.failures);
        let most_levels = self.levels().unwrap_or(usize::MAX).saturating_sub(1);
        match self.run(&self.start, descent, width, most_levels, resources)? {
            Some((moves, trial)) => {
                best.offer(moves)?;
                self.choice = Some(Choice { descent, trial });
            }
            None => self.failures += usize::from(self.choice.is_none()),
        }
        Ok(())
    }
}

impl<const N: usize> Beam for Tuner<N> {
    fn try_narrow(
        &mut self,
        from: &[Tile],
        to: &[Tile],
        best: &mut Best,
        resources: &Resources,
    ) -> Result<(), Stop> {
        let (from, to) = if self.course.is_backward {
            (to, from)
        } else {
            (from, to)
        };
        if self.puzzle.has_distinct_tiles() {
            self.start = pack(&Perm::between(to, from));
            self.aim_at(&Perm::identity(to.len()), resources)?;
        } else {
            self.start = pack(from);
            self.aim_at(to, resources)?;
        }

        let count = if self.aim().guide.rungs() > 1 {
            DESCENTS.len()
        } else {
            1
        };
        while self.choice.is_none() {
            if self.failures > MOST_FAILURES {
                return Ok(());
            }
            self.try_descent(DESCENTS[self.failures % count], best, resources)?;
        }
        for later in 1..count {
            self.try_descent(DESCENTS[(self.failures + later) % count], best, resources)?;
        }
        Ok(())
    }

    fn levels(&self) -> Option<usize> {
        self.choice.map(|choice| choice.trial.levels)
    }

    fn widen(&mut self, best: &mut Best, resources: &Resources) -> Result<(), Stop> {
        let (Some(choice), Some(time)) = (self.choice, resources.clock.time_left()) else {
            return Ok(());
        };
        let width = Width::ToFill(time.mul_f64(PLANNED_SHARE), choice.trial);
        let arrival = self.run(&self.start, choice.descent, width, usize::MAX, resources)?;
        if let Some((moves, mut trial)) = arrival {
            best.offer(moves)?;
            trial.levels = trial.levels.min(choice.trial.levels);
            self.choice = Some(Choice { trial, ..choice });
        }
        Ok(())
    }

    fn redo_stretch(
        &self,
        shares: Range<f64>,
        best: &mut Best,
        resources: &Resources,
    ) -> Result<(), Stop> {
        let (Some(choice), Some(time), Some(whole)) =
            (self.choice, resources.clock.time_left(), best.moves())
        else {
            return Ok(());
        };
        let place = |share: f64| (share * whole.len() as f64) as usize;
        let stretch = place(shares.start)..place(shares.end);
        let start = self.start_across(&whole[stretch.clone()]);
        let levels = stretch.len().saturating_sub(self.aim().ball.radius());
        let width = Width::ToFill(
            time.mul_f64(PLANNED_SHARE),
            Trial {
                levels,
                ..choice.trial
            },
        );
        let Some((moves, _)) = self.run(&start, choice.descent, width, levels, resources)? else {
            return Ok(());
        };
        best.offer([&whole[..stretch.start], &moves, &whole[stretch.end..]].concat())
    }

    fn forget_runs(&mut self) {
        self.choice = None;
        self.failures = 0;
    }

    fn bytes(&self) -> usize {
        let of_aim = |aim: &Aim<N>| bytes_of(&aim.ball) + aim.guide.bytes();
        self.aim.as_ref().map_or(0, of_aim)
    }
}
