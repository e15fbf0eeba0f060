"""Tells slow code from an endless loop by giving it more room, and remembers the loop."""

from collections.abc import Callable
from sys import getallocatedblocks
from time import process_time
from traceback import walk_stack
from types import FrameType

# A prime, so that the looks at a short loop do not all land on the same line of it.
LINES_BETWEEN_LOOKS = 49_999
LAST_LINES = 20_000
"""For a call that is to be stopped: half to learn its loop, and half to reach the top of it."""
_MOST_SECONDS, _MOST_NEW_OBJECTS = 10, 500_000
_MOST_PASSES_OF_A_KNOWN_LOOP = 10_000


class EndlessLoops:
    def __init__(self, is_students: Callable[[str], bool]) -> None:
        self._is_students = is_students
        self._known: dict[tuple[str, int], range] = {}
        """By function, the lines of a loop that did not end even with the spare lines."""
        self.begin_call(0)

    @property
    def are_known(self) -> bool:
        return bool(self._known)

    def begin_call(self, spare_lines: int) -> None:
        self._spare_lines, self._deadline, self._most_objects = spare_lines, 0.0, 0
        self._is_ending = False
        self._seen_at: dict[FrameType, set[int]] = {}
        """From the innermost, the frames that have been running at every look, with their lines."""

    def may_continue(self, frame: FrameType) -> bool:
        """For a call that has used its lines: whether it gets some more."""
        stack = {
            f: line for f, line in walk_stack(frame) if self._is_students(f.f_code.co_filename)
        }
        is_known = any(line in self._known.get(_function(f), ()) for f, line in stack.items())
        if is_known or self._is_ending or self._spare_lines <= 0:
            return False
        if not self._deadline:
            self._deadline = process_time() + _MOST_SECONDS
            self._most_objects = getallocatedblocks() + _MOST_NEW_OBJECTS
            self._seen_at = {each: set() for each in stack}
        self._seen_at = {f: {*lines, stack[f]} for f, lines in self._seen_at.items() if f in stack}
        self._spare_lines -= LINES_BETWEEN_LOOKS
        # A loop that gets ever slower or larger is better stopped here, where its line is known.
        return process_time() < self._deadline and getallocatedblocks() < self._most_objects

    def find_the_top(
        self, lines_left: Callable[[], int]
    ) -> tuple[FrameType, Callable[[int], bool]] | None:
        """For a call that gets no more spare lines: its loop's frame, and a watcher for that.

        The student is then shown the loop's first line, wherever the lines happened to run out.
        """
        if self._is_ending or not self._seen_at or process_time() >= self._deadline:
            return None
        self._is_ending, lines = True, set[int]()
        frame, known = next(iter(self._seen_at.items()))

        def is_at_the_top(line: int) -> bool:
            known.add(line)
            lines.add(line)
            return lines_left() < LAST_LINES // 2 and line == min(lines)

        return frame, is_at_the_top

    def remember(self) -> bool:
        """For a call that is stopped. True if it had spare lines, so that its loop is now known."""
        for frame, lines in self._seen_at.items():
            self._known[_function(frame)] = range(min(lines), max(lines) + 1)
            self.begin_call(0)
            return True
        return False

    def watcher(self, frame: FrameType) -> Callable[[int], bool] | None:
        """For a function with a known loop: hears each line, and tells when it is stuck there."""
        loop, passes = self._known.get(_function(frame)), 0
        if loop is None:
            return None

        def is_stuck(line: int) -> bool:
            nonlocal passes
            passes = passes + (line == loop.start) if line in loop else 0
            return passes > _MOST_PASSES_OF_A_KNOWN_LOOP

        return is_stuck


def _function(frame: FrameType) -> tuple[str, int]:
    """It stays the same when the file is loaded again."""
    return frame.f_code.co_filename, frame.f_code.co_firstlineno
