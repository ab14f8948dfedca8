//! Seeded property tests that need more than the public API.

mod caves;
mod debugging;
mod fields;
mod formatting;
mod generators;
mod landings;
mod scripts;
mod sessions;
mod sharing;

use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run.
fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(18_500),
        failure_persistence: None,
        ..Config::default()
    }
}
