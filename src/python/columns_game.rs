use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyList, PyString, PyTuple, PyType};

use super::ban::Ban;
use super::block_manager::{self, PyBlockManager};
use super::convert::{self, Any};
use super::moves::{column_and_rotation, legal_moves, list_of_moves};
use super::outcome::PyOutcome;
use super::piece::{self, PyPiece};
use super::rules::{self, PyRules};
use super::{copying, interrupt, seeds};
use crate::columns::{BlockManager, Change, ColumnsGame, Rules, Symbols};
use crate::memory::{BYTES_A_SAVED_MOVE, room_for};
use crate::saved::Saved;
use crate::wording::count;

/// A whole game of Columns. The same `seed` always gives the same pieces.
///
/// Move the falling piece with left, right, cycle, soft_drop and hard_drop, and call tick to let
/// time pass. Or make a whole move at once with place. Each raises IllegalMoveError once the game
/// is over. In a notebook, a game on a cell's last line can be played.
///
/// For another version of the game, such as lines of four, pass a Rules as `rules`. To start
/// with blocks in place, pass a BlockManager or its text as `board`. A higher `level` is faster.
///
/// To change a running game, set `piece` or `next_piece`, or call remove_blocks, push_rows or
/// add_points. Changes are saved with the game, and step_game shows them.
///
/// >>> game = ColumnsGame(seed=1)
/// >>> game.place(0, rotation=1).game_over
/// False
/// >>> game.board.height(0), game.history
/// (3, [(0, 1)])
#[pyclass(name = "ColumnsGame", module = "concentration_columns", eq, subclass, weakref)]
#[derive(PartialEq)]
pub struct PyColumnsGame(pub ColumnsGame);

/// A manager or a board's text, with the symbols and the rules that were given, or else its own.
fn first_board(
    board: &Any<'_>,
    symbols: Option<Symbols>,
    rules: Option<Rules>,
) -> PyResult<BlockManager> {
    if board.is_instance_of::<PyString>() {
        let text = convert::text(board, "board")?;
        return Ok(BlockManager::from_text(&text, symbols, rules.unwrap_or_default(), 0)?);
    }
    if !board.is_instance_of::<PyBlockManager>() {
        return Err(convert::wrong_type(
            "board",
            "a cc.BlockManager, or text like '... ab.'",
            board,
        ));
    }
    Ok(PyBlockManager::read(board, |own| {
        let symbols = symbols.unwrap_or_else(|| own.symbols().clone());
        BlockManager::from_text(&own.to_string(), Some(symbols), rules.unwrap_or(own.rules()), 0)
    })??)
}

impl PyColumnsGame {
    /// The game, if there is memory to copy its board.
    fn with_memory_check(&self) -> PyResult<&ColumnsGame> {
        Ban::ColumnsGame.check()?;
        self.0.well().pile().grid().check_memory()?;
        Ok(&self.0)
    }

    pub fn with_memory_check_mut(&mut self) -> PyResult<&mut ColumnsGame> {
        self.with_memory_check()?;
        Ok(&mut self.0)
    }

    fn change(slf: &Bound<'_, Self>, change: Change) -> PyResult<Option<PyOutcome>> {
        Ok(slf.try_borrow_mut()?.with_memory_check_mut()?.change(change)?.map(PyOutcome))
    }

    fn piece_text(slf: &Bound<'_, Self>, piece: &Any<'_>) -> PyResult<String> {
        Ok(piece::piece(piece, || Ok(slf.try_borrow()?.0.rules()))?.to_string())
    }
}

