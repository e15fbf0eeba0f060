"""Turns what IPython accepts into plain Python on the same lines, by its own transformer."""

import ast
import re
import warnings

_COMMENTS_ABOVE = re.compile(r"(?:[ \t]*(?:#.*)?\n)*")
_CELL_MAGIC = re.compile(rf"({_COMMENTS_ABOVE.pattern})get_ipython\(\)\.run_cell_magic(\(.*\))\s*")
_SHARE_THEIR_NAMES = {"time", "capture", "prun", "debug", "ipytest"}
_COMMENTED_BY_COLAB = re.compile(
    r"(?m)(?<=^# Commented out IPython magic to ensure Python compatibility\.\n)"
    r"(?:# %%.*\n(?:#(?: .*)?(?:\n|\Z))+|(?:# %.*\n)+)"
)


def syntax_error(source: str) -> SyntaxError | None:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compile(source, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except SyntaxError as error:
        return error
    except (RecursionError, MemoryError, ValueError):
        return SyntaxError("it is too deeply nested, or is not text")
    return None


def transformed(text: str) -> str:
    """Magics and shell lines become calls on get_ipython(), which `Shell` answers."""
    if not syntax_error(text):
        return text
    from IPython.core.inputtransformer2 import TransformerManager

    # IPython would drop the blank lines, and Colab allows comments above a cell magic.
    above: str = _COMMENTS_ABOVE.findall(text)[0]
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            transformer = TransformerManager()  # type: ignore[no-untyped-call]
            code: str = transformer.transform_cell(text[len(above) :])
    except Exception:
        return text
    return "\n" * above.count("\n") + code


def cell_as_python(text: str) -> tuple[str, tuple[str, str] | None]:
    """The code that the cell runs in the notebook, and the arguments and body of a %%writefile."""
    code = transformed(text)
    magic = _CELL_MAGIC.fullmatch(code)
    try:
        name, arguments, body = map(str, ast.literal_eval(magic[2] if magic else ""))
    except (SyntaxError, ValueError, TypeError):
        return code, None
    if magic and name in _SHARE_THEIR_NAMES:
        return cell_as_python("\n" * (magic[1].count("\n") + 1) + body)
    return "", (arguments, body) if name in ("writefile", "file") else None


def script_as_python(script: str) -> str:
    """Also brings back the magics that Colab's export has commented out."""

    def restored(found: re.Match[str]) -> str:
        code = transformed(re.sub(r"(?m)^# ?", "", found[0]))
        return code + "\n" * (found[0].count("\n") - code.count("\n"))

    code = transformed(_COMMENTED_BY_COLAB.sub(restored, script))
    # Only a magic earns a script IPython's leniency. A slip of indentation is still an error.
    return code if "get_ipython()" in code else script
