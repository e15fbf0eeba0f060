"""Grades many submissions at once, and remembers each outcome for the next run."""

import contextlib
import hashlib
import json
import queue
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from pathlib import Path

from concentration_columns.course.output import OutputFolder
from concentration_columns.course.record import Record
from concentration_columns.course.results import GradeResult
from concentration_columns.submission.grader import Grader

OnProgress = Callable[[str, int, int], None]
"""Hears what is being done, how many students are finished, and out of how many."""


class Batch:
    """Outcomes are cached on disk, under a digest of all that they depend on."""

    def __init__(
        self, record: Record, fingerprint: bytes, folder: OutputFolder, chosen: Mapping[str, str]
    ) -> None:
        """`chosen` holds the file to grade, for the students whose instructor has named one."""
        self.reused = 0
        self._record = record
        self._fingerprint = fingerprint
        self._folder = folder
        self._chosen = chosen
        self._keys: dict[str, str] = {}
        self._to_retry: list[str] = []
        self._lock = threading.Lock()

    def run(self, jobs: int, on_progress: OnProgress) -> None:
        """Brings up to date the outcome of everyone whose work the record holds."""
        students = [
            each.id for each in self._record.members.values() if each.work and each.work.copy
        ]
        self._run(students, jobs, False, lambda done: on_progress("Grading", done, len(students)))
        if slow := self._to_retry:
            self._run(slow, 1, True, lambda done: on_progress("Retrying alone", done, len(slow)))

    def forget_the_rest(self) -> None:
        """Removes the outcomes that no student of this run has."""
        current = set(self._keys.values())
        for path in self._folder.cache.glob("*.json"):
            if path.stem not in current:
                with contextlib.suppress(OSError):
                    path.unlink()

    def _run(
        self, students: Sequence[str], jobs: int, alone: bool, on_done: Callable[[int], None]
    ) -> None:
        waiting: queue.SimpleQueue[str] = queue.SimpleQueue()
        for student in students:
            waiting.put(student)
        stopping = threading.Event()
        done = 0

        def work(grader: Grader) -> None:
            nonlocal done
            with contextlib.closing(grader), contextlib.suppress(queue.Empty):
                while not stopping.is_set():
                    self._settle(waiting.get_nowait(), grader, alone)
                    with self._lock:
                        done += 1

        graders = [Grader(self._record.assignment) for _ in range(min(jobs, len(students)))]
        with ThreadPoolExecutor(len(graders)) as threads:
            try:
                running = {threads.submit(work, grader) for grader in graders}
                while running:
                    # An endless wait could not be interrupted on Windows.
                    ended, running = wait(running, 0.1, FIRST_EXCEPTION)
                    for future in ended:
                        future.result()
                    on_done(done)
            finally:
                stopping.set()
                for grader in graders:
                    grader.cancel()

    def _settle(self, student: str, grader: Grader, alone: bool) -> None:
        work = self._record.members[student].work
        assert work, "only those with work are graded"
        chosen = self._chosen.get(student, "")
        content = json.dumps([student, chosen, work.copy, work.ignored]).encode()
        key = self._keys[student] = hashlib.sha256(self._fingerprint + content).hexdigest()[:32]
        path = self._folder.cache / f"{key}.json"
        if work.refusal:
            outcome = GradeResult(problem=work.refusal)
        elif cached := _final_outcome(path):
            outcome = cached
            with self._lock:
                self.reused += 1
        else:
            outcome = grader.grade(
                self._record.files(student), chosen, self._record.ignored_files(student)
            )
            retry = outcome.waited and not alone
            if retry:
                self._to_retry.append(student)
            is_final = not (retry or outcome.fault or outcome.depends_on_the_machine)
            entry = {"final": is_final, "outcome": outcome.to_dict()}
            self._folder.write(path, json.dumps(entry).encode())
        with self._lock:
            self._record.keep_outcome(student, outcome)


def _final_outcome(path: Path) -> GradeResult | None:
    try:
        entry = json.loads(path.read_bytes())
        return GradeResult.from_dict(entry["outcome"]) if entry["final"] is True else None
    except (OSError, ValueError, LookupError, TypeError):
        return None
