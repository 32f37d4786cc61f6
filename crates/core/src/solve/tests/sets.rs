//! Sets of targets, and longer sequences, against a naive search under every method.

use std::collections::HashSet;
use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::select;

use super::methods::{BALLS_ONLY, BLOOM_LEVELS, EAGER_BOUND, any_joining, any_trial};
use super::{AMPLE, usage_of};
use crate::budget::{Budget, Resources};
use crate::perm::{MoveIndex, Perm, Tile};
use crate::puzzle::{Board, Pattern, Puzzle, Target};
use crate::solve::engine::Mode;
use crate::solve::exact::Tuning;
use crate::solve::{Outcome, Query, Solver};
use crate::testing::{Naive, any_puzzle, any_ring_puzzle, seeded};

/// Only this many sequences of a listing are compared.
const MOST_LISTED: usize = 60;

/// A random start and target, with the boards that fit worked out by definition.
struct Case {
    puzzle: Puzzle,
    from: Board,
    target: Target,
    naive: Naive,
    fitting: HashSet<Box<[Tile]>>,
}

impl Case {
    fn new(puzzle: &Puzzle, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let moves = puzzle.perms();
        let reachable = Naive::search(&puzzle.start().cells, &moves, usize::MAX).boards;
        let from = puzzle.board(random.choice(&reachable).unwrap().clone());
        let naive = Naive::search(&from.cells, &moves, usize::MAX);

        let blank_rate = random.choice([0.0, 0.2, 0.5, 0.8]).unwrap();
        let mut patterns = Vec::new();
        for _ in 0..random.usize(1..=3) {
            let mut cells = random.choice(&reachable).unwrap().clone();
            let moving: Vec<usize> = moves
                .iter()
                .flat_map(Perm::moved_cells)
                .chain([0])
                .collect();
            if random.f64() < 0.3 {
                cells.swap(
                    *random.choice(&moving).unwrap(),
                    *random.choice(&moving).unwrap(),
                );
            }
            let mut pattern = Pattern::from(puzzle.board(cells));
            for cell in &mut pattern.cells {
                cell.take_if(|_| random.f64() < blank_rate);
            }
            patterns.push(pattern);
        }
        let fits = |board: &[Tile]| {
            let fits_cell = |(wanted, &tile): (&Option<Tile>, _)| wanted.unwrap_or(tile) == tile;
            (patterns.iter()).any(|pattern| pattern.cells.iter().zip(board).all(fits_cell))
        };
        let mut fitting: HashSet<_> = naive.boards.iter().cloned().collect();
        fitting.retain(|board| fits(board));
        let free = random.usize(..3 * moves.len());
        if let Some(perm) = moves.get(free) {
            for board in fitting.clone() {
                fitting.extend(Naive::search(&board, &[&perm[..]], usize::MAX).boards);
            }
        }
        let target = puzzle.target(patterns, puzzle.move_names().nth(free));
        Self {
            puzzle: puzzle.clone(),
            from,
            target: target.unwrap(),
            naive,
            fitting,
        }
    }

