//! The switch that keeps a student's code from handing a lab's work to the engine.
//!
//! Every way in to a game's rules calls `check`, so it makes no difference how a method was found.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

#[derive(Clone, Copy)]
pub enum Ban {
    BlockManager = 1,
    ColumnsView = 2,
    ColumnsGame = 4,
    Tile = 8,
    FooList = 16,
    Board = 32,
    ConcentrationGame = 64,
    Simulations = 128,
}

const NAMES: [(&str, Ban); 8] = [
    ("BlockManager", Ban::BlockManager),
    ("ColumnsView", Ban::ColumnsView),
    ("ColumnsGame", Ban::ColumnsGame),
    ("Tile", Ban::Tile),
    ("FooList", Ban::FooList),
    ("Board", Ban::Board),
    ("ConcentrationGame", Ban::ConcentrationGame),
    ("simulations", Ban::Simulations),
];

struct Switch {
    on_use: Option<Py<PyAny>>,
    is_locked: bool,
}

static IN_FORCE: AtomicU8 = AtomicU8::new(0);
static SWITCH: Mutex<Switch> = Mutex::new(Switch { on_use: None, is_locked: false });

fn switch() -> MutexGuard<'static, Switch> {
    SWITCH.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Ban {
    #[inline(always)]
    pub fn check(self) -> PyResult<()> {
        if IN_FORCE.load(Relaxed) & self as u8 == 0 { Ok(()) } else { Err(self.refusal()) }
    }

    #[cold]
    fn refusal(self) -> PyErr {
        let (name, _) = NAMES[(self as u8).trailing_zeros() as usize];
        Python::attach(|py| {
            let on_use = switch().on_use.as_ref().map(|on_use| on_use.clone_ref(py));
            on_use.and_then(|on_use| on_use.call1(py, (name,)).err()).unwrap_or_else(|| {
                PyRuntimeError::new_err("this part of the engine is off while a lab is checked")
            })
        })
    }
}

/// Switch off just these classes, by their names, or "simulations".
///
/// An attempt to use one calls `on_use` with its name, and fails. After a call with `lock`, later
/// calls change nothing for as long as the process lives.
#[pyfunction(name = "_set_bans", signature = (names, on_use=None, *, lock=false))]
pub fn set_bans(names: Vec<String>, on_use: Option<Py<PyAny>>, lock: bool) -> PyResult<()> {
    let mut bans = 0;
    for name in names {
        let known = NAMES.iter().find(|(known, _)| *known == name);
        bans |=
            known.ok_or_else(|| PyValueError::new_err(format!("no ban is called {name}")))?.1 as u8;
    }
    let mut switch = switch();
    if !switch.is_locked {
        let earlier = std::mem::replace(&mut *switch, Switch { on_use, is_locked: lock });
        IN_FORCE.store(bans, Relaxed);
        // Dropping a Python object can run any code, so the switch is let go first.
        drop(switch);
        drop(earlier);
    }
    Ok(())
}
