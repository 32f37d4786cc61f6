//! Each tool in turn, and then all together, against the naive search. Clocks count work, not time.

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::guide::GuideMaker;
use super::ladder::ladder;
use super::{Best, Course, Guidance, Toolkit};
use crate::budget::{Budget, Resources};
use crate::error::Stop;
use crate::perm::vector::Backend;
use crate::perm::{MoveIndex, Perm, Tile};
use crate::puzzle::{Metric, Puzzle};
use crate::search::pack;
use crate::solve::exact::{Choice, Tuning};
use crate::solve::reachability::Reachability;
use crate::solve::{Outcome, Query, Solver};
use crate::testing::{Naive, any_moves, any_perm, any_puzzle, puzzle_of, seeded};

fn counting() -> Resources {
    let mut resources = Resources::new(&Budget::default().threads(1));
    resources.clock.readings = Some(Arc::default());
    resources
}

/// Resources that stop after so many readings of the clock.
fn work(readings: u64) -> Resources {
    counting().part(Some(Duration::from_micros(readings)), |progress| progress)
}

#[derive(Clone, Copy, Debug)]
enum Tool {
    Beam(Course),
    Stages,
    Words,
}

/// The length of what one tool finds, before and after it is shortened. Both must arrive.
fn lengths_by(tool: Tool, puzzle: &Puzzle, to: &[Tile], easy_step: f64) -> Option<[usize; 2]> {
    let from = &puzzle.start().cells;
    let mut tools = Toolkit::new(puzzle);
    tools.ball_size = 4;
    tools.easy_step = easy_step;
    let best = &mut Best::new(0, &counting().ledger);
    let element = Reachability::new(puzzle).element(from, to, &counting());
    let board = element.unwrap().unwrap().inverse();
    let result = match tool {
        Tool::Beam(course) => tools
            .try_narrow_beams(course, from, to, best, &work(3000))
            .and_then(|()| tools.run_wide_beam(course, best, &work(300))),
        Tool::Stages => tools.solve_in_stages(&board, best, &work(20_000)),
        Tool::Words => tools
            .solve_by_words(&board, best, &counting())
            .and_then(|()| tools.improve_words(&board, best, &work(3000))),
    };
    assert!(matches!(result, Ok(()) | Err(Stop::Timeout)));
    let arriving = |best: &Best| {
        let moves = puzzle.sequence(best.moves()?.into());
        assert_eq!(*moves.applied_to(from), *to);
        Some(moves.len())
    };
    let found = arriving(best)?;
    tools.shorten(best, &work(5000)).ok();
    Some([found, arriving(best)?])
}

fn scrambled(puzzle: &Puzzle) -> Box<[Tile]> {
    let mut random = fastrand::Rng::with_seed(13);
    let moves = (0..2001).map(|_| random.usize(..puzzle.move_names().len()));
    puzzle
        .sequence(moves.collect())
        .applied_to(&puzzle.start().cells)
}

