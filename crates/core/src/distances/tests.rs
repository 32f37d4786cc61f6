//! Each method against the naive search, and the choice among them.

use std::time::Duration;

use proptest::prelude::*;

use super::choose::Search;
use super::labels::{Labels, Rest};
use super::near::Allowance;
use super::{DistanceOptions, Distances};
use crate::budget::{Budget, Resources};
use crate::census::{Bitmap, Room, TwoBitPlan, random_boards};
use crate::error::{Result, Stop};
use crate::group::ChainBuilder;
use crate::perm::{Perm, Tile};
use crate::puzzle::{BoardList, Puzzle};
use crate::testing::{Naive, any_puzzle, cancelled_at, one_move_puzzle, puzzle_of, seeded};

/// A list, and its distances by the naive search.
struct Case {
    puzzle: Puzzle,
    max_moves: Option<usize>,
    boards: BoardList,
    expected: Vec<i32>,
}

impl Case {
    /// The start, and `count` boards twice each: as they were reached, and with two cells swapped,
    /// which often makes them unreachable. The first few come again at the end.
    fn new(puzzle: Puzzle, max_moves: Option<usize>, count: usize) -> Self {
        let start = &puzzle.start().cells;
        let naive = Naive::search(start, &puzzle.perms(), usize::MAX);
        let mut random = fastrand::Rng::with_seed(7);
        let mut listed = vec![start.clone()];
        for _ in 0..count {
            let board = &naive.boards[random.usize(..naive.boards.len())];
            let [a, b] = [(); 2].map(|()| random.usize(..board.len()));
            listed.extend([board.clone(), Perm::swap(board.len(), a, b).apply(board)]);
        }
        listed.extend_from_within(..3);
        let label = |board: &[Tile]| match naive.find(board).map(|at| naive.distances[at]) {
            None => Distances::UNREACHABLE,
            Some(distance) if max_moves.is_some_and(|most| distance > most) => Distances::TOO_FAR,
            Some(distance) => distance as i32,
        };
        Self {
            boards: list_of(&puzzle, listed.iter().map(|board| &board[..])),
            expected: listed.iter().map(|board| label(board)).collect(),
            puzzle,
            max_moves,
        }
    }

    /// Runs one method, concludes as the whole search would, and gives what the method said.
    fn check(&self, method: impl FnOnce(&Search, &mut Labels) -> Result<Rest>) -> Rest {
        let search = Search {
            puzzle: &self.puzzle,
            max_moves: self.max_moves,
            resources: &Resources::new(&Budget::default()),
        };
        let mut labels = Labels::new(&self.boards).unwrap();
        let rest = method(&search, &mut labels).unwrap();
        let mut builder = ChainBuilder::new(self.puzzle.perms());
        builder.finish(search.resources).unwrap();
        search.label_rest(&mut labels, rest, &mut builder).unwrap();
        assert_eq!(labels.values, self.expected);
        rest
    }

    /// Checks the sweep, unless it does not serve the puzzle.
    fn check_sweep(&self) -> bool {
        let resources = Resources::new(&Budget::default());
        let mut builder = ChainBuilder::new(self.puzzle.perms());
        let room = Bitmap::choose(&self.puzzle, &mut builder, &resources).unwrap();
        let Room::InMemory(Bitmap::Sweep(chain)) = room else {
            return false;
        };
        let rest = self.check(|search, labels| search.label_by_sweep(labels, chain, None));
        assert_eq!(rest, Rest::Labelled);
        true
    }

    fn check_public(&self) {
        let options = DistanceOptions {
            max_moves: self.max_moves,
            store: None,
        };
        let found = Distances::find(&self.puzzle, &self.boards, options, &Budget::default());
        let Distances { values, stopped } = found.unwrap();
        assert_eq!((&values, stopped), (&self.expected, None));
    }
}

fn list_of<'a>(puzzle: &Puzzle, boards: impl IntoIterator<Item = &'a [Tile]>) -> BoardList {
    let mut list = BoardList::new(puzzle);
    for board in boards {
        list.push(&puzzle.board(board)).unwrap();
    }
    list
}

fn random_list(puzzle: &Puzzle, count: usize) -> BoardList {
    let boards = random_boards(puzzle, puzzle.start(), 1, &Budget::default()).unwrap();
    let mut list = BoardList::new(puzzle);
    boards.take(count).for_each(|it| list.push(&it).unwrap());
    list
}

fn find(puzzle: &Puzzle, boards: &BoardList, budget: &Budget) -> Distances {
    Distances::find(puzzle, boards, DistanceOptions::default(), budget).unwrap()
}

fn named(name: &str) -> Puzzle {
    Puzzle::load(name, None).unwrap()
}

fn by_census(search: &Search, labels: &mut Labels) -> Result<Rest> {
    search.label_by_census(labels, &mut ChainBuilder::new(search.puzzle.perms()))
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_method_equals_a_naive_search(
        puzzle in any_puzzle(),
        max_moves in prop::option::of(0..6usize),
    ) {
        let case = Case::new(puzzle, max_moves, 8);
        let endless = Allowance { boards: f64::INFINITY, thin_level: 0 };
        let rest = case.check(|search, labels| Ok(search.label_near(labels, endless)?));
        prop_assert_ne!(rest, Rest::Unknown);

        // With every board left open, the solver labels them all.
        case.check(|_, _| Ok(Rest::Unknown));
        case.check_sweep();
        case.check_public();

        let plan = TwoBitPlan::new(&case.puzzle);
        if plan.arrangements > 1.0 {
            let rest = case.check(|search, labels| search.label_by_two_bit(labels, &plan, None));
            prop_assert_ne!(rest, Rest::Unknown);
        }
    }
}

