//! Beam search: a breadth-first search that keeps only the most promising boards of each level.
//!
//! ```text
//! beam = the start
//! until a board of the beam is in the ball around the target:
//!     beam = of the beam's children that are new, the `width` with the lowest scores
//! ```
//!
//! - `level.rs` makes one level from the last, on every core, and `seen.rs` drops repeats.
//! - `run.rs` is one search from the start to the ball, and `pace.rs` sets its width.
//! - `tuner.rs` tries narrow runs on one course, and then spends the time on wide ones.

mod level;
mod pace;
mod run;
mod seen;
mod tuner;

pub(crate) use tuner::Course;
pub(super) use tuner::{Beam, new_beam};
