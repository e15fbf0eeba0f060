//! What the property tests of the fast forms share.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::columns::{BlockManager, Direction, Rules, Symbols};

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

/// The classic rules, and every other kind.
pub fn rules() -> impl Strategy<Value = Rules> {
    let directions = prop::sample::subsequence(Direction::ALL.to_vec(), 1..=4);
    let any = (2..=8_i64, 1..=6_i64, directions)
        .prop_map(|(line, piece, directions)| Rules::new(line, piece, &directions).unwrap());
    let classic_lines =
        (1..=6_i64).prop_map(|piece| Rules::new(3, piece, &Direction::ALL).unwrap());
    prop_oneof![2 => Just(Rules::CLASSIC), 1 => classic_lines, 3 => any]
}

/// Empty, sparse and full boards, with floating blocks, of the lowest and highest block numbers.
pub fn boards(rules: impl Strategy<Value = Rules>) -> impl Strategy<Value = BlockManager> {
    let fillings = prop::sample::select(vec![".", "...ab", ".abz", "az", "aaaaaaz"]);
    (1..20_usize, 1..11_usize, fillings, rules).prop_flat_map(|(rows, cols, filling, rules)| {
        let cell = prop::sample::select(Vec::from_iter(filling.chars()));
        let row = prop::collection::vec(cell, cols).prop_map(String::from_iter);
        prop::collection::vec(row, rows).prop_map(move |rows| {
            BlockManager::from_text(&rows.join("\n"), Symbols::letters(26).ok(), rules, 0).unwrap()
        })
    })
}
