"""Finds work that is written where Python does not use it, so that it is never called unstarted."""

import ast
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from types import CodeType, FunctionType
from typing import Any

from concentration_columns.student_code.feedback import (
    DEFINED_TWICE,
    INDENTED_TOO_FAR,
    MISSPELLED,
    OUTSIDE_ITS_CLASS,
    Failure,
    wrongly_set_up,
)
from concentration_columns.student_code.meter import is_student_file
from concentration_columns.student_code.renaming import is_a_slip_for, spellings
from concentration_columns.student_code.sources import (
    Node,
    Written,
    cells_run,
    is_blank,
    methods_of,
    text_of,
    written_before,
    written_in,
)

_LINE_UP = "Align its def with the def of the other methods, and move its body with it."


def only_defines(code: CodeType) -> bool:
    """True of a blank function with a whole answer pasted inside it, def line and all."""
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    if not any(each.co_name.isidentifier() for each in inner):
        return False
    written = _written_as(code)
    return written is not None and is_blank(written.node)


def misplaced_method(cls: type, name: str) -> Failure | None:
    """Why the class lacks this method or has a blank one, if the student has written it."""
    for owner in cls.__mro__[:-1]:
        codes = [each.__code__ for each in _functions_of(owner)]
        for code in codes:
            member = _written_as(code)
            if member and member.around and member.around[-1].name == owner.__name__:
                home = Written(member.source, member.around[-1], member.around[:-1])
                if found := next(_near_the_class(home, code.co_filename, owner, name), None):
                    return found
                break
    return next(filter(None, (_outside(cls, each) for each in spellings(name))), None)


def misplaced_definition(name: str, namespace: Mapping[str, Any]) -> Failure | None:
    """Why this function or class is absent or blank, if the student has written it."""
    values = {key: value for key, value in namespace.items() if _functions_of(value)}
    files = dict.fromkeys(f.__code__.co_filename for v in values.values() for f in _functions_of(v))
    live = namespace.get(name)
    blank = _written_as(live.__code__) if isinstance(live, FunctionType) else None
    replaced: list[Written] = []
    if isinstance(live, FunctionType):
        # In a session, an earlier cell may be just an earlier version of this one.
        earlier = [] if cells_run(namespace) else written_before(live.__code__.co_filename, {})
        replaced = [*earlier, *written_in(live.__code__.co_filename)]
    for written in (*reversed(replaced), *(each for file in files for each in written_in(file))):
        node = written.node
        if is_blank(node) or isinstance(node, ast.ClassDef) != name[:1].isupper():
            continue
        if node.name not in spellings(name):
            if not written.around and node.name in values and is_a_slip_for(node.name, name):
                return wrongly_set_up(
                    f"You have written '{node.name}' ({written.place}), but the checks look for "
                    f"{name}. The name must be exact, with the same capital letters.",
                    MISSPELLED,
                )
        elif written.around:
            return _too_far(written, "Move it left, so that its first line is not indented.")
        elif blank and written in replaced:
            return _blank_below(written, blank)
    return None


def _near_the_class(home: Written, filename: str, cls: type, name: str) -> Iterator[Failure]:
    everything, own = written_in(filename), methods_of(home.node)
    for written in reversed(everything):
        node, around = written.node, written.around
        if node.name not in spellings(name) or isinstance(node, ast.ClassDef) or is_blank(node):
            continue
        if around and isinstance(around[-1], ast.ClassDef):
            other = Written(written.source, around[-1], around[:-1])
            if other.node is home.node and is_blank(last := own.get(node.name, node)):
                yield _blank_below(written, written._replace(node=last))
            elif other.node is not home.node and other.node.name == cls.__name__:
                if other.around:
                    yield _too_far(other, "Keep one class line, not indented, above all methods.")
                elif other.node.lineno < home.node.lineno:
                    yield _class_twice(other, home, node.name)
        elif around and (_takes_self(node) or around[-1].name in spellings(name)):
            if around[0] is home.node:
                yield _too_far(written, _LINE_UP)
            elif _follows(around[0], everything, cls.__name__):
                if _takes_self(around[0]):
                    yield _too_little(written._replace(node=around[0]), cls, node.name)
                else:
                    yield _too_far(written, move_into(cls))
    namespace = globals_around(cls)
    earlier = [w for w in written_before(filename, namespace) if w.node.name == cls.__name__]
    for other in earlier[-1:]:
        methods = methods_of(other.node)
        kept = {n for n in own if not is_blank(own[n])}
        lost = {n for n in methods if not is_blank(methods[n])} - kept
        # A session does not tell a second cell from an edit of the first, which loses one method.
        is_an_edit = cells_run(namespace) and len(lost) == 1 and own.keys() <= methods.keys()
        if not is_an_edit:
            yield from (_class_twice(other, home, n) for n in spellings(name) if n in lost)


