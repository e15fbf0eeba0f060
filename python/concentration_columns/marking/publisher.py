"""Keeps grades.csv, the pages and the gradebook up with the marks while a person is marking."""

import threading

from concentration_columns.course.folder import GradesFolder, state_of
from concentration_columns.course.publishing import publish
from concentration_columns.submission.errors import CourseError

_QUIET_SECONDS = 10


class Publisher:
    """Writing a whole class takes seconds, so it waits for a pause."""

    def __init__(self, out: GradesFolder) -> None:
        self.problem = ""
        # Its own, since a folder remembers what it has written, and this is another thread.
        self._out = GradesFolder(out.path)
        self._published: object = None
        self._lock = threading.Lock()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._follow, daemon=True)

    def __enter__(self) -> "Publisher":
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._thread.join()

    @property
    def is_up_to_date(self) -> bool:
        return self._published == self._state()

    def update(self) -> None:
        with self._lock:
            state = self._state()
            try:
                publish(self._out, wait=False)
            except CourseError as error:
                self.problem = str(error)
            else:
                self.problem, self._published = "", state

    def _follow(self) -> None:
        self.update()
        before = self._state()
        while not self._stopping.wait(_QUIET_SECONDS):
            if self._state() == before and not self.is_up_to_date:
                self.update()
            before = self._state()

    def _state(self) -> object:
        return state_of(self._out.adjustments, *self._out.markers_files())
