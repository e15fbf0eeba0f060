use std::hash::{DefaultHasher, Hash, Hasher};

use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use super::ban::Ban;
use super::board::SharedBoard;
use super::convert::{self, Any};
use super::copying;
use crate::concentration::Tile;
use crate::saved::Saved;

/// One tile of Concentration: an image that is face-up or face-down. A new tile is face-down.
///
/// Two tiles are equal when their images are equal, face-up or face-down. A tile that you take
/// from a Board is live: turning it turns it on the board.
///
/// >>> tile = Tile("fox")
/// >>> print(tile)
/// ?
/// >>> tile.turn_face_up()
/// >>> print(tile)
/// fox
#[pyclass(name = "Tile", module = "concentration_columns", subclass)]
pub struct PyTile(Whereabouts);

enum Whereabouts {
    Loose(Tile),
    OnBoard(SharedBoard, usize),
}

impl PyTile {
    pub fn on_board(board: &SharedBoard, position: usize) -> Self {
        Self(Whereabouts::OnBoard(board.clone(), position))
    }

    fn snapshot(&self) -> Tile {
        match &self.0 {
            Whereabouts::Loose(tile) => tile.clone(),
            Whereabouts::OnBoard(board, position) => board.lock().tile(*position),
        }
    }

    fn set_face_up(&mut self, face_up: bool) {
        match &mut self.0 {
            Whereabouts::Loose(tile) => tile.face_up = face_up,
            Whereabouts::OnBoard(board, position) => board.lock().set_face_up(*position, face_up),
        }
    }
}

#[pymethods]
impl PyTile {
    #[new]
    fn new(image: &Any<'_>) -> PyResult<Self> {
        Ban::Tile.check()?;
        Ok(Self(Whereabouts::Loose(Tile::new(&convert::text(image, "a tile's image")?)?)))
    }

    /// The tile's image, even if it is face-down. It cannot be changed.
    #[getter]
    fn image(&self) -> String {
        self.snapshot().image().to_owned()
    }

    /// Return the tile's image, even if it is face-down. This does not turn the tile.
    fn show_face(&self) -> String {
        self.image()
    }

    /// Return True if the image is showing.
    fn is_face_up(&self) -> bool {
        self.snapshot().face_up
    }

    /// Turn the tile so that its image shows.
    fn turn_face_up(&mut self) {
        self.set_face_up(true);
    }

    /// Turn the tile so that its image is hidden. On a board, this unmatches its pair.
    fn turn_face_down(&mut self) {
        self.set_face_up(false);
    }

    /// Return True if `other` is a tile with the same image. This is Java's way to write ==.
    fn equals(slf: &Bound<'_, Self>, other: &Any<'_>) -> PyResult<bool> {
        slf.eq(other)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.image() == other.image()
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.image().hash(&mut hasher);
        hasher.finish()
    }

    fn __str__(&self) -> String {
        if self.is_face_up() { self.image() } else { "?".to_owned() }
    }

    fn __format__<'py>(slf: &Bound<'py, Self>, spec: &Any<'py>) -> PyResult<Any<'py>> {
        slf.str()?.call_method1("__format__", (spec,))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        if !self.is_face_up() {
            return Ok("<Tile face-down>".to_owned());
        }
        Ok(format!("<Tile {} face-up>", convert::repr_of(py, &self.image())?))
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let saved = slf.try_borrow()?.snapshot().to_json();
        copying::reduce(slf, (saved,))
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, saved: &Any<'_>) -> PyResult<Self> {
        Ban::Tile.check()?;
        Ok(Self(Whereabouts::Loose(copying::restore(saved)?)))
    }
}
