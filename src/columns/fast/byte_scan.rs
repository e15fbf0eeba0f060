//! Finding classic lines in the grid's own bytes, eight cells of a column at a time.
//!
//! A block is in a line exactly when it is one of three equal neighbours in a row, so every
//! search here looks for threes. A line of five is three overlapping threes.

use crate::columns::grid::SLOTS_AT_ONCE;
use crate::columns::{Cell, Direction, EMPTY, Grid};

impl Grid {
    /// Every cell that is in a line, once each.
    pub(super) fn cells_in_lines(&self) -> impl Iterator<Item = Cell> {
        (0..self.cols()).flat_map(|col| self.slots_in_lines(col, 0)).map(|slot| self.cell_in(slot))
    }

    /// The slots of a column, from level `lowest` up, whose blocks are in a line.
    #[inline]
    pub(super) fn slots_in_lines(&self, col: usize, lowest: usize) -> impl Iterator<Item = usize> {
        let (mut next, end) = (self.slot(col, lowest), self.slot(col, self.height(col)));
        let (mut first, mut flags) = (next, 0_u64);
        std::iter::from_fn(
            #[inline(always)]
            move || {
                while flags == 0 && next < end {
                    (first, flags) = (next, self.are_in_lines(next));
                    next += SLOTS_AT_ONCE;
                }
                let slot = first + flags.trailing_zeros() as usize / 8;
                flags &= flags.checked_sub(1)?;
                (slot < end).then_some(slot)
            },
        )
    }

    /// Tries every three through each of eight slots from `first`, a byte a slot. A byte of the
    /// answer has its top bit set if that slot's block is in a line.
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

    /// Whether the three slots from `first`, `step` apart, hold the same block.
    #[inline]
    pub(super) fn is_three(&self, first: usize, step: isize) -> bool {
        let block = |steps: isize| self.slots[first.wrapping_add_signed(steps * step)];
        // `&` looks at all three without branching, which is faster on random boards.
        (block(0) == block(1)) & (block(1) == block(2)) & (block(0) != EMPTY)
    }

    /// The distance in slots from one block of a line to the next.
    #[inline]
    pub(super) fn step(&self, direction: Direction) -> isize {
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
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::columns::Rules;
    use crate::columns::fast::testing::{boards, seeded};

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn the_byte_scan_finds_the_plain_matches(plain in boards(Just(Rules::CLASSIC))) {
            let mut scanned = Vec::from_iter(plain.grid().cells_in_lines());
            scanned.sort_unstable();
            prop_assert_eq!(scanned, Vec::from_iter(plain.find_matches(&mut ())));
        }
    }
}
