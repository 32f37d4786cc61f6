//! The symptoms of the known mistakes. Each is a yes-or-no test of the evidence.
//!
//! Nothing here runs the program or names a mistake: `diagnose.rs` pairs each test with its mistake.

pub(super) mod boards;
mod infer_moves;
pub(super) mod output;
pub(super) mod variants;
