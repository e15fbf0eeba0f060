//! The playing area of a game, and what a move does there: landing, points and the end.

use std::sync::Arc;

use super::{
    Block, BlockManager, EMPTY, FastManager, Grid, Outcome, Piece, PieceBlocks, Rules, Symbols,
};
use crate::error::index;
use crate::{Error, Result};

/// The points for removing `blocks` in a cascade's round number `round`, counting from 1.
#[inline]
pub(super) fn points(round: u32, blocks: u32) -> u64 {
    u64::from(10 * round) * u64::from(blocks)
}

/// A column, and how many times to rotate the piece first.
pub type Move = (usize, usize);

/// A board with room above its top row.
#[derive(Clone, Debug, PartialEq)]
pub struct Well {
    pub(super) pile: FastManager,
    /// The number of rows below the top.
    rows: usize,
}

pub(super) fn total_points(rounds: &[usize]) -> u64 {
    (1..)
        .zip(rounds)
        .map(|(round, &blocks)| points(round, blocks as u32))
        .fold(0, u64::saturating_add)
}

impl Well {
    /// # Errors
    /// If no board can have that size.
    pub fn new(rows: i64, cols: i64, symbols: Symbols, rules: Rules) -> Result<Self> {
        let (rows, cols) = Grid::check_size(rows, cols)?;
        let pile =
            BlockManager::holding(Grid::empty(rows + rules.rows_above(), cols), symbols, rules, 0);
        Ok(Self { pile: pile.into(), rows })
    }

    /// The well whose visible part is `board`.
    pub fn around(board: &BlockManager) -> Self {
        let rows = board.grid().rows();
        Self { pile: board.with_rows(rows + board.rules().rows_above()).into(), rows }
    }

    /// The well whose top is `rows` above the floor of `pile`. It has room above that for a piece,
    /// and for any block that is higher still.
    pub(super) fn holding(pile: &BlockManager, rows: usize) -> Self {
        let needed = pile.highest().max(rows + pile.rules().rows_above());
        Self { pile: pile.with_rows(needed).into(), rows }
    }

    /// How many rows the whole well has above the top.
    pub(super) fn rows_above(&self) -> usize {
        self.pile.grid().rows() - self.rows
    }

    /// The visible part. It knows nothing of the game's seed.
    pub fn board(&self) -> BlockManager {
        self.pile().with_rows(self.rows())
    }

    /// The visible part, and the rows above it in which a piece can land.
    pub fn tall_board(&self) -> BlockManager {
        self.pile().with_rows(self.rows() + self.rules().rows_above())
    }

    /// The whole well, with the rows above the top.
    pub fn pile(&self) -> &BlockManager {
        self.pile.plain()
    }

    pub fn rules(&self) -> Rules {
        self.pile().rules()
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn cols(&self) -> usize {
        self.pile.grid().cols()
    }

    /// The number of free cells below the top of a column.
    pub fn room(&self, col: usize) -> usize {
        self.rows().saturating_sub(self.pile.grid().height(col))
    }

    pub(super) fn open_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.cols()).filter(|&col| self.room(col) > 0)
    }

    /// Every rotation in every column that is not full.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> {
        let rotations = self.rules().piece_length();
        self.open_columns().flat_map(move |col| (0..rotations).map(move |rotation| (col, rotation)))
    }

    /// Whether a column has a block above the top row.
    pub fn sticks_out(&self, col: usize) -> bool {
        self.pile.grid().height(col) > self.rows()
    }

    /// Whether the game is over, when the last piece landed in `col` and its cascade has ended.
    pub(super) fn is_over_after(&self, col: usize) -> bool {
        self.sticks_out(col) || (self.room(col) == 0 && self.open_columns().next().is_none())
    }

    /// The same, whichever columns have changed.
    pub(super) fn is_over(&self) -> bool {
        self.pile().highest() > self.rows || self.open_columns().next().is_none()
    }

    pub(super) fn check_move(&self, column: i64, rotation: i64) -> Result<Move> {
        let column = index("column", column, self.cols())?;
        let rotations = self.rules().piece_length();
        let turns = index("rotation", rotation, rotations)
            .map_err(|_| Error::BadRotation { rotation, rotations })?;
        if self.room(column) == 0 {
            return Err(Error::NoRoom(column));
        }
        Ok((column, turns))
    }

    /// Makes a legal move, and gives the blocks removed in each round.
    #[inline(always)]
    pub(super) fn land(&mut self, blocks: PieceBlocks, (column, rotation): Move) -> Vec<usize> {
        self.pile.stack(&blocks.rotated(rotation), column);
        self.pile.cascade()
    }
}

