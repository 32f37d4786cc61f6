//! Which cells a join looks at, and how it numbers keys and buckets.
//!
//! A few key cells decide a board's bucket, and eight more are its *fingerprint*, which is hashed in
//! place of the whole board. Both should be cells whose tiles vary much, and independently: two
//! stickers of one corner say no more than one. So they are chosen greedily on a sample of scrambled
//! boards. The choice depends on the puzzle alone, so every machine makes the same.

use fastrand::Rng;

use crate::perm::{Tile, orbits};
use crate::puzzle::Puzzle;
use crate::solve::share::Share;

/// A fingerprint is one `u64`.
pub(super) const FINGERPRINT_CELLS: usize = 8;
const MOST_KEY_CELLS: usize = 6;
/// Buckets are uneven, and this many in each share make the shares about even.
const BUCKETS_PER_SHARE: u64 = 32;
/// Every machine must have room for a table with this many keys.
const MOST_KEYS_FOR_SHARES: u64 = 20_000;
const SAMPLES: usize = 256;
/// A sample is a random walk, long enough that there are about 2 to this power of them. That leaves
/// it about as mixed as a long suffix.
const BITS_PER_SAMPLE: f64 = 40.0;

pub(super) struct Cells {
    /// The cells that tell most about a board, the best first.
    telling: Vec<usize>,
    /// For each of those: its orbit. Tiles are named after their cells in the target, so these are also
    /// the tiles that can stand there.
    orbits: Vec<Vec<usize>>,
    /// By cell: its place in its orbit.
    places: Vec<u8>,
}

impl Cells {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let telling = most_telling(&samples(puzzle), puzzle.cells());
        let orbits = orbits(puzzle.cells(), &puzzle.perms());
        let mut places = vec![0; puzzle.cells()];
        for orbit in &orbits {
            for (place, &cell) in orbit.iter().enumerate() {
                places[cell] = place as u8;
            }
        }
        let orbit_of = |cell: &usize| orbits.iter().find(|orbit| orbit.contains(cell)).cloned();
        Self {
            orbits: telling.iter().filter_map(orbit_of).collect(),
            telling,
            places,
        }
    }

    pub(super) fn count(&self) -> usize {
        self.places.len()
    }

    pub(super) fn place_in_orbit(&self, cell: usize) -> u8 {
        self.places[cell]
    }

    pub(super) fn most_key_cells(&self) -> usize {
        self.telling.len().min(MOST_KEY_CELLS)
    }

    /// Each key cell, with the size of its orbit. Those are the bases of a key's digits.
    pub(super) fn key_cells(&self, count: usize) -> impl Iterator<Item = (usize, usize)> {
        let cells = self.telling[..count].iter().copied();
        cells.zip(self.orbits.iter().map(Vec::len))
    }

    /// How many keys there are with this number of key cells. There are as many buckets.
    pub(super) fn keys(&self, key_cells: usize) -> u64 {
        self.key_cells(key_cells)
            .map(|(_, base)| base as u64)
            .product()
    }

    /// Buckets are divided among machines by the tiles in their first few key cells. This is how many
    /// cells that takes. A machine's join may use more key cells, but not fewer.
    pub(super) fn key_cells_for_shares(&self, share: Share) -> usize {
        if share == Share::WHOLE {
            return 0;
        }
        let wanted = (share.count() as u64).saturating_mul(BUCKETS_PER_SHARE);
        let affordable = (1..=self.most_key_cells())
            .take_while(|&count| self.keys(count) <= MOST_KEYS_FOR_SHARES);
        let most = affordable.count();
        (0..most)
            .find(|&count| self.keys(count) >= wanted)
            .unwrap_or(most)
    }

    /// The cells after the key cells. On a small board they go round again.
    pub(super) fn fingerprint_cells(&self, key_cells: usize) -> [usize; FINGERPRINT_CELLS] {
        let mut cells = self.telling.iter().cycle().skip(key_cells);
        std::array::from_fn(|_| cells.next().copied().unwrap_or(0))
    }

    /// A bucket's tiles. The first key cell's is the lowest digit of the bucket's number, so that a
    /// remainder picks out the first few. In a suffix's key it is the highest digit.
    pub(super) fn tiles_of(&self, mut bucket: u64, key_cells: usize) -> Vec<usize> {
        let mut tiles = Vec::new();
        for orbit in &self.orbits[..key_cells] {
            tiles.push(orbit[(bucket % orbit.len() as u64) as usize]);
            bucket /= orbit.len() as u64;
        }
        tiles
    }
}

fn samples(puzzle: &Puzzle) -> Vec<Box<[Tile]>> {
    let moves = puzzle.perms();
    let length = (BITS_PER_SAMPLE / (moves.len() as f64 + 1.0).log2()) as usize;
    let mut random = Rng::with_seed(0);
    let scrambled = |_| {
        let mut board = puzzle.start().cells.clone();
        for _ in 0..length {
            board = moves[random.usize(..moves.len())].apply(&board);
        }
        board
    };
    (0..SAMPLES).map(scrambled).collect()
}

/// A cell's *likeness* is the chance that two samples have the same tile there, given that they do
/// in whichever chosen cell says most about it. The least alike is chosen next.
fn most_telling(samples: &[Box<[Tile]>], cell_count: usize) -> Vec<usize> {
    let mut counts = vec![0u16; cell_count * cell_count];
    // One more than the pairs of samples that agree in both cells, so that it is never 0.
    let mut alike_pairs = |a: usize, b: usize| {
        let place = |board: &[Tile]| usize::from(board[a]) * cell_count + usize::from(board[b]);
        let mut pairs = 1.0;
        for board in samples {
            pairs += f64::from(counts[place(board)]);
            counts[place(board)] += 1;
        }
        for board in samples {
            counts[place(board)] = 0;
        }
        pairs
    };
    let all_pairs = (SAMPLES * (SAMPLES - 1) / 2 + 1) as f64;
    let mut likeness: Vec<f64> = (0..cell_count)
        .map(|cell| alike_pairs(cell, cell) / all_pairs)
        .collect();
    let mut chosen = Vec::new();
    while chosen.len() < MOST_KEY_CELLS + FINGERPRINT_CELLS {
        let telling = (0..cell_count).filter(|&cell| likeness[cell] < 1.0);
        let Some(best) = telling.min_by(|&a, &b| likeness[a].total_cmp(&likeness[b])) else {
            break;
        };
        chosen.push(best);
        let given = alike_pairs(best, best);
        for (cell, likeness) in likeness.iter_mut().enumerate() {
            *likeness = likeness.max(alike_pairs(best, cell) / given);
        }
    }
    chosen
}
