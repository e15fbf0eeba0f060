"""A recorded run of the student's own code, as a Trace."""

import ast
import functools
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from concentration_columns.display.pictures.faces import (
    FACE_DOWN,
    NO_TILE,
    PAST_END_OF_ROW,
    Cell,
    Face,
    TileFace,
)
from concentration_columns.display.pictures.picture import Picture
from concentration_columns.display.steps.frame import Frame
from concentration_columns.display.steps.step_html import NO_BOARD
from concentration_columns.display.steps.trace import Trace
from concentration_columns.student_code.recording.run import (
    Content,
    Moment,
    Run,
    content_at,
    with_values,
)
from concentration_columns.support.pickling import Stored
from concentration_columns.support.words import shortened

_MOST_LINES_SHOWN = 18
_WRITTEN = "✎"


@dataclass(frozen=True, repr=False)
class Description(Stored):
    """Replaces a value that is too long to keep, or is not plain data."""

    text: str

    def __repr__(self) -> str:
        return self.text


def trace(run: Run, title: str, problem: str = "", fault: tuple[int, str] | None = None) -> Trace:
    """`problem` says what is wrong with the call. `fault` is a moment, and a fact about it."""
    rows = max(len(board) for board in run.boards())
    cols = max((len(row) for moment in run.moments for row in moment.board or ()), default=0)
    cells = list(product(range(rows), range(cols)))
    start = Picture(cols, (PAST_END_OF_ROW,) * len(cells)) if cells else NO_BOARD
    frames = list(_frames(run, cells))
    if fault:
        at, fact = fault
        caption = f"Look at line {run.statement(run.moments[at]).line}. {fact}"
        frames[at] = frames[at]._replace(caption=caption, differs=True, is_uneventful=False)
    ending = " ".join(filter(None, [_ending(run), *problem.split("\n")]))
    last = frames[-1]._replace(caption=ending, changes={}, marks={}, is_uneventful=False)
    return Trace(title, (), start, [*frames, last._replace(differs=bool(problem))])


def _ending(run: Run) -> str:
    name, last = run.function(run.moments[0]).name, run.moments[-1]
    if run.is_cut:
        return (
            f"The step-through stops here, after {len(run.moments):,} steps. "
            f"{name} had not finished."
        )
    if run.has_raised:
        return f"{name} stopped here."
    is_its_result = last.result and last.call == run.moments[0].call
    returns = is_its_result and run.statement(last).kind == "return"
    return f"{name} has ended, and returned {last.result}." if returns else f"{name} has ended."


def _frames(run: Run, cells: list[Cell]) -> Iterator[Frame]:
    # While tiles are being dealt, a face-down one shows its image.
    is_dealing = any(moment.made for moment in run.moments)
    faces: dict[Cell, Face] = dict.fromkeys(cells, PAST_END_OF_ROW)
    has_tiles = is_dealing or any(
        isinstance(content, tuple) for row in run.moments[0].board or () for content in row
    )
    for moment, is_uneventful in zip(run.moments, _uneventful(run), strict=True):
        changes = {}
        for cell in cells if moment.board is not None else ():
            face = _face(content_at(moment.board or (), cell), has_tiles, is_dealing)
            if face != faces[cell]:
                changes[cell] = faces[cell] = face
        lit = dict.fromkeys(moment.read, "") | dict.fromkeys(moment.written, _WRITTEN)
        marks = {cell: badge for cell, badge in lit.items() if cell in faces}
        variables = {name: _value(text) for name, text in moment.variables.items()}
        frame = Frame(_caption(run, moment), run.text(moment), changes, marks, variables)
        yield frame._replace(source=_source(run, moment), is_uneventful=is_uneventful)


def _face(content: Content | None, has_tiles: bool, is_dealing: bool) -> Face:
    if content is None:
        return PAST_END_OF_ROW
    if isinstance(content, tuple):
        image, is_up = content
        down = TileFace("loose", image) if is_dealing else FACE_DOWN
        return TileFace("up", image) if is_up else down
    if has_tiles:
        return NO_TILE if content == "None" else TileFace("missing", content)
    return content if content.strip() else repr(content)


@functools.lru_cache(maxsize=256)
def _value(text: str) -> object:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.literal_eval(text)
    except (SyntaxError, ValueError, TypeError):
        return Description(text)


def _source(run: Run, moment: Moment) -> tuple[tuple[str, ...], int, int]:
    """A long function is shown in parts that overlap, so that the text rarely moves."""
    function = run.function(moment)
    at, most = run.statement(moment).line - function.first_line, _MOST_LINES_SHOWN
    start = max(0, min((at - most // 4) // (most // 2) * (most // 2), len(function.lines) - most))
    return tuple(function.lines[start : start + most]), function.first_line + start, at - start


def _uneventful(run: Run) -> Iterator[bool]:
    """True of each moment in a loop that changes nothing which was there before the loop."""
    in_a_loop: list[bool] = []
    entered_in_a_loop: dict[int, bool] = {}
    lasting: dict[tuple[int, str], str] = {}
    for moment in run.moments:
        outer = entered_in_a_loop.setdefault(moment.call, bool(in_a_loop and in_a_loop[-1]))
        is_inside = moment.guard is not None and in_a_loop[moment.guard]
        in_a_loop.append(outer or is_inside or run.statement(moment).kind in ("for", "while"))
        is_event = moment.board is not None or bool(moment.written_in_a_copy or moment.printed)
        for name in moment.changed:
            key, text = (moment.call, name), moment.variables[name]
            if key in lasting or "." in name or not in_a_loop[-1]:
                is_event = is_event or (lasting.get(key) != text and not moment.outcome)
                lasting[key] = text
        yield in_a_loop[-1] and not is_event


def _caption(run: Run, moment: Moment) -> str:
    statement = run.statement(moment)
    if statement.kind == "def":
        given = {name: text for name, text in moment.variables.items() if "." not in name}
        return f"{run.function(moment).name} starts{with_values(given)}."
    *others, last = [*_deeds(run, moment)] or ["runs"]
    deeds = f"{', '.join(others)}, and {last}" if others else last
    start = f"Back on line {statement.line}, it" if moment.is_resumed else f"Line {statement.line}"
    caption = f"{start} {deeds}."
    if moment.wrapped:
        caption += f" {moment.wrapped.remark}."
    return caption


def _deeds(run: Run, moment: Moment) -> Iterator[str]:
    kind, text = run.statement(moment).kind, run.text(moment)
    if kind == "for" and moment.outcome is not None:
        yield "starts an iteration" if moment.outcome else "ends the loop, which has no more items"
    if moment.read:
        yield f"reads {run.named(moment.read)}"
    if moment.written:
        yield f"writes to {run.named(moment.written)}"
    for name in moment.changed[:3]:
        yield f"makes `{name} = {shortened(moment.variables[name], 60)}`"
    if kind in ("if", "while") and moment.outcome is not None:
        # Of several conditions, the last one tried is the one that failed.
        part = moment.decider
        test = f"`{part.text}`" if part and part.remark == "False" else "its test"
        yield f"finds that {test} is {moment.outcome}"
    if moment.printed:
        yield f"prints {shortened(moment.printed, 60)!r}"
    if moment.calls:
        yield f"calls {moment.calls}"
    if moment.result:
        yield f"{'returns' if kind == 'return' else 'yields'} {moment.result}"
    if moment.error:
        yield f"raises {moment.error.removesuffix('.')}"
    if kind == "except":
        yield "catches the error"
    if kind == "jump":
        yield "leaves the loop" if "break" in text else "continues with the next iteration"
