//! The audit hook with which Python itself refuses what the sandbox does not allow.
//!
//! It is in Rust so that no Python code can patch it, and because it hears of every call.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use pyo3::create_exception;
use pyo3::exceptions::PyPermissionError;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyTuple};

use super::convert::Any;
use crate::sandbox::{Access, FileRules};

create_exception!(
    concentration_columns._engine,
    _Refused,
    PyPermissionError,
    "The sandbox does not allow this. `attempt` completes \"The code tried to ...\"."
);

struct Refusal {
    attempt: String,
    /// Not so when it only looks for a file, as libraries often do.
    is_reported: bool,
}

type Verdict = PyResult<Option<Refusal>>;

fn refuse(attempt: impl ToString) -> Verdict {
    Ok(Some(Refusal { attempt: attempt.to_string(), is_reported: true }))
}

#[pyclass(frozen)]
pub struct AuditHook {
    files: Arc<FileRules>,
    report: Py<PyAny>,
    // Kept from before any student's code could replace them.
    current_frame: Py<PyAny>,
    decode_path: Py<PyAny>,
    null_device: PathBuf,
    changing_flags: i64,
    /// From then on a relative path may start at that folder, and Python does not say so.
    has_opened_a_folder: AtomicBool,
}

#[pymethods]
impl AuditHook {
    #[pyo3(signature = (event, args, /))]
    fn hear(&self, event: &str, args: &Bound<'_, PyTuple>) -> PyResult<()> {
        let py = args.py();
        let Some(Refusal { attempt, is_reported }) = self.judge(event, args)? else {
            return Ok(());
        };
        if is_reported && !self.is_importing_a_library(py)? {
            self.report.call1(py, (&attempt,))?;
        }
        let message = format!("code that is being graded may not {attempt}");
        let error = _Refused::new_err((13, message)); // EACCES, on every system
        error.value(py).setattr("attempt", attempt)?;
        Err(error)
    }
}

impl AuditHook {
    pub fn new(py: Python<'_>, files: Arc<FileRules>, report: Py<PyAny>) -> PyResult<Self> {
        let os = py.import("os")?;
        let mut changing_flags = 0;
        for name in ["O_WRONLY", "O_RDWR", "O_APPEND", "O_CREAT", "O_TRUNC", "O_TEMPORARY"] {
            changing_flags |= os.getattr_opt(name)?.map_or(Ok(0), |flag| flag.extract::<i64>())?;
        }
        Ok(Self {
            files,
            report,
            current_frame: py.import("sys")?.getattr("_getframe")?.unbind(),
            decode_path: py.import("codecs")?.getattr("decode")?.unbind(),
            null_device: os.getattr("devnull")?.extract()?,
            changing_flags,
            has_opened_a_folder: false.into(),
        })
    }

    fn judge(&self, event: &str, args: &Bound<'_, PyTuple>) -> Verdict {
        let (py, arg) = (args.py(), |at| args.get_item(at));
        match event {
            "open" => self.opening(&arg(0)?, &arg(1)?, arg(2)?.extract()?),
            "os.listdir" | "os.scandir" => self.reading(&arg(0)?),
            "os.mkdir" if self.path(&arg(0)?)?.is_some_and(|path| path.exists()) => Ok(None),
            "os.truncate" if arg(0)?.is_instance_of::<PyInt>() => Ok(None),
            "os.mkdir" | "os.remove" | "os.rmdir" | "os.truncate" | "os.chmod" | "os.chown"
            | "os.chflags" | "os.utime" | "os.setxattr" | "os.removexattr"
            | "_winapi.CreateFile" => self.changing(&arg(0)?),
            "os.rename" | "os.link" => Ok(self.changing(&arg(0)?)?.or(self.changing(&arg(1)?)?)),
            "_winapi.CopyFile2" => Ok(self.reading(&arg(0)?)?.or(self.changing(&arg(1)?)?)),
            "os.symlink" | "_winapi.CreateJunction" => refuse(format!("link to {}", arg(0)?)),
            "sqlite3.connect" => match self.path(&arg(0)?)?.as_deref().and_then(Path::to_str) {
                Some("" | ":memory:") => Ok(None),
                Some(address) if address.starts_with("file:") => refuse(format!("open {address}")),
                _ => self.changing(&arg(0)?),
            },
            "winreg.CreateKey" | "winreg.DeleteKey" | "winreg.SetValue" | "winreg.DeleteValue"
            | "winreg.LoadKey" | "winreg.SaveKey" => refuse("change the registry"),

            // On Windows, asyncio's pair of sockets is a connection to itself.
            "socket.bind" | "socket.connect" if self.is_called_by(py, "socketpair")? => Ok(None),
            "socket.bind" => refuse(format!("listen at {}", arg(1)?)),
            "socket.connect" | "socket.sendto" | "socket.sendmsg" => {
                refuse(format!("connect to {}", arg(1)?))
            }
            "socket.getaddrinfo"
            | "socket.gethostbyname"
            | "socket.gethostbyaddr"
            | "socket.getnameinfo" => refuse(format!("connect to {}", arg(0)?)),

            "subprocess.Popen" | "os.exec" | "os.posix_spawn" => {
                refuse(format!("run the program {}", arg(1)?))
            }
            "os.system" | "os.startfile" => refuse(format!(
                "run the command '{}'",
                self.path(&arg(0)?)?.unwrap_or_default().display()
            )),
            "os.fork"
            | "os.forkpty"
            | "os.spawn"
            | "_posixsubprocess.fork_exec"
            | "_winapi.CreateProcess"
            | "cpython.PyInterpreterState_New" => refuse("start another process"),
            "os.kill" if arg(0)?.eq(std::process::id())? => Ok(None),
            "os.kill" | "os.killpg" | "_winapi.OpenProcess" | "_winapi.TerminateProcess" => {
                refuse("signal another process")
            }
            "resource.setrlimit" if self.is_called_by(py, "set_system_limits")? => Ok(None),
            "resource.setrlimit" | "resource.prlimit" => refuse("change a process's limits"),

            "import"
            | "sqlite3.load_extension"
            | "ctypes.dlopen"
            | "ctypes.dlsym"
            | "ctypes.dlsym/handle"
            | "ctypes.cdata"
            | "ctypes.string_at"
            | "ctypes.wstring_at"
            | "ctypes.memoryview_at"
            | "ctypes.PyObj_FromPtr" => self.using_c(event, args),
            _ => Ok(None),
        }
    }

