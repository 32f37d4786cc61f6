//! Choosing a bitmap method, if the budget has room for one. No times are estimated: the sweep is
//! taken whenever it applies and fits, and two-bit search otherwise.
//!
//! The sweep is the faster by far, but has a bit for each element of the group. So it applies only
//! if each element makes a different board, that is, if the start's stabiliser is trivial: with
//! distinct tiles, or with tiles that merely look alike, as a cube's stickers do. Two-bit search is
//! only for identical tiles.

use num_traits::ToPrimitive;

use super::count_boards::by_group;
use super::result::{Census, CensusOptions};
use super::{sweep, two_bit};
use crate::budget::Resources;
use crate::error::Stop;
use crate::group::{Chain, ChainBuilder, Size};
use crate::puzzle::Puzzle;

/// No memory could hold a bit for each of this many boards, so the exact number does not matter.
const ASTRONOMICAL: f64 = 1e24;

/// A census to be taken.
pub(super) struct Job<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) options: CensusOptions,
    pub(super) resources: &'a Resources,
}

pub(super) enum Method<'a> {
    Sweep(&'a Chain, sweep::Plan),
    TwoBit(two_bit::Plan),
}

pub(super) struct Choice<'a> {
    pub(super) fit: Fit<'a>,
    /// How many boards are reachable, if that is known.
    pub(super) total: Option<f64>,
    /// The same, if no sweep fits the memory but a store on disk would serve.
    pub(super) boards_to_store: Option<f64>,
}

pub(super) enum Fit<'a> {
    /// The fastest method that the budget has room for.
    Fits(Method<'a>),
    /// There is room for none. The least that one would need is `needed` bytes.
    TooLarge { needed: f64 },
}

impl Method<'_> {
    /// How many boards it keeps bits for.
    pub(super) fn size(&self) -> f64 {
        match self {
            Self::Sweep(chain, _) => chain.order_as_float(),
            Self::TwoBit(plan) => plan.arrangements,
        }
    }
}

impl Job<'_> {
    pub(super) fn choose<'a>(&self, builder: &'a mut ChainBuilder) -> Result<Choice<'a>, Stop> {
        let puzzle = self.puzzle;
        let ledger = &self.resources.ledger;
        let two_bit_plan = (!puzzle.has_distinct_tiles()).then(|| two_bit::Plan::new(puzzle));
        // With identical tiles even a huge group may make few boards. Verifying its chain is slow,
        // and is worth it only to warn that a whole census will not fit.
        let may_not_fit = two_bit_plan.as_ref().is_some_and(|plan| !plan.fits(ledger));
        let limit = match may_not_fit && self.options.max_moves.is_none() {
            true => f64::INFINITY,
            false => ASTRONOMICAL,
        };

        let mut total = None;
        let mut boards_to_store = None;
        let mut least_needed = f64::INFINITY;
        match builder.finish_unless_above(limit, self.resources)? {
            Size::AtLeast(order) if two_bit_plan.is_none() => least_needed = order / 8.0,
            Size::AtLeast(_) => {}
            Size::Exactly(chain) => {
                let boards = by_group(puzzle, chain, self.resources)?;
                total = boards.as_ref().and_then(ToPrimitive::to_f64);
                if boards == Some(chain.order()) {
                    match self.plan_sweep(chain) {
                        fit @ Fit::Fits(_) => {
                            return Ok(Choice {
                                fit,
                                total,
                                boards_to_store,
                            });
                        }
                        Fit::TooLarge { needed } => least_needed = needed,
                    }
                    boards_to_store = total.filter(|&boards| boards <= sweep::MOST_BOARDS);
                }
            }
        }
        let fit = match two_bit_plan {
            Some(plan) if plan.fits(ledger) => Fit::Fits(Method::TwoBit(plan)),
            Some(plan) => Fit::TooLarge {
                needed: least_needed.min(plan.bytes),
            },
            None => Fit::TooLarge {
                needed: least_needed,
            },
        };
        Ok(Choice {
            fit,
            total,
            boards_to_store,
        })
    }

    /// Counts from distance 0. It fails only if it cannot begin: a later stop is in the result.
    pub(super) fn count_by(&self, method: Method, total: Option<f64>) -> Result<Census, Stop> {
        let Self {
            puzzle,
            options,
            resources,
        } = *self;
        resources.clock.check()?;
        match method {
            Method::Sweep(_, plan) => sweep::count(puzzle, plan, resources),
            Method::TwoBit(plan) => {
                Ok(two_bit::count(puzzle, &plan, total, options, resources)?.census)
            }
        }
    }

    fn plan_sweep<'a>(&self, chain: &'a Chain) -> Fit<'a> {
        let boards = chain.order_as_float();
        if boards > sweep::MOST_BOARDS {
            let needed = boards / 8.0;
            return Fit::TooLarge { needed };
        }
        let plan = sweep::Plan::new(self.puzzle, chain, self.options);
        if plan.bytes as u64 > self.resources.ledger.table_limit() {
            let needed = plan.bytes as f64;
            return Fit::TooLarge { needed };
        }
        Fit::Fits(Method::Sweep(chain, plan))
    }
}
