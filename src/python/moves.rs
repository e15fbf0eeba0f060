//! The moves of Columns, which in Python are (column, rotation) pairs.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyList;

use super::convert::{self, Any};
use super::interrupt;
use crate::columns::{MAX_PIECE_LENGTH, Move, Well};

const COMMON_COLUMNS: usize = 32;
/// For each length of a piece, every move of the first few columns.
static COMMON_MOVES: [PyOnceLock<Py<PyList>>; MAX_PIECE_LENGTH] =
    [const { PyOnceLock::new() }; MAX_PIECE_LENGTH];

/// A move given as one (column, rotation) pair, or as a column and perhaps a rotation.
#[inline]
pub fn column_and_rotation(column: &Any<'_>, rotation: Option<&Any<'_>>) -> PyResult<(i64, i64)> {
    if rotation.is_none()
        && let Some((column, rotation)) = convert::two_items(column)
    {
        return Ok((convert::index(&column, "column")?, convert::number(&rotation, "rotation")?));
    }
    Ok((
        convert::index(column, "column")?,
        convert::optional_number(rotation, "rotation")?.unwrap_or(0),
    ))
}

pub fn list_of_moves(
    py: Python<'_>,
    moves: impl Iterator<Item = Move>,
) -> PyResult<Bound<'_, PyList>> {
    let list = PyList::empty(py);
    interrupt::for_each(py, moves, |chosen| list.append(chosen))?;
    Ok(list)
}

/// A new list of the legal moves. Cutting it from a ready one saves making each pair.
pub fn legal_moves<'py>(py: Python<'py>, well: &Well) -> PyResult<Bound<'py, PyList>> {
    if well.cols() > COMMON_COLUMNS {
        return list_of_moves(py, well.legal_moves());
    }
    let rotations = well.rules().piece_length();
    let common = COMMON_MOVES[rotations - 1].get_or_try_init(py, || {
        let every_move = (0..COMMON_COLUMNS * rotations).map(|at| (at / rotations, at % rotations));
        list_of_moves(py, every_move).map(Bound::unbind)
    })?;
    let moves = common.bind(py).get_slice(0, well.cols() * rotations);
    for full in (0..well.cols()).rev().filter(|&col| well.room(col) == 0) {
        moves.del_slice(full * rotations, (full + 1) * rotations)?;
    }
    Ok(moves)
}
