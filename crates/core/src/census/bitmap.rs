//! The two bitmap methods, as they are offered to `distances/`, which looks up boards in them.

use super::method::{Fit, Job, Method};
use super::result::CensusOptions;
use super::two_bit;
use crate::budget::Resources;
use crate::error::Stop;
use crate::group::{Chain, ChainBuilder};
use crate::puzzle::Puzzle;

/// A census that fits the memory, and has not begun.
pub(crate) enum Bitmap<'a> {
    Sweep(&'a Chain),
    TwoBit {
        plan: two_bit::Plan,
        /// How many boards are reachable, if that is known.
        total: Option<f64>,
    },
}

impl<'a> Bitmap<'a> {
    /// The method that a census would use, if any fits. If only a sweep on disk would,
    /// `could_be_stored` is given its boards, and the bytes that it would need in memory.
    pub(crate) fn choose(
        puzzle: &Puzzle,
        builder: &'a mut ChainBuilder,
        resources: &Resources,
        could_be_stored: impl FnOnce(f64, f64),
    ) -> Result<Option<Self>, Stop> {
        let job = Job {
            puzzle,
            // A whole census would verify the chain of a huge group, only to warn of its size.
            options: CensusOptions::default().max_moves(usize::MAX),
            resources,
        };
        let choice = job.choose(builder)?;
        Ok(match choice.fit {
            Fit::Fits(Method::Sweep(chain, _)) => Some(Self::Sweep(chain)),
            Fit::Fits(Method::TwoBit(plan)) => Some(Self::TwoBit {
                plan,
                total: choice.total,
            }),
            Fit::TooLarge { needed } => {
                if let Some(boards) = choice.boards_to_store {
                    could_be_stored(boards, needed);
                }
                None
            }
        })
    }

    /// How many boards it keeps bits for.
    pub(crate) fn size(&self) -> f64 {
        match self {
            Self::Sweep(chain) => chain.order_as_float(),
            Self::TwoBit { plan, .. } => plan.arrangements,
        }
    }
}
