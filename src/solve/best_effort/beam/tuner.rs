//! The beam's own choices: which guide, how to descend its rungs, and how wide.
//!
//! The courses take turns on the board in hand, each with twice the width of the last, until one
//! arrives. The others then get a try at that width.
//! The course that gave the shortest sequence then gets whatever width fills the time.

use std::sync::Arc;

use super::pace::{NARROWEST, Trial, Width};
use super::run::{Course, Descent, Run};
use crate::budget::{Ledger, Resources};
use crate::error::{Stop, if_affordable};
use crate::perm::vector::Backend;
use crate::perm::{Perm, Tile};
use crate::puzzle::Puzzle;
use crate::search::{Ball, MoveSet, learn_quickly, pack, with_width};
use crate::solve::best_effort::best::Best;
use crate::solve::best_effort::guide::{Guide, Walk, guide_by_gaps};
use crate::solve::exact::Neighbours;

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

pub(crate) trait Beam: Send + Sync {
    /// Tries narrow beams. On the same board as last time, it goes on where it stopped.
    fn try_courses(
        &mut self,
        from: &[Tile],
        to: &[Tile],
        best: &mut Best,
        resources: &Resources,
    ) -> Result<(), Stop>;

    /// Whether one of those arrived.
    fn has_a_course(&self) -> bool;

    /// Runs the best course again on the same board, as wide as the clock allows.
    fn widen(&mut self, best: &mut Best, resources: &Resources) -> Result<(), Stop>;
}

/// The ball around the target stops growing at about `ball_size` boards.
pub(crate) fn new_beam(
    puzzle: &Puzzle,
    ball_size: usize,
    ledger: &Ledger,
) -> Result<Box<dyn Beam>, Stop> {
    with_width!(puzzle.cells(), |N| Ok(Box::new(Tuner::<N>::new(
        puzzle, ball_size, ledger
    )?)))
}

struct Tuner<const N: usize> {
    puzzle: Puzzle,
    moves: Arc<MoveSet<N>>,
    inverses: Arc<MoveSet<N>>,
    ball_size: usize,
    /// `None` until it has been worked out, and `None` inside if the puzzle has none.
    walk: Option<Option<Walk>>,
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
    guides: Vec<Guide>,
}

/// A guide's number, and how to descend it.
type CourseName = (usize, Descent);

/// The best course for the board in hand.
#[derive(Clone, Copy)]
struct Choice {
    course: CourseName,
    trial: Trial,
}

impl<const N: usize> Tuner<N> {
    fn new(puzzle: &Puzzle, ball_size: usize, ledger: &Ledger) -> Result<Self, Stop> {
        let learnt = |moves: &[Perm]| learn_quickly(moves, usize::MAX, Backend::fastest(), ledger);
        let inverses: Vec<Perm> = puzzle.perms().iter().map(Perm::inverse).collect();
        Ok(Self {
            puzzle: puzzle.clone(),
            moves: learnt(&puzzle.perms())?,
            inverses: learnt(&inverses)?,
            ball_size,
            walk: None,
            aim: None,
            start: [0; N],
            failures: 0,
            choice: None,
        })
    }

    /// Makes the ball and the guides, unless the last board had the same target.
    fn aim_at(&mut self, target: &[Tile], resources: &Resources) -> Result<(), Stop> {
        self.aim.take_if(|aim| *aim.ball.root() != pack(target));
        if self.aim.is_some() {
            return Ok(());
        }
        self.failures = 0;
        let moves = self.puzzle.perms();
        if self.walk.is_none() {
            self.walk = Some(if_affordable(Walk::new(&moves, resources))?.flatten());
        }
        let mut guides = Vec::new();
        if let Some(Some(walk)) = &self.walk {
            guides.extend(if_affordable(walk.guide_toward(target, &moves, resources))?);
        }
        let neighbours = Neighbours::best_for(&self.puzzle);
        guides.extend(if_affordable(guide_by_gaps(
            &neighbours,
            &moves,
            target,
            resources,
        ))?);

        let room = resources.ledger.room_for_tables() / 8 / Ball::<N>::BYTES_PER_BOARD as u64;
        let most_boards = (self.ball_size as f64).min(room as f64);
        let mut ball = Ball::new(pack(target), self.inverses.clone(), &resources.ledger)?;
        while !ball.is_complete()
            && ball.len() as f64 + ball.expected_level(ball.radius() + 1) <= most_boards
        {
            ball.grow(&resources.clock)?;
        }
        self.aim = Some(Aim { ball, guides });
        Ok(())
    }

