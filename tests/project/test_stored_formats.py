"""Whatever a release stored must open in every later one. Add samples; never change one."""

import copy
import dataclasses
import io
import json
import pickle
import pickletools
import random
import re
import subprocess
import sys
from dataclasses import replace

import concentration_columns as cc
import pytest
from concentration_columns.student_code.feedback import Feedback
from concentration_columns.support.pickling import VERSION
from samples import SAMPLES, python_objects


def objects_of_version_1():
    """One of each kind, part-way through its life."""
    board = cc.Board(4, seed=1)
    board.fill_board()
    twins = [position for position in range(16) if board[position] == board[0]]
    for position in (*twins, max(set(range(16)) - set(twins))):
        board.look_at_tile(position)
    board.check_match(*twins)
    foos = cc.FooList(["fox", "dog", "cow", "cat", "elk"], seed=1)
    foos.remove_random_foo()
    manager = cc.BlockManager.from_text("a.. ... bbb", seed=1)
    shared = cc.BlockManager(6, 5, 3, rng=cc.JavaRandom(1))
    for each in (manager, shared):
        each.random_piece()
    generator = cc.JavaRandom(1)
    generator.next_int(5)
    concentration = cc.ConcentrationGame(cc.Board(4, seed=1), players=2)
    for position in (0, 7, 1, 2, 3):
        concentration.flip(position)
    columns = cc.ColumnsGame(symbols=3, seed=1)
    outcomes = [columns.place(column % 3, column % 2) for column in range(6)]
    columns.cycle()
    columns.tick()
    return {
        "tile": board[0],
        "foo_list": foos,
        "board": board,
        "piece": cc.Piece("abc"),
        "line": manager.find_lines()[0],
        "manager": manager,
        "manager_with_rng": shared,
        "java_random": generator,
        "concentration_game": concentration,
        "columns_game": columns,
        "outcome": max(outcomes, key=lambda outcome: outcome.points),
        "concentration_view": replace(
            cc.ConcentrationView.of(concentration, random.Random(1)), flipped=concentration.flipped
        ),
        "columns_view": cc.ColumnsView.of(columns, random.Random(1)),
        "concentration_results": cc.simulate_concentration("memory", 4, 5, 1, memory=2),
        "columns_results": cc.simulate_columns(lambda view: view.moves[-1], 3, 1),
    }


def objects_of_version_2():
    """One of each kind that version 1 cannot hold."""
    rules = cc.Rules(2, 4, ["horizontal", "diagonal_up"])
    manager = cc.BlockManager.from_text("a.. ... bb.", seed=1, rules=rules)
    game = cc.ColumnsGame(symbols=5, seed=1, rules=rules)
    outcomes = [game.place(column % 3, column % 4) for column in range(5)]
    game.cycle()
    puzzle = cc.ColumnsGame(board="... " * 12 + "ab.", symbols=2, seed=1, level=3)
    return {
        "classic_outcome": puzzle.place(2),
        "game_with_a_start": puzzle,
        "rules": rules,
        "long_piece": manager.random_piece(),
        "short_line": manager.find_lines()[0],
        "manager_with_rules": manager,
        "game_with_rules": game,
        "outcome_with_rules": max(outcomes, key=lambda outcome: outcome.points),
        "with_rules_view": cc.ColumnsView.of(game, random.Random(1)),
        "with_rules_results": cc.simulate_columns("greedy", 3, 1, 20, rules=rules),
    }


def objects_of_version_3():
    """One of each kind that version 2 cannot hold."""
    game = cc.ColumnsGame(symbols=3, seed=1)
    game.piece, game.next_piece = "a*b", "***"
    game.place(0)
    outcome = game.push_rows("xxx.ab c.c.c.")
    game.remove_blocks([(12, 0)])
    game.place(1)
    game.add_points(7)
    return {"changed_game": game, "outcome_of_a_change": outcome}


def objects():
    return objects_of_version_1() | objects_of_version_2() | objects_of_version_3()


