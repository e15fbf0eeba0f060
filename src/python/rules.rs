use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyString, PyTuple, PyType};

use super::convert::{self, Any};
use super::copying;
use crate::columns::{Direction, Rules};
use crate::saved::Saved;
use crate::wording::in_words;

/// A version of Columns. Rules() is the classic game. It cannot be changed.
///
/// `line_length` (2 to 8) is the fewest equal blocks that make a line, and `piece_length` (1 to 6)
/// is the number of blocks in a piece. `directions` lists the ways that a line may run:
/// "horizontal", "vertical", "diagonal_down" (↘) and "diagonal_up" (↗).
///
/// Pass it as `rules=` to BlockManager, from_text, ColumnsGame, Piece or simulate_columns.
///
/// >>> rules = Rules(line_length=4, directions=["horizontal", "vertical"])
/// >>> print(rules)
/// pieces of three, and lines of four or more: across or down
/// >>> BlockManager.from_text("aaa. bbbb", rules=rules).cascade()
/// [4]
#[pyclass(name = "Rules", module = "concentration_columns", frozen, eq, hash, subclass)]
#[derive(PartialEq, Hash)]
pub struct PyRules(pub Rules);

/// The argument `rules`. Without one, the game is the classic one.
pub fn rules(value: Option<&Any<'_>>) -> PyResult<Rules> {
    let Some(value) = value else { return Ok(Rules::CLASSIC) };
    let wanted = "a cc.Rules, like cc.Rules(line_length=4)";
    Ok(value.cast::<PyRules>().map_err(|_| convert::wrong_type("rules", wanted, value))?.get().0)
}

/// How a repr ends its list of arguments: with nothing, for the classic rules.
pub fn as_last_argument(rules: Rules) -> String {
    if rules.is_classic() {
        String::new()
    } else {
        format!(", rules={}", PyRules(rules).__repr__())
    }
}

/// A collection of names, or one string of them with commas between.
fn directions(value: &Any<'_>) -> PyResult<Vec<Direction>> {
    const MOST_NAMES: usize = 100;
    if value.is_instance_of::<PyString>() {
        let text = convert::text(value, "directions")?;
        let names = text.split(',').filter(|name| !name.trim().is_empty());
        return Ok(names.take(MOST_NAMES).map(Direction::named).collect::<Result<_, _>>()?);
    }
    let wanted = "a list of names, like ['horizontal', 'vertical']";
    // Looping over {"vertical": False} would give the very direction that it turns off.
    if value.is_instance_of::<PyDict>() {
        return Err(convert::wrong_type("directions", wanted, value));
    }
    convert::items(value, "directions", wanted, MOST_NAMES, |name| {
        Ok(Direction::named(&convert::text(name, "each direction")?)?)
    })
}

#[pymethods]
impl PyRules {
    #[new]
    #[pyo3(
        signature = (line_length=None, piece_length=None, directions=None),
        text_signature = "(line_length=3, piece_length=3, directions=None)"
    )]
    fn new(
        line_length: Option<&Any<'_>>,
        piece_length: Option<&Any<'_>>,
        directions: Option<&Any<'_>>,
    ) -> PyResult<Self> {
        let line_length = convert::optional_number(line_length, "line_length")?;
        let piece_length = convert::optional_number(piece_length, "piece_length")?;
        let directions = directions.map(self::directions).transpose()?;
        Ok(Self(Rules::new(
            line_length.unwrap_or(Rules::CLASSIC.line_length() as i64),
            piece_length.unwrap_or(Rules::CLASSIC.piece_length() as i64),
            directions.as_deref().unwrap_or(&Direction::ALL),
        )?))
    }

    /// The fewest equal blocks that make a line.
    #[getter]
    fn line_length(&self) -> usize {
        self.0.line_length()
    }

    /// The number of blocks in a piece.
    #[getter]
    fn piece_length(&self) -> usize {
        self.0.piece_length()
    }

    /// Those of "horizontal", "vertical", "diagonal_down" and "diagonal_up" that count.
    #[getter(directions)]
    fn direction_names<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, Vec::from_iter(self.0.directions().map(Direction::plain_name)))
    }

    /// For each direction that counts, as Line.direction spells it, how (row, col) changes from
    /// one block of a line to the next.
    #[getter]
    fn steps<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0.directions().map(|way| (way.name(), way.offset())).into_py_dict(py)
    }

    /// How many blocks of a piece may land above a game's top row.
    #[getter]
    fn _rows_above(&self) -> usize {
        self.0.rows_above()
    }

    /// The "line", the "piece" and the "directions" in words, for str.format.
    #[getter]
    fn _words<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        [
            ("line", in_words(self.0.line_length())),
            ("piece", in_words(self.0.piece_length())),
            ("directions", self.0.directions_in_words()),
        ]
        .into_py_dict(py)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    pub fn __repr__(&self) -> String {
        let arguments = |rules: Rules| {
            let names = rules.directions().map(|way| format!("'{}'", way.plain_name()));
            [
                format!("line_length={}", rules.line_length()),
                format!("piece_length={}", rules.piece_length()),
                format!("directions=[{}]", Vec::from_iter(names).join(", ")),
            ]
        };
        let classic = arguments(Rules::CLASSIC);
        let changed = arguments(self.0).into_iter().filter(|argument| !classic.contains(argument));
        format!("Rules({})", Vec::from_iter(changed).join(", "))
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        copying::reduce(slf, (slf.get().0.to_json(),))
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, saved: &Any<'_>) -> PyResult<Self> {
        Ok(Self(copying::restore(saved)?))
    }
}
