//! The insides of the bots' views. The dataclasses in `simulation/views.py` subclass these, and
//! keep their fields here, where the engine can fill them without running any Python.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyDict, PyList, PyTuple, PyType};
use pyo3::{IntoPyObjectExt, PyClass, intern};

use super::ban::Ban;
use super::block_manager::PyBlockManager;
use super::columns_game::PyColumnsGame;
use super::concentration_game::PyConcentrationGame;
use super::convert::Any;
use super::moves::{column_and_rotation, legal_moves};
use super::outcome::PyOutcome;
use super::piece::{self, PyPiece};
use crate::columns::{BlockManager, Outcome, Previewer};

/// As with any dataclass, a program may put any value in it.
type Field = Option<Py<PyAny>>;

fn field<'py>(py: Python<'py>, value: impl IntoPyObject<'py>) -> PyResult<Field> {
    value.into_py_any(py).map(Some)
}

fn value_of<'py>(py: Python<'py>, field: &Field) -> Any<'py> {
    field.as_ref().map_or_else(|| py.None(), |value| value.clone_ref(py)).into_bound(py)
}

/// Makes objects of one dataclass, and skips its `__init__`.
pub struct ViewMaker<'py> {
    new: Any<'py>,
    class: Bound<'py, PyTuple>,
}

impl<'py> ViewMaker<'py> {
    pub fn new(class: &Any<'py>) -> PyResult<Self> {
        let py = class.py();
        Ok(Self { new: class.getattr(intern!(py, "__new__"))?, class: PyTuple::new(py, [class])? })
    }

    #[inline]
    pub fn make<T: PyClass<Frozen = pyo3::pyclass::boolean_struct::False>>(
        &self,
        fields: T,
    ) -> PyResult<Any<'py>> {
        let view = self.new.call1(&self.class)?;
        *view.cast::<T>()?.try_borrow_mut()? = fields;
        Ok(view)
    }
}

/// The fields of a ConcentrationView.
#[pyclass(name = "_BaseConcentrationView", module = "concentration_columns._engine", subclass)]
#[pyo3(get_all, set_all)]
#[derive(Default)]
pub struct PyConcentrationView {
    face_down: Field,
    flipped: Field,
    first_flip: Field,
    turns: Field,
    rng: Field,
}

impl PyConcentrationView {
    pub fn of(game: &PyConcentrationGame, rng: &Any<'_>) -> PyResult<Self> {
        let py = rng.py();
        Ok(Self {
            face_down: field(py, game.face_down(py)?)?,
            flipped: field(py, game._flipped_in_view(py)?)?,
            first_flip: field(py, game.0.first_flip())?,
            turns: field(py, game.0.turns())?,
            rng: field(py, rng)?,
        })
    }
}

#[pymethods]
impl PyConcentrationView {
    #[new]
    #[pyo3(signature = (*_args, **_kwargs))]
    fn new(_args: &Bound<'_, PyTuple>, _kwargs: Option<&Bound<'_, PyDict>>) -> Self {
        Self::default()
    }
}

/// The fields of a ColumnsView, and its previews.
#[pyclass(name = "_BaseColumnsView", module = "concentration_columns._engine", subclass)]
#[derive(Default)]
pub struct PyColumnsView {
    #[pyo3(get, set)]
    piece: Field,
    #[pyo3(get, set)]
    next_piece: Field,
    #[pyo3(get, set)]
    moves: Field,
    #[pyo3(get, set)]
    score: Field,
    #[pyo3(get, set)]
    rng: Field,
    // A view from the engine has a previewer, and one from Python has the two boards. Each is made
    // from the other on first use.
    #[pyo3(set)]
    board: Field,
    #[pyo3(set)]
    _untouched: Field,
    previewer: Option<Previewer>,
}

impl PyColumnsView {
    pub fn of(game: &PyColumnsGame, rng: &Any<'_>) -> PyResult<Self> {
        let (py, game) = (rng.py(), &game.0);
        let shared = |piece: Option<_>| piece.map(|piece| PyPiece::shared(py, piece)).transpose();
        Ok(Self {
            piece: field(py, shared(game.piece())?)?,
            next_piece: field(py, shared(game.next_piece())?)?,
            moves: field(py, legal_moves(py, game.well())?)?,
            score: field(py, game.score())?,
            rng: field(py, rng)?,
            board: None,
            _untouched: None,
            previewer: Some(game.previewer()?),
        })
    }

    #[inline(always)]
    fn outcome(
        slf: &Bound<'_, Self>,
        chosen: &Any<'_>,
        rotation: Option<&Any<'_>>,
    ) -> PyResult<Outcome> {
        Ban::ColumnsView.check()?;
        let (column, rotation) = column_and_rotation(chosen, rotation)?;
        Ok(slf.try_borrow_mut()?.previewer(slf.py())?.preview(column, rotation)?)
    }

