//! The trace functions that run for every call and line of a student's code, on behalf of `Meter`
//! in `student_code/meter.py`. They are here for speed alone.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI64, AtomicU64, AtomicUsize};
use std::time::Instant;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use pyo3::{PyTraverseError, PyVisit, intern};

use super::convert::Any;

const NEVER: u64 = u64::MAX;

/// Counts lines, and calls `attend(frame, event)` only for the events that need it.
///
/// Those are a line past the allowance, any line once it is due, the watched frame's return, and
/// a call that `tracers` does not settle. That holds each `f_trace` by the id of the frame's globals,
/// or else of its code. Reading the code is slow in the sandbox, because it is an audit event.
#[pyclass(name = "_LineCounter", module = "concentration_columns._engine", frozen)]
pub struct PyLineCounter {
    left: AtomicI64,
    watched: AtomicUsize,
    attend: Py<PyAny>,
    tracers: Py<PyDict>,
    started: Instant,
    /// In nanoseconds from `started`.
    due: AtomicU64,
}

fn id(object: &Any<'_>) -> usize {
    object.as_ptr().addr()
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
    fn new(attend: Py<PyAny>, tracers: Py<PyDict>) -> Self {
        Self {
            left: 0.into(),
            watched: 0.into(),
            attend,
            tracers,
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
    #[pyo3(signature = (frame))]
    fn watch(&self, frame: Option<&Any<'_>>) {
        self.watched.store(frame.map_or(0, id), Relaxed);
    }

    /// The function for `sys.settrace`. While no frame is watched, it settles only untraced code.
    #[pyo3(signature = (frame, event, _arg, /))]
    fn on_call<'py>(
        &self,
        frame: &Any<'py>,
        event: &Any<'py>,
        _arg: &Any<'py>,
    ) -> PyResult<Any<'py>> {
        let py = frame.py();
        let tracer_by = |name| self.tracers.bind(py).get_item(id(&frame.getattr(name)?));
        let known = match tracer_by(intern!(py, "f_globals"))? {
            None => tracer_by(intern!(py, "f_code"))?,
            known => known,
        };
        match known {
            Some(tracer) if tracer.is_none() || self.watched.load(Relaxed) != 0 => Ok(tracer),
            _ => self.attend.bind(py).call1((frame, event)),
        }
    }

    /// A frame's `f_trace`. Since it returns None, it stays that.
    #[pyo3(signature = (frame, event, _arg, /))]
    fn on_line(&self, frame: &Any<'_>, event: &str, _arg: &Any<'_>) -> PyResult<()> {
        let needs_attention = match event {
            "line" | "opcode" => {
                self.allow(self.left() - 1);
                self.left() < 0 || self.is_due()
            }
            "return" => id(frame) == self.watched.load(Relaxed),
            _ => false,
        };
        if needs_attention {
            self.attend.call1(frame.py(), (frame, event))?;
        }
        Ok(())
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.attend)?;
        visit.call(&self.tracers)
    }
}
