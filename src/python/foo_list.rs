use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PySlice, PyString, PyTuple, PyType};

use super::ban::Ban;
use super::convert::{self, Any};
use super::{copying, seeds};
use crate::concentration::FooList;
use crate::saved::Saved;

/// Distinct strings of one length: the images that a board may deal.
///
/// `length` is the length of every string; without it, the first string sets it. The same `seed`
/// makes remove_random_foo choose in the same order. len(), `in`, `for`, foos[i], slices and
/// random.sample all work.
///
/// >>> foos = FooList(["fox", "dog"])
/// >>> foos.add_foo("cow")
/// >>> len(foos), foos.get_foo_length(), "cow" in foos
/// (3, 3, True)
#[pyclass(name = "FooList", module = "concentration_columns", sequence, subclass)]
pub struct PyFooList {
    list: FooList,
    /// A board's record of its images refuses changes, since they would not reach the board.
    read_only: bool,
}

impl PyFooList {
    pub fn read_only(list: FooList) -> Self {
        Self { list, read_only: true }
    }

    fn changeable(&mut self) -> PyResult<&mut FooList> {
        if self.read_only {
            return Err(PyTypeError::new_err(
                "a Board's possible_tile_values cannot be changed: make a list of your own with \
                 copy.copy(board.possible_tile_values)",
            ));
        }
        Ok(&mut self.list)
    }
}

#[pymethods]
impl PyFooList {
    #[new]
    #[pyo3(signature = (foos=None, length=None, seed=None))]
    fn new(
        foos: Option<&Any<'_>>,
        length: Option<&Any<'_>>,
        seed: Option<&Any<'_>>,
    ) -> PyResult<Self> {
        Ban::FooList.check()?;
        let foos = foos.map(|foos| convert::images(foos, "foos")).transpose()?.unwrap_or_default();
        let length = convert::optional_number(length, "length")?;
        Ok(Self { list: FooList::new(&foos, length, seeds::seed(seed)?)?, read_only: false })
    }

    /// Return True if the string `foo` is in the list.
    #[allow(clippy::disallowed_names)]
    fn found(&self, foo: &Any<'_>) -> PyResult<bool> {
        Ok(self.list.found(&convert::text(foo, "foo")?))
    }

    /// Add the string `foo` at the end.
    ///
    /// Raises ValueError if it is already in the list or has the wrong length.
    #[allow(clippy::disallowed_names)]
    fn add_foo(&mut self, foo: &Any<'_>) -> PyResult<()> {
        Ok(self.changeable()?.add_foo(&convert::text(foo, "foo")?)?)
    }

    /// Take a random string out of the list and return it. The last string moves into its
    /// place.
    ///
    /// Raises IndexError if the list is empty.
    fn remove_random_foo(&mut self) -> PyResult<String> {
        Ok(self.changeable()?.remove_random_foo()?)
    }

    /// Return how many characters each string has. For how many strings there are, use len().
    fn get_foo_length(&self) -> usize {
        self.list.foo_length()
    }

    /// The seed of remove_random_foo: the one you gave, or a random one.
    #[getter]
    fn seed(&self) -> u64 {
        self.list.seed()
    }

    fn __len__(&self) -> usize {
        self.list.len()
    }

    fn __contains__(&self, item: &Any<'_>) -> bool {
        item.cast::<PyString>()
            .is_ok_and(|item| item.to_str().is_ok_and(|item| self.list.found(item)))
    }

    fn __getitem__<'py>(&self, index: &Any<'py>) -> PyResult<Any<'py>> {
        if index.is_instance_of::<PySlice>() {
            return PyList::new(index.py(), self.list.iter())?.as_any().get_item(index);
        }
        Ok(PyString::new(index.py(), self.list.get(convert::index(index, "a FooList's index")?)?)
            .into_any())
    }

    fn __setitem__(&self, _index: &Any<'_>, _foo: &Any<'_>) -> PyResult<()> {
        Err(PyTypeError::new_err(
            "a FooList cannot be rearranged or shuffled: copy its strings with list(...) first, \
             or take them with remove_random_foo()",
        ))
    }

    fn __delitem__(&self, _index: &Any<'_>) -> PyResult<()> {
        Err(PyTypeError::new_err("a string leaves a FooList only by remove_random_foo()"))
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyList::new(py, self.list.iter())?.try_iter()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.list == other.list
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        const MOST_SHOWN: usize = 100;
        let shown = PyList::new(py, self.list.iter().take(MOST_SHOWN))?.repr()?;
        if self.list.len() <= MOST_SHOWN {
            return Ok(format!("FooList({shown})"));
        }
        Ok(format!("<FooList of {} strings, starting {shown}>", self.list.len()))
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let saved = slf.try_borrow()?.list.to_json();
        copying::reduce(slf, (saved,))
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, saved: &Any<'_>) -> PyResult<Self> {
        Ban::FooList.check()?;
        Ok(Self { list: copying::restore(saved)?, read_only: false })
    }
}
