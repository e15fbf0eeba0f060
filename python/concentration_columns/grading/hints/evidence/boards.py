"""Evidence about a board that was left wrong."""

from collections import Counter

from concentration_columns.authoring.panels import board_panel
from concentration_columns.grading.hints.evidence.history import Finding, History
from concentration_columns.student_code.feedback import Cell, Panel
from concentration_columns.student_code.recording.run import Board, Content, content_at


def wrong_board(history: History, expected: Panel, yours: Panel) -> Finding | None:
    """The rules go from the most telling evidence to the least."""
    if not shows(yours, history.boards[-1]):
        return None
    wrong = set(yours.marked)
    writes = history.where(lambda moment: wrong & {*moment.written})
    wraps = (history.wrap_behind(at) for at in writes if history.moments[at].wrapped)
    has_other_contents = Counter(sum(expected.rows, ())) != Counter(sum(yours.rows, ()))
    return (
        (_missed_refusal(history) if shows(expected, history.boards[0]) else None)
        or next(filter(None, wraps), None)
        or _early_end(history, writes)
        or (_wrong_list(history, writes[-1], wrong) if writes and has_other_contents else None)
        or _damage(history, writes, wrong, expected)
        or history.unused_work()
        or _passed_over(history, writes, wrong)
    )


def _missed_refusal(history: History) -> Finding | None:
    """The board should have stayed as it was, and a test let the call go on past a `raise`."""
    raises = {each.inside: each.line for each in history.run.statements if each.kind == "raise"}
    tests = history.where(lambda moment: moment.statement in raises and moment.outcome is False)
    if history.run.has_raised or not tests:
        return None
    negative = [
        at for at in tests if any(v[:1] == "-" for v in history.moments[at].values.values())
    ]
    at = negative[0] if negative else tests[-1]
    line = raises[history.moments[at].statement]
    return history.decision(
        at, f"So the `raise` on line {line} did not run, and the board changed."
    )


def _early_end(history: History, writes: list[int]) -> Finding | None:
    """Another method made the last change, and the code did not look at what that left."""
    changes = history.where(lambda moment: moment.board is not None)
    if not writes or (caller := history.caller_of(changes[-1])) is None:
        return None
    later = (
        at for at in range(changes[-1], len(history.moments)) if history.caller_of(at) != caller
    )
    guards = sorted(history.guards(caller), key=lambda at: history.kind(at) == "if")
    if not guards or any(history.moments[at].read for at in later):
        return None
    unseen = (
        f"After line {history.line(caller)} last changed the board, no line looked at it again."
    )
    return Finding(
        guards[0], f"This line decides how often line {history.line(caller)} runs. {unseen}"
    )


def _wrong_list(history: History, write: int, wrong: set[Cell]) -> Finding | None:
    """The board was copied from a list that had the wrong things in it."""
    lists = [
        (at, name)
        for at in history.moments[write].sources
        for name in history.moments[at].changed
        if history.moments[at].variables[name][0] == "[" and history.kind(at) not in ("def", "for")
    ]
    if not lists or write not in history.own or history.moments[write].read:
        return None
    at, name = lists[-1]
    value = history.moments[at].variables[name]
    copied = f"Later, line {history.line(write)} wrote to the board from `{name} = {value}`."
    causes = [each for each in history.causes(at) if each in history.own]
    before = [each for each in history.own if causes[-1] < each < write]
    if looks := [t for t in before if history.turns_away(t) and wrong & history.looked_at[t]]:
        return history.decision(looks[-1], copied)
    # The line that picked its items comes before any that pads it.
    picked = (each for each in causes if name in history.moments[each].changed)
    chosen = (each for each in picked if "if" in map(history.kind, history.guards(each)[:1]))
    return history.did(next(chosen, at), f"changed `{name}`", copied)


def _damage(
    history: History, writes: list[int], wrong: set[Cell], expected: Panel
) -> Finding | None:
    """The last write to a cell that had been right."""
    for at in reversed(writes):
        for cell in sorted(wrong & {*history.moments[at].written}):
            was_right = _is_drawn(before(history, at, cell), content_at(expected.rows, cell))
            if was_right and not any(cell in m.written for m in history.moments[at + 1 :]):
                return history.wrap_behind(at) or last_write(history, at, cell)
    return None


def _passed_over(history: History, writes: list[int], wrong: set[Cell]) -> Finding | None:
    """The last write to a wrong cell, or else the last line that looked at one."""
    if writes:
        cell = min(wrong & {*history.moments[writes[-1]].written})
        return history.wrap_behind(writes[-1]) or last_write(history, writes[-1], cell)
    if looks := [at for at in history.own if at and wrong & history.looked_at[at]]:
        named = history.run.named(wrong & history.looked_at[looks[-1]])
        return history.did(
            looks[-1], f"was the last to use {named}", "No line changed the board there."
        )
    return None


def before(history: History, at: int, cell: Cell) -> Content | None:
    return content_at(history.boards[at - 1], cell)


def last_write(history: History, at: int, cell: Cell) -> Finding:
    old, new = before(history, at, cell), content_at(history.boards[at], cell)
    name = history.run.named([cell])
    if isinstance(old, tuple) and isinstance(new, tuple) and old[0] == new[0] and old != new:
        deed = f"turned the tile at {name} face-{'up' if new[1] else 'down'}"
        for test in history.guards(at)[:1]:
            if history.kind(test) == "if" and at in history.own:
                return history.decision(test, f"Then line {history.line(at)} {deed}.")
    elif new is None:
        deed = f"took {name} off the board"
    else:
        deed = f"put {quoted(new)} at {name}"
        deed += f" in place of {quoted(old)}" if old not in (None, new) else ""
    moment, last = history.moments[at], "No later line changed that cell."
    # A helper that reads no cell only writes what it was given.
    is_only_a_writer = not any(each.read for each in history.moments if each.call == moment.call)
    helper = history.moments[moment.call - 1].calls if moment.call else ""
    if helper and is_only_a_writer and at in history.own:
        makers = history.moments[moment.call - 1].sources
        for maker in sorted(makers, reverse=True):
            names = history.moments[maker].changed
            if names and history.kind(maker) in ("other", "call") and history.guards(maker):
                then = f"Then line {history.line(moment.call - 1)}'s call of {helper} {deed}."
                return history.did(maker, f"was the last to change `{names[0]}`", then)
        return Finding(moment.call - 1, f"This line's call of {helper} {deed}. {last}")
    return history.did(at, deed, last)


def quoted(content: Content | None) -> str:
    if isinstance(content, tuple):
        return f"Tile({content[0]!r})"
    is_a_number = str(content).lstrip("-").isdigit()
    return str(content) if content == "None" or is_a_number else repr(content)


def _is_drawn(content: Content | None, text: Content | None, faces_up: bool = False) -> bool:
    """A panel has a number for a tile that is face-down."""
    if isinstance(content, tuple):
        return content[0] == text if content[1] or faces_up else str(text).isdigit()
    return content is not None and board_panel("", [[content]]).rows == ((text,),)


def shows(panel: Panel, board: Board, faces_up: bool = False) -> bool:
    """Whether the panel is of this very board, so that its marks are about this run."""
    return [*map(len, panel.rows)] == [*map(len, board)] and all(
        _is_drawn(content, text, faces_up)
        for contents, texts in zip(board, panel.rows, strict=True)
        for content, text in zip(contents, texts, strict=True)
    )
