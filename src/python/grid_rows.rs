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
use crate::columns::{Block, BlockManager, Grid, MAX_SYMBOLS, Symbols};

const PLACE_BITS: u32 = 11;
const BLOCK_BITS: usize = MAX_SYMBOLS.ilog2() as usize + 1;

/// The latest rows of boards with these symbols.
struct Rows {
    symbols: Symbols,
    /// One for each kind of block.
    strings: Vec<Py<PyString>>,
    /// A row's key decides its place, where it replaces any earlier row.
    places: Vec<Option<(u64, Py<PyAny>)>>,
}

static KEPT: Mutex<Option<Rows>> = Mutex::new(None);

fn kept() -> MutexGuard<'static, Option<Rows>> {
    KEPT.lock().unwrap_or_else(PoisonError::into_inner)
}

fn grid_tuple(items: Bound<'_, PyTuple>) -> PyResult<Any<'_>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    CLASS
        .import(items.py(), "concentration_columns.bindings.refusals", "GridTuple")?
        .call1((items,))
}

impl Rows {
    fn new(py: Python<'_>, symbols: &Symbols) -> Self {
        let string = |block| PyString::new(py, symbols.symbol(block).encode_utf8(&mut [0; 4]));
        Self {
            symbols: symbols.clone(),
            strings: (0..=symbols.count() as Block).map(|block| string(block).unbind()).collect(),
            places: (0..1 << PLACE_BITS).map(|_| None).collect(),
        }
    }

    #[inline(always)]
    fn get<'py>(&mut self, py: Python<'py>, grid: &Grid, row: usize) -> PyResult<Any<'py>> {
        if grid.cols() * BLOCK_BITS >= 64 {
            return self.make(py, grid, row);
        }
        // The first bit keeps rows of different lengths apart.
        let key = grid.row(row).fold(1_u64, |key, block| key << BLOCK_BITS | u64::from(block));
        let place = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - PLACE_BITS)) as usize;
        match &self.places[place] {
            Some((known, tuple)) if *known == key => Ok(tuple.bind(py).clone()),
            _ => {
                let tuple = self.make(py, grid, row)?;
                self.places[place] = Some((key, tuple.clone().unbind()));
                Ok(tuple)
            }
        }
    }

    fn make<'py>(&self, py: Python<'py>, grid: &Grid, row: usize) -> PyResult<Any<'py>> {
        grid_tuple(PyTuple::new(py, grid.row(row).map(|block| &self.strings[usize::from(block)]))?)
    }
}

pub fn grid<'py>(py: Python<'py>, manager: &BlockManager) -> PyResult<Any<'py>> {
    let (grid, symbols) = (manager.grid(), manager.symbols());
    // Making a row can run any Python code, so the lock is not held meanwhile.
    let recent = kept().take();
    let mut rows =
        recent.filter(|it| it.symbols == *symbols).unwrap_or_else(|| Rows::new(py, symbols));
    // The empty rows above the highest block are all alike, however wide they are.
    let (top, empty_rows) = (rows.get(py, grid, 0)?, grid.rows() - manager.highest());
    let rest = interrupt::collect(py, empty_rows..grid.rows(), |row| rows.get(py, grid, row))?;
    let _earlier = kept().replace(rows);
    let all = (0..grid.rows()).map(|row| row.checked_sub(empty_rows).map_or(&top, |at| &rest[at]));
    grid_tuple(PyTuple::new(py, all)?)
}
