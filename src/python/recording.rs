//! The engine's records of its own work, as tuples for the step-throughs.

use std::collections::VecDeque;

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

type Event = Py<PyTuple>;
type NextEvent = dyn FnMut(Python<'_>) -> PyResult<Option<Event>> + Send + Sync;

/// Events, each made when it is asked for, since together they can be far larger than the board.
#[pyclass(name = "_Events", module = "concentration_columns._engine")]
pub struct Events(Box<NextEvent>);

#[pymethods]
impl Events {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Event>> {
        self.0(py)
    }
}

/// The events of the deal that `board` holds.
///
/// For each pair, ("drew", image, images left) and ("laid", image, position, next position). Then
/// ("swapped", last, chosen) for each move of the shuffle.
#[pyfunction(name = "_record_fill_board")]
pub fn record_fill_board(board: &Any<'_>) -> PyResult<Events> {
    let copy = PyBoard::copy_of(board)?;
    let events = copy.record_deal()?;
    Ok(board_events(copy, events))
}

/// The events of looking at two tiles and checking them, on a copy of `board`.
///
/// ("looked", position, image, tiles face-up) for each tile that was down, then ("compared", pos1,
/// pos2, same), then ("kept" or "turned_down", pos1, pos2, tiles face-up).
#[pyfunction(name = "_record_check_match")]
pub fn record_check_match(board: &Any<'_>, pos1: &Any<'_>, pos2: &Any<'_>) -> PyResult<Events> {
    let copy = PyBoard::copy_of(board)?;
    let events = copy.record_turn(convert::position(pos1)?, convert::position(pos2)?)?;
    Ok(board_events(copy, events))
}

fn board_events(board: Board, events: Vec<BoardEvent>) -> Events {
    let mut events = events.into_iter();
    Events(Box::new(move |py| {
        events.next().map(|event| board_event(py, &board, event)).transpose()
    }))
}

fn board_event(py: Python<'_>, board: &Board, event: BoardEvent) -> PyResult<Event> {
    let name = |image| board.images().get(image);
    let tuple = match event {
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
    };
    Ok(tuple?.unbind())
}

/// The events of a drop, or with no piece of a cascade, on a copy of `manager`.
///
/// ("landed", piece, top cell) if there is a piece. Then for each round ("lines", [Line]),
/// ("removed", [cell]) and ("fell", [(from cell, to cell)]), lower blocks first in each column.
#[pyfunction(name = "_record_cascade", signature = (manager, piece=None, column=None))]
pub fn record_cascade(
    manager: &Any<'_>,
    piece: Option<&Any<'_>>,
    column: Option<&Any<'_>>,
) -> PyResult<Events> {
    let (py, mut copy) = (manager.py(), PyBlockManager::read(manager, Clone::clone)?);
    let mut events = VecDeque::new();
    match (piece, column) {
        (Some(piece), Some(column)) => {
            let (piece, column) =
                (piece::piece(piece, || Ok(copy.rules()))?, convert::index(column, "column")?);
            let top = copy.add_piece(piece, column)?;
            events.push_back(("landed", piece.to_string(), top).into_pyobject(py)?.unbind());
        }
        (None, None) => {}
        _ => {
            return Err(PyTypeError::new_err(
                "give both a piece and a column, or neither to cascade the board as it is now",
            ));
        }
    }
    Ok(Events(Box::new(move |py| {
        let mut round = Round::default();
        if events.is_empty() && copy.play_round(&mut round).is_some() {
            events.extend(round.into_events(py)?);
        }
        Ok(events.pop_front())
    })))
}

#[derive(Default)]
struct Round {
    lines: Vec<Line>,
    removed: Vec<Cell>,
    fell: Vec<(Cell, Cell)>,
}

impl Round {
    fn into_events(self, py: Python<'_>) -> PyResult<[Event; 3]> {
        let lines = interrupt::collect(py, self.lines, |line| Bound::new(py, PyLine(line)))?;
        let removed = interrupt::collect(py, self.removed, |cell| cell.into_pyobject(py))?;
        let fell = interrupt::collect(py, self.fell, |fall| fall.into_pyobject(py))?;
        Ok([
            ("lines", lines).into_pyobject(py)?.unbind(),
            ("removed", removed).into_pyobject(py)?.unbind(),
            ("fell", fell).into_pyobject(py)?.unbind(),
        ])
    }
}

impl CascadeObserver for Round {
    fn found(&mut self, line: Line) {
        self.lines.push(line);
    }

    fn removed(&mut self, cell: Cell) {
        self.removed.push(cell);
    }

    fn fell(&mut self, from: Cell, to: Cell) {
        self.fell.push((from, to));
    }
}
