//! Runs of simulated games. `concentration_columns.simulation` is their public interface.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::ban::Ban;
use super::columns_game::PyColumnsGame;
use super::concentration_game::PyConcentrationGame;
use super::convert::{self, Any};
use super::own_bots::{self, Played};
use super::{block_manager, rules, seeds};
use crate::batch::{self, MAX_THREADS, Monitor};
use crate::columns::{ColumnsBot, ColumnsRun, GameResult};
use crate::concentration::{ConcentrationBot, ConcentrationRun, MAX_TILES};
use crate::error::in_range;

const MAX_GAMES_A_CALL: usize = 1 << 20;
const MAX_FLIPS_REPLAYED: usize = 10_000_000;

/// Plays games without the GIL. `progress` is told how many are done, and Ctrl-C stops them.
fn play<T: Send + Clone + Default>(
    py: Python<'_>,
    (games, threads, together): (usize, usize, usize),
    progress: Option<&Any<'_>>,
    play_share: impl Fn(usize, &mut [T], &Monitor) + Send + Sync,
) -> PyResult<Vec<T>> {
    let progress = progress.map(|progress| progress.as_unbound());
    let mut results = vec![T::default(); in_range("games", games as i64, 0, MAX_GAMES_A_CALL)?];
    let threads = in_range("threads", threads as i64, 1, MAX_THREADS)?;
    let watch = |done| {
        Python::attach(|py| {
            py.check_signals()?;
            progress.map_or(Ok(()), |progress| progress.call1(py, (done,)).map(drop))
        })
    };
    py.detach(|| batch::run(&mut results, threads, together, play_share, watch))?;
    Ok(results)
}

/// One long job that Ctrl-C stops.
pub fn play_one<T: Send + Clone>(
    py: Python<'_>,
    job: impl Fn(&Monitor) -> T + Send + Sync,
) -> PyResult<T> {
    let results = play(py, (1, 1, 1), None, |_, share, monitor| share[0] = Some(job(monitor)))?;
    Ok(results.into_iter().flatten().next().expect("a job that was not stopped has a result"))
}

/// The machine's own bytes for each value, as `array.frombytes` reads them.
pub fn packed<const SIZE: usize>(
    py: Python<'_>,
    values: impl Iterator<Item = [u8; SIZE]>,
) -> Bound<'_, PyBytes> {
    PyBytes::new(py, values.collect::<Vec<_>>().as_flattened())
}

fn packed_turns<'py>(py: Python<'py>, turns: &[u64]) -> (Bound<'py, PyBytes>,) {
    (packed(py, turns.iter().map(|turns| turns.to_ne_bytes())),)
}

fn packed_results<'py>(py: Python<'py>, results: &[GameResult]) -> [Bound<'py, PyBytes>; 3] {
    [
        packed(py, results.iter().map(|game| game.score.to_ne_bytes())),
        packed(py, results.iter().map(|game| game.pieces.to_ne_bytes())),
        packed(py, results.iter().map(|game| [game.capped.into()])),
    ]
}

fn unknown_bot(name: &Any<'_>, known: &str) -> PyErr {
    PyValueError::new_err(format!(
        "there is no built-in bot called {}: choose {known}, or write a function of your own",
        convert::describe(name)
    ))
}

/// The numbered deals of a Concentration simulation.
#[pyclass(name = "_ConcentrationRun", module = "concentration_columns._engine", frozen)]
pub struct PyConcentrationRun {
    run: ConcentrationRun,
    /// The seed: the one given, or a random one.
    #[pyo3(get)]
    seed: u64,
}

pub fn concentration_bot(name: &Any<'_>, memory: Option<&Any<'_>>) -> PyResult<ConcentrationBot> {
    use ConcentrationBot::{Memory, Perfect, Random};
    match (&*convert::text(name, "bot")?, convert::optional_number(memory, "memory")?) {
        ("memory", Some(tiles)) => Ok(Memory(in_range("memory", tiles, 0, MAX_TILES)?)),
        ("memory", None) => Err(PyValueError::new_err(
            "say how many tiles the 'memory' bot remembers, like memory=4",
        )),
        ("random", _) => Ok(Random),
        ("perfect", _) => Ok(Perfect),
        _ => Err(unknown_bot(name, "'random', 'memory' or 'perfect'")),
    }
}

#[pymethods]
impl PyConcentrationRun {
    #[new]
    fn new(pairs: &Any<'_>, seed: Option<&Any<'_>>) -> PyResult<Self> {
        Ban::Simulations.check()?;
        Ban::ConcentrationGame.check()?;
        let seed = seeds::seed(seed)?;
        Ok(Self { run: ConcentrationRun::new(convert::number(pairs, "pairs")?, seed)?, seed })
    }

    /// Game number `game`, before its first flip.
    fn game(&self, game: u64) -> PyResult<PyConcentrationGame> {
        Ok(PyConcentrationGame(self.run.game(game)?))
    }

