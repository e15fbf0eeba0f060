//! What makes a piece and what makes a line.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Direction;
use crate::error::in_range;
use crate::saved::Saved;
use crate::wording::{alternatives, in_words};
use crate::{Error, Result};

pub const MAX_PIECE_LENGTH: usize = 6;
pub const MIN_LINE_LENGTH: usize = 2;
pub const MAX_LINE_LENGTH: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "RulesFields", try_from = "RulesFields")]
pub struct Rules {
    line_length: u8,
    piece_length: u8,
    /// For each of [`Direction::ALL`], whether a line may run that way.
    counts: [bool; 4],
}

impl Rules {
    /// Pieces of three, and lines of three in every direction.
    pub const CLASSIC: Self = Self { line_length: 3, piece_length: 3, counts: [true; 4] };

    /// # Errors
    /// If a length is out of range, there is no direction, or one is given twice.
    pub fn new(line_length: i64, piece_length: i64, directions: &[Direction]) -> Result<Self> {
        let line_length = in_range("line_length", line_length, MIN_LINE_LENGTH, MAX_LINE_LENGTH)?;
        let piece_length = in_range("piece_length", piece_length, 1, MAX_PIECE_LENGTH)?;
        if directions.is_empty() {
            return Err(Error::NoDirections);
        }
        let mut counts = [false; 4];
        for &direction in directions {
            if counts[direction as usize] {
                return Err(Error::RepeatedDirection(direction));
            }
            counts[direction as usize] = true;
        }
        Ok(Self { line_length: line_length as u8, piece_length: piece_length as u8, counts })
    }

    /// The fewest equal blocks that make a line.
    #[inline]
    pub const fn line_length(self) -> usize {
        self.line_length as usize
    }

    /// The number of blocks in a piece, which is also how many ways it can be turned.
    #[inline]
    pub const fn piece_length(self) -> usize {
        self.piece_length as usize
    }

    /// The ways that a line may run.
    #[inline]
    pub fn directions(self) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter().filter(move |&direction| self.counts[direction as usize])
    }

    /// In a game a piece needs one free cell to land, so this many blocks may be above the top row.
    #[inline]
    pub fn rows_above(self) -> usize {
        self.piece_length() - 1
    }

    pub fn is_classic(&self) -> bool {
        *self == Self::CLASSIC
    }

    #[inline]
    pub(super) fn has_classic_lines(self) -> bool {
        (self.line_length, self.counts) == (Self::CLASSIC.line_length, Self::CLASSIC.counts)
    }

    /// Such as "across, down or diagonally".
    pub fn directions_in_words(self) -> String {
        let [across, down, falling, rising] = self.counts;
        let ways = [
            (across, "across"),
            (down, "down"),
            (falling && rising, "diagonally"),
            (falling && !rising, "diagonally down (↘)"),
            (rising && !falling, "diagonally up (↗)"),
        ];
        alternatives(ways.into_iter().filter_map(|(counts, words)| counts.then_some(words)))
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::CLASSIC
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (piece, line) = (in_words(self.piece_length()), in_words(self.line_length()));
        let ways = self.directions_in_words();
        write!(out, "pieces of {piece}, and lines of {line} or more: {ways}")
    }
}

#[derive(Serialize, Deserialize)]
pub struct RulesFields {
    line_length: i64,
    piece_length: i64,
    directions: Vec<String>,
}

impl From<Rules> for RulesFields {
    fn from(rules: Rules) -> Self {
        Self {
            line_length: rules.line_length.into(),
            piece_length: rules.piece_length.into(),
            directions: rules.directions().map(|way| way.plain_name().to_owned()).collect(),
        }
    }
}

impl TryFrom<RulesFields> for Rules {
    type Error = Error;

    fn try_from(fields: RulesFields) -> Result<Self> {
        let directions = fields.directions.iter().map(|name| Direction::named(name));
        Self::new(fields.line_length, fields.piece_length, &directions.collect::<Result<Vec<_>>>()?)
    }
}

impl Saved for Rules {
    const FORMAT: &'static str = "Rules";
    type Fields = RulesFields;

    fn to_fields(&self) -> RulesFields {
        (*self).into()
    }

    fn from_fields(fields: RulesFields) -> Result<Self> {
        fields.try_into()
    }
}
