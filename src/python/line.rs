use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use super::convert::{self, Any};
use super::{copying, interrupt};
use crate::columns::Line;
use crate::saved::Saved;

/// A whole line of equal blocks, as BlockManager.find_lines() reports them.
///
/// >>> BlockManager.from_text("aaaa").find_lines()
/// [<Line of 4 'a', horizontal, from (0, 0) to (0, 3)>]
#[pyclass(name = "Line", module = "concentration_columns", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyLine(pub Line);

#[pymethods]
impl PyLine {
    /// The symbol of its blocks.
    #[getter]
    fn symbol(&self) -> char {
        self.0.symbol
    }

    /// "horizontal", "vertical", "diagonal ↘" or "diagonal ↗".
    #[getter]
    fn direction(&self) -> &'static str {
        self.0.direction.name()
    }

    /// Its (row, col) cells from left to right, or from top to bottom if it is vertical.
    #[getter]
    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, interrupt::collect(py, self.0.cells(), |cell| cell.into_pyobject(py))?)
    }

    fn __len__(&self) -> usize {
        self.0.cells().len()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let symbol = convert::repr_of(py, &self.symbol().to_string())?;
        let (first, last) = (self.0.cells().next(), self.0.cells().last());
        let (first, last) = (first.unwrap_or_default(), last.unwrap_or_default());
        let (length, direction) = (self.__len__(), self.direction());
        Ok(format!("<Line of {length} {symbol}, {direction}, from {first:?} to {last:?}>"))
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        copying::reduce(slf, (slf.get().0.to_json(),))
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, saved: &Any<'_>) -> PyResult<Self> {
        Ok(Self(copying::restore(saved)?))
    }
}
