"""Tells why main() does not show something that it should."""

from collections import Counter
from dataclasses import replace

from concentration_columns.authoring.panels import board_panel, compare_boards
from concentration_columns.labs.columns.main.main_run import MainRun
from concentration_columns.labs.columns.main.replay import Moment
from concentration_columns.labs.columns.positions import CLASSIC
from concentration_columns.labs.columns.wording import (
    FOLLOWS_THE_CLASSIC_RULES,
    in_words,
    reminder,
)
from concentration_columns.student_code.feedback import Failure, Feedback, wrong

_WRONG_BOARD = "a printed board is wrong"


def not_shown(main_run: MainRun, message: str, mistake: str | None = None) -> Failure:
    """This failure, unless something else explains why a thing is lacking."""
    if main_run.stored:
        return stored_text()
    if main_run.ending:
        return main_run.ending
    unseen = [t for t in main_run.turns if t.is_a_drop and t.manager not in main_run.managers]
    failure = wrong(message, mistake)
    for turn in unseen[:5]:
        missing = not_printed(main_run, turn.moments[0])
        if missing.feedback.mistake == _WRONG_BOARD:
            return missing
        if not main_run.managers:
            failure = missing
            break
    is_unsure = any(_has_its_blocks_printed(main_run, turn.moments[0]) for turn in unseen[-5:])
    return Failure(replace(failure.feedback, is_unsure=is_unsure))


def _has_its_blocks_printed(main_run: MainRun, moment: Moment) -> bool:
    """As when a board of several pieces is there, in a layout that cannot be read."""
    blocks = Counter("".join(moment.rows).replace(".", ""))
    printed = "".join(main_run.transcript.lines[slice(*_lines_about(main_run, moment))])
    return blocks.total() > max(
        main_run.rules.piece_length, CLASSIC.piece_length
    ) and blocks <= Counter(printed)


def _lines_about(main_run: MainRun, moment: Moment) -> tuple[int, int]:
    later = (
        state["line"]
        for state in main_run.recorded["states"]
        if state["line"] > moment.earliest_line
    )
    return moment.earliest_line, next(later, len(main_run.transcript.lines))


def stored_text() -> Failure:
    return wrong(
        "main() prints the same boards even when the pieces are not added, so those boards are "
        "stored text. Print the managers themselves, with print(manager).",
        "prints a stored transcript",
    )


def expect_a_demonstration(main_run: MainRun) -> None:
    if main_run.recorded["own_call"] == "needed" and not main_run.recorded["states"]:
        message = (
            "The lines that start your demonstration made no manager when they were checked. "
            "Write a main() that needs no argument."
        )
        raise Failure(Feedback(message, details=str(main_run.ending or ""), is_unsure=True))
    if not main_run.managers:
        raise not_shown(
            main_run,
            "main() never added a piece to one of your managers. It has to make the boards that "
            "it prints, by calling add_piece and the other methods.",
            "main does not use the managers",
        )
    lengths = {len(state["piece"]) for state in main_run.recorded["states"] if "piece" in state}
    if lengths == {CLASSIC.piece_length} != {main_run.rules.piece_length}:
        message = f"Every piece in main() has {in_words(CLASSIC.piece_length, 'block')}."
        raise wrong(f"{message} {reminder(main_run.rules)}", FOLLOWS_THE_CLASSIC_RULES)


def not_printed(main_run: MainRun, moment: Moment) -> Failure:
    states, (first, end) = main_run.recorded["states"], _lines_about(main_run, moment)
    where = f"It belongs after line {first} of the output."
    instead = main_run.transcript.board_like(moment.rows, first, end)
    if instead is None or any(state["rows"] == instead for state in states):
        message = (
            f"main() does not print {moment.when}, or the checker cannot read it. "
            f"{where} print(manager) is enough."
        )
        return wrong(message, "a board is missing", [board_panel("not printed", moment.rows)])
    message = f"main() should print {moment.when}, but prints another. {where}"
    return wrong(message, _WRONG_BOARD, compare_boards(moment.rows, instead))
