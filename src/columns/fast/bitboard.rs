//! The simulation's board, for classic games of up to 13 rows, 8 columns and 7 symbols.
//!
//! A column is 16 bits, with bit 0 on the floor. A block's number, 1 to 7, is spread over three
//! bit-planes, and an empty cell is 0 in all of them. Sixteen games lie side by side in a vector,
//! so each operation here serves them all.

use std::ops::{BitAnd, BitOr, Shl};

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use crate::columns::lanes::{LanePieces, LaneWells};

pub const LANES: usize = 16;
const MAX_ROWS: usize = 13;
const MAX_COLS: usize = 8;
const PLANES: usize = 3;

pub type Vector<S> = u16x16<S>;
type Column<S> = [Vector<S>; PLANES];

/// `S` is the instruction set, which is chosen for the CPU when the program runs.
#[derive(Clone)]
pub struct Bitboards<S: Simd> {
    columns: [Column<S>; MAX_COLS],
    rows: u32,
    cols: usize,
    simd: S,
}

pub fn fits(rows: usize, cols: usize, symbols: usize) -> bool {
    rows <= MAX_ROWS && cols <= MAX_COLS && symbols < 1 << PLANES
}

/// A piece, or one for each lane, as three bits for each plane. The bottom block has the lowest.
#[inline(always)]
pub fn packed_piece<T>([top, middle, bottom]: [T; 3]) -> T
where
    T: Copy + Shl<u32, Output = T> + BitOr<Output = T> + BitAnd<u16, Output = T>,
{
    let spread = |block: T| (block | (block << 2) | (block << 4)) & 0b001_001_001;
    (spread(top) << 2) | (spread(middle) << 1) | spread(bottom)
}

#[inline(always)]
fn widen<S: Simd>(vector: Vector<S>) -> [u32; LANES] {
    let mut wide = [0; LANES];
    for (wide, &narrow) in wide.iter_mut().zip(vector.as_slice()) {
        *wide = narrow.into();
    }
    wide
}

#[inline(always)]
fn occupied<S: Simd>([low, middle, high]: Column<S>) -> Vector<S> {
    low | middle | high
}

/// The cells of `here` that hold the same as those of `there`, which may be nothing.
#[inline(always)]
fn alike<S: Simd>(here: Column<S>, there: Column<S>) -> Vector<S> {
    !((here[0] ^ there[0]) | (here[1] ^ there[1]) | (here[2] ^ there[2]))
}

#[inline(always)]
fn lowered<S: Simd>([low, middle, high]: Column<S>) -> Column<S> {
    [low >> 1, middle >> 1, high >> 1]
}

impl<S: Simd> Bitboards<S> {
    /// Empty boards, of a shape that [`fits`].
    #[inline(always)]
    pub fn new(simd: S, rows: usize, cols: usize) -> Self {
        Self {
            columns: [[Vector::splat(simd, 0); PLANES]; MAX_COLS],
            rows: rows as u32,
            cols,
            simd,
        }
    }

    #[inline(always)]
    pub fn splat(&self, value: u16) -> Vector<S> {
        Vector::splat(self.simd, value)
    }

    #[inline(always)]
    fn narrow(&self, wide: &[u32; LANES]) -> Vector<S> {
        Vector::from_fn(
            self.simd,
            #[inline(always)]
            |lane| wide[lane] as u16,
        )
    }

    /// All ones in the lanes that hold `value`, and 0 in the others.
    #[inline(always)]
    fn where_equal(&self, vector: Vector<S>, value: u16) -> Vector<S> {
        vector.simd_eq(value).select(self.splat(u16::MAX), self.splat(0))
    }

    #[inline(always)]
    fn in_use(&self) -> &[Column<S>] {
        &self.columns[..self.cols]
    }

    /// 1 in the lanes where this column reaches the top row, and 0 in the others.
    #[inline(always)]
    fn is_full(&self, column: Column<S>) -> Vector<S> {
        (occupied(column) >> (self.rows - 1)) & 1
    }

