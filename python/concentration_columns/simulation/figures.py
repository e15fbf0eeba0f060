"""One number a game, stored compactly, and their statistics."""

import math
import operator
from array import array
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    _IntArray = array[int]
else:
    _IntArray = array

_NORMAL_95 = 1.959963984540054
_STUDENT_95 = {1: 12.7062, 2: 4.3027, 3: 3.1824, 4: 2.7764}


class Numbers(_IntArray):
    """A whole number for each game. Use it like a list; NumPy and pandas take it as it is."""

    def __repr__(self) -> str:
        if len(self) <= 20:
            return repr(self.tolist())
        return f"[{', '.join(map(str, self[:10]))}, ... and {len(self) - 10:,} more]"

    def __eq__(self, other: object) -> bool:
        return self.tolist() == other if isinstance(other, list) else super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return self.tolist() != other if isinstance(other, list) else super().__ne__(other)

    def __deepcopy__(self, memo: object = None) -> "Numbers":
        """An array's own copies are plain arrays."""
        return Numbers(self.typecode, self)

    __copy__ = __deepcopy__


def confidence_interval(values: Sequence[int]) -> tuple[float, float]:
    """Student's 95% interval for the mean. One value says nothing of the spread."""
    count, total = len(values), sum(values)
    if count < 2:
        return -math.inf, math.inf
    # Whole numbers until the last step, so that nothing cancels.
    spread = count * sum(map(operator.mul, values, values)) - total * total
    margin = _student_95(count - 1) * math.sqrt(spread / (count - 1)) / count
    return total / count - margin, total / count + margin


def _student_95(freedom: int) -> float:
    """A table where the Cornish-Fisher series is poor, and the series, good to 0.001, elsewhere."""
    z = _NORMAL_95
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    series: float = sum(term / freedom**power for power, term in enumerate(terms))
    return _STUDENT_95.get(freedom, series)