/// Tries the moves of one piece on a well, which stays as it is.
pub struct Previewer {
    well: Arc<Well>,
    pub(super) blocks: PieceBlocks,
    /// Each move is made on this copy, so that none allocates.
    copy: Option<Box<Well>>,
}

impl Previewer {
    pub(super) fn new(well: Arc<Well>, blocks: PieceBlocks) -> Self {
        Self { well, blocks, copy: None }
    }

    /// # Errors
    /// If the piece is not one of this board's.
    pub fn on_board(board: &BlockManager, piece: Piece) -> Result<Self> {
        let mut well = Well::around(board);
        // An idle round clears the notes, or else every preview would search the whole board.
        if board.scan_for_matches().next().is_none() {
            well.pile.play_round();
        }
        Ok(Self::new(well.into(), board.blocks_of(piece)?))
    }

    pub fn well(&self) -> &Well {
        &self.well
    }

    /// What a move would do.
    ///
    /// # Errors
    /// If the move is illegal, or memory has run out.
    #[inline(always)]
    pub fn preview(&mut self, column: i64, rotation: i64) -> Result<Outcome> {
        let (well, chosen) = (&self.well, self.well.check_move(column, rotation)?);
        let copy = match &mut self.copy {
            Some(copy) => copy,
            None => {
                well.pile().grid().check_memory()?;
                self.copy.insert(Box::new(Well::clone(well)))
            }
        };
        copy.pile.copy_from(&well.pile);
        let rounds = copy.land(self.blocks, chosen);
        Ok(Outcome::new(Arc::clone(well), copy, self.blocks, chosen, rounds))
    }
}

impl BlockManager {
    /// The height of the highest column.
    pub fn highest(&self) -> usize {
        self.grid().heights.iter().max().map_or(0, |&height| height as usize)
    }

    /// A copy with rows added at the top, or taken away from there.
    pub(super) fn with_rows(&self, rows: usize) -> Self {
        self.with_grid(self.grid().with_rows(rows))
    }

    /// What every cell holds, row by row from the top.
    pub fn blocks(&self) -> Vec<Block> {
        let grid = self.grid();
        let mut blocks = Vec::with_capacity(grid.rows() * grid.cols());
        (0..grid.rows()).for_each(|row| blocks.extend(grid.row(row)));
        blocks
    }

    /// A board of this size that has those `blocks`, or `None` if it cannot have them.
    pub fn with_blocks(&self, blocks: &[Block]) -> Option<Self> {
        let (rows, cols) = (self.grid().rows(), self.grid().cols());
        let is_known = |&block: &Block| usize::from(block) <= self.symbols().count();
        if blocks.len() != rows * cols || !blocks.iter().all(is_known) {
            return None;
        }
        let mut grid = Grid::empty(rows, cols);
        let cells = grid.cells().zip(blocks).filter(|&(_, &block)| block != EMPTY);
        cells.for_each(|(cell, &block)| grid.put(cell, block));
        Some(self.with_grid(grid))
    }

    /// Other blocks under the same rules. It knows nothing of this board's seed.
    pub(super) fn with_grid(&self, grid: Grid) -> Self {
        Self::holding(grid, self.symbols().clone(), self.rules(), 0)
    }
}
