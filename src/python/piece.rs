use std::fmt;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyIterator, PySlice, PyString, PyTuple, PyType};

use super::convert::{self, Any};
use super::{copying, rules};
use crate::Error;
use crate::columns::{Direction, Piece, Rules};
use crate::error::index;
use crate::saved::Saved;
use crate::wording::a_piece_of;

/// A falling piece of Columns: three symbols, written from top to bottom. It cannot be changed.
///
/// For a piece of another length, give the `rules` that allow it.
///
/// >>> piece = Piece("abc")
/// >>> piece[0], str(piece.rotated())
/// ('a', 'cab')
#[pyclass(name = "Piece", module = "concentration_columns", frozen, eq, hash, sequence, subclass)]
#[derive(PartialEq, Hash)]
pub struct PyPiece(pub Piece);

const COMMON_LETTERS: usize = 8;
static COMMON_PIECES: [PyOnceLock<Py<PyPiece>>; COMMON_LETTERS.pow(3)] =
    [const { PyOnceLock::new() }; COMMON_LETTERS.pow(3)];

impl PyPiece {
    /// The piece as an object. Pieces never change, so those of the first few letters are made
    /// once.
    #[inline(always)]
    pub fn shared(py: Python<'_>, piece: Piece) -> PyResult<Py<Self>> {
        let [top, middle, bottom] = *piece else { return Py::new(py, Self(piece)) };
        let [top, middle, bottom] =
            [top, middle, bottom].map(|symbol| (symbol as usize).wrapping_sub('a' as usize));
        if top.max(middle).max(bottom) >= COMMON_LETTERS {
            return Py::new(py, Self(piece));
        }
        let place = &COMMON_PIECES[(top * COMMON_LETTERS + middle) * COMMON_LETTERS + bottom];
        Ok(place.get_or_try_init(py, || Py::new(py, Self(piece)))?.clone_ref(py))
    }
}

/// A Piece, a string of symbols, or a list or tuple of them. Only text needs to ask for `rules`.
#[inline(always)]
pub fn piece(value: &Any<'_>, rules: impl FnOnce() -> PyResult<Rules>) -> PyResult<Piece> {
    match value.cast_exact::<PyPiece>() {
        Ok(piece) => Ok(piece.get().0),
        Err(_) => written_piece(value, rules()?),
    }
}

fn written_piece(value: &Any<'_>, rules: Rules) -> PyResult<Piece> {
    if value.is_instance_of::<PyString>() {
        return Ok(Piece::from_text(&convert::text(value, "a piece")?, rules)?);
    }
    let wanted = Wanted(rules);
    Ok(Piece::from_text(&convert::symbols(value, "a piece", wanted, rules.piece_length())?, rules)?)
}

/// What a piece must be, put into words only if a message needs it.
#[derive(Clone, Copy)]
struct Wanted(Rules);

impl fmt::Display for Wanted {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "a Piece or {}", a_piece_of(self.0.piece_length()))
    }
}

/// The classic rules, but for the length of a piece.
fn rules_for(length: usize) -> Result<Rules, Error> {
    Rules::new(Rules::CLASSIC.line_length() as i64, length as i64, &Direction::ALL)
}

/// Adds to a refusal of `symbols` the rules under which they would be a piece, if there are any.
#[cold]
fn advise_rules(symbols: &Any<'_>, error: PyErr) -> PyErr {
    match symbols.len().ok().and_then(|length| rules_for(length).ok()) {
        Some(rules) if piece(symbols, || Ok(rules)).is_ok() => PyValueError::new_err(format!(
            "{}. For pieces of another length, add rules=cc.Rules(piece_length={})",
            error.value(symbols.py()),
            rules.piece_length()
        )),
        _ => error,
    }
}

#[pymethods]
impl PyPiece {
    #[new]
    #[pyo3(signature = (symbols, *, rules=None))]
    fn new(symbols: &Any<'_>, rules: Option<&Any<'_>>) -> PyResult<Self> {
        let (given, rules) = (rules.is_some(), rules::rules(rules)?);
        let piece = piece(symbols, || Ok(rules))
            .map_err(|error| if given { error } else { advise_rules(symbols, error) })?;
        // A Piece is copied as it is, unless it breaks rules that were given.
        Ok(Self(if given { Piece::from_text(&piece.to_string(), rules)? } else { piece }))
    }

    /// Return a new piece with the bottom symbol moved to the top, as many `times` as you ask.
    #[pyo3(signature = (times=None), text_signature = "($self, times=1)")]
    fn rotated(&self, times: Option<&Any<'_>>) -> PyResult<Self> {
        let times = convert::optional_number(times, "times")?.unwrap_or(1);
        Ok(Self(self.0.rotated(times.rem_euclid(self.0.len() as i64) as usize)))
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn __getitem__(&self, place: &Any<'_>) -> PyResult<String> {
        if place.is_instance_of::<PySlice>() {
            return PyString::new(place.py(), &self.__str__()).get_item(place)?.extract();
        }
        let place = convert::index(place, "a piece's index")?;
        Ok(self.0[index("block", place, self.0.len())?].into())
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyTuple::new(py, self.0.iter())?.try_iter()
    }

    fn __reversed__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyTuple::new(py, self.0.iter().rev())?.try_iter()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __format__<'py>(slf: &Bound<'py, Self>, spec: &Any<'py>) -> PyResult<Any<'py>> {
        slf.str()?.call_method1("__format__", (spec,))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let rules = rules::as_last_argument(rules_for(self.0.len())?);
        Ok(format!("Piece({}{rules})", convert::repr_of(py, &self.__str__())?))
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        copying::reduce(slf, (slf.get().0.to_json(),))
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, saved: &Any<'_>) -> PyResult<Self> {
        Ok(Self(copying::restore(saved)?))
    }
}
