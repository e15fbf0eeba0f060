"""Where no edit fixes a failure, the hint is a fact from the run, on the line that it is about."""

import runpy
import textwrap

import concentration_columns as cc
import pytest
from concentration_columns.grading import hints
from solutions import edited

SCAN = """
def find_matches(self):
    found, g = set(), self.grid
    for r in range(self.rows):
        for c in range(self.cols):
{}
    return found
"""


def scan(body):
    return SCAN.format(textwrap.indent(textwrap.dedent(body), " " * 12))


# Each has the class, a method in which `# here` marks the line, and the fact.
BUGS = {
    "a wrong cell in the result": (
        "BlockManager",
        scan("""
            if c + 2 < self.cols and "." != g[r][c] == g[r][c + 1] == g[r][c + 2]:
                found |= {(r, c), (r, c + 1), (r, c + 2)}
                found.add((r + 1, c))  # here
        """),
        "This line gave the cell (1, 0), with `r = 0` and `c = 0`.",
    ),
    "the test that turned a line away": (
        "BlockManager",
        scan("""
            n = 1
            while c + n < self.cols and "." != g[r][c] == g[r][c + n]:
                n += 1
            if n > 5:  # here
                found |= {(r, c + k) for k in range(n)}
        """),
        "`n > 5` was False, with `n = 3`. Your code had looked at (0, 0), (0, 1) and (0, 2)",
    ),
    "what was compared instead": (
        "BlockManager",
        scan("""
            for dr, dc in [(0, 1), (1, 0)]:  # here
                if r + 2 * dr < self.rows and c + 2 * dc < self.cols:
                    if "." != g[r][c] == g[r + dr][c + dc] == g[r + 2 * dr][c + 2 * dc]:
                        found |= {(r + k * dr, c + k * dc) for k in range(3)}
        """),
        "No test compared (0, 0) with (1, 1) or (2, 2). It was compared only with (0, 1)",
    ),
    "which look-up crashed": (
        "BlockManager",
        scan("""
            if g[r][c] == g[r][c - 0] == g[r + 1][c]:  # here
                pass
        """),
        "`g[r + 1]` failed, with `r = 0`. The index `r + 1` was 1, but the board has 1 row",
    ),
    "an index that wrapped": (
        "BlockManager",
        scan("""
            if 0 < self.cols - c - 1 and "." != g[r][c - 1] == g[r][c] == g[r][c + 1]:  # here
                found |= {(r, c + k) for k in (-1, 0, 1)}
        """),
        "`c - 1` was -1. Python counts that from the end",
    ),
    "a board that a search changed": (
        "BlockManager",
        scan("""
            if c + 2 < self.cols and "." != g[r][c] == g[r][c + 1] == g[r][c + 2]:
                found |= {(r, c), (r, c + 1), (r, c + 2)}
                g[r][c] = "*"  # here
        """),
        "This line put '*' at (0, 0) in place of 'a'",
    ),
    "an endless loop": (
        "BlockManager",
        """
        def add_piece(self, piece, column):
            row = tries = 0
            while row < self.rows:  # here
                print(tries := tries + 1, "." * 60)
        """,
        "its test always had `row = 0` and `self.rows = 4`.",
    ),
    "the last write of a wrong cell": (
        "BlockManager",
        """
        def add_piece(self, piece, column):
            for row in range(3):
                self.grid[row][column] = piece[row]  # here
        """,
        "This line put 'a' at (0, 0) in place of '.', with",
    ),
    "a list that was never used": (
        "BlockManager",
        """
        def remove_and_drop(self, cells):
            for row, col in cells:
                self.grid[row][col] = "."
            fallen = sorted(self.grid, key=lambda row: row != ["."] * self.cols)  # here
        """,
        "No later line used it.",
    ),
    "a refusal that did not happen": (
        "BlockManager",
        """
        def add_piece(self, piece, column):
            free = sum(row[column] == "." for row in self.grid)
            if free == 0:  # here
                raise ValueError
            for row, symbol in zip(range(free - 1, -1, -1), piece[::-1]):
                self.grid[row][column] = symbol
        """,
        "`free == 0` was False, with `free = 2`. So the `raise` on line",
    ),
    "wrong text": (
        "Board",
        """
        def print_board(self):
            for at, tile in enumerate(self.game_board):
                label = at * 7  # here
                print(f"{label:>6}", end="" if (at + 1) % self.row_length else "\\n")
        """,
        "This line gave '7', with `at = 1`.",
    ),
}


@pytest.mark.parametrize(("name", "method", "fact"), BUGS.values(), ids=BUGS)
def test_the_hint_states_what_happened(tmp_path, monkeypatch, name, method, fact):
    # The search for an edit is slow to give up, and has tests of its own.
    monkeypatch.setattr(hints, "hint_from_an_edit", lambda *args: None)
    part = method.split("def ")[1].partition("(")[0]
    right = edited("columns" if name == "BlockManager" else "concentration")
    source = f"{right}\n{textwrap.dedent(method)}\n{name}.{part} = {part}\n"
    (tmp_path / "mine.py").write_text(source, "utf-8")
    (hint,) = cc.check(runpy.run_path(str(tmp_path / "mine.py"))[name], part).hints
    assert source.split("\n")[hint.line - 1].endswith("# here"), hint
    assert fact in hint.text
