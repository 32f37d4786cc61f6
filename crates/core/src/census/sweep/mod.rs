//! The sweep: breadth-first search over a bitmap, a shard at a time. Each board has one bit, set
//! once the board has been seen.
//!
//! A board is within d + 1 moves if it is within d, or if undoing some move makes one that is:
//!
//! ```text
//! for each board:
//!     new[board] = old[board]
//!     for each move:
//!         new[board] |= old[the board before that move]
//! the boards at distance d + 1 = the bits set in new − the bits set in old
//! ```
//!
//! Bit by bit, that would be slow. `docs/methods.md` works through the first of these savings:
//!
//! - **Blocks.** Take a small subgroup of the renamings of tiles. The boards that differ only by
//!   one of those are a *coset*, and their bits are a *block*. Moves do not look at names, so a
//!   move takes a whole coset to one coset, with its bits permuted. One *edge* says which and how,
//!   and the inner line above becomes one OR of blocks.
//! - **Shards.** The cosets that agree on where the first few tiles are make a *shard*, and a move
//!   takes a whole shard to one shard too. So a shard's next version needs only its last one, and
//!   one *source* for each move. Shards can be made in any order, on any machine.
//! - **Skipping.** A shard or a block needs no work if it is full, or if the last level changed
//!   none of its sources.
//!
//! A wide level reads every block once for itself and once for each move, however few boards are
//! new. So the cost is up to diameter × (moves + 1) passes over the bitmap. It loses when only the
//! first levels are wanted.
//!
//! - `layout/` numbers the boards, and permutes blocks.
//! - `maker.rs` makes one shard, `run.rs` makes the levels, and `schedule.rs` orders the shards.
//! - `store.rs` is where shards are kept: in `memory.rs`, as `plan.rs` sets up, or on `disk/`.
//! - `farthest.rs` and `labels.rs` read boards off a level.

mod disk;
mod farthest;
mod labels;
mod layout;
mod levels;
mod maker;
mod memory;
mod plan;
mod run;
mod schedule;
mod shard;
mod store;
#[cfg(test)]
mod tests;

use std::path::Path;

pub(crate) use disk::chain_to_store;
pub use disk::{ShardTask, ShardWorker, StoredCensus};
pub(super) use plan::Plan;

use self::layout::Cut;
use self::run::Sweep;
use self::store::Store;
use super::result::{Census, CensusOptions};
use crate::budget::Resources;
use crate::error::{Result, Stop};
use crate::group::Chain;
use crate::perm::vector::Backend;
use crate::puzzle::Puzzle;

/// The most boards that a sweep takes on. It covers 16 tiles, and is 4 TiB of bits.
pub(super) const MOST_BOARDS: f64 = (1u64 << 45) as f64;

/// Counts in memory. It fails only if it cannot begin: a later stop is in the result.
pub(super) fn count(puzzle: &Puzzle, plan: Plan, resources: &Resources) -> Result<Census, Stop> {
    let mut sweep = plan.begin(puzzle, None, Backend::fastest(), resources)?;
    let stopped = sweep.run().expect("memory fails only by a stop");
    Ok(sweep.into_census(stopped))
}

/// What a sweep found out about a list of boards.
pub(crate) struct Found {
    /// In the order of the list. A board with none is unreachable, unless it is in `not_found`.
    pub(crate) distances: Vec<Option<u32>>,
    /// The places in the list of the reachable boards that have no distance, ascending.
    pub(crate) not_found: Vec<usize>,
    /// Why they were not found, unless they are too far.
    pub(crate) stopped: Option<Stop>,
}

/// The distance of each board, by a sweep in memory or in a folder.
///
/// `gathers` has the boards end to end, each as the gather that makes it from the start.
pub(crate) fn distances(
    puzzle: &Puzzle,
    chain: &Chain,
    gathers: &[u8],
    max_moves: Option<usize>,
    folder: Option<&Path>,
    resources: &Resources,
) -> Result<Found> {
    let options = CensusOptions {
        max_moves,
        farthest: 0,
    };
    let gathers = Some(gathers);
    match folder {
        Some(folder) => {
            let layout = layout::layout_for(&puzzle.perms(), chain, Cut::ON_DISK);
            label(disk::open(
                puzzle, layout, folder, options, gathers, resources,
            )?)
        }
        None => {
            let plan = Plan::new(puzzle, chain, options);
            label(plan.begin(puzzle, gathers, Backend::fastest(), resources)?)
        }
    }
}

fn label(mut sweep: Sweep<impl Store + Send>) -> Result<Found> {
    let stopped = sweep.run()?;
    let labels = sweep.labels.expect("the sweep was given boards");
    // The bitmap makes room for the results.
    drop(sweep.store);
    let mut not_found: Vec<usize> = labels.not_found().collect();
    let mut distances = labels.distances();
    // A store may have gone further than is wanted now.
    let max_moves = sweep.options.max_moves.unwrap_or(usize::MAX);
    for (board, distance) in distances.iter_mut().enumerate() {
        if distance.take_if(|it| *it as usize > max_moves).is_some() {
            not_found.push(board);
        }
    }
    not_found.sort_unstable();
    Ok(Found {
        distances,
        not_found,
        stopped,
    })
}
