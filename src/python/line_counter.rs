//! The trace function that runs for every line of a student's code, on behalf of `Meter` in
//! `student_code/meter.py`. It is here for speed alone.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI64, AtomicU64, AtomicUsize};
use std::time::Instant;

use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

use super::convert::Any;

const NEVER: u64 = u64::MAX;

/// Counts lines, and calls `attend(frame, event)` only for the events that need it.
///
/// Those are a line past the allowance, any line once it is due, and the watched frame's return.
#[pyclass(name = "_LineCounter", module = "concentration_columns._engine", frozen)]
pub struct PyLineCounter {
    left: AtomicI64,
    watched: AtomicUsize,
    attend: Py<PyAny>,
    started: Instant,
    /// In nanoseconds from `started`.
    due: AtomicU64,
}

impl PyLineCounter {
    fn now(&self) -> u64 {
        self.started.elapsed().as_nanos() as u64
    }

    fn is_due(&self) -> bool {
        let due = self.due.load(Relaxed);
        due != NEVER && self.now() >= due
    }
}

#[pymethods]
impl PyLineCounter {
    #[new]
    fn new(attend: Py<PyAny>) -> Self {
        Self {
            left: 0.into(),
            watched: 0.into(),
            attend,
            started: Instant::now(),
            due: NEVER.into(),
        }
    }

    /// How many more lines may run. It is below 0 once one too many has begun.
    #[getter]
    fn left(&self) -> i64 {
        self.left.load(Relaxed)
    }

    /// Starts the count again.
    fn allow(&self, lines: i64) {
        self.left.store(lines, Relaxed);
    }

    /// Makes it due after so long. Until this is called, it never is.
    fn wake_in(&self, seconds: f64) {
        self.due.store(self.now().saturating_add((seconds * 1e9) as u64), Relaxed);
    }

    /// Watches for this frame's return, in place of any other's.
    fn watch(&self, frame: &Any<'_>) {
        self.watched.store(frame.as_ptr().addr(), Relaxed);
    }

    /// A frame's `f_trace`. Since it returns None, it stays that.
    #[pyo3(signature = (frame, event, _arg, /))]
    fn trace(&self, frame: &Any<'_>, event: &str, _arg: &Any<'_>) -> PyResult<()> {
        let needs_attention = match event {
            "line" | "opcode" => {
                self.allow(self.left() - 1);
                self.left() < 0 || self.is_due()
            }
            "return" => frame.as_ptr().addr() == self.watched.load(Relaxed),
            _ => false,
        };
        if needs_attention {
            self.attend.call1(frame.py(), (frame, event))?;
        }
        Ok(())
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.attend)
    }
}
