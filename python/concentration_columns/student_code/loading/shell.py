"""Runs notebooks' cells as Jupyter would, with IPython's names. No shell line is ever run."""

import builtins
import contextlib
import shlex
import sys
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from types import ModuleType
from typing import Any

from concentration_columns.student_code.feedback import wrong
from concentration_columns.student_code.loading.executor import Executor
from concentration_columns.student_code.loading.notebook_file import read_notebook
from concentration_columns.student_code.loading.program import CodeCell
from concentration_columns.student_code.objects import invoke, is_stub


class Shell:
    """One session. It is what get_ipython() gives, and obeys the magics that can define a name."""

    def __init__(self, executor: Executor, uncalled: Collection[str]) -> None:
        self._executor = executor
        self._uncalled = uncalled
        module = sys.modules["__main__"] = ModuleType("__main__")
        self.user_ns = vars(module)
        vars(builtins).update(get_ipython=lambda: self, display=_display, __IPYTHON__=True)
        self.user_ns.update(In=[""], Out={}, get_ipython=lambda: self)

    def run_cells(self, cells: Sequence[CodeCell], classes: Collection[str]) -> Iterator[int]:
        """Gives each cell's index once it has run. A later notebook builds on an earlier one."""
        for _, of_a_notebook in groupby(enumerate(cells), lambda pair: pair[1].notebook):
            earlier = {name: self.user_ns.get(name) for name in classes}
            for index, cell in of_a_notebook:
                self._executor.run(cell, self.user_ns, True, self._uncalled)
                yield index
            for name, cls in earlier.items():
                self._carry_over(name, cls)

    def _carry_over(self, name: str, earlier: object) -> None:
        """Gives the class the earlier notebook's methods, where it has none or only a blank one."""
        later = self.user_ns.get(name)
        if isinstance(earlier, type) and isinstance(later, type) and earlier is not later:
            finished = {
                member: value
                for owner in reversed(earlier.__mro__[:-1])
                for member, value in vars(owner).items()
                if is_stub(getattr(later, member, None))
            }
            with contextlib.suppress(TypeError):
                self.user_ns[name] = type(name, (later, earlier), finished)

    def run_line_magic(self, name: str, line: str) -> Any:
        if name == "run":
            invoke(self._run_file, shlex.split(line.replace("\\", "/"), comments=True))
        elif name == "time":
            caller = sys._getframe(1)
            try:
                code = compile(line, "<timed>", "eval")
            except SyntaxError:
                code = compile(line, "<timed>", "exec")
            return eval(code, caller.f_globals, caller.f_locals)
        return None

    def _run_file(self, words: list[str]) -> None:
        file = next((word for word in words if not word.startswith("-")), "")
        file = file.replace(".", "/") if "-m" in words else file
        path = Path(file if Path(file).suffix else f"{file}.py").resolve(strict=True)
        if path.suffix == ".ipynb":
            for cell in read_notebook(str(path), path.read_bytes()).cells:
                self._executor.run(cell, self.user_ns, True, self._uncalled)
            return
        own = self.user_ns if "-i" in words else {"__name__": "__main__", "__file__": str(path)}
        self._executor.run(path, own, True, self._uncalled)
        self.user_ns |= {name: value for name, value in own.items() if not name.startswith("__")}

    def run_cell_magic(self, name: str, line: str, cell: str) -> None:
        """Those that matter were unwrapped when the notebook was read."""

    def system(self, command: str) -> None:
        """Skips a line such as `!pip install numpy`."""

    def getoutput(self, command: str, split: bool = True) -> None:
        raise wrong("Shell commands are not run while a notebook is checked.")


def _display(*objects: object, **options: object) -> None:
    """What IPython's own does where there is no screen."""
    print(*objects)
