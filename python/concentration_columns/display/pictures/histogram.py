"""A simulation's results as a histogram, in HTML that survives in an untrusted notebook."""

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from concentration_columns.display.markup import FAINT, div, element, footnote, output
from concentration_columns.support.words import counted

_MOST_BARS = 40
_WIDEST_BAR = 48
_WIDTH = 560
_HEIGHT = 130
_MARGIN = 64
_BAR_COLOUR = "#4a86e8"
_MEAN_COLOUR = "#e8457c"
_SMALL = "font-size:11px;line-height:14px"


class Bars(NamedTuple):
    """Bar i counts the values from start + i * span, for `span`. They are multiples of `unit`."""

    start: int
    span: int
    unit: int
    counts: list[int]

    def lowest(self, bar: int) -> int:
        return self.start + bar * self.span

    def name(self, bar: int, measure: str) -> str:
        low, high = self.lowest(bar), self.lowest(bar + 1) - self.unit
        return counted(low, measure) if low == high else f"{low:,} to {high:,} {measure}s"

    def place(self, value: float) -> float:
        """How many bars' widths from the left `value` lies. A bar of one value is centred on it."""
        return min(max((value - self.start + self.unit / 2) / self.span, 0), len(self.counts))


def count_into_bars(values: Sequence[int]) -> Bars:
    tally = Counter(values)
    low, high = min(tally), max(tally)
    # Scores go up in tens: narrower bars would leave gaps that mean nothing.
    unit = 10 if all(value % 10 == 0 for value in tally) else 1
    spans = (unit * size for size in _round_numbers())
    span = next(span for span in spans if high // span - low // span < _MOST_BARS)
    counts = [0] * (high // span - low // span + 1)
    for value, count in tally.items():
        counts[value // span - low // span] += count
    return Bars(low - low % span, span, unit, counts)


def _round_numbers() -> Iterator[int]:
    return (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))


def draw(
    values: Sequence[int],
    mean: float,
    interval: tuple[float, float],
    heading: str,
    measure: str,
    caveat: str,
) -> Markup:
    """`measure` is what the values count, in the singular."""
    bars = count_into_bars(values)
    pitch = min(_WIDEST_BAR, _WIDTH // len(bars.counts))
    tallest = max(bars.counts)
    scale = div(
        f"width:{_MARGIN - 6}px;padding-right:6px;box-sizing:content-box;flex:none;"
        f"text-align:right;{_SMALL};{FAINT}",
        div(f"height:{_HEIGHT - 14}px", Markup("<br>").join(counted(tallest, "game").split())),
        "0",
    )
    columns = (_bar(bars, bar, pitch, measure) for bar in range(len(bars.counts)))
    plot = div("display:flex;border-bottom:1px solid #888", *columns)
    legend = f"{measure.capitalize()}s in a game. ▲ marks the mean"
    is_known = math.isfinite(interval[0])
    legend += ", and the line above it the 95% interval." if is_known else "."
    return output(
        div("font-weight:bold;margin-bottom:8px", heading),
        div("display:flex", scale, plot),
        _mean(bars, pitch, mean, interval if is_known else (mean, mean)),
        _axis(bars, pitch),
        div(f"margin:4px 0 0 {_MARGIN}px", footnote(f"{legend} {caveat}")),
    )


def _bar(bars: Bars, bar: int, pitch: int, measure: str) -> Markup:
    count = bars.counts[bar]
    # Even one game in a million gets a sliver.
    height = math.ceil(_HEIGHT * count / max(bars.counts))
    style = f"margin:{_HEIGHT - height}px 1px 0 0;height:{height}px;background-color:{_BAR_COLOUR}"
    title = f"{bars.name(bar, measure)}: {counted(count, 'game')}"
    return element("div", f"width:{pitch}px;flex:none", div(style), title=title)


def _mean(bars: Bars, pitch: int, mean: float, interval: tuple[float, float]) -> Markup:
    low, middle, high = (
        _MARGIN + pitch * bars.place(at) for at in (interval[0], mean, interval[1])
    )
    width = max(2, round(high - low))
    line = f"margin:2px 0 0 {round((low + high - width) / 2)}px;width:{width}px;height:3px"
    arrow = f"margin-left:{round(middle) - 10}px;width:20px;text-align:center;{_SMALL}"
    return div(f"{line};background-color:{_MEAN_COLOUR}") + div(
        f"{arrow};color:{_MEAN_COLOUR}", "▲"
    )


def _axis(bars: Bars, pitch: int) -> Markup:
    longest = len(f"{bars.lowest(len(bars.counts)):,}")
    every = next(size for size in _round_numbers() if size * pitch >= 7 * longest + 12)
    numbers = [bars.lowest(bar) for bar in range(len(bars.counts) + (bars.span > bars.unit))]
    shown = [number for number in numbers if number % (every * bars.span) == 0] or numbers[:1]
    width = min(every * pitch, 2 * _MARGIN)
    labels, reached = [], 0
    for number in shown:
        left = round(_MARGIN + pitch * bars.place(number) - width / 2)
        style = (
            f"margin-left:{max(0, left - reached)}px;width:{width}px;flex:none;text-align:center"
        )
        labels.append(div(style, f"{number:,}"))
        reached = max(left, reached) + width
    return div(f"display:flex;{_SMALL}", *labels)
