//! pickle, copy and deepcopy. Each class stores its versioned JSON and has a `_restore` to read it.
//!
//! These run Python code, which lets other threads in. So a caller must hold no borrow meanwhile.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple, PyType};
use pyo3::{PyClass, intern};

use super::convert::{Any, text};
use crate::saved::Saved;

/// The answer to `__reduce__`: call `_restore` with `arguments`, then put back a subclass's own
/// attributes.
pub fn reduce<'py>(
    object: &Any<'py>,
    arguments: impl IntoPyObject<'py, Target = PyTuple>,
) -> PyResult<Bound<'py, PyTuple>> {
    let py = object.py();
    let restore = object.get_type().getattr(intern!(py, "_restore"))?;
    let (attributes, slots) = own_attributes(object)?;
    if slots.is_empty() {
        return (restore, arguments, attributes).into_pyobject(py);
    }
    (restore, arguments, (attributes, slots)).into_pyobject(py)
}

pub fn copy_own_attributes(from: &Any<'_>, to: &Any<'_>) -> PyResult<()> {
    let (attributes, slots) = own_attributes(from)?;
    if let Some(attributes) = attributes {
        to.getattr("__dict__")?.call_method1("update", (attributes,))?;
    }
    slots.iter().try_for_each(|(name, value)| to.setattr(name.cast_into::<PyString>()?, value))
}

/// What a subclass keeps in `__dict__`, and in `__slots__`.
fn own_attributes<'py>(object: &Any<'py>) -> PyResult<(Option<Any<'py>>, Bound<'py, PyDict>)> {
    let py = object.py();
    let slots = PyDict::new(py);
    for name in
        py.import("copyreg")?.call_method1("_slotnames", (object.get_type(),))?.try_iter()?
    {
        let name: String = name?.extract()?;
        if let Some(value) = object.getattr_opt(&name)? {
            slots.set_item(name, value)?;
        }
    }
    Ok((object.getattr_opt(intern!(py, "__dict__"))?, slots))
}

pub fn restore<T: Saved>(saved: &Any<'_>) -> PyResult<T> {
    Ok(T::from_json(&text(saved, &format!("a saved {}", T::FORMAT))?)?)
}

/// An object of `class`, which is `T` or a subclass, whose `__init__` has not run.
pub fn blank<'py, T: PyClass>(class: &Bound<'py, PyType>) -> PyResult<Bound<'py, T>> {
    let py = class.py();
    Ok(py.get_type::<T>().call_method1(intern!(py, "__new__"), (class,))?.cast_into()?)
}

const FILES: &str = "concentration_columns.bindings.game_files";

pub fn save(saved: &str, path: &Any<'_>) -> PyResult<()> {
    path.py().import(FILES)?.call_method1("write", (path, saved)).map(drop)
}

pub fn load<T: Saved>(path: &Any<'_>) -> PyResult<T> {
    restore(&path.py().import(FILES)?.call_method1("read", (path,))?)
}
