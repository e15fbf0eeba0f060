//! What a program may do to a running game besides moving its piece.

use serde::{Deserialize, Serialize};

use super::symbols::EMPTY_SYMBOL;
use super::{BlockManager, EMPTY, Grid, Well};
use crate::{Error, Result, error};

/// Each is named after the attribute or method that makes it in Python.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Piece(String),
    NextPiece(String),
    RemoveBlocks(Vec<(i64, i64)>),
    /// Board text.
    PushRows(String),
    AddPoints(i64),
}

/// A change, and how many pieces had landed when it was made.
pub type TimedChange = (usize, Change);

impl Change {
    /// The same change, written in one way only, so that equal games compare equal.
    ///
    /// # Errors
    /// If its rows cannot be read.
    pub(super) fn tidied(mut self, well: &Well) -> Result<Self> {
        match &mut self {
            Self::RemoveBlocks(cells) => {
                cells.sort_unstable();
                cells.dedup();
            }
            Self::PushRows(text) => *text = well.read_rows(text)?.to_string(),
            _ => {}
        }
        Ok(self)
    }
}

impl Well {
    /// The well when these cells are emptied and the blocks have fallen. No line is removed yet.
    ///
    /// # Errors
    /// If a cell is off the board.
    pub(super) fn without_blocks(&self, cells: &[(i64, i64)]) -> Result<Self> {
        let mut pile = self.pile().clone();
        for &cell in cells {
            let (row, col) = error::cell(cell, self.rows(), self.cols())?;
            pile.grid.clear((row + self.rows_above(), col));
        }
        Ok(self.settled(pile))
    }

    /// The well when these rows are under its blocks, and all have fallen into any gaps. It is as
    /// tall as they need, since a block above the top still counts for lines.
    ///
    /// # Errors
    /// If the rows do not fit this board, or there are too many of them or of their symbols.
    pub(super) fn with_rows_below(&self, text: &str) -> Result<Self> {
        let (old, new) = (self.pile(), self.read_rows(text)?);
        let (old_rows, new_rows) = (old.grid().rows(), new.grid().rows());
        Grid::check_size((self.rows() + new_rows) as i64, self.cols() as i64)?;
        let mut grid = Grid::empty(old_rows + new_rows, self.cols());
        for (part, top) in [(old.grid(), 0), (new.grid(), old_rows)] {
            for (row, col) in part.cells().filter(|&cell| part.get(cell) != EMPTY) {
                grid.put((top + row, col), part.get((row, col)));
            }
        }
        Ok(self.settled(new.with_grid(grid)))
    }

    /// Board text as wide as this well. Its symbols are the well's, and then any new ones.
    fn read_rows(&self, text: &str) -> Result<BlockManager> {
        let rows = BlockManager::from_text(text, None, self.rules(), 0)?;
        let (found, cols) = (rows.grid().cols(), self.cols());
        if found != cols {
            return Err(Error::RowWidth { text: text.to_owned(), found, cols });
        }
        let used = rows.grid().cells().map(|cell| rows.symbol_at(cell));
        let symbols = self.pile().symbols().and(used.filter(|&symbol| symbol != EMPTY_SYMBOL))?;
        BlockManager::from_text(&rows.to_string(), Some(symbols), self.rules(), 0)
    }

    fn settled(&self, mut pile: BlockManager) -> Self {
        pile.apply_gravity(&mut ());
        Self::holding(&pile, self.rows())
    }
}
