"""What in a lesson's own cells and text could trip a beginner."""

import ast
import random
import re

import concentration_columns as cc
import pytest
from notebooks.solving import NOTEBOOKS, path_of, read, solved, tagged

every_lesson = pytest.mark.parametrize("number", range(1, 8))
lab_lessons = pytest.mark.parametrize("number", range(2, 6))


@lab_lessons
def test_no_global_can_hide_a_forgotten_self_or_a_forgotten_variable(number):
    lab = "concentration" if number < 4 else "columns"
    students_words = {
        getattr(node, "id", None) or getattr(node, "attr", None) or getattr(node, "arg", None)
        for file in (NOTEBOOKS.parent / "tests" / "solutions" / lab).glob("*.py")
        for node in ast.walk(ast.parse(file.read_bytes()))
    }
    code = (cell.source for cell in read(path_of(number)).cells if cell.cell_type == "code")
    lessons_globals = {
        node.id
        for statement in ast.parse("\n".join(code)).body
        if isinstance(statement, ast.Assign | ast.For | ast.While)
        for node in ast.walk(statement)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    }
    assert lessons_globals & students_words - {"_"} == set()


@lab_lessons
def test_a_class_is_whole_in_one_cell_that_ends_with_its_check(number):
    notebook = read(path_of(number))
    for cell in tagged(notebook, "exercise"):
        assert ast.unparse(ast.parse(cell.source).body[-1]).startswith("cc.check(")
    assert not any(re.search(r"(?m)^[A-Z]\w+\.\w+ = ", cell.source) for cell in notebook.cells)


@every_lesson
def test_nothing_follows_a_closed_answer_in_its_cell(number):
    for cell in read(path_of(number)).cells:
        assert not re.search(r"</details>\s*\S", cell.source)


@every_lesson
def test_every_module_that_the_text_uses_is_imported_and_matplotlib_is_not(number):
    text = "\n".join(cell.source for cell in read(path_of(number)).cells)
    used = set(re.findall(r"\b(copy|random|itertools|statistics)\.\w+\(", text))
    assert used <= set(re.findall(r"(?m)^import (\w+)", text))
    assert "matplotlib" not in text


def test_the_tours_lines_save_a_game_and_bring_it_back(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (cell,) = (cell for cell in read(path_of(1)).cells if cell.id == "saving")
    save, load = re.findall(r"(?s)```python\n(.*?)```", cell.source)
    game, later = cc.ColumnsGame(seed=2), {"cc": cc}
    game.hard_drop()
    exec(save, {"columns": game})
    exec(load, later)
    assert later["columns"] == game


SWAPS = """for last in {}:
            pick = random.randrange({})
            tiles = self.game_board
            tiles[last], tiles[pick] = tiles[pick], tiles[last]"""


@pytest.mark.parametrize(
    ("shuffle", "verdict"),
    [
        ("random.shuffle(self.game_board)", "No bias"),
        (SWAPS.format("reversed(range(self.size))", "last + 1"), "No bias"),
        (SWAPS.format("reversed(range(self.size))", "self.size"), "is biased"),
        (SWAPS.format("range(self.size)", "self.size"), "is biased"),
        ("pass", "needs a working fill_board"),
    ],
)
def test_the_lesson_on_bias_says_whether_the_students_shuffle_is_fair(shuffle, verdict, capsys):
    cells, names = {cell.id: cell.source for cell in solved(path_of(2)).cells}, {}
    random.seed(1)
    exec(cells["cell-1"], names)
    exec(cells["fill_board"].replace("random.shuffle(self.game_board)", shuffle), names)
    exec(cells["fairness"], names)
    assert verdict in capsys.readouterr().out
