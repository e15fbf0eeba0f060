import subprocess
import sys

import pytest

FILL_THE_MEMORY = """
import copy, resource, concentration_columns as cc
manager, board = cc.BlockManager(500, 500), cc.Board(100)
game, pairs = cc.ColumnsGame(500, 500), cc.ConcentrationGame(board)
outcome, saved = game.place(0), game.to_json()
full = cc.BlockManager.from_text(("a" * 400 + " ") * 400)
makers = [
    lambda: cc.BlockManager(4096, 4096),
    lambda: cc.BlockManager(60, 60),
    lambda: cc.Board(1024),
    lambda: cc.ColumnsGame.from_json(saved),
    lambda: copy.copy(manager),
    lambda: str(manager),
    lambda: game.board,
    lambda: game.preview(1),
    lambda: outcome.boards,
    lambda: copy.copy(board),
    pairs.restarted,
    lambda: cc.Tile("fox" * 20),
    full.find_matches,
]
unlimited = resource.getrlimit(resource.RLIMIT_AS)
for make in makers:
    kept, pages = [], int(open("/proc/self/statm").read().split()[0])
    limit = pages * resource.getpagesize() + 12 * 2**20
    resource.setrlimit(resource.RLIMIT_AS, (limit, unlimited[1]))
    try:
        while True:
            kept.append(make())
    except MemoryError as error:
        kept.clear()
        resource.setrlimit(resource.RLIMIT_AS, unlimited)
        print(type(error).__name__)
print(game.place(1).column)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces this limit")
def test_running_out_of_memory_is_an_error_that_python_survives():
    output = subprocess.check_output([sys.executable, "-c", FILL_THE_MEMORY], text=True)
    assert output.split() == ["MemoryError"] * 13 + ["1"]
