//! The fast form of the rules, for boards of up to 13 rows, 8 columns and 7 symbols.
//!
//! A column is 16 bits, with bit 0 on the floor. A block's number, 1 to 7, is spread over three
//! bit-planes, and an empty cell is 0 in all of them. Sixteen games lie side by side in a vector,
//! so each operation here serves them all. Property tests hold this to the general board.

mod vector;

use vector::Vector;
pub(super) use vector::{LANES, with_best_instructions};

use super::wells::{Pieces, Wells};

const MAX_ROWS: usize = 13;
const MAX_COLS: usize = 8;
const PLANES: usize = 3;

type Column = [Vector; PLANES];

#[derive(Clone)]
pub(super) struct Bitboards {
    columns: [Column; MAX_COLS],
    rows: u32,
    cols: usize,
}

#[inline(always)]
fn occupied([low, middle, high]: Column) -> Vector {
    low | middle | high
}

/// The cells of `here` that hold the same as those of `there`, which may be nothing.
#[inline(always)]
fn alike(here: Column, there: Column) -> Vector {
    !((here[0] ^ there[0]) | (here[1] ^ there[1]) | (here[2] ^ there[2]))
}

#[inline(always)]
fn lowered([low, middle, high]: Column) -> Column {
    [low >> 1, middle >> 1, high >> 1]
}

impl Bitboards {
    /// Empty boards, or `None` if that shape does not fit.
    pub fn new(rows: usize, cols: usize, symbols: usize) -> Option<Self> {
        let fits = rows <= MAX_ROWS && cols <= MAX_COLS && symbols < 1 << PLANES;
        fits.then_some(Self {
            columns: [[Vector::ZERO; PLANES]; MAX_COLS],
            rows: rows as u32,
            cols,
        })
    }

    #[inline(always)]
    fn in_use(&self) -> &[Column] {
        &self.columns[..self.cols]
    }

    /// All ones in the lanes where this column's top row is free.
    #[inline(always)]
    fn is_open(&self, column: Column) -> Vector {
        (occupied(column) >> (self.rows - 1)).equals(Vector::ZERO)
    }

    /// For each column, its blocks that are in a line; and all of those laid over each other.
    #[inline(always)]
    fn find_matches(&self) -> ([Vector; MAX_COLS], Vector) {
        let (mut matches, mut any) = ([Vector::ZERO; MAX_COLS], Vector::ZERO);
        // For three directions, the blocks of the column before that equal their left neighbour.
        let (mut level_before, mut rising_before, mut falling_before) =
            (Vector::ZERO, Vector::ZERO, Vector::ZERO);
        let mut before = [Vector::ZERO; PLANES];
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
            any = any | matches[col];
            if col >= 2 {
                matches[col - 1] = matches[col - 1] | across | (up >> 1) | (down << 1);
                matches[col - 2] = matches[col - 2] | across | (up >> 2) | (down << 2);
            }
            (before, level_before, rising_before, falling_before) = (here, level, rising, falling);
        }
        (matches, any)
    }
}

impl Wells<LANES> for Bitboards {
    #[inline(always)]
    fn rows(&self) -> u32 {
        self.rows
    }

    #[inline(always)]
    fn cols(&self) -> usize {
        self.cols
    }

    #[inline(always)]
    fn reset(&mut self, lane: usize, _empty: &Self) {
        let others = !Vector::only(lane);
        for plane in self.columns[..self.cols].as_flattened_mut() {
            *plane = *plane & others;
        }
    }

    #[inline(always)]
    fn heights(&self, col: usize) -> [u32; LANES] {
        occupied(self.columns[col]).count_ones().widen()
    }

    #[inline(always)]
    fn count_open_columns(&self) -> [u32; LANES] {
        let mut count = Vector::ZERO;
        for &column in self.in_use() {
            // All ones is -1.
            count = count - self.is_open(column);
        }
        count.widen()
    }

    #[inline(always)]
    fn open_columns(&self, ranks: &[u32; LANES]) -> [u32; LANES] {
        let (mut to_skip, mut chosen) = (Vector::narrow(ranks), Vector::ZERO);
        for (col, &column) in self.in_use().iter().enumerate() {
            let open = self.is_open(column);
            chosen = chosen | (open & to_skip.equals(Vector::ZERO) & Vector::splat(col as u16));
            to_skip = to_skip + open;
        }
        chosen.widen()
    }

    #[inline(always)]
    fn stack(&mut self, &[top, middle, bottom]: &Pieces<LANES>, columns: &[u32; LANES]) {
        let (top, middle, bottom) = (Vector::from(top), Vector::from(middle), Vector::from(bottom));
        let (one, targets) = (Vector::splat(1), Vector::narrow(columns));
        let mut bits = [Vector::ZERO; PLANES];
        for (plane, bits) in (0..).zip(&mut bits) {
            *bits = (((top >> plane) & one) << 2)
                | (((middle >> plane) & one) << 1)
                | ((bottom >> plane) & one);
        }
        for (col, column) in self.columns[..self.cols].iter_mut().enumerate() {
            // A settled column is a run of ones, so adding 1 gives its lowest free cell, and
            // multiplying by that lifts the piece there.
            let landing = (occupied(*column) + one) & targets.equals(Vector::splat(col as u16));
            for plane in 0..PLANES {
                column[plane] = column[plane] | (bits[plane] * landing);
            }
        }
    }

    #[inline(always)]
    fn play_round(&mut self) -> Option<[u32; LANES]> {
        let (mut matches, mut left) = self.find_matches();
        if left.is_zero() {
            return None;
        }
        // Each pass removes the lowest match of every column, and lowers all that is above it.
        let mut removed = Vector::ZERO;
        while !left.is_zero() {
            left = Vector::ZERO;
            for (column, matches) in self.columns[..self.cols].iter_mut().zip(&mut matches) {
                let less_one = *matches - Vector::splat(1);
                let stays = less_one & !*matches;
                for plane in column {
                    *plane = (*plane & stays) | ((*plane >> 1) & !stays);
                }
                removed = removed + (!stays >> 15);
                *matches = (*matches & less_one) >> 1;
                left = left | *matches;
            }
        }
        Some(removed.widen())
    }

    #[inline(always)]
    fn are_over(&self, _columns: &[u32; LANES]) -> [bool; LANES] {
        let (mut highest, mut any_open) = (Vector::ZERO, Vector::ZERO);
        for &column in self.in_use() {
            highest = highest | occupied(column);
            any_open = any_open | self.is_open(column);
        }
        ((highest >> self.rows) | !any_open).nonzero()
    }
}
