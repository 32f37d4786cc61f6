//! The prefixes of a half: the board that each makes of the half's root.

use crate::budget::{Lease, Ledger};
use crate::error::Stop;
use crate::perm::Tile;
use crate::search::pack;
use crate::solve::exact::any_ball::AnyBall;

/// Whole levels of a ball, one after another. A prefix is known by its place among them all.
pub(super) struct Prefixes {
    /// The bytes of one board.
    pub(super) width: usize,
    /// The board after each prefix, end to end.
    pub(super) boards: Vec<u8>,
    pub(super) levels: Vec<Level>,
    _lease: Lease,
}

pub(super) struct Level {
    /// How many moves its prefixes have.
    pub(super) length: usize,
    /// The place after its last prefix.
    end: usize,
}

impl Prefixes {
    /// Every sequence of the ball that has one of these lengths, played on `root`.
    pub(super) fn new(
        root: &[Tile],
        ball: &dyn AnyBall,
        lengths: &[usize],
        ledger: &Ledger,
    ) -> Result<Self, Stop> {
        let width = ball.width();
        let root: [Tile; 256] = pack(root);
        let mut lease = ledger.empty_lease();
        let mut boards = Vec::new();
        let mut levels = Vec::new();
        for &length in lengths {
            // The ball is rooted at the identity, so each of its boards is its sequence as a gather.
            let (gathers, _) = ball.flat_level(length);
            lease.grow(gathers.len())?;
            boards.reserve_exact(gathers.len());
            boards.extend(gathers.iter().map(|&source| root[usize::from(source)]));
            let end = boards.len() / width;
            levels.push(Level { length, end });
        }
        Ok(Self {
            width,
            boards,
            levels,
            _lease: lease,
        })
    }

    pub(super) fn board(&self, prefix: u32) -> &[Tile] {
        &self.boards[prefix as usize * self.width..][..self.width]
    }

    /// How many moves a prefix has.
    pub(super) fn length_of(&self, prefix: u32) -> usize {
        let is_earlier = |level: &Level| level.end <= prefix as usize;
        self.levels[self.levels.partition_point(is_earlier)].length
    }
}
