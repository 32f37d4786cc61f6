//! Choosing cases: for a test set, and for a stress test.
//!
//! The plain method is to draw boards at random. It is a poor test, because nearly all boards lie
//! at middling distances from the start, and programs go wrong at the extremes. There are only
//! 8! = 40,320 boards, so this file finds the distance of every one, shuffles them, and chooses:
//!
//! - **The edge cases first**: the start, the boards close to it, the farthest ones and some that
//!   cannot be reached. A random draw would almost never meet the start or a farthest board.
//! - **Then one board at each distance**, nearest first. A search that gives up at some depth then
//!   fails on a board that shows which depth.
//! - **Then the rest**, in their shuffled order.
//! - **Limits at a board's distance and one below**, in a format that has limits, since that is
//!   where an off-by-one error shows.
//!
//! A seed must always give the same tests, so the order of the random draws matters.

use std::num::NonZeroUsize;

use fastrand::Rng;
use magicboard_core::internal::{EIGHT_FACTORIAL, Perm, Tile, unrank};

use super::case::{CELLS, Case, Tiles, as_tiles};
use super::case_reader::CaseReader;
use super::format::Cases;
use super::problem::Judge;

/// Boards, by rows, on which published solutions go wrong.
const NOTORIOUS: [[u8; CELLS]; 4] = [*b"12345678", *b"26841375", *b"63815472", *b"87654321"];
/// The most edge cases that are taken at distance 1, and again at distance 2.
const NEAR_EDGES: usize = 8;
/// The most edge cases that are taken at the greatest distance.
const FARTHEST_EDGES: usize = 5;
/// The most edge cases that are taken from the boards that cannot be reached.
const UNREACHABLE_EDGES: usize = 2;
/// Where a test holds one board, this many are added at random.
const RANDOM_TESTS: usize = 8;
/// No sample has more cases than this.
const SMALLEST_RISING_TEST: usize = 4;
/// Tripling gives ten sizes up to every board, so a slow program fails some tests and not all.
const GROWTH_OF_RISING_TESTS: usize = 3;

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
    /// The start, the boards close to it, the farthest ones, and the notorious ones;
    /// nearest first.
    pub(crate) edges: Vec<Target>,
    /// One more board at each distance that has one, nearest first.
    pub(crate) one_per_distance: Vec<Target>,
    /// The rest, shuffled.
    pub(crate) others: Vec<Target>,
}

impl Targets {
    pub(crate) fn all(&self) -> impl Iterator<Item = &Target> {
        self.edges
            .iter()
            .chain(&self.one_per_distance)
            .chain(&self.others)
    }
}

impl Judge {
    /// A small test set, the same for the same seed: the sample, the edge cases and every
    /// distance, and then every board, or as many as the judge allows in one input.
    pub fn generate(&mut self, seed: u64) -> Vec<Test> {
        let mut random = Rng::with_seed(seed);
        let targets = self.targets(&mut random);
        let sample = self.sample_cases();

        let mut inputs;
        if self.format.cases == Cases::One {
            inputs = self.inputs_of_one_board(&targets, &mut random);
            inputs.retain(|cases| *cases != sample);
        } else {
            inputs = self.inputs_of_many_boards(&targets, &mut random);
        }
        inputs.insert(0, sample);
        inputs.retain(|cases| !cases.is_empty());
        inputs.iter().map(|cases| self.test_of(cases)).collect()
    }

    /// A test set with at most `most_cases` cases in a test, in order of size. The edge cases and
    /// every distance come first, and then boards at random until a test is as large as it may be.
    pub fn generate_rising(&mut self, seed: u64, most_cases: NonZeroUsize) -> Vec<Test> {
        if self.format.cases == Cases::One {
            return self.generate(seed);
        }
        let mut random = Rng::with_seed(seed);
        let targets = self.targets(&mut random);
        let mut chosen = self.cases_for_each(&targets.edges, &mut random);
        chosen.extend(self.cases_for_each(&targets.one_per_distance, &mut random));
        let every_board = self.every_board(&targets, &mut random);
        let useful = every_board.len().max(chosen.len());
        let largest = most_cases.get().min(self.format.cases.most()).min(useful);

        let mut sample = self.sample_cases();
        sample.truncate(largest);
        let wanted = chosen.len() + RANDOM_TESTS;
        let mut supply = chosen.into_iter().chain(every_board.into_iter().cycle());
        let mut inputs = vec![sample];
        for size in rising_sizes(wanted, largest) {
            inputs.push(supply.by_ref().take(size).collect());
        }
        inputs.retain(|cases| !cases.is_empty());
        inputs.iter().map(|cases| self.test_of(cases)).collect()
    }

