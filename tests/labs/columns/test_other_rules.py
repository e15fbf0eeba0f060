"""The lab under an instructor's own rules. `python -m solutions.versions` tries them all."""

import re

import concentration_columns as cc
import pytest
from concentration_columns import Rules
from concentration_columns.grading.grade import grade, hints_on
from concentration_columns.grading.lab_folder import Lab
from concentration_columns.grading.rubric import built_in_rubric
from concentration_columns.labs.built_in import folder_of
from concentration_columns.labs.columns import layouts
from concentration_columns.labs.variant import Variant
from mutation import columns_model
from solutions import edited, replaced, under
from solutions.marking import defined, failing_parts, first_feedback
from solutions.versions import EVERY_VERSION, report_under

CLASSIC_MISTAKE = "follows the classic rules, not this lab's"
FOURS = Rules(4, 2, ["horizontal", "diagonal_up"])
NO_DIAGONALS = Rules(directions=["horizontal", "vertical"])
LEAST = Rules(2, 1, ["vertical"])
MOST = Rules(8, 6, ["diagonal_down"])
EVERY_KIND_OF_LINE = [rules for rules in EVERY_VERSION if rules.piece_length == 1]


def lab_with(rules):
    variant = Variant("columns", rules)
    return Lab(folder_of(variant.lab), built_in_rubric(variant))


def lost(report):
    return {check.name: check.mistake for check in report.checks if not check.passed}


@pytest.mark.parametrize(
    ("rules", "style"), [(FOURS, "windows"), (LEAST, "plain"), (MOST, "plain")], ids=repr
)
def test_a_model_solution_needs_only_its_constants_changed(rules, style, tmp_path):
    (tmp_path / "mine.py").write_text(under(rules, style), "utf-8")
    report = grade(lab_with(rules), tmp_path / "mine.py")
    assert (report.score, report.max_score) == (100, 100), str(report)


@pytest.mark.parametrize(
    ("rules", "named"),
    [
        (Rules(line_length=4), {"find_matches"}),
        (NO_DIAGONALS, {"find_matches"}),
        (Rules(piece_length=4), {"random_piece", "add_piece"}),
        (LEAST, {"random_piece", "add_piece", "find_matches"}),
    ],
    ids=lambda value: repr(sorted(value) if isinstance(value, set) else value),
)
def test_last_years_solution_is_named_in_each_part_that_the_rules_change(rules, named):
    report = report_under(rules, edited("columns"))
    assert failing_parts(report) - {"cascade", "main"} == named
    assert report.score <= 85
    for part in (part for part in report.parts if part.name in named):
        assert CLASSIC_MISTAKE in part.mistakes
        assert str(rules) in first_feedback(report, part.name).message


def test_last_years_main_earns_nothing_with_pieces_of_the_wrong_length():
    rules = Rules(piece_length=2)
    manager = replaced(under(rules), ("free - PIECE_LENGTH", "free - len(piece)"))
    source = manager.partition("def play(")[0] + "".join(
        edited("columns").partition("def play(")[1:]
    )
    report = report_under(rules, source, "main")
    assert (report.score, report.mistakes) == (0, (CLASSIC_MISTAKE,))


LONG_ENOUGH = "len(line) >= LINE_LENGTH"
BOUNDS = "0 <= row < self.rows and 0 <= col < self.cols"
PIECE = '"".join(self.rng.choice(self.symbols) for _ in range(PIECE_LENGTH))'
MISTAKES = [
    (FOURS, "find_matches", "misses the ↗ diagonal", ", (-1, 1)]", "]"),
    (FOURS, "find_matches", "a ↘ diagonal run counted as a line", "(-1, 1)]", "(-1, 1), (1, 1)]"),
    (FOURS, "find_matches", "three blocks counted as a line", LONG_ENOUGH, "len(line) >= 3"),
    (LEAST, "find_matches", "one block counted as a line", LONG_ENOUGH, "line"),
    (
        FOURS,
        "find_matches",
        "index -1 wrapped around the edge",
        BOUNDS,
        BOUNDS.replace("0 <= row", "-1 <= row"),
    ),
    (
        FOURS,
        "find_matches",
        "misses a line when there are several",
        "found.update(line)",
        "return set(line)",
    ),
    (
        FOURS,
        "find_matches",
        "a line of five counted as four",
        *(LONG_ENOUGH, f"{LONG_ENOUGH} and self.symbol_at(row - down, col - across) != symbol"),
        *("update(line)", "update(line[:4])"),
    ),
    (FOURS, "add_piece", "the piece is upside down", "enumerate(piece)", "enumerate(piece[::-1])"),
    (MOST, "add_piece", "index -1 wrapped around the edge", "free < PIECE_LENGTH", "free < 5"),
    (LEAST, "add_piece", "raises ValueError", "free < PIECE_LENGTH", "free <= PIECE_LENGTH"),
    (MOST, "random_piece", "a piece is not six symbols", "range(PIECE_LENGTH)", "range(5)"),
    (MOST, "random_piece", "some pieces can never appear", PIECE, f"{PIECE}[:3] * 2"),
    (LEAST, "cascade", "stopped after one round", "while matches :=", "if matches :="),
    (
        FOURS,
        "cascade",
        "stopped before the last round",
        "while matches := self.find_matches():",
        "while len(counts) < 10 and (matches := self.find_matches()):",
    ),
    (
        MOST,
        "independence",
        "managers share class-level state",
        "self.rows =",
        "BlockManager.rows =",
    ),
    (MOST, "no_printing", "the manager prints", "counts.append(", "print(1); counts.append("),
]


