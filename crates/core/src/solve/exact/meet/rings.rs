//! When iterative deepening uses the bound of a puzzle's rings, and when it searches them.

use super::Meet;
use crate::budget::Resources;
use crate::error::{Stop, if_affordable};
use crate::perm::Tile;
use crate::solve::exact::method::Verdict;
use crate::solve::exact::ring::Request;
use crate::solve::share::Share;

impl<const N: usize> Meet<N> {
    /// The bound from the puzzle's rings, or 0 if it has none.
    pub(super) fn ring_bound(&mut self, from: &[Tile], resources: &Resources) -> usize {
        let board = &from[..self.puzzle.cells()];
        let rings = self.rings.as_mut();
        rings.map_or(0, |rings| rings.moves_needed(board, &resources.ledger))
    }

    /// The same, but 0 while lengths are too cheap to be worth working it out.
    pub(super) fn ring_bound_if_worth_it(
        &mut self,
        from: &[u8; N],
        length: usize,
        resources: &Resources,
    ) -> usize {
        let allowance = self.ring_allowance(length, resources);
        allowance.map_or(0, |_| self.ring_bound(from, resources))
    }

    /// It gives up wherever another method would cost less, or there is too little memory.
    pub(super) fn search_rings_if_cheaper(
        &mut self,
        from: &[u8; N],
        length: usize,
        resources: &Resources,
    ) -> Result<Verdict, Stop> {
        let Some(most_boards) = self.ring_allowance(length, resources) else {
            return Ok(Verdict::GaveUp);
        };
        let verdict = self.search_rings(from, length, Share::WHOLE, most_boards, resources);
        Ok(if_affordable(verdict)?.unwrap_or(Verdict::GaveUp))
    }

    /// Machines differ in their costs and their memory, so neither makes this give up.
    pub(super) fn search_share_of_rings(
        &mut self,
        from: &[u8; N],
        length: usize,
        share: Share,
        resources: &Resources,
    ) -> Result<Verdict, Stop> {
        self.search_rings(from, length, share, f64::INFINITY, resources)
    }

    fn ring_allowance(&self, length: usize, resources: &Resources) -> Option<f64> {
        self.rings.as_ref()?;
        let costs = self.stored.costs();
        costs.ring_allowance(length, self.solved_afresh, resources)
    }

    fn search_rings(
        &mut self,
        from: &[u8; N],
        length: usize,
        share: Share,
        most_boards: f64,
        resources: &Resources,
    ) -> Result<Verdict, Stop> {
        let Some(rings) = &mut self.rings else {
            return Ok(Verdict::GaveUp);
        };
        let request = Request {
            board: &from[..self.puzzle.cells()],
            length,
            share,
            most_boards,
        };
        let verdict = rings.search(&request, resources)?;
        self.solved_afresh += f64::from(matches!(verdict, Verdict::Found(_)));
        #[cfg(test)]
        {
            self.usage.ring_searches += usize::from(!matches!(verdict, Verdict::GaveUp));
        }
        Ok(verdict)
    }
}
