"""Pictures of boards, and step-throughs of the algorithms. No rule of either game lives here."""

from concentration_columns.display.picture import Picture
from concentration_columns.display.reading import show
from concentration_columns.display.step import Step
from concentration_columns.display.steppers import step_cascade, step_check_match, step_fill_board
from concentration_columns.display.trace import Trace

__all__ = [
    "Picture",
    "Step",
    "Trace",
    "show",
    "step_cascade",
    "step_check_match",
    "step_fill_board",
]
