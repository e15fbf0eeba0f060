import json
import re

import concentration_columns as cc
import pytest


def columns():
    game = cc.ColumnsGame(symbols="äbç", seed=1)
    for column in (0, 1, 2, 0, 1, 2):
        game.place(column, column)
    game.tick()
    game.left()
    game.cycle()
    return game


def concentration():
    game = cc.ConcentrationGame(cc.Board(4, seed=1), ["équipe 1", "équipe 2"])
    for position in (0, 7, 1, 2, 3):
        game.flip(position)
    return game


@pytest.fixture(params=[columns, concentration])
def game(request):
    return request.param()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_game_loads_however_an_editor_saved_it(game, encoding, tmp_path):
    path = tmp_path / "game.json"
    game.save(path)
    assert type(game).load(str(path)) == game
    pretty = json.dumps(json.loads(path.read_bytes()), indent=2, sort_keys=True, ensure_ascii=False)
    path.write_text(pretty, encoding, newline="\r\n")
    assert type(game).load(path) == game
    assert list(tmp_path.iterdir()) == [path]


def test_saving_to_a_missing_folder_names_the_file(game, tmp_path):
    with pytest.raises(FileNotFoundError, match=r"cannot save the game.*game\.json"):
        game.save(tmp_path / "missing" / "game.json")


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda text: "", "it is empty"),
        (lambda text: text[:-9], "cut off"),
        (lambda text: "hello", "not valid JSON"),
        (lambda text: "7", "expected a JSON object"),
        (lambda text: re.sub(r'"version":\d', '"version":99', text), "newer.*upgrade"),
        (lambda text: text.replace('"seed"', '"sead"'), "missing field `seed`"),
        (lambda text: text.replace('"checksum":"', '"checksum":"0'), "edited"),
    ],
)
def test_a_spoiled_file_names_the_cause(game, spoil, words):
    with pytest.raises(ValueError, match=words):
        type(game).from_json(spoil(game.to_json()))


@pytest.mark.parametrize(
    ("make", "change", "words"),
    [
        (columns, {"score": 9000}, "score is 9000, but its moves earn"),
        (columns, {"moves": [[0, 0], [9, 0]]}, "move 1 is illegal: there is no column 9"),
        (columns, {"falling": {"row": 99, "col": 0, "rotation": 0}}, "falling piece"),
        (columns, {"rows": 14}, "edited"),
        (columns, {"rows": 10**12}, "too large"),
        (concentration, {"scores": [8, 0]}, r"scores are \[8, 0\]"),
        (concentration, {"flips": [0, 0]}, "flip 1 is illegal"),
        (concentration, {"players": ["a", "b"]}, "edited"),
    ],
)
def test_an_edit_is_noticed(make, change, words):
    with pytest.raises(ValueError, match=words):
        type(make()).from_json(json.dumps(json.loads(make().to_json()) | change))


def test_the_other_games_file_is_named():
    with pytest.raises(ValueError, match="not a saved ColumnsGame: it holds a 'ConcentrationGame'"):
        cc.ColumnsGame.from_json(concentration().to_json())
