"""Steps as HTML: one at a time for the player, or side by side as a strip."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from markupsafe import Markup

from concentration_columns.display.markup import (
    FAINT,
    GREY,
    div,
    element,
    footnote,
    output,
    with_code,
    wrapping_row,
)
from concentration_columns.display.pictures.picture import Picture
from concentration_columns.support.words import counted

if TYPE_CHECKING:
    from concentration_columns.display.steps.step import Step

NO_BOARD = Picture(1, ["no board"], numbered=False)
_MOST_STEPS_AT_ONCE = 40
_MOST_CELLS_AT_ONCE = 3000
_SMALL = "font-size:12px"
_COLUMN = "margin:0 20px 8px 0"
_CURRENT = "background-color:rgba(255,190,0,0.3);font-weight:bold"
_DIFFERS = "border-left:4px solid #d4145a;padding-left:8px;font-weight:bold"


def whole_step(step: Step) -> Markup:
    """The caption, the board, the pseudo-code with its current line, and the variables."""
    caption = div("min-height:3em;max-width:56em;font-size:14px", _caption(step))
    if step.first_line is not None:
        board = "" if has_no_board(step) else _boards(step)
        variables = div("margin:0 0 8px 18px;overflow-wrap:anywhere", *_variables(step))
        beside = div("flex:1 1 16em;min-width:min-content", board, variables)
        return output(caption, wrapping_row(_own_code(step, step.first_line), beside))
    code = _pseudocode(step.pseudocode, step.line_number)
    variables = div("margin:8px 0 0 18px", *_variables(step))
    return output(
        caption,
        wrapping_row(_boards(step), div("flex:1 1 24em;margin-bottom:8px", code, variables)),
    )


def has_no_board(step: Step) -> bool:
    return step.first_line is not None and not step.board._numbered


def chosen_steps(title: str, steps: Sequence[Step], total: int) -> Markup:
    """A few of a trace's steps, each in full."""
    boxes = (_box(div(f"{_SMALL};{FAINT}", f"Step {s.number}"), whole_step(s)) for s in steps)
    note = footnote(f"The trace has {counted(total, 'step')}. To see one, index it: trace[1].")
    return output(div("font-weight:bold;font-size:14px;margin-bottom:4px", title), *boxes, note)


def strip(title: str, steps: Sequence[Step]) -> Markup:
    """The steps side by side. Too many are cut in the middle."""
    room = steps_at_once(steps[0])
    if len(steps) <= room:
        cards = [_card(step) for step in steps]
    else:
        head, tail = steps[: room // 2], steps[-(room // 2) :]
        skipped = counted(len(steps) - len(head) - len(tail), "step")
        gap = f"… {skipped} left out here. To see one, index the trace: trace[{len(head)}]."
        cards = [*map(_card, head), _box(div("width:160px", gap)), *map(_card, tail)]
    return output(
        div("font-weight:bold;font-size:14px", title),
        div("margin:4px 0 8px 0", _pseudocode(steps[0].pseudocode, None)),
        div("display:flex;flex-wrap:wrap", *cards),
    )


def steps_at_once(step: Step) -> int:
    """How many steps like this one make a reasonable amount of HTML."""
    rows, cols = step.board._drawn
    cells = len(rows) * len(cols) * (1 if step.your_board is None else 2)
    return max(2, min(_MOST_STEPS_AT_ONCE, _MOST_CELLS_AT_ONCE // cells))


def _card(step: Step) -> Markup:
    width = "max-width:230px" if step.your_board is None else "max-width:460px"
    return _box(
        div(f"{_SMALL};{FAINT};{width}", f"Step {step.number} · {step.line}"),
        _boards(step),
        div(width, _caption(step)),
        div(f"{width};margin-top:4px;{FAINT}", *_variables(step)),
    )


def _box(*children: object) -> Markup:
    style = "border:1px solid rgba(128,128,128,0.35);border-radius:6px;padding:8px"
    return div(f"{style};margin:0 8px 8px 0", *children)


def _caption(step: Step) -> str:
    caption = step.caption if step.first_line is None else with_code(step.caption)
    return div(_DIFFERS, "≠ ", caption) if step.differs else caption


def _boards(step: Step) -> Markup:
    if step.your_board is None:
        return div(_COLUMN, step.board)
    return wrapping_row(
        *(
            div(_COLUMN, div("font-weight:bold;margin-left:18px", owner), board)
            for owner, board in (("The engine", step.board), ("Your code", step.your_board))
        )
    )


@lru_cache(64)
def _pseudocode(lines: tuple[str, ...], current: int | None) -> Markup:
    rows = []
    for number, line in enumerate(lines):
        indent = 18 + 8 * (len(line) - len(line.lstrip()))
        if number == current:
            arrow = element("span", "display:inline-block;width:14px", "▸")
            rows.append(div(f"padding:1px 8px 1px {indent - 14}px;{_CURRENT}", arrow, line.strip()))
        else:
            rows.append(div(f"padding:1px 8px 1px {indent}px", line.strip()))
    return div(f"background-color:{GREY};border-radius:6px;padding:6px 0;max-width:33em", *rows)


def _own_code(step: Step, first_line: int) -> Markup:
    rows = []
    for at, line in enumerate(step.pseudocode):
        is_current = at == step.line_number
        margin = f"{'▸' if is_current else ' '}{first_line + at:>3} "
        # A line that is too long goes on under its own start.
        text, indent = line.lstrip(), len(line) - len(line.lstrip())
        style = f"padding-left:{indent + 2}ch;text-indent:-2ch;overflow-wrap:anywhere"
        number, code = element("span", f"flex:none;{FAINT}", margin), element("span", style, text)
        row = "display:flex;padding:0 8px 0 4px;white-space:pre-wrap"
        rows.append(div(f"{row};{_CURRENT}" if is_current else row, number, code))
    box = f"background-color:{GREY};border-radius:6px;padding:6px 0;margin:0 8px 8px 0"
    return div(f"{box};flex:2 1 30em;max-width:54em;font-family:monospace;{_SMALL}", *rows)


def _variables(step: Step) -> list[Markup]:
    return list(map(_variable, step._variable_lines()))


@lru_cache(256)
def _variable(line: str) -> Markup:
    return div(f"{_SMALL};font-family:monospace", line)