    /// For each column, its blocks that are in a line; and all of those laid over each other.
    #[inline(always)]
    fn find_matches(&self) -> ([Vector<S>; MAX_COLS], Vector<S>) {
        let (mut matches, mut any) = ([self.splat(0); MAX_COLS], self.splat(0));
        // For three directions, the blocks of the column before that equal their left neighbour.
        let (mut level_before, mut rising_before, mut falling_before) =
            (self.splat(0), self.splat(0), self.splat(0));
        let mut before = [self.splat(0); PLANES];
        for (col, &here) in self.in_use().iter().enumerate() {
            let blocks = occupied(here);
            let upward = alike(here, lowered(here)) & blocks;
            let vertical = upward & (upward >> 1);

            let level = alike(here, before) & blocks;
            let rising = (alike(lowered(here), before) << 1) & blocks;
            let falling = alike(here, lowered(before)) & blocks;
            // The right-hand ends of threes.
            let across = level & level_before;
            let up = rising & (rising_before << 1);
            let down = falling & (falling_before >> 1);

            matches[col] = vertical | (vertical << 1) | (vertical << 2) | across | up | down;
            any |= matches[col];
            if col >= 2 {
                matches[col - 1] |= across | (up >> 1) | (down << 1);
                matches[col - 2] |= across | (up >> 2) | (down << 2);
            }
            (before, level_before, rising_before, falling_before) = (here, level, rising, falling);
        }
        (matches, any)
    }

    /// One round of the cascade: as [`LaneWells::play_round`], but with the counts in a vector.
    #[inline(always)]
    pub fn remove_lines(&mut self) -> Option<Vector<S>> {
        let (mut matches, mut left) = self.find_matches();
        if left.simd_eq(0).all_true() {
            return None;
        }
        // Each pass removes the lowest match of every column, or the lowest three if they touch,
        // and lowers all that is above.
        let (zero, one, three) = (self.splat(0), self.splat(1), self.splat(3));
        let mut removed = zero;
        while left.simd_eq(0).any_false() {
            left = zero;
            for (column, matches) in self.columns[..self.cols].iter_mut().zip(&mut matches) {
                let lowest = *matches & (zero - *matches);
                let (stays, run) = (lowest - 1, lowest * 0b111);
                let touch = (run & !*matches).simd_eq(0);
                for plane in column {
                    *plane = (*plane & stays) | (touch.select(*plane >> 3, *plane >> 1) & !stays);
                }
                removed += touch.select(three, one).min(run);
                *matches = touch.select(*matches >> 3, *matches >> 1) & !stays;
                left |= *matches;
            }
        }
        Some(removed)
    }

    /// Lands a [`packed_piece`] in each lane. 0 is no piece.
    #[inline(always)]
    pub fn stack_packed(&mut self, pieces: Vector<S>, targets: Vector<S>) {
        let bits = [pieces & 0b111, (pieces >> 3) & 0b111, pieces >> 6];
        for col in 0..self.cols {
            // A settled column is a run of ones, so adding 1 gives its lowest free cell, and
            // multiplying by that lifts the piece there.
            let landing = (occupied(self.columns[col]) + 1) & self.where_equal(targets, col as u16);
            for (plane, bits) in self.columns[col].iter_mut().zip(bits) {
                *plane |= bits * landing;
            }
        }
    }

    /// Empties the lanes where `lanes` is all ones. The others must be 0.
    #[inline(always)]
    pub fn clear(&mut self, lanes: Vector<S>) {
        for plane in self.columns[..self.cols].as_flattened_mut() {
            *plane &= !lanes;
        }
    }

    #[inline(always)]
    pub fn count_open_columns(&self) -> Vector<S> {
        let mut count = self.splat(self.cols as u16);
        for &column in self.in_use() {
            count -= self.is_full(column);
        }
        count
    }

    /// For each lane, its open column number `rank`, counting from the left.
    #[inline(always)]
    pub fn nth_open_columns(&self, ranks: Vector<S>) -> Vector<S> {
        let mut chosen = ranks;
        for (col, &column) in (0..).zip(self.in_use()) {
            chosen += chosen.simd_ge(self.splat(col)).select(self.is_full(column), self.splat(0));
        }
        chosen
    }

    /// Not 0 in the lanes whose games are over, given their counts of open columns.
    #[inline(always)]
    pub fn over(&self, open_columns: Vector<S>) -> Vector<S> {
        let mut highest = self.splat(0);
        for &column in self.in_use() {
            highest |= occupied(column);
        }
        (highest >> self.rows) | self.where_equal(open_columns, 0)
    }
}