    fn run(
        &self,
        (guide_number, descent): CourseName,
        width: Width,
        most_levels: usize,
        best: &mut Best,
        resources: &Resources,
    ) -> Result<Option<Trial>, Stop> {
        let aim = self.aim.as_ref().expect("the beam has been aimed");
        let run = Run {
            moves: &self.moves,
            ball: &aim.ball,
            course: Course {
                guide: &aim.guides[guide_number],
                descent,
            },
            width,
            cells: self.puzzle.cells(),
            most_levels,
            resources,
        };
        let Some((moves, trial)) = run.search(&self.start)? else {
            return Ok(None);
        };
        best.offer(moves)?;
        Ok(Some(trial))
    }

    /// Each guide, with each descent that makes a difference to it.
    fn courses(&self) -> Vec<CourseName> {
        let guides = self.aim.iter().flat_map(|aim| &aim.guides).enumerate();
        let with_descents = |(number, guide): (usize, &Guide)| {
            let descents = DESCENTS.into_iter().take(guide.rungs());
            descents.map(move |descent| (number, descent))
        };
        guides.flat_map(with_descents).collect()
    }

    /// A narrow run, whose course is chosen if it is the best yet.
    fn try_course(
        &mut self,
        course: CourseName,
        best: &mut Best,
        resources: &Resources,
    ) -> Result<(), Stop> {
        let width = Width::Fixed(FIRST_WIDTH << self.failures);
        let most_levels = self
            .choice
            .map_or(usize::MAX, |choice| choice.trial.levels.saturating_sub(1));
        match self.run(course, width, most_levels, best, resources)? {
            Some(trial) => self.choice = Some(Choice { course, trial }),
            None => self.failures += usize::from(self.choice.is_none()),
        }
        Ok(())
    }
}

impl<const N: usize> Beam for Tuner<N> {
    fn try_courses(
        &mut self,
        from: &[Tile],
        to: &[Tile],
        best: &mut Best,
        resources: &Resources,
    ) -> Result<(), Stop> {
        self.choice = None;
        let (start, target) = match self.puzzle.has_distinct_tiles() {
            true => (
                pack(&Perm::between(to, from)),
                &Perm::identity(to.len())[..],
            ),
            false => (pack(from), to),
        };
        if std::mem::replace(&mut self.start, start) != start {
            self.failures = 0;
        }
        self.aim_at(target, resources)?;

        let courses = self.courses();
        let mut turns = courses.iter().copied().cycle().skip(self.failures);
        while self.choice.is_none() {
            match turns.next() {
                Some(course) if self.failures <= MOST_FAILURES => {
                    self.try_course(course, best, resources)?
                }
                _ => return Ok(()),
            }
        }
        for course in turns.take(courses.len() - 1) {
            self.try_course(course, best, resources)?;
        }
        Ok(())
    }

    fn has_a_course(&self) -> bool {
        self.choice.is_some()
    }

    fn widen(&mut self, best: &mut Best, resources: &Resources) -> Result<(), Stop> {
        let (Some(choice), Some(time)) = (self.choice, resources.clock.time_left()) else {
            return Ok(());
        };
        let width = Width::ToFill(time.mul_f64(PLANNED_SHARE), choice.trial);
        if let Some(mut trial) = self.run(choice.course, width, usize::MAX, best, resources)? {
            trial.levels = trial.levels.min(choice.trial.levels);
            self.choice = Some(Choice { trial, ..choice });
        }
        Ok(())
    }
}
