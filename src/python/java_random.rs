use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use super::convert::{self, Any};
use super::{copying, seeds};
use crate::rng::JavaRandom;
use crate::saved::Saved;

/// A generator that gives the same numbers as Java's `new Random(seed)`.
///
/// Pass one to BlockManager as `rng=` to get the pieces of a Java program. Managers that are
/// given the same one share its numbers.
///
/// >>> generator = JavaRandom(1)
/// >>> [generator.next_int(10) for _ in range(5)]
/// [5, 8, 7, 3, 4]
#[pyclass(name = "JavaRandom", module = "concentration_columns", eq)]
#[derive(Clone, PartialEq)]
pub struct PyJavaRandom(pub JavaRandom);

#[pymethods]
impl PyJavaRandom {
    #[new]
    #[pyo3(signature = (seed=None))]
    fn new(seed: Option<&Any<'_>>) -> PyResult<Self> {
        Ok(Self(JavaRandom::new(seeds::seed(seed)?)))
    }

    /// Return a random number from 0 to bound - 1, or with no bound any 32-bit number.
    #[pyo3(signature = (bound=None))]
    fn next_int(slf: &Bound<'_, Self>, bound: Option<&Any<'_>>) -> PyResult<i64> {
        let bound = convert::optional_number(bound, "bound")?;
        let generator = &mut slf.try_borrow_mut()?.0;
        match bound {
            Some(bound) => Ok(generator.next_int(bound)? as i64),
            None => Ok(generator.next_any_int().into()),
        }
    }

    /// The seed that it started from: the one you gave, or a random one.
    #[getter]
    fn seed(&self) -> u64 {
        self.0.seed()
    }

    fn __repr__(&self) -> String {
        let seed = self.seed();
        if self.0 == JavaRandom::new(seed) {
            format!("JavaRandom({seed})")
        } else {
            format!("<JavaRandom in use, from seed {seed}>")
        }
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        copying::reduce(slf, (slf.try_borrow()?.0.to_json(),))
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, saved: &Any<'_>) -> PyResult<Self> {
        Ok(Self(copying::restore(saved)?))
    }
}
