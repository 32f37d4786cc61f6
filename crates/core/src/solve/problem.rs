//! A query as searches between whole boards, and the exact answer over all of them.
//!
//! ```text
//! for length = 0, and upwards:
//!     search that length in each part that leaves it open
//!     if any has a sequence: the first of those is the answer
//! ```

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Instant;

use super::engine::{Engine, Mode};
use super::exact::{Answer, Choice, Stopped};
use super::memory::{Need, make_room};
use super::reachability::Question;
use super::sets::{Kinds, Part, Sorter};
use super::share::Share;
use super::solver::Solver;
use crate::error::Stop;
use crate::perm::{MoveIndex, Tile};
use crate::puzzle::{Board, Target};

/// A start, and the searches that together find its target.
pub(super) struct Problem {
    /// The start, whose tiles each part labels in its own way. For a set they are [`Kinds`].
    pub(super) from: Box<[Tile]>,
    /// Each search, with the index of its engine.
    pub(super) parts: Arc<[(Part, usize)]>,
}

/// The last target that was divided into searches. A batch usually has only one.
pub(super) struct Planned {
    target: Target,
    kinds: Kinds,
    parts: Arc<[(Part, usize)]>,
}

impl Problem {
    /// Whether it is one search, for one whole board.
    pub(super) fn has_one_target(&self) -> bool {
        matches!(&self.parts[..], [(part, _)]
            if part.mode != Mode::Blanks && part.targets.len() == self.from.len())
    }
}

impl Solver {
    pub(super) fn problem_for(&mut self, from: &Board, target: &Target) -> Result<Problem, Stop> {
        if let Some(to) = target.only_board()
            && (self.puzzle.has_distinct_tiles() || !self.tells_tiles_apart())
        {
            return Ok(self.plain_problem(&from.cells, &to));
        }
        let (kinds, from) = self.sorter().sort(&from.cells);
        let parts = match self.planned.take() {
            Some(last) if last.target == *target && last.kinds == kinds => last.parts,
            _ => {
                let clock = &self.resources.clock;
                let parts = self
                    .planner
                    .parts_for(target, self.sorter(), &kinds, clock)?;
                self.with_engines(parts, &from)
            }
        };
        self.planned = Some(Planned {
            target: target.clone(),
            kinds,
            parts: parts.clone(),
        });
        Ok(self.begin(from, parts))
    }

    /// Whether the tiles are distinct, or only look alike, as the stickers of a 3×3×3 cube do. Only
    /// then can a search be [shared](Self::solve_share) evenly.
    pub fn tells_tiles_apart(&self) -> bool {
        let by_kinds = || {
            self.sorter()
                .sort(&self.puzzle.start().cells)
                .0
                .are_distinct()
        };
        self.puzzle.has_distinct_tiles() || *self.tells_tiles_apart.get_or_init(by_kinds)
    }

    pub(super) fn sorter(&self) -> &Sorter {
        let make = || Sorter::new(&self.puzzle.perms());
        self.sorter.get_or_init(make)
    }

    /// One search, between boards with these tiles.
    pub(super) fn plain_problem(&mut self, from: &[Tile], to: &[Tile]) -> Problem {
        let mut tiles = [false; 256];
        let is_new = |&tile: &Tile| !std::mem::replace(&mut tiles[usize::from(tile)], true);
        let part = Part {
            mode: match from.iter().all(is_new) {
                true => Mode::Permutation,
                false => Mode::Colours,
            },
            labels: (0..from.len()).map(|tile| tile as Tile).collect(),
            targets: to.into(),
        };
        let engine = self.engine_for(&part, from, &[]);
        self.begin(from.into(), Arc::new([(part, engine)]))
    }

    /// The problem, with room made for it by the engines that it does not use.
    fn begin(&mut self, from: Box<[Tile]>, parts: Arc<[(Part, usize)]>) -> Problem {
        for (index, engine) in self.engines.iter_mut().enumerate() {
            if !parts.is_empty() && parts.iter().all(|&(_, used)| used != index) {
                make_room(Need::OtherEngine, &mut [engine], &self.resources.ledger);
            }
        }
        Problem { from, parts }
    }

    fn with_engines(&mut self, parts: Vec<Part>, from: &[Tile]) -> Arc<[(Part, usize)]> {
        let mut assigned = Vec::new();
        for part in parts {
            let engine = self.engine_for(&part, from, &assigned);
            assigned.push((part, engine));
        }
        assigned.into()
    }

    /// Two parts share an engine if the same tables serve both.
    fn engine_for(&mut self, part: &Part, from: &[Tile], assigned: &[(Part, usize)]) -> usize {
        let suits = |index: usize| {
            let mut users = assigned.iter().filter(|&&(_, used)| used == index);
            self.engines[index].mode == part.mode
                && (part.mode == Mode::Permutation
                    || users.all(|(other, _)| other.targets == part.targets))
        };
        let existing = (0..self.engines.len()).find(|&index| suits(index));
        existing.unwrap_or_else(|| {
            self.engines.push(self.new_engine(part, from));
            self.engines.len() - 1
        })
    }

