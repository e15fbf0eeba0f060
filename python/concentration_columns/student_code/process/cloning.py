"""The clean process, from which workers are forked. It is sent no code, and runs no check."""

import contextlib
import gc
import json
import os
import signal
import socket

_LONGEST_REQUEST = 2**16


def clone_on_request() -> None:
    """Returns only in each new worker, with its pipes in place."""
    # A worker's garbage collector would otherwise copy every page that it shares.
    gc.freeze()
    unreaped: set[int] = set()
    try:
        with socket.socket(fileno=os.dup(0)) as line:
            while True:
                message, pipes, *_ = socket.recv_fds(line, _LONGEST_REQUEST, 2)
                action, *args = json.loads(message)
                answer: object
                if action == "reap":
                    answer = _reaped(unreaped, *args)
                elif answer := os.fork():
                    unreaped.add(answer)
                    for pipe in pipes:
                        os.close(pipe)
                else:
                    unreaped.clear()
                    return _set_up_child(pipes, *args)
                line.sendall(json.dumps(answer).encode() + b"\n")
    except (OSError, ValueError):
        # The supervisor has gone, or will start another of these.
        for pid in unreaped:
            with contextlib.suppress(OSError):
                os.killpg(pid, signal.SIGKILL)
        os._exit(0)


def _reaped(unreaped: set[int], pid: int, waits: bool) -> int | None:
    """The worker's exit status, or None while it runs."""
    has_ended, status = os.waitpid(pid, 0 if waits else os.WNOHANG)
    if not has_ended:
        return None
    unreaped.remove(pid)
    return os.waitstatus_to_exitcode(status)


def _set_up_child(pipes: list[int], folder: str, variables: dict[str, str]) -> None:
    os.setsid()
    requests, replies = pipes
    for descriptor, pipe in enumerate((requests, replies, replies)):
        os.dup2(pipe, descriptor)
    for pipe in pipes:
        os.close(pipe)
    os.chdir(folder)
    os.environ.update(variables)
