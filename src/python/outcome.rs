use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyList, PySet, PyTuple, PyType};

use super::ban::Ban;
use super::block_manager::PyBlockManager;
use super::convert::Any;
use super::piece::PyPiece;
use super::{copying, interrupt};
use crate::columns::{Outcome, RoundInFull};
use crate::saved::Saved;

/// The result of one move in a game of Columns, played or previewed.
///
/// remove_blocks and push_rows give one too, for the cascade that follows them. It has no piece.
///
/// To animate it, go through `boards` and `cleared` together. A cell above the top has a row
/// below 0, and is on none of the boards.
///
/// >>> outcome = ColumnsGame(board="... ... bb.", symbols="b").place(2)
/// >>> for board, cells in zip(outcome.boards, outcome.cleared):
/// ...     print(board.grid[2], len(cells))
/// ('b', 'b', 'b') 5
#[pyclass(name = "Outcome", module = "concentration_columns", frozen, eq)]
#[derive(PartialEq)]
pub struct PyOutcome(pub Outcome);

impl PyOutcome {
    /// The outcome, if there is memory to copy its board.
    fn with_memory_check(&self) -> PyResult<&Outcome> {
        Ban::BlockManager.check()?;
        self.0.check_memory()?;
        Ok(&self.0)
    }

    /// A list with what `pick` takes from each round.
    fn each_round<'py, T: IntoPyObject<'py>>(
        &self,
        py: Python<'py>,
        pick: impl Fn(RoundInFull) -> PyResult<T>,
    ) -> PyResult<Bound<'py, PyList>> {
        let list = PyList::empty(py);
        for round in self.with_memory_check()?.rounds_in_full()? {
            list.append(pick(round)?)?;
            self.with_memory_check()?;
            interrupt::check(py)?;
        }
        Ok(list)
    }
}

#[pymethods]
impl PyOutcome {
    /// The points that the move earns.
    #[getter]
    fn points(&self) -> u64 {
        self.0.points()
    }

    /// The number of blocks removed in each round of the cascade, or [] if there was no line.
    #[getter]
    fn rounds(&self) -> Vec<usize> {
        self.0.rounds.clone()
    }

    /// True if the move ends the game.
    #[getter]
    fn game_over(&self) -> bool {
        self.0.game_over
    }

    /// A copy of the board after the cascade.
    #[getter]
    fn board(&self) -> PyResult<PyBlockManager> {
        Ok(PyBlockManager::holding(self.with_memory_check()?.board()))
    }

    /// The board when the piece has landed, and then after each round. The last is `board`.
    #[getter]
    fn boards<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let boards = self.each_round(py, |round| Ok(PyBlockManager::holding(round.board)))?;
        boards.insert(0, PyBlockManager::holding(self.with_memory_check()?.landed_board()?))?;
        Ok(boards)
    }

    /// For each round, the set of (row, col) cells that it removed. cleared[i] is on boards[i].
    #[getter]
    fn cleared<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.each_round(py, |round| PySet::new(py, round.cleared))
    }

    /// For each round, {from cell: to cell} for the blocks that then fell, the lower ones first.
    #[getter]
    fn falls<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.each_round(py, |round| round.falls.into_py_dict(py))
    }

    /// {(row, col): symbol} for the piece where it landed.
    #[getter]
    fn piece_cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.with_memory_check()?.piece_cells()?.into_py_dict(py)
    }

    /// The first of `boards`, with all its rows above the top.
    #[getter]
    fn _tall_board(&self) -> PyResult<PyBlockManager> {
        Ok(PyBlockManager::holding(self.with_memory_check()?.landed_pile()?))
    }

    /// The piece as it landed, after its rotation. None after remove_blocks or push_rows.
    #[getter]
    fn piece(&self) -> Option<PyPiece> {
        self.0.piece().map(PyPiece)
    }

    /// The column that it landed in. None after remove_blocks or push_rows.
    #[getter]
    fn column(&self) -> Option<usize> {
        self.0.column()
    }

    fn __repr__(&self) -> String {
        let Outcome { rounds, game_over, .. } = &self.0;
        let cause = match self.0.piece().zip(self.0.column()) {
            Some((piece, column)) => format!("{piece} in column {column}"),
            None => "a change".to_owned(),
        };
        let ending = if *game_over { ", game over" } else { "" };
        format!("<Outcome of {cause}: {} points, rounds {rounds:?}{ending}>", self.points())
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        copying::reduce(slf, (slf.get().with_memory_check()?.to_json(),))
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, saved: &Any<'_>) -> PyResult<Self> {
        Ban::BlockManager.check()?;
        Ok(Self(copying::restore(saved)?))
    }
}
