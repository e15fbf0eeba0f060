"""Types lines for a program that calls input(), and keeps what it prints."""

import builtins
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TextIO

from concentration_columns.student_code.console import NoKeyboard, replaced
from concentration_columns.student_code.limits import Stop
from concentration_columns.student_code.runner import ExecutionFailure
from concentration_columns.student_code.tracebacks import student_places

_ASKS_FOR_MORE = Stop(
    "asks for more input() after the last line that the check types",
    "It should have finished by then.",
    "asks for too much input",
)
_MOST_ASKS_AT_THE_END = 3


@dataclass
class Screen:
    """What a program has printed, with its prompts and without what was typed."""

    unread: list[str]
    """The lines that it has not asked for."""
    pages: list[str] = field(default_factory=lambda: [""])
    """pages[0] came before the first line was typed, pages[1] after it, and so on."""

    @property
    def text(self) -> str:
        return "\n".join(self.pages)


@contextmanager
def keyboard(*lines: object) -> Iterator[Screen]:
    """Gives these lines to input(), one at a time, and keeps what is printed.

    >>> with keyboard("red") as screen:
    ...     print("You chose", input("Colour? "))
    Colour? red
    You chose red
    >>> screen.pages
    ['Colour? ', 'You chose red\\n']
    """
    if any(isinstance(line, list | tuple) for line in lines):
        raise TypeError("Give keyboard each line by itself. For a list, write keyboard(*lines).")
    screen, real = Screen(list(map(str, lines))), sys.stdout

    def type_a_line(prompt: str) -> str | None:
        print(prompt, end="")
        if not screen.unread:
            return None
        screen.pages.append("")
        print(screen.unread[0], file=real)
        return screen.unread.pop(0)

    with typed_by(type_a_line), replaced([(sys, "stdout", _Copying(real, screen))]):
        yield screen


@contextmanager
def typed_by(typist: Callable[[str], str | None]) -> Iterator[None]:
    """`typist` is given each prompt. It returns a line, or None once it has no more."""
    outer, times_refused = sys.stdin, 0

    def next_line(prompt: object = "") -> str | None:
        nonlocal times_refused
        line = typist(str(prompt))
        times_refused += line is None
        # A loop that catches every error would otherwise be told only that it never ends.
        if times_refused > _MOST_ASKS_AT_THE_END and isinstance(outer, NoKeyboard):
            outer.stop(_ASKS_FOR_MORE._replace(cause="limit"))
        return line

    def ask(prompt: object = "") -> str:
        if (line := next_line(prompt)) is None:
            raise EOFError("there is no more input")
        return line

    try:
        with replaced([(builtins, "input", ask), (sys, "stdin", _Typed(next_line))]):
            yield
    except EOFError as error:
        if times_refused and isinstance(outer, NoKeyboard):
            raise ExecutionFailure(_ASKS_FOR_MORE, student_places(error), ["EOFError"]) from None
        raise


class _Typed(io.TextIOBase):
    def __init__(self, next_line: Callable[[], str | None]) -> None:
        self._next_line = next_line

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        line = self._next_line()
        return "" if line is None else f"{line}\n"

    def read(self, size: int | None = -1, /) -> str:
        return "".join(iter(self.readline, ""))


class _Copying(io.TextIOBase):
    """The real stream is written first, since that is where the limit on output is."""

    def __init__(self, real: TextIO, screen: Screen) -> None:
        self._real = real
        self._screen = screen

    def write(self, text: str, /) -> int:
        self._real.write(text)
        self._screen.pages[-1] += text
        return len(text)

    def flush(self) -> None:
        """Nothing is held back."""

    def reconfigure(self, **settings: object) -> None:
        """Programs for Windows often call this to print symbols."""
