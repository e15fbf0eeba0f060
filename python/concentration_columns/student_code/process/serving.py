"""A child's end of its pipes: it reads pickled requests, and answers in lines of JSON."""

import contextlib
import os
import sys
from collections.abc import Callable
from json import JSONEncoder
from pickle import loads
from typing import Any

SIZE_BYTES = 8
"""A request starts with its size, so that a child that cannot unpickle it can still say so."""
REPEAT = b"+"
"""Starts a request that has only new arguments for the last probe. No pickle starts with it.

It also starts an answer that is one line of plain text, since JSON takes longer than a quick move.
"""
_encode = JSONEncoder().encode


class Server:
    def __init__(self) -> None:
        # The pipes go out of reach of the student's code, and of any process that it starts.
        self._requests, self._replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        nowhere = os.open(os.devnull, os.O_RDWR)
        for descriptor in (0, 1, 2):
            os.dup2(nowhere, descriptor)
        self._next_request = b""
        sys.dont_write_bytecode = True
        self.parent = int(sys.argv.pop())
        """The supervisor's process id."""

    def serve(self, answer: Callable[[bytes], Any]) -> None:
        """Returns when the supervisor has gone."""
        with contextlib.suppress(EOFError, OSError):
            self._send({"pid": os.getpid()})
            while True:
                request, self._next_request = self._next_request or self._read(), b""
                reply = answer(request)
                if not self._next_request:
                    self._send({"answer": reply})

    def answer_now(self, value: Any) -> bytes | None:
        """Gives the next request if that is a REPEAT. Any other is left for `serve`."""
        if type(value) is str and value.isprintable():
            self._replies.write(REPEAT + value.encode() + b"\n")
            self._replies.flush()
        else:
            self._send({"answer": {"value": value, "printed": ""}})
        request = self._read()
        if request.startswith(REPEAT):
            return request
        self._next_request = request
        return None

    def tell(self, kind: str, news: Any) -> None:
        self._send({"news": [kind, news]})

    def ask(self, question: Any) -> Any:
        self._send({"news": ["question", question], "waits": True})
        return loads(self._read())

    def _read(self) -> bytes:
        size = int.from_bytes(self._requests.read(SIZE_BYTES), "big")
        request = self._requests.read(size)
        if not size or len(request) < size:
            raise EOFError
        return request

    def _send(self, message: dict[str, Any]) -> None:
        self._replies.write(_encode(message).encode("ascii") + b"\n")
        self._replies.flush()
