"""Keeps a student's code from handing the lab's work to the engine. The switch is in Rust."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, NoReturn

from concentration_columns._engine import _set_bans
from concentration_columns.student_code.limits import Stop
from concentration_columns.student_code.meter import Meter

USED_THE_ENGINE = "used the engine's own class"


class EngineBan(NamedTuple):
    name: str
    """What the engine switches off: "columns", "concentration" or "simulations"."""
    stop: Stop
    classes: tuple[type, ...] = ()
    """A class of the student's may not be one of these, or a subclass."""


def lab_ban(game: str, cls: type, advice: str = "") -> EngineBan:
    what = (
        f"hands the work to the package's own {cls.__name__}, or to a game or stepper that has one"
    )
    advice = f"The lab is to write that work yourself, so it earns no points. {advice}"
    return EngineBan(game, Stop(what, advice, USED_THE_ENGINE, "wrong"), (cls,))


def set_bans(bans: Sequence[EngineBan], meter: Meter, lock: bool = False) -> None:
    """With `lock`, nothing in this process can ever lift them."""
    stops = {ban.name: ban.stop for ban in bans}

    def on_use(name: str) -> NoReturn:
        meter.stop(stops[name])

    _set_bans(list(stops), on_use, lock=lock)


@contextmanager
def banned(bans: Sequence[EngineBan], meter: Meter) -> Iterator[None]:
    """For a notebook's kernel, where the student needs the engine again afterwards."""
    if bans:
        set_bans(bans, meter)
    try:
        yield
    finally:
        if bans:
            set_bans((), meter)
