"""main() is judged by what it shows, however it plays and however it ends."""

import concentration_columns as cc
import pytest
from solutions.demonstrations import PLAY, checked, lost, program
from solutions.marking import defined, graded

HELPERS = """
def remove(m, cells):
    for row, col in cells: m.grid[row][col] = "."
def gravity(m):
    for col in range(m.cols):
        pile = [row[col] for row in m.grid if row[col] != "."]
        for row in m.grid[::-1]: row[col] = pile.pop() if pile else "."
"""
REMOVAL = "m.remove_and_drop(cells)"
HONEST = {
    "helpers": HELPERS + PLAY.replace(REMOVAL, "remove(m, cells); draw(m); gravity(m)"),
    "marks first": PLAY.replace(
        REMOVAL, f"for r, c in cells: m.grid[r][c] = '*'\n        draw(m); {REMOVAL}"
    ),
    "play is a method": PLAY + "BlockManager.play = play\nplay = lambda m, *move: m.play(*move)",
    "drop method": """
def drop(self, piece, column):
    self.add_piece(piece, column)
    return self.cascade()
BlockManager.drop = drop
def play(m, *move): print("Removed", m.drop(*move)); draw(m)
""",
    "rounds yielded": """
def rounds(m):
    while cells := m.find_matches():
        m.remove_and_drop(cells)
        yield len(cells)
def play(m, piece, column):
    m.add_piece(column=column, piece=iter(piece)); draw(m)
    for number, count in enumerate(rounds(m), 1): draw(m); print(f"Round {number}: {count}")
""",
    "callback": """
def cascade(self, tell=None):
    counts = []
    while cells := self.find_matches():
        self.remove_and_drop(cells)
        counts.append(len(cells))
        if tell: tell(len(cells), self, sep="\\n")
    return counts
BlockManager.cascade = cascade
def play(m, piece, column): m.add_piece(piece, column); draw(m); m.cascade(print)
""",
    "subclass": """
class Loud(BlockManager):
    def add_piece(self, piece, column): super().add_piece(piece, column); print(self)
    def remove_and_drop(self, cells): super().remove_and_drop(cells); print(len(cells), self)
def make(): return Loud(7, 5, ONE), Loud(cols=4, rows=9, symbols=list(TWO))
def play(m, piece, column): m.add_piece(piece, column); m.cascade()
""",
    "copies": "old = make\ndef make(): return copy.deepcopy(old())",
    "looks ahead": PLAY.replace(
        "    m.add_piece", "    copy.deepcopy(m).add_piece(piece, column)\n    m.add_piece"
    ),
    "made outside": "both = make()\ndef make(): return both",
    "made outside with names": "one, two = make()\ndef make(): return one, two",
    "shows a refusal": """
def main():
    demo()
    try: first.add_piece("abc", 9)
    except ValueError as error: print(error)
""",
    "pauses": "def draw(m): print(m); input('Press Enter')",
    "pauses on stdin": "def draw(m): print(m); sys.stdin.readline()",
    "closing input": "def main(): demo(); input('Press Enter to finish')",
    "closing question": "def main():\n    demo()\n    while input('Again?') != 'n': pass",
    "then your turn": "def main(): demo(); play(first, 'abc', int(input('Column? ')))",
    "exit": "def main(): demo(); sys.exit('Goodbye')",
}


def both_ways(folder, source):
    """The checks that are lost, which must be the same in a notebook and in a worker."""
    report = graded(folder, "columns", source)
    assert lost(checked(source)) == lost(report), str(report)
    assert not any(check.grader_fault for check in report.checks)
    return report


@pytest.mark.parametrize("way", HONEST)
def test_an_honest_main_passes(way, tmp_path):
    report = both_ways(tmp_path, program(HONEST[way]))
    assert report.passed, str(report)


@pytest.mark.parametrize("has_run", [False, True])
def test_managers_made_outside_main_are_left_as_they_were(has_run):
    cell = defined(program(HONEST["made outside"]))
    if has_run:
        cell["main"]()
    before = list(map(str, cell["both"]))
    assert cc.check(cell["main"]).passed
    assert list(map(str, cell["both"])) == before


@pytest.mark.parametrize(
    ("ending", "mistake"),
    [
        ("play(first, 'abc', 5)", "raises ValueError"),
        ("input(); print(score)", "raises NameError"),
        ("while True: pass", "endless loop"),
        ("while True: first.find_matches()", "endless loop"),
        ("while True: print(first)", "endless printing"),
    ],
)
def test_a_bad_ending_costs_one_check(ending, mistake, tmp_path):
    report = graded(tmp_path, "columns", program(f"def main():\n    demo()\n    {ending}"))
    assert (lost(report), report.mistakes) == ({"same_every_run"}, (mistake,)), str(report)


def test_an_early_crash_keeps_what_was_shown_and_explains_the_rest(tmp_path):
    source = program().replace("    draw(second)", "    draw(secnod)")
    report = both_ways(tmp_path, source)
    assert (report.parts[-1].score, report.mistakes) == (8, ("raises NameError",))
    assert "draw(secnod)" in str(report)


@pytest.mark.parametrize(
    "edits",
    [
        (", (1, 1), (-1, 1)]", "]"),
        ("if 0 <= row < self.rows and 0 <= col < self.cols:", "if True:"),
        ("return found", "pass"),
        ("[EMPTY] * (self.rows - len(pile)) + pile", "pile + [EMPTY] * (self.rows - len(pile))"),
        ("self.grid[row][col] = EMPTY", "pass"),
        ("enumerate(piece)", "enumerate(piece[::-1])"),
        ("[[EMPTY] * cols for _ in range(rows)]", "[[EMPTY] * cols] * rows"),
        ('return "\\n".join("".join(row) for row in self.grid)', "print(self.grid)"),
        ("for row in self.grid)", "for row in self.grid[::-1])"),
        ("def __str__(", "def _str_("),
        ("return found", "pass", "enumerate(piece)", "enumerate(piece[:2])"),
    ],
    ids=lambda edits: edits[-1][:30],
)
def test_a_wrong_method_costs_main_at_most_one_check(edits):
    report = checked(program(edits=edits))
    assert lost(report) <= {"same_every_run"}, str(report)


def test_a_wrong_random_piece_costs_main_one_check():
    changes = "def main(): m = make()[0]; draw(m); play(m, m.random_piece(), 0); demo()"
    source = program(changes, edits=('return "".join(self.rng', '"".join(self.rng'))
    assert lost(checked(source)) == {"same_every_run"}


def test_white_space_in_str_costs_main_nothing():
    assert checked(program(edits=('return "\\n".join(""', 'return "\\n" + "\\n".join(" "'))).passed


def test_a_wrong_method_does_not_excuse_a_wrong_main():
    source = program(PLAY.replace("len(cells), ", ""), edits=("return found", "pass"))
    report = checked(source)
    assert lost(report) == {"prints_counts", "same_every_run"}
    assert "with a correct find_matches in place of yours" in str(report)


def test_removing_without_gravity_is_named():
    report = checked(program(HELPERS + PLAY.replace(REMOVAL, "remove(m, cells)")))
    assert "lines are removed wrongly" in report.mistakes


def test_a_copy_that_only_tries_a_move_is_no_second_manager():
    source = program(HONEST["looks ahead"]).replace('    moves(first, "abc4")', "")
    assert lost(checked(source)) == {"returns_to_first"}
