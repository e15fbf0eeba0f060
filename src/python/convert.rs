//! Python arguments as Rust values, with errors that a beginner can act on.
//!
//! Converting can run the caller's own Python code, such as a generator that reads the board. So
//! methods convert everything first, and only then borrow the object that they change.

use std::fmt::Display;

use pyo3::exceptions::{PyIndexError, PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFrozenSet, PyInt, PySet, PyString, PyTuple};
use pyo3::{PyTypeInfo, intern};

use super::interrupt;
use crate::concentration::{MAX_IMAGES, Position};
use crate::memory::room_for;
use crate::wording::count;

pub type Any<'py> = Bound<'py, PyAny>;

/// A value as a message shows it: its repr, cut short, or its type if the repr is no help.
pub fn describe(value: &Any<'_>) -> String {
    const LONGEST: usize = 60;
    let long_collection = value.len().is_ok_and(|length| length > 1000);
    match (!long_collection).then(|| value.repr().ok()).flatten().map(|repr| repr.to_string()) {
        Some(repr) if repr.chars().count() <= LONGEST => repr,
        Some(repr) => repr.chars().take(LONGEST).chain("...".chars()).collect(),
        None => match value.get_type().name() {
            Ok(name) => format!("this {name}"),
            Err(_) => "this value".to_owned(),
        },
    }
}

#[cold]
pub fn wrong_type(name: &str, wanted: impl Display, value: &Any<'_>) -> PyErr {
    if value.is_callable()
        && let Ok(function) = value.getattr("__name__")
    {
        let advice = format!("to use what it gives, call it, like {function}(...)");
        return PyTypeError::new_err(format!(
            "{name} must be {wanted}, not {function} itself: {advice}"
        ));
    }
    let hint = if value.is_instance_of::<PyString>() { "the string " } else { "" };
    PyTypeError::new_err(format!("{name} must be {wanted}, not {hint}{}", describe(value)))
}

/// Any int, NumPy's included. True and False are refused: they are nearly always a slip.
pub fn any_int<'py>(value: &Any<'py>, name: &str) -> PyResult<Bound<'py, PyInt>> {
    let py = value.py();
    if let Ok(int) = value.cast_exact::<PyInt>() {
        return Ok(int.clone());
    }
    if !value.is_instance_of::<PyBool>() {
        match py.import(intern!(py, "operator"))?.call_method1(intern!(py, "index"), (value,)) {
            Ok(int) => return Ok(int.cast_into()?),
            Err(error) if !error.is_instance_of::<PyTypeError>(py) => return Err(error),
            Err(_) => {}
        }
    }
    Err(wrong_type(name, "a whole number (an int)", value))
}

#[inline]
fn int_or<TooBig: PyTypeInfo>(value: &Any<'_>, name: &str) -> PyResult<i64> {
    let py = value.py();
    match value.extract::<i64>() {
        Ok(number) if !value.is_exact_instance_of::<PyBool>() => Ok(number),
        Err(error) if error.is_instance_of::<PyOverflowError>(py) => Err(PyErr::new::<TooBig, _>(
            format!("{name} cannot be {}: that is far out of range", describe(value)),
        )),
        Err(error) if !error.is_instance_of::<PyTypeError>(py) => Err(error),
        _ => Err(wrong_type(name, "a whole number (an int)", value)),
    }
}

/// A size or a count. The engine checks its range.
#[inline]
pub fn number(value: &Any<'_>, name: &str) -> PyResult<i64> {
    int_or::<PyValueError>(value, name)
}

pub fn optional_number(value: Option<&Any<'_>>, name: &str) -> PyResult<Option<i64>> {
    value.map(|value| number(value, name)).transpose()
}

/// A place in a row of things. The engine checks its range.
#[inline]
pub fn index(value: &Any<'_>, name: &str) -> PyResult<i64> {
    int_or::<PyIndexError>(value, name)
}

/// The two items of a tuple, a list or an array of two.
pub fn two_items<'py>(value: &Any<'py>) -> Option<(Any<'py>, Any<'py>)> {
    // Asking an int for its length would make an exception, which is slow.
    if value.is_exact_instance_of::<PyInt>() {
        return None;
    }
    if let Ok(pair) = value.cast_exact::<PyTuple>()
        && pair.len() == 2
    {
        return Some((pair.get_item(0).ok()?, pair.get_item(1).ok()?));
    }
    let unsuitable = is_text(value) || value.is_instance_of::<PyDict>();
    if unsuitable || value.len().ok()? != 2 {
        return None;
    }
    Some((value.get_item(0).ok()?, value.get_item(1).ok()?))
}

pub fn cell(value: &Any<'_>) -> PyResult<(i64, i64)> {
    let (row, col) =
        two_items(value).ok_or_else(|| wrong_type("a cell", "a (row, col) pair", value))?;
    Ok((index(&row, "row")?, index(&col, "col")?))
}

