"""Keeps a student's code from handing the lab's work to the engine. The switch is in Rust."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, NoReturn

from concentration_columns import _engine
from concentration_columns._engine import _set_bans
from concentration_columns.student_code.limits import Stop
from concentration_columns.student_code.meter import Meter
from concentration_columns.support.words import listed

USED_THE_ENGINE = "used the engine's own class"


ENGINE_CLASSES: dict[str, tuple[str, ...]] = {
    "BlockManager": (),
    "ColumnsView": ("BlockManager",),
    "ColumnsGame": ("BlockManager", "ColumnsView"),
    "Tile": (),
    "FooList": (),
    "Board": ("Tile", "FooList"),
    "ConcentrationGame": ("Board", "Tile", "FooList"),
}
"""Those that a lab can forbid, each with those that must be allowed with it."""


class EngineBan(NamedTuple):
    name: str
    """What the engine switches off: one of ENGINE_CLASSES, or "simulations"."""
    stop: Stop
    classes: tuple[type, ...] = ()
    """A class of the student's may not be one of these, or a subclass."""


def bans_on(names: Iterable[str], allowed: Iterable[str] = ()) -> tuple[EngineBan, ...]:
    lifted = {each for name in allowed for each in (name, *ENGINE_CLASSES[name])}
    banned = [name for name in names if name not in lifted]
    return tuple(_ban_on(name, banned) for name in banned)


def _ban_on(name: str, banned: Sequence[str]) -> EngineBan:
    what = f"uses the package's own {name}, or something that has one"
    advice = "This lab does not allow that, since the work must be yours."
    if parts := [each for each in ENGINE_CLASSES[name] if each not in banned]:
        advice += f" You may use {listed(parts)}."
    cls = getattr(_engine, name, None) or getattr(_engine, f"_Base{name}")
    return EngineBan(name, Stop(what, advice, USED_THE_ENGINE, "wrong"), (cls,))


NO_GAMES = bans_on(ENGINE_CLASSES, allowed=("Tile", "FooList"))
"""For tests that have no rubric to say."""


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