impl<S: Simd> LaneWells<LANES, 3> for Bitboards<S> {
    #[inline(always)]
    fn rows(&self) -> u32 {
        self.rows
    }

    #[inline(always)]
    fn cols(&self) -> usize {
        self.cols
    }

    #[inline(always)]
    fn copy_from(&mut self, other: &Self) {
        self.columns = other.columns;
    }

    #[inline(always)]
    fn reset(&mut self, lane: usize, _empty: &Self) {
        self.clear(self.where_equal(Vector::from_fn(self.simd, |index| index as u16), lane as u16));
    }

    #[inline(always)]
    fn heights(&self, col: usize) -> [u32; LANES] {
        widen(occupied(self.columns[col]).count_ones())
    }

    #[inline(always)]
    fn stack(&mut self, &[top, middle, bottom]: &LanePieces<LANES, 3>, columns: &[u32; LANES]) {
        let load = |lanes: &[u16; LANES]| Vector::from_slice(self.simd, lanes);
        let pieces = packed_piece([load(&top), load(&middle), load(&bottom)]);
        self.stack_packed(pieces, self.narrow(columns));
    }

    #[inline(always)]
    fn play_round(&mut self) -> Option<[u32; LANES]> {
        Some(widen(self.remove_lines()?))
    }

    #[inline(always)]
    fn are_over(&self, _columns: &[u32; LANES]) -> [u32; LANES] {
        widen(self.over(self.count_open_columns()).min(1))
    }
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use fearless_simd::{Level, dispatch};
    use proptest::prelude::*;

    use super::*;
    use crate::columns::fast::testing::seeded;
    use crate::columns::{Block, BlockManager, Grid, Rules, Symbols};
    use crate::rng::{Purpose, Stream};

    fn assert_same_blocks<S: Simd>(fast: &Bitboards<S>, lane: usize, plain: &BlockManager) {
        let grid = plain.grid();
        for (row, col) in grid.cells() {
            let bits = fast.columns[col].map(|plane| (plane[lane] >> grid.level_of(row)) & 1);
            let block = bits[0] | (bits[1] << 1) | (bits[2] << 2);
            assert_eq!(block, u16::from(grid.get((row, col))), "at {:?} of\n{plain}", (row, col));
        }
    }

    /// Drops random pieces in every lane and on a plain board for each, and compares every round.
    fn play_both<S: Simd>(simd: S, rows: usize, cols: usize, kinds: usize, seed: u64) {
        // A piece may stick out of the top by two blocks.
        let empty = BlockManager::holding(
            Grid::empty(rows + 2, cols),
            Symbols::letters(7).unwrap(),
            Rules::CLASSIC,
            0,
        );
        let (fast_empty, mut luck) =
            (Bitboards::new(simd, rows, cols), Stream::new(seed, Purpose::Bot));
        let (mut fast, mut plain) = (fast_empty.clone(), vec![empty.clone(); LANES]);
        for _ in 0..60 {
            let pieces: LanePieces<LANES, 3> =
                from_fn(|_| from_fn(|_| luck.below(kinds) as u16 + 1));
            let columns = from_fn(|_| luck.below(cols) as u32);
            for (lane, board) in plain.iter_mut().enumerate() {
                let col = columns[lane] as usize;
                if board.grid().height(col) >= rows {
                    fast.reset(lane, &fast_empty);
                    board.clone_from(&empty);
                }
                board.stack(&pieces.map(|part| part[lane] as Block), col);
            }
            fast.stack(&pieces, &columns);
            loop {
                let removed = from_fn(|lane| plain[lane].play_round(&mut ()).unwrap_or(0) as u32);
                let expected = (removed != [0; LANES]).then_some(removed);
                assert_eq!(fast.play_round(), expected);
                (0..LANES).for_each(|lane| assert_same_blocks(&fast, lane, &plain[lane]));
                if expected.is_none() {
                    break;
                }
            }
        }
    }

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn the_bitboard_follows_the_plain_rules(
            rows in prop_oneof![Just(MAX_ROWS), 1..=MAX_ROWS],
            cols in 1..=MAX_COLS,
            kinds in 1..=7_usize,
            seed: u64,
        ) {
            for instructions in [Level::new(), Level::baseline()] {
                dispatch!(instructions, simd => play_both(simd, rows, cols, kinds, seed));
            }
        }
    }
}
