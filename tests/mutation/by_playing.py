"""Mutants of a class, judged by whether they play whole games as the right class does.

For all of those of columns-game and examples/connect_four: python -m mutation.by_playing
"""

import ast
import contextlib
import io
import random
import warnings
from collections import Counter
from itertools import product

from authoring.own_labs import EXAMPLES, model_of
from concentration_columns.authoring.mutants import slips_in
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.grading.slips import with_slip
from concentration_columns.labs.columns_game import BlockManager
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import Failure
from concentration_columns.student_code.in_process import InProcess
from concentration_columns.student_code.limits import Limits
from solutions import FOLDER
from solutions.marking import defined

KEYS = {"left": 3, "right": 3, "cycle": 2, "tick": 5, "hard_drop": 1}


def games_of_columns(names):
    """From empty boards to the end and beyond, with no position of the checks'."""
    for seed in range(40):
        rng = random.Random(seed)
        size = rng.randint(3, 9), rng.randint(1, 6)
        game = names["Game"](BlockManager(*size, "abc"[: 2 + seed % 2], seed))
        for key in rng.choices(list(KEYS), KEYS.values(), k=90):
            falling = game.game_over or ("".join(game.piece), tuple(game.position))
            yield str(game.board), game.score, game.game_over, falling
            getattr(game, key)()


def games_of_connect_four(names):
    """Through the methods alone, with no position of the exercises'."""
    rng = random.Random(0)
    for size in [(), *product((1, 4, 5, 7), repeat=2)] * 4:
        game = names["ConnectFour"](*size)
        for _ in range(60):
            yield game.grid, game.player, game.legal_moves(), game.winner(), game.is_over()
            if game.is_over():
                break
            try:
                yield game.drop(rng.randint(-1, len(game.grid[0])))
            except ValueError:
                yield "refused"


def of_columns_game(style, every=1):
    source = (FOLDER / "columns_game" / f"{style}.py").read_text("utf-8")
    source = source.replace("gameOver", "game_over").replace("hardDrop", "hard_drop")
    source = source.replace("from block_manager import BlockManager", "")
    return _verdicts(source, games_of_columns, open_lab("columns-game"), every)


def of_connect_four(every=1):
    lab = open_lab(EXAMPLES / "connect_four")
    return _verdicts(model_of("connect_four"), games_of_connect_four, lab, every)


def _verdicts(source, games, lab, every):
    """Counts each pair of whether a mutant is really wrong, and whether it loses visible points."""
    with contextlib.redirect_stdout(io.StringIO()):
        right = list(map(repr, games(defined(source))))
    tops = (top for top in ast.parse(source).body if isinstance(top, ast.ClassDef | ast.Assign))
    nodes = [node for top in tops for node in getattr(top, "body", [top])]
    mutants = [with_slip(source, node, slip) for node in nodes for slip in slips_in(node)]
    parts = lab.rubric.without_hidden().parts
    checks = [lab.definition.checks_of(p.name)[each.name] for p in parts for each in p.checks]

    def agrees(definitions):
        states = map(repr, games(definitions.namespace))
        return all(state == next(states, None) for state in right)

    def fails(mutant, lines, work):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", SyntaxWarning)
            student = Examinee(InProcess(defined(mutant), (), is_trusted=True), 0, explains=False)
        student.begin("", Limits(lines=lines))
        try:
            return not work(student)
        except Failure:
            return True

    return Counter(
        (
            fails(each, 3_000_000, lambda student: student.run(agrees)),
            fails(each, 20_000, lambda student: not any(check(student) for check in checks)),
        )
        for each in mutants[::every]
    )


if __name__ == "__main__":
    print("(really wrong, loses points): mutants")
    print("connect_four", of_connect_four())
    for path in sorted((FOLDER / "columns_game").glob("*.py")):
        print("columns-game", path.stem, of_columns_game(path.stem))
