//! Lines of three or more.
//!
//! A block is in a line exactly when it is one of three equal neighbours in a row, so every
//! search here looks for threes. A line of five is three overlapping threes.

use serde::{Deserialize, Serialize};

use super::grid::SLOTS_AT_ONCE;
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

    /// The slots of a column, from level `lowest` up, whose blocks are in a line.
    #[inline]
    pub(super) fn slots_in_lines(&self, col: usize, lowest: usize) -> impl Iterator<Item = usize> {
        let (mut next, end) = (self.slot(col, lowest), self.slot(col, self.height(col)));
        let (mut first, mut flags) = (next, 0_u64);
        std::iter::from_fn(move || {
            while flags == 0 && next < end {
                (first, flags) = (next, self.are_in_lines(next));
                next += SLOTS_AT_ONCE;
            }
            let slot = first + flags.trailing_zeros() as usize / 8;
            flags &= flags.checked_sub(1)?;
            (slot < end).then_some(slot)
        })
    }

    /// `is_three` for every three through each of eight slots from `first`, a byte a slot. A byte
    /// of the answer has its top bit set if that slot's block is in a line.
    #[inline]
    fn are_in_lines(&self, first: usize) -> u64 {
        const TOP_BITS: u64 = u64::from_le_bytes([0x80; SLOTS_AT_ONCE]);
        let eight_from = |offset: isize| {
            let start = first.wrapping_add_signed(offset);
            u64::from_le_bytes(
                self.slots[start..start + SLOTS_AT_ONCE].try_into().expect("eight bytes"),
            )
        };
        // Blocks are below 128, so adding 127 sets the top bit of just the bytes that are not 0.
        let nonzero = |bytes: u64| bytes + !TOP_BITS;
        let (here, mut in_no_line) = (eight_from(0), TOP_BITS);
        for direction in Direction::ALL {
            let step = self.step(direction);
            let differs = |steps: isize| nonzero(here ^ eight_from(steps * step));
            let (far_behind, behind, ahead, far_ahead) =
                (differs(-2), differs(-1), differs(1), differs(2));
            in_no_line &= (far_behind | behind) & (behind | ahead) & (ahead | far_ahead);
        }
        !in_no_line & nonzero(here) & TOP_BITS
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
