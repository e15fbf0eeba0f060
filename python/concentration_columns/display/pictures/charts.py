"""Bar charts and heat maps, in HTML that survives in an untrusted notebook."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, SupportsFloat

from markupsafe import Markup

from concentration_columns.display.markup import FAINT, div, element, footnote, output
from concentration_columns.support.pickling import Stored
from concentration_columns.support.words import described

_LONGEST_BAR = 360
_BLUE, _RED = "74,134,232", "232,69,69"
# Constant, so that a table that is nearly even looks nearly even.
_SHARE_FOR_FULL_COLOUR = 0.3
_TABLE = "border-collapse:separate;border-spacing:2px;border:none;margin:0;width:auto"


@dataclass(frozen=True, repr=False)
class Chart(Stored):
    title: str
    labels: tuple[str, ...]
    rows: tuple[tuple[float, ...], ...]
    is_heat_map: bool

    def __repr__(self) -> str:
        width = max(map(len, self.labels))
        gap = max(8, *(len(_written(value)) + 2 for row in self.rows for value in row))
        lines = (
            label.rjust(width) + "".join(_written(value).rjust(gap) for value in row)
            for label, row in zip(self.labels, self.rows, strict=True)
        )
        return "\n".join(filter(None, [self.title, *lines]))

    def _repr_html_(self) -> str:
        body = self._heat_map() if self.is_heat_map else self._bars()
        return str(output(div("font-weight:bold;margin-bottom:4px", self.title), body))

    def _bars(self) -> Markup:
        longest = max(value for (value,) in self.rows) or 1
        rows = []
        for label, (value,) in zip(self.labels, self.rows, strict=True):
            size = f"width:{math.ceil(_LONGEST_BAR * value / longest)}px;height:18px"
            bar = div(f"{size};margin-right:6px;background-color:rgb({_BLUE})")
            rows.append([_label(label), _cell("", div("display:flex", bar, _written(value)))])
        return _table(rows)

    def _heat_map(self) -> Markup:
        mean = sum(map(sum, self.rows)) / sum(map(len, self.rows))
        rows = [[_label(""), *(_cell(FAINT, col) for col in range(max(map(len, self.rows))))]]
        for label, row in zip(self.labels, self.rows, strict=True):
            rows.append([_label(label, FAINT), *(_square(value, mean) for value in row)])
        legend = f"Red is above the average of {_written(mean)}, and blue is below it."
        return _table(rows) + footnote(legend)


def chart(
    values: Mapping[Any, SupportsFloat] | Iterable[Iterable[SupportsFloat]], title: str = ""
) -> Chart:
    """Draw a dict of numbers as bars, or a list of rows of numbers as a heat map.

    The chart appears when it is the last line of a notebook cell, or is given to display() or
    print().

    >>> chart({"heads": 52, "tails": 48}, "100 tosses")
    100 tosses
    heads      52
    tails      48
    """
    try:
        named = (
            [(label, [value]) for label, value in values.items()]
            if isinstance(values, Mapping)
            else [(number, list(row)) for number, row in enumerate(values)]
        )
        rows = tuple(tuple(math.fsum([value]) for value in row) for _, row in named)
    except TypeError:
        raise TypeError(
            f"a chart needs a dict of numbers or a list of rows of numbers, not {described(values)}"
        ) from None
    if not (rows and all(rows) and all(0 <= value < math.inf for row in rows for value in row)):
        raise ValueError(f"a chart needs some numbers, all 0 or more, not {described(values)}")
    labels = tuple(str(label) for label, _ in named)
    return Chart(str(title), labels, rows, not isinstance(values, Mapping))


def _written(value: float) -> str:
    return f"{value:,.1f}".removesuffix(".0") if value >= 1 else f"{value:.2g}"


def _square(value: float, mean: float) -> Markup:
    strength = min(1, abs(value - mean) / (_SHARE_FOR_FULL_COLOUR * mean or 1))
    colour = f"rgba({_RED if value > mean else _BLUE},{0.75 * strength:.2f})"
    shape = "width:52px;height:36px;border:1px solid rgba(128,128,128,0.35)"
    return _cell(f"{shape};background-color:{colour}", _written(value))


def _label(text: str, style: str = "") -> Markup:
    return element("td", f"padding:0 6px 0 0;text-align:right;{style}", text)


def _cell(style: str, content: object) -> Markup:
    return element("td", f"padding:0;text-align:center;{style}", content)


def _table(rows: Iterable[Iterable[Markup]]) -> Markup:
    body = (element("tr", "background-color:transparent", *row) for row in rows)
    return element("table", f"{_TABLE};table-layout:auto;font-size:13px", *body)
