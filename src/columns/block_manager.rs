//! The Columns board: adding pieces, finding lines, gravity and the cascade.
//!
//! A new line must include a block that has just arrived or just fallen. So instead of searching
//! the whole board each round, the manager notes which columns changed and looks only there.
//! Lines that mention `observer` only report to the step-throughs; skip them at first.

use super::changes::{ColumnMarks, SlotSet};
use super::piece::random_blocks;
use super::{
    Block, CascadeObserver, Cell, Direction, EMPTY, Grid, Line, PIECE_LENGTH, Piece, PieceBlocks,
    Symbols,
};
use crate::rng::{JavaRandom, Purpose, Stream};
use crate::{Error, Result, error};

/// A board of blocks, with its own supply of random pieces.
#[derive(Clone, Debug)]
pub struct BlockManager {
    grid: Grid,
    symbols: Symbols,
    seed: u64,
    pub(super) stream: Stream,
    /// Blocks that have arrived or moved since the cascade last searched for lines.
    unsearched: ColumnMarks,
    /// Places where a block may have a gap under it.
    unsettled: ColumnMarks,
    /// The blocks to remove in the present round. Empty between rounds.
    matches: SlotSet,
}

impl BlockManager {
    /// An empty board.
    ///
    /// # Errors
    /// Unless both sizes are positive and there are at most [`super::MAX_CELLS`] cells.
    pub fn new(rows: i64, cols: i64, symbols: Symbols, seed: u64) -> Result<Self> {
        let (rows, cols) = Grid::check_size(rows, cols)?;
        Ok(Self::empty(rows, cols, symbols, seed))
    }

    pub(super) fn empty(rows: usize, cols: usize, symbols: Symbols, seed: u64) -> Self {
        let grid = Grid::empty(rows, cols);
        Self {
            symbols,
            seed,
            stream: Stream::new(seed, Purpose::Pieces),
            unsearched: ColumnMarks::new(cols),
            unsettled: ColumnMarks::new(cols),
            matches: SlotSet::new(grid.slots.len()),
            grid,
        }
    }

    /// Three symbols, each chosen at random.
    #[inline]
    pub fn random_piece(&mut self) -> Piece {
        self.symbols.piece(random_blocks(&mut self.stream, self.symbols.count()))
    }

    /// A piece drawn as the handout's program draws it: the bottom block first.
    pub fn random_piece_from(&self, generator: &mut JavaRandom) -> Piece {
        let mut blocks: PieceBlocks = [EMPTY; PIECE_LENGTH];
        for block in blocks.iter_mut().rev() {
            *block = generator.below(self.symbols.count()) as Block + 1;
        }
        self.symbols.piece(blocks)
    }

    /// Lands a piece on the highest block of a column. Nothing is removed yet.
    ///
    /// # Errors
    /// If there is no such column, the piece does not fit, or it has an unknown symbol.
    #[inline]
    pub fn add_piece(&mut self, piece: Piece, column: i64) -> Result<()> {
        self.add_piece_observed(piece, column, &mut ())
    }

    /// [`BlockManager::add_piece`], watched.
    #[inline]
    pub fn add_piece_observed(
        &mut self,
        piece: Piece,
        column: i64,
        observer: &mut impl CascadeObserver,
    ) -> Result<()> {
        let blocks = self.symbols.blocks(piece)?;
        let column = error::index("column", column, self.grid.cols())?;
        let free = self.grid.rows() - self.grid.height(column);
        if free < PIECE_LENGTH {
            return Err(Error::ColumnFull { column, free });
        }
        self.stack(blocks, column, observer);
        Ok(())
    }

    /// Lands blocks in a column that is known to have room.
    #[inline]
    pub(super) fn stack(
        &mut self,
        blocks: PieceBlocks,
        col: usize,
        observer: &mut impl CascadeObserver,
    ) {
        let height = self.grid.height(col);
        for (level, block) in (height..).zip(blocks.into_iter().rev()) {
            self.grid.put(col, level, block);
        }
        self.unsearched.mark(col, height);
        let top = (self.grid.flip(height + PIECE_LENGTH - 1), col);
        observer.landed(self.symbols.piece(blocks), top);
    }

    /// Puts one block anywhere, even in mid-air.
    pub(super) fn set_block(&mut self, (row, col): Cell, block: Block) {
        self.grid.put(col, self.grid.flip(row), block);
        self.unsearched.mark(col, 0);
        self.unsettled.mark(col, 0);
    }

    /// Every cell that is in a line of three or more, once each.
    pub fn find_matches(&self) -> impl Iterator<Item = Cell> {
        let slots = (0..self.grid.cols()).flat_map(|col| self.grid.slots_in_lines(col, 0));
        slots.map(|slot| self.grid.place_of(slot)).map(|(col, level)| (self.grid.flip(level), col))
    }

