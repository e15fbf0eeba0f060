//! A board as Python's tuple of rows.
//!
//! A row is slow to make and cannot be changed, and a bot reads many boards that differ in only a
//! few rows. So narrow rows are kept for a while, and boards share them.

use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyString, PyTuple, PyType};

use super::convert::Any;
use super::interrupt;
use crate::columns::{BlockManager, MAX_SYMBOLS};

const PLACE_BITS: u32 = 11;
const ASCII_BITS: usize = 7;

/// A row's key decides its place, where it replaces any earlier row.
type Kept = Vec<Option<(u64, Py<PyAny>)>>;
static KEPT: Mutex<Kept> = Mutex::new(Vec::new());

fn kept() -> MutexGuard<'static, Kept> {
    KEPT.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The row's symbols as one number, if they fit.
#[inline]
fn key(manager: &BlockManager, row: usize) -> Option<u64> {
    let cols = Some(manager.grid().cols()).filter(|cols| cols * ASCII_BITS <= 64)?;
    let mut symbols = (0..cols).map(|col| manager.symbol_at((row, col)));
    symbols
        .try_fold(0, |key, symbol| symbol.is_ascii().then_some(key << ASCII_BITS | symbol as u64))
}

pub fn grid<'py>(py: Python<'py>, manager: &BlockManager) -> PyResult<Any<'py>> {
    static GRID_TUPLE: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let grid_tuple =
        GRID_TUPLE.import(py, "concentration_columns.bindings.refusals", "GridTuple")?;
    let (rows, cols) = (manager.grid().rows(), manager.grid().cols());
    // One string for each kind of block, made when it is first needed.
    let mut strings = [const { None }; MAX_SYMBOLS + 1];
    let mut make = |row| {
        let cells = (0..cols).map(|col| {
            let block = manager.grid().get((row, col));
            let text =
                || PyString::new(py, manager.symbols().symbol(block).encode_utf8(&mut [0; 4]));
            strings[usize::from(block)].get_or_insert_with(text).clone()
        });
        grid_tuple.call1((PyTuple::new(py, cells)?,))
    };

    // Making a row can run any Python code, so the lock is not held meanwhile.
    let mut recent = std::mem::take(&mut *kept());
    recent.resize_with(1 << PLACE_BITS, || None);
    let mut row = |row| {
        let Some(key) = key(manager, row) else { return make(row) };
        let place = key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - PLACE_BITS);
        match &mut recent[place as usize] {
            Some((known, tuple)) if *known == key => Ok(tuple.bind(py).clone()),
            other => make(row).inspect(|tuple| *other = Some((key, tuple.clone().unbind()))),
        }
    };
    // The empty rows above the highest block are all alike, however wide they are.
    let (top, empty_rows) = (row(0)?, rows - manager.highest());
    let all =
        interrupt::collect(
            py,
            0..rows,
            |at| if at < empty_rows { Ok(top.clone()) } else { row(at) },
        )?;
    std::mem::swap(&mut *kept(), &mut recent);
    grid_tuple.call1((PyTuple::new(py, all)?,))
}
