//! Backtrack search in a stabiliser chain: whether some element of a group turns one board into
//! another, when tiles may be identical. This is the string isomorphism problem.
//!
//! With distinct tiles only one permutation could do it, and sifting tests that one. With identical
//! tiles, several cells of a link's orbit may hold the tile that its base point needs. So each is
//! tried in turn, link by link, depth first.
//!
//! The remaining links can move tiles only within their own orbits. A branch is pruned as soon as
//! one of those orbits holds the wrong tiles, which on real puzzles leaves few to try. The worst
//! case is still exponential, so the caller limits the tries.

use num_bigint::BigUint;

use super::chain::{Chain, Link};
use crate::budget::Clock;
use crate::error::Stop;
use crate::perm::{Perm, Tile};

/// Whether each orbit holds the same tiles on both boards. `leaders` names each cell's orbit.
pub(crate) fn orbits_agree(leaders: &[u8], from: &[Tile], to: &[Tile]) -> bool {
    let tiles_by_orbit = |board: &[Tile]| {
        let mut pairs: Vec<(u8, Tile)> = std::iter::zip(leaders, board)
            .map(|(&leader, &tile)| (leader, tile))
            .collect();
        pairs.sort_unstable();
        pairs
    };
    tiles_by_orbit(from) == tiles_by_orbit(to)
}

pub(crate) struct Backtrack<'a> {
    pub(crate) chain: &'a Chain,
    /// As [`Chain::orbit_leaders`] gives them.
    pub(crate) orbit_leaders: &'a [Vec<u8>],
    pub(crate) target: &'a [Tile],
    pub(crate) tries_left: u64,
    pub(crate) clock: &'a Clock,
}

impl Backtrack<'_> {
    /// Whether the group turns `board` into the target, or `None` if the tries ran out first.
    pub(crate) fn reaches_target(mut self, board: &[Tile]) -> Result<Option<bool>, Stop> {
        self.search(&mut Vec::new(), board)
    }

    /// An element that turns `board` into the target, if one is found.
    pub(crate) fn element(mut self, board: &[Tile]) -> Result<Option<Perm>, Stop> {
        let mut choices = Vec::new();
        let is_found = self.search(&mut choices, board)? == Some(true);
        let factors = self
            .chain
            .links
            .iter()
            .zip(choices)
            .map(|(link, index)| link.element(index));
        let product = factors.fold(Perm::identity(board.len()), |product, next| {
            product.then(&next)
        });
        Ok(is_found.then_some(product))
    }

    /// The order of the target's stabiliser, or `None` if the tries ran out first. By the
    /// orbit–stabiliser theorem it is a product with one factor for each link: the number of cells
    /// to which the link's group can take its base point while leaving the target as it is.
    pub(crate) fn stabiliser_order(mut self) -> Result<Option<BigUint>, Stop> {
        let target = self.target;
        let mut order = BigUint::from(1u8);
        for (depth, link) in self.chain.links.iter().enumerate() {
            let looks_like_base =
                |&index: &usize| target[link.cell_at(index)] == target[link.base()];
            let mut orbit_len = 0usize;
            for index in (0..link.orbit_len()).filter(looks_like_base) {
                // Index 0 is the identity, so the earlier base points stay fixed.
                let mut choices = vec![0; depth];
                choices.push(index);
                match self.search(&mut choices, &with_base_from(link, index, target))? {
                    Some(true) => orbit_len += 1,
                    Some(false) => {}
                    None => return Ok(None),
                }
            }
            order *= orbit_len;
        }
        Ok(Some(order))
    }

    /// Whether the target can be reached, given the transversal elements chosen in the first links.
    /// On success, `choices` has the orbit index that was chosen in each link.
    fn search(&mut self, choices: &mut Vec<usize>, board: &[Tile]) -> Result<Option<bool>, Stop> {
        let depth = choices.len();
        self.clock.check()?;
        if self.tries_left == 0 {
            return Ok(None);
        }
        self.tries_left -= 1;
        if board == self.target {
            return Ok(Some(true));
        }
        if !orbits_agree(&self.orbit_leaders[depth], board, self.target) {
            return Ok(Some(false));
        }
        // Below the last link each cell is an orbit, so there the boards are equal or disagree.
        let link = &self.chain.links[depth];
        for index in 0..link.orbit_len() {
            if board[link.cell_at(index)] == self.target[link.base()] {
                choices.push(index);
                let answer = self.search(choices, &with_base_from(link, index, board))?;
                if answer != Some(false) {
                    return Ok(answer);
                }
                choices.pop();
            }
        }
        Ok(Some(false))
    }
}

/// The board after the element that brings the tile at this index of the orbit to the base point.
fn with_base_from(link: &Link, index: usize, board: &[Tile]) -> Vec<Tile> {
    let mut after = vec![0; board.len()];
    for (&tile, &destination) in board.iter().zip(link.inverse_element(index)) {
        after[usize::from(destination)] = tile;
    }
    after
}
