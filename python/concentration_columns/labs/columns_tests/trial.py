"""Decides which of a student's tests count, and which wrong managers they catch.

This runs in the check, outside the student's process, and so do all the managers.
"""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from concentration_columns.labs.columns_tests.right import STYLES, Right
from concentration_columns.labs.columns_tests.wrong import MISTAKES, Senseless
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import Failure
from concentration_columns.student_code.seeding import Random

MOST_TESTS, MOST_CALLS = 200, 2000
_REPEATS = 6
"""A catch is tried so often on the wrong manager and on right ones, in a shuffled order. There
are 924 such orders, and one failure on a right manager rejects the test permanently."""
_MOST_STOPPED_TESTS = 10
_CALLS_IN_A_PROBE = 10_000

Mistake = type[Right]
ALL_MISTAKES = tuple(mistake for group in MISTAKES.values() for mistake in group)
_SHOWS_IN = {mistake: method for method, group in MISTAKES.items() for mistake in group}


@dataclass
class Outcome:
    """Of one test in one run."""

    name: str = ""
    ending: str = "passed"
    """Or "failed" (an assert did), "crashed", "skipped", "too many calls" or "stopped"."""
    details: str = ""
    calls: int = 0
    methods: set[str] = field(default_factory=set)
    reached: set[Mistake] = field(default_factory=set)
    """The wrong managers that would have given it another answer."""


class Rejection(NamedTuple):
    outcome: Outcome
    run: int
    """The number of the right manager that it failed on, or -1 if it failed only when repeated."""


class _Run:
    """The tests, or some of them, on one manager."""

    def __init__(
        self,
        manager: Mistake,
        style: int,
        luck: str,
        watched: Sequence[Mistake] = (),
        only: Sequence[str] | None = None,
        calls: int = MOST_CALLS,
    ) -> None:
        self.outcomes: dict[str, Outcome] = {}
        self.outside = Outcome()
        """What the lines outside the tests did."""
        self.found = 0
        self.notes: list[str] = []
        self.missing_module = ""
        self.running = ""
        self.now = self.outside
        self._manager, self._watched, self._style = manager, watched, STYLES[style]
        self._order = {"luck": luck, "only": only, "calls": calls, "tests": MOST_TESTS}
        self._luck = luck

    def start(self) -> dict[str, Any]:
        """After a test was stopped, this goes on with the others."""
        kinds: list[Mistake] = [Right, self._manager, *self._watched]
        self._managers = {kind: kind(self._style, self._luck) for kind in kinds}
        self.running, self.now = "", self.outside
        return {**self._order, "done": list(self.outcomes)}

    def begin(self, key: str, name: str) -> None:
        self.running, self.now = key, Outcome(name)

    def end(self, ending: str, details: str) -> None:
        self.now.ending, self.now.details = ending, details
        self.outcomes[self.running] = self.now
        self.running, self.now = "", self.outside

    def is_failed_by(self, key: str) -> bool:
        return key in self.outcomes and self.outcomes[key].ending not in ("passed", "skipped")

    def answer(self, call: list[Any]) -> dict[str, Any]:
        """Every watched manager does the work, so the time does not tell which one answers."""
        method = call[0]
        self.now.calls += 1
        self.now.methods.add(method)
        answers = {
            kind: manager.answer(call)
            for kind, manager in self._managers.items()
            if method == "new" or _SHOWS_IN.get(kind, method) == method
        }
        right = answers[Right]
        self.now.reached.update(kind for kind, answer in answers.items() if answer != right)
        answer = answers.get(self._manager, right)
        return right if "misuse" in right or "misuse" in answer else answer


