"""The checks of Tile and FooList. The engine's classes of those names give the answers."""

from collections.abc import Iterator
from random import Random
from typing import Any

from concentration_columns import _engine
from concentration_columns.authoring import exercise, shorter

_IMAGES = ["x", "fox", "Fox", "7", "*", "?", "a b", "butterfly"]
# Some differ only in case, in order or at one end, and some are a part of another.
_STRINGS = [["a", "b", "A", "7", "*"], ["ox", "Ox", "xo", "oy", "ax", "10"]]
_STRINGS += [["fox", "Fox", "fog", "box", "dog", "owl", "o x"], ["horse", "house", "mouse"]]


def _turns(rng: Random) -> list[str]:
    return rng.choices(["up", "down"], k=rng.randint(1, 5))


@exercise(_IMAGES, part="tile", model=_engine)
def starts_face_down(submission: Any, image: str) -> Any:
    """A new tile is face-down, and knows its image."""
    tile = submission.Tile(image)
    return tile.is_face_up(), tile.show_face()


@exercise(_turns, part="tile", cases=20, examples=[["up", "up"], ["down", "down"]], model=_engine)
def turning(submission: Any, turns: list[str]) -> Any:
    """A tile stays as it was last turned, and no other tile turns with it."""
    tile, other = submission.Tile("fox"), submission.Tile("fox")
    other.turn_face_down()
    for way in turns:
        if way == "up":
            tile.turn_face_up()
        else:
            tile.turn_face_down()
    return tile.is_face_up(), other.is_face_up(), tile.show_face(), tile.is_face_up()


@exercise(
    [(a, b, up) for a in _STRINGS[2] for b in ("fox", "foxes") for up in range(3)],
    part="tile",
    model=_engine,
)
def equality(submission: Any, first: str, second: str, how_many_up: int) -> Any:
    """Two tiles are equal when their images are equal, face-up or face-down."""
    one = submission.Tile(first)
    other = submission.Tile("".join(list(second)))
    for tile in [one, other][:how_many_up]:
        tile.turn_face_up()
    return one == other, other == one, one != other


@exercise(_IMAGES, part="tile", model=_engine)
def as_text(submission: Any, image: str) -> Any:
    """str(tile) is the image of a face-up tile, and "?" for a face-down one."""
    up, down = submission.Tile(image), submission.Tile(image)
    up.turn_face_up()
    down.turn_face_down()
    return str(up), str(down)


def _strings(rng: Random) -> list[str]:
    strings = rng.choice(_STRINGS)
    return rng.sample(strings, rng.randint(1, len(strings)))


def _and_any_string(rng: Random) -> tuple[list[str], str]:
    strings = _strings(rng)
    alike = next(each for each in _STRINGS if strings[0] in each)
    return strings, rng.choice(rng.choice([strings, alike, rng.choice(_STRINGS)]))


def _and_a_new_string(rng: Random) -> tuple[list[str], str]:
    strings = rng.choice(_STRINGS)
    new, *others = rng.sample(strings, rng.randint(2, len(strings)))
    return others, new


def _and_a_bad_string(rng: Random) -> tuple[list[str], str]:
    strings = _strings(rng)
    foo = rng.choice(strings)
    return strings, rng.choice([foo, foo, foo[1:], f"{foo}s"])


def _fewer(strings: list[str], foo: str) -> Iterator[tuple[list[str], str]]:
    return ((rest, foo) for rest in shorter(strings) if rest and (foo in rest) == (foo in strings))


@exercise(_strings, part="foo_list", cases=30, model=_engine)
def lengths(submission: Any, strings: list[str]) -> Any:
    """len(foos) counts the strings, and get_foo_length() gives the length of each."""
    foos = submission.FooList(strings)
    return len(foos), foos.get_foo_length()


@exercise(_and_any_string, part="foo_list", cases=80, model=_engine, smaller=_fewer)
def finding(submission: Any, strings: list[str], foo: str) -> Any:
    """found tells whether a string is in the list."""
    foos = submission.FooList(strings)
    return foos.found("".join(list(foo)))


@exercise(_and_a_new_string, part="foo_list", cases=30, model=_engine, smaller=_fewer)
def adding(submission: Any, strings: list[str], foo: str) -> Any:
    """add_foo adds one string."""
    foos = submission.FooList(strings)
    before = len(foos)
    foos.add_foo(foo)
    return len(foos) - before, foos.found(foo), foos.found(strings[0])


@exercise(_and_a_bad_string, part="foo_list", cases=60, model=_engine, smaller=_fewer)
def refusing(submission: Any, strings: list[str], foo: str) -> Any:
    """add_foo raises ValueError, and adds nothing, for a repeated string or a wrong length."""
    foos = submission.FooList(strings)
    before = len(foos)
    error = None
    try:
        foos.add_foo("".join(list(foo)))
    except ValueError:
        error = "ValueError"
    assert error, f"add_foo({foo!r}) should raise ValueError."
    return len(foos) - before


@exercise(_strings, part="foo_list", cases=30, model=_engine)
def removing(submission: Any, strings: list[str]) -> Any:
    """remove_random_foo takes out each string once."""
    foos = submission.FooList(list(strings))
    removed = []
    for _ in strings:
        before = len(foos)
        removed.append(foos.remove_random_foo())
        assert removed[-1] in strings, f"remove_random_foo() returned {removed[-1]!r}."
        assert len(foos) == before - 1, "remove_random_foo() should make len(foos) one less."
        assert not foos.found(removed[-1]), f"{removed[-1]!r} was removed, but is still found."
    return sorted(removed)


@exercise([("ox", "ax"), ("fox", "fox")], part="foo_list", model=_engine)
def when_empty(submission: Any, first: str, later: str) -> Any:
    """An empty list raises IndexError in remove_random_foo, and get_foo_length still works."""
    foos = submission.FooList([first])
    foos.remove_random_foo()
    error = None
    try:
        foos.remove_random_foo()
    except IndexError:
        error = "IndexError"
    assert error, "remove_random_foo() should raise IndexError when the list is empty."
    length_when_empty = foos.get_foo_length()
    foos.add_foo(later)
    return length_when_empty, foos.remove_random_foo()


# Right code misses one of 12 strings in 300 tries less than once in ten billion.
@exercise([2, 3, 12], part="foo_list")
def at_random(submission: Any, count: int) -> None:
    """remove_random_foo can choose any string."""
    strings = list("abcdefghijkl"[:count])
    chosen = []
    for _ in range(300):
        foos = submission.FooList(strings[:-1])
        foos.add_foo(strings[-1])
        chosen.append(foos.remove_random_foo())
    for foo in strings:
        assert foo in chosen, f"In 300 lists of {strings}, {foo!r} was never removed first."


@exercise(part="foo_list")
def own_copy(submission: Any) -> None:
    """Each FooList keeps its own copy of the strings."""
    strings = ["fox", "dog"]
    one, other = submission.FooList(strings), submission.FooList(strings)
    before = len(other)
    one.add_foo("owl")
    assert strings == ["fox", "dog"], "add_foo changed the list that FooList was given. Copy it."
    assert len(other) == before, "Adding a string to one FooList changed another."