def _outside(cls: type, name: str) -> Failure | None:
    """A method that lost its indentation, has a cell of its own, or was dropped by a re-run."""
    function = unattached_method(name, globals_around(cls))
    if not function:
        return None
    filename, written = function.__code__.co_filename, _written_as(function.__code__)
    if written and is_blank(written.node):
        return None
    is_attached_there = re.search(rf"\b{cls.__name__}\.{name}\s*=(?!=)", text_of(filename))
    if written and not is_attached_there:
        everything = written_in(filename)
        if _follows(written.node, everything, cls.__name__):
            # In a session, it may be left from an earlier version of the class's cell.
            files = [each.__code__.co_filename for each in _functions_of(cls)] or [filename]
            return _too_little(written, cls, name) if filename in files else None
        if not _follows(written.node, everything, None):
            return None
    advice = "Run its cell again, after the class's cell." if is_attached_there else move_into(cls)
    return wrongly_set_up(
        f"{name} is written{f' ({written.place})' if written else ''}, but it is not part of "
        f"{cls.__name__}. {advice}",
        OUTSIDE_ITS_CLASS,
    )


def move_into(cls: type) -> str:
    return f"Move it into {cls.__name__}, indented like the other methods."


def unattached_method(name: str, namespace: Mapping[str, Any]) -> FunctionType | None:
    """The function of this name, if it takes self and is part of no class."""
    function = namespace.get(name)
    if not (isinstance(function, FunctionType) and function.__code__.co_varnames[:1] == ("self",)):
        return None
    # IPython remembers earlier versions of a class under other names, such as `_`.
    classes = (c for key, c in namespace.items() if isinstance(c, type) and c.__name__ == key)
    is_attached = any(member is function for cls in classes for member in vars(cls).values())
    return None if is_attached else function


def globals_around(cls: type) -> dict[str, Any]:
    """Those of the file or the notebook in which the class was written."""
    for member in vars(cls).values():
        names = member.__globals__ if isinstance(member, FunctionType) else {}
        if names.get("__name__") == cls.__module__:
            return names
    names = getattr(sys.modules.get(cls.__module__), "__dict__", {})
    return names if names.get(cls.__name__) is cls else {}


def _functions_of(value: object) -> list[FunctionType]:
    """The student's function, or those of their class."""
    members = vars(value).values() if isinstance(value, type) else [value]
    functions = (each for each in members if isinstance(each, FunctionType))
    return [each for each in functions if is_student_file(each.__code__.co_filename)]


def _written_as(code: CodeType) -> Written | None:
    for written in written_in(code.co_filename):
        lines = (each.lineno for each in (written.node, *written.node.decorator_list))
        if written.node.name == code.co_name and code.co_firstlineno in lines:
            return written
    return None


def _takes_self(node: Node) -> bool:
    return not isinstance(node, ast.ClassDef) and [a.arg for a in node.args.args[:1]] == ["self"]


def _follows(node: Node, everything: Iterable[Written], cls: str | None) -> bool:
    """Whether this is the nearest class above it."""
    classes = (w.node for w in everything if isinstance(w.node, ast.ClassDef) and not w.around)
    return [None, *(each.name for each in classes if each.lineno <= node.lineno)][-1] == cls


def _twice(first: Written, last: Written, what: str, advice: str) -> Failure:
    where = f"on lines {first.node.lineno} and {last.node.lineno} of {last.source}"
    if first.source != last.source:
        where = f"in {first.place}, and in {last.place}"
    return wrongly_set_up(
        f"{last.node.name} is defined twice, {where}. Python keeps only the last one, and {what}. "
        f"{advice}",
        DEFINED_TWICE,
    )


def _blank_below(written: Written, blank: Written) -> Failure:
    return _twice(written, blank, "that one is blank", "Delete the blank one.")


def _class_twice(first: Written, last: Written, method: str) -> Failure:
    advice = f"Put all your methods into one {last.node.name}, and delete the other."
    return _twice(first, last, f"your {method} is in the first", advice)


def _too_far(written: Written, advice: str) -> Failure:
    name, outer = written.node.name, written.around[-1]
    inside = f"{outer.name}, which starts on line {outer.lineno}"
    if outer.name in spellings(name):
        inside = f"the other {inside}"
        advice = "Keep only one of those two lines, and move your code left to fit under it."
    return wrongly_set_up(
        f"{name} is written ({written.place}), but it is indented too far, so it is inside "
        f"{inside}. {advice}",
        INDENTED_TOO_FAR,
    )


def _too_little(written: Written, cls: type, wanted: str) -> Failure:
    name = written.node.name
    also = "" if name == wanted else f", and so is {wanted} below it"
    return wrongly_set_up(
        f"{name} is written ({written.place}), but it is not indented enough, so it is outside "
        f"{cls.__name__}{also}. {move_into(cls)}",
        OUTSIDE_ITS_CLASS,
    )
