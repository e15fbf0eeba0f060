"""Keeps a student's code from handing the lab's work to the package's own classes."""

from sys import _getframe
from typing import Any, NamedTuple

from concentration_columns.student_code.console import Replacement
from concentration_columns.student_code.limits import Stop
from concentration_columns.student_code.meter import Meter, is_student_file

USED_THE_ENGINE = "used the engine's own class"


class EngineBan(NamedTuple):
    banned: type
    allowed_members: tuple[str, ...] = ()
    advice: str = ""

    def stop(self) -> Stop:
        what = f"hands the work to the package's own {self.banned.__name__}"
        advice = f"The lab is to write that work yourself, so it earns no points. {self.advice}"
        return Stop(what, advice, USED_THE_ENGINE, "wrong")

    def tripwires(self, meter: Meter) -> list[Replacement]:
        """They guard the class itself, so it makes no difference how it was imported."""
        return [
            (self.banned, name, _Tripwire(member, self.stop(), meter))
            for name, member in vars(self.banned).items()
            if hasattr(member, "__get__")
            and name not in self.allowed_members
            and (name in ("__init__", "__str__", "__getitem__") or not name.startswith("_"))
        ]


class _Tripwire:
    """Stands for a member of an engine class, and stops the student's code that reaches for it."""

    def __init__(self, member: Any, reason: Stop, meter: Meter) -> None:
        self._member = member
        self._reason = reason
        self._meter = meter

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        if is_student_file(_getframe(1).f_code.co_filename):
            self._meter.stop(self._reason)
        return self._member.__get__(instance, owner)
