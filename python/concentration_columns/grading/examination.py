"""Gives checks their view of a student's code, over a channel to wherever it runs."""

import builtins
import random
from collections.abc import Callable, Mapping
from typing import Any, Protocol, TypeVar, cast

from concentration_columns.grading.host import Reply
from concentration_columns.grading.limits import Limits
from concentration_columns.labs.feedback import Failure, Feedback

T = TypeVar("T")


class Channel(Protocol):
    def begin(self, seed: str, limits: Limits) -> None:
        """Starts afresh for a new check."""

    def probe(self, probe: Callable[..., Any], args: tuple[object, ...]) -> Reply: ...


class Examination:
    """The `Examinee` that checks are given."""

    def __init__(self, channel: Channel, seed: int, names: Mapping[str, str] | None = None) -> None:
        self.seed = seed
        self.rng = random.Random(seed)
        self._channel = channel
        self._names = names or {}
        self._limits = Limits()
        self._shared: dict[str, object] = {}

    def begin(self, check: str, limits: Limits) -> None:
        self._limits = limits
        self.rng = random.Random(f"{self.seed} cases {check}")
        self.restart(check)

    def restart(self, stream: str) -> None:
        self._channel.begin(f"{self.seed} {stream}", self._limits)

    def run(self, probe: Callable[..., Any], *args: object) -> Any:
        reply = self._channel.probe(probe, args)
        if "failure" in reply:
            raise failure_as(Feedback.from_dict(reply["failure"]), reply.get("raised", []))
        return reply["value"]

    def once(self, key: str, work: Callable[[], T]) -> T:
        if key not in self._shared:
            try:
                self._shared[key] = work()
            except Failure as failure:
                self._shared[key] = failure
        result = self._shared[key]
        if isinstance(result, Failure):
            raise Failure(result.feedback)
        return cast(T, result)

    def name_of(self, definition: str) -> str:
        return self._names.get(definition, definition)


def failure_as(feedback: Feedback, raised: list[str]) -> Failure:
    """A Failure that is also the student's built-in exception, so ``pytest.raises`` works."""
    for name in raised:
        base = getattr(builtins, name, None)
        if isinstance(base, type) and issubclass(base, Exception) and "Group" not in name:
            failure: Failure = type(name, (Failure, base), {})(feedback)
            return failure
    return Failure(feedback)
