"""Opens the two subclasses that format 1 of a pickle had for a game of Columns."""

from typing import Any

from concentration_columns import Picture, Trace
from concentration_columns.support.pickling import Stored


class WellPicture(Stored):
    @classmethod
    def _from_data(cls, *data: Any) -> Picture:
        return Picture._from_data(*data, 2)


class WellTrace(Stored):
    @classmethod
    def _from_data(cls, *data: Any) -> Trace:
        """Its changes counted rows from the first of the two above the top."""
        old = Trace._from_data(*data)
        frames = (
            frame._replace(changes={(r - 2, c): face for (r, c), face in frame.changes.items()})
            for frame in old._frames
        )
        return Trace(old.title, old._pseudocode, old._start, frames)