#[pymethods]
impl PyColumnsGame {
    #[new]
    #[pyo3(
        signature = (rows=None, cols=None, symbols=None, seed=None, *, rules=None, board=None, level=None),
        text_signature = "(rows=13, cols=6, symbols=6, seed=None, *, rules=None, board=None, level=1)"
    )]
    fn new(
        rows: Option<&Any<'_>>,
        cols: Option<&Any<'_>>,
        symbols: Option<&Any<'_>>,
        seed: Option<&Any<'_>>,
        rules: Option<&Any<'_>>,
        board: Option<&Any<'_>>,
        level: Option<&Any<'_>>,
    ) -> PyResult<Self> {
        Ban::ColumnsGame.check()?;
        if rows.is_some_and(|rows| rows.is_instance_of::<PyBlockManager>()) {
            return Err(PyTypeError::new_err(
                "to start from a board, write ColumnsGame(board=...)",
            ));
        }
        let rows = convert::optional_number(rows, "rows")?;
        let cols = convert::optional_number(cols, "cols")?;
        let symbols = symbols.map(block_manager::symbols).transpose()?;
        let (rules, seed) =
            (rules.map(|rules| rules::rules(Some(rules))).transpose()?, seeds::seed(seed)?);
        let game = match board {
            Some(_) if rows.or(cols).is_some() => {
                return Err(PyValueError::new_err(
                    "give board= or rows and cols, not both: a board has its own size",
                ));
            }
            Some(board) => ColumnsGame::on_board(first_board(board, symbols, rules)?, seed)?,
            None => {
                let (symbols, rules) = (symbols.unwrap_or_default(), rules.unwrap_or_default());
                ColumnsGame::new(rows.unwrap_or(13), cols.unwrap_or(6), symbols, rules, seed)?
            }
        };
        Ok(Self(game.at_level(convert::optional_number(level, "level")?.unwrap_or(1))?))
    }

    /// Move the piece one column left. Return False, and leave it, if something is in the way.
    fn left(&mut self) -> PyResult<bool> {
        Ok(self.0.left()?)
    }

    /// Move the piece one column right. Return False, and leave it, if something is in the way.
    fn right(&mut self) -> PyResult<bool> {
        Ok(self.0.right()?)
    }

    /// Move the piece's bottom symbol to its top.
    fn cycle(&mut self) -> PyResult<()> {
        Ok(self.0.cycle()?)
    }

    /// Let time pass: the piece falls one row. If it cannot, it lands, and you get the Outcome.
    fn tick(&mut self) -> PyResult<Option<PyOutcome>> {
        Ok(self.with_memory_check_mut()?.tick()?.map(PyOutcome))
    }

    /// Push the piece down one row without waiting. This does just what a tick does.
    fn soft_drop(&mut self) -> PyResult<Option<PyOutcome>> {
        self.tick()
    }

    /// Land the piece at once in the column that it is in, and return the Outcome.
    fn hard_drop(&mut self) -> PyResult<PyOutcome> {
        Ok(PyOutcome(self.with_memory_check_mut()?.hard_drop()?))
    }

    /// Cycle the piece `rotation` times (0, 1 or 2 for a piece of three), land it in `column`,
    /// and return the Outcome.
    ///
    /// One of `moves` works as the only argument too. Raises ColumnFullError if the column is
    /// full.
    #[pyo3(signature = (column, rotation=None), text_signature = "($self, column, rotation=0)")]
    fn place(
        slf: &Bound<'_, Self>,
        column: &Any<'_>,
        rotation: Option<&Any<'_>>,
    ) -> PyResult<PyOutcome> {
        let (column, rotation) = column_and_rotation(column, rotation)?;
        Ok(PyOutcome(slf.try_borrow_mut()?.with_memory_check_mut()?.place(column, rotation)?))
    }

    /// Return the Outcome that place would give, and leave the game as it is.
    #[pyo3(signature = (column, rotation=None), text_signature = "($self, column, rotation=0)")]
    fn preview(&self, column: &Any<'_>, rotation: Option<&Any<'_>>) -> PyResult<PyOutcome> {
        let (column, rotation) = column_and_rotation(column, rotation)?;
        Ok(PyOutcome(self.with_memory_check()?.preview(column, rotation)?))
    }

    /// Empty the given (row, col) `cells`, let the blocks fall, and return the cascade's Outcome.
    ///
    /// These blocks earn nothing, but lines that follow score as usual. Raises IndexError, and
    /// removes nothing, if any cell is off the board.
    fn remove_blocks(slf: &Bound<'_, Self>, cells: &Any<'_>) -> PyResult<Option<PyOutcome>> {
        let size = slf.try_borrow().map(|this| this.rows() * this.cols())?;
        Self::change(slf, Change::RemoveBlocks(convert::cells(cells, size)?))
    }

    /// Push `rows` of board text in under the blocks, and return the cascade's Outcome.
    ///
    /// Any symbol is allowed, and blocks fall into a "." gap. The game is over if a block is still
    /// above the top after the cascade.
    ///
    /// >>> game = ColumnsGame(board="... a..")
    /// >>> print(game.push_rows("xy.").board)
    /// a..
    /// xy.
    fn push_rows(slf: &Bound<'_, Self>, rows: &Any<'_>) -> PyResult<Option<PyOutcome>> {
        if !rows.is_instance_of::<PyString>() {
            return Err(convert::wrong_type("rows", "text like 'abc' or 'abc cab'", rows));
        }
        Self::change(slf, Change::PushRows(convert::text(rows, "rows")?.to_string()))
    }

    /// Add `points` to the score. A negative number takes some away, but not below 0.
    fn add_points(slf: &Bound<'_, Self>, points: &Any<'_>) -> PyResult<()> {
        Self::change(slf, Change::AddPoints(convert::number(points, "points")?)).map(drop)
    }

    /// For each change so far: how many pieces had landed, its name in this class, and its value.
    #[getter]
    fn _changes<'py>(&self, py: Python<'py>) -> PyResult<Vec<Any<'py>>> {
        interrupt::collect(py, self.0.changes(), |(time, change)| match change {
            Change::Piece(text) => (time, "piece", text).into_bound_py_any(py),
            Change::NextPiece(text) => (time, "next_piece", text).into_bound_py_any(py),
            Change::RemoveBlocks(cells) => (time, "remove_blocks", cells).into_bound_py_any(py),
            Change::PushRows(text) => (time, "push_rows", text).into_bound_py_any(py),
            Change::AddPoints(points) => (time, "add_points", points).into_bound_py_any(py),
        })
    }

    /// Undo the last piece that landed, with the changes made since. It appears at the top
    /// again.
    fn undo(&mut self) -> PyResult<()> {
        Ok(self.with_memory_check_mut()?.undo()?)
    }

    /// Become a copy of `other`, so that New game reaches every variable that holds this game.
    fn _become(&mut self, other: &Self) -> PyResult<()> {
        self.0 = other.with_memory_check()?.clone();
        Ok(())
    }

    /// A copy with its piece back at the top, on which to show what happens after now.
    fn _snapshot(&self) -> PyResult<Self> {
        Ok(Self(self.with_memory_check()?.with_piece_unmoved()))
    }

    /// Return a new game with the same pieces, before its first move or change.
    fn restarted(&self) -> PyResult<Self> {
        Ok(Self(self.with_memory_check()?.restarted()))
    }

    /// Every legal (column, rotation), or [] once the game is over.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        if self.0.is_over() { Ok(PyList::empty(py)) } else { legal_moves(py, self.0.well()) }
    }

    /// Each (column, rotation) so far. Placing them in a restarted game plays it again, without
    /// any changes.
    #[getter]
    fn history<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        list_of_moves(py, self.0.history().iter().copied())
    }

    /// A copy of the board, without the falling piece.
    #[getter]
    fn board(&self) -> PyResult<PyBlockManager> {
        Ok(PyBlockManager::holding(self.with_memory_check()?.well().board()))
    }

    /// A copy of the board with the rows above its top, where a landing piece may stick
    /// out.
    #[getter]
    fn _tall_board(&self) -> PyResult<PyBlockManager> {
        Ok(PyBlockManager::holding(self.with_memory_check()?.well().tall_board()))
    }

    /// True if a block is left above the top row, which is one of the two ways for a game to end.
    #[getter]
    fn _sticks_out(&self) -> bool {
        (0..self.cols()).any(|col| self.0.well().sticks_out(col))
    }

    /// The falling piece as it is turned now, or None once the game is over. You can set it, with
    /// any symbols.
    #[getter]
    fn piece(&self) -> Option<PyPiece> {
        self.0.piece().map(PyPiece)
    }

    #[setter]
    fn set_piece(slf: &Bound<'_, Self>, piece: &Any<'_>) -> PyResult<()> {
        Self::change(slf, Change::Piece(Self::piece_text(slf, piece)?)).map(drop)
    }

    /// The piece that comes after this one, or None once the game is over. You can set it too.
    #[getter]
    fn next_piece(&self) -> Option<PyPiece> {
        self.0.next_piece().map(PyPiece)
    }

    #[setter]
    fn set_next_piece(slf: &Bound<'_, Self>, piece: &Any<'_>) -> PyResult<()> {
        Self::change(slf, Change::NextPiece(Self::piece_text(slf, piece)?)).map(drop)
    }

    /// The (row, col) of the falling piece's bottom block, or None once the game is over.
    #[getter]
    fn position(&self) -> Option<(usize, usize)> {
        self.0.position()
    }

    /// {(row, col): symbol} for the falling piece, or {} once the game is over. A block above
    /// the top has a row below 0.
    #[getter]
    fn piece_cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0.piece_cells().into_py_dict(py)
    }

    /// Print the board with the falling piece on it, in [brackets].
    fn print_board(slf: &Bound<'_, Self>) -> PyResult<()> {
        let picture = slf.py().import("concentration_columns")?.call_method1("show", (slf,))?;
        slf.py().import("builtins")?.call_method1("print", (picture,)).map(drop)
    }

    /// True once the game has ended.
    #[getter]
    fn game_over(&self) -> bool {
        self.0.is_over()
    }

    /// The points so far.
    #[getter]
    fn score(&self) -> u64 {
        self.0.score()
    }

    /// The level, which rises as blocks are cleared.
    #[getter]
    fn level(&self) -> u64 {
        self.0.level()
    }

    /// How many blocks have been removed.
    #[getter]
    fn blocks_cleared(&self) -> u64 {
        self.0.blocks_cleared()
    }

    /// How many pieces have landed.
    #[getter]
    fn pieces(&self) -> usize {
        self.0.history().len()
    }

    /// How long a real-time game waits between ticks at this level.
    #[getter]
    fn tick_seconds(&self) -> f64 {
        f64::from(self.0.tick_milliseconds()) / 1000.0
    }

    /// The number of rows.
    #[getter]
    fn rows(&self) -> usize {
        self.0.well().rows()
    }

    /// The number of columns.
    #[getter]
    fn cols(&self) -> usize {
        self.0.well().cols()
    }

    /// The symbols of the pieces that the game deals, as one string.
    #[getter]
    fn symbols(&self) -> String {
        self.0.dealt_symbols().to_string()
    }

    /// The Rules that this game follows.
    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(self.0.rules())
    }

    /// The seed of the pieces: the one you gave, or a random one.
    #[getter]
    fn seed(&self) -> u64 {
        self.0.seed()
    }

    /// Return the game as JSON text, which from_json reads.
    fn to_json(&self) -> PyResult<String> {
        room_for(self.pieces() + self.0.changes().len(), BYTES_A_SAVED_MOVE)?;
        Ok(self.with_memory_check()?.to_json())
    }

    /// Return the game that to_json wrote. Raises ValueError if the text is damaged or edited.
    #[classmethod]
    fn from_json(_class: &Bound<'_, PyType>, text: &Any<'_>) -> PyResult<Self> {
        Ban::ColumnsGame.check()?;
        Ok(Self(copying::restore(text)?))
    }

    /// Write the game to the file at `path`, replacing any file that is there.
    fn save(slf: &Bound<'_, Self>, path: &Any<'_>) -> PyResult<()> {
        let saved = slf.try_borrow()?.to_json()?;
        copying::save(&saved, path)
    }

    /// Return the game saved at `path`. Raises ValueError if the file is damaged or edited.
    #[classmethod]
    fn load(_class: &Bound<'_, PyType>, path: &Any<'_>) -> PyResult<Self> {
        Ban::ColumnsGame.check()?;
        Ok(Self(copying::load(path)?))
    }

    fn __str__(&self) -> PyResult<String> {
        let status = match (self.0.piece(), self.0.position(), self.0.next_piece()) {
            (Some(piece), Some(cell), Some(next)) => {
                format!("{piece} is falling at {cell:?}, then {next}")
            }
            _ => "game over".to_owned(),
        };
        Ok(format!(
            "{}\nscore {}, level {}, {status}",
            self.with_memory_check()?.well().board(),
            self.score(),
            self.level()
        ))
    }

    fn __repr__(&self) -> String {
        let (rows, cols, score) = (self.rows(), self.cols(), self.score());
        let ending = if self.game_over() { ", game over" } else { "" };
        format!(
            "<ColumnsGame {rows} by {cols}, score {score} after {}{ending}{}>",
            count(self.pieces(), "piece"),
            rules::as_last_argument(self.0.rules())
        )
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let saved = slf.try_borrow()?.to_json()?;
        copying::reduce(slf, (saved,))
    }

    #[classmethod]
    fn _restore(class: &Bound<'_, PyType>, saved: &Any<'_>) -> PyResult<Self> {
        Self::from_json(class, saved)
    }
}
