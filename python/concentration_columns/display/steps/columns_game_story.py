"""Tells a game of Columns as a Trace, piece by piece."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from concentration_columns._engine import BlockManager, ColumnsGame, Outcome, _record_cascade
from concentration_columns.display.pictures.faces import EMPTY, Cell, Face
from concentration_columns.display.pictures.game_picture import pile_picture
from concentration_columns.display.steps import cascade_story
from concentration_columns.display.steps.announcements import columns_ending, score_message
from concentration_columns.display.steps.frame import Frame
from concentration_columns.display.steps.trace import Trace
from concentration_columns.support.words import counted

CHANGE = "change"


class Event(NamedTuple):
    """A move or a change."""

    frames: Iterator[Frame]
    outcome: Outcome | None
    variables: dict[str, object]
    """As they were before it."""


def trace(game: ColumnsGame) -> Trace:
    replay = game.restarted()
    title = f"A game of Columns: {counted(game.pieces, 'piece')}"
    title += "" if game.game_over else " so far"
    lines = _pseudocode(replay)
    if not game._changes:
        del lines[CHANGE]
    frames = (frame._replace(line=lines[frame.line]) for frame in _frames(replay, game))
    return Trace(title, lines.values(), pile_picture(replay._tall_board), frames)


def _pseudocode(game: ColumnsGame) -> dict[str, str]:
    """For a game at its start: each line, under the name that its frames have for it."""
    # A piece of one block can never stay above the top.
    ending = "a block stays above the top, or " if game.rules._rows_above else ""
    is_empty = not any(map(game.board.height, range(game.cols)))
    return {
        "start": "Start with an empty board." if is_empty else cascade_story.START,
        "repeat": "Repeat, one piece at a time:",
        cascade_story.LAND: "  Land the piece in its column.",
        CHANGE: "  Or make a change that the program asks for.",
        cascade_story.FIND: f"  While there are lines {cascade_story.lines_in_words(game.rules)}:",
        cascade_story.REMOVE: "    Remove all their blocks at once.",
        cascade_story.FALL: "    Let the blocks above fall into the gaps.",
        "score": "  Score the blocks that were removed.",
        "end": f"Stop if {ending}the board is full.",
    }


def _frames(replay: ColumnsGame, game: ColumnsGame) -> Iterator[Frame]:
    yield Frame("This is the board before the first piece.", "start", {}, {}, _variables(replay))
    for frames, outcome, before in events(replay, game):
        for frame in frames:
            yield frame._replace(variables=before)
        if outcome is not None and outcome.rounds:
            move = {"move": before["move"]} if "move" in before else {}
            variables = {**move, "rounds": outcome.rounds, **_variables(replay)}
            yield Frame(score_message(outcome), "score", {}, {}, variables)
    if replay.game_over:
        yield Frame(columns_ending(replay), "end", {}, {}, _variables(replay))


def events(replay: ColumnsGame, game: ColumnsGame) -> Iterator[Event]:
    """Plays `replay`, which is an earlier state of `game`, until it has caught up."""
    moves = game.history
    for time, name, value in game._changes[len(replay._changes) :]:
        yield from (_move(replay, move) for move in moves[replay.pieces : time])
        yield _change(replay, name, value)
    yield from (_move(replay, move) for move in moves[replay.pieces :])


def _move(game: ColumnsGame, move: tuple[int, int]) -> Event:
    before = {"move": game.pieces, "dealt": str(game.piece), "rotation": move[1]} | _variables(game)
    tall_board = game._tall_board
    outcome = game.place(move)
    return Event(cascade_story.landing_frames(tall_board, outcome), outcome, before)


def _change(game: ColumnsGame, name: str, value: Any) -> Event:
    if name in ("remove_blocks", "push_rows"):
        before, blocks = _variables(game), _blocks(game._tall_board, game.rows)
        outcome = getattr(game, name)(value)
        told = _removal if name == "remove_blocks" else _push
        opening = told(value, blocks, _blocks(outcome._tall_board, game.rows), game.rows)
        return Event(_in_sight([*opening], outcome._tall_board, game), outcome, before)
    if name == "add_points":
        game.add_points(value)
        caption = f"The program {'takes away' if value < 0 else 'adds'} "
        caption += f"{counted(abs(value), 'point')}."
    else:
        setattr(game, name, value)
        which = "falling" if name == "piece" else "next"
        caption = f"The program changes the {which} piece to {value!r}."
    return Event(iter([Frame(caption, CHANGE, {}, {}, {})]), None, _variables(game))


Blocks = dict[Cell, Face]


def _blocks(tall_board: BlockManager, rows: int) -> Blocks:
    numbered = enumerate(tall_board.grid, rows - tall_board.rows)
    return {(r, c): face for r, row in numbered for c, face in enumerate(row) if face != EMPTY}


def _difference(old: Blocks, new: Blocks) -> Blocks:
    return {at: new.get(at, EMPTY) for at in old | new if old.get(at) != new.get(at)}


def _removal(cells: list[Cell], old: Blocks, new: Blocks, rows: int) -> Iterator[Frame]:
    gaps: Blocks = {cell: EMPTY for cell in cells if cell in old}
    caption = f"The program removes {counted(len(gaps), 'block')}."
    yield Frame(caption, CHANGE, gaps, dict.fromkeys(gaps, "×"), {})
    lowest_gap = {col: row for row, col in sorted(gaps)}
    if fallen := {(row, col): "▾" for row, col in new if row <= lowest_gap.get(col, -1)}:
        caption = "The blocks above fall into the gaps."
        yield Frame(caption, cascade_story.FALL, _difference(old | gaps, new), fallen, {})


def _push(text: str, old: Blocks, new: Blocks, rows: int) -> Iterator[Frame]:
    pushed = text.split("\n")
    counts = [len(column) - column.count(EMPTY) for column in zip(*pushed, strict=True)]
    marks = {(row, col): "▴" for row, col in new if row >= rows - counts[col]}
    caption = f"The program pushes {counted(len(pushed), 'row')} in from below."
    yield Frame(caption, CHANGE, _difference(old, new), marks, {})


def _in_sight(opening: list[Frame], changed: BlockManager, game: ColumnsGame) -> Iterator[Frame]:
    """Those frames and the cascade's, without blocks that were pushed out of the picture."""
    start = pile_picture(changed, rows_above=changed.rows - game.rows)
    cascade = cascade_story._CascadeStory(start, game.rules).frames(_record_cascade(changed))
    top = -game.rules._rows_above
    for frame in (*opening, *cascade):
        if frame.line not in (cascade_story.STOP, cascade_story.REPORT):
            changes = {at: face for at, face in frame.changes.items() if at[0] >= top}
            marks = {at: badge for at, badge in frame.marks.items() if at[0] >= top}
            yield frame._replace(changes=changes, marks=marks)


def _variables(game: ColumnsGame) -> dict[str, object]:
    return {"score": game.score, "level": game.level}