def future(value):
    """What equality does not show: the random state, and which way up a tile lies."""
    if isinstance(value, cc.Board):
        value.fill_board()
        return [tile.image for tile in value]
    for draw in ("remove_random_foo", "random_piece", "next_int", "is_face_up", "hard_drop"):
        if hasattr(value, draw):
            return [getattr(value, draw)() for _ in range(3)]
    return value.replay(2) if hasattr(value, "replay") else repr(value)


def from_sample(name):
    samples = (pickle.loads(path.read_bytes()) for path in SAMPLES.glob("engine-v*.pickle"))
    return next(sample[name] for sample in samples if name in sample)


@pytest.mark.parametrize("name", objects())
@pytest.mark.parametrize("way", ["copy", "deepcopy", "protocol 0", "pickle", "sample"])
def test_an_object_survives_whole(name, way):
    original = objects()[name]
    twin = {
        "copy": copy.copy,
        "deepcopy": copy.deepcopy,
        "protocol 0": lambda value: pickle.loads(pickle.dumps(value, 0)),
        "pickle": lambda value: pickle.loads(pickle.dumps(value)),
        "sample": lambda _: from_sample(name),
    }[way](original)
    assert (type(twin), twin) == (type(original), original)
    assert future(twin) == future(original)


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("concentration_game", "concentration_game-v1.json"),
        ("columns_game", "columns_game-v1.json"),
        ("game_with_rules", "columns_game-v2.json"),
        ("game_with_a_start", "columns_game_with_a_start-v2.json"),
        ("changed_game", "columns_game-v3.json"),
    ],
)
def test_a_saved_game_opens_and_is_saved_with_the_same_fields(name, file):
    game = objects()[name]
    assert type(game).load(SAMPLES / file) == game
    newest = {"version": 3 if isinstance(game, cc.ColumnsGame) else 1}
    assert json.loads(game.to_json()) == json.loads((SAMPLES / file).read_bytes()) | newest


def test_an_outcome_keeps_its_cells_and_a_first_version_says_that_it_has_none():
    assert from_sample("classic_outcome").cleared == objects()["classic_outcome"].cleared != []
    with pytest.raises(ValueError, match="kept only its counts"):
        _ = from_sample("outcome").boards


@pytest.mark.parametrize("name", ["piece", "line", "manager", "columns_game", "outcome"])
def test_an_object_of_version_1_is_stored_again_in_the_newest(name):
    newest = 3 if name in ("columns_game", "outcome") else 2
    assert json.loads(from_sample(name).__reduce__()[1][0])["version"] == newest


OPEN_A_SAMPLE = """
import copy, json, pathlib, pickle, sys
path = pathlib.Path(sys.argv[1])
values = pickle.loads(path.read_bytes())

from samples import contents

stored = json.loads(path.with_suffix(".json").read_bytes())
assert list(values) == list(stored)
for name, value in values.items():
    pickled = (pickle.loads(pickle.dumps(value, protocol)) for protocol in (0, 5))
    for twin in (value, copy.copy(value), copy.deepcopy(value), *pickled):
        assert type(twin) is type(value) and contents(twin) == stored[name], name
        assert twin == value or isinstance(value, Exception), name
        assert str(twin) == str(value) != "", name
        if hasattr(value, "_repr_html_"):
            assert type(twin._repr_html_()) is str, name
            assert twin._repr_html_() == value._repr_html_() != "", name
"""


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("python-*.pickle")), ids=lambda p: p.stem)
def test_a_sample_of_every_python_type_opens_whole_in_a_fresh_process(path):
    subprocess.run([sys.executable, "-c", OPEN_A_SAMPLE, path], cwd=SAMPLES.parent, check=True)


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.pickle")), ids=lambda p: p.stem)
def test_a_pickle_needs_nothing_imported_before_it(path):
    program = "import pickle, sys; assert pickle.load(sys.stdin.buffer)"
    subprocess.run([sys.executable, "-c", program], input=path.read_bytes(), check=True)


