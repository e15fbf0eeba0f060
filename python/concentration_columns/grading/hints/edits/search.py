"""Sifts edits on the failing case, and believes one only if the part's visible checks then pass."""

import ast
import contextlib
import marshal
import textwrap
import warnings
from collections.abc import Callable, Iterator
from dataclasses import replace
from types import CodeType
from typing import Any

from concentration_columns.authoring.definition import Check
from concentration_columns.grading.check_runner import CheckRunner
from concentration_columns.grading.hints.edits import probes
from concentration_columns.grading.hints.edits.expressions import expression_edits
from concentration_columns.grading.hints.edits.passage import Edit, Passage
from concentration_columns.grading.hints.edits.statements import statement_edits
from concentration_columns.grading.reports.report import CheckResult, Hint
from concentration_columns.student_code.examinee import Answer, Examinee, Transport, no_answer
from concentration_columns.student_code.feedback import Failure
from concentration_columns.student_code.limits import Limits

# The search ends after so much work and not so much time, so that it always ends the same way.
# A unit is about a millisecond.
_WORK = 3000
_WORK_OF_AN_EDIT, _WORK_OF_A_PROBE = 0.6, 0.3
_LINES_IN_A_UNIT, _CHARACTERS_IN_A_UNIT = 4000, 1500
_SIFTING_SHARE_OF_LIMITS = 25
_EDITS_BETWEEN_LOADS = 100
_MOST_LINES_IN_A_PASSAGE = 150


def hint_from_an_edit(runner: CheckRunner, failed: CheckResult, case: Check) -> Hint | None:
    search = _Search(runner, failed, case)
    with contextlib.suppress(Failure), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return [None, *search.hints()][-1]
        finally:
            search.transport.finish()
    return None


class _EditingTransport:
    """Passes each probe on with the present edit in place, and counts the work."""

    def __init__(self, real: Transport, names: tuple[str, ...]) -> None:
        self.real = real
        self.names = names
        self.edit: tuple[str, bytes] | None = None
        self.is_sifting = True
        self.work = 0.0
        self._seed: str | None = None
        self._limits = Limits()

    def begin(self, seed: str, limits: Limits, must_reload: bool = False) -> None:
        """Loading the code again would take longer than sifting an edit does."""
        self._seed = seed
        if not self.is_sifting or limits != self._limits:
            self._limits = limits
            self.renew(seed)

    @property
    def printed(self) -> str:
        return self.real.printed

    def probe(
        self, probe: Callable[..., Any], args: tuple[object, ...], answer: Answer = no_answer
    ) -> Any:
        seed, self._seed = self._seed, None
        self.work += _WORK_OF_A_PROBE
        try:
            if self.edit is None:
                return self.real.probe(probes.watched, (self.names, probe, args), answer)
            edit = (self.names, self.edit, seed, probe, args)
            value = self.real.probe(probes.edited, edit, answer)
        except Failure as failure:
            if failure.feedback.cause in ("limit", "backstop"):
                self.work += self._limits.lines / _LINES_IN_A_UNIT
            if failure.feedback.cause == "backstop":
                self.work = _WORK
            raise
        self.work += len(repr(value)) / _CHARACTERS_IN_A_UNIT
        return value

    def renew(self, seed: str = "") -> None:
        """Also so that the limit on one check's CPU time is not spent by many edits together."""
        self.finish()
        self.real.begin(seed, self._limits)

    def finish(self) -> None:
        if self.edit:
            self.real.probe(probes.finish, (self.names,))


