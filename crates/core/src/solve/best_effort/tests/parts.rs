//! The simplifier, the reordering, pieces, heuristics and the subgroup chain.

use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use super::super::Toolkit;
use super::super::heuristic::{Kind, Parents, Rank};
use super::super::rotations::Rotations;
use super::super::simplify::Simplifier;
use super::super::subgroups::subgroup_chain;
use super::{assert_simplified, counting, cube_turns, cycles_of, with_inverses, work};
use crate::budget::{Budget, Resources};
use crate::error::Stop;
use crate::perm::vector::Backend;
use crate::perm::{MoveIndex, Perm, Tile};
use crate::puzzle::Puzzle;
use crate::search::{learn_quickly, pack};
use crate::solve::pieces::Pieces;
use crate::testing::{any_moves, any_ring_puzzle, puzzle_of, seeded};

fn effect(moves: &[Perm], sequence: &[MoveIndex]) -> Perm {
    let identity = Perm::identity(moves[0].len());
    sequence
        .iter()
        .fold(identity, |perm, &it| perm.then(&moves[it]))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_simplified_sequence_does_the_same_and_has_nothing_left_to_cancel(
        moves in prop_oneof![any_moves(6), any_moves(6).prop_map(|it| with_inverses(&it)), Just(cube_turns())],
        sequence in vec(any::<Index>(), 0..200),
    ) {
        let sequence: Vec<MoveIndex> = sequence.iter().map(|it| it.index(moves.len())).collect();
        let simplified = Simplifier::new(&moves).join(&[&sequence]);
        prop_assert!(simplified.len() <= sequence.len());
        prop_assert_eq!(effect(&moves, &simplified), effect(&moves, &sequence));
        assert_simplified(&moves, &simplified);
    }

    #[test]
    fn a_reordered_sequence_does_the_same(puzzle in any_ring_puzzle(), sequence in vec(any::<Index>(), 0..100)) {
        let moves = puzzle.perms();
        let sequence: Vec<MoveIndex> = sequence.iter().map(|it| it.index(moves.len())).collect();
        let reordered = Rotations::new(&moves).reordered(sequence.clone(), &counting()).unwrap();
        prop_assert!(reordered.len() <= sequence.len());
        prop_assert_eq!(effect(&moves, &reordered), effect(&moves, &sequence));
    }

    #[test]
    fn a_child_scored_from_its_parent_has_its_whole_score(
        mut moves in any_moves(9),
        has_rotation in any::<bool>(),
        colours in 2..=9u8,
        scramble in vec(any::<Index>(), 0..30),
    ) {
        if has_rotation {
            moves.push(Perm::from_fn(9, |cell| (cell + 1) % 9));
        }
        let resources = counting();
        let target: Vec<Tile> = (0..9).map(|cell| cell % colours).collect();
        let puzzle = puzzle_of(&target, &moves);
        let (pieces, rotations) = (Pieces::new(&moves), Rotations::new(&moves));
        let move_set = learn_quickly::<16>(&moves, 0, Backend::fastest(), &resources.ledger).unwrap();
        let scramble: Vec<MoveIndex> = scramble.iter().map(|it| it.index(moves.len())).collect();
        let board = effect(&moves, &scramble).apply(&target);
        let [board, target] = pieces.renamed([&board, &target]).unwrap();
        for kind in Kind::ALL {
            let heuristic = kind.toward::<16>(&target, &puzzle, &pieces, &resources).unwrap();
            let Some(mut heuristic) = heuristic else { continue };
            heuristic.set_start(&pack(&board));
            for horizon in 0..heuristic.horizons() {
                heuristic.set_horizon(horizon);
                let parent = heuristic.standing(&pack(&board));
                let parents = Parents {
                    first_position: 0,
                    boards: &[pack(&board)],
                    standings: &[parent],
                    moves: &move_set,
                    cut: Rank::MAX,
                };
                let mut children = Vec::new();
                heuristic.score_children(parents, &mut children);
                for child in children {
                    let move_index = usize::from(child.move_index);
                    // Rotations leave still tiles where they are.
                    let whole = match kind {
                        Kind::Shifts if rotations.contains(move_index) => parent,
                        _ => heuristic.standing(&pack(&moves[move_index].apply(&board))),
                    };
                    // Counting crossings, it takes only the sign of the change.
                    let change = whole.score - parent.score;
                    let found = child.standing.score - parent.score;
                    prop_assert!(found == change || kind == Kind::Shifts && found == change.signum(), "{kind:?}");
                }
            }
        }
    }
}

#[test]
fn a_long_run_is_made_the_short_way_round() {
    let lrx = Puzzle::named("lrx:10").unwrap().perms();
    assert_eq!(Simplifier::new(&lrx).join(&[&[0; 7]]), [1; 3]);
}

#[test]
fn moves_on_different_tiles_share_one_lap() {
    let puzzle = Puzzle::named("magic:2x8").unwrap();
    let two_laps = puzzle.parse_moves("BBBBBCBBBBBCBBBBBB").unwrap().indices;
    let reordered = Rotations::new(&puzzle.perms()).reordered(two_laps, &counting());
    assert_eq!(
        puzzle.sequence(reordered.unwrap()).to_string(),
        "BBCBBBCBBB"
    );
}

#[test]
fn a_cube_has_twenty_pieces_that_move() {
    let leaders = Pieces::new(&cube_turns()).leaders().count();
    // The six centres never part either.
    assert_eq!(leaders, 8 + 12 + 1);
}

#[test]
fn a_cube_is_given_the_two_phases_of_kociemba() {
    let chain = subgroup_chain(&cube_turns(), 1e12, &counting())
        .unwrap()
        .unwrap();
    let orders: Vec<f64> = chain.iter().map(|it| it.chain.order_as_float()).collect();
    assert_eq!(orders[1..], [19_508_428_800.0, 1.0]);
}

#[test]
fn a_long_sequence_is_taken_only_if_there_is_time_to_print_it_and_room_to_keep_it() {
    // Two swaps that go round and round a triangle, and never cancel.
    let moves = [[0, 1], [1, 2]].map(|swap| cycles_of(3, &[&swap]));
    let puzzle = puzzle_of(&[0, 1, 2], &moves);
    let offer = |rounds: usize, resources: Resources| {
        let start = &puzzle.start().cells;
        let mut best = Toolkit::new(&puzzle)
            .begin([start, start], &resources)
            .unwrap();
        best.offer(&[0, 1].repeat(3 * rounds))
    };
    assert_eq!(offer(1000, work(0)), Ok(6000));
    assert_eq!(offer(200_000, work(0)), Err(Stop::Timeout));
    assert_eq!(offer(200_000, work(1000)), Err(Stop::Timeout));
    assert_eq!(offer(200_000, work(1_000_000)), Ok(1_200_000));
    let small = Budget::default().memory(1 << 20).timeout(Duration::MAX);
    assert_eq!(offer(200_000, Resources::new(&small)), Err(Stop::Memory));
}
