//! The engine's records of its own work, as tuples for the step-throughs.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::block_manager::PyBlockManager;
use super::board::PyBoard;
use super::convert::{self, Any};
use super::line::PyLine;
use super::{interrupt, piece};
use crate::columns::{CascadeObserver, Cell, Line};
use crate::concentration::{Board, BoardEvent};

type Events<'py> = PyResult<Vec<Bound<'py, PyTuple>>>;

/// The events of the deal that `board` holds.
///
/// For each pair, ("drew", image, images left) and ("laid", image, position, next position). Then
/// ("swapped", last, chosen) for each move of the shuffle.
#[pyfunction(name = "_record_fill_board")]
pub fn record_fill_board<'py>(board: &Any<'py>) -> Events<'py> {
    let copy = PyBoard::copy_of(board)?;
    board_events(board.py(), &copy, copy.record_deal()?)
}

/// The events of looking at two tiles and checking them, on a copy of `board`.
///
/// ("looked", position, image, tiles face-up) for each tile that was down, then ("compared", pos1,
/// pos2, same), then ("kept" or "turned_down", pos1, pos2, tiles face-up).
#[pyfunction(name = "_record_check_match")]
pub fn record_check_match<'py>(board: &Any<'py>, pos1: &Any<'py>, pos2: &Any<'py>) -> Events<'py> {
    let copy = PyBoard::copy_of(board)?;
    let events = copy.record_turn(convert::position(pos1)?, convert::position(pos2)?)?;
    board_events(board.py(), &copy, events)
}

fn board_events<'py>(py: Python<'py>, board: &Board, events: Vec<BoardEvent>) -> Events<'py> {
    let name = |image| board.images().get(image);
    interrupt::collect(py, events, |event| match event {
        BoardEvent::Drew { image, left } => ("drew", name(image), left).into_pyobject(py),
        BoardEvent::LaidPair { image, position } => {
            ("laid", name(image), position, position + 1).into_pyobject(py)
        }
        BoardEvent::Swapped { last, chosen } => ("swapped", last, chosen).into_pyobject(py),
        BoardEvent::Looked { position, image, tiles_face_up } => {
            ("looked", position, name(image), tiles_face_up).into_pyobject(py)
        }
        BoardEvent::Compared { first, second, same } => {
            ("compared", first, second, same).into_pyobject(py)
        }
        BoardEvent::Kept { first, second, tiles_face_up } => {
            ("kept", first, second, tiles_face_up).into_pyobject(py)
        }
        BoardEvent::TurnedDown { first, second, tiles_face_up } => {
            ("turned_down", first, second, tiles_face_up).into_pyobject(py)
        }
    })
}

/// The events of a drop, or with no piece of a cascade, on a copy of `manager`.
///
/// ("landed", piece, top cell) if there is a piece. Then for each round ("lines", [Line]),
/// ("removed", [cell]) and ("fell", [(from cell, to cell)]), lower blocks first in each column.
#[pyfunction(name = "_record_cascade", signature = (manager, piece=None, column=None))]
pub fn record_cascade<'py>(
    manager: &Any<'py>,
    piece: Option<&Any<'py>>,
    column: Option<&Any<'py>>,
) -> Events<'py> {
    let (py, mut copy) = (manager.py(), PyBlockManager::read(manager, Clone::clone)?);
    let mut events = Vec::new();
    match (piece, column) {
        (Some(piece), Some(column)) => {
            let (piece, column) =
                (piece::piece(piece, || Ok(copy.rules()))?, convert::index(column, "column")?);
            let top = copy.add_piece(piece, column)?;
            events.push(("landed", piece.to_string(), top).into_pyobject(py)?);
        }
        (None, None) => {}
        _ => {
            return Err(PyTypeError::new_err(
                "give both a piece and a column, or neither to cascade the board as it stands",
            ));
        }
    }
    let checks = interrupt::worth_checking(copy.grid());
    let mut recorder = CascadeRecorder { py, checks, round: Round::default(), events, error: None };
    copy.cascade(&mut recorder);
    recorder.error.map_or(Ok(recorder.events), Err)
}

#[derive(Default)]
struct Round {
    lines: Vec<Line>,
    removed: Vec<Cell>,
    fell: Vec<(Cell, Cell)>,
}

struct CascadeRecorder<'py> {
    py: Python<'py>,
    /// Whether to check for Ctrl-C after each round.
    checks: bool,
    round: Round,
    events: Vec<Bound<'py, PyTuple>>,
    /// What stopped the cascade early.
    error: Option<PyErr>,
}

impl CascadeRecorder<'_> {
    fn end_round(&mut self) -> PyResult<()> {
        let (py, Round { lines, removed, fell }) = (self.py, std::mem::take(&mut self.round));
        let lines = interrupt::collect(py, lines, |line| Bound::new(py, PyLine(line)))?;
        let removed = interrupt::collect(py, removed, |cell| cell.into_pyobject(py))?;
        let fell = interrupt::collect(py, fell, |fall| fall.into_pyobject(py))?;
        self.events.extend([
            ("lines", lines).into_pyobject(py)?,
            ("removed", removed).into_pyobject(py)?,
            ("fell", fell).into_pyobject(py)?,
        ]);
        if self.checks { interrupt::check(py) } else { Ok(()) }
    }
}

impl CascadeObserver for CascadeRecorder<'_> {
    fn found(&mut self, line: Line) {
        self.round.lines.push(line);
    }

    fn removed(&mut self, cell: Cell) {
        self.round.removed.push(cell);
    }

    fn fell(&mut self, from: Cell, to: Cell) {
        self.round.fell.push((from, to));
    }

    fn wants_another_round(&mut self) -> bool {
        self.error = self.end_round().err();
        self.error.is_none()
    }
}
