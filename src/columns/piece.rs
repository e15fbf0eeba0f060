//! The falling piece.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::symbols::check_symbol;
use super::{Block, PIECE_LENGTH};
use crate::rng::Stream;
use crate::saved::Saved;
use crate::{Error, Result};

/// A piece as the grid stores it, top to bottom.
pub type PieceBlocks = [Block; PIECE_LENGTH];

/// Three symbols, top to bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece(pub(super) [char; PIECE_LENGTH]);

impl Piece {
    /// # Errors
    /// Unless `text` is exactly three symbols.
    #[inline]
    pub fn from_text(text: &str) -> Result<Self> {
        let mut rest = text.chars();
        let (Some(top), Some(middle), Some(bottom), None) =
            (rest.next(), rest.next(), rest.next(), rest.next())
        else {
            return Err(Error::PieceLength(text.to_owned()));
        };
        [top, middle, bottom].into_iter().try_for_each(check_symbol)?;
        Ok(Self([top, middle, bottom]))
    }

    #[inline]
    pub fn symbols(self) -> [char; PIECE_LENGTH] {
        self.0
    }

    /// The piece after its bottom symbol has moved to the top, `times` times.
    pub fn rotated(self, times: usize) -> Self {
        Self(rotate(self.0, times))
    }
}

#[inline]
pub(super) fn rotate<T: Copy>(
    [top, middle, bottom]: [T; PIECE_LENGTH],
    times: usize,
) -> [T; PIECE_LENGTH] {
    [[top, middle, bottom], [bottom, top, middle], [middle, bottom, top]][times % PIECE_LENGTH]
}

/// A piece whose blocks are each any of `kinds` with equal chance.
#[inline]
pub(super) fn random_blocks(stream: &mut Stream, kinds: usize) -> PieceBlocks {
    stream.below_each([kinds; PIECE_LENGTH]).map(|kind| kind as Block + 1)
}

impl fmt::Display for Piece {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&String::from_iter(self.0))
    }
}

#[derive(Serialize, Deserialize)]
pub struct PieceFields {
    symbols: String,
}

impl Saved for Piece {
    const FORMAT: &'static str = "Piece";
    type Fields = PieceFields;

    fn to_fields(&self) -> PieceFields {
        PieceFields { symbols: self.to_string() }
    }

    fn from_fields(fields: PieceFields) -> Result<Self> {
        Self::from_text(&fields.symbols)
    }
}
