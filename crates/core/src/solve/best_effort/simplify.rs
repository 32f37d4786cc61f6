//! Simplifying a sequence, so that no two moves cancel or merge, even across moves that commute
//! with them. This is free reduction, as in a partially commutative group.
//!
//! ```text
//! for each move:
//!     look back past the moves that commute with it
//!     if one of those cancels it, drop both; if one merges with it, go on with their product
//! ```
//!
//! Repeats of a move are kept as one *run*. A run as long as the move's order is dropped, and one of
//! more than half that length is made by the inverse move, if there is one.

use std::iter::repeat_n;

use crate::perm::{MoveIndex, Perm};
use crate::solve::relations::{Relation, Relations};

pub(super) struct Simplifier {
    relations: Relations,
    orders: Vec<u64>,
    inverses: Vec<Option<MoveIndex>>,
}

impl Simplifier {
    pub(super) fn new(moves: &[Perm]) -> Self {
        let relations = Relations::new(moves);
        let inverse_of = |perm: &Perm| relations.index_of(&perm.inverse());
        Self {
            orders: moves.iter().map(Perm::period).collect(),
            inverses: moves.iter().map(inverse_of).collect(),
            relations,
        }
    }

    /// An empty sequence, which stays simplified as it grows.
    pub(super) fn sequence(&self) -> Simplified<'_> {
        Simplified {
            simplifier: self,
            runs: Vec::new(),
            waiting: Vec::new(),
        }
    }

    /// The parts one after another, simplified.
    pub(super) fn join(&self, parts: &[&[MoveIndex]]) -> Vec<MoveIndex> {
        let mut sequence = self.sequence();
        parts.iter().for_each(|part| sequence.extend(part));
        sequence.moves()
    }
}

#[derive(Clone, Copy)]
struct Run {
    move_index: MoveIndex,
    count: usize,
}

pub(super) struct Simplified<'a> {
    simplifier: &'a Simplifier,
    runs: Vec<Run>,
    /// Moves that are still to be added, the next one last.
    waiting: Vec<MoveIndex>,
}

impl Simplified<'_> {
    /// The most that a move takes, in the runs with their spare room and then written out.
    pub(super) const BYTES_PER_MOVE: usize = 2 * size_of::<Run>() + size_of::<MoveIndex>();

    pub(super) fn extend(&mut self, moves: &[MoveIndex]) {
        for &move_index in moves {
            self.waiting.push(move_index);
            while let Some(next) = self.waiting.pop() {
                if self.simplifier.orders[next] > 1 {
                    self.add(next);
                }
            }
        }
    }

    pub(super) fn len(&self) -> usize {
        self.runs.iter().map(|run| run.count).sum()
    }

    pub(super) fn moves(&self) -> Vec<MoveIndex> {
        let mut moves = Vec::with_capacity(self.len());
        for run in &self.runs {
            moves.extend(repeat_n(run.move_index, run.count));
        }
        moves
    }

    fn add(&mut self, next: MoveIndex) {
        let relations = self.simplifier.relations.before(next);
        for place in (0..self.runs.len()).rev() {
            let earlier = self.runs[place].move_index;
            match relations[earlier] {
                Relation::Cancel => return self.replace(place, 1, []),
                Relation::Merge(merged) => return self.replace(place, 1, [merged.into()]),
                Relation::Commute if earlier == next => return self.lengthen(place),
                Relation::Commute => {}
                Relation::Unrelated => break,
            }
        }
        self.runs.push(Run {
            move_index: next,
            count: 1,
        });
    }

    fn lengthen(&mut self, place: usize) {
        self.runs[place].count += 1;
        let Run { move_index, count } = self.runs[place];
        let left_of_order = self.simplifier.orders[move_index] - count as u64;
        match self.simplifier.inverses[move_index] {
            Some(inverse) if left_of_order < count as u64 => {
                self.replace(place, count, repeat_n(inverse, left_of_order as usize));
            }
            None if left_of_order == 0 => self.replace(place, count, []),
            _ => {}
        }
    }

    /// Puts other moves in place of the last `count` of a run. They and all that follow are added
    /// again, since they may now meet new partners.
    fn replace(&mut self, place: usize, count: usize, others: impl IntoIterator<Item = MoveIndex>) {
        for run in self.runs.drain(place + 1..).rev() {
            self.waiting.extend(repeat_n(run.move_index, run.count));
        }
        self.waiting.extend(others);
        self.runs[place].count -= count;
        self.runs.pop_if(|run| run.count == 0);
    }
}