def test_a_sample_names_the_modules_that_pickles_name_now():
    def modules(data):
        words = (word for _, word, _ in pickletools.genops(data) if isinstance(word, str))
        return {word for word in words if re.fullmatch(r"concentration_columns[.\w]*", word)}

    sampled = set().union(*(modules(path.read_bytes()) for path in SAMPLES.glob("*.pickle")))
    assert modules(pickle.dumps(python_objects(), 4)) <= sampled


def python_sample(version):
    return pickle.loads((SAMPLES / f"python-v{version}.pickle").read_bytes())


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_stored_pictures_and_traces_equal_fresh_ones(version):
    stored, fresh = python_sample(version), python_objects()
    # A caption about a student's code is wording, which may improve.
    names = [name for name in fresh if name.endswith(("picture", "trace", "step"))]
    reworded = {"fill_board_trace", "cascade_trace", "concentration_game_trace"}
    for name in reworded:
        for old, new in zip(stored[name], fresh[name], strict=True):
            old = dataclasses.replace(old, caption=new.caption, pseudocode=new.pseudocode)
            assert (old, hash(old), old._repr_html_()) == (new, hash(new), new._repr_html_()), name
    for name in set(names) - reworded - {"own_code_trace", "step"}:
        assert (stored[name], hash(stored[name])) == (fresh[name], hash(fresh[name])), name
        assert stored[name]._repr_html_() == fresh[name]._repr_html_(), name


@pytest.mark.parametrize("name", [name for name in python_sample(VERSION) if name != "figures"])
def test_a_newer_version_or_class_or_field_asks_for_an_upgrade(name):
    restore, (kind, version, (module, class_name, data)) = python_sample(VERSION)[name].__reduce__()
    for newer in [
        (version + 1, None),
        (version, (f"{module}_moved", class_name, data)),
        (version, (module, "NewClass", data)),
        (version, (module, class_name, (*data, "a new field"))),
    ]:
        with pytest.raises(ValueError, match=r"newer concentration_columns.* upgrade"):
            restore(kind, *newer)


def test_a_pickle_needs_only_names_that_every_release_has_until_its_version_is_read():
    looked_up = []

    class Watching(pickle.Unpickler):
        def find_class(self, module, name):
            looked_up.append(f"{module}.{name}")
            return super().find_class(module, name)

    values = python_sample(VERSION)
    del values["figures"]
    Watching(io.BytesIO(pickle.dumps(values))).load()
    private = {name for name in looked_up if name.count(".") > 1}
    assert private == {f"concentration_columns._pickling.{name}" for name in ("Stored", "restore")}


def test_a_record_opens_with_fewer_fields():
    feedback = Feedback("Wrong.", "a mistake")
    restore, (kind, version, (*names, data)) = feedback.__reduce__()
    assert restore(kind, version, (*names, data[:7])) == feedback


def test_managers_pickled_together_still_share_their_generator():
    generator = cc.JavaRandom(1)
    pair = pickle.loads(pickle.dumps([cc.BlockManager(6, 5, 3, rng=generator) for _ in range(2)]))
    assert [str(manager.random_piece()) for manager in pair] == ["bba", "bca"]


@pytest.mark.parametrize(
    "name", [name for name in objects() if not name.endswith(("view", "results"))]
)
def test_a_damaged_pickle_is_refused_or_gives_a_working_object(name):
    restore, (saved, *rest), _ = objects()[name].__reduce__()
    rng, refusals = random.Random(1), []
    for _ in range(1500):
        at = rng.randrange(len(saved))
        junk = rng.choice(["", "0", "7", "-1", "9" * 19, "m", "d", '"', "null", ".", "\\u0000"])
        try:
            value = restore(saved[:at] + junk + saved[at + rng.randint(0, 2) :], *rest)
        except ValueError as error:
            refusals.append(str(error))
        else:
            assert copy.deepcopy(value) == value
            assert (str(value), future(copy.copy(value))) == (str(value), future(value))
    assert refusals
    assert all(re.search("damaged|newer|not a saved", words) for words in refusals)
