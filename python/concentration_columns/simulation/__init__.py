"""Bots: play a game thousands of times and see how it goes."""

from concentration_columns.simulation.bots import BotError
from concentration_columns.simulation.results import ColumnsResults, ConcentrationResults
from concentration_columns.simulation.simulate import simulate_columns, simulate_concentration
from concentration_columns.simulation.theory import expected_turns
from concentration_columns.simulation.views import ColumnsView, ConcentrationView

__all__ = [
    "BotError",
    "ColumnsResults",
    "ColumnsView",
    "ConcentrationResults",
    "ConcentrationView",
    "expected_turns",
    "simulate_columns",
    "simulate_concentration",
]
