"""A child's end of its pipes: it reads pickled requests, and answers in lines of JSON."""

import contextlib
import os
import sys
from collections.abc import Callable
from json import dumps
from pickle import load
from typing import Any


class Server:
    def __init__(self) -> None:
        # The pipes go out of reach of the student's code, and of any process that it starts.
        self._requests, self._replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        nowhere = os.open(os.devnull, os.O_RDWR)
        for descriptor in (0, 1, 2):
            os.dup2(nowhere, descriptor)
        sys.dont_write_bytecode = True
        self.parent = int(sys.argv.pop())
        """The supervisor's process id."""

    def serve(self, answer: Callable[[bytes], Any]) -> None:
        """Returns when the supervisor has gone."""
        with contextlib.suppress(EOFError, OSError):
            self._send(pid=os.getpid())
            while True:
                self._send(answer=answer(load(self._requests)))

    def tell(self, kind: str, news: Any) -> None:
        self._send(news=[kind, news])

    def ask(self, question: Any) -> Any:
        self._send(news=["question", question], waits=True)
        return load(self._requests)

    def _send(self, **message: Any) -> None:
        self._replies.write(dumps(message).encode("ascii") + b"\n")
        self._replies.flush()
