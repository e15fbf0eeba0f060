"""Grades many submissions at once, and remembers each result for the next run."""

import contextlib
import hashlib
import queue
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait

from concentration_columns.course.students import ClassList
from concentration_columns.submission.edits import Edit, edited
from concentration_columns.submission.errors import CourseError
from concentration_columns.submission.grader import Grader
from concentration_columns.submission.model import Submission

OnProgress = Callable[[str, int, int], None]
"""Hears what is being done, how many students are finished, and out of how many."""


class Batch:
    """A result is stored under a hash of all that it depends on."""

    def __init__(self, listing: ClassList, fingerprint: bytes) -> None:
        self.reused = 0
        self._store = listing.store
        self._fingerprint = fingerprint
        self._to_retry: list[str] = []
        self._lock = threading.Lock()
        self._submissions = listing.submissions
        self._jobs: dict[str, tuple[Submission, str, tuple[Edit, ...]]] = {}
        """By student, and by the id of a marker's regrade: the work, the chosen file and edits."""
        chosen = {row.student: row.file for row in listing.rows if row.file}
        for who, each in listing.submissions.items():
            if each.copy and not each.refusal:
                self._jobs[who] = each, chosen.get(who, ""), ()
                for regrade in listing.marks(who).of("regrade"):
                    self._jobs[regrade.id] = each, regrade.file, regrade.edits

    def run(self, jobs: int, on_progress: OnProgress) -> None:
        """Brings up to date the result of everyone whose work the store holds."""
        names, index = list(self._jobs), self._store.index
        self._run(names, jobs, False, lambda done: on_progress("Grading", done, len(names)))
        if slow := self._to_retry:
            self._run(slow, 1, True, lambda done: on_progress("Retrying alone", done, len(slow)))
        wanted = (each for each in {**self._submissions, **self._jobs} if each in index.results)
        index.results = {each: index.results[each] for each in wanted}

    def _run(
        self, names: Sequence[str], jobs: int, alone: bool, on_done: Callable[[int], None]
    ) -> None:
        waiting: queue.SimpleQueue[str] = queue.SimpleQueue()
        for name in names:
            waiting.put(name)
        stopping = threading.Event()
        done = 0

        def work(grader: Grader) -> None:
            nonlocal done
            with contextlib.closing(grader), contextlib.suppress(queue.Empty):
                while not stopping.is_set():
                    self._settle(waiting.get_nowait(), grader, alone)
                    with self._lock:
                        done += 1

        graders = [Grader(self._store.assignment) for _ in range(min(jobs, len(names)))]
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

    def _settle(self, job: str, grader: Grader, alone: bool) -> None:
        store, (submission, chosen, edits) = self._store, self._jobs[job]
        content = repr(
            [submission.student, chosen, edits, submission.copy, submission.ignored]
        ).encode()
        key = hashlib.sha256(self._fingerprint + content).hexdigest()[:32]
        name = store.index.results[job] = f"results/{key}.json"
        with contextlib.suppress(CourseError):
            store.result(name)
            with self._lock:
                self.reused += job == submission.student
            return
        ignored = store.files(submission.ignored) if submission.ignored else {}
        result = grader.grade(edited(store.files_of(submission), edits), chosen, ignored)
        if retry := result.waited and not alone:
            self._to_retry.append(job)
        if retry or result.fault or result.depends_on_the_machine:
            # Under a name that the next run does not look for.
            name = store.index.results[job] = f"results/{key}-to-retry.json"
        store.keep_result(name, result)
