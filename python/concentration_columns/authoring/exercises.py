"""An exercise: how to make a position, and how to call the student's code in it."""

import functools
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from types import FunctionType, ModuleType
from typing import Any

from concentration_columns.authoring.definition import ExerciseError, Part, title_of
from concentration_columns.authoring.exercise_check import Case, ExerciseCheck, with_checks
from concentration_columns.authoring.script import SUBMISSION, Script, script_of
from concentration_columns.authoring.values import NotPlainError, literal, parsed, size_of

MOST_CASES = 2000
_DRAWS_FOR_A_CASE = 5


def exercise(
    positions: Callable[[Random], Any] | Sequence[Any] = ((),),
    *,
    part: str | None = None,
    cases: int = 200,
    examples: Sequence[Any] = (),
    model: Callable[..., Any] | ModuleType | None = None,
    smaller: Callable[..., Iterable[Any]] | None = None,
) -> Callable[[Callable[..., Any]], "Exercise"]:
    '''Makes a check of a function that calls the student's code and returns what to compare.

        @exercise(random_board)
        def count(submission, board):
            """Counts the blocks."""
            return submission.count(board)

    The function is run on the model for the right answers. Students see its lines.

    positions  a function that makes a position with the random.Random that it is given, or a list
               of positions. With several parameters after `submission`, a position is a tuple
    part       the rubric's part. By default it has the function's name, as the check does
    cases      how many different positions to draw
    examples   positions that are always tried too
    model      gives the answer for a position, in place of solution.py. Or it is a module, such as
               concentration_columns, that the function is run on
    smaller    gives positions that are smaller than one. It is used if `model` is available while
               the code is checked, which is only in the package's own labs
    '''
    if isinstance(positions, FunctionType) and SUBMISSION in positions.__code__.co_varnames[:1]:
        raise TypeError("Write @exercise(positions), or @exercise() if there is no position.")
    if type(cases) is not int or not 1 <= cases <= MOST_CASES:
        raise ValueError(f"cases must be a whole number from 1 to {MOST_CASES:,}, not {cases!r}.")
    draw, fixed = (positions, examples) if callable(positions) else (None, [*positions, *examples])
    return lambda function: Exercise(
        function, part or function.__name__, draw, fixed, cases, model, smaller
    )


@dataclass(eq=False, repr=False)
class Exercise:
    function: Callable[..., Any]
    part: str
    draw: Callable[[Random], Any] | None
    fixed: Sequence[Any]
    count: int
    model: Callable[..., Any] | ModuleType | None
    smaller: Callable[..., Iterable[Any]] | None

    def __repr__(self) -> str:
        return f"<exercise {self.name}>"

    @functools.cached_property
    def script(self) -> Script:
        return script_of(self.function)

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def title(self) -> str:
        return title_of(self.function, self.name)

    def error(self, problem: str) -> ExerciseError:
        code = self.function.__code__
        place = f"{Path(code.co_filename).name}, line {code.co_firstlineno}"
        return ExerciseError(f"{place}: in {self.name}, {problem}")

    def positions(self, stream: str, count: int, known: Collection[str] = ()) -> list[str]:
        """The literals of the fixed ones and `count` others, smallest first. None is `known`."""
        found = dict.fromkeys(map(self._literal, self.fixed))
        rng, most = Random(f"{self.name} {stream}"), len(found) + count
        for _ in range(count * _DRAWS_FOR_A_CASE):
            if not self.draw or len(found) >= most:
                break
            if (text := self._literal(self.draw(rng))) not in known:
                found[text] = None
        new = (text for text in found if text not in known)
        return sorted(new, key=lambda text: size_of(parsed(text)))

    def _literal(self, position: Any) -> str:
        names = self.script.parameters
        values = (position,) if len(names) == 1 else position
        if not isinstance(values, tuple | list) or len(values) != len(names):
            wanted = f"a tuple ({', '.join(names)})" if names else "empty, since it takes no value"
            raise self.error(f"a position must be {wanted}, but one is {position!r:.200}.")
        try:
            return literal(tuple(values))
        except NotPlainError as error:
            raise self.error(
                f"a position holds {error}. Use numbers, strings, lists, tuples, sets and dicts, "
                "and make any other object from them in the function."
            ) from None

    def answered_by_its_model(self, position: str) -> Case:
        if not self.script.observed:
            return Case(position, ())
        assert self.model, "there is no other"
        model = self.model
        if isinstance(model, ModuleType):
            model = functools.partial(self.function, model)
        answer = model(*parsed(position))
        answers = answer if self.script.observed[1:] else [answer]
        if not isinstance(answers, tuple | list) or len(answers) != len(self.script.observed):
            raise self.error("model must return as many values as the function does.")
        return Case(position, tuple(("value", literal(each)) for each in answers))

    def live_check(self) -> ExerciseCheck:
        """For a lab whose model is here, so that a failing case can be made smaller."""

        @functools.cache
        def cases(seed: int) -> list[Case]:
            return list(map(self.answered_by_its_model, self.positions(str(seed), self.count)))

        def smaller(case: Case) -> Iterator[Case]:
            for position in self.smaller(*case.values) if self.smaller else ():
                yield self.answered_by_its_model(self._literal(position))

        return ExerciseCheck(self.part, self.name, self.title, self.script, cases, smaller)


def exercises_in(names: Mapping[str, Any]) -> list[Exercise]:
    return list(dict.fromkeys(each for each in names.values() if isinstance(each, Exercise)))


def parts_in(module: object) -> dict[str, Part]:
    """Those of a built-in lab, from the module that holds its exercises."""
    return with_checks({}, (each.live_check() for each in exercises_in(vars(module))))
