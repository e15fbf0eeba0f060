"""Hears from the instrumented code, and writes down each moment of a call."""

import contextlib
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from types import FrameType, FunctionType, TracebackType
from typing import Any, TypeVar, cast

from concentration_columns._engine import Tile
from concentration_columns.student_code import tracebacks
from concentration_columns.student_code.feedback import Cell
from concentration_columns.student_code.recording import values
from concentration_columns.student_code.recording.board_watch import BoardWatch
from concentration_columns.student_code.recording.instrumenting import Expression, Instrumented
from concentration_columns.student_code.recording.run import Moment, Part, Run
from concentration_columns.support.words import counted, shortened

T = TypeVar("T")

MOST_MOMENTS = 3000
# Each moment looks at the whole board, so a large one gets fewer.
_MOST_CELLS_LOOKED_AT = 1_000_000
_MOST_PRINTED = 2000


class EnoughRecorded(BaseException):
    """Ends a call of which no more can be kept."""


def plain_name(name: str) -> str:
    """The same for both spellings."""
    return name.replace("_", "").lower()


@dataclass
class _Call:
    number: int
    frame: FrameType
    variables: dict[str, str] = field(default_factory=dict)
    pairs: dict[str, set[Cell]] = field(default_factory=dict)
    set_by: dict[str, int] = field(default_factory=dict)
    """The moment that last set each variable."""
    latest: dict[int, int] = field(default_factory=dict)
    """The latest moment of each statement."""


