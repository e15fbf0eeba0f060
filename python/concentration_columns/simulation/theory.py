"""The exact average length of a game of Concentration."""

from fractions import Fraction
from typing import Literal, SupportsIndex, overload

from concentration_columns._engine import _whole_number

# The work grows with the square of the pairs, and fractions grow long as well.
MAX_PAIRS = 2000
MAX_PAIRS_EXACT = 200


@overload
def expected_turns(
    pairs: SupportsIndex, bot: str = "perfect", *, exact: Literal[False] = False
) -> float: ...
@overload
def expected_turns(
    pairs: SupportsIndex, bot: str = "perfect", *, exact: Literal[True]
) -> Fraction: ...
def expected_turns(
    pairs: SupportsIndex, bot: str = "perfect", *, exact: bool = False
) -> float | Fraction:
    """The average number of turns that the "perfect" or the "random" bot needs, by calculation.

    >>> round(expected_turns(8), 6), expected_turns(8, "random")
    (12.392985, 64.0)
    >>> expected_turns(4, exact=True)
    Fraction(622, 105)
    """
    count = _whole_number("pairs", pairs, 1, MAX_PAIRS_EXACT if exact else MAX_PAIRS)
    zero = Fraction(0) if exact else 0.0
    if not isinstance(bot, str) or bot not in ("perfect", "random"):
        raise ValueError(f"bot must be 'perfect' or 'random', not {bot!r:.60}")
    if bot == "random":
        # With n pairs left a turn matches with chance 1 in 2n - 1, and those waits add up to n².
        return zero + count**2

    # turns[known] is the average still to play with that many single tiles in memory, and
    # fewer[known] is the same with one pair fewer on the board.
    turns = [zero]
    for left in range(1, count + 1):
        fewer, turns = turns, [zero] * (left + 2)
        for known in range(left, -1, -1):
            unseen, new = 2 * left - known, 2 * (left - known)
            total = known * (1 + fewer[known - 1]) if known else zero
            if new:
                lucky = 1 + fewer[known]
                twin_of_a_known_tile = known * (2 + fewer[known])
                another_new_image = (new - 2) * (1 + turns[known + 2])
                total += new * (lucky + twin_of_a_known_tile + another_new_image) / (unseen - 1)
            turns[known] = total / unseen
    return turns[0]
