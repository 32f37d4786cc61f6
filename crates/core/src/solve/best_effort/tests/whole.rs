//! A whole best effort, through the solver.

use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{assert_simplified, counting};
use crate::budget::Budget;
use crate::perm::MoveIndex;
use crate::perm::vector::Backend;
use crate::puzzle::Puzzle;
use crate::solve::exact::{Choice, Tuning};
use crate::solve::{Outcome, Query, Solver};
use crate::testing::{Naive, any_moves, any_perm, any_puzzle, puzzle_of, seeded};

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_true_length_is_between_the_bound_and_the_length_given(
        puzzle in any_puzzle(),
        scramble in vec(any::<Index>(), 0..30),
        tells_scramble in any::<bool>(),
    ) {
        let moves = puzzle.perms();
        let scramble = puzzle.sequence(scramble.iter().map(|index| index.index(moves.len())).collect());
        let from = puzzle.apply(puzzle.start(), &scramble).unwrap();
        let naive = Naive::search(&from.cells, &moves, usize::MAX);
        let shortest = naive.moves_to(naive.find(&puzzle.start().cells).unwrap());
        let choice = Choice::MeetInTheMiddle(Tuning::BEST, Backend::fastest());
        for readings in [0, 60, 300, 100_000] {
            let mut solver = Solver::with(&puzzle, Some(choice), counting());
            let undoing = puzzle.parse_scramble(&scramble.to_string()).unwrap().undoing().unwrap();
            let query = Query::new(&from, puzzle.start())
                .best_effort(Duration::from_micros(readings))
                .knowing(tells_scramble.then_some(&undoing));
            match solver.answer(&query).unwrap() {
                Outcome::Bounded { moves: found, at_least } => {
                    prop_assert!(readings < 100_000 && at_least <= shortest.len() && shortest.len() <= found.len());
                    assert_simplified(&moves, found.indices());
                    let undoing = |&index: &MoveIndex| moves[index].period().max(2) as usize - 1;
                    prop_assert!(!tells_scramble || found.len() <= scramble.indices.iter().map(undoing).sum());
                }
                outcome => prop_assert_eq!(outcome, Outcome::Solved(puzzle.sequence(shortest.clone()))),
            }
        }
    }

    #[test]
    fn an_unreachable_board_is_unreachable_with_no_time_at_all(
        moves in any_moves(7),
        shuffle in any_perm(7),
        from in select(vec![[0, 0, 1, 1, 2, 3, 4], [0, 1, 2, 3, 4, 5, 6]]),
    ) {
        let puzzle = puzzle_of(&from, &moves);
        let to = puzzle.board(shuffle.apply(&from));
        let is_reachable = Naive::search(&from, &moves, usize::MAX).find(&to.cells).is_some();
        let mut solver = Solver::new(&puzzle, &Budget::default()).unwrap();
        let found = solver.answer(&Query::new(puzzle.start(), &to).best_effort(Duration::ZERO)).unwrap();
        prop_assert_eq!(found == Outcome::Unreachable, !is_reachable);
    }
}

#[test]
fn a_beam_answers_where_the_table_of_3_cycles_does_not_fit() {
    let puzzle = Puzzle::named("pancake:250").unwrap();
    let to = puzzle.board(super::scrambled(&puzzle));
    let mut resources =
        crate::budget::Resources::new(&Budget::default().memory(8 << 20).threads(1));
    resources.clock.readings = counting().clock.readings;
    let mut solver = Solver::with(&puzzle, None, resources);
    let query = Query::new(puzzle.start(), &to).best_effort(Duration::from_micros(20_000));
    let length = solver
        .answer(&query)
        .unwrap()
        .moves()
        .map(|moves| moves.len());
    assert!(length.is_some_and(|length| length <= 497), "{length:?}");
}
