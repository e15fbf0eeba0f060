"""Text as images, in as many fonts as it needs."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache

from PIL import Image, ImageDraw
from PIL.ImageFont import FreeTypeFont

from concentration_columns.display.steps.gif.fonts import (
    JOINERS,
    Style,
    font_for,
    own_font,
    spelled_out,
)

INK = "#111"
_LINE_HEIGHT = 1.25
_BASELINE = 0.97
_SMALLEST = 6
# A cell such as (3, 1) stays on one line.
_WORD = re.compile(r"(?:\(-?\d+, \d+\)|[^ ])+ *| +")


def line_height(size: int) -> int:
    return math.ceil(size * _LINE_HEIGHT)


@lru_cache(256)
def text_image(
    text: str,
    size: int,
    room: tuple[int, int],
    style: Style = "Sans",
    colour: str = INK,
    centred: bool = False,
) -> Image.Image:
    """All of `text` within `room`, wrapped, at `size` or as near to it as fits."""
    width, height = room
    words = _WORD.findall(spelled_out(text))
    while True:
        lines = _wrapped(words, width, size, style)
        widest = max(_width(line, size, style) for line in lines)
        if size <= _SMALLEST or (widest <= width and len(lines) * line_height(size) <= height):
            break
        size = max(_SMALLEST, min(size - 1, int(size * 0.93)))
    image = Image.new("RGBA", (max(1, widest), len(lines) * line_height(size)))
    for number, line in enumerate(lines):
        left = (widest - _width(line, size, style)) // 2 if centred else 0
        for run, font in _runs(line, size, style):
            drawn = _drawn(run, font, size, colour)
            image.alpha_composite(drawn, (left, number * line_height(size)))
            left += drawn.width
    image.thumbnail((max(1, width), max(1, height)))
    return image


def _wrapped(words: list[str], width: int, size: int, style: Style) -> list[str]:
    lines = [""]
    for word in words:
        if lines[-1] and _width((lines[-1] + word).rstrip(), size, style) > width:
            lines.append("")
        lines[-1] += word
    return [line.rstrip() for line in lines]


def _runs(text: str, size: int, style: Style) -> Iterator[tuple[str, FreeTypeFont]]:
    """The stretches of `text` that share a font."""
    runs: list[tuple[str, Style | FreeTypeFont]] = []
    for char in text:
        font = font_for(char, style) or style
        is_joined = runs and (char in JOINERS or runs[-1][1] == font)
        runs.append((runs[-1][0] + char, runs.pop()[1]) if is_joined else (char, font))
    for run, font in runs:
        yield run, own_font(font, size) if isinstance(font, str) else font


@lru_cache(4096)
def _width(text: str, size: int, style: Style) -> int:
    runs = _runs(text, size, style)
    return sum(max(1, math.ceil(font.getlength(run) * size / font.size)) for run, font in runs)


def _drawn(run: str, font: FreeTypeFont, size: int, colour: str) -> Image.Image:
    """A font that has a size of its own is drawn at that, and then scaled."""
    length = font.getlength(run)
    image = Image.new("RGBA", (max(1, math.ceil(length)), line_height(int(font.size))))
    origin = (0, round(font.size * _BASELINE))
    ImageDraw.Draw(image).text(origin, run, colour, font, anchor="ls", embedded_color=True)
    return image.resize((max(1, math.ceil(length * size / font.size)), line_height(size)))
