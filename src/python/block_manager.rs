use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyList, PySet, PyTuple, PyType};

use super::ban::Ban;
use super::convert::{self, Any};
use super::errors::not_set_up;
use super::java_random::PyJavaRandom;
use super::line::PyLine;
use super::piece::{self, PyPiece};
use super::rules::{self, PyRules};
use super::{copying, grid_rows, interrupt, seeds};
use crate::columns::{BlockManager, FastManager, MAX_SYMBOLS, Piece, Symbols};
use crate::saved::Saved;

/// An empty Columns board of `rows` by `cols`, with a supply of random pieces.
///
/// `symbols` is how many kinds of block there are (3 means "abc"), or a string of them. The same
/// `seed` always gives the same pieces. To get them from a JavaRandom instead, pass it as `rng`.
/// For another version of the game, such as lines of four, pass a Rules as `rules`.
///
/// A cell is (row, col), with row 0 at the top. manager[row, col] is its symbol, or "." if it is
/// empty. Two managers are equal when their boards look the same.
///
/// >>> manager = BlockManager(3, 3, symbols=3)
/// >>> manager.drop("abc", 0), manager.drop("bac", 1), manager.drop("abc", 2)
/// ([], [], [3])
/// >>> manager
/// BlockManager.from_text('...\naba\nbab', symbols='abc')
#[pyclass(name = "BlockManager", module = "concentration_columns", subclass, mapping)]
pub struct PyBlockManager {
    manager: Option<Held>,
    rng: Option<Py<PyJavaRandom>>,
}

/// Most copies of a game's board are only read, so one gets its notes when it is first changed.
#[derive(Clone)]
enum Held {
    Plain(BlockManager),
    Fast(FastManager),
}

impl Held {
    #[inline]
    fn plain(&self) -> &BlockManager {
        match self {
            Self::Plain(plain) => plain,
            Self::Fast(fast) => fast.plain(),
        }
    }
}

/// A count of letters, or the symbols themselves.
pub fn symbols(value: &Any<'_>) -> PyResult<Symbols> {
    if value.is_instance_of::<PyInt>() || (value.len().is_err() && value.hasattr("__index__")?) {
        return Ok(Symbols::letters(convert::number(value, "symbols")?)?);
    }
    let wanted = "a count like 3 or a string like 'abc'";
    Ok(Symbols::new(&convert::symbols(value, "symbols", wanted, MAX_SYMBOLS)?)?)
}

fn generator(rng: Option<&Any<'_>>, seed: Option<&Any<'_>>) -> PyResult<Option<Py<PyJavaRandom>>> {
    let Some(rng) = rng else { return Ok(None) };
    if seed.is_some() {
        return Err(PyValueError::new_err("give seed= or rng=, not both: an rng has its own seed"));
    }
    let generator = rng.cast().map_err(|_| convert::wrong_type("rng", "a cc.JavaRandom", rng))?;
    Ok(Some(generator.clone().unbind()))
}

impl PyBlockManager {
    pub fn holding(manager: BlockManager) -> Self {
        Self { manager: Some(Held::Plain(manager)), rng: None }
    }

    #[inline]
    fn manager(&self) -> PyResult<&BlockManager> {
        Ban::BlockManager.check()?;
        self.manager.as_ref().map(Held::plain).ok_or_else(Self::not_set_up)
    }

    #[inline]
    fn fast_mut(&mut self) -> PyResult<&mut FastManager> {
        Ban::BlockManager.check()?;
        if let Some(Held::Plain(_)) = self.manager {
            self.add_notes()?;
        }
        match &mut self.manager {
            Some(Held::Fast(fast)) => Ok(fast),
            _ => Err(Self::not_set_up()),
        }
    }

    #[cold]
    fn add_notes(&mut self) -> PyResult<()> {
        self.with_memory_check()?;
        self.manager = self.manager.take().map(|held| match held {
            Held::Plain(plain) => Held::Fast(plain.into()),
            fast => fast,
        });
        Ok(())
    }

