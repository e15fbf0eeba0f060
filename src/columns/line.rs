//! A line of equal blocks, and the directions that one can run in.

use serde::{Deserialize, Serialize};

use super::symbols::check_symbol;
use super::{Cell, MAX_CELLS, MIN_LINE_LENGTH};
use crate::saved::Saved;
use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    Horizontal,
    Vertical,
    DownRight,
    UpRight,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Horizontal, Self::Vertical, Self::DownRight, Self::UpRight];

    /// # Errors
    /// Unless `text` is a direction's [`name`](Self::name) or [`plain_name`](Self::plain_name).
    pub fn named(text: &str) -> Result<Self> {
        let is_it = |way: &Self| [way.name(), way.plain_name()].contains(&text.trim());
        Self::ALL.into_iter().find(is_it).ok_or_else(|| Error::UnknownDirection(text.to_owned()))
    }

    /// Every plain name, for a message.
    pub(crate) fn choices() -> String {
        Self::ALL.map(|way| format!("'{}'", way.plain_name())).join(", ")
    }

    /// A name that any keyboard can type.
    pub fn plain_name(self) -> &'static str {
        match self {
            Self::DownRight => "diagonal_down",
            Self::UpRight => "diagonal_up",
            straight => straight.name(),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Horizontal => "horizontal",
            Self::Vertical => "vertical",
            Self::DownRight => "diagonal ↘",
            Self::UpRight => "diagonal ↗",
        }
    }

    /// How the row and the column change from one block of a line to the next.
    #[inline]
    pub fn offset(self) -> (isize, isize) {
        match self {
            Self::Horizontal => (0, 1),
            Self::Vertical => (1, 0),
            Self::DownRight => (1, 1),
            Self::UpRight => (-1, 1),
        }
    }

    /// The cell `steps` further on. A row or column below 0 wraps around to one that no board has.
    #[inline]
    pub(super) fn walk(self, (row, col): Cell, steps: isize) -> Cell {
        let (down, right) = self.offset();
        (row.wrapping_add_signed(steps * down), col.wrapping_add_signed(steps * right))
    }
}

/// A whole line: it cannot be made longer at either end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Line {
    pub symbol: char,
    pub direction: Direction,
    /// The left end, or the top of a vertical line.
    pub(super) start: Cell,
    pub(super) length: usize,
}

impl Line {
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + use<> {
        let Self { start, direction, length, .. } = *self;
        (0..length as isize).map(move |steps| direction.walk(start, steps))
    }
}

impl Saved for Line {
    const FORMAT: &'static str = "Line";
    const VERSION: u64 = 2;
    type Fields = Self;

    fn to_fields(&self) -> Self {
        *self
    }

    fn from_fields(line: Self) -> Result<Self> {
        check_symbol(line.symbol)?;
        let on_a_board = |(row, col): Cell| row < MAX_CELLS && col < MAX_CELLS;
        if !(MIN_LINE_LENGTH..=MAX_CELLS).contains(&line.length) || !line.cells().all(on_a_board) {
            return Err(Self::damaged("it does not fit on any board"));
        }
        Ok(line)
    }
}
