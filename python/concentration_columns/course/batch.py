"""Grades many submissions at once, and remembers each result for the next run."""

import contextlib
import hashlib
import json
import queue
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait

from concentration_columns.course.students import ClassList
from concentration_columns.submission.errors import CourseError
from concentration_columns.submission.grader import Grader

OnProgress = Callable[[str, int, int], None]
"""Hears what is being done, how many students are finished, and out of how many."""


class Batch:
    """A result is stored under a hash of all that it depends on."""

    def __init__(self, listing: ClassList, fingerprint: bytes) -> None:
        self.reused = 0
        self._store = listing.store
        self._submissions = listing.submissions
        self._chosen = {row.student: row.file for row in listing.rows if row.file}
        self._fingerprint = fingerprint
        self._to_retry: list[str] = []
        self._lock = threading.Lock()

    def run(self, jobs: int, on_progress: OnProgress) -> None:
        """Brings up to date the result of everyone whose work the store holds."""
        students = [
            who for who, each in self._submissions.items() if each.copy and not each.refusal
        ]
        self._run(students, jobs, False, lambda done: on_progress("Grading", done, len(students)))
        if slow := self._to_retry:
            self._run(slow, 1, True, lambda done: on_progress("Retrying alone", done, len(slow)))
        results = self._store.index.results
        self._store.index.results = {
            who: results[who] for who in self._submissions if who in results
        }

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

        graders = [Grader(self._store.assignment) for _ in range(min(jobs, len(students)))]
        with ThreadPoolExecutor(len(graders) or 1) as threads:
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
        store, submission = self._store, self._submissions[student]
        chosen = self._chosen.get(student, "")
        content = json.dumps([student, chosen, submission.copy, submission.ignored]).encode()
        key = hashlib.sha256(self._fingerprint + content).hexdigest()[:32]
        name = store.index.results[student] = f"results/{key}.json"
        with contextlib.suppress(CourseError):
            store.result(name)
            with self._lock:
                self.reused += 1
            return
        ignored = store.files(submission.ignored) if submission.ignored else {}
        result = grader.grade(store.files_of(submission), chosen, ignored)
        if retry := result.waited and not alone:
            self._to_retry.append(student)
        if retry or result.fault or result.depends_on_the_machine:
            # Under a name that the next run does not look for.
            name = store.index.results[student] = f"results/{key}-to-retry.json"
        store.keep_result(name, result)
