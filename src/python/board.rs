use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator, PyTuple, PyType};

use super::ban::Ban;
use super::convert::{self, Any};
use super::errors::not_set_up;
use super::foo_list::PyFooList;
use super::tile::PyTile;
use super::{copying, interrupt, seeds};
use crate::concentration::{Board, FooList, Images, MAX_TILES, right_justify};
use crate::error::in_range;
use crate::saved::Saved;

/// One deal, shared with the live tiles taken from it. No Python code may run while it is locked.
#[derive(Clone)]
pub struct SharedBoard(Arc<Mutex<Board>>);

impl SharedBoard {
    pub fn lock(&self) -> MutexGuard<'_, Board> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A deal and its views, which are kept so that `board.game_board[i]` in a loop stays quick.
struct Deal {
    board: SharedBoard,
    game_board: OnceLock<Py<PyTuple>>,
    grid: OnceLock<Py<PyTuple>>,
    possible_tile_values: OnceLock<Py<PyFooList>>,
}

fn kept<'py, T>(
    py: Python<'py>,
    place: &OnceLock<Py<T>>,
    make: impl FnOnce() -> PyResult<Bound<'py, T>>,
) -> PyResult<Bound<'py, T>> {
    if let Some(view) = place.get() {
        return Ok(view.bind(py).clone());
    }
    let view = make()?.unbind();
    Ok(place.get_or_init(|| view).bind(py).clone())
}

/// A Concentration board, dealt and face-down.
///
/// It has `rows` rows of `cols` tiles (as many as `rows` if you leave it out), which must make an
/// even number. `images` is a FooList or a list of strings with at least one for each pair;
/// without it, built-in words are used. The same `seed` always deals the same board.
///
/// A position is a number, counting from 0 along the rows, or a (row, col) pair.
///
/// >>> board = Board(2, seed=1)
/// >>> board.look_at_tile(0), board.look_at_tile((1, 1))
/// ('log', 'bed')
/// >>> board.print_board()
///    log     1
///      2   bed
/// >>> board.check_match(0, 3)
/// False
#[pyclass(name = "Board", module = "concentration_columns", subclass, sequence)]
pub struct PyBoard(Option<Deal>);

impl PyBoard {
    fn deal(&self) -> PyResult<&Deal> {
        Ban::Board.check()?;
        self.0.as_ref().ok_or_else(|| not_set_up("Board", "rows"))
    }

    pub fn board(&self) -> PyResult<MutexGuard<'_, Board>> {
        Ok(self.deal()?.board.lock())
    }

    /// The board, if there is memory to copy or print it.
    fn with_memory_check(&self) -> PyResult<MutexGuard<'_, Board>> {
        self.board()?.check_memory()?;
        self.board()
    }

    pub fn holding(board: Board) -> Self {
        Self(Some(Deal {
            board: SharedBoard(Arc::new(Mutex::new(board))),
            game_board: OnceLock::new(),
            grid: OnceLock::new(),
            possible_tile_values: OnceLock::new(),
        }))
    }

    fn of_class<'py>(class: &Bound<'py, PyType>, board: Board) -> PyResult<Bound<'py, Self>> {
        let object = copying::blank::<Self>(class)?;
        *object.try_borrow_mut()? = Self::holding(board);
        Ok(object)
    }

    /// A copy of the board that a function was given as its argument `board`.
    pub fn copy_of(argument: &Any<'_>) -> PyResult<Board> {
        let object = argument
            .cast::<Self>()
            .map_err(|_| convert::wrong_type("board", "a cc.Board", argument))?;
        Ok(object.try_borrow()?.with_memory_check()?.clone())
    }
}

#[pymethods]
impl PyBoard {
    // Takes anything, so that a subclass's __init__ may have arguments of its own.
    #[new]
    #[pyo3(signature = (*_args, **_kwargs), text_signature = "(rows, images=None, cols=None, seed=None)")]
    fn new(_args: &Bound<'_, PyTuple>, _kwargs: Option<&Bound<'_, PyDict>>) -> Self {
        Self(None)
    }

