"""Evidence about what a call returned, or left in an attribute."""

from concentration_columns.grading.hints.evidence.history import Finding, History
from concentration_columns.student_code.recording.recorder import plain_name
from concentration_columns.student_code.recording.run import Moment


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
    """The line that set the result to or the test that ended a search with it."""
    at = len(history.moments) - 1
    moment, guards = history.moments[at], history.guards(at)
    if not moment.result or moment.call or not (moment.sources or guards):
        return None
    if finding := history.wrap_behind(at):
        return finding
    if guards and history.is_test(guards[0]) and "for" in map(history.kind, guards):
        return history.decision(guards[0], f"So line {history.line(at)} returned {moment.result}.")
    return history.did(_origin(history, at), f"set the result to `{moment.result}`")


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
