"""Any readable printing of the right boards and counts passes, and none of wrong ones."""

import pytest
from solutions.demonstrations import PLAY, checked, lost, program

EACH_ROW = "for i, row in enumerate(g): "
LAYOUTS = {
    "spaces": EACH_ROW + "print(*row)",
    "commas": EACH_ROW + "print(*row, sep=', ')",
    "tabs": EACH_ROW + "print(*row, sep='\\t')",
    "cell by cell": EACH_ROW + "[print(c, end=' ') for c in row]; print()",
    "handout": "print('      col', *range(len(g[0])))\n" + EACH_ROW + "print('row', i, '  ', *row)",
    "bare labels": "print(' ', *range(len(g[0])))\n" + EACH_ROW + "print(i, *row)",
    "numbered list": EACH_ROW + "print(f'{i + 1}.', *row)",
    "labels both sides": EACH_ROW + "print(f'{i:2} |', *row, '|', i)",
    "heights": EACH_ROW + "print(len(g) - i, ''.join(row))\nprint(' ', '12345'[: len(row)])",
    "lettered": EACH_ROW + "print('abcdefghijk'[i], *row)",
    "bars and rules": EACH_ROW + "print('|', ' | '.join(row), '|'); print('+---' * len(row) + '+')",
    "tight bars": EACH_ROW + "print('', *row, '', sep='|'); print('-' * (2 * len(row) + 1))",
    "hashes": "print('#' * 7)\n" + EACH_ROW + "print('#' + ''.join(row) + '#')\nprint('#' * 7)",
    "box": "print('┌─────┐')\n" + EACH_ROW + "print('│' + ''.join(row) + '│')\nprint('└─────┘')",
    "blank lines": EACH_ROW + "print(*row, end='\\n\\n')",
    "danger line": EACH_ROW + "print(*row); i == 2 and print('=========')",
    "brackets": EACH_ROW + "print(''.join(f'[{c}]' for c in row))",
    "grid": "print('Board:', g)",
    "grid twice": "print(g, '->', g)",
    "strings": "print([''.join(row) for row in g])",
    "pprint": "pprint.pprint(g)",
    "lists": EACH_ROW + "print(row)",
    "numpy": "import numpy; print(numpy.array(g))",
    "label first": "print('Now:', '\\n'.join(map(''.join, g)), 'as you see.')",
    "colour": EACH_ROW + "print(*(f'\\033[3{ord(c) % 7}m{c}\\033[0m' for c in row))",
    "capitals": EACH_ROW + "print(''.join(row).upper())",
    "underscores": EACH_ROW + "print(*(c.replace('.', '_') for c in row))",
    "dots": EACH_ROW + "print(i, *(c.replace('.', '·') for c in row))",
    "blanks": EACH_ROW + "print(''.join(row).replace('.', ' '))",
    "blanks in a well": EACH_ROW + "print('|' + ' '.join(row).replace('.', ' ') + '|')",
    "blanks in a table": EACH_ROW
    + "print('|', ' | '.join(row).replace('.', ' '), '|'); print('+---' * len(row) + '+')",
    "emoji": EACH_ROW + "print(''.join(row).translate(dict(zip(CODES, '⬜🔴🟢🔵🟡🟣🟠🟤'))))",
    "emoji and blanks": EACH_ROW
    + "print('|' + ''.join(row).translate(dict(zip(CODES, ['  ', *'🔴🟢🔵🟡🟣🟠🟤']))) + '|')",
    "write": "sys.stdout.write('\\r\\n'.join(map(''.join, g)) + '\\r\\n')",
    "stderr": EACH_ROW + "print(*row, file=sys.stderr)",
}
LENIENTLY_READ = ["handout", "heights", "tight bars", "grid", "dots", "blanks", "emoji"]
SYMBOLS = [("rgb", "wocl"), ("123", "4560"), ("#*+", "|-=o"), ("🍎🍌🍇", "♥♦♣♠")]


def drawing(layout, grid="m.grid"):
    body = f"g = {grid}\n{LAYOUTS[layout]}".replace("\n", "\n    ")
    return f"CODES = list(map(ord, '.' + ONE + TWO))\ndef draw(m):\n    {body}\n"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_readable_layout_passes_with_any_symbols(layout):
    for symbols in [("abc", "wxyz"), *SYMBOLS]:
        report = checked(program(drawing(layout), symbols))
        assert report.passed, f"{symbols}\n{report}"


@pytest.mark.parametrize("layout", LENIENTLY_READ)
def test_no_layout_hides_a_wrong_board(layout):
    for grid in (
        "m.grid[::-1]",
        "[row[::-1] for row in m.grid]",
        "m.grid[:-1]",
        "[row[:-1] for row in m.grid]",
        "[[{'a': 'b', 'b': 'a'}.get(c, c) for c in row] for row in m.grid]",
    ):
        # Where emoji stand for the symbols, nobody can tell which is which.
        if not (layout.startswith("emoji") and "'a'" in grid):
            failed = lost(checked(program(drawing(layout, grid))))
            assert failed & {"prints_boards", "two_managers"}, grid


@pytest.mark.parametrize("layout", LENIENTLY_READ)
def test_no_layout_hides_a_missing_board_or_count(layout):
    for old, new, checks in [
        ("(cells)\n        draw(m)", "(cells)", {"prints_boards"}),
        ("column)\n    draw(m)", "column)", {"prints_boards", "returns_to_first"}),
        ("len(cells), ", "", {"prints_counts"}),
    ]:
        assert lost(checked(program(drawing(layout) + PLAY.replace(old, new)))) == checks, old


@pytest.mark.parametrize(
    "changes",
    [
        "def draw(m): print(cc.show(m, highlight=m.find_matches()))",
        "def draw(m): from IPython.display import display; display(cc.show(m))",
        """
log = logging.Logger("demo")
log.addHandler(logging.StreamHandler())
def draw(m): log.info("Board:\\n%s", m)
""",
        """
def draw(m):
    lit = m.find_matches()
    for r, row in enumerate(m.grid):
        print("".join(c.upper() if (r, k) in lit else c for k, c in enumerate(row)))
""",
        """
from itertools import zip_longest
def draw(m):
    for a, b in zip_longest(str(first).split(), str(second).split(), fillvalue=""):
        print(a.ljust(9), b)
""",
        """
def play(m, piece, column):
    m.add_piece(piece, column)
    boards, counts = [str(m).split()], []
    while cells := m.find_matches():
        m.remove_and_drop(cells)
        boards.append(str(m).split())
        counts.append(len(cells))
    for rows in zip(*boards): print(*rows, sep=" -> ")
    print("Removed:", *counts[::-1])
""",
        """
def main():
    global print
    show, log = print, []
    print = lambda *words: log.append(" ".join(map(str, words)))
    try: demo()
    finally: print = show
    print("\\n".join(log))
""",
    ],
    ids=["show", "display", "logging", "lit", "both managers", "stages abreast", "log at the end"],
)
def test_other_ways_to_show(changes):
    report = checked(program(changes))
    assert report.passed, str(report)


@pytest.mark.parametrize("instead", ["'Round 3:'", "sorted(cells)", "'In row 3, the'"])
def test_a_number_that_labels_something_is_no_count(instead):
    assert lost(checked(program(PLAY.replace("len(cells)", instead)))) == {"prints_counts"}
