//! Boards that a plain search would never finish with.

use magicboard::{Board, Budget, Outcome, PieceSet, Puzzle, PuzzleBuilder, Solver};

fn solve(puzzle: &Puzzle, target: &Board, mebibytes: u64) -> Outcome {
    let budget = Budget::default().memory(mebibytes << 20);
    let mut solver = Solver::new(puzzle, &budget).unwrap();
    solver.solve(puzzle.start(), target).unwrap()
}

#[test]
fn identical_tiles_do_not_hide_that_a_board_is_unreachable() {
    let puzzle = Puzzle::load("tests/puzzles/unreachable-never-proved.toml", None).unwrap();
    let board = include_str!("../puzzles/unreachable-never-proved.board");
    let board = puzzle.parse_board(board).unwrap();
    for mebibytes in [1, 64] {
        assert_eq!(solve(&puzzle, &board, mebibytes), Outcome::Unreachable);
    }
}

/// The corners of a cube, beside 24 centres in six colours, as on a 4×4×4.
fn corners_and_centres() -> Puzzle {
    let cube = Puzzle::load("puzzles/cube.tws", None).unwrap();
    let corner_cells = cube.gathers()[0].len();
    let corners: Vec<usize> = (1..=corner_cells / 3).collect();
    let centres: Vec<usize> = (0..24).map(|cell| cell / 4 + 1).collect();
    let sets = [PieceSet::new(&corners, 3), PieceSet::new(&centres, 1)];
    let mut builder = PuzzleBuilder::from_sets(&sets).unwrap();
    let mut random = fastrand::Rng::with_seed(4);
    for (name, gather) in cube.move_names().zip(cube.gathers()) {
        let mut of_centres: Vec<usize> = (corner_cells..corner_cells + 24).collect();
        random.shuffle(&mut of_centres);
        builder
            .add_move(name, &[gather, of_centres].concat())
            .unwrap();
    }
    builder.build().unwrap()
}

#[test]
fn one_twisted_corner_is_unreachable_whatever_the_other_pieces() {
    let puzzle = corners_and_centres();
    let mut cells = puzzle.start().to_array();
    cells[..3].rotate_left(1);
    let twisted = puzzle.board_from_array(&cells).unwrap();
    assert_eq!(solve(&puzzle, &twisted, 64), Outcome::Unreachable);
}
