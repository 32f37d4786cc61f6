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

/// Where a census has room for its bitmap.
pub(crate) enum Room<'a> {
    InMemory(Bitmap<'a>),
    /// In memory, it would need `bytes`.
    OnDisk {
        boards: f64,
        bytes: f64,
    },
    Nowhere,
}

impl<'a> Bitmap<'a> {
    /// The method that a census would use, if any fits.
    pub(crate) fn choose(
        puzzle: &Puzzle,
        builder: &'a mut ChainBuilder,
        resources: &Resources,
    ) -> Result<Room<'a>, Stop> {
        let job = Job {
            puzzle,
            // A whole census would verify the chain of a huge group, only to warn of its size.
            options: CensusOptions::default().max_moves(usize::MAX),
            resources,
        };
        let choice = job.choose(builder)?;
        Ok(match choice.fit {
            Fit::Fits(Method::Sweep(chain, _)) => Room::InMemory(Self::Sweep(chain)),
            Fit::Fits(Method::TwoBit(plan)) => Room::InMemory(Self::TwoBit {
                plan,
                total: choice.total,
            }),
            Fit::TooLarge { needed: bytes } => match choice.boards_to_store {
                Some(boards) => Room::OnDisk { boards, bytes },
                None => Room::Nowhere,
            },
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
