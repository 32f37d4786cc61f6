//! Each tool by itself.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::super::heuristic::Kind;
use super::super::{Best, Tool, Toolkit, Turn};
use super::{
    assert_simplified, counting, cube_turns, cycles_of, scrambled, two_rings, with_inverses, work,
};
use crate::perm::{Perm, Tile};
use crate::puzzle::{Metric, Puzzle};
use crate::testing::{Naive, any_puzzle, any_ring_puzzle, puzzle_of, seeded};

/// Tools that have given their first answer, from the puzzle's start to this board.
fn after_first_answer(puzzle: &Puzzle, to: &[Tile], easy_step: f64) -> (Toolkit, Best) {
    let mut tools = Toolkit::new(puzzle);
    tools.ball_size = 4;
    tools.easy_step = easy_step;
    let mut best = tools
        .begin([&puzzle.start().cells, to], &counting())
        .unwrap();
    assert_eq!(tools.answer_first(&mut best, &counting()), Ok(true));
    (tools, best)
}

/// One turn of a tool. It is `None` if the tool does not suit the puzzle.
fn play(tool: Tool, readings: u64, tools: &mut Toolkit, best: &mut Best) -> Option<Turn> {
    let suits = tools.prepare(tool, best, &counting()).unwrap();
    suits.then(|| tools.run(tool, best, &work(readings), &work(1_000_000)))
}

fn assert_arrives(puzzle: &Puzzle, best: &Best, to: &[Tile]) {
    let moves = puzzle.sequence(best.moves().unwrap().into());
    assert_eq!(*moves.applied_to(&puzzle.start().cells), *to);
    assert_simplified(&puzzle.perms(), moves.indices());
}

#[test]
fn each_tool_arrives_and_never_beats_the_naive_search() {
    let all: Vec<Tool> = Tool::all().collect();
    let gains = vec![Cell::new(0); all.len()];
    proptest!(seeded(150), |(
        puzzle in prop_oneof![any_puzzle(), any_ring_puzzle()],
        target in any::<Index>(),
        easy_step in select(vec![1.0, 30.0]),
    )| {
        let naive = Naive::search(&puzzle.start().cells, &puzzle.perms(), usize::MAX);
        let position = target.index(naive.boards.len());
        let to = &naive.boards[position];
        let (mut tools, first) = after_first_answer(&puzzle, to, easy_step);
        for (&tool, gains) in all.iter().zip(&gains) {
            let mut best = tools.begin([&puzzle.start().cells, to], &counting()).unwrap();
            tools.answer_first(&mut best, &counting()).unwrap();
            best.offer(first.moves().unwrap()).unwrap();
            let length = best.length();
            play(tool, 100, &mut tools, &mut best);
            assert_arrives(&puzzle, &best, to);
            prop_assert!(naive.distances[position] <= best.length());
            gains.update(|count| count + usize::from(best.length() < length));
        }
    });
    // A tool that never improves on a first answer is broken.
    for (tool, gains) in all.iter().zip(gains) {
        assert!(gains.get() >= 1, "{tool:?}: {gains:?}");
    }
}

/// Two rows that turn by themselves, and a flip of half of both at each column.
fn globe(columns: usize) -> Vec<Perm> {
    let row = |first: usize| {
        cycles_of(
            2 * columns,
            &[&(first..first + columns).collect::<Vec<_>>()],
        )
    };
    let flip = |first: usize| {
        let pair = |step| {
            [
                (first + step) % columns,
                columns + (first + columns / 2 - 1 - step) % columns,
            ]
        };
        let pairs: Vec<[usize; 2]> = (0..columns / 2).map(pair).collect();
        cycles_of(
            2 * columns,
            &pairs.iter().map(|it| &it[..]).collect::<Vec<_>>(),
        )
    };
    [
        with_inverses(&[row(0), row(columns)]),
        (0..columns).map(flip).collect(),
    ]
    .concat()
}

#[test]
fn each_tool_finds_a_short_path_on_a_puzzle_that_suits_it() {
    let named = |name| Puzzle::named(name).unwrap();
    let distinct = |moves: Vec<Perm>| puzzle_of(&Perm::identity(moves[0].len()), &moves);
    let colours: Vec<Tile> = (0..24).map(|cell| cell / 8).collect();
    let coloured_ring = puzzle_of(&colours, &named("lrx:24").perms());
    let cube = Puzzle::load("../../puzzles/cube.tws", Some(Metric::Powers)).unwrap();
    for (tool, puzzle, most_moves) in [
        // No board of `lrx:N` needs more than N(N − 1)/2 moves, nor of N pancakes more than 2N − 3.
        (Tool::Beam(Kind::Shifts), named("lrx:40"), 780),
        (Tool::Beam(Kind::Shifts), coloured_ring.clone(), 276),
        (Tool::Beam(Kind::Walk), coloured_ring, 276),
        (Tool::Beam(Kind::Gaps), named("pancake:100"), 197),
        (Tool::Beam(Kind::Gaps), named("pancake:256"), 509),
        (Tool::Beam(Kind::Shifts), named("magic:2x32"), 2500),
        (Tool::Beam(Kind::Distances), named("magic:2x8"), 150),
        (Tool::Beam(Kind::Misplaced), two_rings(21), 200),
        (Tool::Beam(Kind::Misplaced), distinct(cube_turns()), 90),
        (Tool::Beam(Kind::RingGaps), distinct(globe(16)), 130),
        (Tool::Stages, cube, 30),
    ] {
        let to = scrambled(&puzzle);
        let (mut tools, mut best) = after_first_answer(&puzzle, &to, 1e5);
        let first = best.length();
        play(tool, 0, &mut tools, &mut best).unwrap();
        assert_arrives(&puzzle, &best, &to);
        let length = best.length();
        assert!(
            length < first && length <= most_moves,
            "{tool:?}: {first}, {length}"
        );
    }
}

#[test]
fn finishing_again_finds_better_3_cycles() {
    let puzzle = puzzle_of(&Perm::identity(64), &globe(32));
    let to = scrambled(&puzzle);
    let (mut tools, mut best) = after_first_answer(&puzzle, &to, 1e5);
    let first = best.length();
    play(Tool::FinishAgain, 5000, &mut tools, &mut best);
    assert_arrives(&puzzle, &best, &to);
    assert!(best.length() < first);
}

#[test]
fn a_row_is_reversed_by_as_many_swaps_as_it_has_inversions() {
    let swaps: Vec<Perm> = (0..29).map(|cell| Perm::swap(30, cell, cell + 1)).collect();
    let puzzle = puzzle_of(&Perm::identity(30), &swaps);
    let reversal = Perm::from_fn(30, |cell| 29 - cell);
    let (mut tools, mut best) = after_first_answer(&puzzle, &reversal, 1e5);
    play(Tool::Beam(Kind::Distances), 0, &mut tools, &mut best);
    assert_eq!(best.length(), 435);
}
