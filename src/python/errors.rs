//! The one place where the engine's refusals become Python exceptions.

use pyo3::exceptions::{PyIndexError, PyMemoryError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::{PyErrArguments, create_exception};

use crate::Error;

create_exception!(
    concentration_columns,
    IllegalMoveError,
    PyValueError,
    "The rules do not allow this move. Nothing was changed."
);
create_exception!(
    concentration_columns,
    ColumnFullError,
    IllegalMoveError,
    "The piece does not fit in that column. Nothing was changed."
);

/// Takes no memory until Python reads it, when the call has given its own back.
struct LateMessage;

impl PyErrArguments for LateMessage {
    fn arguments(self, py: Python<'_>) -> Py<PyAny> {
        Error::OutOfMemory.to_string().arguments(py)
    }
}

impl From<Error> for PyErr {
    #[cold]
    fn from(error: Error) -> Self {
        if error == Error::OutOfMemory {
            return PyMemoryError::new_err(LateMessage);
        }
        let message = error.to_string();
        match error {
            Error::OffBoard { .. }
            | Error::CellOffBoard { .. }
            | Error::NoItems(_)
            | Error::EmptyFooList => PyIndexError::new_err(message),
            Error::ColumnFull { .. } | Error::BoardTooShort { .. } | Error::NoRoom(_) => {
                ColumnFullError::new_err(message)
            }
            Error::AlreadyFaceUp(_)
            | Error::SameTile(_)
            | Error::FaceDown(_)
            | Error::GameOver
            | Error::NothingToUndo
            | Error::BadRotation { .. }
            | Error::AlreadyMatched(_) => IllegalMoveError::new_err(message),
            _ => PyValueError::new_err(message),
        }
    }
}

/// For an object of a subclass whose `__init__` has not called ours.
#[cold]
pub fn not_set_up(class: &str, arguments: &str) -> PyErr {
    PyTypeError::new_err(format!(
        "this {class} has not been set up: your __init__ must call super().__init__({arguments}) \
         before it uses the board"
    ))
}