    /// The cases of the format's sample, or none if the judge has no answer to one of them. That
    /// happens when someone's own puzzle cannot reach a board of the sample.
    fn sample_cases(&mut self) -> Vec<Case> {
        let mut reader = CaseReader::new(self.format.sample.as_bytes(), self.format.cases);
        let mut cases = Vec::new();
        while let Some((case, _line)) = reader.next().expect("a format's sample is well formed") {
            if self.admit(&case).is_err() {
                return Vec::new();
            }
            cases.push(case);
        }
        reader.finish().expect("a format's sample has no surplus");
        cases
    }

    /// An input for each edge case, each distance and a few other boards.
    fn inputs_of_one_board(&self, targets: &Targets, random: &mut Rng) -> Vec<Vec<Case>> {
        let count = targets.edges.len() + targets.one_per_distance.len() + RANDOM_TESTS;
        targets
            .all()
            .take(count)
            .map(|target| self.cases_for(target, random))
            .collect()
    }

    /// Three inputs: the edge cases, every distance, and every board.
    fn inputs_of_many_boards(&self, targets: &Targets, random: &mut Rng) -> Vec<Vec<Case>> {
        let edge_cases = self.cases_for_each(&targets.edges, random);
        let every_distance = self.cases_for_each(&targets.one_per_distance, random);
        let mut every_board = self.every_board(targets, random);
        every_board.truncate(self.format.cases.most());
        vec![edge_cases, every_distance, every_board]
    }

    /// One case for each board, shuffled.
    fn every_board(&self, targets: &Targets, random: &mut Rng) -> Vec<Case> {
        let first_case = |target| self.cases_for(target, random)[0];
        let mut cases: Vec<Case> = targets.all().map(first_case).collect();
        random.shuffle(&mut cases);
        cases
    }

    /// A small input to show in a statement. It is the format's sample, unless someone's own puzzle
    /// leaves that with no short answer.
    #[cfg(feature = "teachers")]
    pub(crate) fn worked_sample(&mut self) -> Vec<Case> {
        const LONGEST_WORKED: usize = 12;
        const USUAL_WORKED: u32 = 3;
        let sample = self.sample_cases();
        let lengths = sample.iter().filter_map(|case| self.solution(case));
        let longest = lengths.map(|moves| moves.len()).max();
        if longest.is_some_and(|length| (1..=LONGEST_WORKED).contains(&length)) {
            return sample;
        }
        let mut targets = self.answerable_targets();
        targets.retain(|target| target.distance <= Some(USUAL_WORKED));
        let target = targets.iter().max_by_key(|target| target.distance);
        let target = target.expect("the start is a target");
        let mut cases = self.cases_for(target, &mut Rng::with_seed(0));
        // With limits, the second case shows a -1.
        cases.truncate(2);
        cases
    }

    pub(crate) fn test_of(&mut self, cases: &[Case]) -> Test {
        Test {
            input: self.format.cases.write(cases),
            output: cases.iter().map(|case| self.right_answer(case)).collect(),
        }
    }

    /// Sorts every board into the edge cases, one for each distance, and the rest.
    pub(crate) fn targets(&mut self, random: &mut Rng) -> Targets {
        let mut pool = self.answerable_targets();
        random.shuffle(&mut pool);
        let farthest = pool
            .iter()
            .filter_map(|target| target.distance)
            .max()
            .expect("the start is a target, at distance 0");

        let edges = self.take_edges(&mut pool, farthest);
        let mut one_per_distance = Vec::new();
        for distance in 0..=farthest {
            one_per_distance.extend(take_at_distance(&mut pool, Some(distance), 1));
        }
        Targets {
            edges,
            one_per_distance,
            others: pool,
        }
    }

