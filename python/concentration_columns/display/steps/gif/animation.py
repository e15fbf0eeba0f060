"""Steps as a GIF: one slide for each, laid out as in the player."""

import io
from collections.abc import Sequence
from itertools import product

from PIL import Image, ImageColor, ImageDraw

from concentration_columns.display.pictures import board_html
from concentration_columns.display.pictures.picture import Picture
from concentration_columns.display.steps.gif.board import (
    FAINT,
    GREY,
    PAPER,
    cell_size,
    draw_board,
    extent,
)
from concentration_columns.display.steps.gif.lettering import INK, line_height, text_image
from concentration_columns.display.steps.step import Step
from concentration_columns.support.words import legible

_WIDTH, _HEIGHT = 1280, 720
_MARGIN = 28
_CAPTION_TOP, _BODY_TOP = 66, 168
_COUNTER_ROOM = 250
_OWNER_ROOM = 34
_LEAST_CODE_WIDTH = 430
_CURRENT_LINE = "#f2dfa6"
_MOST_CHARACTERS = 600


def animation(title: str, steps: Sequence[Step]) -> bytes:
    plan, palette = _SlidePlan(title, steps), _palette()
    slides = (
        plan.slide(step).quantize(palette=palette, dither=Image.Dither.NONE) for step in steps
    )
    durations = [_milliseconds_to_read(step.caption) for step in steps]
    durations[-1] += 2000
    file = io.BytesIO()
    next(slides).save(file, "GIF", save_all=True, append_images=slides, duration=durations, loop=0)
    return file.getvalue()


def _milliseconds_to_read(caption: str) -> int:
    return min(8000, 1000 + 30 * len(caption))


def _palette() -> Image.Image:
    """One for every slide, so that no colour flickers: ours, greys, and a spread for emoji."""
    blocks = {board_html.block_colour(letter) for letter in "abcdefghijklmnopqrstuvwxyz"}
    named = [PAPER, INK, GREY, _CURRENT_LINE, board_html.LIT_COLOUR]
    named += [*board_html.TILE_COLOURS.values(), *sorted(blocks)]
    ours = [ImageColor.getrgb(name) for name in named]
    dimmed = [tuple(round(0.7 * part + 0.3 * 255) for part in colour) for colour in ours]
    greys = [(level,) * 3 for level in range(32, 224, 16)]
    spread = list(product(range(0, 256, 63), range(0, 256, 42), range(0, 256, 63)))
    colours = [*ours, *dimmed, *greys, *(colour for colour in spread if min(colour) < 250)]
    palette = Image.new("P", (1, 1))
    palette.putpalette([part for colour in colours[:255] for part in colour])
    return palette


class _SlidePlan:
    """Where things go. That is the same on every slide, so only what changes moves."""

    def __init__(self, title: str, steps: Sequence[Step]) -> None:
        self._title, self._last = title, steps[-1].number
        self._most_variables = max(len(step.variables) for step in steps)
        pictures = [picture for step in steps for picture in _boards(step)]
        count = max(len(_boards(step)) for step in steps)
        self._boards_top = _BODY_TOP + (_OWNER_ROOM if count > 1 else 0)
        width = (_WIDTH - 2 * _MARGIN - _LEAST_CODE_WIDTH) // count - _MARGIN
        room = width, _HEIGHT - _MARGIN // 2 - self._boards_top
        self._cell = min(cell_size(picture, room) for picture in pictures)
        self._board_pitch = _MARGIN + max(extent(picture, self._cell)[0] for picture in pictures)
        self._code_left = min(_MARGIN + count * self._board_pitch, _WIDTH - _LEAST_CODE_WIDTH)

    def slide(self, step: Step) -> Image.Image:
        canvas = Image.new("RGB", (_WIDTH, _HEIGHT), PAPER)
        self._draw_heading(canvas, step)
        for at, picture in enumerate(_boards(step)):
            left = _MARGIN + at * self._board_pitch
            if step.your_board is not None:
                room = (self._board_pitch - _MARGIN, _OWNER_ROOM)
                owner = text_image(("The engine", "Your code")[at], 26, room, "Sans-Bold")
                canvas.paste(owner, (left + _MARGIN, _BODY_TOP), owner)
            draw_board(canvas, (left, self._boards_top), picture, self._cell)
        self._draw_code(canvas, step)
        return canvas

    def _draw_heading(self, canvas: Image.Image, step: Step) -> None:
        width = _WIDTH - 2 * _MARGIN
        title = legible(self._title, _MOST_CHARACTERS)
        text = text_image(title, 28, (width - _COUNTER_ROOM, 44), "Sans-Bold")
        canvas.paste(text, (_MARGIN, 18), text)
        counter = f"Step {step.number} of {self._last}"
        text = text_image(counter, 24, (_COUNTER_ROOM, 32), colour=FAINT)
        canvas.paste(text, (_WIDTH - _MARGIN - text.width, 22), text)
        caption = legible(" ".join(step.caption.splitlines()), _MOST_CHARACTERS)
        room = (width, _BODY_TOP - _CAPTION_TOP)
        if step.differs:
            text = text_image(f"≠ {caption}", 36, room, "Sans-Bold", board_html.LIT_COLOUR)
        else:
            text = text_image(caption, 36, room)
        canvas.paste(text, (_MARGIN, _CAPTION_TOP), text)

    def _draw_code(self, canvas: Image.Image, step: Step) -> None:
        left, right, top = self._code_left, _WIDTH - _MARGIN, _BODY_TOP + 16
        size = self._code_size(step, right - left, _HEIGHT - _MARGIN // 2 - top)
        lines = _code_lines(step, size, right - left)
        pen = ImageDraw.Draw(canvas)
        bottom = top + sum(text.height + 6 for _, text in lines)
        pen.rounded_rectangle((left, top - 8, right, bottom + 8), 10, GREY)
        for number, (indent, text) in enumerate(lines):
            if number == step.line_number:
                pen.rectangle((left, top, right, top + text.height + 5), _CURRENT_LINE)
                arrow = text_image("▸", size, (2 * size, 2 * size))
                canvas.paste(arrow, (left + indent - size * 3 // 4, top + 3), arrow)
            canvas.paste(text, (left + indent, top + 3), text)
            top += text.height + 6
        top += 20
        for variable in step._variable_lines():
            spare = _HEIGHT - top - (self._most_variables - 1) * line_height(size)
            room = (right - left - size, max(line_height(size), spare))
            text = text_image(variable, size, room, "SansMono")
            canvas.paste(text, (left + size, top), text)
            top += text.height

    def _code_size(self, step: Step, width: int, height: int) -> int:
        """The largest letters with which the pseudo-code and the variables fit."""
        for size in range(26, 8, -2):
            code = sum(text.height + 6 for _, text in _code_lines(step, size, width))
            if code + 20 + self._most_variables * line_height(size) <= height:
                break
        return size


def _boards(step: Step) -> list[Picture]:
    return [step.board] if step.your_board is None else [step.board, step.your_board]


def _code_lines(step: Step, size: int, width: int) -> list[tuple[int, Image.Image]]:
    """Each line of the pseudo-code, with how far it is indented."""
    lines = []
    for line in step.pseudocode:
        indent = size + size // 2 * (len(line) - len(line.lstrip()))
        lines.append((indent, text_image(line.strip(), size, (width - indent - 8, _HEIGHT))))
    return lines
