//! The settings of a property test.

/// Runs a property on this many cases, which are the same in every run.
pub(crate) fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1996),
        failure_persistence: None,
        ..Default::default()
    }
}
