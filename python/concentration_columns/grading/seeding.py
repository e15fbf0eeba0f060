"""Makes the randomness in a student's code repeatable."""

import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from concentration_columns._engine import _fix_fresh_seeds
from concentration_columns.grading.guards import replaced

entropy = random.Random()
"""Takes the operating system's place as the source of fresh seeds."""


def seed_everything(seed: str) -> None:
    entropy.seed(seed)
    random.seed(entropy.getrandbits(64))
    _fix_fresh_seeds(entropy.getrandbits(63))
    numpy_seed = random.Random(seed).getrandbits(32)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(numpy_seed)


@contextmanager
def repeatable() -> Iterator[None]:
    """Feeds `random.Random()` and `random.seed()` from `entropy`, and leaves no trace after."""
    real_seed = random.Random.seed
    shared = random.seed.__self__  # type: ignore[attr-defined]

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        real_seed(self, entropy.getrandbits(64) if a is None else a, version)

    state = random.getstate()
    numpy_random = sys.modules.get("numpy.random")
    numpy_state = numpy_random.get_state() if numpy_random else None
    try:
        with replaced([(random.Random, "seed", seed), (random, "seed", seed.__get__(shared))]):
            yield
    finally:
        random.setstate(state)
        _fix_fresh_seeds(None)
        if numpy_random:
            numpy_random.set_state(numpy_state)
