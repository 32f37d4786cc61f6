//! What the tests of every crate share. It uses none of their code, so it cannot share a mistake.

mod dribble;
mod naive;

pub use dribble::{Dribble, chunk_sizes};
pub use naive::Naive;
use proptest::test_runner::{Config, RngSeed};

/// Runs a property on this many cases, which are the same in every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1996),
        failure_persistence: None,
        ..Config::default()
    }
}