    fn query(&self) -> Query<'_> {
        Query::to_set(&self.from, &self.target)
    }

    /// The naive search finds boards in the order of their answers.
    fn first(&self) -> Option<Vec<MoveIndex>> {
        let mut boards = self.naive.boards.iter();
        let position = boards.position(|board| self.fitting.contains(board))?;
        Some(self.naive.moves_to(position))
    }

    fn check(&self, solver: &mut Solver) {
        let outcome = solver.answer(&self.query()).unwrap();
        let Some(first) = self.first() else {
            assert_eq!(outcome, Outcome::Unreachable);
            assert_eq!(solver.sequences(&self.query()).unwrap().count(), 0);
            return;
        };
        let length = first.len();
        assert_eq!(outcome, Outcome::Solved(self.puzzle.sequence(first)));
        if length > 0 {
            let shorter = self.query().lengths(0..=length - 1);
            assert_eq!(solver.answer(&shorter).unwrap(), Outcome::TooFar);
        }
        let is_nearest = |&position: &usize| {
            self.naive.distances[position] == length
                && self.fitting.contains(&self.naive.boards[position])
        };
        let nearest = (0..self.naive.boards.len()).filter(is_nearest);
        let ways: u128 = nearest.map(|position| self.naive.ways[position]).sum();
        assert_eq!(solver.count_sequences(&self.query()).unwrap(), ways.into());

        if length <= 5 {
            for (extra, is_canonical) in [(0, true), (2, false), (3, true)] {
                self.check_listing(solver, length, extra, is_canonical);
            }
        }
    }

    fn check_listing(&self, solver: &mut Solver, length: usize, extra: usize, is_canonical: bool) {
        let moves = self.puzzle.perms();
        let mut expected = Vec::new();
        self.list(
            &mut Vec::new(),
            &mut vec![self.from.cells.clone()],
            length + extra,
            &mut expected,
        );
        expected.retain(|path| !has_merging_moves(path, &moves));
        expected.retain(|path| !is_canonical || is_first_of_its_swaps(path, &moves));
        expected.sort_by_key(Vec::len);

        let query = self.query().extra(extra).canonical(is_canonical);
        if expected.len() <= MOST_LISTED {
            assert_eq!(
                solver.count_sequences(&query).unwrap(),
                expected.len().into()
            );
        }
        let listed = solver.sequences(&query).unwrap().take(MOST_LISTED);
        let listed: Vec<_> = listed.map(|moves| moves.unwrap().indices).collect();
        expected.truncate(MOST_LISTED);
        assert_eq!(listed, expected);
    }

    /// Every path that repeats no board, and ends at the first that fits.
    fn list(
        &self,
        path: &mut Vec<MoveIndex>,
        boards: &mut Vec<Box<[Tile]>>,
        longest: usize,
        found: &mut Vec<Vec<MoveIndex>>,
    ) {
        let board = boards.last().unwrap().clone();
        if self.fitting.contains(&board) {
            return found.push(path.clone());
        }
        for (next, perm) in self.puzzle.perms().iter().enumerate() {
            let child = perm.apply(&board);
            if path.len() < longest && !boards.contains(&child) {
                path.push(next);
                boards.push(child);
                self.list(path, boards, longest, found);
                path.pop();
                boards.pop();
            }
        }
    }
}

fn commute(a: &Perm, b: &Perm) -> bool {
    a.then(b) == b.then(a)
}

fn has_merging_moves(path: &[MoveIndex], moves: &[Perm]) -> bool {
    let merge = |(early, late): (usize, usize)| {
        let (a, b) = (&moves[path[early]], &moves[path[late]]);
        let mut between = path[early + 1..late].iter().map(|&it| &moves[it]);
        (a.then(b).is_sorted() || moves.contains(&a.then(b)))
            && between.all(|it| commute(a, it) && commute(b, it))
    };
    let mut pairs = (0..path.len()).flat_map(|late| (0..late).map(move |early| (early, late)));
    pairs.any(merge)
}

fn is_first_of_its_swaps(path: &[MoveIndex], moves: &[Perm]) -> bool {
    let mut seen = HashSet::from([path.to_vec()]);
    let mut waiting = vec![path.to_vec()];
    while let Some(other) = waiting.pop() {
        for place in 1..other.len() {
            let mut swapped = other.clone();
            swapped.swap(place - 1, place);
            if commute(&moves[other[place - 1]], &moves[other[place]])
                && seen.insert(swapped.clone())
            {
                waiting.push(swapped);
            }
        }
    }
    seen.iter().all(|other| &other[..] >= path)
}

fn any_tuning() -> impl Strategy<Value = Tuning> {
    let fixed = select(&[Tuning::BEST, BALLS_ONLY, BLOOM_LEVELS, EAGER_BOUND][..]);
    prop_oneof![2 => fixed, 1 => any_joining()]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn sets_and_listings_equal_a_naive_search(
        puzzle in prop_oneof![3 => any_puzzle(), 1 => any_ring_puzzle()],
        seeds in any::<[u64; 2]>(),
        forced in prop::option::weighted(0.8, (any_trial(), any_tuning())),
        most_filled in select(&[0, 120][..]),
        bytes_for_members in select(&[0, 1 << 20][..]),
    ) {
        let mut solver = match forced {
            Some((trial, tuning)) => trial.meeting(&puzzle, tuning, AMPLE),
            None => Solver::new(&puzzle, &Budget::default()).unwrap(),
        };
        solver.planner.most_filled = most_filled;
        solver.planner.bytes_for_members = bytes_for_members;
        for seed in seeds {
            Case::new(&puzzle, seed).check(&mut solver);
        }
    }

    #[test]
    fn a_best_effort_arrives_in_the_set_and_its_bound_holds(
        puzzle in any_puzzle(),
        seed in any::<u64>(),
        readings in select(&[0, 60, 300][..]),
        bytes_for_members in select(&[0, 1 << 20][..]),
    ) {
        let case = Case::new(&puzzle, seed);
        let mut resources = Resources::new(&Budget::default().threads(1));
        resources.clock.readings = Some(Default::default());
        let mut solver = Solver::with(&puzzle, None, resources);
        solver.planner.bytes_for_members = bytes_for_members;
        let query = case.query().best_effort(Duration::from_micros(readings));
        match (solver.answer(&query).unwrap(), case.first()) {
            (Outcome::Bounded { moves, at_least }, Some(first)) => {
                prop_assert!(at_least <= first.len() && first.len() <= moves.len());
                prop_assert!(case.fitting.contains(&moves.applied_to(&case.from.cells)));
            }
            (Outcome::Solved(moves), first) => prop_assert_eq!(Some(moves.indices), first),
            (outcome, first) => prop_assert_eq!((outcome, first), (Outcome::Unreachable, None)),
        }
    }
}

