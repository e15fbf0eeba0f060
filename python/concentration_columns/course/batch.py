"""Grades many submissions at once, and remembers each outcome for the next run."""

import contextlib
import hashlib
import json
import queue
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from pathlib import Path

from concentration_columns.course.assignment import Assignment
from concentration_columns.course.errors import NeedsReview
from concentration_columns.course.grader import Grader
from concentration_columns.course.intake.download import Student
from concentration_columns.course.intake.unpacking import Files, read_files
from concentration_columns.course.output import OutputFolder
from concentration_columns.course.results import Marking

OnProgress = Callable[[str, int, int], None]
"""Hears what is being done, how many students are finished, and out of how many."""


class Batch:
    """Outcomes are kept on disk, under a digest of all that they depend on."""

    def __init__(
        self,
        assignment: Assignment,
        fingerprint: bytes,
        folder: OutputFolder,
        chosen: Mapping[str, str],
    ) -> None:
        """`chosen` holds the file to grade, for the students whose instructor has named one."""
        self.reused = 0
        self._assignment = assignment
        self._fingerprint = fingerprint
        self._folder = folder
        self._chosen = chosen
        self._keys: dict[str, str] = {}
        self._refusals: dict[str, str] = {}
        self._to_retry: list[Student] = []
        self._lock = threading.Lock()
        # Before Python 3.12, opening and closing a zip's members is not safe across threads.
        self._reading = threading.Lock()

    def run(self, students: Sequence[Student], jobs: int, on_progress: OnProgress) -> None:
        self._run(students, jobs, False, lambda done: on_progress("Grading", done, len(students)))
        if slow := self._to_retry:
            self._run(slow, 1, True, lambda done: on_progress("Retrying alone", done, len(slow)))

    def outcome(self, student: str) -> Marking:
        if student in self._refusals:
            return Marking(problem=self._refusals[student])
        return Marking.from_dict(
            json.loads(self._path(self._keys[student]).read_bytes())["outcome"]
        )

    def forget_the_rest(self) -> None:
        """Removes the outcomes that no student of this run has."""
        current = set(self._keys.values())
        for path in self._folder.cache.glob("*.json"):
            if path.stem not in current:
                with contextlib.suppress(OSError):
                    path.unlink()

    def _run(
        self, students: Sequence[Student], jobs: int, alone: bool, on_done: Callable[[int], None]
    ) -> None:
        waiting: queue.SimpleQueue[Student] = queue.SimpleQueue()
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

        graders = [Grader(self._assignment) for _ in range(min(jobs, len(students)))]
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

    def _settle(self, student: Student, grader: Grader, alone: bool) -> None:
        try:
            with self._reading:
                files = read_files(student.entries)
        except NeedsReview as refusal:
            self._refusals[student.id] = str(refusal)
            return
        chosen = self._chosen.get(student.id, "")
        key = self._keys[student.id] = self._key(student.id, files, chosen)
        if self._is_final(key):
            with self._lock:
                self.reused += 1
            return
        outcome = grader.grade(files, chosen)
        retry = outcome.waited and not alone
        if retry:
            self._to_retry.append(student)
        is_final = not (retry or outcome.fault or outcome.lacks_a_module)
        record = {"final": is_final, "outcome": outcome.to_dict()}
        self._folder.write(self._path(key), json.dumps(record).encode())

    def _key(self, student: str, files: Files, chosen: str) -> str:
        listing = [(name, hashlib.sha256(data).hexdigest()) for name, data in files.items()]
        content = json.dumps([student, chosen, listing]).encode()
        return hashlib.sha256(self._fingerprint + content).hexdigest()[:32]

    def _path(self, key: str) -> Path:
        return self._folder.cache / f"{key}.json"

    def _is_final(self, key: str) -> bool:
        try:
            return json.loads(self._path(key).read_bytes())["final"] is True
        except (OSError, ValueError, LookupError, TypeError):
            return False
