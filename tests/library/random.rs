//! Random boards.

use std::collections::HashMap;

use magicboard::{Budget, Puzzle, count_boards, random_boards};

const DRAWS_PER_BOARD: usize = 100;

#[test]
fn random_boards_pass_a_chi_squared_test() {
    let budget = Budget::default();
    let cube = Puzzle::load("puzzles/cube.tws", None).unwrap();
    for puzzle in [
        Puzzle::named("pancake:5").unwrap(),
        Puzzle::named("magic:2x2").unwrap(),
        Puzzle::named("lx:6").unwrap().with_start("aabbbc").unwrap(),
        cube.with_moves("U2,R2,F2").unwrap(),
    ] {
        let count = count_boards(&puzzle, &budget).unwrap().unwrap();
        let count = usize::try_from(count).unwrap();
        let mut times_drawn = HashMap::new();
        let boards = random_boards(&puzzle, puzzle.start(), 1996, &budget).unwrap();
        for board in boards.take(count * DRAWS_PER_BOARD) {
            *times_drawn.entry(board).or_insert(0.0) += 1.0;
        }
        assert_eq!(times_drawn.len(), count);

        let expected = DRAWS_PER_BOARD as f64;
        let term = |times: &f64| (times - expected).powi(2) / expected;
        let statistic: f64 = times_drawn.values().map(term).sum();
        // Its mean is the degrees of freedom, and its variance twice that.
        let freedom = (count - 1) as f64;
        assert!(
            statistic < freedom + 4.0 * (2.0 * freedom).sqrt(),
            "{statistic}"
        );
    }
}
