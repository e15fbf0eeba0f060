"""The parts of the testing lab: a check for each wrong manager, and what its failure says."""

import re
import textwrap

from concentration_columns.authoring.definition import Check, LabDefinition, Part
from concentration_columns.labs.columns_tests.trial import (
    ALL_MISTAKES,
    MOST_CALLS,
    MOST_TESTS,
    Mistake,
    Rejection,
    Trial,
)
from concentration_columns.labs.columns_tests.wrong import MISTAKES
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import Failure, Feedback, not_started, wrong
from concentration_columns.support.words import counted, listed

_MOST_SHOWN = 3
_NOT_COUNTED = "a test does not count"
# Not test_lab.py, an instructor's tests of submission.BlockManager, or the student's own manager.
_HOLDS_TESTS = (
    r"(?s)\A(?=.*def test)(?!.*class BlockManager\b)"
    r".*((import|from) block_manager\b|(?<!\.)BlockManager\()"
)
_FREEDOMS = {
    "random_piece": "A piece may be a str, a list or a tuple, and a seed may give any pieces.",
    "text": "The text may end in a newline.",
    "add_piece": "add_piece may raise ValueError or IndexError, with any message.",
    "find_matches": "find_matches may return a set, a list or a tuple, in any order.",
}
_OF_A_CHANGE = (
    "add_piece and remove_and_drop may return anything, and a change may put new lists into grid."
)


def _trial(student: Examinee) -> Trial:
    return student.once("trial", lambda: Trial(student))


def _so_far(trial: Trial) -> str:
    return f"Your tests caught {len(trial.caught)} of {len(ALL_MISTAKES)} wrong managers."


def right_managers(student: Examinee) -> None:
    """Every test passes on the right managers."""
    trial = _trial(student)
    first, rejected = trial.first, list(trial.rejected.values())
    notes = [*first.notes, *map(_why_rejected, rejected[:_MOST_SHOWN])]
    if others := [each.outcome.name for each in rejected[_MOST_SHOWN:]]:
        notes.append(f"These do not count either: {listed(others)}.")
    if first.found > MOST_TESTS:
        notes.append(f"There are {first.found:,} tests. Only the first {MOST_TESTS} are run.")
    if notes:
        which = counted(len(rejected), "test") if rejected else "Some of your code"
        message = f"{_so_far(trial)} {which} did not count, which costs you nothing else."
        details = "\n\n".join(map(_wrapped, notes))
        # The student may have that module at home, so `grade` asks a person.
        missing = first.missing_module
        raise Failure(Feedback(message, _NOT_COUNTED, details=details, missing_module=missing))
    if not trial.tests:
        raise not_started("No test is written yet. The name of a test starts with test_.")
    if not any(outcome.calls for outcome in (first.outside, *trial.tests.values())):
        raise wrong(
            "No test uses the BlockManager that is checked. Begin with `from block_manager import "
            "BlockManager`, and do not define that class yourself.",
            "no test makes a manager",
        )


def _why_rejected(rejection: Rejection) -> str:
    outcome, run = rejection
    if outcome.ending == "skipped":
        why = "is skipped."
    elif outcome.ending == "stopped":
        why = "was stopped."
    elif outcome.ending == "too many calls":
        why = f"was stopped, since a test may make only {MOST_CALLS:,} calls of its managers."
    elif run < 0:
        why = "passed at first, but failed on a right manager when it was run again, alone."
        why += " It must not depend on chance or on another test."
    elif run == 0:
        why = "fails on a right manager, so the mistake is in the test."
    else:
        freedoms = [words for method, words in _FREEDOMS.items() if method in outcome.methods]
        freedoms += [_OF_A_CHANGE] * bool(
            outcome.methods & {"add_piece", "remove_and_drop", "cascade"}
        )
        why = "passes on one right manager but fails on another. It depends on chance or expects"
        why += " ".join([" more than the handout promises.", *freedoms])
    return f"{outcome.name} {why}\n{outcome.details}".strip()


def _wrapped(note: str) -> str:
    words, _, lines = note.partition("\n")
    return f"{textwrap.fill(words, 72)}\n{textwrap.indent(lines, '  ')}".strip()


def _catching(mistake: Mistake, method: str) -> Check:
    position = str(mistake.__doc__)

    def check(student: Examinee) -> None:
        trial = _trial(student)
        if mistake in trial.caught:
            return
        outcomes = (trial.first.outside, *trial.tests.values())
        if not any(method in outcome.methods for outcome in outcomes):
            raise not_started(f"{_so_far(trial)} No test has tried {position}.")
        what, why = _why_missed(trial, mistake, position)
        raise wrong(f"{_so_far(trial)} {why}", what)

    check.__name__ = re.sub(r"\B(?=[A-Z])", "_", mistake.__name__).lower()
    check.__doc__ = f"Tests {position}."
    return check


def _why_missed(trial: Trial, mistake: Mistake, position: str) -> tuple[str, str]:
    """The name of what is lacking, and words for it."""
    reaching = trial.reaching(mistake)
    if key := trial.by_accident.get(mistake):
        return "a test checks nothing", (
            f"{trial.tests[key].name} crashes on this one, but it checks no result, so that does "
            "not count. Use assert to say what should have happened."
        )
    if trial.by_luck.get(mistake) in trial.tests.keys() - trial.rejected.keys():
        name = trial.tests[trial.by_luck[mistake]].name
        return "a test catches a mistake only by chance", (
            f"{name} caught this one only some of the time. It must always try {position}, "
            "and notice a wrong result."
        )
    if reaching:
        names = listed((trial.tests[key].name for key in reaching), _MOST_SHOWN)
        return "a wrong result is not noticed", (
            f"You have tried {position}, in {names}. But no test noticed the wrong result there. "
            "Check all that the handout promises, about the answer and about the board."
        )
    rejected = [each.name for each in trial.tests.values() if mistake in each.reached]
    if rejected:
        names = listed(rejected, _MOST_SHOWN)
        return _NOT_COUNTED, f"You have tried {position} only in {names}, which did not count."
    return f"untested: {position}", f"No test has tried {position}."


def _part(*methods: str) -> Part:
    checks = (_catching(mistake, method) for method in methods for mistake in MISTAKES[method])
    return Part("", tuple(checks))


LAB = LabDefinition(
    "columns-tests",
    {
        "valid_tests": Part("", (right_managers,)),
        "board_tests": _part("new", "text"),
        **{
            f"{method}_tests": _part(method) for method in MISTAKES if method not in ("new", "text")
        },
    },
    forbids=("BlockManager", "ColumnsView", "ColumnsGame"),
    whole_file=_HOLDS_TESTS,
)
