"""A trace's frames, compressed, since as objects they take over a kilobyte each."""

import pickle
import zlib
from bisect import bisect_right
from collections.abc import Iterator

from concentration_columns.display.steps.frame import Frame

# One frame is read by unpacking its whole batch. Frames count, and so do the cells that they name.
_BATCH_SIZE = 500


class PackedFrames:
    """The latest frames stay as they are, so a short trace is never packed."""

    def __init__(self) -> None:
        self._batches: list[bytes] = []
        self._latest: list[Frame] = []
        self._latest_size = 0
        # The number of the first frame of each batch, and then that of the latest.
        self._firsts = [0]
        self._opened: tuple[int, list[Frame]] = (-1, [])

    def append(self, frame: Frame) -> None:
        if self._latest_size >= _BATCH_SIZE:
            data = pickle.dumps([each.as_data() for each in self._latest])
            self._batches.append(zlib.compress(data, level=1))
            self._firsts.append(len(self))
            self._latest, self._latest_size = [], 0
        self._latest.append(frame)
        self._latest_size += 1 + len(frame.changes) + len(frame.marks)

    def __len__(self) -> int:
        return self._firsts[-1] + len(self._latest)

    def __iter__(self) -> Iterator[Frame]:
        for batch in range(len(self._firsts)):
            yield from self._frames_of(batch)

    def __getitem__(self, number: int) -> Frame:
        number = range(len(self))[number]
        batch = bisect_right(self._firsts, number) - 1
        return self._frames_of(batch)[number - self._firsts[batch]]

    def _frames_of(self, batch: int) -> list[Frame]:
        if batch == len(self._batches):
            return self._latest
        opened, frames = self._opened
        if opened != batch:
            data = pickle.loads(zlib.decompress(self._batches[batch]))
            frames = [*map(Frame.from_data, data)]
            self._opened = batch, frames
        return frames
