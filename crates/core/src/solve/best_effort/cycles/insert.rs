//! Inserting 3-cycles into a sequence until it arrives.
//!
//! To cycle three tiles at the end of a sequence is the same as to cycle them at any earlier point,
//! in the cells that they have there. Each point gives another word, which may be shorter and may
//! cancel with its neighbours. So each step takes, of all useful triples at all points, the one that
//! adds the fewest moves for each piece that it brings home.

use std::time::Duration;

use fastrand::Rng;

use super::quotient::Quotient;
use super::table::{CycleTable, Triple};
use crate::budget::Resources;
use crate::error::Stop;
use crate::perm::{MoveIndex, Perm, Tile};
use crate::solve::best_effort::simplify::{Simplified, Simplifier};
use crate::solve::pieces::Pieces;

/// Only the last points of a sequence are tried, so that a step takes no longer on a long one.
const MOST_POINTS: usize = 1024;
/// What it takes to look a triple's cost up, with its share of the sorting and the spelling.
const TIME_PER_LOOKUP: Duration = Duration::from_nanos(100);
/// The lookups of one step. The fewest still try two triples at every point.
const FEWEST_LOOKUPS: usize = 2 * MOST_POINTS;
const MOST_LOOKUPS: usize = 1 << 16;
/// A word is tried for cancellation with this many moves on either side.
const NEIGHBOURS: usize = 12;

pub(super) struct Inserter<'a> {
    pub(super) moves: &'a [Perm],
    pub(super) pieces: &'a Pieces,
    pub(super) quotient: &'a Quotient,
    pub(super) table: &'a mut CycleTable,
    pub(super) simplifier: &'a Simplifier,
    pub(super) random: &'a mut Rng,
    pub(super) target: &'a [Tile],
    /// How many triples a step looks up. It spells out a quarter as many moves.
    pub(super) lookups: usize,
}

/// The lookups with which mending takes about this long. A step brings about two pieces home.
pub(super) fn lookups_for(time: Duration, misplaced: usize) -> usize {
    let in_all = time.div_duration_f64(TIME_PER_LOOKUP) as usize;
    (in_all / (misplaced / 2 + 1)).clamp(FEWEST_LOOKUPS, MOST_LOOKUPS)
}

/// A 3-cycle of the last board, and how many more pieces it leaves at home.
#[derive(Clone, Copy)]
struct Useful {
    triple: Triple,
    gain: i32,
}

/// A useful 3-cycle at one point of the sequence.
struct Insertion {
    useful: Useful,
    point: usize,
    /// The cells that its tiles have there.
    cells: Triple,
    moves_per_piece: f32,
}

