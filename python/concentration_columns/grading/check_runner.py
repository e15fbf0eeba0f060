"""Runs a rubric's built-in checks, the same way for pytest, a notebook and a whole class."""

import contextlib
import re
import sys
import traceback
from dataclasses import replace

from concentration_columns.authoring.definition import Check, title_of
from concentration_columns.grading.reports.report import CheckResult
from concentration_columns.grading.rubric import Rubric, RubricCheck, RubricPart
from concentration_columns.student_code.examinee import Examinee, Printed
from concentration_columns.student_code.feedback import (
    CELL_NOT_RUN,
    Failure,
    Feedback,
    grader_fault,
)
from concentration_columns.student_code.objects import other_spellings

DEFAULT_SEED = 0
_SNAKE_CASE = re.compile(r"\b[a-z][a-z0-9]*(?:_[a-z0-9]+)+\b")


class CheckRunner:
    def __init__(self, rubric: Rubric, examinee: Examinee, file: str | None) -> None:
        """`file` is the name of the student's file. Code in a notebook has none."""
        self._file = file
        self.rubric = rubric
        self._lab = rubric.variant.definition
        self._titles = self._lab.titles(examinee.rules)
        self.examinee = examinee
        self.failing_cases: dict[tuple[str, str], Check] = {}
        """By part and check, the quickest way to see each failure again."""
        self._printed: dict[tuple[str, str], Printed] = {}
        self._results: dict[tuple[str, str], CheckResult] = {}

    def run_part(self, part: RubricPart) -> list[CheckResult]:
        return [self.run_check(part, check) for check in part.checks]

    def run_check(self, part: RubricPart, check: RubricCheck) -> CheckResult:
        key = (part.name, check.name)
        if key not in self._results:
            function = self._lab.checks_of(part.name)[check.name]
            if self._lab.parts[part.name].watches_printing:
                self.examinee.printed_elsewhere = self._printed_by_the_class(part)
            self.examinee.begin(" ".join(key), part.limits.lenient())
            feedback = None
            try:
                try:
                    function(self.examinee)
                finally:
                    self._printed[key] = Printed(part.name, self.examinee.first_printed, function)
            except Failure as failure:
                self.failing_cases[key] = failure.case or function
                feedback = self.rubric.variant.reworded_feedback(failure.feedback)
                feedback = self.with_advice(part, self._runnable(part, feedback))
                if feedback.cause in ("crash", "limit") and self._underlies_all(part):
                    feedback = replace(feedback, in_setup=True)
            except Exception:
                feedback = grader_fault(traceback.format_exc()).feedback
            title = self._titles.get(check.name) or title_of(function, check.name)
            title = self.rubric.variant.reworded(title)
            self._results[key] = CheckResult(*key, title, check.points, check.hidden, feedback)
        return self._results[key]

    def _printed_by_the_class(self, watcher: RubricPart) -> list[Printed]:
        """A hidden check has no say, since the text may tell what it gave the code."""
        printed = []
        for part in self.rubric.without_hidden().parts:
            if (
                part.checks
                and part.name != watcher.name
                and not self._lab.parts[part.name].function
            ):
                printed += [self._printed[part.name, each.name] for each in self.run_part(part)]
        return [each for each in printed if each.text]

    def _runnable(self, part: RubricPart, feedback: Feedback) -> Feedback:
        """Gives the lines to paste their import, and the student's own spelling of each name."""
        code, about = feedback.reproduce, self._lab.parts[part.name]
        if not code:
            return feedback
        theirs: dict[str, str] = {}
        if names := _SNAKE_CASE.findall(code):
            with contextlib.suppress(Failure):
                theirs = self.examinee.run(other_spellings, about.subject, names)
                code = _SNAKE_CASE.sub(lambda name: theirs.get(name[0], name[0]), code)
        if file := self._file:
            used = [name for name in about.also_uses if re.search(rf"\b{name}\b", code)]
            wanted, module = [about.function or about.subject, *used], file.removesuffix(".py")
            wanted = [theirs.get(name, name) for name in wanted]
            start = f"from {module} import {', '.join(wanted)}"
            if not module.isidentifier() or module in sys.stdlib_module_names:
                lines = (f"{name} = runpy.run_path({file!r})[{name!r}]" for name in wanted)
                start = "\n".join(["import runpy", *lines])
            code = f"# in a new file beside {file}\n{start}\n{code}"
        return replace(feedback, reproduce=code)

    def with_advice(self, part: RubricPart, feedback: Feedback) -> Feedback:
        """Points at the failing parts that this one depends on, in place of naming a mistake."""
        if feedback.cause in ("not_started", "unreadable", "grader"):
            return feedback
        below = self.rubric.parts[: self.rubric.place_of(part.name)]
        broken = tuple(other.name for other in below if self._may_explain(other, part))
        earlier = (each.status for each in self._results.values() if each.part in broken)
        if feedback.mistake == CELL_NOT_RUN and "not started" in earlier:
            # Most likely the student has not come so far.
            return replace(feedback, cause="not_started", mistake=None, in_setup=False)
        return replace(feedback, mend_first=broken, mistake=None) if broken else feedback

    def _may_explain(self, other: RubricPart, part: RubricPart) -> bool:
        results = (self.run_check(other, each) for each in other.checks if not each.hidden)
        if other.name in part.depends_on:
            return not all(result.passed for result in results)
        return self._underlies_all(other) and {
            bool(each.feedback and each.feedback.in_setup) for each in results
        } == {True}

    def _underlies_all(self, part: RubricPart) -> bool:
        return part.name in self._lab.parts and self._lab.parts[part.name].underlies_all
