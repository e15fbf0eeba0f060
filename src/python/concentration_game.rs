use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple, PyType};

use super::ban::Ban;
use super::board::PyBoard;
use super::convert::{self, Any};
use super::copying;
use crate::concentration::{ConcentrationGame, MAX_PLAYERS};
use crate::memory::{BYTES_A_SAVED_MOVE, room_for};
use crate::saved::Saved;
use crate::wording::count;

/// A whole game of Concentration, played on a copy of `board`.
///
/// `players` is how many there are, or a list of their names. A turn is two flips; a match scores
/// a point and gives another turn. In a notebook, a game on a cell's last line can be played.
///
/// >>> game = ConcentrationGame(Board.from_images(["fox", "dog", "dog", "fox"]), players=2)
/// >>> game.flip(0), game.flip(3)
/// ('fox', 'fox')
/// >>> game.scores, game.current_player
/// ([1, 0], 0)
#[pyclass(name = "ConcentrationGame", module = "concentration_columns", eq, subclass, weakref)]
#[derive(PartialEq)]
pub struct PyConcentrationGame(pub ConcentrationGame);

fn names(players: Option<&Any<'_>>) -> PyResult<Vec<String>> {
    match players {
        Some(names) if names.try_iter().is_ok() => {
            let wanted = "a number or a list of names";
            convert::items(names, "players", wanted, MAX_PLAYERS, |name| {
                Ok(convert::text(name, "a player's name")?.to_string())
            })
        }
        _ => Ok(ConcentrationGame::numbered_players(
            convert::optional_number(players, "players")?.unwrap_or(1),
        )?),
    }
}

impl PyConcentrationGame {
    /// The game, if there is memory to copy its board.
    fn with_memory_check(&self) -> PyResult<&ConcentrationGame> {
        Ban::ConcentrationGame.check()?;
        self.0.board().check_memory()?;
        Ok(&self.0)
    }

    /// {position: image}, with a tile that was flipped twice in its later place.
    fn images_at<'py>(&self, py: Python<'py>, flips: &[usize]) -> PyResult<Bound<'py, PyDict>> {
        let images = PyDict::new(py);
        for (place, position) in flips.iter().enumerate() {
            if !flips[place + 1..].contains(position) {
                images.set_item(position, self.0.board().image_at(*position))?;
            }
        }
        Ok(images)
    }
}

#[pymethods]
impl PyConcentrationGame {
    #[new]
    #[pyo3(signature = (board, players=None), text_signature = "(board, players=1)")]
    fn new(board: &Any<'_>, players: Option<&Any<'_>>) -> PyResult<Self> {
        let game = ConcentrationGame::new(PyBoard::copy_of(board)?, names(players)?)?;
        if !board.is_exact_instance_of::<PyBoard>() {
            let message = c"a ConcentrationGame plays on a plain copy of the board, so it will not call the methods of your subclass";
            PyErr::warn(board.py(), &board.py().get_type::<PyUserWarning>(), message, 1)?;
        }
        Ok(Self(game))
    }

    /// Turn over the tile at `position` and return its image.
    ///
    /// The second flip of a turn also checks the match, and turns both face-down if they
    /// differ. Raises IllegalMoveError if the tile is face-up or the game is over.
    /// To show both tiles of a miss, call print_board() after each flip.
    #[pyo3(signature = (position, *extra), text_signature = "($self, position)")]
    fn flip(
        slf: &Bound<'_, Self>,
        position: &Any<'_>,
        extra: &Bound<'_, PyTuple>,
    ) -> PyResult<String> {
        Ban::ConcentrationGame.check()?;
        convert::no_loose_cells("flip", &[position], extra)?;
        let position = convert::position(position)?;
        Ok(slf.try_borrow_mut()?.0.flip(position)?.to_owned())
    }

    /// Undo the last flip.
    fn undo(&mut self) -> PyResult<()> {
        Ok(self.0.undo()?)
    }

    /// Become a copy of `other`, so that New game reaches every variable that holds this game.
    fn _become(&mut self, other: &Self) -> PyResult<()> {
        self.0 = other.with_memory_check()?.clone();
        Ok(())
    }

    /// A copy, on which to show the flips that come after now.
    fn _snapshot(&self) -> PyResult<Self> {
        Ok(Self(self.with_memory_check()?.clone()))
    }

    /// Return a new game with the same deal and players, before its first flip.
    fn restarted(&self) -> PyResult<Self> {
        Ok(Self(self.with_memory_check()?.restarted()?))
    }

    /// A copy of the board as it is now.
    #[getter]
    fn board(&self) -> PyResult<PyBoard> {
        Ok(PyBoard::holding(self.with_memory_check()?.board().clone()))
    }

