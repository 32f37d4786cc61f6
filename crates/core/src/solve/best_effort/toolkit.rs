//! The tools, each made when it is first needed and then kept for later boards.

use std::ops::Range;

use super::beam::{Beam, Course, new_beam};
use super::best::Best;
use super::shorten::Shortener;
use super::stages::Stages;
use super::words::WordTable;
use crate::budget::Resources;
use crate::error::Stop;
use crate::group::ChainBuilder;
use crate::perm::{Perm, Tile};
use crate::puzzle::Puzzle;
use crate::solve::memory::{Holder, Kind};

/// The index of a ball of this many boards stays in the cache.
const BALL_SIZE: usize = 1 << 17;
/// The exact search takes some hundredths of a second on a puzzle of this many boards.
const EASY_STEP: f64 = 1e12;
/// Words are made shorter for this many rounds between one answer and the next.
const ROUNDS_PER_ANSWER: usize = 16;
/// An answer from words that is too long for the memory gets so many more chances.
const CHANCES_TO_FIT: usize = 64;

pub(crate) struct Toolkit {
    puzzle: Puzzle,
    /// Tests shrink these two, or a small puzzle would be all ball and one stage.
    pub(crate) ball_size: usize,
    pub(crate) easy_step: f64,
    /// A beam is `None` if the puzzle has no guide of its kind.
    beams: Vec<(Course, Option<Box<dyn Beam>>)>,
    /// `None` inside if the puzzle has none.
    stages: Option<Option<Stages>>,
    words: Option<WordTable>,
    shortener: Option<Shortener>,
}

impl Toolkit {
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        Self {
            puzzle: puzzle.clone(),
            ball_size: BALL_SIZE,
            easy_step: EASY_STEP,
            beams: Vec::new(),
            stages: None,
            words: None,
            shortener: None,
        }
    }

    /// Forgets what the beams learnt about the last board.
    pub(crate) fn begin_board(&mut self) {
        for beam in self.beams.iter_mut().filter_map(|(_, beam)| beam.as_mut()) {
            beam.forget_runs();
        }
    }

    pub(crate) fn try_narrow_beams(
        &mut self,
        course: Course,
        from: &[Tile],
        to: &[Tile],
        best: &mut Best,
        resources: &Resources,
    ) -> Result<(), Stop> {
        if self.beams.iter().all(|&(known, _)| known != course) {
            let beam = new_beam(&self.puzzle, course, self.ball_size, resources)?;
            self.beams.push((course, beam));
        }
        self.beam(course)
            .map_or(Ok(()), |beam| beam.try_narrow(from, to, best, resources))
    }

    /// The courses on which a beam has arrived, each with its fewest levels, and the best first.
    pub(crate) fn arrivals(&self) -> Vec<(Course, usize)> {
        let beams = self.beams.iter();
        let mut arrivals: Vec<_> = beams
            .filter_map(|(course, beam)| Some((*course, beam.as_ref()?.levels()?)))
            .collect();
        arrivals.sort_by_key(|&(_, levels)| levels);
        arrivals
    }

    pub(crate) fn run_wide_beam(
        &mut self,
        course: Course,
        best: &mut Best,
        resources: &Resources,
    ) -> Result<(), Stop> {
        self.beam(course)
            .map_or(Ok(()), |beam| beam.widen(best, resources))
    }

    pub(crate) fn redo_stretch(
        &mut self,
        course: Course,
        shares: Range<f64>,
        best: &mut Best,
        resources: &Resources,
    ) -> Result<(), Stop> {
        self.beam(course)
            .map_or(Ok(()), |beam| beam.redo_stretch(shares, best, resources))
    }

    fn beam(&mut self, course: Course) -> Option<&mut Box<dyn Beam>> {
        let (_, beam) = self.beams.iter_mut().find(|(known, _)| *known == course)?;
        beam.as_mut()
    }

    /// Here and below, `board` has distinct tiles and is to become the identity.
    pub(crate) fn solve_in_stages(
        &mut self,
        board: &Perm,
        best: &mut Best,
        resources: &Resources,
    ) -> Result<(), Stop> {
        if self.stages.is_none() {
            self.stages = Some(Stages::new(self.puzzle.perms(), self.easy_step, resources)?);
        }
        match &mut self.stages {
            Some(Some(stages)) => stages.solve(board, best, resources),
            _ => Ok(()),
        }
    }

    /// Unless it fails, there is a sequence afterwards.
    pub(crate) fn solve_by_words(
        &mut self,
        board: &Perm,
        best: &mut Best,
        resources: &Resources,
    ) -> Result<(), Stop> {
        let words = self.words(resources)?;
        for _ in 0..CHANCES_TO_FIT {
            match words.solve(board, best) {
                Err(stop) if stop.is_for_memory() => improve(words, resources)?,
                result => return result,
            }
        }
        Err(Stop::Memory)
    }

    /// It goes on until the clock stops it.
    pub(crate) fn improve_words(
        &mut self,
        board: &Perm,
        best: &mut Best,
        resources: &Resources,
    ) -> Result<(), Stop> {
        while !best.is_shortest() {
            improve(self.words(resources)?, resources)?;
            self.solve_by_words(board, best, resources)?;
        }
        Ok(())
    }

    pub(crate) fn shorten(&mut self, best: &mut Best, resources: &Resources) -> Result<(), Stop> {
        let shortener = match &mut self.shortener {
            Some(shortener) => shortener,
            empty => empty.insert(Shortener::new(self.puzzle.perms(), resources)?),
        };
        shortener.shorten(best, resources)
    }

    fn words(&mut self, resources: &Resources) -> Result<&mut WordTable, Stop> {
        if self.words.is_none() {
            let moves = self.puzzle.perms();
            let mut builder = ChainBuilder::new(moves.clone());
            self.words = Some(WordTable::new(
                &moves,
                builder.finish(resources)?,
                resources,
            )?);
        }
        Ok(self.words.as_mut().expect("it was just made"))
    }
}

impl Holder for Toolkit {
    fn bytes(&self, kind: Kind) -> usize {
        let stages = self.stages.iter().flatten().map(|it| it.bytes(kind));
        let others: usize = match kind {
            Kind::Search => self.shortener.iter().map(Shortener::bytes).sum(),
            Kind::BestEffort => {
                let beams = self.beams.iter().flat_map(|(_, beam)| beam);
                let words = self.words.iter().map(WordTable::bytes);
                beams.map(|beam| beam.bytes()).chain(words).sum()
            }
            _ => 0,
        };
        stages.sum::<usize>() + others
    }

    fn release(&mut self, kind: Kind) {
        match kind {
            Kind::Search => {
                self.shortener = None;
                if let Some(Some(stages)) = &mut self.stages {
                    stages.release_searches();
                }
            }
            Kind::BestEffort => {
                self.beams.clear();
                self.stages = None;
                self.words = None;
            }
            _ => {}
        }
    }
}

fn improve(words: &mut WordTable, resources: &Resources) -> Result<(), Stop> {
    (0..ROUNDS_PER_ANSWER).try_for_each(|_| words.improve(resources))
}
