"""A recorded run, with the questions that every rule asks of it."""

import re
from collections.abc import Callable, Collection
from functools import cached_property
from typing import NamedTuple

from concentration_columns.student_code.feedback import Cell
from concentration_columns.student_code.recording.recorder import plain_name
from concentration_columns.student_code.recording.run import Board, Moment, Run, with_values

_FILLED = re.compile(r"[\[{][^]}]")
"""The text of a list, a set or a dict that is not empty."""


class Finding(NamedTuple):
    moment: int
    fact: str
    """Sentences in which "this line" is that moment's."""
    is_stuck: bool = False
    """It is a loop whose test has stopped changing."""


class History:
    def __init__(self, run: Run, others: Collection[str] = ()) -> None:
        """`others` are methods with checks of their own. What they do is put down to the caller."""
        self.run = run
        self.moments = run.moments
        self._others = others

    @cached_property
    def boards(self) -> list[Board]:
        return list(self.run.boards())

    @cached_property
    def looked_at(self) -> list[frozenset[Cell]]:
        """For each moment, the cells that it read, itself or through simple variables."""
        cells: list[frozenset[Cell]] = []
        for moment in self.moments:
            held = (s for s in moment.sources if self._passes_a_simple_value(s, moment))
            cells.append(frozenset(_own_cells(moment)).union(*(cells[each] for each in held)))
        return cells

    def _passes_a_simple_value(self, at: int, user: Moment) -> bool:
        source = self.moments[at]
        return bool(source.result or source.calls or user.values.keys() & source.changed)

    @cached_property
    def behind(self) -> list[frozenset[Cell]]:
        """For each moment, the cells that were read by any of its causes."""
        cells: list[frozenset[Cell]] = []
        for moment in self.moments:
            causes = [*moment.sources, *([] if moment.guard is None else [moment.guard])]
            cells.append(frozenset(_own_cells(moment)).union(*(cells[each] for each in causes)))
        return cells

    @cached_property
    def own(self) -> list[int]:
        """The moments that are not inside one of the other methods."""
        return [at for at in range(len(self.moments)) if self.caller_of(at) is None]

    def where(self, is_it: Callable[[Moment], object]) -> list[int]:
        return [at for at, moment in enumerate(self.moments) if is_it(moment)]

    def kind(self, at: int) -> str:
        return self.run.statement(self.moments[at]).kind

    def line(self, at: int) -> int:
        return self.run.statement(self.moments[at]).line

    def is_test(self, at: int) -> bool:
        return self.kind(at) in ("if", "while") and self.moments[at].outcome is not None

    def turns_away(self, at: int) -> bool:
        """Whether it is an `if` that was false, or that led straight to a jump or a return."""
        if self.kind(at) != "if" or not self.is_test(at):
            return False
        following = self.moments[at + 1 : at + 2]
        is_left = following and self.kind(at + 1) in ("jump", "return")
        return bool(is_left) or not self.moments[at].outcome

    def guards(self, at: int) -> list[int]:
        """The tests and loops around it, from the innermost."""
        guard = self.moments[at].guard
        return [] if guard is None else [guard, *self.guards(guard)]

    def causes(self, at: int) -> list[int]:
        """It and the earlier moments that made its values or let it run, from the latest."""
        found, waiting = set(), [at]
        while waiting:
            if (each := waiting.pop()) not in found:
                found.add(each)
                moment = self.moments[each]
                waiting += [*moment.sources, *([] if moment.guard is None else [moment.guard])]
        return sorted(found, reverse=True)

    def wrap_behind(self, at: int) -> Finding | None:
        """A negative index among its causes."""
        for each in self.causes(at):
            if (part := self.moments[each].wrapped) and self.caller_of(each) is None:
                return Finding(each, f"In `{part.text}`, {part.remark}.")
        return None

    def unused_work(self) -> Finding | None:
        """A list that a line made and no other used, or a call's result that was not kept."""
        used = {self.moments[each].statement for m in self.moments for each in m.sources}
        for at in reversed(self.own):
            moment, sets = self.moments[at], self.run.statement(self.moments[at]).sets
            for name in moment.changed if moment.statement not in used else ():
                is_a_list = _FILLED.match(moment.variables[name])
                is_its_own = name in sets and "." not in name and not self._is_shared(at, name)
                if is_a_list and is_its_own and self.kind(at) == "other":
                    made = f"This line made `{name} = {moment.variables[name]}`."
                    return Finding(at, f"{made} No later line used it.")
            if moment.calls and self.kind(at) == "call" and (result := self._dropped(at)):
                return Finding(
                    at, f"{moment.calls} returned {result}, and this line did not keep it."
                )
        return None

    def _is_shared(self, at: int, name: str) -> bool:
        """An inner function may use the variable without being given it."""
        later = (self.run.statement(moment) for moment in self.moments[at:])
        own = self.run.statement(self.moments[at]).function
        return any(name in each.uses and each.function != own for each in later)

    def _dropped(self, at: int) -> str | None:
        """The list that a line's function returned, if that call is all of the line."""
        results = [m.result for m in self.moments if m.call == at + 1 and m.result]
        code = self.run.text(self.moments[at]).partition("#")[0].strip()
        is_all = re.fullmatch(rf"[\w.]*{self.moments[at].calls}\([^()]*\)", code)
        return results[-1] if is_all and results and _FILLED.match(results[-1]) else None

    def did(self, at: int, deed: str, more: str = "") -> Finding:
        """`deed` completes "This line ..."."""
        if (caller := self.caller_of(at)) is not None:
            name = self.moments[caller].calls
            return Finding(caller, f"This line's call of {name} {deed}. {more}".strip())
        values = with_values(self.moments[at].values)
        return Finding(at, f"This line {deed}{values}. {more}".strip())

    def decision(self, test: int, then: str) -> Finding:
        """How a test came out. One that only asks a helper is decided there."""
        last = self.moments[test - 1]
        asks = self.moments[test].is_resumed and last.result in ("True", "False")
        if asks and self.caller_of(test - 1) is None:
            if last.sources or last.guard is None or not self.is_test(last.guard):
                return self.did(test - 1, f"returned {last.result}", then)
            test = last.guard
        return Finding(test, f"{self.verdict(test)}. {then}")

    def verdict(self, at: int) -> str:
        """Of a test, as in "`free < 3` was False, with `free = 3`"."""
        part = self.moments[at].decider
        assert part, "every test has one"
        return f"`{part.text}` was {part.remark}{with_values(part.values)}"

    def caller_of(self, at: int) -> int | None:
        """The outermost call of another method that this moment is inside."""
        return self._callers.get(self.moments[at].call)

    @cached_property
    def _callers(self) -> dict[int, int | None]:
        callers: dict[int, int | None] = {}
        for at, moment in enumerate(self.moments):
            if moment.call not in callers and at:
                is_other = plain_name(self.run.function(moment).name) in self._others
                outer = callers.get(self.moments[at - 1].call)
                is_called = is_other and self.moments[at - 1].calls
                callers[moment.call] = at - 1 if is_called and outer is None else outer
            callers.setdefault(moment.call, None)
        return callers


def _own_cells(moment: Moment) -> list[Cell]:
    return [*moment.read, *moment.read_in_a_copy, *moment.named]
