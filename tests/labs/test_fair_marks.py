"""Right work loses nothing, a small mistake little, and only what is true of the code is said."""

import concentration_columns as cc
import pytest
from concentration_columns.grading.reports.report import worth_showing
from concentration_columns.labs.concentration.filling import MOST_DEALS
from solutions import edited
from solutions.marking import defined, failing_parts, first_feedback, graded
from solutions.wrong_columns import GRID, SETTLE, SYMBOLS, TEXT, WRONG
from solutions.wrong_concentration import PAIR, SAMPLE, SHUFFLE

SHUFFLES = {
    "sorted by a random key": "tiles.sort(key=lambda tile: random.random())",
    "inserted at random": "old, tiles = tiles, []\n"
    "for tile in old: tiles.insert(random.randint(0, len(tiles)), tile)",
    "swapped with any": "for i in range(self.size):\n"
    "    j = random.randrange(self.size); tiles[i], tiles[j] = tiles[j], tiles[i]",
    "a hundred swaps": "for _ in range(100):\n"
    "    i, j = random.choices(range(self.size), k=2); tiles[i], tiles[j] = tiles[j], tiles[i]",
    "only half the time": f"if random.random() < 0.5: {SHUFFLE}",
}
WIDTH = "self.possible_tile_values.get_foo_length() + 3\n        for p,"
CELL_2D = "str(shown).rjust(spacing)"


@pytest.mark.parametrize("shuffle", SHUFFLES.values(), ids=SHUFFLES)
def test_an_honest_shuffle_passes(shuffle):
    lines = shuffle.replace("\n", "\n        ")
    source = edited("concentration", SHUFFLE, lines, SAMPLE, f"sorted({SAMPLE})")
    for seed in range(8):
        assert cc.check(defined(source)["Board"], "fill_board", seed=seed).passed


def test_an_honest_shuffle_fails_less_than_once_in_a_billion():
    # How many things are looked for in both boards, at most, and the fair chance of the rarest.
    assert 2 * 400 * (1 - 1 / 15 / 2) ** MOST_DEALS < 1e-9


@pytest.mark.parametrize(
    "cell",
    [
        "str(shown).rjust(spacing - 1)",
        "str(shown)",
        "str(shown).center(spacing)",
        r"f'{shown}\t'",
        r"f'{shown}\n'",
        "f'|{shown:>5}'",
        "f'[{shown:02}]' if shown == 0 else f'[{shown}]'",
        r"f'\033[1m{shown}\033[0m '",
        "f'Row {row}: ' * (col == 0) + str(shown).rjust(spacing)",
    ],
)
def test_the_same_decoration_in_both_boards_costs_five_points(cell, tmp_path):
    flat = 'print(self.format(tile.show_face() if tile.is_face_up() else p, width), end="")'
    same = (
        "row, col, spacing = *divmod(p, self.row_length), width; "
        f"shown = tile.image if tile.is_face_up() else p; print({cell}, end='')"
    )
    source = edited("concentration", CELL_2D, cell, flat, same)
    assert graded(tmp_path, "concentration", source).score == 95


@pytest.mark.parametrize(
    "edits",
    [
        (SHUFFLE, f"{SHUFFLE}; self.width = len(image) + 3", WIDTH, "self.width\n        for p,"),
        (
            *(SHUFFLE, f"{SHUFFLE}; self.answers = [tile.image for tile in tiles]"),
            *(
                "first.show_face() != second.show_face()",
                "self.answers[pos1] != self.answers[pos2]",
            ),
            *(
                "tile.show_face() if tile.is_face_up() else p,",
                "self.answers[p] if tile.is_face_up() else p,",
            ),
        ),
    ],
    ids=["a width", "the layout"],
)
def test_what_fill_board_leaves_behind_may_be_used(edits, tmp_path):
    assert graded(tmp_path, "concentration", edited("concentration", *edits)).passed


@pytest.mark.parametrize(
    "fault", ["while True: pass", "input()", "exit()", "1 / random.randrange(9)"]
)
def test_a_fill_board_that_fails_costs_no_other_part(fault, tmp_path):
    report = graded(
        tmp_path, "concentration", edited("concentration", SHUFFLE, f"{SHUFFLE}\n        {fault}")
    )
    assert failing_parts(report) == {"fill_board"}