    fn new_engine(&self, part: &Part, from: &[Tile]) -> Engine {
        let puzzle = self.puzzle.with_tiles(&part.view(from));
        let choice = match part.mode {
            Mode::Blanks => Choice::Blanks,
            _ => self.choice.unwrap_or_else(|| Choice::best_for(&puzzle)),
        };
        Engine::new(part.mode, puzzle, choice)
    }

    /// The first shortest sequence to any of the targets, if its length is one of these.
    pub(super) fn search(
        &mut self,
        problem: &Problem,
        lengths: RangeInclusive<usize>,
    ) -> Result<Answer, Stopped> {
        if let [(part, engine)] = &problem.parts[..] {
            let from = part.view(&problem.from);
            let mut question = Question::new(&from, &part.targets);
            return self.engines[*engine].search(&mut question, lengths, &mut self.resources);
        }
        let parts = problem.parts.iter();
        let views: Vec<_> = parts.map(|(part, _)| part.view(&problem.from)).collect();
        let mut open: Vec<_> = std::iter::zip(&views, problem.parts.iter())
            .map(|(from, (part, engine))| OpenPart {
                question: Question::new(from, &part.targets),
                engine: *engine,
                at_least: Some(*lengths.start()),
            })
            .collect();
        while let Some(length) = open.iter().filter_map(|part| part.at_least).min() {
            if length > *lengths.end() {
                return Ok(Answer::TooFar { at_least: length });
            }
            let mut found = Vec::new();
            for part in open.iter_mut().filter(|it| it.at_least == Some(length)) {
                let engine = &mut self.engines[part.engine];
                match engine.search(&mut part.question, length..=length, &mut self.resources) {
                    Ok(Answer::Found(moves)) => found.push(moves),
                    Ok(Answer::TooFar { at_least }) => part.at_least = Some(at_least),
                    Ok(Answer::Unreachable) => part.at_least = None,
                    Err(stopped) => return Err(Stopped::at(length)(stopped.reason)),
                }
            }
            // These sequences are of one length, unless the caller was wrong to rule out shorter ones.
            found.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
            if let Some(first) = found.into_iter().next() {
                return Ok(Answer::Found(first));
            }
        }
        Ok(Answer::Unreachable)
    }

    /// How far a board of kinds is from the nearest target, if that is one of these lengths. The caller
    /// vouches that it is not less.
    pub(super) fn distance(
        &mut self,
        problem: &Problem,
        board: &[Tile],
        lengths: RangeInclusive<usize>,
    ) -> Result<Option<usize>, Stop> {
        let (shortest, mut longest) = lengths.into_inner();
        let mut nearest = None;
        for (part, engine) in problem.parts.iter() {
            let method = self.engines[*engine].method(&self.resources)?;
            let from = part.view(board);
            let answer = method.distance(&from, &part.targets, shortest..=longest, &self.resources);
            match answer?.found() {
                Some(distance) if distance <= shortest => return Ok(Some(distance)),
                Some(distance) => (nearest, longest) = (Some(distance), distance - 1),
                None => {}
            }
        }
        Ok(nearest)
    }

    /// The first sequence of this length from a board of kinds, in one share of the search. The caller
    /// vouches that none is shorter.
    pub(super) fn first_in_share(
        &mut self,
        problem: &Problem,
        board: &[Tile],
        length: usize,
        share: Share,
    ) -> Result<Option<Vec<MoveIndex>>, Stop> {
        let mut found = Vec::new();
        for (part, engine) in problem.parts.iter() {
            let (from, resources) = (part.view(board), &self.resources);
            let method = self.engines[*engine].method(resources)?;
            found.extend(method.first_in_share(&from, &part.targets, length, share, resources)?);
        }
        Ok(found.into_iter().min())
    }

    /// The best lower bound that needs no search. A search may be stopped before it looks at that.
    /// It is 0 once the overtime is spent.
    pub(super) fn moves_needed(&mut self, problem: &Problem) -> usize {
        let bound_of = |(part, engine): &(Part, usize)| {
            let resources = &self.resources;
            let is_late = resources.clock.check().is_err();
            if is_late && self.overtime.is_zero() {
                return 0;
            }
            let began = Instant::now();
            let method = self.engines[*engine].method(resources);
            let from = part.view(&problem.from);
            let bound = method.map_or(0, |it| it.moves_needed(&from, &part.targets, resources));
            if is_late {
                self.overtime = self.overtime.saturating_sub(began.elapsed());
            }
            bound
        };
        problem.parts.iter().map(bound_of).min().unwrap_or(0)
    }
}

/// How far the search of one part has come.
struct OpenPart<'a> {
    question: Question<'a>,
    engine: usize,
    /// `None` once it is known to be out of reach.
    at_least: Option<usize>,
}
