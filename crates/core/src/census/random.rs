//! Uniformly random reachable boards, from the stabiliser chain.
//!
//! Each element of the group is a product of one element from each transversal, in just one way. So
//! a uniform choice from each gives a uniform element. With identical tiles, every board is made by
//! the same number of elements, so the boards are uniform too. On n cells a board takes O(n²)
//! steps.

use crate::budget::{Budget, Resources};
use crate::error::Result;
use crate::group::ChainBuilder;
use crate::puzzle::{Board, Puzzle};

/// Endless boards, each drawn uniformly from those that the moves can make of `origin`. The same
/// seed gives the same boards. It fails if the budget runs out.
///
/// ```
/// use magicboard_core::{Budget, Puzzle, random_boards};
///
/// let puzzle = Puzzle::named("lrx:3")?.with_start("1 1 2")?;
/// let boards = random_boards(&puzzle, puzzle.start(), 7, &Budget::default())?;
/// let different: std::collections::HashSet<_> = boards.take(50).collect();
/// assert_eq!(different.len(), 3);
/// # Ok::<(), magicboard_core::Error>(())
/// ```
pub fn random_boards(
    puzzle: &Puzzle,
    origin: &Board,
    seed: u64,
    budget: &Budget,
) -> Result<impl Iterator<Item = Board> + Send + use<>> {
    puzzle.check_owns(origin, None)?;
    let chain = ChainBuilder::new(puzzle.perms()).into_chain(&Resources::new(budget))?;
    let mut random = fastrand::Rng::with_seed(seed);
    let origin = origin.clone();
    Ok(std::iter::repeat_with(move || {
        let mut board = origin.clone();
        for link in &chain.links {
            // A range of `usize` would give other boards on a 32-bit machine.
            let index = random.u32(..link.orbit_len() as u32);
            board.cells = link.element(index as usize).apply(&board.cells);
        }
        board
    }))
}
