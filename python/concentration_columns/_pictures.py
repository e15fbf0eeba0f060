"""Lets the engine's objects draw themselves in a notebook, loading the drawing code only then."""

from concentration_columns._engine import BlockManager, Board, Piece, Tile


def _repr_html_(self: object) -> str:
    from concentration_columns.display import show

    return show(self)._repr_html_()


def install() -> None:
    for drawable in (Tile, Board, Piece, BlockManager):
        setattr(drawable, _repr_html_.__name__, _repr_html_)
