"""Runs an instructor's exercises on their solution.py, for the cases and the right answers."""

import linecache
import sys
import traceback
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from concentration_columns.authoring import probes
from concentration_columns.authoring.definition import ExerciseError
from concentration_columns.authoring.exercise_check import Case, packed
from concentration_columns.authoring.exercises import Exercise, exercises_in
from concentration_columns.authoring.stored import StoredExercise
from concentration_columns.authoring.values import NotPlainError, literal, parsed
from concentration_columns.student_code.feedback import Failure
from concentration_columns.student_code.in_process import InProcess, in_this_process
from concentration_columns.student_code.limits import Limits
from concentration_columns.student_code.sources import written_in
from concentration_columns.support.files import decode_text
from concentration_columns.support.words import listed, shortened

T = TypeVar("T")

MODEL_FILE = "solution.py"
MORE = "_more"
_LIMITS = Limits(lines=10_000_000, output_kb=10_000)


class Model:
    """The instructor's exercises, with the code that answers them."""

    def __init__(self, path: Path, shared: Collection[str]) -> None:
        self._folder = path.parent
        self.solution: dict[str, Any] = {}
        self._transport = InProcess(self.solution, (), is_trusted=True)
        if (self._folder / MODEL_FILE).is_file():
            self.solution.update(self._load(self._folder / MODEL_FILE, "solution"))
        self.exercises = exercises_in(self._load(path, "exercises"))
        if not self.exercises:
            raise ExerciseError(f"{path.name} has no function with @exercise(...) above it.")
        defined = [each.node.name for each in written_in(str(path)) if not each.around]
        for each in self.exercises:
            if defined.count(each.name) > 1:
                raise each.error("the name is used twice, so one function is lost. Rename one.")
            for module in sorted(each.script.modules):
                is_here = any((self._folder / n).exists() for n in (module, f"{module}.py"))
                if module == "solution" or (is_here and f"{module}.py" not in shared):
                    raise each.error(
                        f"the lines use {module}, which students do not get. Reach their code "
                        "through submission, as in submission.Board(4)."
                    )

    def stored(self, wanted: Collection[str]) -> Iterator[StoredExercise]:
        """Each check that the exercises offer. Only those that are `wanted` have their cases."""
        for each in self.exercises:
            more = each.name + MORE
            is_needed = each.name in wanted or more in wanted
            first = self.positions(each, "", each.count) if is_needed else []
            offered = [(each.name, each.title, first)]
            if each.draw:
                others = self.positions(each, MORE, each.count, first) if more in wanted else []
                offered.append((more, f"{each.title}, in more cases", others))
            for name, title, positions in offered:
                if name in wanted and not positions:
                    raise each.error(f"there is no position left for the check {name}.")
                cases = self.answered(each, positions) if name in wanted else ()
                yield StoredExercise(each.part, name, title, each.script, cases)

    def positions(
        self, exercise: Exercise, stream: str, count: int, known: Collection[str] = ()
    ) -> list[str]:
        self._transport.begin(f"{exercise.name} {stream}", _LIMITS)
        return self._attempt(lambda: exercise.positions(stream, count, set(known)))

    def answered(self, exercise: Exercise, positions: Sequence[str]) -> tuple[Case, ...]:
        if exercise.model:
            return self._attempt(lambda: tuple(map(exercise.answered_by_its_model, positions)))
        if not self.solution:
            raise ExerciseError(
                f"There is no {MODEL_FILE} in {self._folder}. It is the model, which gives the "
                "exercises their right answers."
            )
        self._transport.begin(exercise.name, _LIMITS)
        return tuple(self._case(exercise, position) for position in positions)

    def _case(self, exercise: Exercise, position: str) -> Case:
        try:
            call = (exercise.script, [(packed(position), None)])
            (answer,) = self._transport.probe(probes.outcomes, call)
            for kind, text in answer:
                if kind == "object":
                    raise NotPlainError(text)
                if kind == "value" and "{" in text:
                    parsed(text)
            return Case(position, tuple(map(tuple, answer)))
        except NotPlainError as error:
            problem = (
                f"The function returns {error}, which cannot be stored. Return numbers, "
                "strings, lists, tuples, sets or dicts, such as the object's attributes."
            )
        except Failure as failure:
            problem = f"{failure.feedback.message}\n{failure.feedback.details}".strip()
            if failure.raised:
                problem += "\nIf that error is the right answer, let the model `raise` it itself."
        pairs = zip(exercise.script.parameters, parsed(position), strict=True)
        given = listed(f"{name} = {shortened(literal(value), 400)}" for name, value in pairs)
        raise exercise.error(f"{MODEL_FILE} fails{f' with {given}' * bool(given)}.\n{problem}")

    def _load(self, path: Path, name: str) -> dict[str, Any]:
        try:
            text = decode_text(path.read_bytes())
        except OSError as error:
            raise ExerciseError(f"{path} cannot be read: {error.strerror}.") from None
        # With no time, so that this text stays even if the file was not saved as UTF-8.
        linecache.cache[str(path)] = (len(text), None, text.splitlines(True), str(path))
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = str(path)
        self._transport.begin(name, _LIMITS)
        self._attempt(lambda: exec(compile(text, str(path), "exec"), vars(module)))
        return vars(module)

    def _attempt(self, work: Callable[[], T]) -> T:
        """Runs the instructor's code under limits, and reports a fault of it with its place."""

        def reporting() -> T | ExerciseError:
            try:
                return work()
            except ExerciseError as error:
                return error
            except Exception as error:
                frames = traceback.extract_tb(error.__traceback__)
                own = [each for each in frames if Path(each.filename).parent == self._folder]
                lines = [*traceback.format_list(own), *traceback.format_exception_only(error)]
                return ExerciseError(f"The lab's own code failed.\n{''.join(lines).rstrip()}")

        try:
            result = self._transport.attempt(reporting)
        except Failure as failure:
            why = f"{failure.feedback.message}\n{failure.feedback.details}".strip()
            raise ExerciseError(f"The lab's own code failed. {why}") from None
        if isinstance(result, ExerciseError):
            raise result
        return result


@contextmanager
def opened_model(path: Path, shared: Collection[str]) -> Iterator[Model]:
    """`path` holds the exercises. It may import its neighbours, which are forgotten afterwards."""
    path, search_path, before = path.absolute(), list(sys.path), dict(sys.modules)
    sys.path.insert(0, str(path.parent))
    try:
        with in_this_process({}):
            yield Model(path, shared)
    finally:
        sys.path[:] = search_path
        for name, module in list(sys.modules.items()):
            is_ours = (
                Path(getattr(module, "__dict__", {}).get("__file__") or "").parent == path.parent
            )
            if is_ours and module is not before.get(name):
                del sys.modules[name]
                sys.modules.update({name: before[name]} if name in before else {})