    /// The board, if there is memory to copy or print it.
    fn with_memory_check(&self) -> PyResult<&BlockManager> {
        self.manager()?.grid().check_memory()?;
        self.manager()
    }

    fn not_set_up() -> PyErr {
        not_set_up("BlockManager", "rows, cols")
    }

    fn into_class<'py>(self, class: &Bound<'py, PyType>) -> PyResult<Bound<'py, Self>> {
        let object = copying::blank::<Self>(class)?;
        *object.try_borrow_mut()? = self;
        Ok(object)
    }

    /// Applies `read` to the board that a function was given as its argument `manager`.
    pub fn read<T>(argument: &Any<'_>, read: impl FnOnce(&BlockManager) -> T) -> PyResult<T> {
        let object = argument
            .cast::<Self>()
            .map_err(|_| convert::wrong_type("manager", "a cc.BlockManager", argument))?;
        Ok(read(object.try_borrow()?.with_memory_check()?))
    }

    #[inline(always)]
    fn piece(slf: &Bound<'_, Self>, piece: &Any<'_>) -> PyResult<Piece> {
        piece::piece(piece, || Ok(slf.try_borrow()?.manager()?.rules()))
    }

    fn cells(slf: &Bound<'_, Self>, cells: &Any<'_>) -> PyResult<Vec<(i64, i64)>> {
        let size = slf.try_borrow().map(|this| PyResult::Ok(this.rows()? * this.cols()?))??;
        convert::cells(cells, size)
    }
}

