//! Each part against a naive twin, and then the whole. Clocks count work, not time.

mod first_answer;
mod parts;
mod tools;
mod whole;

use std::sync::Arc;
use std::time::Duration;

use crate::budget::{Budget, Resources};
use crate::perm::{MoveIndex, Perm, Tile};
use crate::puzzle::Puzzle;

fn counting() -> Resources {
    let mut resources = Resources::new(&Budget::default().threads(1));
    resources.clock.readings = Some(Arc::default());
    resources
}

/// Resources that stop after this many readings of the clock.
fn work(readings: u64) -> Resources {
    counting().within(Some(Duration::from_micros(readings)))
}

/// The start after a random walk that mixes any of these puzzles well.
fn scrambled(puzzle: &Puzzle) -> Box<[Tile]> {
    let mut random = fastrand::Rng::with_seed(13);
    let moves = (0..50_001).map(|_| random.usize(..puzzle.move_names().len()));
    let moves = puzzle.sequence(moves.collect());
    moves.applied_to(&puzzle.start().cells)
}

/// A move that turns each of these cycles.
fn cycles_of(cells: usize, cycles: &[&[usize]]) -> Perm {
    let mut gather = Perm::identity(cells).to_vec();
    for cycle in cycles {
        for (place, &cell) in cycle.iter().enumerate() {
            gather[cell] = cycle[(place + 1) % cycle.len()] as u8;
        }
    }
    Perm::of(&gather)
}

fn with_inverses(moves: &[Perm]) -> Vec<Perm> {
    let both_ways = moves.iter().flat_map(|it| [it.clone(), it.inverse()]);
    both_ways.collect()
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

/// Two rings that cross twice, a quarter of the way round each, in three colours.
fn two_rings(length: usize) -> Puzzle {
    let left: Vec<usize> = (0..length).collect();
    let mut right: Vec<usize> = (length..2 * length - 2).collect();
    right.insert(0, 0);
    right.insert(length - length / 4 - 1, length / 4);
    let cells = 2 * length - 2;
    let colour = |cell| u8::from(left.contains(&cell)) + 2 * u8::from(right.contains(&cell));
    let moves = [&left, &right].map(|ring| cycles_of(cells, &[ring]));
    crate::testing::puzzle_of(
        &(0..cells).map(colour).collect::<Vec<_>>(),
        &with_inverses(&moves),
    )
}

/// The naive twin of the simplifier: tries each move with every earlier one that it can reach.
fn assert_simplified(moves: &[Perm], sequence: &[MoveIndex]) {
    let with_each = |test: &dyn Fn(&Perm, &Perm) -> bool| -> Vec<Vec<bool>> {
        let row = |a| moves.iter().map(|b| test(a, b)).collect();
        moves.iter().map(row).collect()
    };
    let commute = with_each(&|a, b| a.then(b) == b.then(a));
    let reduce = with_each(&|a, b| a.then(b).is_sorted() || moves.contains(&a.then(b)));
    let orders: Vec<u64> = moves.iter().map(Perm::period).collect();
    for (place, &later) in sequence.iter().enumerate() {
        let mut repeats = 1;
        for &earlier in sequence[..place].iter().rev() {
            assert!(!reduce[earlier][later], "two moves reduce at {place}");
            repeats += u64::from(earlier == later);
            if !commute[earlier][later] {
                break;
            }
        }
        assert!(repeats < orders[later], "a run does nothing at {place}");
    }
}
