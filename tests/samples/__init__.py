"""What releases stored. Add samples; never change one.

`python -m samples FILE`, run in tests/, pickles one of each Python type with the installed release.
"""

from pathlib import Path

import concentration_columns as cc
from concentration_columns.grading.reports.report import Hint

SAMPLES = Path(__file__).parent

WRONG_MANAGER = """
class Mine:
    def __init__(self, rows, cols, symbols="abcdef", seed=None):
        self.grid = [["."] * cols for _ in range(rows)]
    def __str__(self):
        return " ".join(self.grid[0])
    def find_matches(self):
        return set()
"""


def python_objects():
    """One of each picklable type that is written in Python, and of each kind of picture."""
    names = {"__name__": "sample"}
    exec(WRONG_MANAGER, names)
    mine = names["Mine"](1, 3)
    mine.grid = [list("aaa")]
    board = cc.Board.from_images(["fox", "dog", "dog", "fox"])
    tiles = cc.ConcentrationGame(board, players=2)
    for position in (0, 1, 0, 3):
        tiles.flip(position)
    well = cc.ColumnsGame(4, 3, 2, seed=1)
    while not well.game_over:
        well.place(well.moves[0])
    report = cc.check(names["Mine"])
    wrong_text = next(
        c for c in report.checks if c.part == "str" and c.feedback and c.feedback.panels
    )
    try:
        cc.simulate_columns(lambda view: None, 1, 1)
    except cc.BotError as error:
        bot_error = error
    results = cc.simulate_columns(lambda view: view.moves[-1], 3, 1)
    return {
        "picture": cc.show(["a.", "bc"], (1, 0)),
        "tile_picture": cc.show(board, 1),
        "piece_picture": cc.show(cc.Piece("abc")),
        "game_picture": cc.show(cc.ColumnsGame(4, 3, seed=1)),
        "fill_board_trace": cc.step_fill_board(cc.Board(2, seed=1)),
        "check_match_trace": cc.step_check_match(board, 0, 3),
        "cascade_trace": cc.step_cascade(cc.BlockManager.from_text("... ... bb."), "aab", 2),
        "own_code_trace": cc.step_cascade(mine),
        "concentration_game_trace": cc.step_game(tiles),
        "columns_game_trace": cc.step_game(well),
        "step": cc.step_cascade(mine)[-1],
        "game_step": cc.step_game(well)[-2],
        "report": report,
        "part": report.parts[2],
        "check": wrong_text,
        "feedback": wrong_text.feedback,
        "panel": wrong_text.feedback.panels[0],
        "bot_error": bot_error,
        "concentration_view": cc.ConcentrationView.of(tiles),
        "columns_view": cc.ColumnsView.of(cc.ColumnsGame(seed=1)),
        "concentration_results": cc.simulate_concentration("memory", 4, 5, 1, memory=2),
        "columns_results": results,
        "figures": results.scores,
        "chart": cc.chart({"a": 1, "b": 2.5}, "Bars"),
        "heat_map": cc.chart([[1, 2], [3, 4]]),
        "columns_bot": cc.columns_bot("greedy"),
        "concentration_bot": cc.concentration_bot("memory", memory=4),
        "hint": Hint("str", "lab.py", 3, "What goes between the cells?"),
    }


SHOWN = """
    rows cols grid highlight number caption board variables pseudocode line_number your_board
    differs title lab seed checks notes part name max_score score hidden feedback message mistake
    panels details reproduce cause mend_first marked is_text game game_number move_number face_down
    flipped first_flip turns piece next_piece moves bot games scores pieces capped
    labels is_heat_map memory
"""


def contents(value):
    """All that a user can read from the value, as JSON data."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, dict):
        return {str(key): contents(item) for key, item in value.items()}
    if type(value).__module__ == "concentration_columns" and not isinstance(value, Exception):
        return str(value)
    found = {name: contents(getattr(value, name)) for name in SHOWN.split() if hasattr(value, name)}
    if isinstance(value, cc.Picture | Hint | Exception):
        found["text"] = str(value)
    if hasattr(value, "__iter__"):
        found["items"] = list(map(contents, value))
    return found
