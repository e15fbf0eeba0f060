"""Runs in the worker, where two of a student's notebooks have been joined."""

from typing import Any

from concentration_columns.student_code.objects import is_stub


def set_aside(namespace: dict[str, Any], name: str) -> None:
    """Remembers the class as it stands before the next notebook."""
    namespace[f"_earlier_{name}"] = namespace.get(name)


def carry_over(namespace: dict[str, Any], name: str) -> None:
    """Gives the class the earlier notebook's methods, where it has none or only a blank one."""
    earlier, later = namespace.get(f"_earlier_{name}"), namespace.get(name)
    if not (isinstance(earlier, type) and isinstance(later, type)) or earlier is later:
        return
    finished = {
        member: value
        for owner in reversed(earlier.__mro__[:-1])
        for member, value in vars(owner).items()
        if is_stub(getattr(later, member, None))
    }
    namespace[name] = type(name, (later, earlier), finished)