impl Inserter<'_> {
    /// Mends a sequence that ends at `board`, whose quotient must be the target's.
    pub(super) fn mend(
        &mut self,
        mut sequence: Vec<MoveIndex>,
        mut board: Box<[Tile]>,
        resources: &Resources,
    ) -> Result<Vec<MoveIndex>, Stop> {
        let mut lease = resources.ledger.empty_lease();
        // What the last step lost, which this one must make up for and not merely undo.
        let mut loss = 0;
        while *board != *self.target {
            resources.clock.check()?;
            resources.tick();
            let mut useful = self.useful_cycles(&board);
            useful.retain(|it| it.gain > loss);
            if useful.is_empty() {
                useful.push(self.sacrifice(&board));
            }
            let mut insertions = self.insertions(&sequence, &useful);
            if insertions.is_empty() {
                let has_grown = self.table.grow(resources)?;
                assert!(has_grown, "a component has every 3-cycle");
                continue;
            }
            let (chosen, word) = self.cheapest(&sequence, &mut insertions);
            loss = 0.max(-self.gain(&board, chosen.useful.triple));
            board = self.cycled(&board, chosen.useful.triple);

            // The list has spare room, and is there twice while it moves.
            lease.grow_to(3 * size_of::<MoveIndex>() * (sequence.len() + word.len()))?;
            let _runs = resources
                .ledger
                .lease((word.len() + 2 * MOST_POINTS) * Simplified::BYTES_PER_MOVE)?;
            let first = chosen.point.saturating_sub(MOST_POINTS);
            let (before, after) = sequence[first..].split_at(chosen.point - first);
            let mended = self.simplifier.join(&[before, &word, after]);
            sequence.splice(first.., mended);
        }
        Ok(sequence)
    }

    fn component_of(&self, cell: usize) -> &[usize] {
        let mut components = self.quotient.components.iter();
        let component = components.find(|it| it.cells.contains(&cell));
        &component.expect("the quotient is solved").cells
    }

    /// `None` unless the cells are of three pieces.
    fn triple(&self, cells: [usize; 3]) -> Option<Triple> {
        let [a, b, c] = cells.map(|cell| self.pieces.leader_of(cell));
        (a != b && b != c && c != a).then_some(cells.map(|cell| cell as u8))
    }

    fn gain(&self, board: &[Tile], triple: Triple) -> i32 {
        let [a, b, c] = triple.map(usize::from);
        let fits = |from: usize, to: usize| i32::from(board[from] == self.target[to]);
        fits(a, b) + fits(b, c) + fits(c, a) - fits(a, a) - fits(b, b) - fits(c, c)
    }

    fn cycled(&self, board: &[Tile], triple: Triple) -> Box<[Tile]> {
        let [a, b, c] = triple.map(|cell| self.pieces.cells_of(cell.into()));
        let mut after: Box<[Tile]> = board.into();
        for (sources, destinations) in [(a, b), (b, c), (c, a)] {
            for (&source, &destination) in sources.iter().zip(destinations) {
                after[destination] = board[source];
            }
        }
        after
    }

    /// A sample of the 3-cycles that gain, the greatest gains first. Each takes a misplaced piece home.
    fn useful_cycles(&mut self, board: &[Tile]) -> Vec<Useful> {
        let mut ways_home = Vec::new();
        for cell in self.pieces.misplaced(board, self.target) {
            let wants_it =
                |&&home: &&usize| self.target[home] == board[cell] && board[home] != board[cell];
            let homes = self.component_of(cell).iter().filter(wants_it);
            ways_home.extend(homes.map(|&home| (cell, home)));
        }
        self.random.shuffle(&mut ways_home);
        let mut useful = Vec::new();
        for (cell, home) in ways_home {
            for &third in self.component_of(cell) {
                if let Some(triple) = self.triple([cell, home, third])
                    && let gain @ 1.. = self.gain(board, triple)
                {
                    useful.push(Useful { triple, gain });
                }
            }
            if useful.len() > self.lookups / 4 {
                break;
            }
        }
        self.random.shuffle(&mut useful);
        useful.sort_by_key(|it| -it.gain);
        useful
    }

    /// Where no 3-cycle gains, as with two twisted pieces: one that the next can more than make up for.
    fn sacrifice(&mut self, board: &[Tile]) -> Useful {
        let first = self.pieces.misplaced(board, self.target).next();
        let first = first.expect("the board is not the target");
        let cells = self.component_of(first).to_vec();
        // One more than cancels the loss, or in rare cases none does, and any will do to go on with.
        let mut tries_left = cells.len().pow(2);
        loop {
            let [second, third] = [(); 2].map(|()| cells[self.random.usize(..cells.len())]);
            let Some(triple) = self.triple([first, second, third]) else {
                continue;
            };
            let gain = self.gain(board, triple);
            let next = self.useful_cycles(&self.cycled(board, triple));
            if tries_left == 0 || next.first().is_some_and(|next| gain + next.gain > 0) {
                return Useful { triple, gain: 1 };
            }
            tries_left -= 1;
        }
    }

    /// The first useful 3-cycles at each point, with their costs in the table.
    fn insertions(&mut self, sequence: &[MoveIndex], useful: &[Useful]) -> Vec<Insertion> {
        let first_point = sequence.len().saturating_sub(MOST_POINTS);
        let count = self.lookups / (sequence.len() - first_point + 1);
        // By cell of the last board: where its tile is at this point.
        let mut places = Perm::identity(self.target.len());
        let mut insertions = Vec::new();
        for point in (first_point..=sequence.len()).rev() {
            if let Some(&later_move) = sequence.get(point) {
                places = self.moves[later_move].then(&places);
            }
            for &useful in useful.iter().take(count) {
                let cells = useful.triple.map(|cell| places[usize::from(cell)]);
                if let Some(cost) = self.table.cost(cells) {
                    insertions.push(Insertion {
                        useful,
                        point,
                        cells,
                        // The noise breaks ties.
                        moves_per_piece: (cost as f32 + self.random.f32()) / useful.gain as f32,
                    });
                }
            }
        }
        insertions
    }

    /// Spells out the most promising insertions, and gives the one that adds least once it has cancelled.
    fn cheapest<'a>(
        &mut self,
        sequence: &[MoveIndex],
        insertions: &'a mut [Insertion],
    ) -> (&'a Insertion, Vec<MoveIndex>) {
        // No cost is negative, so their bits are in their order.
        insertions.sort_unstable_by_key(|it| it.moves_per_piece.to_bits());
        let mut cheapest = (f32::INFINITY, &insertions[0], Vec::new());
        let mut spelt = 0;
        for insertion in insertions.iter() {
            let word = self.table.word(insertion.cells, self.random);
            // With many moves, most of the work is in finding the set-ups.
            spelt += word.len() + self.moves.len() / 4;
            let (before, after) = sequence.split_at(insertion.point);
            let before = &before[before.len().saturating_sub(NEIGHBOURS)..];
            let after = &after[..after.len().min(NEIGHBOURS)];
            let length = self.simplifier.join(&[before, &word, after]).len();
            let added = length as f32 - (before.len() + after.len()) as f32;
            let moves_per_piece = added / insertion.useful.gain as f32;
            if moves_per_piece < cheapest.0 {
                cheapest = (moves_per_piece, insertion, word);
            }
            if spelt > self.lookups / 4 {
                break;
            }
        }
        (cheapest.1, cheapest.2)
    }
}
