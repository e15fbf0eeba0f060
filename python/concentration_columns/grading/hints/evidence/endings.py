"""Evidence about a call that crashed, or that did not end."""

import re

from concentration_columns.grading.hints.evidence.history import Finding, History
from concentration_columns.student_code.recording.run import with_values
from concentration_columns.support.words import listed, shortened

_FEWEST_PASSES = 10


def crash(history: History) -> Finding | None:
    """The part of the line that failed, or the test that led to a `raise`."""
    raised = history.where(lambda moment: moment.error)
    if not (raised and history.run.has_raised) or history.run.is_cut:
        return None
    at = raised[-1]
    moment = history.moments[at]
    if history.kind(at) == "raise" and not moment.failed:
        tests = [each for each in history.guards(at) if history.is_test(each)]
        if not tests:
            return None
        return history.decision(tests[0], f"That led to the `raise` on line {history.line(at)}.")
    if not (part := moment.failed):
        return history.did(at, "failed") if with_values(moment.values) else None
    words = re.findall(r"self\.\w+|\w+", part.text)
    lists = {name: text for name, text in moment.variables.items() if name in words}
    facts = f"{with_values(part.values or lists)}. {part.remark}".strip()
    return Finding(at, f"`{part.text}` failed{facts}")


def endless_loop(history: History) -> Finding | None:
    """The innermost loop that was still running, and had been for most of the recording."""
    moments = history.moments
    running: dict[tuple[int, int], list[int]] = {}
    for at, moment in enumerate(moments):
        if history.kind(at) in ("while", "for") and moment.outcome is not None:
            passes = running.setdefault((moment.call, moment.statement), [])
            # Its guard is another if an outer loop has started it again, as after a `break`.
            if not moment.outcome or (passes and moments[passes[0]].guard != moment.guard):
                passes.clear()
            passes += [at] * moment.outcome
    long = [each for each in running.values() if len(each) >= _FEWEST_PASSES]
    loops = [each for each in long if each[-1] - each[0] > (len(moments) - each[0]) * 0.8]
    if not (loops and history.run.is_cut):
        return None
    passes = max(loops, key=lambda each: each[-1] - each[0])
    later = passes[len(passes) // 2 :]
    fact = f"This loop was still running after {len(passes):,} iterations."
    seen = [moments[at].variables | moments[at].values for at in later]
    names = [name for name in history.run.statement(moments[later[0]]).uses if name in seen[0]]
    stuck = [name for name in names if all(each.get(name) == seen[0][name] for each in seen)]
    if history.kind(later[0]) == "while" and stuck:
        values = listed((f"`{name} = {shortened(seen[0][name], 40)}`" for name in stuck), 7)
        fact += f" In the last {len(later):,}, its test always had {values}."
        is_stuck = stuck == names and not any(moments[at].read for at in later)
        return Finding(later[0], fact, is_stuck)
    if history.boards[later[0]] and all(
        moments[at].board is None for at in range(later[0], later[-1])
    ):
        fact += f" In the last {len(later):,}, the board did not change."
    return Finding(later[0], fact)