#[pymethods]
impl PyBlockManager {
    // Takes anything, so that a subclass's __init__ may have arguments of its own.
    #[new]
    #[pyo3(
        signature = (*_args, **_kwargs),
        text_signature = "(rows, cols, symbols='abcdef', seed=None, *, rng=None, rules=None)"
    )]
    fn new(_args: &Bound<'_, PyTuple>, _kwargs: Option<&Bound<'_, PyDict>>) -> Self {
        Self { manager: None, rng: None }
    }

    #[pyo3(signature = (rows, cols, symbols=None, seed=None, *, rng=None, rules=None))]
    fn __init__(
        slf: &Bound<'_, Self>,
        rows: &Any<'_>,
        cols: &Any<'_>,
        symbols: Option<&Any<'_>>,
        seed: Option<&Any<'_>>,
        rng: Option<&Any<'_>>,
        rules: Option<&Any<'_>>,
    ) -> PyResult<()> {
        Ban::BlockManager.check()?;
        let (rows, cols) = (convert::number(rows, "rows")?, convert::number(cols, "cols")?);
        let symbols = symbols.map(self::symbols).transpose()?.unwrap_or_default();
        let (rng, rules) = (generator(rng, seed)?, rules::rules(rules)?);
        let manager = BlockManager::new(rows, cols, symbols, rules, seeds::seed(seed)?)?;
        *slf.try_borrow_mut()? = Self { manager: Some(Held::Plain(manager)), rng };
        Ok(())
    }

    /// Make the board that `text` shows: rows from top to bottom, with "." for an empty cell.
    ///
    /// Put each row on a line, or separate the rows with spaces. Indentation and spaces between
    /// the cells are fine. Floating blocks stay where they are until gravity is applied.
    /// Without `symbols`, a board of lowercase letters gets "abcdef" and any other letters that
    /// it needs; any other board gets just the symbols that it shows.
    ///
    /// >>> BlockManager.from_text("... ab.").height(1)
    /// 1
    #[classmethod]
    #[pyo3(signature = (text, symbols=None, seed=None, *, rng=None, rules=None))]
    fn from_text<'py>(
        class: &Bound<'py, PyType>,
        text: &Any<'py>,
        symbols: Option<&Any<'py>>,
        seed: Option<&Any<'py>>,
        rng: Option<&Any<'py>>,
        rules: Option<&Any<'py>>,
    ) -> PyResult<Bound<'py, Self>> {
        Ban::BlockManager.check()?;
        let (text, symbols) =
            (convert::text(text, "text")?, symbols.map(self::symbols).transpose()?);
        let (rng, seed) = (generator(rng, seed)?, seeds::seed(seed)?);
        let (size, rules) = (text.len(), rules::rules(rules)?);
        let read = move || BlockManager::from_text(&text, symbols, rules, seed);
        let manager = interrupt::abandonable(class.py(), size, read)??;
        Self { manager: Some(Held::Plain(manager)), rng }.into_class(class)
    }

    /// Return a Piece of random symbols. The board does not change.
    fn random_piece(&mut self, py: Python<'_>) -> PyResult<Py<PyPiece>> {
        let piece = match &self.rng {
            Some(rng) => self.manager()?.random_piece_from(&mut rng.try_borrow_mut(py)?.0),
            None => self.fast_mut()?.random_piece(),
        };
        PyPiece::shared(py, piece)
    }

    /// Land `piece` (a Piece or its symbols, top to bottom) on the highest block of `column`.
    ///
    /// No line is removed yet: call cascade(), or use drop() to do both. Raises IndexError if
    /// there is no such column, and ColumnFullError if the piece does not fit.
    fn add_piece(slf: &Bound<'_, Self>, piece: &Any<'_>, column: &Any<'_>) -> PyResult<()> {
        let (piece, column) = (Self::piece(slf, piece)?, convert::index(column, "column")?);
        Ok(slf.try_borrow_mut()?.fast_mut()?.add_piece(piece, column)?)
    }

    /// Return the set of (row, col) cells that are in a line. The board does not change.
    ///
    /// Unless `rules` says otherwise, a line is three or more equal blocks: across, down, or
    /// along either diagonal.
    fn find_matches<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PySet>> {
        let matches = PySet::empty(py)?;
        interrupt::for_each(py, self.manager()?.scan_for_matches(), |cell| matches.add(cell))?;
        Ok(matches)
    }

    /// Return a list with a Line for each line, at its full length.
    fn find_lines<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let lines = PyList::empty(py);
        interrupt::for_each(py, self.manager()?.scan_for_lines(), |line| {
            lines.append(PyLine(line))
        })?;
        Ok(lines)
    }

    /// Empty the given (row, col) `cells`. The blocks above them stay where they are.
    ///
    /// Raises IndexError, and removes nothing, if any cell is off the board.
    fn remove_blocks(slf: &Bound<'_, Self>, cells: &Any<'_>) -> PyResult<()> {
        let cells = Self::cells(slf, cells)?;
        Ok(slf.try_borrow_mut()?.fast_mut()?.remove_blocks(&cells)?)
    }

    /// Let every block on the board fall as far as it can.
    fn apply_gravity(&mut self) -> PyResult<()> {
        self.fast_mut().map(FastManager::apply_gravity)
    }

    /// Empty the given (row, col) `cells`, then let every block fall as far as it can.
    ///
    /// Raises IndexError, and changes nothing, if any cell is off the board.
    fn remove_and_drop(slf: &Bound<'_, Self>, cells: &Any<'_>) -> PyResult<()> {
        let cells = Self::cells(slf, cells)?;
        Ok(slf.try_borrow_mut()?.fast_mut()?.remove_and_drop(&cells)?)
    }

    /// Remove all lines and let the blocks fall, again and again until no line is left.
    ///
    /// Return how many blocks each round removed, such as [3, 3], or [] if there was no line.
    /// Ctrl-C stops it between two rounds, and calling it again continues from there.
    fn cascade<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        interrupt::cascade(py, self.fast_mut()?)
    }

    /// Play a whole move: add_piece(piece, column), then cascade(). Return what cascade
    /// returns.
    fn drop<'py>(
        slf: &Bound<'py, Self>,
        piece: &Any<'py>,
        column: &Any<'py>,
    ) -> PyResult<Bound<'py, PyList>> {
        let (piece, column) = (Self::piece(slf, piece)?, convert::index(column, "column")?);
        let mut this = slf.try_borrow_mut()?;
        let manager = this.fast_mut()?;
        manager.add_piece(piece, column)?;
        interrupt::cascade(slf.py(), manager)
    }

    /// Return how high `column` is filled: 0 if it is empty, `rows` if a block is in its top
    /// row.
    fn height(&self, column: &Any<'_>) -> PyResult<usize> {
        Ok(self.manager()?.height(convert::index(column, "column")?)?)
    }

    /// The number of rows.
    #[getter]
    fn rows(&self) -> PyResult<usize> {
        Ok(self.manager()?.grid().rows())
    }

    /// The number of columns.
    #[getter]
    fn cols(&self) -> PyResult<usize> {
        Ok(self.manager()?.grid().cols())
    }

    /// The symbols that blocks may have, as one string.
    #[getter(symbols)]
    fn symbols_as_text(&self) -> PyResult<String> {
        Ok(self.manager()?.symbols().to_string())
    }

    /// The Rules that this board follows.
    #[getter]
    fn rules(&self) -> PyResult<PyRules> {
        Ok(PyRules(self.manager()?.rules()))
    }

    /// The seed of the pieces: the one you gave, or a random one. None if you gave
    /// `rng`.
    #[getter]
    fn seed(&self) -> PyResult<Option<u64>> {
        Ok(self.rng.is_none().then_some(self.manager()?.seed()))
    }

    /// A copy of the board as a tuple of rows. To read one cell, manager[row, col] is quicker.
    #[getter]
    fn grid<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        grid_rows::grid(py, self.with_memory_check()?)
    }

    fn __getitem__(&self, cell: &Any<'_>) -> PyResult<char> {
        let manager = self.manager()?;
        Ok(manager.symbol_at(manager.locate(convert::cell(cell)?)?))
    }

    fn __eq__(&self, other: &Self) -> PyResult<bool> {
        Ok(self.manager()? == other.manager()?)
    }

    fn __str__(&self) -> PyResult<String> {
        Ok(self.with_memory_check()?.to_string())
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        const MOST_CELLS_SHOWN: usize = 1000;
        let (py, class, this) = (slf.py(), slf.get_type().name()?, slf.try_borrow()?);
        let Ok(manager) = this.manager() else { return Ok(format!("<{class}, not set up>")) };
        let symbols = convert::repr_of(py, &manager.symbols().to_string())?;
        let rules = rules::as_last_argument(manager.rules());
        let (rows, cols) = (this.rows()?, this.cols()?);
        if rows * cols > MOST_CELLS_SHOWN {
            return Ok(format!("<{class} {rows} by {cols}, symbols={symbols}{rules}>"));
        }
        let text = convert::repr_of(py, &manager.to_string())?;
        Ok(format!("{class}.from_text({text}, symbols={symbols}{rules})"))
    }

    // Even a shallow copy gets a generator of its own, so that trying moves on it is harmless.
    fn __copy__<'py>(slf: &Bound<'py, Self>) -> PyResult<Any<'py>> {
        let (py, this) = (slf.py(), slf.try_borrow()?);
        let rng =
            this.rng.as_ref().map(|rng| Py::new(py, rng.try_borrow(py)?.clone())).transpose()?;
        this.manager.iter().try_for_each(|held| held.plain().grid().check_memory())?;
        let manager = this.manager.clone();
        drop(this);
        let copy = Self { manager, rng }.into_class(&slf.get_type())?;
        copying::copy_own_attributes(slf, &copy)?;
        Ok(copy.into_any())
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let this = slf.try_borrow()?;
        let saved = (
            this.with_memory_check()?.to_json(),
            this.rng.as_ref().map(|rng| rng.clone_ref(slf.py())),
        );
        drop(this);
        copying::reduce(slf, saved)
    }

    #[classmethod]
    fn _restore<'py>(
        class: &Bound<'py, PyType>,
        saved: &Any<'py>,
        rng: Option<&Any<'py>>,
    ) -> PyResult<Bound<'py, Self>> {
        let manager: BlockManager = copying::restore(saved)?;
        Self { manager: Some(Held::Plain(manager)), rng: generator(rng, None)? }.into_class(class)
    }
}
