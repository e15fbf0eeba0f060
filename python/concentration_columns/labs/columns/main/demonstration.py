"""Checks of main(), the program that shows the student's managers at work."""

import functools
from collections.abc import Callable
from dataclasses import replace
from itertools import combinations, groupby, takewhile
from typing import Any

from concentration_columns._engine import Rules
from concentration_columns.authoring.definition import Check
from concentration_columns.authoring.panels import board_panel, compare_boards
from concentration_columns.labs.columns.main.main_run import MainRun, run_main
from concentration_columns.labs.columns.main.omissions import (
    expect_a_demonstration,
    not_printed,
    not_shown,
    stored_text,
)
from concentration_columns.labs.columns.main.recording import RunOptions
from concentration_columns.labs.columns.main.replay import Turn, matches_on
from concentration_columns.labs.columns.positions import CLASSIC
from concentration_columns.labs.columns.wording import (
    can_chain,
    in_words,
    kind_counts,
)
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import Failure, wrong
from concentration_columns.student_code.limits import ASKED_FOR_INPUT, ENDED_THE_PROGRAM

_PLAYING = ("add_piece", "find_matches", "remove_and_drop", "cascade")
_HARMLESS_ENDINGS = (ASKED_FOR_INPUT.mistake, ENDED_THE_PROGRAM.mistake)


def _main_runs(student: Examinee) -> list[MainRun]:
    """main() as it is, and then with the engine standing in for each method that went wrong."""

    def run_all() -> list[MainRun]:
        main_runs = [MainRun(student, RunOptions())]
        if main_runs[0].recorded["own_call"] == "optional":
            # Its arguments may hold the seed, or may come from a keyboard that is not there.
            own = MainRun(student, RunOptions(has_own_arguments=True))
            main_runs.insert(
                0 if own.managers and not own.ending and _is_repeatable(student, own) else 1, own
            )
        if main_runs[0].began_with_blocks:
            # Either they were put there on purpose, or a notebook has run main() already.
            main_runs.append(MainRun(student, main_runs[0].options._replace(is_cleared=True)))
            main_runs.sort(key=lambda main_run: main_run.ending is not None)
        last = main_runs[0]
        while fault := last.fault:
            stand_ins = (*last.options.stand_ins, fault["method"])
            try:
                main_run = MainRun(student, last.options._replace(stand_ins=stand_ins))
            except Failure:
                break
            # An endless loop of main's own is stopped in whichever method it has just called.
            if fault["after"] is None and _is_endless(last) and _is_endless(main_run):
                break
            main_runs.append(last := main_run)
        return main_runs

    return student.once("main", run_all)


def _is_endless(main_run: MainRun) -> bool:
    feedback = main_run.ending and main_run.ending.feedback
    return bool(feedback and (feedback.cause == "limit" or feedback.mistake == "endless loop"))


def _in_any_run(judge: Callable[[MainRun], None]) -> Check:
    """A wrong method has cost its own part, so main passes if it does so with a right one."""

    @functools.wraps(judge)
    def check(student: Examinee) -> None:
        failures = []
        for main_run in _main_runs(student):
            try:
                expect_a_demonstration(main_run)
                return judge(main_run)
            except Failure as failure:
                failures.append((main_run.options.stand_ins, failure.feedback))
        stand_ins, feedback = max(failures, key=lambda each: len(each[0]))
        if methods := " and ".join(stand_ins):
            preface = f"main() was also run with a correct {methods} in place of yours."
            feedback = replace(feedback, message=f"{preface} {feedback.message}")
        raise Failure(feedback)

    return check


@_in_any_run
def prints_boards(main_run: MainRun) -> None:
    """Prints each board at the start, after each piece and after each removal."""
    if main_run.stored:
        raise stored_text()
    for manager, turns in main_run.managers.items():
        opening = list(takewhile(lambda turn: not turn.is_a_drop, turns))
        if opening and not any(turn.lines for turn in opening):
            when = f"manager {manager + 1} before its first piece"
            raise not_printed(main_run, replace(opening[-1].moments[-1], when=when))
        for turn in turns:
            for moment in turn.boards_due() if turn.is_a_drop else ():
                if moment.line is None and turn is not main_run.unfinished:
                    raise not_printed(main_run, moment)


@_in_any_run
def prints_counts(main_run: MainRun) -> None:
    """Prints how many blocks each round removes, until no line is left."""
    has_counted = False
    for turn in main_run.shown:
        try:
            _expect_counts(main_run, turn)
            has_counted |= bool(turn.rounds)
        except Failure:
            if turn is not main_run.unfinished:
                raise
    if not has_counted:
        raise not_shown(
            main_run, "No piece in main() makes a line yet, so there is no count to print."
        )


def _expect_counts(main_run: MainRun, turn: Turn) -> None:
    last = turn.moments[-1].rows
    if turn.is_a_drop and (cells := matches_on(main_run.rules, last)):
        if turn.last_rows != last:
            raise wrong(
                f"After {turn.name}, main() changes the board, but not by removing these lines "
                "and letting the blocks fall. remove_and_drop does both.",
                "lines are removed wrongly",
                [board_panel("before", last, cells), board_panel("yours", turn.last_rows)],
            )
        raise wrong(
            f"After {turn.name}, main() continues with these lines still on the board. Keep "
            "removing until there are none.",
            "stopped after one round" if turn.rounds else "lines are left on the board",
            [board_panel("left behind", last, cells)],
        )
    if not turn.rounds:
        return
    counts, start, end = main_run.counts_about(turn)
    for number, each in enumerate(turn.rounds, 1):
        counts[each.count] -= 1
        if counts[each.count] < 0:
            raise wrong(
                f"After {turn.name}, round {number} removes {each.count} blocks, but main() does "
                f"not print the number {each.count} for it. See lines {start + 1} to {end - 1} of "
                "the output.",
                "a count is wrong or missing",
                [board_panel("before round 1", turn.moments[0].rows)],
            )


