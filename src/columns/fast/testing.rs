//! What the property tests of the fast forms share.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::columns::{BlockManager, Symbols};

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

/// Empty, sparse and full boards, with floating blocks, of the lowest and highest block numbers.
pub fn boards() -> impl Strategy<Value = BlockManager> {
    let fillings = prop::sample::select(vec![".", "...ab", ".abz", "az"]);
    (1..20_usize, 1..8_usize, fillings).prop_flat_map(|(rows, cols, filling)| {
        let cell = prop::sample::select(Vec::from_iter(filling.chars()));
        let row = prop::collection::vec(cell, cols).prop_map(String::from_iter);
        prop::collection::vec(row, rows).prop_map(|rows| {
            BlockManager::from_text(&rows.join("\n"), Symbols::letters(26).ok(), 0).unwrap()
        })
    })
}
