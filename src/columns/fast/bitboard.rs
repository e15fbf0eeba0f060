//! The simulation's board, for classic games of up to 13 rows, 8 columns and 7 symbols.
//!
//! A column is 16 bits, with bit 0 on the floor. A block's number, 1 to 7, is spread over three
//! bit-planes, and an empty cell is 0 in all of them. Sixteen games lie side by side in a vector,
//! so each operation here serves them all.

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use crate::columns::lanes::{LanePieces, LaneWells};

pub const LANES: usize = 16;
const MAX_ROWS: usize = 13;
const MAX_COLS: usize = 8;
const PLANES: usize = 3;

type Vector<S> = u16x16<S>;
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
    fn splat(&self, value: u16) -> Vector<S> {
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

    /// All ones in the lanes where this column's top row is free.
    #[inline(always)]
    fn is_open(&self, column: Column<S>) -> Vector<S> {
        self.where_equal(occupied(column) >> (self.rows - 1), 0)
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
        let others =
            !self.where_equal(Vector::from_fn(self.simd, |index| index as u16), lane as u16);
        for plane in self.columns[..self.cols].as_flattened_mut() {
            *plane &= others;
        }
    }

    #[inline(always)]
    fn heights(&self, col: usize) -> [u32; LANES] {
        widen(occupied(self.columns[col]).count_ones())
    }

    #[inline(always)]
    fn count_open_columns(&self) -> [u32; LANES] {
        let mut count = self.splat(0);
        for &column in self.in_use() {
            // All ones is -1.
            count -= self.is_open(column);
        }
        widen(count)
    }

    #[inline(always)]
    fn nth_open_columns(&self, ranks: &[u32; LANES]) -> [u32; LANES] {
        let (mut to_skip, mut chosen) = (self.narrow(ranks), self.splat(0));
        for (col, &column) in self.in_use().iter().enumerate() {
            let open = self.is_open(column);
            chosen |= open & self.where_equal(to_skip, 0) & col as u16;
            to_skip += open;
        }
        widen(chosen)
    }

    #[inline(always)]
    fn stack(&mut self, &[top, middle, bottom]: &LanePieces<LANES, 3>, columns: &[u32; LANES]) {
        let load = |lanes: &[u16; LANES]| Vector::from_slice(self.simd, lanes);
        let (top, middle, bottom) = (load(&top), load(&middle), load(&bottom));
        let (one, targets) = (self.splat(1), self.narrow(columns));
        let mut bits = [self.splat(0); PLANES];
        for (plane, bits) in (0_u32..).zip(&mut bits) {
            *bits = (((top >> plane) & one) << 2)
                | (((middle >> plane) & one) << 1)
                | ((bottom >> plane) & one);
        }
        for col in 0..self.cols {
            // A settled column is a run of ones, so adding 1 gives its lowest free cell, and
            // multiplying by that lifts the piece there.
            let landing =
                (occupied(self.columns[col]) + one) & self.where_equal(targets, col as u16);
            for (plane, bits) in self.columns[col].iter_mut().zip(bits) {
                *plane |= bits * landing;
            }
        }
    }

    #[inline(always)]
    fn play_round(&mut self) -> Option<[u32; LANES]> {
        let (mut matches, mut left) = self.find_matches();
        if left.simd_eq(0).all_true() {
            return None;
        }
        // Each pass removes the lowest match of every column, and lowers all that is above it.
        let mut removed = self.splat(0);
        while left.simd_eq(0).any_false() {
            left = self.splat(0);
            for (column, matches) in self.columns[..self.cols].iter_mut().zip(&mut matches) {
                let less_one = *matches - 1;
                let stays = less_one & !*matches;
                for plane in column {
                    *plane = (*plane & stays) | ((*plane >> 1) & !stays);
                }
                removed += !stays >> 15;
                *matches = (*matches & less_one) >> 1;
                left |= *matches;
            }
        }
        Some(widen(removed))
    }

    #[inline(always)]
    fn are_over(&self, _columns: &[u32; LANES]) -> [u32; LANES] {
        let (mut highest, mut any_open) = (self.splat(0), self.splat(0));
        for &column in self.in_use() {
            highest |= occupied(column);
            any_open |= self.is_open(column);
        }
        widen(!self.where_equal((highest >> self.rows) | !any_open, 0) & 1)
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
