"""An IPython session in this process, in which cells are edited and run again."""

import sys

import concentration_columns as cc
import pytest
from IPython.core.interactiveshell import InteractiveShell
from notebooks.solving import path_of, tagged, with_attached_methods
from traitlets.config import Config

START = (
    "import random\nimport concentration_columns as cc\n"
    "from concentration_columns import FooList, Tile"
)


class Kernel:
    def __init__(self, shell):
        self.run = lambda source: shell.run_cell(source, store_history=True)
        self.names = shell.user_ns
        self.cells = {}
        self.run(START)

    def work_through(self, notebook):
        """Runs the cells that define the lab, and keeps them by their ids."""
        for cell in notebook.cells:
            if cell in tagged(notebook, "exercise") or cell.source.startswith("class "):
                self.cells[cell.id] = cell.source.partition("\ncc.check(")[0]
            elif cell in tagged(notebook, "paste"):
                self.cells[cell.id] = cell.source
        for source in self.cells.values():
            assert self.run(source).success

    def attach_methods(self, number):
        self.work_through(with_attached_methods(path_of(number)))

    def edit(self, cell, old, new):
        assert old in self.cells[cell]
        self.run(self.cells[cell].replace(old, new))

    def check(self, name, part=None):
        return cc.check(self.names[name], part, hints=False)


@pytest.fixture
def kernel(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    config = Config({"HistoryManager": {"enabled": False}})
    shell = InteractiveShell(config=config, ipython_dir=str(tmp_path))
    yield Kernel(shell)
    shell.cleanup()