@pytest.mark.parametrize("case", MISTAKES, ids=lambda case: case[2])
def test_a_mistake_is_named_and_shown_on_a_small_board(case):
    rules, part, mistake, *edits = case
    report = report_under(rules, replaced(under(rules), edits), part)
    assert mistake in report.mistakes, str(report)
    assert CLASSIC_MISTAKE not in report.mistakes
    for panel in first_feedback(report, part).panels:
        assert len(panel.rows) * len(panel.rows[0]) <= (rules.line_length + 4) ** 2


def test_a_direction_that_does_not_count_is_checked_under_a_true_title():
    source = replaced(under(NO_DIAGONALS), ("(1, 0)]", "(1, 0), (1, 1)]"))
    checks = {each.name: each for each in report_under(NO_DIAGONALS, source, "find_matches").checks}
    assert checks["diagonal_down"].title == "Finds lines, but does not count a ↘ diagonal run"
    assert (checks["diagonal_down"].passed, checks["diagonal_up"].passed) == (False, True)


def test_finding_nothing_earns_nothing_for_the_directions_that_do_not_count():
    source = replaced(under(LEAST), ("return found", "return set()"))
    assert set(Rules().directions) <= lost(report_under(LEAST, source, "find_matches")).keys()


def test_main_must_show_that_a_run_in_another_direction_stays():
    source = replaced(under(NO_DIAGONALS), ("(0, -1, 1)", "(0,)"))
    assert lost(report_under(NO_DIAGONALS, source, "main")) == {
        "shows_diagonal": "no diagonal run is shown"
    }


def test_a_hint_points_at_the_slip(tmp_path):
    source = replaced(under(FOURS), (LONG_ENOUGH, "len(line) > LINE_LENGTH"))
    (path := tmp_path / "mine.py").write_text(source, "utf-8")
    (hint,) = hints_on(lab_with(FOURS), path, grade(lab_with(FOURS), path))
    assert "len(line) > LINE_LENGTH" in source.split("\n")[hint.line - 1]


def test_every_kind_of_line_has_a_chain_that_the_naive_model_agrees_with():
    for rules in EVERY_KIND_OF_LINE:
        for rounds in (2, 4):
            counts, _ = columns_model.cascaded(rules, list(layouts.chain(rules, rounds).rows))
            assert len(counts) == rounds or (rules.line_length == 2 and len(counts) >= 2), rules


@pytest.mark.parametrize("rules", [FOURS, NO_DIAGONALS, LEAST, MOST], ids=repr)
def test_the_handouts_boards_are_marked_as_the_naive_model_would(rules):
    handout = Variant("columns", rules).text("handout.md")
    assert not re.search(r"{{|{%|\bone (block|symbol|free cell)s", handout)
    assert ("three" in handout.lower()) == (rules == NO_DIAGONALS)
    assert handout.count("not a line ") + handout.count("not a line\n") == 4 - len(rules.directions)
    counts, _ = columns_model.cascaded(rules, list(layouts.chain(rules, 2).rows))
    assert f"`cascade()` returns `{counts}`" in handout
    assert handout.count("[a]") == rules.line_length * (len(rules.directions) + 1)
    board = [row.replace(" ", "") for row in re.findall(r"(?m)^ +row \d +(.*)", handout)]
    piece = columns_model.piles_of(board)[0]
    assert f'holds the piece `"{piece}"`' in handout
    assert (len(piece), columns_model.matches(rules, board)) == (rules.piece_length, set())


@pytest.mark.parametrize("rules", [FOURS, LEAST, MOST], ids=repr)
def test_the_example_test_passes_a_right_solution_and_the_starter_is_not_started(rules):
    variant = Variant("columns", rules)
    (test,) = re.findall(r"def (\w+)", example := variant.text("example_test.txt"))
    submission = type("Submission", (), defined(under(rules)))
    defined(example.partition("\n")[2])[test](submission)
    report = report_under(rules, variant.text("starter.txt"))
    assert {part.status for part in report.parts} == {"not started"}


@pytest.mark.parametrize("rules", [FOURS, LEAST], ids=repr)
def test_a_class_is_stepped_by_the_rules(rules):
    right = cc.step_cascade(defined(under(rules))["BlockManager"], rules=rules)
    assert right.title.startswith("No mistake found")
    assert right[-1].variables == {"counts": [rules.line_length]}
    classic = cc.step_cascade(defined(edited("columns"))["BlockManager"], rules=rules)
    assert classic.title.startswith("Your code goes wrong on this board")


def test_an_object_is_stepped_by_the_rules_of_the_current_folder(tmp_path, monkeypatch):
    manager = defined(under(FOURS))["BlockManager"](3, 4)
    manager.grid[2][:3] = "aaa"
    assert cc.step_cascade(manager)[-1].differs
    (tmp_path / "rubric.toml").write_text(lab_with(FOURS).rubric.to_toml(), "utf-8")
    monkeypatch.chdir(tmp_path)
    last = cc.step_cascade(manager, "ba", 3)[-1]
    assert (last.differs, last.variables) == (False, {"counts": [4]})


def test_the_engines_manager_keeps_its_own_rules():
    manager = cc.BlockManager(3, 4, rules=FOURS)
    assert not cc.step_cascade(manager, "ab", 0, rules=FOURS)[-1].differs
    with pytest.raises(ValueError, match="follows its own Rules"):
        cc.step_cascade(manager, rules=LEAST)
    with pytest.raises(TypeError, match=r"rules must be a cc\.Rules"):
        cc.step_cascade(manager, rules=4)