#[test]
fn tiles_that_only_look_alike_are_swept() {
    let cube = named("cube:2").with_moves("U,R").unwrap();
    // No two tiles here travel together, and yet each element makes a different board.
    let turn = Perm::of(&[1, 2, 3, 4, 5, 6, 0]);
    let flip = Perm::of(&[6, 5, 4, 3, 2, 1, 0]);
    let bracelet = puzzle_of(&[0, 0, 1, 0, 1, 1, 1], &[turn, flip]);
    for puzzle in [cube, bracelet] {
        for max_moves in [None, Some(2)] {
            assert!(Case::new(puzzle.clone(), max_moves, 20).check_sweep());
        }
    }
}

#[test]
fn a_store_is_swept_however_short_the_list_and_resumes() {
    let folder = tempfile::tempdir().unwrap();
    for max_moves in [Some(3), None] {
        let case = Case::new(named("topspin:7"), max_moves, 1);
        let store = Some(folder.path().into());
        let options = DistanceOptions { max_moves, store };
        let found = Distances::find(&case.puzzle, &case.boards, options, &Budget::default());
        assert_eq!(found.unwrap().values, case.expected);
        assert!(folder.path().read_dir().unwrap().count() > 0);
    }
}

#[test]
fn a_long_list_is_left_to_no_solver() {
    let identical = named("pancake:8").with_start("0 0 1 1 2 3 4 5").unwrap();
    // Only the even permutations of the first eight cells are reached, so half the ranks are not.
    let moves = [
        Perm::of(&[1, 2, 0, 3, 4, 5, 6, 7, 9, 8, 10]),
        Perm::of(&[0, 2, 3, 4, 5, 6, 7, 1, 9, 10, 8]),
    ];
    let even = puzzle_of(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 8, 9], &moves);
    let thin = one_move_puzzle(&[7, 11, 13, 16]);
    for puzzle in [Puzzle::magic_board(), identical, even, thin] {
        assert_ne!(Case::new(puzzle, None, 30).check(by_census), Rest::Unknown);
    }
}

#[test]
fn a_short_list_is_left_to_the_solver() {
    let case = Case::new(named("lx:8"), None, 1);
    assert_eq!(case.check(by_census), Rest::Unknown);
}

#[test]
fn the_solver_takes_over_where_no_bitmap_fits() {
    let puzzle = named("pancake:12");
    let boards = list_of(
        &puzzle,
        vec![&[1, 0, 3, 2, 5, 4, 6, 7, 8, 9, 11, 10][..]; 1000],
    );
    let found = find(&puzzle, &boards, &Budget::default().memory(8 << 20));
    let once = list_of(&puzzle, boards.iter().take(1));
    let expected = find(&puzzle, &once, &Budget::default()).values[0];
    assert!(expected > 6);
    assert_eq!((found.values, found.stopped), (vec![expected; 1000], None));
}

#[test]
fn an_unreachable_board_keeps_no_huge_search_going() {
    let puzzle = named("cube:3");
    let start = &puzzle.start().cells;
    let turned = puzzle.perms()[0].apply(start);
    let broken = Perm::swap(start.len(), 0, start.len() - 1).apply(start);
    let boards = list_of(&puzzle, [&broken[..], &turned[..]]);
    let found = find(&puzzle, &boards, &Budget::default());
    assert_eq!(found.values, [Distances::UNREACHABLE, 1]);
}

#[test]
fn a_cube_held_another_way_is_another_board() {
    let puzzle = named("cube:3");
    let rotated = puzzle.rotations()[0].apply(&puzzle.start().cells);
    let found = find(
        &puzzle,
        &list_of(&puzzle, [&rotated[..]]),
        &Budget::default(),
    );
    assert_eq!(found.values, [Distances::UNREACHABLE]);
}

#[test]
fn moves_that_move_nothing_reach_only_the_start() {
    for start in [[0, 1, 2], [0, 0, 1]] {
        let puzzle = puzzle_of(&start, &[Perm::identity(3)]);
        Case::new(puzzle, None, 5).check_public();
    }
}

#[test]
fn a_stop_keeps_the_nearer_boards() {
    let puzzle = named("lrx:9");
    let boards = random_list(&puzzle, 500);
    let whole = find(&puzzle, &boards, &Budget::default());
    let part = find(&puzzle, &boards, &cancelled_at(22));
    assert_eq!(part.stopped, Some(Stop::Cancelled));
    for (&value, &distance) in part.values.iter().zip(&whole.values) {
        assert!(value == distance || (value == Distances::STOPPED && distance >= 22));
    }
}

#[test]
fn an_empty_list_is_never_stopped() {
    let puzzle = Puzzle::magic_board();
    let no_time = Budget::default().timeout(Duration::ZERO);
    let found = find(&puzzle, &BoardList::new(&puzzle), &no_time);
    assert_eq!((found.values, found.stopped), (vec![], None));
}

#[test]
fn the_list_counts_towards_the_memory() {
    let puzzle = named("lrx:256");
    let boards = list_of(&puzzle, vec![&puzzle.start().cells[..]; 50_000]);
    let found = find(&puzzle, &boards, &Budget::default().memory(1 << 20));
    assert_eq!(found.stopped, Some(Stop::Memory));
}

#[test]
fn a_list_of_another_puzzle_is_refused() {
    let (puzzle, other) = (Puzzle::magic_board(), named("lrx:5"));
    let mut boards = BoardList::new(&other);
    assert!(boards.push(puzzle.start()).is_err());
    let options = DistanceOptions::default();
    assert!(Distances::find(&puzzle, &boards, options, &Budget::default()).is_err());
}
