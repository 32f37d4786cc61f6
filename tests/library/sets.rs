//! Cubes in any orientation, and cubes of which only a part matters.

use std::time::Duration;

use magicboard::{Board, Budget, Metric, Outcome, Puzzle, Query, Solver};

const CROSS: &str = "?????????/????R??R?/????F??F?/?D?DDD?D?/????L??L?/????B??B?";

fn scrambled(cube: &Puzzle, moves: &str) -> Board {
    let scramble = cube.parse_scramble(moves).unwrap();
    scramble.apply(cube.start()).unwrap()
}

fn solver_for(puzzle: &Puzzle) -> Solver {
    Solver::new(puzzle, &Budget::default()).unwrap()
}

fn is_solved(cube: &Board) -> bool {
    let is_plain = |face: &Vec<&str>| face.iter().all(|sticker| *sticker == face[0]);
    cube.rows().iter().all(is_plain)
}

#[test]
fn a_cube_is_solved_as_the_scramble_leaves_it() {
    for (size, scramble, answer) in [
        (2, "D", "U'"),
        (2, "x y2", ""),
        (3, "x R U Rw", "L' B' R'"),
        (3, "M2", "R2 L2"),
        (4, "3Rw", "L'"),
        (5, "y 3Rw z", "Uw'"),
    ] {
        let cube = Puzzle::named(&format!("cube:{size}")).unwrap();
        let from = scrambled(&cube, scramble);
        let outcome = solver_for(&cube).solve(&from, cube.start()).unwrap();
        let moves = outcome.moves().unwrap();
        assert_eq!(moves.to_string(), answer);
        assert!(is_solved(&cube.apply(&from, moves).unwrap()));
    }
}

#[test]
fn a_small_cubes_stickers_are_told_apart_and_a_twisted_corner_is_out_of_reach() {
    let cube = Puzzle::named("cube:3").unwrap();
    let mut solver = solver_for(&cube);
    assert!(solver.tells_tiles_apart());
    assert!(!solver_for(&Puzzle::named("cube:4").unwrap()).tells_tiles_apart());
    for impossible in [
        "UUUUUUUUF/URRRRRRRR/FFRFFFFFF/DDDDDDDDD/LLLLLLLLL/BBBBBBBBB",
        "UUUUUUUUR/URRRRRRRR/FFFFFFFFF/DDDDDDDDD/LLLLLLLLL/BBBBBBBBB",
    ] {
        let from = cube.parse_board(impossible).unwrap();
        let outcome = solver.solve(&from, cube.start()).unwrap();
        assert_eq!(outcome, Outcome::Unreachable);
    }
}

#[test]
fn a_pattern_turns_with_the_cube_only_if_it_shows_a_centre() {
    let cube = Puzzle::named("cube:3").unwrap();
    let length_to = |pattern: &str| {
        let target = cube.target([cube.parse_pattern(pattern).unwrap()], None);
        let (from, target) = (scrambled(&cube, "x2"), target.unwrap());
        let outcome = solver_for(&cube).answer(&Query::to_set(&from, &target));
        outcome.unwrap().moves().unwrap().len()
    };
    assert_eq!(length_to(CROSS), 0);
    // The four D edges must come down from the top, each by a move of its own.
    let no_centres = "?????????/?????????/?????????/?D?D?D?D?/?????????/?????????";
    assert_eq!(length_to(no_centres), 4);
}

/// twsearch lists as many.
#[test]
fn a_u_perm_has_twenty_algorithms_of_up_to_15_moves_in_r_and_u() {
    let cube = Puzzle::named("cube:3").unwrap().with_moves("R,U").unwrap();
    let cube = cube.with_metric(Metric::Powers).unwrap();
    let from = scrambled(&cube, "R U' R U R U R U' R' U' R2");
    let query = Query::new(&from, cube.start()).extra(99).lengths(0..=15);
    let count = solver_for(&cube).count_sequences(&query).unwrap();
    assert_eq!(count, 20u8.into());
}

#[test]
fn a_best_effort_with_no_time_still_reaches_the_set() {
    let ring = Puzzle::named("lrx:40").unwrap();
    let ring = ring.with_start(&"01".repeat(20)).unwrap();
    let text = "0".repeat(15) + &"?".repeat(25);
    let target = ring.target([ring.parse_pattern(&text).unwrap()], None);
    let target = target.unwrap();
    let query = Query::to_set(ring.start(), &target).best_effort(Duration::ZERO);
    let Outcome::Bounded { moves, .. } = solver_for(&ring).answer(&query).unwrap() else {
        panic!("the exact search had no time");
    };
    let reached = ring.apply(ring.start(), &moves).unwrap();
    assert_eq!(reached.to_array()[..15], [0; 15]);
}

#[test]
fn another_puzzles_target_is_an_error() {
    let (magic, ring) = (Puzzle::magic_board(), Puzzle::named("lrx:8").unwrap());
    assert!(magic.target([ring.start().clone().into()], None).is_err());
    assert!(magic.target([], None).is_err());
    let target = ring.target([ring.start().clone().into()], None).unwrap();
    let query = Query::to_set(magic.start(), &target);
    assert!(solver_for(&magic).answer(&query).is_err());
}