def test_an_attribute_from_a_broken_fill_board_is_explained(tmp_path):
    edits = (SHUFFLE, "self.width = 1 / 0", WIDTH, "self.width\n        for p,")
    report = graded(tmp_path, "concentration", edited("concentration", *edits))
    assert first_feedback(report, "print_board").mistake == "relies on an attribute from fill_board"


def test_a_tile_class_of_their_own_is_the_one_cause(tmp_path):
    own = "class Tile:\n    def __init__(self, image): self.image, self.up = image, False"
    edits = ("from concentration_columns import Tile", own, "[p].turn_face_up()", "[p].up = True")
    report = graded(tmp_path, "concentration", edited("concentration", *edits))
    assert report.mistakes == ("not the package's Tile",)
    assert all(check.feedback.in_setup for check in report.checks if check.feedback)


@pytest.mark.parametrize("empty", ['" "', "None", "0", '""'])
def test_another_sign_for_empty_is_the_one_cause(empty, tmp_path):
    report = graded(tmp_path, "columns", edited("columns", 'EMPTY = "."', f"EMPTY = {empty}"))
    assert first_feedback(report, "constructor").in_setup
    assert "constructor" in first_feedback(report, "find_matches").mend_first


def test_a_read_only_grid_is_the_one_cause(tmp_path):
    edits = (
        f"self.grid = {GRID}",
        f"self.own = {GRID}\n    grid = property(lambda self: self.own)",
    )
    report = graded(tmp_path, "columns", edited("columns", *edits))
    assert first_feedback(report, "add_piece").in_setup
    assert report.mistakes == ("a required attribute is read-only",)


@pytest.mark.parametrize(
    "symbols",
    [
        "sorted(set(symbols))",
        "list(dict.fromkeys(symbols))",
        "[s for s in symbols if {s: 1}[s[0]]]",
    ],
)
def test_symbols_may_be_hashed_if_their_order_is_kept(symbols):
    source = edited("columns", SYMBOLS, f"self.symbols = {symbols}")
    assert cc.check(defined(source)["BlockManager"], "random_piece").passed


def test_one_misplaced_return_is_explained_once(tmp_path):
    (wrong,) = (each for each in WRONG if each.name == "return_in_the_loop")
    shown = worth_showing(graded(tmp_path, "columns", wrong.source).checks)
    assert [check.part for check in shown].count("find_matches") == 1


@pytest.mark.parametrize(
    ("part", "edit"),
    [
        ("remove_and_drop", ("in cells:", "in cells - {(0, 0)}:")),
        ("add_piece", ("enumerate(piece)", "enumerate(piece if column else piece[::-1])")),
        ("cascade", ("return counts", "return counts if self.cols > 3 else counts + [0]")),
    ],
)
def test_a_cause_that_is_true_of_some_boards_only_is_not_named(part, edit):
    report = cc.check(defined(edited("columns", *edit))["BlockManager"], part)
    assert not report.passed
    assert report.mistakes == ()


def test_answers_that_vary_get_one_result(tmp_path):
    edit = ("return found", "return found - {random.choice([*found] or [0])}")
    reports = [graded(tmp_path, "columns", edited("columns", *edit), seed) for seed in range(3)]
    assert len({first_feedback(report, "find_matches") for report in reports}) == 1
    assert not any(check.grader_fault for report in reports for check in report.checks)


@pytest.mark.parametrize(
    "grid",
    [
        "[]",
        "[[]]",
        "[[], ['a'] * 3]",
        "[['a'] * 70 for _ in range(3)]",
        "self.grid[1:]",
        "[['\\n']]",
        "[*self.grid, []]",
    ],
)
def test_a_strange_grid_is_never_our_fault(grid):
    spoil = f"self.grid = {grid}"
    edits = ["return found", f"{spoil}; return found", f"return {TEXT}", f"{spoil}; return ''"]
    edits += [
        "        if not 0 <=",
        f"        return exec({spoil!r}, {{'self': self}})\n        if not 0 <=",
    ]
    edits += [SETTLE, f"{spoil}; return", "counts = []", f"{spoil}; return [-1, 2**62]"]
    # On the wide grid, checking main takes half a minute.
    parts = ["str", "add_piece", "find_matches", "remove_and_drop", "cascade"]
    cls = defined(edited("columns", *edits))["BlockManager"]
    report = cc.check(cls, parts if "70" in grid else None)
    assert not any(check.grader_fault for check in report.checks), str(report)


