"""Write an exercise, or a whole lab, from a model solution. See docs/own-labs.md.

Start with help(exercise).
"""

from concentration_columns.authoring.comparing import assert_equal
from concentration_columns.authoring.exercises import exercise
from concentration_columns.authoring.positions import random_board, shorter
from concentration_columns.authoring.typed_input import keyboard

__all__ = ["assert_equal", "exercise", "keyboard", "random_board", "shorter"]
