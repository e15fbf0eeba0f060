"""Makes the randomness in a student's code repeatable."""

import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from concentration_columns._engine import BlockManager, _fix_fresh_seeds
from concentration_columns.student_code.console import Replacement, replaced

# The generator behind the module's functions, any of which a student may have rebound.
_shared: random.Random = vars(random)["_inst"]
Random = type(_shared)

entropy = Random()
"""Takes the operating system's place as the source of fresh seeds."""


def seed_everything(seed: str) -> None:
    entropy.seed(seed)
    _shared.seed(entropy.getrandbits(64))
    _fix_fresh_seeds(entropy.getrandbits(63))
    if numpy_shared := _numpy_shared():
        numpy_shared.seed(Random(seed).getrandbits(32))


def was_used_since(seed: str) -> bool:
    """Whether anything was drawn or seeded after `seed_everything(seed)`. This itself draws."""

    def draws() -> tuple[object, ...]:
        numpy_shared = _numpy_shared()
        from_numpy = numpy_shared and numpy_shared.random_sample()
        return entropy.random(), _shared.random(), BlockManager(1, 1).seed, from_numpy

    as_it_is = draws()
    seed_everything(seed)
    return as_it_is != draws()


def _numpy_shared() -> Any:
    return getattr(sys.modules.get("numpy.random.mtrand"), "_rand", None)


@contextmanager
def repeatable() -> Iterator[None]:
    """Feeds `random.Random()` and `random.seed()` from `entropy`, and leaves no trace after."""
    real_seed = Random.seed

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        real_seed(self, entropy.getrandbits(64) if a is None else a, version)

    seeders: list[Replacement] = [(Random, "seed", seed)]
    if random.seed == _shared.seed:
        seeders.append((random, "seed", seed.__get__(_shared)))
    state, numpy_shared = _shared.getstate(), _numpy_shared()
    numpy_state = numpy_shared and numpy_shared.get_state()
    try:
        with replaced(seeders):
            yield
    finally:
        _shared.setstate(state)
        _fix_fresh_seeds(None)
        if numpy_shared:
            numpy_shared.set_state(numpy_state)
