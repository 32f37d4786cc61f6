//! The shapes that are recognised, and the bounds against a naive search. The search itself is
//! tested with the other methods.

use proptest::prelude::*;

use super::lift::{Lift, crossings, distance};
use super::ranges::ShiftRanges;
use super::shape::Rings;
use crate::perm::{Perm, Tile};
use crate::puzzle::{Metric, Puzzle};
use crate::testing::{Naive, any_ring_puzzle, puzzle_of, seeded};

fn named(name: &str) -> Puzzle {
    Puzzle::named(name).unwrap()
}

/// The bound on the moves from `board` to the puzzle's start.
fn bound(puzzle: &Puzzle, rings: &Rings, board: &[Tile]) -> usize {
    let homes = rings.homes(&Perm::between(&puzzle.start().cells, board));
    rings.moves_needed(&homes.unwrap())
}

/// Checks every board, and gives the sums of their bounds and of their distances.
fn check_every_board(puzzle: &Puzzle) -> (usize, usize) {
    let rings = Rings::of(puzzle).unwrap();
    let moves = puzzle.perms();
    let inverses: Vec<_> = moves.iter().map(Perm::inverse).collect();
    let naive = Naive::search(&puzzle.start().cells, &inverses, usize::MAX);
    let bounds: Vec<_> = naive
        .boards
        .iter()
        .map(|it| bound(puzzle, &rings, it))
        .collect();
    for (position, board) in naive.boards.iter().enumerate() {
        assert!(bounds[position] <= naive.distances[position], "{board:?}");
        for perm in &moves {
            let child = naive.find(&perm.apply(board)).unwrap();
            assert!(bounds[position] <= bounds[child] + 1, "{board:?}");
        }
    }
    (bounds.iter().sum(), naive.distances.iter().sum())
}

#[test]
fn on_every_small_board_the_bound_is_admissible_and_consistent_and_not_trivial() {
    let both_ways = |name| named(name).with_metric(Metric::Inverses).unwrap();
    for (puzzle, least_percentage) in [
        (named("magic:2x3"), 40),
        (named("magic:2x4"), 40),
        (named("lx:7"), 95),
        (named("lrx:7"), 70),
        (both_ways("magic:2x3"), 35),
        (both_ways("magic:2x4"), 35),
    ] {
        let (bounds, distances) = check_every_board(&puzzle);
        let percentage = 100 * bounds / distances;
        assert!(
            percentage >= least_percentage,
            "{}: {percentage}",
            puzzle.name()
        );
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn on_random_rings_the_bound_is_admissible_and_consistent(puzzle in any_ring_puzzle()) {
        check_every_board(&puzzle);
    }
}

#[test]
fn exchanges_find_every_lift_within_a_number_of_crossings() {
    let rings = Rings::of(&named("lx:6")).unwrap();
    let mut random = fastrand::Rng::with_seed(5);
    let mut found_in_all = 0;
    for (turns, ranges) in ShiftRanges::by_turns(&rings.moves).enumerate().take(60) {
        let mut homes = Perm::identity(6).to_vec();
        random.shuffle(&mut homes);
        let homes = Perm::of(&homes);
        let most = random.usize(4..24);
        let fits = |lift: &Lift| crossings(&lift.shifts) <= most;

        let mut all = vec![Vec::new()];
        for cell in 0..6 {
            let residue = (homes.image(cell) + turns) as i32 - cell as i32;
            let shifts = ranges
                .at(cell)
                .filter(|shift| (shift - residue) % 6 == 0 && shift.abs() < 24);
            let extended = |shift| {
                all.iter()
                    .map(move |first: &Vec<i32>| [&first[..], &[shift]].concat())
            };
            all = shifts.flat_map(extended).collect();
        }
        all.retain(|shifts| shifts.iter().sum::<i32>() == 0 && crossings(shifts) <= most);
        assert!(all.iter().all(|shifts| distance(shifts) <= 2 * most));

        let lifts = rings.lifts(&homes, turns, &ranges);
        let mut found: Vec<_> = lifts.within(2 * most, fits).map(|it| it.0.shifts).collect();
        found.sort();
        all.sort();
        assert_eq!(found, all);
        found_in_all += found.len();
    }
    assert!(found_in_all > 1000, "{found_in_all}");
}

#[test]
fn the_board_of_the_manual_has_the_bound_that_it_works_out() {
    let puzzle = Puzzle::magic_board();
    let target = puzzle.parse_board("7 1 3 5 / 2 4 6 8").unwrap();
    let rings = Rings::of(&puzzle).unwrap();
    let homes = rings.homes(&Perm::between(&target.cells, &puzzle.start().cells));
    assert_eq!(rings.moves_needed(&homes.unwrap()), 6);
}

#[test]
fn rings_are_recognised_from_the_moves_alone() {
    let shape = |puzzle: &Puzzle| {
        let rings = Rings::of(puzzle)?;
        Some((rings.columns, rings.is_one_way(), rings.most_distance()))
    };
    assert_eq!(shape(&named("magic:2x9")), Some((9, true, 2)));
    assert_eq!(shape(&named("lx:30")), Some((30, true, 2)));
    assert_eq!(shape(&named("lrx:30")), Some((30, false, 2)));
    assert_eq!(shape(&named("pancake:9")), None);

    // Its cells are shuffled, and so the rings are hidden.
    let magic = named("magic:2x6");
    let shuffle = Perm::from_fn(12, |cell| cell * 5 % 12);
    let hide = |perm: &Perm| shuffle.then(perm).then(&shuffle.inverse());
    let moves: Vec<_> = magic.perms().iter().map(hide).collect();
    assert_eq!(
        shape(&puzzle_of(&Perm::identity(12), &moves)),
        Some((6, true, 2))
    );

    // The move that trades three rows turns rings too, but shorter ones.
    let next_row = Perm::from_fn(18, |cell| (cell + 6) % 18);
    let turn = Perm::from_fn(18, |cell| cell - cell % 6 + (cell + 1) % 6);
    let twist = Perm::swap(18, 0, 1).then(&Perm::swap(18, 0, 6));
    let three_rows = puzzle_of(&Perm::identity(18), &[next_row, turn, twist]);
    assert_eq!(shape(&three_rows), Some((6, true, 2)));

    let two_colours: Vec<Tile> = (0..12).map(|tile| tile % 2).collect();
    assert_eq!(shape(&puzzle_of(&two_colours, &moves)), None);
}
