"""Runs a rubric's built-in checks, the same way for pytest, a notebook and a whole class."""

import contextlib
import re
import traceback
from dataclasses import replace

from concentration_columns.grading.examination import Examination
from concentration_columns.grading.limits import grader_fault
from concentration_columns.grading.report import CheckResult
from concentration_columns.grading.rubric import Rubric, RubricCheck, RubricPart
from concentration_columns.labs.definition import lab_definition
from concentration_columns.labs.feedback import Failure, Feedback
from concentration_columns.labs.student import other_spellings

DEFAULT_SEED = 0
_SNAKE_CASE = re.compile(r"\b[a-z]+(?:_[a-z]+)+\b")


class Runner:
    def __init__(self, rubric: Rubric, examination: Examination, in_a_file: bool = True) -> None:
        self._in_a_file = in_a_file
        self._rubric = rubric
        self._lab = lab_definition(rubric.lab)
        self._examination = examination
        self._results: dict[tuple[str, str], CheckResult] = {}

    def run_part(self, part: RubricPart) -> list[CheckResult]:
        return [self.run_check(part, check) for check in part.checks]

    def run_check(self, part: RubricPart, check: RubricCheck) -> CheckResult:
        key = (part.name, check.name)
        if key not in self._results:
            function = self._lab.checks_of(part.name)[check.name]
            self._examination.begin(" ".join(key), part.limits)
            feedback = None
            try:
                function(self._examination)
            except Failure as failure:
                feedback = self.with_advice(part, self._runnable(part, failure.feedback))
            except Exception:
                feedback = grader_fault(traceback.format_exc())
            title = title_of(function, check.name)
            self._results[key] = CheckResult(*key, title, check.points, check.hidden, feedback)
        return self._results[key]

    def _runnable(self, part: RubricPart, feedback: Feedback) -> Feedback:
        """Gives the lines to paste their import, and the student's own spelling of each name."""
        code, subject = feedback.reproduce, self._lab.parts[part.name].subject
        if not code:
            return feedback
        if names := _SNAKE_CASE.findall(code):
            with contextlib.suppress(Failure):
                theirs = self._examination.run(other_spellings, subject, names)
                code = _SNAKE_CASE.sub(lambda name: theirs.get(name[0], name[0]), code)
        if self._in_a_file:
            file, name = self._rubric.file, "main" if code.endswith("main()") else subject
            code = f"# in a new file beside {file}\nfrom {file[:-3]} import {name}\n{code}"
        return replace(feedback, reproduce=code)

    def with_advice(self, part: RubricPart, feedback: Feedback) -> Feedback:
        """Points at the failing parts that this one depends on, in place of naming a mistake."""
        if feedback.cause in ("not_started", "unreadable", "grader"):
            return feedback
        broken = tuple(
            other.name
            for other in map(self._rubric.part, part.depends_on)
            if not all(
                self.run_check(other, each).passed for each in other.checks if not each.hidden
            )
        )
        return replace(feedback, mend_first=broken, mistake=None) if broken else feedback


def title_of(function: object, name: str) -> str:
    lines = (function.__doc__ or "").strip().splitlines()
    return lines[0].rstrip(".") if lines else name.removeprefix("test_").replace("_", " ")
