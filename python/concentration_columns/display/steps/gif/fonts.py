"""Finds a font for each character, or words for one that no font has."""

import contextlib
import unicodedata
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Literal, TypeAlias

from PIL.ImageFont import FreeTypeFont, truetype

Style: TypeAlias = Literal["Sans", "Sans-Bold", "SansMono", "SansMono-Bold"]

# Pillow looks for these among the computer's own: those of Windows, macOS and Linux. A font of
# coloured bitmaps opens only at a size that it holds.
_EMOJI_FONTS = (("seguiemj.ttf", 96), ("Apple Color Emoji.ttc", 96), ("NotoColorEmoji.ttf", 109))
_WIDE_FONTS = (
    ("msyh.ttc", 96),
    ("malgun.ttf", 96),
    ("Arial Unicode.ttf", 96),
    ("NotoSansCJK-Regular.ttc", 96),
)
_IN_NO_FONT = "\U0010ffff"
# These draw nothing themselves, and shape the emoji before them.
JOINERS = "\N{ZERO WIDTH JOINER}\N{VARIATION SELECTOR-15}\N{VARIATION SELECTOR-16}"


@lru_cache(128)
def own_font(style: Style, size: int) -> FreeTypeFont:
    # Importing matplotlib would be slow, and only its files are needed.
    matplotlib = find_spec("matplotlib")
    assert matplotlib is not None
    folder = Path(str(matplotlib.origin)).parent / "mpl-data" / "fonts" / "ttf"
    return truetype(str(folder / f"DejaVu{style}.ttf"), size)


@cache
def _computers_fonts() -> tuple[FreeTypeFont, ...]:
    found = []
    for name, size in _EMOJI_FONTS + _WIDE_FONTS:
        with contextlib.suppress(OSError):
            found.append(truetype(name, size))
    return tuple(found)


@lru_cache(4096)
def font_for(char: str, style: Style) -> Style | FreeTypeFont | None:
    """One of our own styles, one of the computer's fonts, or None."""
    styles: tuple[Style, ...] = (style, "Sans")
    ours = next((each for each in styles if _has(own_font(each, 24), char)), None)
    if ours and unicodedata.east_asian_width(char) != "W":
        return ours
    return next((font for font in _computers_fonts() if _has(font, char)), ours)


def _has(font: FreeTypeFont, char: str) -> bool:
    def drawn(text: str) -> bytes:
        return bytes(font.getmask(text, "L"))

    try:
        return char == " " or (any(shape := drawn(char)) and shape != drawn(_IN_NO_FONT))
    except OSError:
        return False


def spelled_out(text: str) -> str:
    """`text`, with a name such as [fox face] for each character that would be a box or a blank."""

    def spelled(char: str) -> str:
        if char in JOINERS or font_for(char, "Sans"):
            return char
        name = unicodedata.name(char, "")
        return f"[{name.lower()}]" if name and "IDEOGRAPH" not in name else f"[U+{ord(char):04X}]"

    return "".join(map(spelled, text))
