"""One step of a step-through."""

from dataclasses import dataclass

from concentration_columns.display.pictures.board_text import side_by_side
from concentration_columns.display.pictures.faces import Cell
from concentration_columns.display.pictures.picture import Picture
from concentration_columns.display.steps import step_html
from concentration_columns.support.pickling import Stored
from concentration_columns.support.words import legible


@dataclass(frozen=True, repr=False)
class Step(Stored):
    """One moment of an algorithm. You get Steps from a Trace, as in trace[0]."""

    number: int
    """Its place in the trace, counting from 0."""
    caption: str
    """One sentence that says what has just happened."""
    board: Picture
    """The board after it happened."""
    variables: dict[str, object]
    """What the algorithm is keeping track of, by name."""
    pseudocode: tuple[str, ...]
    """The whole algorithm, in lines of English. From cc.step_code, your own lines."""
    line_number: int
    """Which of those lines is running, counting from 0."""
    your_board: Picture | None = None
    """The result of your own code, if you stepped through your own object."""
    differs: bool = False
    """True if your code goes wrong here."""
    first_line: int | None = None
    """From cc.step_code: the number that the first of those lines has in your file or cell."""
    is_uneventful: bool = False
    """From cc.step_code: True inside a loop, if it changes nothing that lasts."""

    @property
    def cells(self) -> tuple[Cell, ...]:
        """The (row, col) cells involved."""
        return self.board.highlight

    @property
    def line(self) -> str:
        """The line of pseudo-code, or of your own code, that is running."""
        return self.pseudocode[self.line_number].strip()

    def _variable_lines(self) -> list[str]:
        return [f"{name} = {legible(repr(value), 120)}" for name, value in self.variables.items()]

    def __str__(self) -> str:
        boards = str(self.board)
        if self.your_board is not None:
            boards = side_by_side(f"The engine\n{boards}", f"Your code\n{self.your_board}")
        heading = f"Step {self.number}: {self.caption}"
        drawn = [] if step_html.has_no_board(self) else [boards]
        return "\n".join([heading, f"> {self.line}", *drawn, *self._variable_lines()])

    def __repr__(self) -> str:
        return f"<Step {self.number}: {self.caption}>"

    def _repr_html_(self) -> str:
        return str(step_html.whole_step(self))

    def __hash__(self) -> int:
        return hash((self.number, self.caption, self.board))
