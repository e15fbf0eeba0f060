//! The game loop for a student's own bot. `OwnBot`, in `simulation/bots.py`, makes the bot for each
//! game and words its faults.

use std::time::{Duration, Instant};

use pyo3::call::PyCallArgs;
use pyo3::exceptions::{PyException, PyIndexError, PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyType;

use super::columns_game::PyColumnsGame;
use super::concentration_game::PyConcentrationGame;
use super::convert::{self, Any};
use super::interrupt;
use super::moves::column_and_rotation;
use super::runs::packed;
use super::views::{PyColumnsView, PyConcentrationView, ViewMaker};
use crate::columns::{ColumnsRun, GameResult};
use crate::concentration::ConcentrationRun;
use crate::rng::{Purpose, Stream, game_seed};

const BETWEEN_REPORTS: Duration = Duration::from_millis(20);

/// What the loop needs of either game.
pub trait BotGame: for<'py> IntoPyObject<'py> {
    type Run;
    type Result;

    fn deal(run: &Self::Run, number: u64) -> crate::Result<Self>;
    /// How it went, or `None` while there is more to play.
    fn result(&self, run: &Self::Run) -> Option<Self::Result>;
    fn is_stuck(&self) -> bool;
    fn view<'py>(&self, views: &ViewMaker<'py>, rng: &Any<'py>) -> PyResult<Any<'py>>;
    fn make(&mut self, answer: &Any<'_>) -> PyResult<()>;
    /// The moves so far, as numbers one after another.
    fn moves(&self) -> impl Iterator<Item = usize>;
}

impl BotGame for PyConcentrationGame {
    type Run = ConcentrationRun;
    type Result = u64;

    fn deal(run: &ConcentrationRun, number: u64) -> crate::Result<Self> {
        run.game(number).map(Self)
    }

    fn result(&self, _: &ConcentrationRun) -> Option<u64> {
        self.0.is_over().then(|| self.0.turns() as u64)
    }

    fn is_stuck(&self) -> bool {
        self.0.is_stuck()
    }

    fn view<'py>(&self, views: &ViewMaker<'py>, rng: &Any<'py>) -> PyResult<Any<'py>> {
        views.make(PyConcentrationView::of(self, rng)?)
    }

    fn make(&mut self, answer: &Any<'_>) -> PyResult<()> {
        Ok(self.0.flip(convert::position(answer)?).map(drop)?)
    }

    fn moves(&self) -> impl Iterator<Item = usize> {
        self.0.flips().iter().copied()
    }
}

impl BotGame for PyColumnsGame {
    type Run = ColumnsRun;
    type Result = GameResult;

    fn deal(run: &ColumnsRun, number: u64) -> crate::Result<Self> {
        run.game(number).map(Self)
    }

    fn result(&self, run: &ColumnsRun) -> Option<GameResult> {
        run.result_of(&self.0)
    }

    fn is_stuck(&self) -> bool {
        false
    }

    fn view<'py>(&self, views: &ViewMaker<'py>, rng: &Any<'py>) -> PyResult<Any<'py>> {
        views.make(PyColumnsView::of(self, rng)?)
    }

    fn make(&mut self, answer: &Any<'_>) -> PyResult<()> {
        let (column, rotation) = column_and_rotation(answer, None)?;
        Ok(self.with_memory_check_mut()?.play(column, rotation).map(drop)?)
    }

    fn moves(&self) -> impl Iterator<Item = usize> {
        self.0.history().iter().flat_map(|&(column, rotation)| [column, rotation])
    }
}

pub struct Played<'py, T> {
    pub results: Vec<T>,
    /// An array of 32-bit numbers for each game.
    pub moves: Vec<Any<'py>>,
}

/// Lets `bot` play that many `games` of a run, from number `first` on.
pub fn play<'py, G: BotGame>(
    bot: &Any<'py>,
    (run, run_seed): (&G::Run, u64),
    first: u32,
    games: usize,
    progress: &Any<'py>,
) -> PyResult<Played<'py, G::Result>> {
    static ARRAY: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let (py, begin) = (bot.py(), bot.getattr("begin")?);
    let (views, array) =
        (ViewMaker::new(&bot.getattr("view")?)?, ARRAY.import(py, "array", "array")?);
    let mut played = Played { results: Vec::new(), moves: Vec::new() };
    let mut due = Instant::now();

    for number in (u64::from(first)..).take(games) {
        let mut game = G::deal(run, number)?;
        let seed = Stream::new(game_seed(run_seed, number), Purpose::Bot).next_u64();
        let (choose, rng): (Any<'py>, Any<'py>) = begin.call1((number, seed))?.extract()?;
        let result = loop {
            if let Some(result) = game.result(run) {
                break result;
            }
            if game.is_stuck() {
                return Err(fault(bot, "stuck", (game,)));
            }
            if Instant::now() >= due {
                interrupt::check(py)?;
                progress.call1((played.results.len(),))?;
                due = Instant::now() + BETWEEN_REPORTS;
            }
            let answer = choose.call1((game.view(&views, &rng)?,));
            let answer = match answer {
                Err(error) if error.is_instance_of::<PyException>(py) => {
                    return Err(fault(bot, "raised", (game, error)));
                }
                answer => answer?,
            };
            match game.make(&answer) {
                Err(error) if is_a_refusal(py, &error) => {
                    return Err(fault(bot, "refused", (game, answer, error)));
                }
                made => made?,
            }
        };
        let moves = packed(py, game.moves().map(|number| (number as i32).to_ne_bytes()));
        played.moves.push(array.call1((intern!(py, "i"), moves))?);
        played.results.push(result);
    }
    Ok(played)
}

fn is_a_refusal(py: Python<'_>, error: &PyErr) -> bool {
    error.is_instance_of::<PyIndexError>(py)
        || error.is_instance_of::<PyTypeError>(py)
        || error.is_instance_of::<PyValueError>(py)
}

/// The BotError that this method of `bot` gives.
#[cold]
fn fault<'py>(bot: &Any<'py>, method: &str, arguments: impl PyCallArgs<'py>) -> PyErr {
    bot.call_method1(method, arguments).map_or_else(|error| error, PyErr::from_value)
}
