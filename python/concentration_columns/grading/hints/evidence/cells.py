"""Evidence about a search whose result is a collection of cells, which the panels mark."""

from concentration_columns.grading.hints.evidence.history import Finding, History
from concentration_columns.student_code.feedback import Cell, Panel
from concentration_columns.support.words import listed


def wrong_cells(history: History, expected: Panel, yours: Panel) -> Finding | None:
    right, found = set(expected.marked), set(yours.marked)
    result = {cell for at in _returns(history) for cell in history.moments[at].gained}
    if not found <= result or (result - found) & right:
        return None
    if extra := result - right:
        return _extra_cell(history, min(extra))
    return _missed_cells(history, right, right - found) if right - found else None


def _returns(history: History) -> list[int]:
    return history.where(lambda moment: moment.result and moment.call == history.moments[0].call)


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
    # A test of a run's length only passes on what the test of each cell has let in.
    reading = [(a, t) for a, t in tested if any(history.moments[s].read for s in _near(history, t))]
    if direct := [(a, t) for a, t in reading if cell in history.looked_at[t]]:
        at, test = max(direct, key=lambda pair: len(history.behind[pair[1]]))
    elif history.line(adders[-1]) != history.line(at):
        at, test = adders[-1], None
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


def _near(history: History, at: int) -> list[int]:
    return [at, *history.moments[at].sources]


def _missed_cells(history: History, right: set[Cell], missed: set[Cell]) -> Finding | None:
    cell, behind = min(missed), history.behind
    tests = [at for at in history.own if history.is_test(at) and cell in behind[at]]
    together = [at for at in tests if (right - {cell}) & behind[at]]
    # A test that failed on a cell outside the line was right to fail.
    refusals = [at for at in together if history.turns_away(at) and history.looked_at[at] <= right]
    finding = _lost(history, cell) or _written_over(history, right, cell, together)
    finding = finding or _written_over(history, right, cell, history.own, on_the_board=True)
    # Its tests let the cell through, so none of them is the cause.
    if not finding and together and not refusals and right - missed:
        return None
    if finding or not together:
        return finding or _never_compared(history, right, cell, tests)

    def fit(at: int) -> tuple[int, int, int]:
        return len(behind[at] & right), -len(behind[at] - right), at

    at = max(refusals or together, key=fit)
    looked = f"Your code had looked at {listed(sorted(behind[at] & right))}"
    return history.decision(at, f"{looked}, but the result does not have {cell}.")


def _lost(history: History, cell: Cell) -> Finding | None:
    """It was in a variable that was later returned."""
    returns = (moment for moment in history.moments if moment.result)
    returned = {(m.call, name) for m in returns for name in history.run.statement(m).uses}
    for at in history.where(lambda moment: cell in moment.lost and len(moment.changed) == 1):
        moment = history.moments[at]
        if (moment.call, name := moment.changed[0]) in returned:
            return Finding(at, f"Before this line, `{name}` held {cell}. After it, it did not.")
    return None


def _written_over(
    history: History, right: set[Cell], cell: Cell, tests: list[int], on_the_board: bool = False
) -> Finding | None:
    """A cell of the line was changed, on the board or on a copy, before one of these read it."""
    for at, moment in enumerate(history.moments):
        changed = right & {*moment.written, *([] if on_the_board else moment.written_in_a_copy)}
        if later := [each for each in tests if each > at and changed & history.looked_at[each]]:
            read = f"Line {history.line(later[0])} read it afterwards, and {cell} was not found."
            return history.did(at, f"changed {min(changed)} during the search", read)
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
            return history.did(at, f"raised {error} in `{part.text}`", f"It was caught. {fact}")
    end = _returns(history)[-1]
    if "for" in map(history.kind, history.guards(end)):
        return Finding(end, f"This line ended the search from inside a loop. {fact}")
    if not (compared := [at for at in tests if len(history.looked_at[at]) > 1]):
        return _never_reached(history, fact)
    others = {each for at in compared for each in history.looked_at[at]} - {cell}
    fact += f" It was compared only with {listed(sorted(others))}."
    for at in history.guards(compared[-1]):
        gives_a_pair = history.kind(at) == "for" and len(history.moments[at].changed) == 2
        # A loop over what its function was given has not chosen those cells.
        is_given = "def" in map(history.kind, history.moments[at].sources)
        if gives_a_pair and history.behind[at] <= {cell}:
            return None if is_given else Finding(at, f"This loop chose what to compare. {fact}")
    return None


def _never_reached(history: History, fact: str) -> Finding | None:
    for at in history.own:
        if history.kind(at) == "jump" and "break" in history.run.text(history.moments[at]):
            return Finding(at, f"This line left the loop. {fact}")
    for at in history.own if not any(history.looked_at) else ():
        if history.turns_away(at):
            return history.decision(at, fact)
        if history.kind(at) == "for" and history.moments[at].outcome is False:
            return Finding(at, f"This loop ended before any cell was read. {fact}")
    return None