    /// Every board that the format has an answer for, in order of rank.
    fn answerable_targets(&mut self) -> Vec<Target> {
        let mut targets = Vec::new();
        for rank in 0..EIGHT_FACTORIAL {
            let tiles = as_tiles(&unrank(rank, CELLS));
            let shortest = self.shortest(&Case::of(tiles));
            let distance = shortest.map(|moves| moves.len() as u32);
            if distance.is_some() || self.format.has_minus_one() {
                targets.push(Target { tiles, distance });
            }
        }
        targets
    }

    /// Takes the edge cases out of the pool. They come nearest first, and unreachable ones last.
    fn take_edges(&self, pool: &mut Vec<Target>, farthest: u32) -> Vec<Target> {
        let notorious = NOTORIOUS.map(|digits| self.relisted(&digits.map(|digit| digit - b'1')));
        let mut edges: Vec<Target> = pool
            .extract_if(.., |target| notorious.contains(&target.tiles))
            .collect();
        edges.extend(take_at_distance(pool, Some(0), 1));
        edges.extend(take_at_distance(pool, Some(1), NEAR_EDGES));
        edges.extend(take_at_distance(pool, Some(2), NEAR_EDGES));
        edges.extend(take_at_distance(pool, Some(farthest), FARTHEST_EDGES));
        edges.extend(take_at_distance(pool, None, UNREACHABLE_EDGES));
        edges.sort_by_key(|target| (target.distance.is_none(), target.distance, target.tiles));
        edges
    }

    pub(crate) fn cases_for_each(&self, targets: &[Target], random: &mut Rng) -> Vec<Case> {
        targets
            .iter()
            .flat_map(|target| self.cases_for(target, random))
            .collect()
    }

    /// A board's cases, of which there is at least one: with each limit that is worth testing, or
    /// from a random start, as the format allows.
    pub(crate) fn cases_for(&self, target: &Target, random: &mut Rng) -> Vec<Case> {
        let case = Case::of(target.tiles);
        match self.format.cases {
            Cases::One | Cases::Counted => vec![case],
            Cases::Pairs => vec![self.case_from_random_start(target, random)],
            Cases::Limited { highest } => limits_to_test(target.distance, highest)
                .into_iter()
                .map(|limit| Case { limit, ..case })
                .collect(),
        }
    }

    /// A case with the same solution as the target. Moves act on cells, whichever tiles stand
    /// there, so it is enough to rearrange the new start as the target rearranges the usual one.
    fn case_from_random_start(&self, target: &Target, random: &mut Rng) -> Case {
        let mut start: Tiles = std::array::from_fn(|tile| tile as Tile);
        random.shuffle(&mut start);
        let usual_start = self.listed_start();
        let rearrangement = Perm::between(&usual_start, &target.tiles);
        let board = as_tiles(&rearrangement.apply(&start));
        Case {
            start: Some(start),
            ..Case::of(board)
        }
    }
}

/// Sizes that grow until they have reached `largest`, and add up to at least `wanted`.
fn rising_sizes(wanted: usize, largest: usize) -> Vec<usize> {
    let mut size = SMALLEST_RISING_TEST.min(largest);
    let mut sizes = vec![size];
    while size < largest || sizes.iter().sum::<usize>() < wanted {
        size = (size * GROWTH_OF_RISING_TESTS).min(largest);
        sizes.push(size);
    }
    sizes
}

/// Takes the first `count` targets at this distance out of the pool, or as many as there are.
fn take_at_distance(pool: &mut Vec<Target>, distance: Option<u32>, count: usize) -> Vec<Target> {
    pool.extract_if(.., |target| target.distance == distance)
        .take(count)
        .collect()
}

/// The limits to try on a board at this distance, with none twice and none above `highest`.
fn limits_to_test(distance: Option<u32>, highest: u64) -> Vec<u64> {
    let Some(distance) = distance.map(u64::from) else {
        // The answer is -1 at any limit, so try the two extremes.
        return vec![highest, 0];
    };
    let mut limits = Vec::new();
    for wanted in [distance, distance.saturating_sub(1), highest] {
        let limit = wanted.min(highest);
        if !limits.contains(&limit) {
            limits.push(limit);
        }
    }
    limits
}
