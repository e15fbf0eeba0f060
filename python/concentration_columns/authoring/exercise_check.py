"""The check that an exercise makes: its lines must give, in each case, what the model's gave."""

import functools
import marshal
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from concentration_columns.authoring import probes
from concentration_columns.authoring.case_check import CaseCheck
from concentration_columns.authoring.comparing import GIVES_NONE, difference, drawn, not_plain
from concentration_columns.authoring.definition import Part
from concentration_columns.authoring.probes import Seen
from concentration_columns.authoring.script import Script, as_students_write
from concentration_columns.authoring.values import NotPlainError, is_board, literal, parsed, same
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import Failure, Feedback, Panel, wrong
from concentration_columns.support.words import listed, shortened

_CHANGES_ITS_ARGUMENT = "changes what it is given"
_CONTROL_CASES = 6
_LONGEST_ROW_OF_CODE = 80


@dataclass(frozen=True)
class Case:
    position: str
    """The literal of a tuple, with a value for each of the script's parameters."""
    answer: tuple[Seen, ...]

    @property
    def values(self) -> tuple[Any, ...]:
        values: tuple[Any, ...] = marshal.loads(packed(self.position))
        return values

    @property
    def errors(self) -> list[str]:
        return [text for kind, text in self.answer if kind != "value"]


@functools.lru_cache(maxsize=8192)
def packed(position: str) -> bytes:
    """Each run needs a copy of its own, and this form is the quickest to copy from."""
    return marshal.dumps(parsed(position))


