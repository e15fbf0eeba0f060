//! Quicker ways to the answers of `block_manager.rs`. None of them decides a rule: each form has a
//! property test, at the end of its file, that holds it to the plain code.

pub(super) mod bitboard;
mod byte_scan;
mod changes;
mod local_search;
#[cfg(test)]
pub(super) mod testing;

pub use local_search::FastManager;

use super::{DIRECTIONS, LINE_LENGTH, PIECE_LENGTH};

const _: () = assert!(
    LINE_LENGTH == 3 && PIECE_LENGTH == 3 && DIRECTIONS.len() == 4,
    "the fast forms know only pieces of three, and lines of three in every direction"
);