@pytest.mark.parametrize("cell", ["(-1, -1)", "(-99, 0)", "(2**62, 0)", "(10**30, 0)", "(0.5, 1)"])
def test_a_strange_cell_is_never_our_fault(cell):
    source = edited("columns", "return found", f"return found | {{{cell}}}")
    report = cc.check(defined(source)["BlockManager"], "find_matches")
    assert report.score == 0
    assert not any(check.grader_fault for check in report.checks), str(report)


def test_slow_but_right_code_keeps_within_the_limits(tmp_path):
    waste = "for _ in range({}): pass\n        "
    edits = ["if 0 <= row <", waste.format(12) + "if 0 <= row <"]
    edits += ['return "".join(self.rng', waste.format(10_000) + 'return "".join(self.rng']
    assert graded(tmp_path, "columns", edited("columns", *edits)).passed
    edits = [f"tiles += {PAIR}", f"for _ in range(500): pass\n            tiles += {PAIR}"]
    assert graded(tmp_path, "concentration", edited("concentration", *edits)).passed


def test_no_seed_may_mean_a_seed_from_a_clock_that_moves_seldom(tmp_path):
    """This clock stands still for the first three managers with no seed."""
    clock = "ticks = iter([0, 0, 0, *range(1, 10_000)])\nEMPTY ="
    seed = "random.Random(next(ticks) if seed is None else seed)"
    source = edited("columns", "\nEMPTY =", f"\n{clock}", "random.Random(seed)", seed)
    assert "random_piece" not in failing_parts(graded(tmp_path, "columns", source))


def test_wasteful_code_is_not_failed_for_the_longest_cascade(tmp_path):
    """It runs 30,000 lines a round, and so reaches the limit only after 16 rounds."""
    waste = "for _ in range(15_000):\n                pass\n            counts.append("
    assert graded(tmp_path, "columns", edited("columns", "counts.append(", waste)).passed


@pytest.mark.parametrize(
    "when",
    ["free < 3", "column < 0", "piece == 'XXX'", "self.rows > 20"],
    ids=["a full column", "no such column", "a rare symbol", "a tall board"],
)
def test_printing_on_any_path_that_a_check_takes_loses_no_printing(tmp_path, when):
    start = "def add_piece(self, piece, column):"
    free = "free = sum(row[column % self.cols] == EMPTY for row in self.grid)"
    source = edited("columns", start, f"{start}\n        {free}\n        if {when}: print('Oops')")
    report = graded(tmp_path, "columns", source)
    assert failing_parts(report) == {"no_printing"}
    assert first_feedback(report, "no_printing").details.startswith("Oops")
    assert not cc.check(defined(source)["BlockManager"], "no_printing").passed


def test_the_debuggers_prompt_is_not_the_managers_printing(tmp_path):
    source = edited("columns", "counts = []", "import pdb; pdb.set_trace()\n        counts = []")
    assert failing_parts(graded(tmp_path, "columns", source)) == {"cascade"}


def test_an_endless_loop_on_some_boards_is_not_called_shared_state(tmp_path):
    loop = "while 'x' in self.symbols: pass\n        found = set()"
    assert "independence" not in failing_parts(
        graded(tmp_path, "columns", edited("columns", "found = set()", loop))
    )


def test_a_deal_that_crashes_only_on_a_large_board_costs_no_other_part(tmp_path):
    shuffle = "random.shuffle(tiles if len(tiles) < 99 else None)"
    source = edited("concentration", "random.shuffle(tiles)", shuffle)
    assert failing_parts(graded(tmp_path, "concentration", source)) == {"fill_board"}


@pytest.mark.parametrize("name", ["no_up_diagonal", "no_down_diagonal"])
def test_a_missed_diagonal_costs_nothing_in_the_chains(name, tmp_path):
    (source,) = (each.source for each in WRONG if each.name == name)
    checks = graded(tmp_path, "columns", source).checks
    failed = [each.name for each in checks if each.part == "cascade" and not each.passed]
    assert failed == ["random_cascades"]
