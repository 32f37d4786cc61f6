//! Beam search: a breadth-first search that keeps only the most promising boards of each level.
//!
//! ```text
//! beam = the start
//! until a board of the beam is in the ball around the target, or the scores stop falling:
//!     beam = of the beam's children that are new, the `width` with the lowest scores
//! ```
//!
//! A run that does not arrive gives its *near misses*, which 3-cycles can finish.
//!
//! - `level.rs` makes one level from the last, on every core, and `seen.rs` drops repeats.
//! - `run.rs` is one search, `pace.rs` sets its width, and `history.rs` finds the path back.
//! - `searcher.rs` keeps the ball and the heuristics from one run to the next.

mod history;
mod level;
mod pace;
mod run;
mod searcher;
mod seen;

pub(super) use run::{Ending, Limits};
pub(super) use searcher::{Beams, new_beams};
