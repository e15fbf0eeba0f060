"""Tells why main() does not show something that it should."""

from collections import Counter
from dataclasses import replace

from concentration_columns.labs.columns.main.performance import Performance
from concentration_columns.labs.columns.main.replay import Moment
from concentration_columns.labs.columns.positions import CLASSIC
from concentration_columns.labs.columns.wording import (
    FOLLOWS_THE_CLASSIC_RULES,
    reminder,
    spelt,
)
from concentration_columns.labs.panels import board_panel, compare_boards
from concentration_columns.student_code.feedback import Failure, Feedback, wrong

_WRONG_BOARD = "a printed board is wrong"


def not_shown(show: Performance, message: str, mistake: str | None = None) -> Failure:
    """This failure, unless something else explains why a thing is lacking."""
    if show.stored:
        return stored_text()
    if show.ending:
        return show.ending
    unseen = [t for t in show.turns if t.is_a_drop and t.manager not in show.managers]
    failure = wrong(message, mistake)
    for turn in unseen[:5]:
        missing = not_printed(show, turn.moments[0])
        if missing.feedback.mistake == _WRONG_BOARD:
            return missing
        if not show.managers:
            failure = missing
            break
    is_unsure = any(_has_its_blocks_printed(show, turn.moments[0]) for turn in unseen[-5:])
    return Failure(replace(failure.feedback, is_unsure=is_unsure))


def _has_its_blocks_printed(show: Performance, moment: Moment) -> bool:
    """As when a board of several pieces is there, in a layout that cannot be read."""
    blocks = Counter("".join(moment.rows).replace(".", ""))
    printed = "".join(show.transcript.lines[slice(*_lines_about(show, moment))])
    return blocks.total() > max(
        show.rules.piece_length, CLASSIC.piece_length
    ) and blocks <= Counter(printed)


def _lines_about(show: Performance, moment: Moment) -> tuple[int, int]:
    later = (state["line"] for state in show.run["states"] if state["line"] > moment.earliest_line)
    return moment.earliest_line, next(later, len(show.transcript.lines))


def stored_text() -> Failure:
    return wrong(
        "main() prints the same boards even when the pieces are not added, so those boards are "
        "stored text. Print the managers themselves, with print(manager).",
        "prints a stored transcript",
    )


def expect_a_show(show: Performance) -> None:
    if show.run["own_call"] == "needed" and not show.run["states"]:
        message = (
            "The lines that start your demonstration made no manager when they were checked. "
            "Write a main() that needs no argument."
        )
        raise Failure(Feedback(message, details=str(show.ending or ""), is_unsure=True))
    if not show.managers:
        raise not_shown(
            show,
            "main() never added a piece to one of your managers. It has to make the boards that "
            "it prints, by calling add_piece and the other methods.",
            "main does not use the managers",
        )
    lengths = {len(state["piece"]) for state in show.run["states"] if "piece" in state}
    if lengths == {CLASSIC.piece_length} != {show.rules.piece_length}:
        message = f"Every piece in main() has {spelt(CLASSIC.piece_length, 'block')}."
        raise wrong(f"{message} {reminder(show.rules)}", FOLLOWS_THE_CLASSIC_RULES)


def not_printed(show: Performance, moment: Moment) -> Failure:
    states, (first, end) = show.run["states"], _lines_about(show, moment)
    where = f"It belongs after line {first} of the output."
    instead = show.transcript.board_like(moment.rows, first, end)
    if instead is None or any(state["rows"] == instead for state in states):
        message = (
            f"main() does not print {moment.when}, or not so that the checker can read it. "
            f"{where} print(manager) will do."
        )
        return wrong(message, "a board is missing", [board_panel("not printed", moment.rows)])
    message = f"main() should print {moment.when}, but prints another. {where}"
    return wrong(message, _WRONG_BOARD, compare_boards(moment.rows, instead))
