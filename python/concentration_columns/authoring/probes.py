"""Runs an exercise's lines beside the student's code, or the model's, and tells what they gave."""

import ast
import dis
import functools
import marshal
import traceback
from collections.abc import Callable, Mapping, Sequence
from types import CodeType
from typing import Any

from concentration_columns.authoring.script import SUBMISSION, Script, as_students_write
from concentration_columns.authoring.values import NotPlainError, literal
from concentration_columns.student_code.feedback import Failure, wrong
from concentration_columns.student_code.meter import is_student_file
from concentration_columns.student_code.objects import (
    Definitions,
    attribute_name,
    invoke,
    is_stub,
    method_name,
    read,
    write,
)
from concentration_columns.student_code.renaming import spellings
from concentration_columns.student_code.tracebacks import student_places, summary

Seen = tuple[str, str]
"""A "value" and its literal, an "object" in words, or what it "raises". Lines may also "stop"."""

# The meter takes a frozen module for a library's, and so not for the student's.
_FILE = "<frozen exercise>"
_WRAPPER = "_as_they_spell_it"


def outcomes(
    student: Definitions, script: Script, cases: Sequence[tuple[bytes, Sequence[str] | None]]
) -> list[list[Seen]]:
    """A case has a marshalled position, and the errors that are answers. For the model, None."""
    return [_outcome(student, script, marshal.loads(each), errors) for each, errors in cases]


def _outcome(
    student: Definitions, script: Script, position: Sequence[object], errors: Sequence[str] | None
) -> list[Seen]:
    helpers, lines, *observed = _compiled(script)
    submission = _Submission(student, _methods(script))
    names: dict[str, Any] = {SUBMISSION: submission, _WRAPPER: submission._wrapped}
    names["getattr"] = submission._getattr
    exec(helpers, names)
    names.update(zip(script.parameters, position, strict=True))
    if (seen := _seen(lambda: exec(lines, names), script, errors))[0] == "raises":
        return [("stops", seen[1])]
    return [_seen(functools.partial(eval, each, names), script, errors) for each in observed]


def _seen(work: Callable[[], object], script: Script, errors: Sequence[str] | None) -> Seen:
    try:
        return "value", literal(invoke(work))
    except NotPlainError as error:
        return "object", str(error)
    except NotImplementedError:
        raise
    except Exception as error:
        if errors is None and _is_deliberate(error):
            return "raises", type(error).__name__
        for cls in type(error).__mro__:
            if cls.__name__ in (errors or ()):
                return "raises", cls.__name__
        if student_places(error) or isinstance(error, MemoryError):
            raise
        raise _in_our_line(error, script) from None


def _is_deliberate(error: Exception) -> bool:
    """Whether a `raise` in the model made it. Any other error of the model's is a bug."""
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    if not (last and is_student_file(last.tb_frame.f_code.co_filename)):
        return False
    return last.tb_frame.f_code.co_code[last.tb_lasti] == dis.opmap["RAISE_VARARGS"]


def _in_our_line(error: Exception, script: Script) -> Failure:
    if isinstance(error, AssertionError) and error.args:
        return wrong(str(error))
    steps = traceback.walk_tb(error.__traceback__)
    *_, number = 0, *(number for frame, number in steps if frame.f_code.co_filename == _FILE)
    line = ["", *"\n".join(_pieces(script)).split("\n")][number].strip()
    try:
        line = as_students_write(line, str)
    except SyntaxError:  # It opens a block.
        line = line.replace(f"{SUBMISSION}.", "")
    if isinstance(error, AssertionError):
        return wrong("This line of the check failed.", details=line)
    message = "This line of the check could not use what your code gave it."
    if isinstance(error, TypeError) and "argument" in str(error) and "()" in str(error):
        message += " Compare the parameters in your def line, including self, with the handout's."
    return wrong(message, details=f"{line}\n{summary(error)}")


@functools.lru_cache(maxsize=64)
def _methods(script: Script) -> tuple[str, ...]:
    return script.methods


def _pieces(script: Script) -> tuple[str, ...]:
    return script.helpers, script.lines, *script.observed


@functools.lru_cache(maxsize=64)
def _compiled(script: Script) -> list[CodeType]:
    """Each piece is numbered on from the one before, so that a line's number tells its text."""
    codes, above = [], 0
    for at, text in enumerate(_pieces(script)):
        mode = "eval" if at > 1 else "exec"
        tree = ast.fix_missing_locations(_Wrapping().visit(ast.parse(text, mode=mode)))
        codes.append(compile(ast.increment_lineno(tree, above), _FILE, mode))
        above += text.count("\n") + 1
    return codes


class _Wrapping(ast.NodeTransformer):
    """Sends each `x.name` through `_Submission._wrapped`."""

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.func, ast.Attribute) and isinstance(node.func.value, ast.Call):
            node.func.value.args.append(ast.Constant(True))
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        owner = self.visit(node.value)
        node.value = ast.Call(ast.Name(_WRAPPER, ast.Load()), [owner], [])
        return node


class _Submission:
    def __init__(self, student: Definitions, methods: Sequence[str]) -> None:
        self._student = student
        self._methods = methods
        self._classes: tuple[type, ...] = ()

    def __getattr__(self, name: str) -> Any:
        found = self._student.definition(name)
        if isinstance(found, type) and found not in self._classes:
            self._classes += (found,)
            # Before the constructor can fail, so that what is not written is called just that.
            for method in self._methods:
                if any(is_stub(getattr(found, each, None)) for each in spellings(method)):
                    method_name(found, method)
        return found

    def _wrapped(self, owner: object, is_called: bool = False) -> object:
        return _Theirs(owner, is_called) if isinstance(owner, self._classes) else owner

    def _getattr(self, owner: object, name: str, *default: object) -> object:
        return getattr(owner if default else self._wrapped(owner, True), name, *default)


class _Theirs:
    """An object of the student's, under either spelling, and with a kind word for what it lacks."""

    def __init__(self, owner: object, is_called: bool) -> None:
        object.__setattr__(self, "_about", (owner, is_called))

    def __getattribute__(self, name: str) -> Any:
        owner, is_called = object.__getattribute__(self, "_about")
        own: Mapping[str, object] = getattr(owner, "__dict__", {})
        is_inherited = hasattr(object, name) and name != "__str__"
        if is_called and not is_inherited and attribute_name(owner, name) not in own:
            return invoke(getattr, owner, method_name(type(owner), name))
        return read(owner, name)

    def __setattr__(self, name: str, value: object) -> None:
        write(object.__getattribute__(self, "_about")[0], name, value)
