//! The limits on a search, and the parts that keep them: one each for time, memory and threads.

mod clock;
mod free_memory;
mod ledger;
mod limits;
mod pages;
mod resources;
mod workers;

pub use clock::Clock;
pub use ledger::{Lease, Ledger};
pub use limits::{Budget, Progress};
pub use pages::Pages;
pub use resources::Resources;
pub use workers::Workers;
