"""Evidence about what a call returned, or left in an attribute."""

from concentration_columns.grading.hints.evidence.history import Finding, History
from concentration_columns.student_code.feedback import Cell, Panel
from concentration_columns.student_code.recording.recorder import plain_name
from concentration_columns.student_code.recording.run import Moment
from concentration_columns.support.words import listed


def wrong_cells(history: History, expected: Panel, yours: Panel) -> Finding | None:
    """For a result that is a collection of cells, which the panels mark."""
    right, found = set(expected.marked), set(yours.marked)
    result = {cell for at in _returns(history) for cell in history.moments[at].gained}
    if not found <= result or (result - found) & right:
        return None
    if extra := result - right:
        return _extra_cell(history, min(extra))
    return _missed_cells(history, right, right - found) if right - found else None


def wrong_attribute(history: History, name: str) -> Finding | None:
    def named(moment: Moment) -> list[str]:
        return [each for each in moment.changed if plain_name(each) == f"self.{plain_name(name)}"]

    if setters := history.where(named):
        moment = history.moments[setters[-1]]
        own = named(moment)[0]
        return history.did(setters[-1], f"was the last to set {own}, to {moment.variables[own]}")
    if history.kind(history.own[-1]) in ("for", "while"):
        return None
    return Finding(history.own[-1], f"The call ended after this line. No line had set self.{name}.")


def wrong_value(history: History) -> Finding | None:
    """The line that gave the result its value, or the test that ended a search with it."""
    at = len(history.moments) - 1
    moment, guards = history.moments[at], history.guards(at)
    if not moment.result or moment.call or not (moment.sources or guards):
        return None
    if finding := history.wrap_behind(at):
        return finding
    if guards and history.is_test(guards[0]) and "for" in map(history.kind, guards):
        return history.decision(guards[0], f"So line {history.line(at)} returned {moment.result}.")
    return history.did(_origin(history, at), f"gave the result its value, `{moment.result}`")


def _returns(history: History) -> list[int]:
    return history.where(lambda moment: moment.result and moment.call == history.moments[0].call)


def _origin(history: History, at: int) -> int:
    """Goes back through lines that only pass the value on."""
    value = history.moments[at].result
    for each in history.moments[at].sources:
        moment = history.moments[each]
        if each in history.own and history.kind(each) not in ("def", "for"):
            if moment.result == value:
                return _origin(history, each)
            if any(moment.variables[name] == value for name in moment.changed):
                return each
    return at


def _extra_cell(history: History, cell: Cell) -> Finding | None:
    """The test that let it in or, if none looked at it, the line that made up the pair."""
    causes = history.causes(_returns(history)[-1])
    adders = [each for each in causes if cell in history.moments[each].gained]
    if not adders:
        return None
    tested = [(at, t) for at in adders for t in history.guards(at)[:1] if history.is_test(t)]
    # A test of the pair itself, as against repeats, has no say in what is a line.
    tested = [(at, t) for at, t in tested if cell not in history.moments[t].named]
    at, test = max(
        tested, key=lambda pair: len(history.behind[pair[1]]), default=(adders[-1], None)
    )
    if finding := history.wrap_behind(at):
        return finding
    if test is not None and cell in history.behind[test]:
        # Cells may be marked on a board first, and collected afterwards.
        marks = history.where(lambda m: cell in m.written or cell in m.written_in_a_copy)
        then = f"Then line {history.line(at)} added {cell} to the cells that were found."
        if marks := [each for each in marks if each < test]:
            return history.wrap_behind(marks[-1]) or history.did(marks[-1], f"marked {cell}", then)
        return history.decision(test, then)
    return history.did(adders[-1], f"gave the cell {cell}", "That cell is in your result.")