@_in_any_run
def two_managers(main_run: MainRun) -> None:
    """Shows two managers of different sizes and symbols."""
    if len(main_run.managers) < 2:
        raise not_shown(
            main_run,
            "The checker finds the boards of only one manager in what main() prints. Add pieces to "
            "a second one too, and print it.",
            "only one manager",
        )
    kinds = set()
    for manager, turns in main_run.managers.items():
        seen = {cell for turn in turns for row in turn.moments[0].rows for cell in row}
        rows = turns[-1].last_rows
        kinds.add(
            ((len(rows), len(rows[0])), frozenset(main_run.recorded["symbols"][manager] or seen))
        )
    pairs = [(one, other) for one, other in combinations(kinds, 2) if one[0] != other[0]]
    if all(one[1] == other[1] for one, other in pairs):
        what = "symbols" if pairs else "sizes"
        message = f"Give the managers in main() different {what}."
        raise not_shown(main_run, message, "the managers are alike")


@_in_any_run
def shows_horizontal(main_run: MainRun) -> None:
    """Shows a horizontal line being removed."""
    _expect_line(main_run, "horizontal")


@_in_any_run
def shows_vertical(main_run: MainRun) -> None:
    """Shows a vertical line being removed."""
    _expect_line(main_run, "vertical")


@_in_any_run
def shows_diagonal(main_run: MainRun) -> None:
    """Shows a diagonal line being removed."""
    _expect_line(main_run, "diagonal")


def _expect_line(main_run: MainRun, kind: str) -> None:
    if not kind_counts(main_run.rules, kind):
        return _expect_a_run_to_stay(main_run, kind)
    rounds = (each for turn in main_run.shown for each in turn.rounds)
    if not any(direction.startswith(kind) for each in rounds for direction in each.directions):
        message = f"No {kind} line is removed and printed in main(). Add pieces that make one."
        raise not_shown(main_run, message, f"no {kind} line is shown")


def _expect_a_run_to_stay(main_run: MainRun, kind: str) -> None:
    length = main_run.rules.line_length
    directions = [each for each in CLASSIC.steps if each.startswith(kind)]
    if_it_counted = Rules(line_length=length, directions=directions)
    ends = (turn for turn in main_run.shown if turn.last_rows == turn.moments[-1].rows)
    boards = (turn.last_rows for turn in ends if turn.moments[-1].line is not None)
    if not any(
        matches_on(if_it_counted, rows) and not matches_on(main_run.rules, rows) for rows in boards
    ):
        raise not_shown(
            main_run,
            f"A {kind} run is not a line in this lab, and main() should show that. Add pieces "
            f"that make a {kind} run of {in_words(length)} equal blocks, and print the board with "
            "the run still on it.",
            f"no {kind} run is shown",
        )


@_in_any_run
def shows_chain(main_run: MainRun) -> None:
    """Shows a line that is formed by falling blocks."""
    if not any(each.took_every_line for turn in main_run.shown for each in turn.rounds[:-1]):
        start = "No piece in main() leads to a second round. Add one"
        if not can_chain(main_run.rules):
            start = "main() shows no second round. Put a board into a manager's grid"
        raise not_shown(
            main_run,
            f"{start} whose line, once removed, lets other blocks fall into a new line, and "
            "remove that too.",
            "no chain reaction is shown",
        )


@_in_any_run
def returns_to_first(main_run: MainRun) -> None:
    """Goes back to the first manager after the second."""
    visits = [manager for manager, _ in groupby(t.manager for t in main_run.shown if t.is_a_drop)]
    if len(set(visits)) == len(visits):
        raise not_shown(
            main_run,
            "After using a second manager, main() should add a piece to the first one again and "
            "print it, to show that its board is still there.",
            "no return to the first manager",
        )


def same_every_run(student: Examinee) -> None:
    """Runs without an error, and plays the same pieces every time."""
    main_run = _main_runs(student)[0]
    if main_run.ending and main_run.ending.feedback.mistake not in _HARMLESS_ENDINGS:
        raise main_run.ending
    # Any other method that main gets along with does the demonstration no harm.
    if (fault := main_run.fault) and (fault["method"] in _PLAYING or not main_run.managers):
        raise _method_fault(fault)
    expect_a_demonstration(main_run)
    if not _is_repeatable(student, main_run):
        raise wrong(
            "main() played differently on a second run. Give each manager a seed, and also any "
            "other random generator that main() uses.",
            "main is not repeatable",
            reproduce="main()\nmain()",
        )


def _is_repeatable(student: Examinee, main_run: MainRun) -> bool:
    # The first run ended, so spare lines change nothing but give this one the head start.
    again, _ = run_main(student, "main again", main_run.options._replace(has_spare_lines=True))
    return _moves(main_run.recorded) == _moves(again)


def _method_fault(fault: dict[str, Any]) -> Failure:
    panels = [board_panel("before", fault["before"])] if fault["before"] else []
    if fault["after"] is None:
        what = "raised an error on this board"
    elif fault["after"] == fault["right"]:
        what = "did not give the right answer for this board"
    else:
        what = "left the wrong board"
        panels += compare_boards(fault["right"], fault["after"]) if fault["after"] else []
    return wrong(f"While main() ran, {fault['method']} {what}.", None, panels)


def _moves(run: Any) -> list[object]:
    return [(state["manager"], state["rows"]) for state in run["states"]]
