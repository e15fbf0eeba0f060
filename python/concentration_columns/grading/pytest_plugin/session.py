"""The plugin's work in a pytest run that has tests of a submission."""

import sys
from collections.abc import Callable, Generator
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from concentration_columns.authoring.definition import title_of
from concentration_columns.grading.check_runner import DEFAULT_SEED
from concentration_columns.grading.examination import Examination
from concentration_columns.grading.lab_folder import RUBRIC_FILE, Lab, open_lab
from concentration_columns.grading.left_out import left_out
from concentration_columns.grading.pytest_plugin.hooks import RESULT_PROPERTY, labs_folder
from concentration_columns.grading.pytest_plugin.marked_tests import Worth, feedback_for, worth_of
from concentration_columns.grading.pytest_plugin.submission import Submission
from concentration_columns.grading.reports import as_text
from concentration_columns.grading.reports.report import CheckResult, Hint, Report, first_to_fix
from concentration_columns.grading.rubric import LabError, RubricCheck, RubricPart
from concentration_columns.student_code.engine_ban import NO_GAMES
from concentration_columns.student_code.feedback import Failure
from concentration_columns.student_code.limits import Limits
from concentration_columns.support.records import from_data, to_data

if TYPE_CHECKING:
    from concentration_columns.submission.own_notebook import NotebookMark

_STEPS_FILE = "steps.html"


