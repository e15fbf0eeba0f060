//! Quicker ways to the answers of `block_manager.rs`. None of them decides a rule: property tests, at
//! the ends of the files, hold each to the plain code. The bitboard serves only the classic rules,
//! and the byte scan only the classic lines.

mod any_lines;
pub(super) mod bitboard;
mod byte_scan;
mod changes;
mod local_search;
pub(super) mod random_games;
#[cfg(test)]
pub(super) mod testing;

pub use local_search::FastManager;
