//! What the unit tests share: seeded randomness, random puzzles and a naive search.

use std::collections::HashMap;
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use fastrand::Rng;

use crate::budget::Budget;
use crate::perm::Perm;
use crate::puzzle::{Metric, Puzzle};

/// Runs a property on this many cases, which are the same in every run.
pub(crate) fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1996),
        failure_persistence: None,
        ..Default::default()
    }
}

pub(crate) fn seeds(count: u64) -> impl Iterator<Item = Rng> {
    (0..count).map(Rng::with_seed)
}

pub(crate) fn shuffled(cells: usize, random: &mut Rng) -> Vec<u8> {
    let mut tiles = Perm::identity(cells).to_vec();
    random.shuffle(&mut tiles);
    tiles
}

/// A budget that is cancelled as the search turns to this length.
pub(crate) fn cancelled_at(length: usize) -> Budget {
    let cancel = Arc::new(AtomicBool::new(false));
    Budget::default()
        .cancel_on(cancel.clone())
        .on_progress(move |at| cancel.store(at.reached == length, Ordering::Relaxed))
}

/// A reader that gives a few bytes at a time.
pub(crate) struct Dribble<'a>(pub(crate) &'a [u8], pub(crate) Rng);

impl Read for Dribble<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = buffer.len().min(self.1.usize(1..6));
        self.0.read(&mut buffer[..most])
    }
}

/// Up to four moves. Some shuffle only a few cells, and some do nothing or repeat another.
pub(crate) fn random_moves(cells: usize, random: &mut Rng) -> Vec<Perm> {
    let mut moves: Vec<Perm> = Vec::new();
    for _ in 0..random.usize(1..=4) {
        let mut tiles = Perm::identity(cells).to_vec();
        match random.u8(..10) {
            0 => {}
            1 if !moves.is_empty() => tiles = moves[0].to_vec(),
            1..6 => (0..random.u8(1..4))
                .for_each(|_| tiles.swap(random.usize(..cells), random.usize(..cells))),
            _ => random.shuffle(&mut tiles),
        }
        moves.push(Perm::of(&tiles));
    }
    moves
}

/// A puzzle with these tiles and moves, by way of a TOML file.
pub(crate) fn puzzle_of(tiles: &[u8], moves: &[Perm]) -> Puzzle {
    let mut text = format!(
        "start = \"{}\"\n",
        spaced(tiles.iter().map(|&tile| usize::from(tile)))
    );
    for (index, perm) in moves.iter().enumerate() {
        let cycles = perm
            .inverse()
            .cycles()
            .into_iter()
            .map(|cycle| format!("({})", spaced(cycle.iter().map(|cell| cell + 1))));
        text += &format!(
            "[[move]]\nname = \"m{index}_\"\ncycles = \"{}\"\n",
            cycles.collect::<String>()
        );
    }
    let puzzle = Puzzle::from_toml(&text).unwrap();
    assert_eq!(puzzle.perms(), moves);
    puzzle
}

fn spaced(numbers: impl Iterator<Item = usize>) -> String {
    numbers
        .map(|number| number.to_string())
        .collect::<Vec<_>>()
        .join(" ")
}

/// A small puzzle of any kind: distinct or identical tiles, spread over a wide board, or with orientations.
pub(crate) fn random_puzzle(random: &mut Rng) -> Puzzle {
    if random.u8(..4) == 0 {
        return random_tws(random);
    }
    let live = random.usize(2..=7);
    let cells = random
        .choice([live, live, live, 16, 17, 40, 100, 256])
        .unwrap();
    let spread = Perm::of(&shuffled(cells, random));
    let widen = |perm: &Perm| {
        Perm::from_fn(
            cells,
            |cell| if cell < live { perm.image(cell) } else { cell },
        )
    };
    let moves: Vec<_> = random_moves(live, random)
        .iter()
        .map(|perm| spread.then(&widen(perm)).then(&spread.inverse()))
        .collect();
    let mut tiles = shuffled(cells, random);
    if random.bool() {
        let colours = random.u8(2..6);
        tiles.iter_mut().for_each(|tile| *tile %= colours);
    }
    puzzle_of(&tiles, &moves)
}

fn random_tws(random: &mut Rng) -> Puzzle {
    let sets = [
        ("P", random.usize(1..=3), random.usize(2..=3)),
        ("Q", random.usize(1..=3), random.usize(1..=2)),
    ];
    let mut text: String = sets
        .iter()
        .map(|(name, count, sides)| format!("Set {name} {count} {sides}\n"))
        .collect();
    let has_identical_pieces = random.bool();
    for heading in ["Solved", "Move A", "Move B", "Move C"]
        .into_iter()
        .take(random.usize(2..=4))
    {
        text += &format!("{heading}\n");
        for (name, count, sides) in sets {
            let kinds = if heading == "Solved" && has_identical_pieces {
                2
            } else {
                count
            };
            let pieces = spaced(
                shuffled(count, random)
                    .iter()
                    .map(|&piece| usize::from(piece) % kinds + 1),
            );
            text += &format!(
                "{name}\n{pieces}\n{}\n",
                spaced((0..count).map(|_| random.usize(..sides)))
            );
        }
        text += "End\n";
    }
    Puzzle::from_tws(&text, Metric::Given).unwrap()
}

/// The textbook search: a queue, a hash map, and moves tried in order.
pub(crate) struct Naive {
    pub(crate) boards: Vec<Box<[u8]>>,
    pub(crate) distances: Vec<usize>,
    /// How many shortest sequences lead to each board.
    pub(crate) ways: Vec<u128>,
    arrivals: Vec<(usize, usize)>,
    positions: HashMap<Box<[u8]>, usize>,
}

impl Naive {
    pub(crate) fn search(start: &[u8], moves: &[Perm], max_moves: usize) -> Self {
        let positions = HashMap::from([(start.into(), 0)]);
        let mut it = Self {
            boards: vec![start.into()],
            distances: vec![0],
            ways: vec![1],
            arrivals: vec![(0, 0)],
            positions,
        };
        let mut parent = 0;
        while parent < it.boards.len() && it.distances[parent] < max_moves {
            for (step, perm) in moves.iter().enumerate() {
                let board: Box<[u8]> = perm
                    .iter()
                    .map(|&source| it.boards[parent][source as usize])
                    .collect();
                let child = *it.positions.entry(board.clone()).or_insert(it.boards.len());
                if child == it.boards.len() {
                    it.boards.push(board);
                    it.distances.push(it.distances[parent] + 1);
                    it.ways.push(0);
                    it.arrivals.push((parent, step));
                }
                if it.distances[child] == it.distances[parent] + 1 {
                    it.ways[child] += it.ways[parent];
                }
            }
            parent += 1;
        }
        it
    }

    pub(crate) fn find(&self, board: &[u8]) -> Option<usize> {
        self.positions.get(board).copied()
    }

    pub(crate) fn steps_to(&self, position: usize) -> Vec<usize> {
        match self.arrivals[position] {
            _ if position == 0 => Vec::new(),
            (parent, step) => [self.steps_to(parent), vec![step]].concat(),
        }
    }
}
