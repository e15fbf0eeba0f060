"""Part 2 of Columns: the falling game."""

from concentration_columns.labs.columns_game.manager import BlockManager

__all__ = ["BlockManager"]
