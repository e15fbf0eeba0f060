"""Evidence about a board that has no single right answer, such as a deal, or has the wrong form."""

from collections import Counter

from concentration_columns.grading.hints.evidence.boards import before, quoted, shows
from concentration_columns.grading.hints.evidence.history import Finding, History
from concentration_columns.grading.hints.evidence.texts import maker_of
from concentration_columns.student_code.feedback import Cell, Panel
from concentration_columns.student_code.recording.run import Board, content_at


def marked_board(history: History, panel: Panel) -> Finding | None:
    """The panel marks the fault."""
    board, marked, changes = history.boards[-1], set(panel.marked), _changes(history)
    if not (changes and shows(panel, board, faces_up=True)):
        return None
    content = content_at(board, min(marked)) if marked else None
    if content == "None":
        return _empty_place(history, min(marked))
    if isinstance(content, str):
        # The first write, since the last may be a shuffle's.
        writes = ((at, cell) for at in changes for cell in history.moments[at].written)
        puts = (_put(history, *each) for each in writes if _after(history, *each) == content)
        return next(puts, None)
    if not history.where(lambda moment: moment.made):
        return None
    if history.moments[-1].holds_a_tile_twice:
        at = max(history.where(lambda moment: not moment.holds_a_tile_twice), default=-1) + 1
        return history.did(at, "put a Tile in a second place", "It did not make a new one.")
    images = Counter(each[0] for row in board for each in row if isinstance(each, tuple))
    makers = history.where(lambda moment: marked & {*moment.made})
    if makers and content and images[content[0]] != 2:
        cell = min(marked & {*history.moments[makers[-1]].made})
        image = (content_at(board, cell) or content)[0]
        at = maker_of(history, makers[-1], image, in_lists=False)
        at = maker_of(history, at, image) if at == makers[-1] else at
        ended = f"In the end, that image was at {history.run.named([cell])}."
        return history.did(at, f"gave the image {image!r}", ended)
    return history.did(changes[-1], "was the last to change the board")


def wrong_form(history: History) -> Finding | None:
    """For a board that the check could not read: the line that gave it its shape, or last wrote."""
    changes, sizes = _changes(history), [[*map(len, board)] for board in history.boards]
    # The constructor only made the empty board, if another method went on to fill it.
    is_filled_elsewhere = len({history.run.statement(m).function for m in history.moments}) > 1
    changes = [at for at in changes if history.moments[at].call or not is_filled_elsewhere]
    if reshaped := [at for at in changes if sizes[at] != sizes[at - 1]]:
        return history.did(reshaped[-1], "was the last to change the board's size")
    if written := [at for at in changes if history.moments[at].written]:
        return _put(history, written[-1], history.moments[written[-1]].written[0])
    return history.unused_work()


def _changes(history: History) -> list[int]:
    return [at for at in history.where(lambda moment: moment.board is not None) if at]


def _after(history: History, at: int, cell: Cell) -> object:
    return content_at(history.boards[at], cell)


def _put(history: History, at: int, cell: Cell) -> Finding:
    old, new = before(history, at, cell), content_at(history.boards[at], cell)
    replaced = f" in place of {quoted(old)}" if old not in (None, "None", new) else ""
    return history.did(at, f"put {quoted(new)} at {history.run.named([cell])}{replaced}")


def _empty_place(history: History, cell: Cell) -> Finding | None:
    """A line that wrote over a tile, or else the loop that stopped too soon."""

    def gaps(board: Board) -> int:
        return sum(row.count("None") for row in board)

    boards, moments = history.boards, history.moments
    fills = [at for at in _changes(history) if gaps(boards[at]) < gaps(boards[at - 1])]
    filling = {moments[at].statement for at in fills}
    for at, moment in enumerate(moments):
        # A shuffle writes over tiles too, but its lines fill no empty place.
        is_dealing = moment.statement in filling or not fills
        for place in moment.written if is_dealing and len(moment.written) == 1 else ():
            if isinstance(before(history, at, place), tuple):
                return _put(history, at, place)
    left = f"That left {history.run.named([cell])} with None."
    loops = [at for fill in fills[-1:] for at in history.guards(fill) if history.kind(at) != "if"]
    if not loops:
        return None
    passes = history.where(lambda m: m.statement == moments[loops[-1]].statement and m.outcome)
    return Finding(loops[-1], f"This loop ended after iteration {len(passes)}. {left}")