/// Any collection of cells, for a board of `size` cells.
pub fn cells(value: &Any<'_>, size: usize) -> PyResult<Vec<(i64, i64)>> {
    // A block can be in four lines, and a caller may list it once for each.
    let (wanted, most) = ("a set or list of (row, col) pairs", (4 * size).max(1 << 16));
    items(value, "cells", wanted, most, |item| {
        if two_items(item).is_none() && cell(value).is_ok() {
            return Err(wrong_type("cells", "a list of pairs, like [(5, 0)]", value));
        }
        cell(item)
    })
}

#[inline]
pub fn position(value: &Any<'_>) -> PyResult<Position> {
    if !value.is_instance_of::<PyInt>() {
        if two_items(value).is_some() {
            return Ok(cell(value)?.into());
        }
        if !value.hasattr(intern!(value.py(), "__index__"))? {
            return Err(wrong_type("a position", "a whole number or a (row, col) pair", value));
        }
    }
    Ok(index(value, "a position")?.into())
}

/// Refuses `extra` arguments to a method of positions, which are nearly always a row and a column.
#[inline]
pub fn no_loose_cells(
    method: &str,
    positions: &[&Any<'_>],
    extra: &Bound<'_, PyTuple>,
) -> PyResult<()> {
    if extra.is_empty() {
        return Ok(());
    }
    let given = positions.iter().map(|&value| value.clone()).chain(extra);
    let mut words = Vec::from_iter(given.map(|value| describe(&value)));
    if words.len() != 2 * positions.len() || two_items(positions[0]).is_some() {
        words = ["row", "col"].repeat(positions.len()).into_iter().map(String::from).collect();
    }
    let cells = Vec::from_iter(words.chunks(2).map(|cell| format!("({})", cell.join(", "))));
    Err(PyTypeError::new_err(format!(
        "{method} takes {}, not {}. A row and a column need brackets of their own: write \
         {method}({})",
        count(positions.len(), "position"),
        positions.len() + extra.len(),
        cells.join(", ")
    )))
}

pub fn text(value: &Any<'_>, name: &str) -> PyResult<PyBackedStr> {
    let string = value.cast::<PyString>().map_err(|_| wrong_type(name, "a string", value))?;
    string.clone().try_into().map_err(|_| {
        let shown = describe(value);
        PyValueError::new_err(format!("{name} cannot be {shown}: it has half of a character"))
    })
}

fn is_text(value: &Any<'_>) -> bool {
    value.is_instance_of::<PyString>() || value.is_instance_of::<PyBytes>()
}

/// The converted items of any collection. More than `most` are refused, so an endless one ends.
pub fn items<'py, T>(
    value: &Any<'py>,
    name: &str,
    wanted: impl Display,
    most: usize,
    mut convert: impl FnMut(&Any<'py>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    let too_many = || PyValueError::new_err(format!("{name} can have at most {most} items"));
    let iterator = match value.try_iter() {
        Ok(iterator) if !is_text(value) => iterator,
        Err(error) if !error.is_instance_of::<PyTypeError>(value.py()) => return Err(error),
        _ => return Err(wrong_type(name, wanted, value)),
    };
    if value.len().is_ok_and(|length| length > most) {
        return Err(too_many());
    }
    interrupt::collect(value.py(), (0..=most).zip(iterator), |(count, item)| {
        if count == most { Err(too_many()) } else { convert(&item?) }
    })
}

/// Symbols in order, from a string or from a list of single characters.
pub fn symbols(value: &Any<'_>, name: &str, wanted: impl Display, most: usize) -> PyResult<String> {
    if value.is_instance_of::<PyString>() {
        return Ok(text(value, name)?.to_string());
    }
    if is_set(value) || value.is_instance_of::<PyDict>() {
        return Err(wrong_type(name, wanted, value));
    }
    let symbols = items(value, name, wanted, most, |item| {
        text(item, "each symbol")?.parse::<char>().map_err(|_| {
            PyValueError::new_err(format!("a symbol is one character, not {}", describe(item)))
        })
    })?;
    Ok(String::from_iter(symbols))
}

fn is_set(value: &Any<'_>) -> bool {
    value.is_instance_of::<PySet>() || value.is_instance_of::<PyFrozenSet>()
}

pub fn images(value: &Any<'_>, name: &str) -> PyResult<Vec<PyBackedStr>> {
    const BYTES_AN_IMAGE: usize = 192;
    let wanted = "a list of strings, like ['fox', 'dog']";
    room_for(value.len().unwrap_or(0).min(MAX_IMAGES), BYTES_AN_IMAGE)?;
    let mut images = items(value, name, wanted, MAX_IMAGES, |image| text(image, "each image"))?;
    // A set's order changes from run to run, and a seed must always deal the same board.
    if is_set(value) {
        images.sort_unstable();
    }
    Ok(images)
}

/// A string as Python's repr would write it.
pub fn repr_of(py: Python<'_>, text: &str) -> PyResult<String> {
    Ok(PyString::new(py, text).repr()?.to_string())
}
