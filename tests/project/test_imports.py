import re
import subprocess
import sys

from solutions import edited


def test_importing_loads_nothing_but_the_engine():
    program = (
        "import collections.abc, sys; before = set(sys.modules); import concentration_columns; "
        "print(*set(sys.modules) - before)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "concentration_columns._engine" in loaded
    light = r"concentration_columns(\._engine|\.bindings(\.\w+)?|\.migrations(\.pickles)?)?"
    assert [name for name in loaded if not re.fullmatch(light, name)] == []


def test_a_notebooks_work_needs_no_thread_and_no_psutil():
    program = f"""
import sys, threading
sys.modules["psutil"] = threading.Thread = None
sys.modules["nbformat"] = sys.modules["tomlkit"] = None  # A browser has neither.
import concentration_columns as cc
exec({edited("columns", 'if __name__ == "__main__":', "if False:")!r})
assert cc.check(BlockManager)._repr_html_().count("✓") > 40
assert not cc.step_cascade(BlockManager(3, 1), "aaa", 0)[-1].differs
assert "<table" in cc.Board(2)._repr_html_()
from concentration_columns.examples.magic_jewel import MagicJewel
from concentration_columns.playing import OwnGamePresenter
assert OwnGamePresenter(MagicJewel()).act("hard_drop")[-1].pieces == 1
"""
    subprocess.run([sys.executable, "-X", "utf8", "-"], input=program.encode(), check=True)
