//! The limits on a search, and the parts that keep them: one each for time, memory and threads.

mod clock;
mod free_memory;
mod ledger;
mod limits;
mod pages;
mod resources;
mod workers;

pub(crate) use clock::Clock;
pub(crate) use ledger::{Lease, Ledger};
pub use limits::{Budget, Progress};
pub(crate) use pages::Pages;
pub(crate) use resources::Resources;
