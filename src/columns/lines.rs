//! Lines of three or more.
//!
//! A block is in a line exactly when it is one of three equal neighbours in a row, so every
//! search here comes down to [`Grid::is_three`]. A line of five is three overlapping threes.

use serde::{Deserialize, Serialize};

use super::symbols::check_symbol;
use super::{Cell, EMPTY, Grid, MAX_CELLS, Symbols};
use crate::Result;
use crate::saved::Saved;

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
    fn offset(self) -> (isize, isize) {
        match self {
            Self::Horizontal => (0, 1),
            Self::Vertical => (1, 0),
            Self::DownRight => (1, 1),
            Self::UpRight => (-1, 1),
        }
    }
}

/// A whole line: it cannot be made longer at either end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Line {
    pub symbol: char,
    pub direction: Direction,
    /// The left end, or the top of a vertical line.
    start: Cell,
    length: usize,
}

impl Line {
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + use<> {
        let ((row, col), (down, right)) = (self.start, self.direction.offset());
        (0..self.length as isize).map(move |steps| {
            (row.wrapping_add_signed(steps * down), col.wrapping_add_signed(steps * right))
        })
    }
}

impl Grid {
    /// Whether the three slots from `first`, `step` apart, hold the same block.
    #[inline]
    fn is_three(&self, first: usize, step: isize) -> bool {
        let block = |steps: isize| self.slots[first.wrapping_add_signed(steps * step)];
        // `&` looks at all three without branching, which is faster on random boards.
        (block(0) == block(1)) & (block(1) == block(2)) & (block(0) != EMPTY)
    }

    #[inline]
    fn step(&self, direction: Direction) -> isize {
        let (down, right) = direction.offset();
        right * self.stride() as isize - down
    }

    /// Tells `found` the slots of each three that includes `slot`.
    #[inline]
    pub(super) fn threes_through(&self, slot: usize, mut found: impl FnMut([usize; 3])) {
        for direction in Direction::ALL {
            let step = self.step(direction);
            for behind in 0..3 {
                let first = slot.wrapping_add_signed(-behind * step);
                if self.is_three(first, step) {
                    found([0, 1, 2].map(|steps| first.wrapping_add_signed(steps * step)));
                }
            }
        }
    }

    /// Whether `cell` holds a block that is in a line.
    pub(super) fn is_in_line(&self, cell: Cell) -> bool {
        let mut in_line = false;
        if self.get(cell) != EMPTY {
            self.threes_through(self.slot_of(cell), |_| in_line = true);
        }
        in_line
    }

    /// The line whose first cell is `start`, if there is one in that direction.
    pub(super) fn line_from(
        &self,
        start: Cell,
        direction: Direction,
        symbols: &Symbols,
    ) -> Option<Line> {
        let (first, step) = (self.slot_of(start), self.step(direction));
        let three_at = |steps: isize| self.is_three(first.wrapping_add_signed(steps * step), step);
        if !three_at(0) || three_at(-1) {
            return None;
        }
        let length = 3 + (1..).take_while(|&steps| three_at(steps)).count();
        Some(Line { symbol: symbols.symbol(self.get(start)), direction, start, length })
    }
}

impl Saved for Line {
    const FORMAT: &'static str = "Line";
    type Fields = Self;

    fn to_fields(&self) -> Self {
        *self
    }

    fn from_fields(line: Self) -> Result<Self> {
        check_symbol(line.symbol)?;
        let on_a_board = |(row, col): Cell| row < MAX_CELLS && col < MAX_CELLS;
        if !(3..=MAX_CELLS).contains(&line.length) || !line.cells().all(on_a_board) {
            return Err(Self::damaged("it does not fit on any board"));
        }
        Ok(line)
    }
}
