"""Mutants of the concentration-game and columns-bot solutions, and a naive judge of each.

The judges share no position and no code with the checks. Run `python -m mutation.game_and_bot`.
"""

import ast
import contextlib
import io
import random
import re
import sys
import textwrap
from collections import Counter
from unittest import mock

import concentration_columns as cc
from concentration_columns.authoring.mutants import compiled, slips_in
from concentration_columns.grading.check_runner import CheckRunner
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.student_code import meter, seeding
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.in_process import InProcess
from concentration_columns.student_code.limits import Limits
from solutions import FOLDER

SOLUTIONS = ["concentration_game/plain", "columns_bot/plain"]
_WORDS = [f"pic{letter}" for letter in "abcdefghijklmnopqr"]


def mutants_of(solution):
    """Each is a description and a source. The given `new_tiles` is left out."""
    tree = ast.parse((FOLDER / f"{solution}.py").read_text("utf-8"))
    tree.body = [s for s in tree.body if not isinstance(s, ast.If)]
    whole = ast.unparse(tree)
    for top in (each for each in tree.body if getattr(each, "name", "") != "new_tiles"):
        for function in top.body if isinstance(top, ast.ClassDef) else [top]:
            if isinstance(function, ast.FunctionDef):
                indent = " " * function.col_offset
                old = textwrap.indent(ast.unparse(function), indent)
                assert whole.count(old) == 1
                for line, change, text in slips_in(function):
                    source = whole.replace(old, textwrap.indent(text, indent))
                    yield f"{solution}.py, line {line}: {change}", source


def loaded(source):
    names = {"__name__": __name__}
    exec(compiled(source), names)
    return names


def is_really_wrong(solution, source):
    """None for a bot that is so near the top level that either mark is fair."""
    judge = _bot_is_right if solution.startswith("columns_bot") else _game_is_right
    random.seed(0)
    counter = meter.Meter()
    counter.limits = Limits(lines=300_000)
    with mock.patch.object(meter, "is_student_file", "<mutant>".__eq__):
        is_right, error, stop = counter.run(lambda: judge(loaded(source)))
    return True if error or stop else None if is_right is None else not is_right


def results_of(lab_name, source, explains=True):
    """Each check's, in this process. Memory is not traced, which is much quicker."""
    lab = open_lab(lab_name)
    with seeding.repeatable():
        student = Examinee(InProcess(loaded(source), lab.bans, is_trusted=True), 0, None, explains)
        runner = CheckRunner(lab.rubric, student, None)
        yield from (runner.run_check(p, check) for p in lab.rubric.parts for check in p.checks)


def lost_check(solution, source):
    """The first check that it fails, if any."""
    lab = solution.split("/")[0].replace("_", "-")
    with contextlib.closing(results_of(lab, source, explains=False)) as results:
        return next((result for result in results if not result.passed), None)


def _bot_is_right(names):
    def legally(view):
        move = names["my_bot"](view)
        assert move in view.moves
        return move

    # On a small board, games soon get crowded.
    cc.simulate_columns(legally, 40, 77, 50, rows=5, symbols=9, progress=False)
    mine, best = (
        cc.simulate_columns(bot, 60, 77, 50, symbols=9, progress=False).mean
        for bot in (legally, "lookahead")
    )
    return mine > 0.88 * best if abs(mine / best - 0.88) > 0.07 else None


def _game_is_right(names):
    rng = random.Random(77)
    for _ in range(100):
        _try_tiles(names["Tile"], rng)
        _try_a_list(names["FooList"], rng)
    firsts = {names["FooList"](list("abcde")).remove_random_foo() for _ in range(200)}
    for pairs in [1, 2, 3, 4, 6] * 12 + [13]:
        _try_a_game(names, pairs, rng)
    return len(firsts) == 5


def _word(rng):
    return "".join(rng.choices("abA", k=rng.choice([2, 2, 2, 1, 3])))


def _try_tiles(cls, rng):
    images, up = [_word(rng), _word(rng)], [False, False]
    tiles = [cls(image) for image in images]
    for _ in range(6):
        for tile, image, is_up in zip(tiles, images, up, strict=True):
            assert (tile.show_face(), tile.is_face_up()) == (image, is_up)
            assert str(tile) == (image if is_up else "?")
        assert (tiles[0] == tiles[1]) == (images[0] == images[1])
        at = rng.randrange(2)
        up[at] = rng.random() < 0.5
        (tiles[at].turn_face_up if up[at] else tiles[at].turn_face_down)()


def _try_a_list(cls, rng):
    given = rng.sample(["aa", "ab", "ba", "bA"], rng.randint(1, 4))
    held, count, foos = set(given), len(given), cls(given)
    for _ in range(12):
        foo = _word(rng)
        assert (len(foos), foos.get_foo_length(), foos.found(foo)) == (len(held), 2, foo in held)
        if rng.random() < 0.5:
            is_bad = foo in held or len(foo) != 2
            try:
                foos.add_foo(foo)
                assert not is_bad
                held.add(foo)
            except ValueError:
                assert is_bad
        else:
            try:
                held.remove(foos.remove_random_foo())
            except IndexError:
                assert not held
        assert len(given) == count


def _try_a_game(names, pairs, rng):
    images = rng.sample(_WORDS[:pairs] * 2, 2 * pairs)
    screen, players, scores = io.StringIO(), ["Left", "Right"], [0, 0]
    down = list(range(2 * pairs))

    def seen():
        text = screen.getvalue()
        screen.seek(0)
        screen.truncate()
        return text

    def require_board(text):
        up = Counter(image for at, image in enumerate(images) if at not in down)
        shown = Counter(re.findall("pic.", text))
        assert shown >= up
        assert shown.keys() == up.keys()
        assert set(map(str, down)) <= set(re.findall(r"\d+", text))

    def lines():
        player, everything = 0, (text := seen())
        require_board(text)
        while down:
            turn = []
            while len(turn) < 2:
                assert re.findall("Left|Right", everything)[-1] == players[player]
                twins = [at for at in down if turn and images[at] == images[turn[0]]]
                wild = rng.choice([rng.randint(-3, 2 * pairs + 1), rng.choice(["", "no", "2.0"])])
                line = rng.choice([wild, rng.choice(down), *twins])
                yield f"{line}\n"
                everything += (text := seen())
                if line in down:
                    down.remove(line)
                    turn.append(line)
                    require_board(text)
            if images[turn[0]] == images[turn[1]]:
                scores[player] += 1
            else:
                down.extend(turn)
                player = 1 - player
        last = [line for line in text.splitlines() if re.search("Left|Right", line)][-1]
        assert [name in last for name in players] == [each == max(scores) for each in scores]
        yield "the end"

    typed = lines()
    keys = mock.Mock(spec=["readline"], readline=typed.__next__)
    with contextlib.redirect_stdout(screen), mock.patch.object(sys, "stdin", keys):
        result = names["play"]([names["Tile"](image) for image in images], players)
    assert next(typed) == "the end"
    assert list(result) == scores


if __name__ == "__main__":
    for solution in sys.argv[1:] or SOLUTIONS:
        totals = Counter()
        for change, source in mutants_of(solution):
            is_wrong, lost = is_really_wrong(solution, source), lost_check(solution, source)
            totals[
                "unclear" if is_wrong is None else "wrong" if is_wrong else "right", bool(lost)
            ] += 1
            if is_wrong not in (None, bool(lost)) or (lost and lost.grader_fault):
                print(f"fails {lost.name}" if lost else "missed", change, flush=True)
        print(solution, "(the judge's verdict, loses points):", dict(totals), flush=True)
