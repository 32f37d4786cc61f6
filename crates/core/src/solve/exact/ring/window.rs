//! What the window can do between two turns, and how much work that is.
//!
//! *Work* is what the bounds count: crossings where the window only swaps two neighbours, and
//! otherwise the distance that tiles are shifted.

use indexmap::IndexMap;

use super::lift::{crossings, distance};
use super::shape::{RingMove, Rings};
use crate::perm::MoveIndex;

/// In moves. Each slot keeps its moves, so a window of huge order would fill the memory.
const LONGEST_SLOT: usize = 48;

/// One thing that the window can do without a turn.
pub(super) struct Slot {
    pub(super) effect: RingMove,
    /// The first of the shortest sequences that do it.
    pub(super) moves: Vec<MoveIndex>,
}

/// At most `work` is done in every `moves` moves. Turns count only on rings that turn both ways.
#[derive(Clone, Copy)]
pub(super) struct Rate {
    pub(super) work: usize,
    pub(super) moves: usize,
}

impl Rate {
    pub(super) fn moves_for(self, work: usize) -> usize {
        (work * self.moves).div_ceil(self.work)
    }
}

impl Rings {
    /// Every slot, by breadth-first search, unless there are more than `most`, or they are very long.
    pub(super) fn slots(&self, most: usize) -> Option<Vec<Slot>> {
        let mut found = IndexMap::from([(RingMove::identity(self.cells()), Vec::new())]);
        let mut parent = 0;
        while let Some((effect, moves)) = found.get_index(parent) {
            let (effect, moves) = (effect.clone(), moves.clone());
            for (move_index, next) in self.window_moves() {
                let longer = || [&moves[..], &[move_index]].concat();
                found.entry(effect.then(next)).or_insert_with(longer);
            }
            if found.len() > most || moves.len() >= LONGEST_SLOT {
                return None;
            }
            parent += 1;
        }
        let slots = found
            .into_iter()
            .map(|(effect, moves)| Slot { effect, moves });
        Some(slots.collect())
    }

    /// The least work that gives the tiles these shifts.
    pub(super) fn work(&self, shifts: &[i32]) -> usize {
        match self.swapped_cells() {
            Some(_) => crossings(shifts),
            None => distance(shifts),
        }
    }

    /// The rate of the window's moves, when turns do not count.
    pub(super) fn rate_of_moves(&self) -> Rate {
        let work = match self.swapped_cells() {
            Some(_) => 1,
            None => self.most_distance(),
        };
        Rate { work, moves: 1 }
    }

    /// The rate when each slot counts with one turn: on `lrx`, one crossing in two moves.
    pub(super) fn rate_of_slots(&self, slots: &[Slot]) -> Rate {
        let rates = slots.iter().map(|slot| Rate {
            work: self.slot_work(&slot.effect),
            moves: slot.moves.len() + 1,
        });
        let fastest = rates.max_by(|a, b| (a.work * b.moves).cmp(&(b.work * a.moves)));
        fastest
            .filter(|rate| rate.work > 0)
            .unwrap_or(self.rate_of_moves())
    }

    /// The rate by which a search measures waste.
    pub(super) fn search_rate(&self, slots: &[Slot]) -> Rate {
        match self.is_one_way() {
            true => self.rate_of_moves(),
            false => self.rate_of_slots(slots),
        }
    }

    /// The work that a slot does if none of it is wasted.
    pub(super) fn slot_work(&self, effect: &RingMove) -> usize {
        match self.swapped_cells() {
            // A swap shifts two tiles by one column.
            Some(_) => distance(&effect.shifts) / 2,
            None => distance(&effect.shifts),
        }
    }
}
