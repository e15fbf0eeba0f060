//! The Columns board: adding a piece, finding lines, removing them, gravity and the cascade.
//!
//! A cell is `(row, col)`, with row 0 at the top. The lengths and directions come from `rules`:
//! in the classic game, a piece is three blocks and a line is three or more in any direction.
//! Lines that mention `observer` only report to the step-throughs; skip them at first.

use std::collections::BTreeSet;

use super::piece::random_blocks;
use super::{
    Block, CascadeObserver, Cell, Direction, EMPTY, Grid, Line, Piece, PieceBlocks, Rules, Symbols,
};
use crate::rng::{JavaRandom, Purpose, Stream};
use crate::{Error, Result, error};

/// A board of blocks, with its own supply of random pieces.
#[derive(Clone, Debug)]
pub struct BlockManager {
    pub(super) grid: Grid,
    symbols: Symbols,
    rules: Rules,
    seed: u64,
    pub(super) stream: Stream,
}

impl BlockManager {
    /// An empty board.
    ///
    /// # Errors
    /// Unless both sizes are positive and there are at most [`super::MAX_CELLS`] cells.
    pub fn new(rows: i64, cols: i64, symbols: Symbols, rules: Rules, seed: u64) -> Result<Self> {
        let (rows, cols) = Grid::check_size(rows, cols)?;
        Ok(Self::holding(Grid::empty(rows, cols), symbols, rules, seed))
    }

    pub(super) fn holding(grid: Grid, symbols: Symbols, rules: Rules, seed: u64) -> Self {
        Self { grid, symbols, rules, seed, stream: Stream::new(seed, Purpose::Pieces) }
    }

    /// A piece whose symbols are each chosen at random.
    #[inline]
    pub fn random_piece(&mut self) -> Piece {
        let (kinds, length) = (self.symbols.count(), self.rules.piece_length());
        self.symbols.piece(random_blocks(&mut self.stream, kinds, length))
    }

    /// A random piece, chosen in the order of the handout's program: the bottom block first.
    pub fn random_piece_from(&self, generator: &mut JavaRandom) -> Piece {
        let mut blocks = PieceBlocks::new(self.rules.piece_length(), |_| EMPTY);
        for block in blocks.iter_mut().rev() {
            *block = generator.below(self.symbols.count()) as Block + 1;
        }
        self.symbols.piece(blocks)
    }

    /// Lands a piece on the highest block of a column, and gives the cell of the piece's top
    /// block. Nothing is removed yet.
    ///
    /// # Errors
    /// If there is no such column, the piece does not fit, or it is not one of this board's.
    #[inline(always)]
    pub fn add_piece(&mut self, piece: Piece, column: i64) -> Result<Cell> {
        let blocks = self.blocks_of(piece)?;
        let column = error::index("column", column, self.grid.cols())?;
        let (rows, needed) = (self.grid.rows(), blocks.len());
        let free = rows - self.grid.height(column);
        if free >= needed {
            Ok(self.stack(&blocks, column))
        } else if rows >= needed {
            Err(Error::ColumnFull { column, free, needed })
        } else {
            Err(Error::BoardTooShort { column, rows, needed })
        }
    }

    /// The piece as the grid stores it, if it has the right length and this board's symbols.
    #[inline(always)]
    pub(super) fn blocks_of(&self, piece: Piece) -> Result<PieceBlocks> {
        let length = self.rules.piece_length();
        if piece.len() != length {
            return Err(Error::PieceLength { text: piece.to_string(), length });
        }
        self.symbols.blocks(piece)
    }

    /// The landing itself, in a column that is known to have room.
    #[inline(always)]
    pub(super) fn stack(&mut self, blocks: &[Block], col: usize) -> Cell {
        let top_row = self.grid.rows() - self.grid.height(col) - blocks.len();
        self.grid.put_on_top(col, blocks);
        (top_row, col)
    }

    /// Removes lines and lets blocks fall until no line is left. Gives each round's count of blocks.
    pub fn cascade(&mut self, observer: &mut impl CascadeObserver) -> Vec<usize> {
        let mut rounds = Vec::new();
        while let Some(removed) = self.play_round(observer) {
            rounds.push(removed);
        }
        rounds
    }

    /// One round of the cascade. Gives the number of blocks removed, or `None` if there was no line.
    pub fn play_round(&mut self, observer: &mut impl CascadeObserver) -> Option<usize> {
        // Find every line before removing any: one block can be in several.
        let matches = self.find_matches(observer);
        if matches.is_empty() {
            return None;
        }
        self.remove_and_drop(&matches, observer);
        Some(matches.len())
    }

    /// Every cell that is in a line. It is a set, so a block in two lines counts once.
    pub fn find_matches(&self, observer: &mut impl CascadeObserver) -> BTreeSet<Cell> {
        let mut matches = BTreeSet::new();
        for line in self.find_lines() {
            observer.found(line);
            matches.extend(line.cells());
        }
        matches
    }

    /// Every line, found by trying each direction from each cell.
    pub fn find_lines(&self) -> Vec<Line> {
        let mut lines = Vec::new();
        for row in 0..self.grid.rows() {
            for col in 0..self.grid.cols() {
                for direction in self.rules.directions() {
                    if let Some(line) = self.line_from((row, col), direction) {
                        lines.push(line);
                    }
                }
            }
        }
        lines
    }

    /// The line that begins at `start` and runs in this direction, if there is one.
    #[inline]
    pub(super) fn line_from(&self, start: Cell, direction: Direction) -> Option<Line> {
        let block = self.grid.get(start);
        if block == EMPTY {
            return None;
        }
        // If the block behind is the same, this is the middle of a line and not its beginning.
        if self.grid.look(start, direction, -1) == block {
            return None;
        }
        let mut length = 1;
        while self.grid.look(start, direction, length as isize) == block {
            length += 1;
        }
        if length < self.rules.line_length() {
            return None;
        }
        Some(Line { symbol: self.symbols.symbol(block), direction, start, length })
    }

    /// Empties these cells, which must be on the board, and then lets the blocks fall.
    pub fn remove_and_drop(&mut self, cells: &BTreeSet<Cell>, observer: &mut impl CascadeObserver) {
        for &cell in cells {
            self.grid.clear(cell);
            observer.removed(cell);
        }
        self.apply_gravity(observer);
    }

    /// Lets every block fall as far as it can.
    pub fn apply_gravity(&mut self, observer: &mut impl CascadeObserver) {
        for col in 0..self.grid.cols() {
            // Work upwards: each block falls by the number of gaps that were below it.
            let mut gaps = 0;
            for row in (0..self.grid.rows()).rev() {
                let block = self.grid.get((row, col));
                if block == EMPTY {
                    gaps += 1;
                } else if gaps > 0 {
                    self.grid.put((row + gaps, col), block);
                    self.grid.clear((row, col));
                    observer.fell((row, col), (row + gaps, col));
                }
            }
        }
    }

    /// The cell that a caller means.
    ///
    /// # Errors
    /// If it is off the board.
    pub fn locate(&self, cell: (i64, i64)) -> Result<Cell> {
        error::cell(cell, self.grid.rows(), self.grid.cols())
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

    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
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