def _missed_cells(history: History, right: set[Cell], missed: set[Cell]) -> Finding | None:
    cell = min(missed)
    tests = [at for at in history.own if history.is_test(at) and cell in history.behind[at]]
    if finding := _lost(history, cell):
        return finding
    together = [at for at in tests if (right - {cell}) & history.behind[at]]
    for at in history.where(lambda m: right & {*m.written, *m.written_in_a_copy}):
        changed = right & {*history.moments[at].written, *history.moments[at].written_in_a_copy}
        if later := [each for each in together if each > at and changed & history.looked_at[each]]:
            read = f"Line {history.line(later[0])} read it afterwards, and {cell} was not found."
            return history.did(at, f"changed {min(changed)} during the search", read)

    def fit(at: int) -> tuple[int, int, int]:
        return len(history.behind[at] & right), -len(history.behind[at] - right), at

    looked = f"Your code had looked at {{}}, but the result does not have {cell}."
    added = [
        at
        for at in history.own
        if history.moments[at].grew and right & {*history.moments[at].gained}
    ]
    # All the tests passed, and then only a part of the line was kept.
    kept = {each for at in added for each in history.moments[at].gained}
    tested = (at for at in added if any(cell in history.looked_at[t] for t in history.guards(at)))
    whole = [] if cell in kept else list(tested)
    # A test that failed on a cell outside the line was right to fail.
    refusals = [at for at in together if history.turns_away(at) and history.looked_at[at] <= right]
    if (whole or (added and together and not refusals)) and right - missed:
        at = (whole or added)[-1]
        cells = listed(sorted(right & {*history.moments[at].gained}))
        lacks = f"The result does not have {cell}."
        for loop in history.guards(at)[:1]:
            if history.kind(loop) == "for":
                return Finding(loop, f"This loop ended after it had added {cells}. {lacks}")
        return history.did(at, f"added {cells}", lacks)
    if together:
        at = max(refusals or together, key=fit)
        return history.decision(at, looked.format(listed(sorted(history.behind[at] & right))))
    return _never_compared(history, right, cell, tests)


def _lost(history: History, cell: Cell) -> Finding | None:
    """It was in a variable that was later returned."""
    returns = (moment for moment in history.moments if moment.result)
    returned = {(m.call, name) for m in returns for name in history.run.statement(m).uses}
    for at in history.where(lambda moment: cell in moment.lost and len(moment.changed) == 1):
        moment = history.moments[at]
        if (moment.call, name := moment.changed[0]) in returned:
            return Finding(at, f"Before this line, `{name}` held {cell}. After it, it did not.")
    return None


def _never_compared(
    history: History, right: set[Cell], cell: Cell, tests: list[int]
) -> Finding | None:
    """What kept the search from the cell, or else what it did compare."""
    if not (mates := sorted(right - {cell})):
        return None
    fact = f"No test compared {cell} with {' or '.join(map(str, mates[:3]))}."
    for at in history.where(lambda moment: moment.failed):
        if right & history.behind[at] and (part := history.moments[at].failed):
            error = history.moments[at].error.partition(":")[0]
            return history.did(at, f"raised {error} in `{part.text}`", f"That was caught. {fact}")
    end = _returns(history)[-1]
    if "for" in map(history.kind, history.guards(end)):
        return Finding(end, f"This line ended the search before its loop had finished. {fact}")
    compared = [at for at in tests if len(history.looked_at[at]) > 1]
    if not compared:
        jumps = [at for at in history.own if history.kind(at) == "jump"]
        if breaks := [at for at in jumps if "break" in history.run.text(history.moments[at])]:
            return Finding(breaks[0], f"This line left the loop. {fact}")
        if any(history.looked_at):
            return None
        # Nothing was read at all.
        for at in history.own:
            if history.turns_away(at):
                return history.decision(at, fact)
            if history.kind(at) == "for" and history.moments[at].outcome is False:
                return Finding(at, f"This loop ended before any cell was read. {fact}")
        return None
    others = {each for at in compared for each in history.looked_at[at]} - {cell}
    fact += f" It was compared only with {listed(sorted(others))}."
    step = mates[0][0] - cell[0], mates[0][1] - cell[1]
    for at in filter(history.is_test, reversed(history.own)):
        if any(
            (r + step[0], c + step[1]) in history.looked_at[at] for r, c in history.looked_at[at]
        ):
            # The direction is there, so what matters is where it starts.
            loops = [each for each in history.guards(at) if history.kind(each) == "for"]
            call = history.moments[at].call
            if loops or call:
                elsewhere = f"Line {history.line(at)} compared other cells in that direction."
                return Finding(
                    loops[-1] if loops else call - 1, f"{fact} {elsewhere} This line chose where."
                )
    for at in history.guards(compared[-1]):
        moment = history.moments[at]
        if (
            history.kind(at) == "for"
            and len(moment.changed) == 2
            and not history.behind[at] - {cell}
        ):
            return Finding(at, f"This loop chose what to compare. {fact}")
    return Finding(end, f"The search ended here. {fact}")
