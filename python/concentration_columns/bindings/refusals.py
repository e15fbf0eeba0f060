"""What the engine's objects do not allow, refused in words that say what to write instead."""

from concentration_columns._engine import (
    BlockManager,
    ColumnsGame,
    ConcentrationGame,
    FooList,
    Piece,
    Rules,
    Tile,
)

# A class that cannot be subclassed, and a line that keeps one of its objects instead.
_KEPT_INSTEAD = {
    Tile: "self.tile = cc.Tile(image)",
    FooList: "self.foos = cc.FooList(images)",
    Piece: 'self.piece = cc.Piece("abc")',
    Rules: "self.rules = cc.Rules(line_length=4)",
    ConcentrationGame: "self.game = cc.ConcentrationGame(board)",
    ColumnsGame: "self.game = cc.ColumnsGame()",
}


def _refuse_to_set_a_cell(self: object, /, *place_and_value: object) -> None:
    raise TypeError(
        "a cc.BlockManager's cells cannot be set one by one. Set a board up with "
        'cc.BlockManager.from_text("... a.."), and change it with add_piece or remove_blocks. '
        "For lists of your own to change, write grid = [list(row) for row in manager.grid]"
    )


class GridTuple(tuple[object, ...]):
    """A BlockManager's grid, or one of its rows. It is copied and pickled as a plain tuple."""

    __slots__ = ()
    __setitem__ = __delitem__ = _refuse_to_set_a_cell

    def __reduce__(self) -> tuple[object, ...]:
        return tuple, (tuple(self),)


def _refuse_a_subclass(subclass: type, /, **options: object) -> None:
    base = next(kind for kind in _KEPT_INSTEAD if issubclass(subclass, kind))
    raise TypeError(
        f"cc.{base.__name__} cannot be subclassed. Write `class {subclass.__name__}:` with no base "
        f"class, and keep one inside it: in __init__, {_KEPT_INSTEAD[base]}"
    )


def install() -> None:
    for name in ("__setitem__", "__delitem__"):
        setattr(BlockManager, name, _refuse_to_set_a_cell)
    for kind in _KEPT_INSTEAD:
        kind.__init_subclass__ = classmethod(_refuse_a_subclass)  # type: ignore[assignment]
