"""Stand-ins for the functions that start a program, so that ordinary code needs none."""

import os
import platform
import re
import subprocess
import sys
from typing import Any

from concentration_columns._engine import _Refused

# They only tidy a terminal or wait for a key, so nothing is lost if they are not run.
_ONE = r"(cls|clear|pause|(color|title|chcp|mode)\b[\w =:,]*)"
_SCREEN_COMMANDS = re.compile(rf"(?i)\s*({_ONE}(\s*[|&;]+\s*{_ONE})*)?\s*")


def install_stand_ins() -> None:
    """For a worker, with or without the sandbox."""
    real_system, real_call, real_run = os.system, subprocess.call, subprocess.run

    def system(command: str) -> int:
        try:
            return 0 if _is_for_the_screen(command) else real_system(command)
        except _Refused:
            return 1  # It tells of a failure only by its result.

    def call(args: Any, *more: Any, **options: Any) -> int:
        return 0 if _is_for_the_screen(args) else real_call(args, *more, **options)

    def run(args: Any, *more: Any, **options: Any) -> Any:
        if _is_for_the_screen(args):
            return subprocess.CompletedProcess(args, 0)
        return real_run(args, *more, **options)

    vars(os)["system"] = system
    vars(subprocess).update(call=call, run=run)
    # On Windows, platform.system() first tries the program `ver`, and does well enough without.
    vars(platform)["_syscmd_ver"] = lambda *_: ("", "", "")
    # Before Python 3.14, multiprocessing starts a process with no audit event.
    if starter := sys.modules.get("_posixsubprocess"):
        real_start = starter.fork_exec

        def fork_exec(*args: Any) -> Any:
            sys.audit("_posixsubprocess.fork_exec")
            return real_start(*args)

        vars(starter)["fork_exec"] = fork_exec


def _is_for_the_screen(command: object) -> bool:
    words = command if isinstance(command, list | tuple) else [command]
    return bool(_SCREEN_COMMANDS.fullmatch(" ".join(map(str, words))))
