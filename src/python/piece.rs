use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyIterator, PySlice, PyString, PyTuple, PyType};

use super::convert::{self, Any};
use super::copying;
use crate::columns::{PIECE_LENGTH, Piece};
use crate::error::index;
use crate::saved::Saved;

/// A falling piece of Columns: three symbols, written from top to bottom. It cannot be changed.
///
/// >>> piece = Piece("abc")
/// >>> piece[0], str(piece.rotated())
/// ('a', 'cab')
#[pyclass(name = "Piece", module = "concentration_columns", frozen, eq, hash, sequence)]
#[derive(PartialEq, Hash)]
pub struct PyPiece(pub Piece);

const COMMON_LETTERS: usize = 8;
static COMMON_PIECES: [PyOnceLock<Py<PyPiece>>; COMMON_LETTERS.pow(3)] =
    [const { PyOnceLock::new() }; COMMON_LETTERS.pow(3)];

impl PyPiece {
    /// The piece as an object. Pieces never change, so those of the first few letters are made
    /// once.
    #[inline]
    pub fn shared(py: Python<'_>, piece: Piece) -> PyResult<Py<Self>> {
        let [top, middle, bottom] =
            piece.symbols().map(|symbol| (symbol as usize).wrapping_sub('a' as usize));
        if top.max(middle).max(bottom) >= COMMON_LETTERS {
            return Py::new(py, Self(piece));
        }
        let place = &COMMON_PIECES[(top * COMMON_LETTERS + middle) * COMMON_LETTERS + bottom];
        Ok(place.get_or_try_init(py, || Py::new(py, Self(piece)))?.clone_ref(py))
    }
}

/// A Piece, a string of three symbols, or a list or tuple of them.
#[inline]
pub fn piece(value: &Any<'_>) -> PyResult<Piece> {
    match value.cast_exact::<PyPiece>() {
        Ok(piece) => Ok(piece.get().0),
        Err(_) => {
            let wanted = "a Piece or three symbols, like 'bba'";
            Ok(Piece::from_text(&convert::symbols(value, "a piece", wanted, PIECE_LENGTH)?)?)
        }
    }
}

#[pymethods]
impl PyPiece {
    #[new]
    fn new(symbols: &Any<'_>) -> PyResult<Self> {
        piece(symbols).map(Self)
    }

    /// Return a new piece with the bottom symbol moved to the top, as many `times` as you ask.
    #[pyo3(signature = (times=None), text_signature = "($self, times=1)")]
    fn rotated(&self, times: Option<&Any<'_>>) -> PyResult<Self> {
        let times = convert::optional_number(times, "times")?.unwrap_or(1);
        Ok(Self(self.0.rotated(times.rem_euclid(PIECE_LENGTH as i64) as usize)))
    }

    fn __len__(&self) -> usize {
        PIECE_LENGTH
    }

    fn __getitem__(&self, place: &Any<'_>) -> PyResult<String> {
        if place.is_instance_of::<PySlice>() {
            return PyString::new(place.py(), &self.__str__()).get_item(place)?.extract();
        }
        let place = convert::index(place, "a piece's index")?;
        Ok(self.0.symbols()[index("block", place, PIECE_LENGTH)?].into())
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyTuple::new(py, self.0.symbols())?.try_iter()
    }

    fn __reversed__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyTuple::new(py, self.0.symbols().into_iter().rev())?.try_iter()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __format__<'py>(slf: &Bound<'py, Self>, spec: &Any<'py>) -> PyResult<Any<'py>> {
        slf.str()?.call_method1("__format__", (spec,))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("Piece({})", convert::repr_of(py, &self.__str__())?))
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        copying::reduce(slf, (slf.get().0.to_json(),))
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, saved: &Any<'_>) -> PyResult<Self> {
        Ok(Self(copying::restore(saved)?))
    }
}