class ExerciseCheck(CaseCheck[Case]):
    NOUN = "case"
    MOST_SHRINKING_TRIES = 400

    def __init__(
        self,
        part: str,
        name: str,
        title: str,
        script: Script,
        cases: Callable[[int], Sequence[Case]],
        smaller: Callable[[Case], Iterable[Case]] = lambda case: (),
    ) -> None:
        """`cases` gives them for a grading seed, smallest first."""
        self.part, self.__name__, self.__doc__ = part, name, title
        self.script = script
        self._cases = cases
        self._smaller = smaller

    def __call__(self, student: Examinee) -> None:
        self.run(student, self._cases(student.seed))

    def __repr__(self) -> str:
        return f"<check {self.__name__} of {self.part}>"

    @property
    def subject(self) -> str:
        return "Your code"

    def outcomes(self, student: Examinee, cases: Iterable[Case], **how: Any) -> Any:
        calls = [(packed(case.position), case.errors) for case in cases]
        return student.run(probes.outcomes, self.script, calls)

    def require_right(self, case: Case, outcome: Any) -> None:
        theirs = tuple(map(tuple, outcome))
        if theirs == case.answer:
            return
        for answer, should in ((case.answer, "should"), (theirs, "should not")):
            if answer[:1] and answer[0][0] == "stops":
                raise wrong(f"Your code {should} raise {answer[0][1]} here.")
        for code, right, seen in zip(self.script.observed, case.answer, theirs, strict=True):
            if right != seen and (failure := self._difference(case, code, right, seen)):
                name = code.rpartition(".")[2]
                raise failure.about(name if "." in code and name.isidentifier() else "")

    def _difference(self, case: Case, code: str, right: Seen, seen: Seen) -> Failure | None:
        what = f"`{shortened(as_students_write(code, str), 70)}`"
        if right[0] == "raises":
            instead = f"{'raises' if seen[0] == 'raises' else 'gives'} {shortened(seen[1], 60)}"
            return wrong(f"{what} should raise {right[1]}, but yours {instead}.")
        if seen[0] == "raises":
            return wrong(f"{what} should not raise {seen[1]}.")
        expected = parsed(right[1])
        if seen[0] == "object":
            return not_plain(what, expected, seen[1])
        try:
            actual = parsed(seen[1])
        except NotPlainError:
            return not_plain(what, expected, shortened(seen[1], 60))
        if same(expected, actual):
            return None
        failure, given = difference(what, expected, actual, self._boards(case)), self._given(case)
        if code in given and given[code] == expected:
            message = f"Your code changed {what}, which it should leave as it was. Work on a copy."
            return Failure(
                replace(failure.feedback, message=message, mistake=_CHANGES_ITS_ARGUMENT)
            )
        return failure

    def named(self, student: Examinee, case: Case, feedback: Feedback, witnessed: bool) -> Feedback:
        """The boards of a position are drawn, and its other values are put into words."""
        given = [f"{n} = {literal(v)}" for n, v in self._given(case).items() if not is_board(v)]
        words = [each for each in given if len(each) <= _LONGEST_ROW_OF_CODE]
        more = [f"Here {listed(words, len(words))}."] if words else []
        if feedback.cause == "crash":
            more += (f"In this case it should raise {error}." for error in case.errors[:1])
        if feedback.mistake == GIVES_NONE and student.transport.printed:
            more.append("Your code printed something. But printing a value does not return it.")
        if feedback.in_setup:
            return feedback
        return replace(feedback, message="\n".join([feedback.message, *more]))

    def control_cases(self, student: Examinee) -> Sequence[Case]:
        cases = self._cases(student.seed)
        return cases[:: -(len(cases) // _CONTROL_CASES + 1)]

    def smaller(self, case: Case) -> Iterable[Case]:
        return self._smaller(case)

    def panels(self, case: Case) -> Sequence[Panel]:
        return [drawn(title, board) for title, board in self._boards(case).items()]

    def code(self, student: Examinee, case: Case) -> str:
        script, theirs = self.script, functools.partial(as_students_write, name_of=student.name_of)
        answers = dict(zip(script.observed, case.answer, strict=False))
        prints = (_printing(theirs(code), answers.get(code)) for code in script.observed)
        given = (line for pair in self._given(case).items() for line in _assignment(*pair))
        lines = "\n".join(filter(None, [*given, theirs(script.lines), *prints]))
        return f"{theirs(script.helpers)}\n\n{lines}".lstrip()

    def _given(self, case: Case) -> dict[str, Any]:
        return dict(zip(self.script.parameters, case.values, strict=True))

    def _boards(self, case: Case) -> dict[str, Any]:
        return {name: value for name, value in self._given(case).items() if is_board(value)}


def _printing(code: str, answer: Seen | None) -> str:
    value = parsed(answer[1]) if answer and answer[0] == "value" else None
    if is_board(value):
        return f'print(*{code}, sep="\\n")'
    return f"print(repr({code}))" if isinstance(value, str) else f"print({code})"


def _assignment(name: str, value: Any) -> Iterator[str]:
    if is_board(value) and all(isinstance(c, str) and len(c) == 1 for row in value for c in row):
        yield f"{name} = [list(row) for row in {list(map(''.join, value))!r}]"
    elif is_board(value) and len(literal(value)) > _LONGEST_ROW_OF_CODE:
        yield from (f"{name} = [", *(f"    {literal(row)}," for row in value), "]")
    else:
        yield f"{name} = {literal(value)}"


def with_checks(parts: dict[str, Part], checks: Iterable[ExerciseCheck]) -> dict[str, Part]:
    """A part that is new is about the class or function of its name, or else the first one used."""
    parts = dict(parts)
    for check in checks:
        names = check.script.names
        named = (name for name in names if name.lower() == check.part.replace("_", "").lower())
        subject = check.part if check.part in names else next(named, names[0])
        part = parts.get(check.part, Part(subject, ()))
        parts[check.part] = replace(
            part,
            checks=(*part.checks, check),
            other_names=tuple(dict.fromkeys([*part.other_names, *check.script.methods])),
            also_uses=tuple(
                n for n in dict.fromkeys([*part.also_uses, *names]) if n != part.subject
            ),
        )
    return parts