    /// Every line of three or more, at its full length.
    pub fn find_lines(&self) -> impl Iterator<Item = Line> {
        let blocks = self.grid.cells().filter(|&cell| self.grid.get(cell) != EMPTY);
        blocks.flat_map(move |start| {
            let line = move |direction| self.grid.line_from(start, direction, &self.symbols);
            Direction::ALL.into_iter().filter_map(line)
        })
    }

    /// The cell that a caller means.
    ///
    /// # Errors
    /// If it is off the board.
    pub fn locate(&self, cell: (i64, i64)) -> Result<Cell> {
        error::cell(cell, self.grid.rows(), self.grid.cols())
    }

    /// Empties these cells. The blocks above them stay where they are.
    ///
    /// # Errors
    /// If any cell is off the board.
    pub fn remove_blocks(&mut self, cells: &[(i64, i64)]) -> Result<()> {
        // Check them all first, so that a refused call removes nothing.
        cells.iter().try_for_each(|&cell| self.locate(cell).map(drop))?;
        for &(row, col) in cells {
            self.remove_block(col as usize, self.grid.flip(row as usize));
        }
        Ok(())
    }

    #[inline]
    fn remove_block(&mut self, col: usize, level: usize) {
        self.grid.clear(col, level);
        self.unsettled.mark(col, level);
    }

    /// Lets every block fall as far as it can.
    pub fn apply_gravity(&mut self) {
        self.apply_gravity_observed(&mut ());
    }

    #[inline]
    fn apply_gravity_observed(&mut self, observer: &mut impl CascadeObserver) {
        let bottom_row = self.grid.rows() - 1;
        while let Some((col, lowest)) = self.unsettled.pop() {
            let mut lowest_landing = None;
            self.grid.close_gaps(col, lowest, |from, to| {
                lowest_landing.get_or_insert(to);
                observer.fell((bottom_row - from, col), (bottom_row - to, col));
            });
            if let Some(level) = lowest_landing {
                self.unsearched.mark(col, level);
            }
        }
    }

    /// [`BlockManager::remove_blocks`], then [`BlockManager::apply_gravity`].
    ///
    /// # Errors
    /// If any cell is off the board.
    pub fn remove_and_drop(&mut self, cells: &[(i64, i64)]) -> Result<()> {
        self.remove_blocks(cells)?;
        self.apply_gravity();
        Ok(())
    }

    /// Removes lines and lets blocks fall until no line is left. Gives each round's count of blocks.
    pub fn cascade(&mut self) -> Vec<usize> {
        self.cascade_rounds(&mut ()).collect()
    }

    /// The cascade, one round each time the iterator is advanced, so that a caller can stop early.
    #[inline]
    pub fn cascade_rounds(
        &mut self,
        observer: &mut impl CascadeObserver,
    ) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.play_round(observer))
    }

    /// One round: find the lines, remove them, let the blocks fall. `None` if there was no line.
    #[inline]
    fn play_round(&mut self, observer: &mut impl CascadeObserver) -> Option<usize> {
        // Find every line before removing any: one block can be in several.
        self.collect_new_matches();
        let blocks_in_lines = self.matches.len();
        if blocks_in_lines == 0 {
            return None;
        }
        observer.found_lines(self);

        while let Some(slot) = self.matches.pop() {
            let (col, level) = self.grid.place_of(slot);
            self.remove_block(col, level);
            observer.removed((self.grid.flip(level), col));
        }
        self.apply_gravity_observed(observer);
        Some(blocks_in_lines)
    }

    #[inline]
    fn collect_new_matches(&mut self) {
        while let Some((col, lowest)) = self.unsearched.pop() {
            for slot in self.grid.slots_in_lines(col, lowest) {
                // The rest of its line may be in columns that did not change.
                self.grid.threes_through(slot, |three| {
                    three.into_iter().for_each(|slot| self.matches.insert(slot));
                });
            }
        }
    }

    /// [`BlockManager::add_piece`], then [`BlockManager::cascade`].
    ///
    /// # Errors
    /// As for [`BlockManager::add_piece`].
    pub fn drop(&mut self, piece: Piece, column: i64) -> Result<Vec<usize>> {
        self.add_piece(piece, column)?;
        Ok(self.cascade())
    }

    /// How many cells of a column lie at or below its highest block.
    ///
    /// # Errors
    /// If there is no such column.
    #[inline]
    pub fn height(&self, column: i64) -> Result<usize> {
        Ok(self.grid.height(error::index("column", column, self.grid.cols())?))
    }

    /// The symbol in a cell, or "." if it is empty.
    pub fn symbol_at(&self, cell: Cell) -> char {
        self.symbols.symbol(self.grid.get(cell))
    }

    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }
}

/// Managers are equal when their boards look the same.
impl PartialEq for BlockManager {
    fn eq(&self, other: &Self) -> bool {
        (self.grid.rows(), self.grid.cols()) == (other.grid.rows(), other.grid.cols())
            && self.grid.cells().all(|cell| self.symbol_at(cell) == other.symbol_at(cell))
    }
}