    #[pyo3(signature = (rows, images=None, cols=None, seed=None))]
    fn __init__(
        slf: &Bound<'_, Self>,
        rows: &Any<'_>,
        images: Option<&Any<'_>>,
        cols: Option<&Any<'_>>,
        seed: Option<&Any<'_>>,
    ) -> PyResult<()> {
        Ban::Board.check()?;
        let rows = convert::number(rows, "rows")?;
        let cols = convert::optional_number(cols, "cols")?.unwrap_or(rows);
        let images = match images {
            Some(number) if convert::number(number, "images").is_ok() => {
                let wanted = "a list of strings (for the number of columns, write cols=...)";
                return Err(convert::wrong_type("images", wanted, number));
            }
            Some(images) => {
                Board::check_size(rows, cols)?;
                Some(Images::new(convert::images(images, "images")?)?)
            }
            None => None,
        };
        let board = Board::new(rows, cols, images, seeds::seed(seed)?)?;
        *slf.try_borrow_mut()? = Self::holding(board);
        Ok(())
    }

    /// Make a face-down board with exactly this layout, given row after row.
    ///
    /// Every image must appear twice. Without `cols` the board is as square as it can be.
    /// `seed` is for any later fill_board().
    ///
    /// >>> Board.from_images(["fox", "dog", "dog", "fox"]).look_at_tile(3)
    /// 'fox'
    #[classmethod]
    #[pyo3(signature = (images, cols=None, seed=None))]
    fn from_images<'py>(
        class: &Bound<'py, PyType>,
        images: &Any<'py>,
        cols: Option<&Any<'py>>,
        seed: Option<&Any<'py>>,
    ) -> PyResult<Bound<'py, Self>> {
        Ban::Board.check()?;
        let cols = convert::optional_number(cols, "cols")?;
        let board =
            Board::from_images(&convert::images(images, "images")?, cols, seeds::seed(seed)?)?;
        Self::of_class(class, board)
    }

    /// Deal again: choose an image for each pair and lay the tiles out at random, face-down.
    ///
    /// Tiles that you took from the old deal no longer belong to the board.
    fn fill_board(&mut self) -> PyResult<()> {
        let mut board = self.with_memory_check()?.clone();
        board.fill_board();
        *self = Self::holding(board);
        Ok(())
    }

    /// Turn the tile at `position` face-up and return its image.
    ///
    /// Raises IndexError if the position is off the board, and IllegalMoveError if the tile is
    /// already face-up.
    #[pyo3(signature = (position, *extra), text_signature = "($self, position)")]
    fn look_at_tile(&self, position: &Any<'_>, extra: &Bound<'_, PyTuple>) -> PyResult<String> {
        convert::no_loose_cells("look_at_tile", &[position], extra)?;
        let position = convert::position(position)?;
        Ok(self.board()?.look_at_tile(position)?.to_owned())
    }

    /// Compare two face-up tiles. If they match they stay up and the answer is True. If not,
    /// both are turned face-down and the answer is False.
    ///
    /// Raises IllegalMoveError if the positions are the same, or a tile is face-down or already
    /// matched.
    #[pyo3(signature = (pos1, pos2, *extra), text_signature = "($self, pos1, pos2)")]
    fn check_match(
        &self,
        pos1: &Any<'_>,
        pos2: &Any<'_>,
        extra: &Bound<'_, PyTuple>,
    ) -> PyResult<bool> {
        convert::no_loose_cells("check_match", &[pos1, pos2], extra)?;
        let (first, second) = (convert::position(pos1)?, convert::position(pos2)?);
        Ok(self.board()?.check_match(first, second)?)
    }

    /// Print the board: the image of each face-up tile, and the position of each face-down one.
    fn print_board(slf: &Bound<'_, Self>) -> PyResult<()> {
        slf.py().import("builtins")?.call_method1("print", (slf.str()?,)).map(drop)
    }

    /// Return the Tile at `position`, without turning it. board[position] does the same.
    ///
    /// The tile is live: turning it turns it on the board.
    #[pyo3(signature = (position, *extra), text_signature = "($self, position)")]
    fn pick_tile(&self, position: &Any<'_>, extra: &Bound<'_, PyTuple>) -> PyResult<PyTile> {
        convert::no_loose_cells("pick_tile", &[position], extra)?;
        let position = convert::position(position)?;
        let position = self.board()?.locate(position)?;
        Ok(PyTile::on_board(&self.deal()?.board, position))
    }

    /// Return True if the tile at `position` is face-up and check_match has matched it.
    #[pyo3(signature = (position, *extra), text_signature = "($self, position)")]
    fn is_matched(&self, position: &Any<'_>, extra: &Bound<'_, PyTuple>) -> PyResult<bool> {
        convert::no_loose_cells("is_matched", &[position], extra)?;
        let position = convert::position(position)?;
        let board = self.board()?;
        Ok(board.is_matched(board.locate(position)?))
    }

    /// Return True if every tile is face-up, which ends the game.
    fn all_tiles_up(&self) -> PyResult<bool> {
        Ok(self.board()?.all_tiles_up())
    }

    /// Return `value` as text, with spaces in front to fill `width` columns.
    ///
    /// >>> Board.format("go", 5)
    /// '   go'
    #[staticmethod]
    fn format(value: &Any<'_>, width: &Any<'_>) -> PyResult<String> {
        let width = in_range("width", convert::number(width, "width")?, 0, MAX_TILES)?;
        Ok(right_justify(&convert::text(value.str()?.as_any(), "value")?, width))
    }

    /// The number of tiles.
    #[getter]
    fn size(&self) -> PyResult<usize> {
        Ok(self.board()?.size())
    }

    /// The number of rows.
    #[getter]
    fn rows(&self) -> PyResult<usize> {
        Ok(self.board()?.rows())
    }

    /// The number of columns.
    #[getter]
    fn cols(&self) -> PyResult<usize> {
        Ok(self.board()?.cols())
    }

    /// The number of tiles in a row: the lab's name for cols.
    #[getter]
    fn row_length(&self) -> PyResult<usize> {
        self.cols()
    }

    /// How many tiles are face-up, matched or not.
    #[getter]
    fn number_of_tiles_face_up(&self) -> PyResult<usize> {
        Ok(self.board()?.tiles_face_up())
    }

    /// The seed of the deals: the one you gave, or a random one.
    #[getter]
    fn seed(&self) -> PyResult<u64> {
        Ok(self.board()?.seed())
    }

    /// Every image that a deal may choose from, as a FooList that cannot be changed.
    #[getter]
    fn possible_tile_values<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyFooList>> {
        kept(py, &self.deal()?.possible_tile_values, || {
            let list = self
                .with_memory_check()
                .map(|board| FooList::of_images(board.images(), board.seed()))?;
            Bound::new(py, PyFooList::read_only(list))
        })
    }

    /// The live tiles as one flat tuple, row after row.
    #[getter]
    fn game_board<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let deal = self.deal()?;
        kept(py, &deal.game_board, || {
            let tile = |position| Bound::new(py, PyTile::on_board(&deal.board, position));
            PyTuple::new(py, interrupt::collect(py, 0..self.size()?, tile)?)
        })
    }

    /// The live tiles as a tuple of rows, so grid[row][col] is a Tile.
    #[getter]
    fn grid<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        kept(py, &self.deal()?.grid, || {
            let (tiles, cols) = (self.game_board(py)?, self.cols()?);
            let row = |row| Ok(tiles.get_slice(row * cols, (row + 1) * cols));
            PyTuple::new(py, interrupt::collect(py, 0..self.rows()?, row)?)
        })
    }

    fn __getitem__(&self, position: &Any<'_>) -> PyResult<PyTile> {
        self.pick_tile(position, &PyTuple::empty(position.py()))
    }

    fn __len__(&self) -> PyResult<usize> {
        self.size()
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.game_board(py)?.try_iter()
    }

    fn __eq__(&self, other: &Self) -> PyResult<bool> {
        Ok(std::ptr::eq(self, other) || *self.board()? == *other.board()?)
    }

    fn __str__(&self) -> PyResult<String> {
        Ok(self.with_memory_check()?.to_string())
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        let (class, this) = (slf.get_type().name()?.to_string(), slf.try_borrow()?);
        let Ok(board) = this.board() else { return Ok(format!("<{class}, not set up>")) };
        let (rows, cols, up, size) =
            (board.rows(), board.cols(), board.tiles_face_up(), board.size());
        Ok(format!("<{class} {rows} by {cols}, {up} of {size} tiles face-up>"))
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let saved = slf.try_borrow()?.with_memory_check()?.to_json();
        copying::reduce(slf, (saved,))
    }

    #[classmethod]
    fn _restore<'py>(class: &Bound<'py, PyType>, saved: &Any<'py>) -> PyResult<Bound<'py, Self>> {
        Self::of_class(class, copying::restore(saved)?)
    }
}
