//! The falling piece.

use std::fmt;
use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize};

use super::symbols::check_symbol;
use super::{Block, MAX_PIECE_LENGTH, Rules};
use crate::error::in_range;
use crate::rng::Stream;
use crate::saved::Saved;
use crate::{Error, Result};

const CLASSIC_LENGTH: usize = Rules::CLASSIC.piece_length();

/// The parts of a piece, top to bottom. It is used as a slice, and needs no allocation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
// Whole words are copied faster.
#[repr(align(8))]
pub struct Parts<T> {
    /// Those past `length` stay at their default, so that equal pieces compare equal.
    parts: [T; MAX_PIECE_LENGTH],
    length: u8,
}

/// A piece as people write it.
pub type Piece = Parts<char>;
/// A piece as the grid stores it.
pub type PieceBlocks = Parts<Block>;

impl<T: Copy + Default> Parts<T> {
    /// Asks `part` for each part in turn, from the top.
    #[inline(always)]
    pub(super) fn new(length: usize, mut part: impl FnMut(usize) -> T) -> Self {
        let mut parts = [T::default(); MAX_PIECE_LENGTH];
        for_each_place(
            length,
            #[inline(always)]
            |place| parts[place] = part(place),
        );
        Self { parts, length: length as u8 }
    }

    /// The piece after its bottom part has moved to the top, `times` times.
    #[inline(always)]
    pub fn rotated(self, times: usize) -> Self {
        let times = times % self.len();
        Self::new(
            self.len(),
            #[inline(always)]
            |place| self[place_before(place, times, self.len())],
        )
    }
}

impl<T> Deref for Parts<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.parts[..usize::from(self.length)]
    }
}

impl<T> DerefMut for Parts<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.parts[..usize::from(self.length)]
    }
}

/// A loop over `0..length` that the compiler can unroll for the classic piece.
#[inline(always)]
pub(super) fn for_each_place(length: usize, mut visit: impl FnMut(usize)) {
    if length == CLASSIC_LENGTH {
        for place in 0..CLASSIC_LENGTH {
            visit(place);
        }
    } else {
        (0..length).for_each(visit);
    }
}

/// Where the part at `place` was before `times` rotations, which are fewer than `length`.
#[inline(always)]
pub(super) fn place_before(place: usize, times: usize, length: usize) -> usize {
    if place >= times { place - times } else { place + length - times }
}

impl Piece {
    /// # Errors
    /// Unless `text` is exactly as many symbols as a piece has under these rules.
    #[inline]
    pub fn from_text(text: &str, rules: Rules) -> Result<Self> {
        Self::of_length(text, rules.piece_length())
    }

    #[inline]
    fn of_length(text: &str, length: usize) -> Result<Self> {
        let (mut rest, mut too_few) = (text.chars(), false);
        let piece = Self::new(length, |_| {
            let symbol = rest.next();
            too_few |= symbol.is_none();
            symbol.unwrap_or_default()
        });
        if too_few || rest.next().is_some() {
            return Err(Error::PieceLength { text: text.to_owned(), length });
        }
        piece.iter().copied().try_for_each(check_symbol)?;
        Ok(piece)
    }
}

/// `P` blocks, each any of `kinds` with equal chance.
#[inline(always)]
pub(super) fn random_array<const P: usize>(stream: &mut Stream, kinds: usize) -> [Block; P] {
    stream.below_each([kinds; P]).map(|kind| kind as Block + 1)
}

/// The same, for a length that is known only when the program runs.
#[inline(always)]
pub(super) fn random_blocks(stream: &mut Stream, kinds: usize, length: usize) -> PieceBlocks {
    #[inline(always)]
    fn piece<const P: usize>(stream: &mut Stream, kinds: usize) -> PieceBlocks {
        let blocks = random_array::<P>(stream, kinds);
        Parts::new(P, |place| blocks[place])
    }
    if length == CLASSIC_LENGTH {
        return piece::<CLASSIC_LENGTH>(stream, kinds);
    }
    let by_length: [fn(&mut Stream, usize) -> PieceBlocks; MAX_PIECE_LENGTH] =
        [piece::<1>, piece::<2>, piece::<3>, piece::<4>, piece::<5>, piece::<6>];
    by_length[length - 1](stream, kinds)
}

impl fmt::Display for Piece {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&String::from_iter(self.iter()))
    }
}

#[derive(Serialize, Deserialize)]
pub struct PieceFields {
    symbols: String,
}

impl Saved for Piece {
    const FORMAT: &'static str = "Piece";
    const VERSION: u64 = 2;
    type Fields = PieceFields;

    fn to_fields(&self) -> PieceFields {
        PieceFields { symbols: self.to_string() }
    }

    fn from_fields(fields: PieceFields) -> Result<Self> {
        let length = fields.symbols.chars().count() as i64;
        Self::of_length(&fields.symbols, in_range("its length", length, 1, MAX_PIECE_LENGTH)?)
    }
}