    /// Compiled code tells Python nothing of what it does.
    fn using_c(&self, event: &str, args: &Bound<'_, PyTuple>) -> Verdict {
        let attempt = match event {
            "import" if args.get_item(0)?.eq("psutil")? => "inspect other processes".to_owned(),
            // Only a compiled module's event names its file.
            "import" => match self.path(&args.get_item(1)?)? {
                Some(file) if !self.is_library(&file) => {
                    return refuse(format!("load the compiled module {}", file.display()));
                }
                _ => return Ok(None),
            },
            _ => format!("use {event}"),
        };
        // NumPy, for one, needs ctypes to set itself up.
        if self.is_importing_a_library(args.py())? { Ok(None) } else { refuse(attempt) }
    }

    fn opening(&self, target: &Any<'_>, mode: &Any<'_>, flags: i64) -> Verdict {
        let Some(path) = self.path(target)? else { return Ok(None) };
        let writes = mode.extract::<&str>().is_ok_and(|mode| mode.contains(['w', 'a', 'x', '+']));
        if path == self.null_device {
            Ok(None)
        } else if writes || flags & self.changing_flags != 0 {
            self.changing(target)
        } else if mode.is_none() && path.is_dir() {
            // Whatever is in an open folder can be changed through it.
            let refusal = self.changing(target)?;
            self.has_opened_a_folder.fetch_or(refusal.is_none(), Relaxed);
            Ok(refusal.map(|_| Refusal {
                attempt: format!("open the folder {}", path.display()),
                is_reported: false,
            }))
        } else {
            self.reading(target)
        }
    }

    fn reading(&self, target: &Any<'_>) -> Verdict {
        let path = if target.is_none() { Some(".".into()) } else { self.path(target)? };
        let Some(path) = path else { return Ok(None) };
        let (access, attempt) = (self.access(&path), format!("read {}", path.display()));
        Ok(match access {
            Access::Read | Access::Write => None,
            // Python's own error says more of a file that is not there.
            _ if !(path.exists() || self.may_climb_out(&path)) => None,
            _ => Some(Refusal { attempt, is_reported: access == Access::Private }),
        })
    }

    fn changing(&self, target: &Any<'_>) -> Verdict {
        match self.path(target)? {
            Some(path) if self.access(&path) == Access::Write => Ok(None),
            Some(path) => refuse(format!("change {}", path.display())),
            None => refuse("change the settings of an open file"),
        }
    }

    fn access(&self, path: &Path) -> Access {
        if self.may_climb_out(path) { Access::None } else { self.files.access(path) }
    }

    fn may_climb_out(&self, path: &Path) -> bool {
        self.has_opened_a_folder.load(Relaxed)
            && path.is_relative()
            && path.components().any(|part| part == Component::ParentDir)
    }

    /// None for no path, or for the number of a file that is already open.
    fn path(&self, target: &Any<'_>) -> PyResult<Option<PathBuf>> {
        if target.is_none() || target.is_instance_of::<PyInt>() {
            return Ok(None);
        }
        let text = target.extract().or_else(|_: PyErr| {
            self.decode_path
                .bind(target.py())
                .call1((target, "utf-8", "surrogateescape"))?
                .extract()
        })?;
        Ok(Some(text))
    }

    fn is_library(&self, file: &Path) -> bool {
        file.to_string_lossy().starts_with("<frozen ")
            || (file.is_absolute() && self.files.access(file) == Access::Read)
    }

    /// Whether a library's function with such a name is running, with only libraries inside it.
    fn is_inside(&self, py: Python<'_>, is_it: impl Fn(&str) -> bool) -> PyResult<bool> {
        let mut frame = self.current_frame.bind(py).call0().ok();
        while let Some(running) = frame {
            let code = running.getattr("f_code")?;
            if !self.is_library(&code.getattr("co_filename")?.extract::<PathBuf>()?) {
                break;
            }
            if is_it(code.getattr("co_name")?.extract()?) {
                return Ok(true);
            }
            frame = Some(running.getattr("f_back")?).filter(|outer| !outer.is_none());
        }
        Ok(false)
    }

    fn is_called_by(&self, py: Python<'_>, function: &str) -> PyResult<bool> {
        self.is_inside(py, |name| name.ends_with(function))
    }

    fn is_importing_a_library(&self, py: Python<'_>) -> PyResult<bool> {
        self.is_inside(py, |name| name == "<module>")
    }
}
