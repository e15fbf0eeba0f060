"""A student's code as the checks see it, wherever it runs."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, replace
from typing import Any, NamedTuple, Protocol, TypeVar, cast

from concentration_columns._engine import Rules
from concentration_columns.student_code.feedback import Failure
from concentration_columns.student_code.limits import ENDLESS_CALCULATION, Limits
from concentration_columns.student_code.seeding import Random

T = TypeVar("T")
_TIMES_THE_CPU_AT_FIRST = 4
Answer = Callable[[Any], Any]
"""Replies to a probe's `Definitions.ask`."""


def no_answer(question: object) -> None:
    return None


class Printed(NamedTuple):
    part: str
    text: str
    check: Callable[["Examinee"], None]
    """The one during which it happened."""


class Transport(Protocol):
    """The way to a Runner: in this process, or in a worker."""

    @property
    def printed(self) -> str:
        """The start of what was printed during the last probe. The probe has no say in it."""

    def begin(self, seed: str, limits: Limits, must_reload: bool = False) -> None:
        """Starts again. A worker loads the code again, if that is quick or it `must_reload`."""

    def probe(
        self, probe: Callable[..., Any], args: tuple[object, ...], answer: Answer = no_answer
    ) -> Any: ...


class Examinee:
    def __init__(
        self,
        transport: Transport,
        seed: int,
        names: Mapping[str, str] | None = None,
        explains: bool = True,
        rules: Rules | None = None,
    ) -> None:
        self.rules = rules or Rules()
        """Those that the code is to follow, in a lab that has any."""
        self.seed = seed
        self.rng = Random(seed)
        """Seeded again for each check, from the grading seed."""
        self.transport = transport
        self.explains = explains
        """False if only pass or fail matters, so that a check need not look into a failure."""
        self.first_printed = ""
        """The first text that the code has printed during this check."""
        self.printed_elsewhere: list[Printed] = []
        """For a check of the whole class: what was printed during the other parts' checks."""
        self._has_computed_without_end = False
        self._names = names or {}
        self._limits, self._stream = Limits(), ""
        self._shared: dict[str, object] = {}

    def begin(self, check: str, limits: Limits, must_reload: bool = False) -> None:
        self._limits, self.first_printed = limits, ""
        if self._allows_extra_cpu():
            self._limits = replace(limits, cpu_seconds=limits.cpu_seconds * _TIMES_THE_CPU_AT_FIRST)
        self.rng = Random(f"{self.seed} cases {check}")
        self._stream = check
        self.transport.begin(f"{self.seed} {check}", self._limits, must_reload)

    def restart(self, stream: str, has_spare_lines: bool = True) -> None:
        """Loads the code again where that is possible, and seeds all randomness by this name."""
        limits = self._limits if has_spare_lines else Limits(**asdict(self._limits))
        self._stream = stream
        self.transport.begin(f"{self.seed} {stream}", limits)

    def rewind(self) -> None:
        """Restarts with the same randomness as at the last start."""
        self.restart(self._stream)

    def run(self, probe: Callable[..., Any], *args: object, answer: Answer = no_answer) -> Any:
        """The JSON data from ``probe(definitions, *args)``. A crash or a limit raises Failure."""
        try:
            return self.transport.probe(probe, args, answer)
        except Failure as failure:
            if failure.feedback.mistake == ENDLESS_CALCULATION and self._allows_extra_cpu():
                self._has_computed_without_end = True
                seconds = self._limits.cpu_seconds / _TIMES_THE_CPU_AT_FIRST
                self._limits = replace(self._limits, cpu_seconds=seconds)
            raise
        finally:
            self.first_printed = self.first_printed or self.transport.printed

    def _allows_extra_cpu(self) -> bool:
        """Slow is not endless, so the code has more time until it has once used all of that."""
        return bool(self._limits.spare_lines) and not self._has_computed_without_end

    def once(self, key: str, work: Callable[[], T]) -> T:
        """Shares the result of `work`, or its Failure, between checks."""
        if key not in self._shared:
            try:
                self._shared[key] = work()
            except Failure as failure:
                self._shared[key] = failure
        result = self._shared[key]
        if isinstance(result, Failure):
            again = Failure(result.feedback)
            again.case = result.case
            raise again
        return cast(T, result)

    def name_of(self, definition: str) -> str:
        """What the student calls this class, for the lines they are to paste."""
        return self._names.get(definition, definition)
