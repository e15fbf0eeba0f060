"""Two classic programming labs, Concentration and Columns: play, step through and check them.

>>> import concentration_columns as cc
>>> board = cc.Board(4, seed=1)
>>> image = board.look_at_tile(5)
>>> manager = cc.BlockManager(6, 5, symbols=3, seed=1)
>>> manager.drop("bbb", 0)
[3]

Start with help(cc.Board) or help(cc.BlockManager).
"""

from collections.abc import Sequence as _Sequence

from concentration_columns._engine import (
    BlockManager,
    Board,
    ColumnFullError,
    ColumnsGame,
    ConcentrationGame,
    FooList,
    IllegalMoveError,
    JavaRandom,
    Line,
    Outcome,
    Piece,
    Rules,
    Tile,
    __version__,
)
from concentration_columns.bindings import pictures as _pictures
from concentration_columns.bindings import refusals as _refusals
from concentration_columns.bindings import spellings as _spellings
from concentration_columns.migrations import pickles as _pickles

# Importing typing would double the time that importing this package takes.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from concentration_columns.display.pictures.charts import chart
    from concentration_columns.display.pictures.picture import Picture
    from concentration_columns.display.pictures.reading import show
    from concentration_columns.display.steps.game_stepper import step_game
    from concentration_columns.display.steps.step import Step
    from concentration_columns.display.steps.trace import Trace
    from concentration_columns.grading.in_session import check
    from concentration_columns.grading.reports.report import Report
    from concentration_columns.grading.stepping_code import step_code
    from concentration_columns.grading.trying_out import try_out
    from concentration_columns.labs.columns.stepping import step_cascade
    from concentration_columns.labs.concentration.stepping import (
        step_check_match,
        step_fill_board,
    )
    from concentration_columns.playing import play
    from concentration_columns.simulation.bots import BotError
    from concentration_columns.simulation.opponents import columns_bot, concentration_bot
    from concentration_columns.simulation.results import ColumnsResults, ConcentrationResults
    from concentration_columns.simulation.simulate import simulate_columns, simulate_concentration
    from concentration_columns.simulation.theory import expected_turns
    from concentration_columns.simulation.views import ColumnsView, ConcentrationView

__all__ = [
    "BlockManager",
    "Board",
    "BotError",
    "ColumnFullError",
    "ColumnsGame",
    "ColumnsResults",
    "ColumnsView",
    "ConcentrationGame",
    "ConcentrationResults",
    "ConcentrationView",
    "FooList",
    "IllegalMoveError",
    "JavaRandom",
    "Line",
    "Outcome",
    "Picture",
    "Piece",
    "Report",
    "Rules",
    "Step",
    "Tile",
    "Trace",
    "__version__",
    "chart",
    "check",
    "columns_bot",
    "concentration_bot",
    "expected_turns",
    "play",
    "show",
    "simulate_columns",
    "simulate_concentration",
    "step_cascade",
    "step_check_match",
    "step_code",
    "step_fill_board",
    "step_game",
    "try_out",
]

_LOADED_ON_FIRST_USE = {
    "display.pictures.charts": ("chart",),
    "display.pictures.picture": ("Picture",),
    "display.pictures.reading": ("show",),
    "display.steps.game_stepper": ("step_game",),
    "display.steps.step": ("Step",),
    "display.steps.trace": ("Trace",),
    "grading.in_session": ("check",),
    "grading.reports.report": ("Report",),
    "grading.stepping_code": ("step_code",),
    "grading.trying_out": ("try_out",),
    "labs.columns.stepping": ("step_cascade",),
    "labs.concentration.stepping": ("step_check_match", "step_fill_board"),
    "playing": ("play",),
    "simulation.bots": ("BotError",),
    "simulation.opponents": ("columns_bot", "concentration_bot"),
    "simulation.results": ("ColumnsResults", "ConcentrationResults"),
    "simulation.simulate": ("simulate_columns", "simulate_concentration"),
    "simulation.theory": ("expected_turns",),
    "simulation.views": ("ColumnsView", "ConcentrationView"),
}

_pickles.install()
_spellings.install()
_pictures.install()
_refusals.install()
# Lets random.sample take a FooList.
_Sequence.register(FooList)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        import importlib

        for module, names in _LOADED_ON_FIRST_USE.items():
            if name in names:
                return getattr(importlib.import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
