//! Adding up a board's score, and what each move would change in it.
//!
//! A move changes a pair's cost only if it takes the pair to another class. Those pairs are listed
//! for each move, so a child's score is its parent's plus a short sum. On a large board that is a few
//! dozen terms in place of hundreds, and for a move that only turns the board it is none.

use std::collections::HashMap;

use super::pairs::{Class, IGNORED};
use super::{Child, Heuristic, Parents, Score, Standing};
use crate::budget::{Lease, Resources};
use crate::error::Stop;
use crate::perm::Perm;

/// A table with more entries would be slow to make, and every lookup would leave the cache.
pub(super) const MOST_COSTS: usize = 1 << 22;

pub(super) struct Costs {
    /// By first tile and then second.
    pub(super) kinds: Vec<[u16; 256]>,
    pub(super) kind_count: usize,
    /// A table for each *horizon*, from the one for the nearest boards up. It is by class and then
    /// kind, and no cost is negative. A pair must cost the same whichever way round it is taken.
    pub(super) by_horizon: Vec<Vec<i16>>,
}

pub(super) struct PairSum {
    costs: Costs,
    /// Every pair. A term's row is its class.
    whole: Sum,
    /// By move: the pairs that change class. A term's row is its place in `class_changes`.
    changes: Vec<Sum>,
    /// A class before a move, and after it.
    class_changes: Vec<[Class; 2]>,
    horizon: usize,
    /// At that horizon, by change of class and then kind: the change in cost.
    differences: Vec<i16>,
    lease: Lease,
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

impl PairSum {
    /// It fails with [`Stop::Memory`] if its tables would be too large to be of use.
    pub(super) fn new(
        costs: Costs,
        class_of: impl Fn(usize, usize) -> Class,
        moves: &[Perm],
        resources: &Resources,
    ) -> Result<Self, Stop> {
        let cells = moves[0].len();
        let tables: usize = costs
            .by_horizon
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
        lease.grow(class_changes.len() * costs.kind_count * size_of::<i16>())?;
        Ok(Self {
            costs,
            whole,
            changes,
            class_changes,
            horizon: 0,
            differences: Vec::new(),
            lease,
        })
    }

    /// Its score at any horizon.
    pub(super) fn score_at<const N: usize>(&self, board: &[u8; N], horizon: usize) -> Score {
        self.whole
            .of(board, &self.costs.kinds, &self.costs.by_horizon[horizon])
    }
}

impl<const N: usize> Heuristic<N> for PairSum {
    fn standing(&self, board: &[u8; N]) -> Standing {
        Standing::at_start(self.score_at(board, self.horizon))
    }

    fn score_children(&self, parents: Parents<N>, children: &mut Vec<Child>) {
        parents.keep_good_children(children, |board, parent, move_index| {
            let change = self.changes[move_index].of(board, &self.costs.kinds, &self.differences);
            Standing {
                score: parent.score + change,
                ..parent
            }
        });
    }

    fn horizons(&self) -> usize {
        self.costs.by_horizon.len()
    }

    fn set_horizon(&mut self, horizon: usize) {
        let kind_count = self.costs.kind_count;
        let row =
            |class: Class| &self.costs.by_horizon[horizon][class * kind_count..][..kind_count];
        self.horizon = horizon;
        self.differences.clear();
        self.differences
            .reserve_exact(self.class_changes.len() * kind_count);
        for &[before, after] in &self.class_changes {
            let costs = row(before).iter().zip(row(after));
            self.differences
                .extend(costs.map(|(before, after)| after - before));
        }
    }

    fn is_likelier_below(&self, board: &[u8; N], horizon: usize) -> bool {
        horizon > 0 && self.score_at(board, horizon - 1) < self.score_at(board, horizon)
    }

    fn bytes(&self) -> usize {
        self.lease.bytes()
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
