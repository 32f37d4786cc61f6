//! The first answer: by 3-cycles, and by the chain's words for the rest.

use std::cell::Cell;
use std::time::Duration;

use fastrand::Rng;
use proptest::prelude::*;

use super::super::Toolkit;
use super::super::cycles::Finisher;
use super::super::simplify::Simplifier;
use super::{assert_simplified, counting, cycles_of, scrambled, two_rings, with_inverses};
use crate::perm::{Perm, Tile};
use crate::puzzle::Puzzle;
use crate::solve::pieces::Pieces;
use crate::solve::reachability::Reachability;
use crate::testing::{puzzle_of, seeded};

/// The length of the first answer, which must arrive and be simplified.
fn first_length(puzzle: &Puzzle) -> usize {
    let (from, to) = (&scrambled(puzzle), &puzzle.start().cells);
    let mut tools = Toolkit::new(puzzle);
    let mut best = tools.begin([from, to], &counting()).unwrap();
    // The work is limited too, so that an exponential method could not pass by taking long.
    assert_eq!(
        tools.answer_first(&mut best, &super::work(500_000)),
        Ok(true)
    );
    let moves = puzzle.sequence(best.into_moves().unwrap());
    assert_eq!(moves.applied_to(from), *to);
    assert_simplified(&puzzle.perms(), moves.indices());
    moves.len()
}

fn shuffled(count: usize, random: &mut Rng) -> Vec<usize> {
    let mut items: Vec<usize> = (0..count).collect();
    random.shuffle(&mut items);
    items
}

/// A move on some orbits, each given as its pieces and their size. As on real puzzles, it turns
/// some cycles of one length, and twists the pieces on the way.
fn random_move(orbits: &[(usize, usize)], length: usize, random: &mut Rng) -> Perm {
    let mut cycles: Vec<Vec<usize>> = Vec::new();
    let mut first = 0;
    for &(pieces, size) in orbits {
        let count = random.usize(pieces / length / 2..=pieces / length);
        for ring in shuffled(pieces, random).chunks(length).take(count) {
            let twists: Vec<usize> = ring.iter().map(|_| random.usize(..size)).collect();
            for side in 0..size {
                let cell =
                    |(piece, twist): (&usize, &usize)| first + piece * size + (side + twist) % size;
                cycles.push(ring.iter().zip(&twists).map(cell).collect());
            }
        }
        first += pieces * size;
    }
    cycles_of(first, &cycles.iter().map(Vec::as_slice).collect::<Vec<_>>())
}

fn coloured(cells: usize, colours: usize, random: &mut Rng) -> Vec<Tile> {
    let tiles = shuffled(cells, random).into_iter();
    tiles.map(|tile| (tile % colours) as Tile).collect()
}

#[test]
fn any_puzzle_of_up_to_256_cells_gets_an_answer_of_at_most_their_cube() {
    proptest!(seeded(40), |(
        cells in 20..=256usize,
        orbit_count in 1..=3usize,
        move_count in 2..=4usize,
        colours in prop_oneof![2..=6usize, Just(256)],
        is_one_way in any::<bool>(),
        seed in any::<u64>(),
    )| {
        let random = &mut Rng::with_seed(seed);
        let sizes: Vec<usize> = (0..orbit_count).map(|_| [1, 1, 2, 3][random.usize(..4)]).collect();
        let orbits: Vec<_> = sizes.iter().map(|size| (cells / orbit_count / size, *size)).collect();
        let fewest_pieces = orbits.iter().map(|(pieces, _)| *pieces).min().unwrap();
        let mut next_move = |_| random_move(&orbits, random.usize(2..=fewest_pieces.min(12)), random);
        let mut moves: Vec<Perm> = (0..move_count).map(&mut next_move).collect();
        if !is_one_way {
            moves = with_inverses(&moves);
        }
        let puzzle = puzzle_of(&coloured(moves[0].len(), colours, random), &moves);
        let length = first_length(&puzzle);
        prop_assert!(length <= cells.pow(3), "{length}");
    });
}

