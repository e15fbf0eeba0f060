"""The memory of large step-throughs, beside that of their boards: python benchmarks/steps.py"""

from measuring import peak_bytes

IMPORTS = """
import random
from concentration_columns.display.steps.player import Player
cc.step_fill_board(cc.Board(2))._repr_html_()"""
BOARD = "it = cc.Board(500, [f'image {n}' for n in range(125_000)], seed=1)"
HEAP = """
luck = random.Random(1)
rows = ("".join(luck.choices("abcdef", k=200)) for _ in range(200))
it = cc.BlockManager.from_text(" ".join(rows))"""
COLUMNS_GAME = """
it = cc.simulate_columns("lookahead", 1, 1, 20_000, progress=False).replay(0)
assert it.pieces == 20_000"""
CONCENTRATION_GAME = (
    "it = cc.simulate_concentration('perfect', 10_000, 1, 1, progress=False).replay(0)"
)
# A notebook gets a still picture and a player, which is then moved to its last step.
SHOWING = "trace._repr_html_(); Player(trace).wanted = len(trace) - 1"


def report(name: str, setup: str, call: str, count: int, unit: str) -> None:
    stages = IMPORTS, setup, f"trace = cc.{call}", SHOWING
    before, made, shown = (peak_bytes("\n".join(stages[:last])) for last in (2, 3, 4))
    print(
        f"{name:32}{before / 1e6:3.0f} MB before, {made / 1e6:4.0f} MB made, "
        f"{shown / 1e6:4.0f} MB shown: {(shown - before) / count:5,.0f} bytes a {unit}"
    )


if __name__ == "__main__":
    report("step_fill_board, 250,000 tiles", BOARD, "step_fill_board(it)", 250_000, "tile")
    report("step_check_match, the same", BOARD, "step_check_match(it, 0, 1)", 250_000, "tile")
    report("step_cascade, 200 by 200, full", HEAP, "step_cascade(it)", 40_000, "cell")
    report("step_game, 20,000 pieces", COLUMNS_GAME, "step_game(it)", 20_000, "piece")
    report("step_game, 20,000 tiles", CONCENTRATION_GAME, "step_game(it)", 20_000, "tile")