class Trial:
    def __init__(self, student: Examinee) -> None:
        self.tests: dict[str, Outcome] = {}
        """On the first right manager."""
        self.rejected: dict[str, Rejection] = {}
        self.caught: dict[Mistake, str] = {}
        self.by_luck: dict[Mistake, str] = {}
        """A test that failed on this manager only sometimes."""
        self.by_accident: dict[Mistake, str] = {}
        """A test that crashed on this manager, but that looks at no answer."""
        self._student = student
        self._runs = self._plan()
        self._run: _Run | None = next(self._runs)
        self._calls = 0
        self._carry_out()

    def reaching(self, mistake: Mistake) -> list[str]:
        """The tests that count and that try its kind of position, the shortest first."""
        keys = (key for key in self._counting() if mistake in self.tests[key].reached)
        return sorted(keys, key=lambda key: self.tests[key].calls)

    def _counting(self) -> list[str]:
        return [key for key in self.tests if key not in self.rejected]

    def _plan(self) -> Generator[_Run, None, None]:
        # First, so that a test which remembers its first answers has remembered wrong ones.
        yield (senseless := _Run(Senseless, 0, f"{self._student.seed} senseless"))
        self._look_at_answers = {k for k, o in senseless.outcomes.items() if o.ending != "passed"}
        yield (first := _Run(Right, 0, f"{self._student.seed} 0", ALL_MISTAKES))
        self.first, self.tests = first, first.outcomes
        self._reject_failures(first, 0)
        for style in range(1, len(STYLES)):
            yield (run := _Run(Right, style, f"{self._student.seed} {style}", (), self._counting()))
            self._reject_failures(run, style)
        tried: set[Mistake] = set()
        # A test that is rejected late also loses what it had caught.
        while waiting := [each for each in ALL_MISTAKES if each not in tried]:
            yield from self._hunt(waiting[0])
            lost = {each for each, key in self.caught.items() if key in self.rejected}
            self.caught = {each: key for each, key in self.caught.items() if each not in lost}
            tried = (tried | {waiting[0]}) - lost

    def _reject_failures(self, run: _Run, number: int) -> None:
        for key, outcome in run.outcomes.items():
            if outcome.ending != "passed":
                self.rejected[key] = Rejection(outcome, number)

    def _hunt(self, mistake: Mistake) -> Generator[_Run, None, None]:
        likely = self.reaching(mistake)
        # A test may look at what a shared fixture, or a line outside the tests, has done.
        is_reached = any(mistake in o.reached for o in (self.first.outside, *self.tests.values()))
        others = [key for key in self._counting() if key not in likely] if is_reached else []
        for keys in filter(None, (likely[:1], likely[1:], others)):
            luck = f"{self._student.seed} 0"
            yield (run := _Run(mistake, 0, luck, (), keys, self._calls_for(keys)))
            for key in keys:
                if not run.is_failed_by(key):
                    continue
                is_a_check = run.outcomes[key].ending == "failed" or key in self._look_at_answers
                if is_a_check and (yield from self._repeat(key, mistake)):
                    self.caught[mistake] = key
                    return
                # It may have crashed because it needs another test, which repeating it shows.
                is_first = not is_a_check and mistake not in self.by_accident
                if is_first and (yield from self._repeat(key, mistake)):
                    self.by_accident[mistake] = key

    def _repeat(self, key: str, mistake: Mistake) -> Generator[_Run, None, bool]:
        """Whether the test, alone, always fails on this manager and never on a right one."""
        rng = Random(f"{self._student.seed} {mistake.__name__} {key}")
        turns = [(kind, at % len(STYLES)) for kind in (Right, mistake) for at in range(_REPEATS)]
        rng.shuffle(turns)
        for kind, style in turns:
            luck = str(rng.random())
            yield (run := _Run(kind, style, luck, [mistake], [key], self._calls_for([key])))
            if kind is Right:
                self._reject_failures(run, -1)
                if key in self.rejected:
                    return False
            elif not run.is_failed_by(key):
                self.by_luck[mistake] = key
                return False
        return True

    def _calls_for(self, keys: Sequence[str]) -> int:
        """A wrong answer can make a test's loop endless, which need not be waited for."""
        needed = max(
            each.calls for each in (self.first.outside, *map(self.tests.__getitem__, keys))
        )
        return min(MOST_CALLS, 5 * needed + 100)

    def _carry_out(self) -> None:
        # Here, since pytest is slow to import, and cc.check opens every lab.
        from concentration_columns.labs.columns_tests.running import run_tests

        stopped: set[str] = set()
        while run := self._run:
            try:
                self._calls = 0
                self._student.run(run_tests, answer=self._answer)
            except Failure as failure:
                run, feedback = self._run or run, failure.feedback
                stopped.add(run.running)
                is_the_tests = run.running and feedback.cause in ("wrong", "crash", "limit")
                if not is_the_tests or len(stopped) > _MOST_STOPPED_TESTS:
                    raise
                run.end("stopped", f"{feedback.details}\n{feedback.message}".strip())
            if self._run:
                self._student.restart("tests", has_spare_lines=not stopped)

    def _answer(self, question: list[Any]) -> Any:
        (kind, *args), run = question, self._run
        if kind == "next":
            # The limits on time are for one probe, and long tests are no reason to reach them.
            return run.start() if run and self._calls < _CALLS_IN_A_PROBE else None
        assert run, "the probe was given one"
        if kind == "begin":
            run.begin(*args)
        elif kind == "end":
            run.end(*args)
        elif kind == "finished":
            run.found, run.notes, run.missing_module = args
            self._run = next(self._runs, None)
        else:
            self._calls += 1
            return run.answer(question)
        return None
