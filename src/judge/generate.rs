//! Choosing cases: for a test set, and for a stress test.

use fastrand::Rng;

use super::{Case, Cases, Judge, Tiles};
use crate::perm::Perm;
use crate::perm::rank::{EIGHT_FACTORIAL, unrank};
use crate::search::pack;

/// Boards, by rows, on which published solutions go wrong.
const NOTORIOUS: [[u8; 8]; 4] = [*b"12345678", *b"26841375", *b"63815472", *b"87654321"];
/// Where a test holds one board, this many are added at random.
const RANDOM_TESTS: usize = 8;

/// One test of a set.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Test {
    /// An input that [`Judge::validate`] accepts.
    pub input: String,
    /// Its right output.
    pub output: String,
}

/// A board to test, as the judge lists it.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    tiles: Tiles,
    /// `None` if the moves cannot reach it.
    pub(crate) distance: Option<u32>,
}

/// Every board that the format has an answer for, once.
pub(crate) struct Targets {
    /// The start, the boards close to it, the farthest ones, and those that trip people up; nearest first.
    pub(crate) edges: Vec<Target>,
    /// One more board at each distance that has one, nearest first.
    pub(crate) ladder: Vec<Target>,
    /// The rest, shuffled.
    pub(crate) others: Vec<Target>,
}

impl Targets {
    pub(crate) fn all(&self) -> impl Iterator<Item = &Target> {
        self.edges.iter().chain(&self.ladder).chain(&self.others)
    }
}

impl Judge {
    /// A small test set, the same for the same seed: the sample, the edge cases and every distance, and
    /// then every board where an input may hold many.
    pub fn generate(&mut self, seed: u64) -> Vec<Test> {
        let mut random = Rng::with_seed(seed);
        let targets = self.targets(&mut random);
        let sample = self
            .read_cases(self.format.sample.as_bytes())
            .unwrap_or_default();
        let mut inputs: Vec<Vec<Case>> = vec![sample.into_iter().map(|(case, _)| case).collect()];
        if self.format.cases == Cases::One {
            let chosen = targets
                .all()
                .take(targets.edges.len() + targets.ladder.len() + RANDOM_TESTS);
            let singles: Vec<_> = chosen
                .map(|target| self.cases_for(target, &mut random))
                .filter(|cases| *cases != inputs[0])
                .collect();
            inputs.extend(singles);
        } else {
            for group in [&targets.edges, &targets.ladder] {
                inputs.push(
                    group
                        .iter()
                        .flat_map(|target| self.cases_for(target, &mut random))
                        .collect(),
                );
            }
            let mut everything: Vec<Case> = targets
                .all()
                .map(|target| self.cases_for(target, &mut random)[0])
                .collect();
            random.shuffle(&mut everything);
            inputs.push(everything);
        }
        inputs.retain(|cases| !cases.is_empty());
        let test = |cases: &Vec<Case>| Test {
            input: self.format.cases.write(cases),
            output: cases.iter().map(|case| self.right_answer(case)).collect(),
        };
        inputs.iter().map(test).collect()
    }

    pub(crate) fn targets(&mut self, random: &mut Rng) -> Targets {
        let boards = (0..EIGHT_FACTORIAL).map(|rank| pack(&unrank(rank, 8)));
        let target = |tiles| Target {
            tiles,
            distance: self
                .shortest(&Case::of(tiles))
                .map(|steps| steps.len() as u32),
        };
        let mut others: Vec<Target> = boards.map(target).collect();
        others.retain(|target| target.distance.is_some() || self.format.has_minus_one());
        random.shuffle(&mut others);

        let farthest = others
            .iter()
            .map(|target| target.distance)
            .max()
            .flatten()
            .unwrap_or(0);
        let notorious = NOTORIOUS.map(|digits| self.relisted(&digits.map(|digit| digit - b'1')));
        let mut edges: Vec<Target> = others
            .extract_if(.., |target| notorious.contains(&target.tiles))
            .collect();
        let mut take = |distance, count| -> Vec<Target> {
            others
                .extract_if(.., |target| target.distance == distance)
                .take(count)
                .collect()
        };
        for (distance, count) in [
            (Some(0), 1),
            (Some(1), 8),
            (Some(2), 8),
            (Some(farthest), 5),
            (None, 2),
        ] {
            edges.extend(take(distance, count));
        }
        edges.sort_by_key(|target| (target.distance.unwrap_or(u32::MAX), target.tiles));
        let ladder = (0..=farthest)
            .flat_map(|distance| take(Some(distance), 1))
            .collect();
        Targets {
            edges,
            ladder,
            others,
        }
    }

    /// A board's cases: with a limit at its distance, one below and the highest; or from a random start.
    pub(crate) fn cases_for(&self, target: &Target, random: &mut Rng) -> Vec<Case> {
        let case = Case::of(target.tiles);
        match self.format.cases {
            Cases::One | Cases::Counted => vec![case],
            Cases::Pairs => {
                let mut start: Tiles = pack(&[]);
                random.shuffle(&mut start);
                let way = Perm::between(&self.relisted(&self.puzzle.start().cells), &target.tiles);
                vec![Case {
                    start: Some(start),
                    ..Case::of(pack(&way.apply(&start)))
                }]
            }
            Cases::Limited { highest } => {
                let distance = target.distance.map_or(highest, u64::from);
                let below = target.distance.map_or(0, |_| distance.saturating_sub(1));
                let mut limits = [distance, below, highest]
                    .map(|limit| limit.min(highest))
                    .to_vec();
                limits.dedup();
                limits.truncate(if limits[0] == highest { 2 } else { 3 });
                limits
                    .into_iter()
                    .map(|limit| Case { limit, ..case })
                    .collect()
            }
        }
    }
}
