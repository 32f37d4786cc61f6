//! The distances of given boards. Marks do not remember a distance, so after each level the search
//! looks at the marks of the boards that it has not yet found.

use super::keys::Key;
use super::ranks::Unranker;
use super::{Plan, TwoBitSearch, with_search};
use crate::budget::Resources;
use crate::error::Stop;
use crate::perm::Tile;
use crate::puzzle::Puzzle;

/// A search for the distances of some boards.
pub(crate) struct TwoBitLookup<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) plan: &'a Plan,
    /// How many boards are reachable, if that is known.
    pub(crate) total: Option<f64>,
    pub(crate) max_moves: Option<usize>,
    pub(crate) resources: &'a Resources,
}

impl TwoBitLookup<'_> {
    /// Each board comes with a tag, which is given to `found` with its distance. The search ends at
    /// the last of them. It returns false if it ended at `max_moves` instead: otherwise the boards
    /// that were not found are unreachable.
    pub(crate) fn run<'b, Tag>(
        &self,
        boards: impl Iterator<Item = (&'b [Tile], Tag)>,
        found: impl FnMut(Tag, usize),
    ) -> Result<bool, Stop> {
        with_search(self.puzzle, self.plan, self.resources, |search| {
            let mut lease = self.resources.ledger.empty_lease();
            let mut wanted = Vec::new();
            let mut unranker = search.ranks.unranker();
            for (board, tag) in boards {
                self.resources.clock.check()?;
                if let Some(rank) = search.rank_of(board, &mut unranker) {
                    lease.push(&mut wanted, (rank, tag))?;
                }
            }
            // In this order, each look at the marks reads them from first to last.
            wanted.sort_unstable_by_key(|&(rank, _)| rank);
            self.find_ranks(search, wanted, found)
        })
    }

    fn find_ranks<Tag>(
        &self,
        search: &TwoBitSearch,
        mut wanted: Vec<(u64, Tag)>,
        mut found: impl FnMut(Tag, usize),
    ) -> Result<bool, Stop> {
        let mut distance = 0;
        let mut level_len = 1;
        let mut seen = 1;
        loop {
            let is_seen = |(rank, _): &mut (u64, Tag)| search.marks.is_seen(*rank);
            for (_, tag) in wanted.extract_if(.., is_seen) {
                found(tag, distance);
            }
            if wanted.is_empty() || level_len == 0 || self.total == Some(seen as f64) {
                return Ok(true);
            }
            if self.max_moves == Some(distance) {
                return Ok(false);
            }
            let fraction = self.total.map(|total| seen as f64 / total);
            self.resources.report(distance + 1, fraction);
            let jobs = search.jobs_for(level_len);
            level_len = search.mark_next_level(distance, &jobs)?;
            search.close_level(distance, &jobs);
            seen += level_len;
            distance += 1;
        }
    }
}

impl TwoBitSearch<'_> {
    /// `None` if the board is no arrangement of the start's pieces, and so is unreachable.
    fn rank_of(&self, board: &[Tile], unranker: &mut Unranker) -> Option<u64> {
        let keys = self.chunks.iter().map(|chunk| chunk.key_on(board));
        let rank = self.ranks.rank(&keys.collect::<Option<Vec<Key>>>()?);
        // Keys ignore the cells that never change, and may have too many of one piece. Such a board
        // gets the rank of another, or one past the last, so it is enough to turn the rank back.
        let is_its_own =
            rank < self.ranks.len() && *self.board_from(unranker.keys_of(rank)) == *board;
        is_its_own.then_some(rank)
    }
}
