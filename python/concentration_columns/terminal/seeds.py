"""Seeds for games that were given none."""

import random


def fresh_seed() -> int:
    """Short enough to read off the screen and type again."""
    return random.SystemRandom().randrange(1_000_000)