class _Search:
    def __init__(self, runner: CheckRunner, failed: CheckResult, case: Check) -> None:
        self._runner = runner
        self._lab = runner.rubric.variant.definition
        self._part = runner.rubric.part(failed.part)
        part = self._lab.parts[failed.part]
        self.transport = _EditingTransport(runner.examinee.transport, (part.subject, part.function))
        # A whole program costs far more to judge than one call does.
        self._most_work: float = _WORK // 6 if part.function else _WORK
        self._cases = [(f"{failed.part} {failed.name}", case)]
        limits, share = self._part.limits, _SIFTING_SHARE_OF_LIMITS
        self._sifting_limits = replace(
            limits, lines=limits.lines // share, output_kb=max(1, limits.output_kb // share)
        )

    def hints(self) -> Iterator[Hint]:
        """Each fixes more than the one before, which may only have hidden the mistake."""
        if self._survives_sifting():
            return
        found = self.transport.real.probe(probes.sources, (self.transport.names,))
        tried = {b""}
        for number, (edit, source, passage) in enumerate(self._edits_by_rank(found), 1):
            if self.transport.work >= self._most_work:
                return
            if number % _EDITS_BETWEEN_LOADS == 0:
                self.transport.renew()
            self.transport.work += _WORK_OF_AN_EDIT
            if (code := _compiled(edit.source, passage)) not in tried:
                tried.add(code)
                self.transport.edit = source["name"], code
                if self._survives_sifting() and (rest := self._left_to_fix()) is not None:
                    text = Hint.about(source["text"].split("\n")[edit.line - 1], edit.question)
                    yield Hint(self._part.name, source["file"], edit.line, text)
                    if not rest:
                        return
                    self._cases.append(rest[0])
                    self._most_work = min(self._most_work, self.transport.work + _WORK // 3)

    def _failure(
        self, student: Examinee, name: str, check: Check, limits: Limits
    ) -> Failure | None:
        student.begin(name, limits)
        try:
            check(student)
        except Failure as failure:
            return failure
        return None

    def _examinee(self, is_sifting: bool) -> Examinee:
        self.transport.is_sifting = is_sifting
        real = self._runner.examinee
        return Examinee(self.transport, real.seed, explains=False, rules=real.rules)

    def _survives_sifting(self) -> bool:
        student = self._examinee(is_sifting=True)
        return not any(self._failure(student, *each, self._sifting_limits) for each in self._cases)

    def _left_to_fix(self) -> list[tuple[str, Check]] | None:
        """Other parts' failing cases. None unless the edit fixes its part and breaks none."""
        rest = []
        student, lab = self._examinee(is_sifting=False), self._lab
        others = [
            part
            for part in self._runner.rubric.without_hidden().parts
            if part.checks and part.name != self._part.name and not lab.parts[part.name].function
        ]
        for part in (self._part, *others):
            for each in (each for each in part.checks if not each.hidden):
                name, check = f"{part.name} {each.name}", lab.checks_of(part.name)[each.name]
                if not (failure := self._failure(student, name, check, part.limits)):
                    continue
                if part is self._part:
                    self._cases.append((name, failure.case or check))
                    return None
                self.transport.finish()
                if self._runner.run_check(part, each).passed:
                    return None
                if failure.feedback.cause != "not_started":
                    rest.append((name, failure.case or check))
                break
        return rest

    def _edits_by_rank(self, sources: list[dict[str, Any]]) -> list[tuple[Edit, Any, Passage]]:
        # Each of these methods answers to a part of its own, so it is a less likely place.
        elsewhere = {
            method.replace("_", "")
            for name, part in self._lab.parts.items()
            for method in (name, *part.other_names)
        }
        own = self._lab.parts[self._part.name]
        elsewhere -= {method.replace("_", "") for method in (self._part.name, *own.other_names)}
        edits = []
        for source in sources:
            owner, _, method = source["name"].rpartition(".")
            demotion = 1.5 * (method == "init" and not own.underlies_all)
            demotion += 3.5 * (method in elsewhere - {"init"})
            with contextlib.suppress(SyntaxError, StopIteration, RecursionError):
                written = _statement_at(source["text"], source["line"])
                passage = Passage(
                    written, source["attributes"], source["constants"], source["kinds"]
                )
                if len(passage.lines) <= _MOST_LINES_IN_A_PASSAGE and not (own.function and owner):
                    found = (*expression_edits(passage), *statement_edits(passage))
                    edits += [(edit.rank + demotion, edit, source, passage) for edit in found]
        return [each[1:] for each in sorted(edits, key=lambda each: each[0])]


def _statement_at(text: str, line: int) -> ast.stmt:
    return next(
        node
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.FunctionDef | ast.Assign)
        and line in (each.lineno for each in (node, *getattr(node, "decorator_list", ())))
    )


def _compiled(source: str, passage: Passage) -> bytes:
    """Marshalled, for the probe. Nothing, if the edit is not Python."""
    try:
        if isinstance(passage.tree, ast.Assign):
            return marshal.dumps(compile(source, "<hint>", "exec"), 2)
        # Inside a class, where super() means something.
        code = compile(f"class _:\n{textwrap.indent(source, ' ')}", "<hint>", "exec")
    except (SyntaxError, ValueError):
        return b""
    for _ in ("the class", "its function"):
        code = [each for each in code.co_consts if isinstance(each, CodeType)][-1]
    return marshal.dumps(code, 2)