class Recorder:
    """Of several calls from our code, it keeps the last that raised or was as wanted as any."""

    def __init__(self, wanted: Sequence[str], printed: Callable[[], bytes], stops: bool) -> None:
        """If it `stops`, it ends a call that is too long to record. If not, that runs on."""
        self.run: Run | None = None
        self._wanted = {plain_name(name): n for n, name in enumerate(reversed(wanted), 1)}
        self._printed = printed
        self._stops = stops
        self._tables = Instrumented()
        self._is_installed = False
        self._outermost: FrameType | None = None
        self._now: Moment | None = None
        """None whenever nothing is being recorded."""

    @contextlib.contextmanager
    def listening_to(self, functions: Iterable[FunctionType]) -> Iterator[None]:
        with self._tables.in_place(functions, self):
            self._is_installed = True
            try:
                yield
            finally:
                self._is_installed = False
                # The meter may have stopped it, or it is a generator that was left unfinished.
                if self._outermost:
                    self._run.has_raised = sys.exc_info()[1] is not None
                    self._end_the_run()

    # What the instrumented code calls. Each gives back the value that passes through it.

    def call(self, statement: int) -> "Recorder":
        frame = sys._getframe(1)
        if self._is_installed and not self._outermost:
            self._begin_a_run(frame)
        elif not self._now:
            return self
        name = self._tables.functions[self._tables.statements[statement].function].name
        self._run.wanted = max(self._run.wanted, self._wanted.get(plain_name(name), 0))
        sources = [len(self._run.moments)] if self._now else []
        if self._now and self._now.result is None:
            self._now.calls = name
        self._calls[frame] = _Call(len(self._run.moments) + len(sources), frame)
        if moment := self._move_to(statement, self._calls[frame]):
            moment.sources = sources
            self._watch.offer(frame.f_locals)
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, _: TracebackType | None) -> None:
        frame = sys._getframe(1)
        if self._now and isinstance(error, Exception):
            self._note(error)
        if frame is self._outermost:
            self._run.has_raised = error is not None and not isinstance(error, GeneratorExit)
            self._end_the_run()

    def line(self, statement: int) -> int:
        if self._now:
            self._move_to(statement, self._running_call())
        elif self._stops and self._outermost:
            raise EnoughRecorded
        return statement

    def test(self, statement: int, value: object) -> bool:
        outcome = bool(value)
        if moment := self._in(statement):
            moment.outcome = outcome
        return outcome

    def part_of_a_test(self, number: int, value: T) -> T:
        expression = self._tables.expressions[number]
        if moment := self._in(expression.statement):
            moment.decider = self._part(expression, values.shown(value))
        return value

    def each(self, statement: int, iterable: Iterable[T]) -> Iterator[T]:
        for item in iterable:
            if moment := self._in(statement):
                moment.outcome = True
            yield item
            if self._now:
                sources = self._run.moments[self._running_call().latest.get(statement, 0)].sources
                if moment := self._move_to(statement, self._running_call()):
                    moment.sources = sources
        if moment := self._in(statement):
            moment.outcome = False

    def items(self, iterable: Any) -> Any:
        row = self._watch.row_of(iterable) if self._now else None
        return iterable if row is None else self._cells_of(iterable, row)

    def whole(self, value: T) -> T:
        """Of a value all of which is read, as by `join`."""
        if self._now and (row := self._watch.row_of(value)) is not None:
            self._now.read += [(row, col) for col, _ in enumerate(cast(list[object], value))]
        elif self._now and value is self._watch.board:
            rows = enumerate(self._watch.contents)
            self._now.read += [(row, col) for row, cells in rows for col in range(len(cells))]
        return value

    def gives(self, statement: int, value: T) -> T:
        if moment := self._in(statement):
            moment.result = values.shown(value)
            moment.gained += sorted(values.pairs_in([value]) | values.pairs_in(value))
        return value

    def caught(self, statement: int) -> None:
        if self._now and (error := sys.exc_info()[1]):
            self._note(error)
        self.line(statement)

    def begin(self, number: int) -> int:
        if self._now:
            self._unfinished.append(number)
        return number

    def saw(self, number: int, value: T) -> T:
        if not self._now:
            return value
        expression = self._tables.expressions[number]
        if moment := self._in(expression.statement):
            if number in self._unfinished:
                del self._unfinished[self._unfinished.index(number) :]
            if values.is_simple(value):
                if expression.names[-1:] == [expression.text]:
                    self._latest[expression.text] = text = values.shown(value)
                    if moment.values.setdefault(expression.text, text) != text:
                        moment.values[expression.text] = ""
                if type(value) is tuple and self._run.statement(moment).kind in ("if", "while"):
                    moment.named += sorted(values.pairs_in([value]))
                if isinstance(value, Tile) and id(value) not in self._tiles:
                    is_made = expression.text.endswith(")")
                    self._tiles[id(value)] = value, moment if is_made else None
        return value

    def container(self, number: int, value: T) -> T:
        if self._now:
            self._containers[number] = value
        return value

    def index(self, number: int, value: T) -> T:
        expression = self._tables.expressions[number]
        if (moment := self._in(expression.statement)) and expression.container in self._containers:
            self._looks_up(moment, expression, self._containers[expression.container], value)
        return value

    # Calls and moments.

    def _begin_a_run(self, frame: FrameType) -> None:
        self._outermost = frame
        self._run = Run(self._tables.functions, self._tables.statements, [])
        self._watch = BoardWatch(frame.f_locals)
        self._calls: dict[FrameType, _Call] = {}
        self._attributes = _Call(-1, frame)
        self._containers: dict[int | None, Any] = {}
        self._tiles: dict[int, tuple[Tile, Moment | None]] = {}
        self._with_repeats: set[object] = set()
        self._latest: dict[str, str] = {}
        self._unfinished: list[int] = []
        self._out_of_range: tuple[int, str] | None = None
        self._error: BaseException | None = None
        self._bytes_printed, self._cells_looked_at = len(self._printed()), 0

    def _end_the_run(self) -> None:
        self._close()
        run, self._outermost, self._now = self._run, None, None
        run.is_flat = self._watch.is_flat
        for key, cell in self._watch.tiles() if not run.is_cut else ():
            if maker := self._tiles.get(key, (None, None))[1]:
                maker.made.append(cell)
        if run.has_raised or not self.run or run.wanted >= self.run.wanted:
            self.run = run

    def _running_call(self) -> _Call:
        frame: FrameType | None = sys._getframe(2)
        while frame and frame not in self._calls:
            frame = frame.f_back
        return self._calls[frame] if frame else self._call

    def _in(self, statement: int | None) -> Moment | None:
        """The present moment, which is a new one if a function has just returned to this line."""
        now = self._now
        if not now or statement is None:
            return now
        if now.statement == statement and now.result is None and not now.error:
            return now
        call = self._running_call()
        earlier = call.latest.get(statement)
        if moment := self._move_to(statement, call):
            moment.is_resumed = True
            moment.sources.append(len(self._run.moments) - 1)
            if earlier is not None and earlier < len(self._run.moments):
                moment.values = dict(self._run.moments[earlier].values)
                moment.sources.append(earlier)
        return moment

    def _move_to(self, number: int, call: _Call) -> Moment | None:
        self._close()
        moments = self._run.moments
        if len(moments) >= MOST_MOMENTS or self._cells_looked_at > _MOST_CELLS_LOOKED_AT:
            self._run.is_cut = True
            return None
        statement = self._tables.statements[number]
        setters = (self._scope(name, call).set_by.get(name) for name in statement.uses)
        sources = sorted({each for each in setters if each is not None})
        guard = None if statement.inside is None else call.latest.get(statement.inside)
        self._now, self._call = Moment(number, call.number, sources, guard), call
        self._unfinished.clear()
        self._latest.clear()
        return self._now

    def _scope(self, name: str, call: _Call) -> _Call:
        return self._attributes if "." in name else call

    def _close(self) -> None:
        moment, self._now = self._now, None
        if not (moment and self._outermost):
            return
        self._note_the_board(moment, self._outermost)
        self._note_the_variables(moment)
        if (printed := self._printed())[self._bytes_printed :]:
            text = printed[self._bytes_printed :][:_MOST_PRINTED].decode("utf-8", "replace")
            moment.printed, self._bytes_printed = text, len(printed)
        is_a_bare_call = self._run.statement(moment).kind == "call" and moment.is_resumed
        has_done_more = moment.changed or moment.printed or moment.error or moment.calls
        if has_done_more or moment.board is not None or not is_a_bare_call:
            self._call.latest[moment.statement] = len(self._run.moments)
            self._run.moments.append(moment)

    def _note_the_board(self, moment: Moment, outermost: FrameType) -> None:
        before = self._watch.contents
        if self._watch.look(outermost.f_locals):
            moment.board = after = self._watch.contents
            if self._run.moments and not self._watch.has_moved:
                moment.written += [
                    (row, col)
                    for row, cells in enumerate(after)
                    for col, cell in enumerate(cells)
                    if [cell] != (before[row][col : col + 1] if row < len(before) else [])
                ]
        self._cells_looked_at += sum(map(len, before))
        for name in ("named", "read", "written", "read_in_a_copy", "written_in_a_copy"):
            setattr(moment, name, list(dict.fromkeys(getattr(moment, name))))

    def _note_the_variables(self, moment: Moment) -> None:
        call, statement = self._call, self._run.statement(moment)
        found = dict(call.frame.f_locals)
        if "self" in found:
            attributes, named = values.attributes_of(found.pop("self")), call.frame.f_code.co_names
            found |= {f"self.{name}": attributes[name] for name in attributes if name in named}
        is_done = not (moment.calls or moment.error) and (statement.kind != "for" or moment.outcome)
        for name, value in found.items():
            if value is self._watch.board or not values.is_data(value):
                continue
            self._note_repeats((call.number, name), value)
            scope, text = self._scope(name, call), values.shown(value)
            moment.variables[name] = text
            is_new, is_set = name not in scope.variables, is_done and name in statement.sets
            differs = text != scope.variables.get(name)
            if differs and values.is_collection(value):
                pairs = values.pairs_in(value)
                if statement.kind != "def":
                    moment.gained += sorted(pairs - scope.pairs.get(name, set()))
                    moment.lost += sorted(scope.pairs.get(name, set()) - pairs)
                scope.pairs[name] = pairs
            scope.variables[name] = text
            if is_set or (differs and not (is_new and "." in name)):
                moment.changed.append(name)
                scope.set_by[name] = len(self._run.moments)
                is_kept = "." in name or (values.is_collection(value) and not is_set)
                moment.grew |= differs and is_kept and statement.kind != "def"
        self._note_repeats(None, self._watch.board)
        moment.holds_a_tile_twice = bool(self._with_repeats)

    def _note_repeats(self, key: object, value: object) -> None:
        if self._tiles and values.holds_a_tile_twice(value):
            self._with_repeats.add(key)
        else:
            self._with_repeats.discard(key)

    # Look-ups and errors.

    def _cells_of(self, cells: Iterable[T], row: int) -> Iterator[T]:
        for col, cell in enumerate(cells):
            if self._now:
                self._now.read.append((row, col))
            yield cell

    def _looks_up(self, moment: Moment, index: Expression, container: Any, at: Any) -> None:
        if type(container) not in (list, str, tuple):
            if index.is_stored:
                self._unfinished.append(index.whole)
            return
        watch, length = self._watch, len(container)
        row, copied = watch.row_of(container), watch.copied_row_of(container)
        holds_rows = watch.has_its_shape(container)
        try:
            places = range(length)[at] if type(at) in (int, slice) else range(0)
        except (IndexError, TypeError, ValueError):
            places = range(0)
        if places == range(0) and type(at) is not slice:
            self._unfinished.append(index.whole)
            if type(at) is int:
                self._out_of_range = index.whole, self._beyond(index, container, at)
        is_on_a_board = holds_rows or row is not None or copied is not None
        if isinstance(places, int):
            if holds_rows:
                watch.note_row(container, places)
            if at < 0 and is_on_a_board and not (index.is_literal or moment.wrapped):
                noun = "row" if holds_rows else "position" if watch.is_flat else "column"
                remark = f"`{index.text}` was {at}. Python counts that from the end"
                remark += f", so it means {noun} {places}"
                moment.wrapped = self._part(self._tables.expressions[index.whole], remark)
            places = range(places, places + 1)
        if row is not None:
            cells = moment.written if index.is_stored else moment.read
            cells += [(row, col) for col in places]
        elif copied is not None:
            cells = moment.written_in_a_copy if index.is_stored else moment.read_in_a_copy
            cells += [(copied, col) for col in places]

    def _beyond(self, index: Expression, container: Any, at: int) -> str:
        watch, length = self._watch, len(container)
        assert index.container is not None
        size = f"`{self._tables.expressions[index.container].text}` has {counted(length, 'item')}"
        if container is watch.board:
            size = f"the board has {counted(length, 'position' if watch.is_flat else 'row')}"
        elif watch.row_of(container) is not None and length == len(watch.contents[0]):
            size = f"the board has {counted(length, 'column')}"
        last = f", so the last index is {length - 1}" if 0 < length <= at else ""
        what = "The index" if index.is_literal else f"The index `{index.text}`"
        return f"{what} was {values.shown(at)}, but {size}{last}."

    def _part(self, expression: Expression, remark: str) -> Part:
        seen = {name: text for name, text in self._now.values.items() if text} if self._now else {}
        seen |= self._latest
        used = (name for name in expression.names if name in seen and name != expression.text)
        return Part(shortened(expression.text, 80), remark, {name: seen[name] for name in used})

    def _note(self, error: BaseException) -> None:
        """On the line that raised it, and not on those that it then passes through."""
        if error is self._error or not (moment := self._now):
            return
        self._error, call = error, self._running_call()
        if call is not self._call and call.latest:
            # The function that was called had ended, and the rest of the caller's line failed.
            moment = self._in(max(call.latest, key=call.latest.__getitem__)) or moment
        moment.error = tracebacks.summary(error)
        if self._unfinished and not isinstance(error, NameError):
            number, remark = self._out_of_range or (None, "")
            is_its = number == self._unfinished[-1] and isinstance(error, IndexError)
            expression = self._tables.expressions[self._unfinished[-1]]
            moment.failed = self._part(expression, remark if is_its else "")
