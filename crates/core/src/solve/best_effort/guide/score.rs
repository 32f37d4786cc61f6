//! Adding up a board's score, and what each move would change in it.
//!
//! A move changes a pair's cost only if it takes the pair to another class. Those pairs are listed
//! for each move, so a child's score is its parent's plus a short sum. On a large board that is a few
//! dozen terms in place of hundreds, and for a move that only turns the board it is none.

use std::collections::HashMap;

use super::pairs::{Class, IGNORED};
use crate::budget::{Lease, Ledger, Resources};
use crate::error::Stop;
use crate::perm::{MoveIndex, Perm};

pub(crate) type Score = i32;

/// A table with more entries would be slow to make, and every lookup would leave the cache.
pub(super) const MOST_COSTS: usize = 1 << 22;

pub(super) struct Costs {
    /// By first tile and then second.
    pub(super) kinds: Vec<[u16; 256]>,
    pub(super) kind_count: usize,
    /// A table for each *rung*, from the one for the nearest boards up. It is by class and then
    /// kind, and no cost is negative. A pair must cost the same whichever way round it is taken.
    pub(super) by_rung: Vec<Vec<i16>>,
}

pub(crate) struct Guide {
    costs: Costs,
    /// Every pair. A term's row is its class.
    whole: Sum,
    /// By move: the pairs that change class. A term's row is its place in `class_changes`.
    changes: Vec<Sum>,
    /// A class before a move, and after it.
    class_changes: Vec<[Class; 2]>,
    lease: Lease,
}

/// A guide on one of its rungs.
pub(crate) struct Scale<'a> {
    guide: &'a Guide,
    pub(crate) rung: usize,
    /// By change of class and then kind: the change in cost.
    differences: Vec<i16>,
    _lease: Lease,
}

/// Some pairs of cells, grouped by their first cell.
#[derive(Default)]
struct Sum(Vec<(u8, Vec<Term>)>);

struct Term {
    second_cell: u8,
    /// Where the term's row begins in a table.
    row_start: u32,
}

impl Sum {
    fn add(
        &mut self,
        [first, second]: [usize; 2],
        row_start: usize,
        lease: &mut Lease,
    ) -> Result<(), Stop> {
        if self
            .0
            .last()
            .is_none_or(|&(cell, _)| usize::from(cell) != first)
        {
            lease.push(&mut self.0, (first as u8, Vec::new()))?;
        }
        let term = Term {
            second_cell: second as u8,
            row_start: row_start as u32,
        };
        let (_, terms) = self.0.last_mut().expect("the group was just made");
        lease.push(terms, term)
    }

    #[inline]
    fn of<const N: usize>(&self, board: &[u8; N], kinds: &[[u16; 256]], table: &[i16]) -> Score {
        let tile_in = |cell: u8| usize::from(board[usize::from(cell) % N]);
        let mut sum = 0;
        for (first_cell, terms) in &self.0 {
            let kinds = &kinds[tile_in(*first_cell)];
            for term in terms {
                let kind = kinds[tile_in(term.second_cell)];
                sum += Score::from(table[term.row_start as usize + usize::from(kind)]);
            }
        }
        sum
    }
}

impl Guide {
    pub(crate) fn bytes(&self) -> usize {
        self.lease.bytes()
    }

    /// It fails with [`Stop::Memory`] if its tables would be too large to be of use.
    pub(super) fn new(
        costs: Costs,
        class_of: impl Fn(usize, usize) -> Class,
        moves: &[Perm],
        resources: &Resources,
    ) -> Result<Self, Stop> {
        let cells = moves[0].len();
        let tables: usize = costs
            .by_rung
            .iter()
            .map(|table| size_of_val(&table[..]))
            .sum();
        let mut lease = resources
            .ledger
            .lease(tables + size_of_val(&costs.kinds[..]))?;

        let mut whole = Sum::default();
        for first in 0..cells {
            for second in (first..cells).filter(|&second| class_of(first, second) != IGNORED) {
                let row_start = class_of(first, second) * costs.kind_count;
                whole.add([first, second], row_start, &mut lease)?;
            }
        }

        let mut rows = HashMap::new();
        let mut class_changes = Vec::new();
        let mut changes = Vec::new();
        for perm in moves {
            resources.clock.check()?;
            let destinations = perm.inverse();
            let mut sum = Sum::default();
            for [first, second] in pairs_moved_by(perm) {
                let before = class_of(first, second);
                let after = class_of(destinations.image(first), destinations.image(second));
                if before == after {
                    continue;
                }
                let row = *rows.entry([before, after]).or_insert(class_changes.len());
                if row == class_changes.len() {
                    lease.push(&mut class_changes, [before, after])?;
                }
                sum.add([first, second], row * costs.kind_count, &mut lease)?;
            }
            if class_changes.len() * costs.kind_count > MOST_COSTS {
                return Err(Stop::Memory);
            }
            changes.push(sum);
        }
        Ok(Self {
            costs,
            whole,
            changes,
            class_changes,
            lease,
        })
    }

    pub(crate) fn rungs(&self) -> usize {
        self.costs.by_rung.len()
    }

    pub(crate) fn score<const N: usize>(&self, board: &[u8; N], rung: usize) -> Score {
        self.whole
            .of(board, &self.costs.kinds, &self.costs.by_rung[rung])
    }

    pub(crate) fn on_rung(&self, rung: usize, ledger: &Ledger) -> Result<Scale<'_>, Stop> {
        let kind_count = self.costs.kind_count;
        let entries = self.class_changes.len() * kind_count;
        let lease = ledger.lease(entries * size_of::<i16>())?;
        let row = |class: Class| &self.costs.by_rung[rung][class * kind_count..][..kind_count];
        let mut differences = Vec::with_capacity(entries);
        for &[before, after] in &self.class_changes {
            let costs = row(before).iter().zip(row(after));
            differences.extend(costs.map(|(before, after)| after - before));
        }
        Ok(Scale {
            guide: self,
            rung,
            differences,
            _lease: lease,
        })
    }
}

impl Scale<'_> {
    /// What this move would add to the board's score.
    #[inline]
    pub(crate) fn change<const N: usize>(&self, board: &[u8; N], move_index: MoveIndex) -> Score {
        self.guide.changes[move_index].of(board, &self.guide.costs.kinds, &self.differences)
    }
}

/// Each pair with a cell that the move changes, once and with such a cell first.
fn pairs_moved_by(perm: &Perm) -> impl Iterator<Item = [usize; 2]> {
    perm.moved_cells().flat_map(move |first| {
        let is_new = move |&second: &usize| second >= first || perm.image(second) == second;
        (0..perm.len())
            .filter(is_new)
            .map(move |second| [first, second])
    })
}
