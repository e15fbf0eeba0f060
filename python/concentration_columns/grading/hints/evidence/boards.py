"""Evidence about a board that was left wrong."""

from collections import Counter
from collections.abc import Collection

from concentration_columns.authoring.panels import board_panel
from concentration_columns.grading.hints.evidence.history import Finding, History
from concentration_columns.grading.hints.evidence.texts import maker_of
from concentration_columns.student_code.feedback import Cell, Panel
from concentration_columns.student_code.recording.run import Board, Content, content_at


def wrong_board(history: History, expected: Panel, yours: Panel) -> Finding | None:
    """The line that last wrote a wrong cell, or the last that passed it over."""
    if not _shows(yours, history.boards[-1]):
        return None
    wrong = set(yours.marked)
    writes = history.where(lambda moment: moment.board is not None and wrong & {*moment.written})
    for at in writes:
        if history.moments[at].wrapped and (finding := history.wrap_behind(at)):
            return finding
    for at in reversed(writes):
        for cell in sorted(wrong & {*history.moments[at].written}):
            was_right = _is_drawn(_before(history, at, cell), content_at(expected.rows, cell))
            if was_right and at == _last_write(history, cell):
                return history.wrap_behind(at) or _write(history, at, cell)
    looks = [at for at in history.own if history.is_test(at) and wrong & history.looked_at[at]]
    if looks and looks[-1] > max(writes, default=0):
        at = looks[-1]
        cells = history.run.named(wrong & history.looked_at[at])
        fact = f"This is the last test that looked at {cells}: {history.verdict(at)}."
        return Finding(at, f"{fact} After it, no line changed a marked cell.")
    if writes:
        cell = min(wrong & {*history.moments[writes[-1]].written})
        return history.wrap_behind(writes[-1]) or _write(history, writes[-1], cell)
    if rewrites := history.where(lambda moment: wrong & {*moment.written}):
        return _write(history, rewrites[-1], min(wrong & {*history.moments[rewrites[-1]].written}))
    if history.kind(history.own[-1]) in ("for", "while"):
        return None
    untouched = f"No line had changed {history.run.named(wrong)}."
    return Finding(history.own[-1], f"The call ended after this line. {untouched}")


def marked_board(history: History, panel: Panel) -> Finding | None:
    """For a board that has no single right answer, such as a deal, with its fault marked."""
    board, marked = history.boards[-1], set(panel.marked)
    changes = history.where(lambda moment: moment.board is not None and moment.written)
    if not (changes and _shows(panel, board, faces_up=True)):
        return None
    contents = [content_at(board, cell) for cell in sorted(marked)]
    if not all(isinstance(each, tuple) for each in contents):
        cell = min(marked)
        # Not the last write, which may be a shuffle's.
        for at in changes if contents[0] != "None" else ():
            for place in history.moments[at].written:
                if content_at(history.boards[at], place) == contents[0]:
                    return history.did(at, f"put {_quoted(contents[0])} at {history.run.named([place])}")
        left = f"That left {history.run.named([cell])} with {_quoted(content_at(board, cell))}."
        fills = [at for at in changes if _gaps(history.boards[at]) < _gaps(history.boards[at - 1])]
        loops = [
            at for fill in fills[-1:] for at in history.guards(fill) if history.kind(at) != "if"
        ]
        if not loops:
            return history.did(fills[-1], "was the last to fill a place", left) if fills else None
        loop = history.moments[loops[-1]]
        passes = history.where(lambda m: m.statement == loop.statement and m.outcome)
        return Finding(loops[-1], f"This loop ended after pass {len(passes)}. {left}")
    if not history.where(lambda moment: moment.made):
        return None
    if history.moments[-1].holds_a_tile_twice:
        at = max(history.where(lambda moment: not moment.holds_a_tile_twice)) + 1
        return history.did(at, "put a Tile in a second place", "It did not make a new one.")
    images = Counter(each[0] for row in board for each in row if isinstance(each, tuple))
    makers = history.where(lambda moment: marked & {*moment.made})
    if makers and (image := next(each for each in contents if each)[0]) and images[image] != 2:
        at = maker_of(history, makers[-1], image, in_lists=False)
        cells = history.run.named(marked & {*history.moments[makers[-1]].made})
        return history.did(at, f"gave the image {image!r}", f"That image ended at {cells}.")
    return history.did(changes[-1], "was the last to change the board")


def _gaps(board: Board) -> int:
    return sum(row.count("None") for row in board)


def _before(history: History, at: int, cell: Cell) -> Content | None:
    return content_at(history.boards[at - 1], cell)


def _last_write(history: History, cell: Cell) -> int | None:
    writes = history.where(lambda moment: moment.board is not None and cell in moment.written)
    return writes[-1] if writes else None


def _write(history: History, at: int, cell: Cell) -> Finding:
    before, after = _before(history, at, cell), content_at(history.boards[at], cell)
    name = history.run.named([cell])
    if isinstance(before, tuple) and isinstance(after, tuple) and before[0] == after[0]:
        deed = f"turned the tile at {name} face-{'up' if after[1] else 'down'}"
        for test in (each for each in history.guards(at) if history.kind(each) == "if"):
            return history.decision(test, f"Then line {history.line(at)} {deed}.")
    elif after is None:
        deed = f"took {name} off the board"
    else:
        deed = f"put {_quoted(after)} at {name}"
        deed += f" in place of {_quoted(before)}" if before not in (None, after) else ""
    return history.did(at, deed, "No later line changed that cell.")


def _quoted(content: Content | None) -> str:
    if isinstance(content, tuple):
        return f"Tile({content[0]!r})"
    return content if content == "None" else repr(content)


def _is_drawn(content: Content | None, text: Content | None, faces_up: bool = False) -> bool:
    """A panel has a number for a tile that is face-down."""
    if isinstance(content, tuple):
        return content[0] == text if content[1] or faces_up else str(text).isdigit()
    return content is not None and board_panel("", [[content]]).rows == ((text,),)


def _shows(panel: Panel, board: Board, faces_up: bool = False) -> bool:
    """Whether the panel is of this very board, so that its marks are about this run."""
    rows: Collection[Collection[Content]] = panel.rows
    return [*map(len, rows)] == [*map(len, board)] and all(
        _is_drawn(content, text, faces_up)
        for contents, texts in zip(board, rows, strict=True)
        for content, text in zip(contents, texts, strict=True)
    )