    #[inline(always)]
    fn previewer(&mut self, py: Python<'_>) -> PyResult<&mut Previewer> {
        match &mut self.previewer {
            Some(previewer) => Ok(previewer),
            absent => {
                let [board, piece] = [&self._untouched, &self.piece].map(|it| value_of(py, it));
                let piece =
                    piece::piece(&piece, || PyBlockManager::read(&board, BlockManager::rules))?;
                Ok(absent
                    .insert(PyBlockManager::read(&board, |it| Previewer::on_board(it, piece))??))
            }
        }
    }

    fn into_dataclass(self, py: Python<'_>) -> PyResult<Any<'_>> {
        static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        ViewMaker::new(CLASS.import(py, "concentration_columns", "ColumnsView")?)?.make(self)
    }
}

/// The board's blocks, the two pieces as text, and the score.
type Position<'py> = (Bound<'py, PyBytes>, Any<'py>, Any<'py>, Any<'py>);

fn board_in<'py>(
    py: Python<'py>,
    kept: &mut Field,
    previewer: &Option<Previewer>,
) -> PyResult<Any<'py>> {
    if let (None, Some(previewer)) = (&kept, previewer) {
        previewer.well().pile().grid().check_memory()?;
        *kept = field(py, PyBlockManager::holding(previewer.well().board()))?;
    }
    Ok(value_of(py, kept))
}

#[pymethods]
impl PyColumnsView {
    #[new]
    #[pyo3(signature = (*_args, **_kwargs))]
    fn new(_args: &Bound<'_, PyTuple>, _kwargs: Option<&Bound<'_, PyDict>>) -> Self {
        Self::default()
    }

    #[getter]
    fn board<'py>(&mut self, py: Python<'py>) -> PyResult<Any<'py>> {
        board_in(py, &mut self.board, &self.previewer)
    }

    #[getter]
    fn _untouched<'py>(&mut self, py: Python<'py>) -> PyResult<Any<'py>> {
        board_in(py, &mut self._untouched, &self.previewer)
    }

    /// What a move would do: see its .points, .rounds, .board and .game_over.
    #[pyo3(signature = (r#move, rotation=None))]
    fn preview(
        slf: &Bound<'_, Self>,
        r#move: &Any<'_>,
        rotation: Option<&Any<'_>>,
    ) -> PyResult<PyOutcome> {
        Self::outcome(slf, r#move, rotation).map(PyOutcome)
    }

    /// The view for the next piece if this move is made. It has no moves if the game ends.
    #[pyo3(signature = (r#move, rotation=None))]
    fn after<'py>(
        slf: &Bound<'py, Self>,
        r#move: &Any<'py>,
        rotation: Option<&Any<'py>>,
    ) -> PyResult<Any<'py>> {
        let py = slf.py();
        let [piece, score, rng] = {
            let this = slf.try_borrow()?;
            [&this.next_piece, &this.score, &this.rng].map(|field| value_of(py, field))
        };
        if piece.is_none() {
            return Err(PyValueError::new_err(
                "a player sees only one piece ahead, so after() works only once",
            ));
        }
        let outcome = Self::outcome(slf, r#move, rotation)?;
        outcome.check_memory()?;
        let board = outcome.board();
        let previewer = Previewer::on_board(&board, piece::piece(&piece, || Ok(board.rules()))?)?;
        let moves =
            if outcome.game_over { PyList::empty(py) } else { legal_moves(py, previewer.well())? };
        let view = Self {
            piece: field(py, piece)?,
            moves: field(py, moves)?,
            score: field(py, score.add(outcome.points())?)?,
            rng: field(py, rng)?,
            previewer: Some(previewer),
            ..Self::default()
        };
        view.into_dataclass(py)
    }

    /// What differs between the views of one game, as plain data.
    fn _position<'py>(&mut self, py: Python<'py>) -> PyResult<Position<'py>> {
        let blocks = PyBytes::new(py, &self.previewer(py)?.well().board().blocks());
        let text = |piece| {
            let piece = value_of(py, piece);
            if piece.is_none() { Ok(piece) } else { piece.str().map(Bound::into_any) }
        };
        Ok((blocks, text(&self.piece)?, text(&self.next_piece)?, value_of(py, &self.score)))
    }

    /// A new view of the same game, at what another's `_position` gave.
    fn _at<'py>(&mut self, py: Python<'py>, position: Position<'py>) -> PyResult<Any<'py>> {
        let (blocks, piece, next_piece, score) = position;
        let like = self._untouched(py)?;
        let board = PyBlockManager::read(&like, |it| it.with_blocks(blocks.as_bytes()))?
            .ok_or_else(|| PyValueError::new_err("that position is from another kind of game"))?;
        let read = |text| piece::piece(text, || Ok(board.rules()));
        let (piece, next_piece) =
            (read(&piece)?, (!next_piece.is_none()).then(|| read(&next_piece)).transpose()?);
        let previewer = Previewer::on_board(&board, piece)?;
        let view = Self {
            piece: field(py, PyPiece(piece))?,
            next_piece: field(py, next_piece.map(PyPiece))?,
            moves: field(py, legal_moves(py, previewer.well())?)?,
            score: field(py, score)?,
            rng: field(py, value_of(py, &self.rng))?,
            previewer: Some(previewer),
            ..Self::default()
        };
        view.into_dataclass(py)
    }
}
