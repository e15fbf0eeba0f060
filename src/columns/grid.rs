//! Where the blocks are kept. The rules need only `get`, `look`, `put`, `put_on_top`, `clear` and
//! `height`.
//!
//! Callers count rows from the top. Blocks pile up from the bottom, so in here a row is a *level*,
//! with level 0 on the floor. The columns lie one after another in a flat list of *slots*, with a
//! border that stays empty, so that the searches in `fast/` can step off the board unchecked.

use super::Direction;
use super::piece::for_each_place;
use crate::memory::room_for;
use crate::{Error, Result, error};

pub const MAX_CELLS: usize = 1 << 24;

/// How many slots the fast scan reads at once, even at the end of the last column.
pub(super) const SLOTS_AT_ONCE: usize = 8;

/// What a cell holds: [`EMPTY`], or the number of a symbol, counting from 1.
pub type Block = u8;
pub const EMPTY: Block = 0;

/// `(row, col)`, with row 0 at the top.
pub type Cell = (usize, usize);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    rows: usize,
    pub(super) slots: Vec<Block>,
    /// For each column, the level just above its highest block.
    pub(super) heights: Vec<u32>,
}

impl Grid {
    /// # Errors
    /// Unless both sizes are positive and there are at most [`MAX_CELLS`] cells, and memory for them.
    pub fn check_size(rows: i64, cols: i64) -> Result<(usize, usize)> {
        let (rows, cols) = error::size(rows, cols, MAX_CELLS, Error::TooManyCells { rows, cols })?;
        room_for_a_grid(rows, cols)?;
        Ok((rows, cols))
    }

    /// # Errors
    /// Unless there is memory to copy, print or save a board like this one.
    pub fn check_memory(&self) -> Result<()> {
        room_for_a_grid(self.rows, self.cols())
    }

    pub(super) fn empty(rows: usize, cols: usize) -> Self {
        let mut grid = Self { rows, slots: Vec::new(), heights: vec![0; cols] };
        grid.slots = vec![EMPTY; grid.slot(cols, 0) + grid.margin() + SLOTS_AT_ONCE];
        grid
    }

    #[inline]
    pub fn rows(&self) -> usize {
        self.rows
    }

    #[inline]
    pub fn cols(&self) -> usize {
        self.heights.len()
    }

    /// How many cells of a column lie at or below its highest block.
    #[inline]
    pub fn height(&self, col: usize) -> usize {
        self.heights[col] as usize
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> Block {
        self.slots[self.slot_of(cell)]
    }

    /// What lies `steps` cells away in a direction. Off the board, that is [`EMPTY`].
    #[inline]
    pub fn look(&self, from: Cell, direction: Direction, steps: isize) -> Block {
        let (row, col) = direction.walk(from, steps);
        if row < self.rows && col < self.cols() { self.get((row, col)) } else { EMPTY }
    }

    /// Every cell, row by row from the top.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.cols();
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
    }

    /// What a row holds, from left to right.
    #[inline]
    pub fn row(&self, row: usize) -> impl ExactSizeIterator<Item = Block> {
        let (first, stride) = (self.slot_of((row, 0)), self.stride());
        (0..self.cols()).map(move |col| self.slots[first + col * stride])
    }

    /// Puts a block in a cell.
    #[inline]
    pub(super) fn put(&mut self, (row, col): Cell, block: Block) {
        let level = self.level_of(row);
        let slot = self.slot(col, level);
        self.slots[slot] = block;
        self.heights[col] = self.heights[col].max(level as u32 + 1);
    }

    /// Puts blocks, given from top to bottom, on the highest block of a column that has room.
    #[inline(always)]
    pub(super) fn put_on_top(&mut self, col: usize, blocks: &[Block]) {
        let first = self.slot(col, self.height(col));
        let slots = &mut self.slots[first..first + blocks.len()];
        for_each_place(blocks.len(), |place| slots[blocks.len() - 1 - place] = blocks[place]);
        self.heights[col] += blocks.len() as u32;
    }

    /// Takes the blocks of a grid of the same size, without allocating.
    pub(super) fn copy_blocks(&mut self, from: &Self) {
        self.slots.copy_from_slice(&from.slots);
        self.heights.copy_from_slice(&from.heights);
    }

    /// A copy with rows added at the top, or taken away from there.
    pub(super) fn with_rows(&self, rows: usize) -> Self {
        let mut copy = Self::empty(rows, self.cols());
        for col in 0..self.cols() {
            let column = &self.slots[self.slot(col, 0)..][..self.height(col).min(rows)];
            let height = column.iter().rposition(|&block| block != EMPTY).map_or(0, |top| top + 1);
            let floor = copy.slot(col, 0);
            copy.slots[floor..floor + height].copy_from_slice(&column[..height]);
            copy.heights[col] = height as u32;
        }
        copy
    }

    /// Empties a cell.
    #[inline]
    pub(super) fn clear(&mut self, (row, col): Cell) {
        let (floor, level) = (self.slot(col, 0), self.level_of(row));
        self.slots[floor + level] = EMPTY;
        while self.height(col) > 0 && self.slots[floor + self.height(col) - 1] == EMPTY {
            self.heights[col] -= 1;
        }
    }

    #[inline]
    pub(super) fn level_of(&self, row: usize) -> usize {
        self.rows - 1 - row
    }

    #[inline]
    pub(super) fn row_at(&self, level: usize) -> usize {
        self.rows - 1 - level
    }

    /// The distance in `slots` from a cell to its right-hand neighbour.
    #[inline]
    pub(super) fn stride(&self) -> usize {
        self.rows + 1
    }

    /// Room for two diagonal steps before the first column, and after the last.
    #[inline]
    fn margin(&self) -> usize {
        2 * (self.stride() + 1)
    }

    #[inline]
    pub(super) fn slot(&self, col: usize, level: usize) -> usize {
        self.margin() + col * self.stride() + level
    }

    #[inline]
    pub(super) fn slot_of(&self, (row, col): Cell) -> usize {
        self.slot(col, self.level_of(row))
    }

    #[inline]
    pub(super) fn cell_in(&self, slot: usize) -> Cell {
        let (offset, stride) = ((slot - self.margin()) as u32, self.stride() as u32);
        (self.row_at((offset % stride) as usize), (offset / stride) as usize)
    }
}

/// The most that one call needs: a few copies of the board, or of its text.
fn room_for_a_grid(rows: usize, cols: usize) -> Result<()> {
    const BYTES_A_SLOT: usize = 16;
    room_for((rows + 2) * (cols + 4), BYTES_A_SLOT)
}