#[test]
fn each_tool_arrives_and_never_beats_the_naive_search() {
    let courses = [Course::forward, Course::backward].map(|course| Guidance::ALL.map(course));
    let beams = courses.concat().into_iter().map(Tool::Beam);
    let tools: Vec<Tool> = beams.chain([Tool::Stages, Tool::Words]).collect();
    // Any tool arrives at a near board by a look in its ball, so only the far ones are counted.
    let far_boards = Cell::new(0);
    let arrivals = vec![Cell::new(0); tools.len()];
    proptest!(seeded(150), |(
        puzzle in any_puzzle(),
        target in any::<Index>(),
        easy_step in select(vec![1.0, 30.0]),
    )| {
        let naive = Naive::search(&puzzle.start().cells, &puzzle.perms(), usize::MAX);
        let position = target.index(naive.boards.len());
        let distance = naive.distances[position];
        let is_far = usize::from(distance > 3);
        far_boards.update(|count| count + is_far);
        for (&tool, arrivals) in tools.iter().zip(&arrivals) {
            let lengths = lengths_by(tool, &puzzle, &naive.boards[position], easy_step);
            let Some([found, shortened]) = lengths else {
                prop_assert!(!matches!(tool, Tool::Words));
                continue;
            };
            prop_assert!(distance <= shortened && shortened <= found);
            arrivals.update(|count| count + is_far);
        }
    });
    // Only words are sure to arrive, but a tool that seldom does is broken.
    assert!(far_boards.get() >= 30, "{far_boards:?}");
    for (tool, arrivals) in tools.iter().zip(arrivals) {
        assert!(
            2 * arrivals.get() > far_boards.get(),
            "{tool:?}: {arrivals:?}"
        );
    }
}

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
            let mut solver = Solver::with(&puzzle, choice, counting());
            let undoing = puzzle.parse_scramble(&scramble.to_string()).unwrap().undoing().unwrap();
            let query = Query::new(&from, puzzle.start())
                .best_effort(Duration::from_micros(readings))
                .knowing(tells_scramble.then_some(&undoing));
            match solver.answer(&query).unwrap() {
                Outcome::Bounded { moves: found, at_least } => {
                    prop_assert!(readings < 100_000 && at_least <= shortest.len() && shortest.len() <= found.len());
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

    #[test]
    fn a_change_of_score_equals_the_difference_of_two_whole_scores(
        mut moves in any_moves(9),
        has_rotation in any::<bool>(),
        colours in 2..=9u8,
        shuffle in any_perm(9),
    ) {
        if has_rotation {
            moves.push(Perm::from_fn(9, |cell| (cell + 1) % 9));
        }
        let resources = counting();
        let target: Vec<Tile> = (0..9).map(|cell| cell % colours).collect();
        let puzzle = puzzle_of(&target, &moves);
        let board = shuffle.apply(&target);
        for guidance in Guidance::ALL {
            let Some(maker) = GuideMaker::new(&puzzle, guidance, &resources).unwrap() else { continue };
            let guide = maker.toward(&target, &resources).unwrap();
            for rung in 0..guide.rungs() {
                let scale = guide.on_rung(rung, &resources.ledger).unwrap();
                let score = |board: &[Tile]| guide.score(&pack::<16>(board), rung);
                for (index, perm) in moves.iter().enumerate() {
                    prop_assert_eq!(scale.change(&pack::<16>(&board), index), score(&perm.apply(&board)) - score(&board));
                }
            }
        }
    }
}

#[test]
fn a_beam_from_either_end_removes_a_detour_from_a_stretch() {
    let puzzle = Puzzle::named("lrx:16").unwrap();
    let (from, to) = (&puzzle.start().cells, &scrambled(&puzzle));
    for course in [Course::forward, Course::backward].map(|course| course(Guidance::Distances)) {
        let mut tools = Toolkit::new(&puzzle);
        tools.ball_size = 100;
        let direct = &mut Best::new(0, &counting().ledger);
        tools
            .try_narrow_beams(course, from, to, direct, &work(30_000))
            .unwrap();
        let (early, late) = direct.moves().unwrap().split_at(direct.length() / 2);
        let twice_round = [0; 32];
        let best = &mut Best::new(0, &counting().ledger);
        best.offer([early, &twice_round, late].concat()).unwrap();

        tools
            .redo_stretch(course, 0.25..0.75, best, &work(30_000))
            .unwrap();
        assert!(best.length() <= direct.length());
        assert_eq!(
            puzzle
                .sequence(best.moves().unwrap().into())
                .applied_to(from),
            *to
        );
    }
}

#[test]
fn each_tool_finds_a_short_way_on_a_puzzle_that_suits_it() {
    let forward = |guidance| Tool::Beam(Course::forward(guidance));
    let named = |name| Puzzle::named(name).unwrap();
    let colours: Vec<Tile> = (0..24).map(|cell| cell / 8).collect();
    let cube = Puzzle::load("../../puzzles/cube.tws", Some(Metric::Powers)).unwrap();
    for (tool, puzzle, most_moves) in [
        // No board of `lrx:N` needs more than N(N − 1)/2 moves, nor of N pancakes more than 2N.
        (forward(Guidance::Walk), named("lrx:20"), 190),
        (
            forward(Guidance::Walk),
            puzzle_of(&colours, &named("lrx:24").perms()),
            276,
        ),
        (forward(Guidance::Gaps), named("pancake:40"), 50),
        (forward(Guidance::Walk), named("magic:2x8"), 120),
        (
            Tool::Beam(Course::backward(Guidance::Distances)),
            named("magic:2x8"),
            120,
        ),
        (Tool::Stages, named("pancake:14"), 28),
        (Tool::Stages, cube, 30),
        (Tool::Words, named("magic:2x10"), 2000),
    ] {
        let [found, shortened] = lengths_by(tool, &puzzle, &scrambled(&puzzle), 1e5).unwrap();
        assert!(found <= most_moves, "{}: {found}", puzzle.name());
        assert!(shortened < found || !matches!(tool, Tool::Words));
    }
}

/// The 18 face turns of a 3×3×3. A sticker is a point with one coordinate of ±2.
fn cube_turns() -> Vec<Perm> {
    let points = (0..125).map(|number| [number / 25 - 2, number / 5 % 5 - 2, number % 5 - 2]);
    let is_sticker = |point: &[i32; 3]| point.iter().filter(|at| at.abs() == 2).count() == 1;
    let stickers: Vec<[i32; 3]> = points.filter(is_sticker).collect();
    let mut turns = Vec::new();
    for (axis, side) in [(0, 1), (0, -1), (1, 1), (1, -1), (2, 1), (2, -1)] {
        let quarter = Perm::from_fn(stickers.len(), |cell| {
            let mut point = stickers[cell];
            let (a, b) = ((axis + 1) % 3, (axis + 2) % 3);
            if point[axis] * side > 0 {
                (point[a], point[b]) = (point[b], -point[a]);
            }
            stickers.iter().position(|&other| other == point).unwrap()
        });
        turns.extend([quarter.then(&quarter), quarter.inverse(), quarter]);
    }
    turns
}

#[test]
fn a_cube_is_given_the_two_phases_of_kociemba() {
    let rungs = ladder(&cube_turns(), 1e12, &counting()).unwrap().unwrap();
    let orders: Vec<f64> = rungs
        .iter()
        .map(|rung| rung.chain.order_as_float())
        .collect();
    assert_eq!(orders[1..], [19_508_428_800.0, 1.0]);
}

#[test]
fn words_solve_two_random_one_way_moves_on_many_cells() {
    let mut random = fastrand::Rng::with_seed(13);
    let moves = [(); 2].map(|()| {
        let mut cells = Perm::identity(60).to_vec();
        random.shuffle(&mut cells);
        Perm::of(&cells)
    });
    let puzzle = puzzle_of(&Perm::identity(60), &moves);
    assert!(lengths_by(Tool::Words, &puzzle, &scrambled(&puzzle), 0.0).is_some());
}
