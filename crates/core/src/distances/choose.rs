//! Which methods label a list, and how long each goes on. No times are measured: the choice depends
//! only on the number of boards in the list, the size of the census, and whether that fits.

use std::path::Path;

use super::Distances;
use super::elements::Elements;
use super::labels::{Labels, Rest};
use super::near::Allowance;
use crate::budget::Resources;
use crate::census::{Bitmap, Room, chain_to_store};
use crate::error::{Error, Result, if_affordable};
use crate::group::{Chain, ChainBuilder};
use crate::puzzle::Puzzle;

/// The ball may store this many boards for each that is listed. That is a few microseconds, which is
/// an estimate of the solver's time for the easiest board.
const STORED_PER_LISTED: f64 = 64.0;
/// Before a census, the ball may store this share of its boards. It is an eighth of the share that
/// costs as much as setting up the bitmap, so little is lost if the census is needed after all.
const SHARE_STORED_BEFORE_CENSUS: f64 = 1.0 / 4096.0;
/// A level with fewer boards than this is cheaper to store than to find in a bitmap.
const THIN_LEVEL: usize = 1024;
/// A census of n boards takes as long as solving √n / this many. On `lrx:12` a census takes 0.4 s
/// and a board 0.85 ms, which gives 46. On 14 cells they take minutes and 10 ms, which gives less.
const SOLVER_DIVISOR: f64 = 32.0;
/// Two-bit search counts this many boards in the time of one proof by backtracking: an estimate.
const COUNTED_PER_PROOF: f64 = 256.0;

/// The *square-root rule*: whether a census of `size` boards is quicker than solving `listed`. The
/// solver meets in the middle, so its time for a board grows only as the square root of `size`.
fn census_pays(listed: usize, size: f64) -> bool {
    listed as f64 > size.sqrt() / SOLVER_DIVISOR
}

/// A search for the distances of a list. Each method adds to it, in a file of its own.
pub(super) struct Search<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) max_moves: Option<usize>,
    pub(super) resources: &'a Resources,
}

impl Search<'_> {
    /// Labels every board, unless it fails.
    pub(super) fn run(&self, labels: &mut Labels, store: Option<&Path>) -> Result<()> {
        let _lease = self.resources.ledger.lease(labels.bytes())?;
        if store.is_some() {
            let chain = chain_to_store(self.puzzle, self.resources)?;
            return self.label_by_sweep(labels, &chain, store).map(drop);
        }
        let mut builder = ChainBuilder::new(self.puzzle.perms());
        let rest = self.label_by_census(labels, &mut builder)?;
        self.label_rest(labels, rest, &mut builder)
    }

    /// Searches from the start, by a ball and then a bitmap, for as long as that pays.
    pub(super) fn label_by_census(
        &self,
        labels: &mut Labels,
        builder: &mut ChainBuilder,
    ) -> Result<Rest> {
        let room = if_affordable(Bitmap::choose(self.puzzle, builder, self.resources))?;
        let room = room.unwrap_or(Room::Nowhere);
        let allowed = allowance(labels.count_open(), &room);
        let rest = self.label_near(labels, allowed)?;
        if rest != Rest::Unknown {
            return Ok(rest);
        }

        let listed = labels.count_open();
        let bitmap = match room {
            Room::InMemory(bitmap) if census_pays(listed, bitmap.size()) => bitmap,
            Room::OnDisk { boards, bytes } if census_pays(listed, boards) => {
                self.resources.report_memory_needed(bytes);
                return Ok(Rest::Unknown);
            }
            _ => return Ok(Rest::Unknown),
        };
        let result = match bitmap {
            Bitmap::Sweep(chain) => self.label_by_sweep(labels, chain, None),
            Bitmap::TwoBit { plan, total } => {
                // An unreachable board would keep the search going to its end.
                let proofs = labels.count_open() as f64 * COUNTED_PER_PROOF;
                if total != Some(plan.arrangements) && proofs < plan.arrangements {
                    self.label_unreachable(labels, builder.chain())?;
                }
                self.label_by_two_bit(labels, &plan, total)
            }
        };
        match result {
            // A bitmap that fits the budget alone may not fit beside the list.
            Err(Error::Stopped(stop)) if stop.is_for_memory() => Ok(Rest::Unknown),
            result => result,
        }
    }

    /// Labels the boards that the searches from the start left open.
    pub(super) fn label_rest(
        &self,
        labels: &mut Labels,
        rest: Rest,
        builder: &mut ChainBuilder,
    ) -> Result<()> {
        match rest {
            Rest::Labelled => {}
            Rest::Unreachable => labels.label_the_rest(Distances::UNREACHABLE),
            // A sweep tells the unreachable boards from those that are too far, and the answer must
            // not depend on the method. With distinct tiles the solver always does, too.
            Rest::PastLimit => {
                if self.puzzle.has_distinct_tiles() {
                    builder.finish(self.resources)?;
                }
                self.label_unreachable(labels, builder.chain())?;
                labels.label_the_rest(Distances::TOO_FAR);
            }
            Rest::Unknown => {
                if self.max_moves.is_some() {
                    self.label_unreachable(labels, builder.chain())?;
                }
                self.label_by_solver(labels)?;
            }
        }
        Ok(())
    }

    /// Labels the boards that a short proof shows to be unreachable. That needs a chain.
    fn label_unreachable(&self, labels: &mut Labels, chain: Option<&Chain>) -> Result<()> {
        let Some(chain) = chain else {
            return Ok(());
        };
        let elements = Elements::new(self.puzzle, chain, &self.resources.clock);
        for (board, value) in labels.open() {
            if elements.refutes(board)? {
                *value = Distances::UNREACHABLE;
            }
        }
        Ok(())
    }
}

/// How far the ball may grow, before a census or else the solver follows it.
fn allowance(listed: usize, room: &Room) -> Allowance {
    let before_solver = listed as f64 * STORED_PER_LISTED;
    match room {
        Room::InMemory(census) if census_pays(listed, census.size()) => Allowance {
            boards: before_solver.min(census.size() * SHARE_STORED_BEFORE_CENSUS),
            thin_level: THIN_LEVEL,
        },
        _ => Allowance {
            boards: before_solver,
            thin_level: 0,
        },
    }
}
