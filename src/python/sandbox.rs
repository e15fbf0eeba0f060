//! The sandbox as Python sees it.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

use super::audit::AuditHook;
use crate::sandbox::{Access, FileRules};

/// The files that this process is to keep, and the ways of holding it to them. None can be undone.
#[pyclass(name = "_Confinement", module = "concentration_columns._engine", frozen)]
pub struct PyConfinement(Arc<FileRules>);

#[pymethods]
impl PyConfinement {
    #[new]
    fn new(readable: Vec<PathBuf>, private: Vec<PathBuf>, writable: Vec<PathBuf>) -> Self {
        let groups =
            [(readable, Access::Read), (private, Access::Private), (writable, Access::Write)];
        let rules = groups
            .into_iter()
            .flat_map(|(paths, access)| paths.into_iter().map(move |path| (path, access)));
        Self(Arc::new(FileRules::new(rules)))
    }

    /// Each real path, and whether it may be read and written. The last to cover a file counts.
    fn rules(&self) -> Vec<(PathBuf, bool, bool)> {
        let described = |(path, access): &(PathBuf, Access)| {
            (path.clone(), *access != Access::Private, *access == Access::Write)
        };
        self.0.rules().iter().map(described).collect()
    }

    /// Has Python refuse. `report` hears of each attempt that the instructor should know of.
    fn audit(&self, py: Python<'_>, report: Py<PyAny>) -> PyResult<()> {
        let hook = Bound::new(py, AuditHook::new(py, self.0.clone(), report)?)?;
        // Python asks each hook for an attribute, which a built-in method lacks most quickly.
        py.import("sys")?.call_method1("addaudithook", (hook.getattr("hear")?,)).map(drop)
    }

    /// Has Linux refuse other files. Raises OSError where it cannot.
    fn landlock(&self) -> PyResult<()> {
        #[cfg(target_os = "linux")]
        return crate::sandbox::landlock::confine(&self.0).map_err(os_error);
        #[allow(unreachable_code)]
        Err(os_error("Landlock needs Linux"))
    }

    /// Has Linux refuse the network and other processes. Raises OSError where it cannot.
    fn seccomp(&self) -> PyResult<()> {
        #[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
        return crate::sandbox::seccomp::confine().map_err(os_error);
        #[allow(unreachable_code)]
        Err(os_error("seccomp needs Linux on x86-64 or arm64"))
    }
}

fn os_error(cause: impl ToString) -> PyErr {
    PyOSError::new_err(cause.to_string())
}
