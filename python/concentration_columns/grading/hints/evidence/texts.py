"""Evidence about text that was printed or returned."""

import re
from collections.abc import Iterator

from concentration_columns.grading.hints.evidence.history import Finding, History
from concentration_columns.student_code.feedback import Panel
from concentration_columns.support.words import shortened

_TEXT_OR_NUMBER = re.compile(r"""'[^']*'|"[^"]*"|^-?\d+$""")
_WORD = re.compile(r"·*[^·↵]+")


def wrong_text(history: History, expected: Panel, yours: Panel) -> Finding | None:
    """The line that made the first wrong word, or the wrong spaces before it."""
    if not yours.marked:
        return None
    row, col = min(yours.marked)
    word, right = (_word_at(panel, row, col) for panel in (yours, expected))
    at = _printer_of(history, row, col)
    if at is None:
        if not history.moments[-1].result:
            return None
        at = len(history.moments) - 1
    if not word.strip():
        if not (right.strip() and (printed := history.moments[at].printed)):
            return None
        missing = f"The expected text has {right.strip()!r} where yours has nothing."
        return history.did(at, f"printed {shortened(printed, 40)!r}", missing)
    word = word if word.strip() == right.strip() else word.strip()
    at = maker_of(history, at, word)
    return history.did(at, f"gave {word!r}", "That is the first text that differs.")


def maker_of(history: History, at: int, text: str, in_lists: bool = True) -> int:
    """Follows the text back from this moment, through the variables and results that held it."""
    whole = re.compile(rf"(?<![\w.]){re.escape(text)}(?!\w)" if text[0] != " " else re.escape(text))

    def holds(each: int) -> bool:
        moment = history.moments[each]
        made = [moment.result or "", *(moment.variables[name] for name in moment.changed)]
        if not in_lists:
            made = [value for value in made if value in (repr(text), f"Tile({text!r})")]
        # A number that was set before the loop is the same only by chance.
        if moment.guard is None and history.moments[at].guard is not None:
            made = [value for value in made if not value.isdigit()]
        texts = (text for value in made for text in _TEXT_OR_NUMBER.findall(value))
        is_made = history.kind(each) not in ("for", "def") and not passes_it_on(each)
        return is_made and any(map(whole.search, texts))

    def passes_it_on(each: int) -> bool:
        """True in a helper that was given the text, and in a line that only stores an argument."""
        moment = history.moments[each]
        arguments = history.moments[moment.call].variables.values()
        if any(moment.variables[name] in arguments for name in moment.changed):
            return True
        return bool(moment.call) and (was_given(each) or each == moment.call + 1)

    def was_given(each: int) -> bool:
        arguments = history.moments[history.moments[each].call].variables.values()
        return text.strip() in (value.strip("'") for value in arguments)

    def sources(of: int) -> Iterator[int]:
        """A loop only hands on the items of what it goes through."""
        for each in history.moments[of].sources:
            yield from sources(each) if history.kind(each) == "for" else [each]

    while earlier := list(filter(holds, sources(at))):
        at = max(earlier)
    if (call := history.moments[at].call) and was_given(at):
        return maker_of(history, call - 1, text, in_lists)
    return at


def _word_at(panel: Panel, row: int, col: int) -> str:
    line = "".join(panel.rows[row]) if row < len(panel.rows) else ""
    words = (found[0] for found in _WORD.finditer(line) if found.end() > col)
    return next(words, "").replace("·", " ")


def _printer_of(history: History, row: int, col: int) -> int | None:
    text, printers = "", history.where(lambda moment: moment.printed)
    for at in printers:
        text += history.moments[at].printed
        if (text.count("\n"), len(text.rpartition("\n")[2])) > (row, col):
            return at
    return printers[-1] if printers else None