/// The mode of each search for a target.
fn modes_for(puzzle: &Puzzle, patterns: &[&str], free: Option<&str>) -> Vec<Mode> {
    let patterns = patterns
        .iter()
        .map(|text| puzzle.parse_pattern(text).unwrap());
    let target = puzzle.target(patterns, free).unwrap();
    let mut solver = Solver::new(puzzle, &Budget::default()).unwrap();
    let query = Query::to_set(puzzle.start(), &target);
    assert!(matches!(solver.answer(&query), Ok(Outcome::Solved(_))));
    let problem = solver.problem_for(puzzle.start(), &target).unwrap();
    problem.parts.iter().map(|(part, _)| part.mode).collect()
}

#[test]
fn blanks_are_filled_or_merged_or_kept_as_their_number_grows() {
    let ring = Puzzle::named("lrx:10").unwrap();
    assert_eq!(
        modes_for(&ring, &["5 1 ? ? ? ? ? ? ? ?"], Some("L")),
        [Mode::Colours]
    );
    assert_eq!(
        modes_for(&ring, &["2 1 3 4 5 6 7 8 ? ?"], None),
        [Mode::Permutation; 2]
    );

    let two_colours = format!("{}{}", "0".repeat(20), "1".repeat(20));
    let ring = Puzzle::named("lrx:40")
        .unwrap()
        .with_start(&two_colours)
        .unwrap();
    let few_shown = format!("1 0 1{}", " ?".repeat(37));
    assert_eq!(modes_for(&ring, &[&few_shown], None), [Mode::Blanks]);
}

proptest! {
    #![proptest_config(seeded(1))]

    /// Each tile is in a piece with a tile of the other row, and no two pieces are alike.
    #[test]
    fn tiles_that_only_look_alike_are_joined(trial in any_trial(), joining in any_joining()) {
        let twice = |perm: &Perm| Perm::from_fn(12, |cell| cell / 6 * 6 + perm.image(cell % 6));
        let moves: Vec<Perm> = Puzzle::named("lx:6").unwrap().perms().iter().map(twice).collect();
        let puzzle = crate::testing::puzzle_of(&[0, 0, 0, 1, 1, 1, 0, 1, 2, 0, 1, 2], &moves);
        let mut solver = trial.meeting(&puzzle, joining, AMPLE);
        trial.check(&mut solver, usize::MAX);
        prop_assert!(usage_of(&solver).joins > 0);
    }
}

#[test]
fn an_engine_that_is_not_in_use_gives_up_its_tables_only_if_memory_is_short() {
    let ring = Puzzle::named("lrx:12").unwrap();
    let pattern = ring.parse_pattern("7 1 9 3 11 5 ? ? ? ? ? ?").unwrap();
    let target = ring.target([pattern], None).unwrap();
    let mut solver = Solver::new(&ring, &Budget::default().memory(AMPLE)).unwrap();
    let outcome = solver.answer(&Query::to_set(ring.start(), &target));
    assert!(matches!(outcome, Ok(Outcome::Solved(_))));
    let is_kept_past_another_board = |solver: &mut Solver| {
        solver.solve(ring.start(), ring.start()).unwrap();
        solver.engines[0].method.is_some()
    };
    assert!(is_kept_past_another_board(&mut solver));
    let _half = solver.resources.ledger.lease(AMPLE as usize / 2).unwrap();
    assert!(!is_kept_past_another_board(&mut solver));
}

#[test]
fn a_listing_ends_when_no_sequence_is_longer() {
    let puzzle = Puzzle::named("pancake:3").unwrap();
    let to = puzzle.parse_board("2 1 3").unwrap();
    let mut solver = Solver::new(&puzzle, &Budget::default()).unwrap();
    let query = Query::new(puzzle.start(), &to).extra(usize::MAX);
    let all = solver.sequences(&query).unwrap();
    let all: Vec<String> = all.map(|moves| moves.unwrap().to_string()).collect();
    assert_eq!(all, ["F2", "F3 F2 F3 F2 F3"]);
}