class LabSession:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._examinations: dict[Path | None, Examination] = {}
        self._adopted: Examination | None = None
        self._worths: dict[pytest.Item, Worth | None] = {}
        self._built_in_results: dict[pytest.Item, CheckResult] = {}
        self._records: list[tuple[pytest.TestReport, CheckResult]] = []
        self._uncounted: dict[Examination, str] = {}
        self._notebooks: dict[Examination, NotebookMark] = {}
        self._workers = ExitStack()
        config.add_cleanup(self._workers.close)

    def adopt(self, examination: Examination) -> None:
        """Uses an examination that is already under way, for every test."""
        self._adopted = examination

    @property
    def is_adopted(self) -> bool:
        return self._adopted is not None

    def parametrize(self, metafunc: pytest.Metafunc) -> None:
        path = metafunc.definition.path
        try:
            lab = self._examination(path).lab
        except pytest.UsageError as error:
            raise pytest.fail.Exception(str(error), pytrace=False) from None
        if lab is None:
            pytest.fail(f"{path.name} needs the {RUBRIC_FILE} that came with it.", pytrace=False)
        checks = [(part, check) for part in lab.rubric.parts for check in part.checks]
        ids = [f"{part.name}-{check.name}" for part, check in checks]
        metafunc.parametrize("lab_check", checks, ids=ids, indirect=True)

    def enrol(self, item: pytest.Item) -> None:
        self._examination(item.path)
        try:
            self._worths[item] = self._worth(item)
        except LabError as error:
            raise pytest.UsageError(str(error)) from None

    def _worth(self, item: pytest.Item) -> Worth | None:
        """A marker may name a renamed method's part in either way."""
        worth, lab = worth_of(item), self._examination(item.path).lab
        return (
            replace(worth, part=lab.rubric.variant.name_of(worth.part)) if worth and lab else worth
        )

    def submission(self, item: pytest.Item) -> Submission:
        examination, worth = self._examination(item.path), self._worths.get(item)
        limits = (
            examination.lab.rubric.part(worth.part if worth else "").limits
            if examination.lab
            else None
        )
        examination.examinee.begin(
            f"{item.path.name} {item.name}", (limits or Limits()).lenient(), True
        )
        bans = examination.lab.bans if examination.lab else NO_GAMES
        return Submission(examination.examinee, examination.program.path, bans)

    def built_in_check(
        self, item: pytest.Item, part: RubricPart, check: RubricCheck
    ) -> Callable[[], None]:
        def run() -> None:
            examination = self._examination(item.path)
            assert examination.checks, "only a lab has built-in checks"
            if notebook := self._notebook(examination):
                result = notebook.result(part.name, check.name)
            else:
                result = examination.checks.run_check(part, check)
            self._built_in_results[item] = result
            if result.feedback:
                raise Failure(result.feedback)

        return run

    def _notebook(self, examination: Examination) -> "NotebookMark | None":
        """A notebook is graded as a whole, as by `grade`, and each test looks itself up."""
        lab, path = examination.lab, examination.program.path
        if self._adopted or not lab or path.suffix != ".ipynb":
            return None
        if examination not in self._notebooks:
            from concentration_columns.submission.own_notebook import NotebookMark

            self._notebooks[examination] = NotebookMark(lab, path, examination.examinee.seed)
        return self._notebooks[examination]

    @pytest.hookimpl(tryfirst=True)
    def pytest_pyfunc_call(self, pyfuncitem: pytest.Function) -> bool | None:
        is_own = pyfuncitem in self._worths and "lab_check" not in pyfuncitem.fixturenames
        if not (is_own and (notebook := self._notebook(self._examination(pyfuncitem.path)))):
            return None
        if not (worth := self._worth(pyfuncitem)):
            pytest.skip("With a notebook, only the tests that have points are run.")
        if feedback := notebook.result(worth.part, self._name_of(pyfuncitem)).feedback:
            raise Failure(feedback)
        return True

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        is_verdict = report.when == "call" or (report.when == "setup" and report.failed)
        if item not in self._worths or not is_verdict or report.skipped:
            return report
        examination = self._examination(item.path)
        error = call.excinfo.value if call.excinfo else None
        result = self._built_in_results.get(item) or self._own_result(item, error, call.when)
        hints = self._hints(examination, self._built_in_results.get(item))
        if result:
            lab = examination.lab.rubric.lab if examination.lab else ""
            about = {
                "lab": lab,
                "seed": examination.examinee.seed,
                "notes": examination.notes,
                "about_grading": notebook.words
                if (notebook := self._notebook(examination))
                else "",
                "left_out": self._left_out(examination),
                "steps": self._steps(examination, self._built_in_results.get(item)),
            }
            part = examination.lab.rubric.place_of(result.part) if examination.lab else 0
            place = [part, item not in self._built_in_results]
            setattr(report, RESULT_PROPERTY, {"result": to_data(result), "place": place, **about})
            # For --junitxml, which reads them from the teardown's report.
            points = {"part": result.part, "points": result.score, "max_points": result.max_score}
            item.user_properties += points.items()
        if isinstance(error, Failure):
            feedback = result.feedback if result and result.feedback else error.feedback
            title = f"{result.title}.\n\n" if result else ""
            report.longrepr = _printable(title + as_text.feedback_text(feedback, hints))
        return report

    def _left_out(self, examination: Examination) -> str:
        if examination not in self._uncounted:
            lab = None if self._adopted else examination.lab
            self._uncounted[examination] = left_out(lab) if lab else ""
        return self._uncounted[examination]

    def _hints(self, examination: Examination, result: CheckResult | None) -> tuple[Hint, ...]:
        """Only about the failure that is to be fixed first."""
        is_first = result and result is first_to_fix(self._built_in_results.values())
        if not (is_first and examination.checks):
            return ()
        if notebook := self._notebook(examination):
            return notebook.hints_about(result)
        from concentration_columns.grading.hints import hints_about

        return hints_about(examination.checks, result)

    def _steps(self, examination: Examination, result: CheckResult | None) -> str:
        """Saves the failure to fix first, if that was asked for. Gives the words about it."""
        from concentration_columns.grading.recorded_case import can_be_recorded

        visible = (each for each in self._built_in_results.values() if not each.hidden)
        if self._adopted or not (result and examination.checks and result is first_to_fix(visible)):
            return ""
        if self._notebook(examination):
            return "To watch it line by line, run cc.step_code on your class, in the notebook."
        if not can_be_recorded(examination.checks, result):
            return ""
        if not self._config.getoption("cc_step"):
            return "To watch it line by line, run pytest --cc-step"
        from concentration_columns.grading.stepping_code import trace_of_results

        path = self._config.invocation_params.dir / _STEPS_FILE
        try:
            trace_of_results(examination.checks, [result]).save(path)
        except OSError as error:
            return f"{_STEPS_FILE} was not written: {error.strerror}."
        return f"To watch {result.part} line by line, open this file in a browser:\n{path}"

    def _own_result(
        self, item: pytest.Item, error: BaseException | None, phase: str
    ) -> CheckResult | None:
        # Read again, since a conftest.py or a fixture may have added a marker.
        worth, examination = self._worth(item), self._examination(item.path)
        if worth is None:
            return None
        feedback = None if error is None else feedback_for(error, item.path, phase == "setup")
        if feedback and examination.lab and examination.checks and not self._notebook(examination):
            feedback = examination.checks.with_advice(
                examination.lab.rubric.part(worth.part), feedback
            )
        title = title_of(getattr(item, "function", None), item.name)
        return CheckResult(
            worth.part, self._name_of(item), title, worth.points, worth.hidden, feedback
        )

    def _name_of(self, item: pytest.Item) -> str:
        # Not the lab's folder, which may be written with a .. or a link where pytest's is not.
        folder = item.config.rootpath if self._adopted else labs_folder(item.path)
        folder = folder or item.path.parent
        return f"{item.path.relative_to(folder).as_posix()}::{item.nodeid.partition('::')[2]}"

    def record(self, report: pytest.TestReport) -> None:
        result = from_data(getattr(report, RESULT_PROPERTY)["result"], CheckResult)
        self._records.append((report, result))

    @property
    def results(self) -> list[CheckResult]:
        return [result for _, result in self._records]

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_terminal_summary(self, terminalreporter: Any) -> Generator[None, None, None]:
        """Explains one failure, unless -vv asks for all, and adds the scores."""
        failed, reports = terminalreporter.stats.get("failed", []), self._reports()
        if failed and self._config.get_verbosity() <= 0:
            shown = {id(first_to_fix(report.checks)) for report in reports}
            repeats = {id(report) for report, result in self._records if id(result) not in shown}
            terminalreporter.stats["failed"] = [each for each in failed if id(each) not in repeats]
        try:
            yield
        finally:
            if failed:
                terminalreporter.stats["failed"] = failed
        if not terminalreporter.no_summary:
            self._write_scores(terminalreporter, self._config.getoption("tbstyle") != "no")

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_sessionfinish(self) -> Generator[None, None, None]:
        """With --no-summary, some versions of pytest never call the hook above."""
        yield
        terminalreporter = self._config.pluginmanager.get_plugin("terminalreporter")
        if terminalreporter and terminalreporter.no_summary:
            self._write_scores(terminalreporter, is_explained=False)

    def _write_scores(self, terminalreporter: Any, is_explained: bool) -> None:
        for report in self._reports():
            terminalreporter.write_sep("=", f"{report.lab} score".strip())
            terminalreporter.write_line(_printable(as_text.score_table(report)))
            if advice := as_text.next_step(report, is_explained):
                terminalreporter.write_line(f"\n{advice}")
        steps = [getattr(report, RESULT_PROPERTY)["steps"] for report, _ in self._records]
        if words := next(filter(None, reversed(steps)), ""):
            terminalreporter.write_line(_printable(words))
        elif self._config.getoption("cc_step"):
            terminalreporter.write_line(
                "No page was saved, since no failure can be stepped through."
            )
        said = (getattr(report, RESULT_PROPERTY)["about_grading"] for report, _ in self._records)
        for words in filter(None, dict.fromkeys(said)):
            terminalreporter.write_line(_printable(f"\n{words}"))

    def _reports(self) -> list[Report]:
        by_lab: dict[str, list[tuple[Any, CheckResult]]] = {}
        records = [(getattr(report, RESULT_PROPERTY), result) for report, result in self._records]
        for about, result in sorted(records, key=lambda record: record[0]["place"]):
            by_lab.setdefault(about["lab"], []).append((about, result))
        return [
            Report(
                lab,
                rows[-1][0]["seed"],
                tuple(result for _, result in rows),
                tuple(rows[-1][0]["notes"]),
                left_out=rows[-1][0]["left_out"],
            )
            for lab, rows in by_lab.items()
        ]

    def _examination(self, test_file: Path) -> Examination:
        if self._adopted:
            return self._adopted
        folder = labs_folder(test_file)
        if folder not in self._examinations:
            try:
                lab = open_lab(folder) if folder else None
            except LabError as error:
                raise pytest.UsageError(str(error)) from None
            seed = self._config.getoption("cc_seed")
            # Here, since a browser, in which cc.check runs tests too, cannot start a worker.
            from concentration_columns.grading.grade import WorkerExamination

            seed = DEFAULT_SEED if seed is None else seed
            examination = WorkerExamination(lab, self._path(lab), seed)
            self._workers.enter_context(closing(examination.worker))
            self._examinations[folder] = examination
        return self._examinations[folder]

    def _path(self, lab: Lab | None) -> Path:
        given: str | None = self._config.getoption("cc_submission")
        if given is None:
            if lab is None:
                raise pytest.UsageError(
                    f"These tests need a submission. Keep them beside the lab's {RUBRIC_FILE}, "
                    "or give --cc-submission=FILE."
                )
            return lab.folder / lab.rubric.file
        path = self._config.invocation_params.dir / given
        if lab and not path.exists() and (lab.folder / given).exists():
            path = lab.folder / given
        if path.suffix == ".ipynb" and not (lab and path.is_file()):
            why = (
                f"There is no file {given}."
                if lab
                else f"A notebook needs the lab's {RUBRIC_FILE}."
            )
            raise pytest.UsageError(why)
        return path / lab.rubric.file if lab and path.is_dir() else path


def _printable(text: str) -> str:
    return as_text.encodable(text, getattr(sys.__stdout__, "encoding", None) or "utf-8")