    /// The turns of each game from number `first` on, as 64-bit numbers.
    fn play<'py>(
        &self,
        bot: &Any<'py>,
        memory: Option<&Any<'py>>,
        first: u32,
        games: usize,
        threads: usize,
        progress: &Any<'py>,
    ) -> PyResult<(Bound<'py, PyBytes>,)> {
        let (py, built_in) = (bot.py(), concentration_bot(bot, memory)?);
        let turns = play(py, (games, threads, 1), Some(progress), |offset, share, monitor| {
            self.run.play(built_in, u64::from(first) + offset as u64, share, monitor);
        })?;
        Ok(packed_turns(py, &turns))
    }

    /// The same for a student's bot, and then each game's flips.
    fn play_own<'py>(
        &self,
        bot: &Any<'py>,
        first: u32,
        games: usize,
        progress: &Any<'py>,
    ) -> PyResult<((Bound<'py, PyBytes>,), Vec<Any<'py>>)> {
        let Played { results, moves } = own_bots::play::<PyConcentrationGame>(
            bot,
            (&self.run, self.seed),
            first,
            games,
            progress,
        )?;
        Ok((packed_turns(bot.py(), &results), moves))
    }

    /// Game number `game` as a built-in bot plays it.
    fn replay(
        &self,
        bot: &Any<'_>,
        memory: Option<&Any<'_>>,
        game: u32,
    ) -> PyResult<PyConcentrationGame> {
        let built_in = concentration_bot(bot, memory)?;
        let replayed = play_one(bot.py(), |monitor| {
            self.run.replay(built_in, game.into(), MAX_FLIPS_REPLAYED, monitor)
        })??;
        if !replayed.is_over() {
            return Err(PyValueError::new_err(format!(
                "game {game} is too long to replay: the most is {MAX_FLIPS_REPLAYED} flips"
            )));
        }
        Ok(PyConcentrationGame(replayed))
    }
}

/// The numbered games of a Columns simulation.
#[pyclass(name = "_ColumnsRun", module = "concentration_columns._engine", frozen)]
pub struct PyColumnsRun {
    run: ColumnsRun,
    /// The seed: the one given, or a random one.
    #[pyo3(get)]
    seed: u64,
}

pub fn columns_bot(name: &Any<'_>) -> PyResult<ColumnsBot> {
    match &*convert::text(name, "bot")? {
        "random" => Ok(ColumnsBot::Random),
        "greedy" => Ok(ColumnsBot::Greedy),
        "lookahead" => Ok(ColumnsBot::Lookahead),
        _ => Err(unknown_bot(name, "'random', 'greedy' or 'lookahead'")),
    }
}

#[pymethods]
impl PyColumnsRun {
    #[new]
    #[pyo3(signature = (rows, cols, symbols, max_pieces, seed, rules=None))]
    fn new(
        rows: &Any<'_>,
        cols: &Any<'_>,
        symbols: &Any<'_>,
        max_pieces: &Any<'_>,
        seed: Option<&Any<'_>>,
        rules: Option<&Any<'_>>,
    ) -> PyResult<Self> {
        Ban::Simulations.check()?;
        Ban::ColumnsGame.check()?;
        let (rows, cols) = (convert::number(rows, "rows")?, convert::number(cols, "cols")?);
        let (symbols, seed) = (block_manager::symbols(symbols)?, seeds::seed(seed)?);
        Ok(Self {
            run: ColumnsRun::new(
                rows,
                cols,
                symbols,
                rules::rules(rules)?,
                seed,
                convert::number(max_pieces, "max_pieces")?,
            )?,
            seed,
        })
    }

    /// Game number `game`, before its first move.
    fn game(&self, game: u64) -> PyResult<PyColumnsGame> {
        Ok(PyColumnsGame(self.run.game(game)?))
    }

    /// The scores (64 bits), pieces (32 bits) and whether capped (8 bits) from game `first` on.
    fn play<'py>(
        &self,
        bot: &Any<'py>,
        first: u32,
        games: usize,
        threads: usize,
        progress: &Any<'py>,
    ) -> PyResult<[Bound<'py, PyBytes>; 3]> {
        let (py, built_in) = (bot.py(), columns_bot(bot)?);
        let results = play(
            py,
            (games, threads, self.run.games_together()),
            Some(progress),
            |offset, share, monitor| {
                self.run.play(built_in, u64::from(first) + offset as u64, share, monitor);
            },
        )?;
        Ok(packed_results(py, &results))
    }

    /// The same for a student's bot, and then each game's columns and rotations.
    fn play_own<'py>(
        &self,
        bot: &Any<'py>,
        first: u32,
        games: usize,
        progress: &Any<'py>,
    ) -> PyResult<([Bound<'py, PyBytes>; 3], Vec<Any<'py>>)> {
        let Played { results, moves } =
            own_bots::play::<PyColumnsGame>(bot, (&self.run, self.seed), first, games, progress)?;
        Ok((packed_results(bot.py(), &results), moves))
    }

    /// Game number `game` as a built-in bot plays it.
    fn replay(&self, bot: &Any<'_>, game: u32) -> PyResult<PyColumnsGame> {
        let built_in = columns_bot(bot)?;
        Ok(PyColumnsGame(play_one(bot.py(), |monitor| {
            self.run.replay(built_in, game.into(), monitor)
        })??))
    }
}

/// `value` as an int from `least` to `most`, refused in the engine's usual words otherwise.
#[pyfunction(name = "_whole_number")]
pub fn whole_number(name: &Any<'_>, value: &Any<'_>, least: usize, most: usize) -> PyResult<usize> {
    let name = convert::text(name, "name")?;
    Ok(in_range(&name, convert::number(value, &name)?, least, most)?)
}
