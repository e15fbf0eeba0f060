"""A long-lived process that grades one submission after another, so start-up is paid once.

The student's code never runs in it, but in a fresh worker of its own. The instructor's tests do.
"""

import contextlib
import math
import os
import pickle
import sys
import threading
import time
import traceback
from dataclasses import replace
from pathlib import Path
from typing import Any

import psutil

from concentration_columns.grading.grade import FIXTURE_PROBES
from concentration_columns.student_code.limits import Limits
from concentration_columns.student_code.process.serving import Server
from concentration_columns.student_code.process.spawning import spawn
from concentration_columns.student_code.process.starting import forking_workers
from concentration_columns.student_code.process.supervisor import Child, ChildLost, kill_tree
from concentration_columns.submission.assignment import Assignment
from concentration_columns.submission.autograde import autograde, no_room
from concentration_columns.submission.model import GRADER_FAULT, GradeResult
from concentration_columns.submission.scratch import remove, scratch_folder
from concentration_columns.submission.unpacking import Files
from concentration_columns.submission.used_files import Watch, watching
from concentration_columns.support.records import from_data, to_data

# pytest keeps a little from every run, so a process that runs it is retired before that adds up.
_SUBMISSIONS_A_PROCESS = 100
_MOST_CPU_SECONDS = 120
_MOST_WAITS = 10
_POLL_SECONDS = 0.5


class Grader:
    """The batch's end of the process. One thread uses it, and any may `cancel` it."""

    def __init__(self, assignment: Assignment, most_seconds: float = math.inf) -> None:
        """`most_seconds` is for one submission, on the clock."""
        self._assignment = assignment
        self._child: Child | None = None
        self._graded = 0
        self._most_graded = _SUBMISSIONS_A_PROCESS if assignment.lab.own_tests() else math.inf
        self._is_cancelled = False
        limits = [assignment.lab.rubric.part(check.part).limits for check in assignment.checks]
        computing = sum(2 * each.cpu_seconds for each in limits)
        waiting = _MOST_WAITS * max(each.wall_seconds for each in limits)
        seconds = min(most_seconds, 60 + computing + waiting)
        # The student's code has its own limits. These are for a test that never ends.
        self._limits = Limits(memory_mb=2**30, cpu_seconds=_MOST_CPU_SECONDS, wall_seconds=seconds)

    def grade(self, files: Files, chosen: str = "", ignored: Files | None = None) -> GradeResult:
        with contextlib.ExitStack() as stack:
            try:
                scratch = stack.enter_context(scratch_folder())
            except OSError as error:
                return no_room(error)
            try:
                child = self._child or self._start()
                child.allow(self._limits)
                request = pickle.dumps((self._assignment, files, chosen, scratch, ignored))
                result = from_data(child.ask(request), GradeResult)
            except (OSError, ChildLost) as error:
                result = GradeResult(problem=GRADER_FAULT, fault=f"The grader crashed. {error}")
                if isinstance(error, ChildLost) and error.breach:
                    problem = "Grading this submission took far too long, and was stopped."
                    fault = "Either the code waits in many checks, or a test never ends."
                    waited = error.breach.cause == "backstop"
                    result = GradeResult(problem=problem, fault=fault, waited=waited)
            self._graded += 1
            if result.fault or self._graded >= self._most_graded:
                self.close()
            return result

    def cancel(self) -> None:
        self._is_cancelled = True
        if child := self._child:
            child.kill()

    def close(self) -> None:
        child, self._child, self._graded = self._child, None, 0
        if child:
            child.close()

    def _start(self) -> Child:
        environment = {**os.environ, "PYTHONHASHSEED": "0"}
        lab = self._assignment.lab
        started = spawn(__name__, lab.folder, environment, lab.rubric.variant.module)
        child = self._child = Child(started, _POLL_SECONDS)
        if self._is_cancelled:
            child.kill()
        return child


def main() -> None:
    server = Server()
    in_use: list[Path] = []
    threading.Thread(target=_end_with_batch, args=(server.parent, in_use), daemon=True).start()

    stack = contextlib.ExitStack()
    watches: list[Watch] = []

    def answer(request: bytes) -> Any:
        assignment, files, chosen, scratch, ignored = pickle.loads(request)
        in_use[:] = [scratch]
        if not watches and assignment.lab.own_tests():
            # For the whole process, since a module is imported only for the first submission.
            watches.append(stack.enter_context(watching(assignment.lab)))
        try:
            result = autograde(assignment, files, chosen, scratch, ignored)
            if watches and watches[0].read_outside(scratch):
                # The next run could not tell whether that file has changed.
                result = replace(result, depends_on_the_machine=True)
            return to_data(result)
        except Exception:
            return to_data(GradeResult(problem=GRADER_FAULT, fault=traceback.format_exc()))

    with stack, forking_workers([sys.argv.pop(), FIXTURE_PROBES]):
        server.serve(answer)
    _leave(in_use)


def _end_with_batch(pid: int, in_use: list[Path]) -> None:
    """Ctrl-C does not reach this process, and a batch that is killed cannot end it."""
    with contextlib.suppress(psutil.Error):
        batch = psutil.Process(pid)
        while batch.is_running() and batch.status() != psutil.STATUS_ZOMBIE:
            time.sleep(_POLL_SECONDS)
    _leave(in_use)


def _leave(in_use: list[Path]) -> None:
    kill_tree(psutil.Process())
    for scratch in in_use:
        remove(scratch)
    # A worker that was started meanwhile ends itself when its pipe closes.
    os._exit(0)
