//! Letting Ctrl-C into long calls.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::columns::{FastManager, Grid};
use crate::memory::room_for;

/// On a smaller board a whole cascade is over before anyone could press Ctrl-C.
const CELLS_WORTH_INTERRUPTING: usize = 1 << 12;
const BYTES_WORTH_A_THREAD: usize = 1 << 20;
const ITEMS_BETWEEN_CHECKS: usize = 1 << 14;
const USUAL_MOST_ITEMS: usize = 32;
const BYTES_AN_ITEM: usize = 256;

/// Raises KeyboardInterrupt if Ctrl-C was pressed.
pub fn check(py: Python<'_>) -> PyResult<()> {
    // Jupyter on Windows interrupts from another thread, which needs a moment with the GIL.
    py.detach(|| ());
    py.check_signals()
}

/// Calls `action` on each item, and now and then checks for Ctrl-C and for room for more.
pub fn for_each<T>(
    py: Python<'_>,
    items: impl IntoIterator<Item = T>,
    mut action: impl FnMut(T) -> PyResult<()>,
) -> PyResult<()> {
    items.into_iter().enumerate().try_for_each(|(done, item)| {
        if (done + 1).is_multiple_of(ITEMS_BETWEEN_CHECKS) {
            check(py)?;
            room_for(ITEMS_BETWEEN_CHECKS, BYTES_AN_ITEM)?;
        }
        action(item)
    })
}

/// The converted items, with checks for Ctrl-C along the way.
pub fn collect<T, U>(
    py: Python<'_>,
    items: impl IntoIterator<Item = T>,
    mut convert: impl FnMut(T) -> PyResult<U>,
) -> PyResult<Vec<U>> {
    let items = items.into_iter();
    let mut converted = Vec::with_capacity(items.size_hint().0.min(USUAL_MOST_ITEMS));
    for_each(py, items, |item| convert(item).map(|value| converted.push(value)))?;
    Ok(converted)
}

/// Whether to check for Ctrl-C between the rounds of a cascade on this grid.
#[inline]
pub fn worth_checking(grid: &Grid) -> bool {
    grid.rows() * grid.cols() >= CELLS_WORTH_INTERRUPTING
}

/// Runs a cascade that Ctrl-C stops between two rounds, and lists the blocks removed in each.
#[inline]
pub fn cascade<'py>(py: Python<'py>, manager: &mut FastManager) -> PyResult<Bound<'py, PyList>> {
    let rounds = PyList::empty(py);
    while let Some(removed) = manager.play_round() {
        rounds.append(removed)?;
        if worth_checking(manager.grid()) {
            check(py)?;
        }
    }
    Ok(rounds)
}

/// Runs `job`, which reads `bytes` of input and changes nothing. On Ctrl-C it is left to finish unseen.
pub fn abandonable<T: Send + 'static>(
    py: Python<'_>,
    bytes: usize,
    job: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    // A browser has neither threads nor Ctrl-C.
    if bytes < BYTES_WORTH_A_THREAD || cfg!(target_family = "wasm") {
        return Ok(job());
    }
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || sender.send(job()))?;
    py.detach(move || {
        loop {
            match receiver.recv_timeout(Duration::from_millis(50)) {
                Ok(result) => return Ok(result),
                Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())?,
                Err(lost) => return Err(PyRuntimeError::new_err(lost.to_string())),
            }
        }
    })
}
