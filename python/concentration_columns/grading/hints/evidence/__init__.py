"""Finds the moment of a recorded run that explains a failure. A rule states only what it saw."""

from concentration_columns.grading.hints.evidence import (
    boards,
    cells,
    deals,
    endings,
    results,
    texts,
)
from concentration_columns.grading.hints.evidence.history import Finding, History
from concentration_columns.grading.recorded_case import RecordedCase


def finding_in(case: RecordedCase) -> Finding | None:
    try:
        return _by_the_rules(case)
    except (LookupError, ValueError, RecursionError):
        # A run that no rule foresaw must cost the student a hint, and not their report.
        return None


def _by_the_rules(case: RecordedCase) -> Finding | None:
    history, feedback = History(case.run, case.others), case.feedback
    if not feedback:
        return None
    if feedback.cause == "crash":
        return endings.crash(history)
    if feedback.cause == "limit":
        return endings.endless_loop(history)
    if feedback.cause != "wrong" or case.run.is_cut:
        return None
    panels = {panel.title: panel for panel in feedback.panels}
    expected, yours = panels.get("expected"), panels.get("yours")
    if expected and yours:
        if yours.is_text:
            return texts.wrong_text(history, expected, yours)
        if expected.rows == yours.rows:
            return cells.wrong_cells(history, expected, yours)
        return boards.wrong_board(history, expected, yours)
    if len(panels) == 1 and (finding := deals.marked_board(history, feedback.panels[0])):
        return finding
    if case.attribute:
        return results.wrong_attribute(history, case.attribute)
    if case.is_unreadable:
        has_a_result = history.moments[-1].result not in (None, "None")
        return results.wrong_value(history) if has_a_result else deals.wrong_form(history)
    return (history.unused_work() or results.wrong_value(history)) if case.is_small else None