    /// A copy of the board as the players see it: both tiles of a miss are up until the next
    /// flip.
    #[getter]
    fn shown_board(&self) -> PyResult<PyBoard> {
        Ok(PyBoard::holding(self.with_memory_check()?.shown_board()))
    }

    /// Print the board as the players see it. Call it after each flip, and a miss shows both
    /// tiles.
    fn print_board(slf: &Bound<'_, Self>) -> PyResult<()> {
        let text = slf.try_borrow()?.with_memory_check()?.shown_board().to_string();
        slf.py().import("builtins")?.call_method1("print", (text,)).map(drop)
    }

    /// The positions that may be flipped.
    #[getter]
    pub fn face_down<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let board = self.0.board();
        let mut positions = Vec::with_capacity(board.size() - board.tiles_face_up());
        positions.extend((0..board.size()).filter(|&position| !board.is_face_up(position)));
        PyList::new(py, positions)
    }

    /// {position: image} for the tiles flipped in this turn and the last, the latest at the
    /// end.
    #[getter]
    fn flipped<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.images_at(py, self.0.recent_flips())
    }

    /// The same for a view: every flip since the current player began their previous turn.
    #[getter]
    pub fn _flipped_in_view<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.images_at(py, self.0.flips_to_show())
    }

    /// The position of this turn's first flip, or None at the start of a turn.
    #[getter]
    fn first_flip(&self) -> Option<usize> {
        self.0.first_flip()
    }

    /// Each position flipped so far. Flipping them in a restarted game plays it again.
    #[getter]
    fn history(&self) -> Vec<usize> {
        self.0.flips().to_vec()
    }

    /// How many turns have been completed, by all players together.
    #[getter]
    fn turns(&self) -> usize {
        self.0.turns()
    }

    /// The players' names.
    #[getter]
    fn players(&self) -> Vec<String> {
        self.0.players().to_vec()
    }

    /// Whose turn it is, as an index into `players` and `scores`.
    #[getter]
    fn current_player(&self) -> usize {
        self.0.current_player()
    }

    /// How many pairs each player has found.
    #[getter]
    fn scores(&self) -> Vec<usize> {
        self.0.scores().to_vec()
    }

    /// The index of each player with the most pairs, or [] until the game is over.
    #[getter]
    fn winners(&self) -> Vec<usize> {
        self.0.winners()
    }

    /// True once every pair has been found.
    #[getter]
    fn game_over(&self) -> bool {
        self.0.is_over()
    }

    /// Return the game as JSON text, which from_json reads.
    fn to_json(&self) -> PyResult<String> {
        room_for(self.0.flips().len(), BYTES_A_SAVED_MOVE)?;
        Ok(self.with_memory_check()?.to_json())
    }

    /// Return the game that to_json wrote. Raises ValueError if the text is damaged or edited.
    #[classmethod]
    fn from_json(_class: &Bound<'_, PyType>, text: &Any<'_>) -> PyResult<Self> {
        Ban::ConcentrationGame.check()?;
        Ok(Self(copying::restore(text)?))
    }

    /// Write the game to the file at `path`, replacing any file that is there.
    fn save(slf: &Bound<'_, Self>, path: &Any<'_>) -> PyResult<()> {
        let saved = slf.try_borrow()?.to_json()?;
        copying::save(&saved, path)
    }

    /// Return the game saved at `path`. Raises ValueError if the file is damaged or edited.
    #[classmethod]
    fn load(_class: &Bound<'_, PyType>, path: &Any<'_>) -> PyResult<Self> {
        Ban::ConcentrationGame.check()?;
        Ok(Self(copying::load(path)?))
    }

    fn __str__(&self) -> PyResult<String> {
        let players = self.0.players();
        let score = |(name, &pairs)| format!("{name} has {}", count(pairs, "pair"));
        let scores = players.iter().zip(self.0.scores()).map(score).collect::<Vec<_>>().join(", ");
        let next = &players[self.current_player()];
        let status =
            if self.game_over() { "game over".to_owned() } else { format!("{next} to flip") };
        Ok(format!(
            "{}\n{scores} after {}; {status}",
            self.with_memory_check()?.board(),
            count(self.turns(), "turn")
        ))
    }

    fn __repr__(&self) -> String {
        let (rows, cols, scores) = (self.0.board().rows(), self.0.board().cols(), self.0.scores());
        let ending = if self.game_over() { ", game over" } else { "" };
        format!(
            "<ConcentrationGame {rows} by {cols}, scores {scores:?} after {}{ending}>",
            count(self.turns(), "turn")
        )
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let saved = slf.try_borrow()?.to_json()?;
        copying::reduce(slf, (saved,))
    }

    #[classmethod]
    fn _restore(class: &Bound<'_, PyType>, saved: &Any<'_>) -> PyResult<Self> {
        Self::from_json(class, saved)
    }
}