/// Blocks of three to six pieces, which moves shuffle and twist, and may exchange as wholes.
fn small_moves(random: &mut Rng) -> Vec<Perm> {
    // By twist, and then side of a piece. The last two groups are not cyclic, and the last is not abelian.
    let cyclic = |size: usize| {
        (0..size)
            .map(|by| (0..size).map(|side| (side + by) % size).collect())
            .collect()
    };
    let four_group = (0..4)
        .map(|by| (0..4).map(|side| side ^ by).collect())
        .collect();
    let of_triangle = |by: usize| {
        (0..6)
            .map(|side| (by + side * (1 + by / 3)) % 3 + ((by / 3) ^ (side / 3)) * 3)
            .collect()
    };
    let groups: [Vec<Vec<usize>>; 6] = [
        cyclic(1),
        cyclic(1),
        cyclic(2),
        cyclic(3),
        four_group,
        (0..6).map(of_triangle).collect(),
    ];
    let twists = &groups[random.usize(..groups.len())];
    let size = twists.len();
    let (blocks, pieces) = (
        random.usize(1..=if size > 3 { 1 } else { 3 }),
        random.usize(3..=6),
    );
    let keeps_twist = random.bool();
    let one_move = |_| {
        let mut gather = Vec::new();
        for block in shuffled(blocks, random) {
            let mut total = 0;
            for (number, piece) in shuffled(pieces, random).into_iter().enumerate() {
                let undoing = twists.iter().find(|twist| twist[total] == 0).unwrap();
                let is_last = keeps_twist && number + 1 == pieces;
                let twist = if is_last {
                    undoing
                } else {
                    &twists[random.usize(..size)]
                };
                total = twist[total];
                let first = (block * pieces + piece) * size;
                gather.extend(twist.iter().map(|side| (first + side) as u8));
            }
        }
        Perm::of(&gather)
    };
    (0..2).map(one_move).collect()
}

#[test]
fn three_cycles_reach_just_the_boards_that_the_stabiliser_chain_does() {
    // By whether there were 3-cycles, and then whether the board was in reach.
    let counts = [(); 2].map(|()| [Cell::new(0), Cell::new(0)]);
    proptest!(seeded(300), |(colours in prop_oneof![2..=12usize, Just(256)], seed in any::<u64>())| {
        let random = &mut Rng::with_seed(seed);
        let moves = small_moves(random);
        let cells = moves[0].len();
        let puzzle = puzzle_of(&coloured(cells, colours, random), &moves);
        let to = &puzzle.start().cells;
        let (pieces, simplifier) = (Pieces::new(&moves), Simplifier::new(&moves).into());
        let mut finisher = Finisher::new(pieces.clone(), simplifier, &moves, &counting()).unwrap();
        let mut chain = Reachability::new(&puzzle);
        let mut from = scrambled(&puzzle);
        for _ in 0..6 {
            let is_reachable = chain.element(&from, to, &counting()).unwrap().is_some();
            let found = finisher.solve([&from, to], Duration::ZERO, &counting()).unwrap();
            let arrives = found.map(|moves| puzzle.sequence(moves).applied_to(&from) == *to);
            prop_assert_eq!(arrives, is_reachable.then_some(true));
            let has_cycles = matches!(finisher, Finisher::ByCycles(_));
            counts[usize::from(has_cycles)][usize::from(is_reachable)].update(|count| count + 1);

            // To exchange two pieces, or twist one, changes only a parity or a total twist.
            let [a, b] = [(); 2].map(|()| pieces.cells_of(random.usize(..cells)));
            let before = from.clone();
            for (&a, &b) in a.iter().zip(b).filter(|_| a.len() == b.len()) {
                from[b] = before[a];
                from[a] = if pieces.cells_of(a).contains(&b) { from[a] } else { before[b] };
            }
        }
    });
    assert!(
        counts.iter().flatten().all(|count| count.get() >= 20),
        "{counts:?}"
    );
}

#[test]
fn puzzles_on_which_a_chain_gives_millions_of_moves_get_thousands() {
    let random = &mut Rng::with_seed(13);
    let any_move = |_| Perm::of(&coloured(150, 256, random));
    let two_one_way_moves: Vec<Perm> = (0..2).map(any_move).collect();
    for (puzzle, most_moves) in [
        (
            puzzle_of(&coloured(150, 4, random), &two_one_way_moves),
            500_000,
        ),
        (two_rings(100), 20_000),
        (Puzzle::named("lrx:256").unwrap(), 256 * 256),
        (Puzzle::named("magic:2x128").unwrap(), 500_000),
    ] {
        let length = first_length(&puzzle);
        assert!(length <= most_moves, "{}: {length}", puzzle.name());
    }
}

#[test]
fn lights_out_has_no_move_twice() {
    // A light is two cells. A press changes its own light and those beside it.
    let press = |light: usize| {
        let is_near =
            |other: usize| (light / 7).abs_diff(other / 7) + (light % 7).abs_diff(other % 7) <= 1;
        Perm::from_fn(98, |cell| cell ^ usize::from(is_near(cell / 2)))
    };
    let moves: Vec<Perm> = (0..49).map(press).collect();
    assert!(first_length(&puzzle_of(&Perm::identity(98), &moves)) <= 49);
}
