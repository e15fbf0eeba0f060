"""Turns what IPython accepts into plain Python on the same lines. No shell line is ever run."""

import ast
import re
import textwrap
import warnings

_CELL_MAGIC = re.compile(r"\A(?:[ \t]*(?:#.*)?\n)*[ \t]*%%(?P<name>\w+)(?P<arguments>.*)")
_RUN_THEIR_BODY = {"time", "timeit", "capture", "prun", "debug", "python", "python3", "ipytest"}
_TIMED = re.compile(r"(\s*)%time\s+(\S.*)")
_NOT_PYTHON = re.compile(
    r"""(?P<indent>\s*) (?:
        (?:[\w.,\s]+=\s*)? (?:!(?!=)|%+[A-Za-z])     # !ls, %who, files = !ls
        | \?{1,2}[\w.*]+\s*$ | [\w.*]+\?{1,2}\s*$    # len?
        | (?:pip3?|conda|cd|ls|cat|mkdir|load_ext|matplotlib) \s+ [^\s=(]    # % left out
    )""",
    re.VERBOSE,
)
_COMMENTED_BY_COLAB = re.compile(
    r"^(# Commented out IPython magic.*\n# %%(\w+).*\n)((?:#(?: .*)?(?:\n|\Z))+)", re.MULTILINE
)
_EXPORTED_BY_JUPYTER = re.compile(r"^get_ipython\(\)\.run_cell_magic(\(.*\))$", re.MULTILINE)
_MOST_MAGIC_LINES = 200


def syntax_error(source: str) -> SyntaxError | None:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compile(source, "<cell>", "exec", dont_inherit=True)
    except SyntaxError as error:
        return error
    except (RecursionError, MemoryError, ValueError):
        return SyntaxError("it is too deeply nested, or is not text")
    return None


def written_file(cell: str) -> tuple[str, str] | None:
    """The arguments and the body of a %%writefile cell."""
    magic = _CELL_MAGIC.match(cell)
    if magic and magic["name"] in ("writefile", "file"):
        return magic["arguments"].strip(), cell[magic.end() + 1 :]
    return None


def cell_as_python(cell: str) -> str:
    while magic := _CELL_MAGIC.match(cell):
        if magic["name"] not in _RUN_THEIR_BODY:
            return ""
        cell = "\n" * magic[0].count("\n") + cell[magic.end() :]
    # IPython takes the first line's indentation off every line.
    if indent := re.match(r"\s*?^([ \t]+)\S", cell, re.MULTILINE):
        dedented = re.sub(f"(?m)^{indent[1]}", "", cell)
        cell = _without_line_magics(cell)
        return _without_line_magics(dedented) if syntax_error(cell) else cell
    return _without_line_magics(cell)


def script_as_python(script: str) -> str:
    """Also brings back the timed cells that an export from Colab or Jupyter has switched off."""
    restored = _COMMENTED_BY_COLAB.sub(_uncommented, script)
    restored = _without_line_magics(_EXPORTED_BY_JUPYTER.sub(_unwrapped, restored))
    if restored != script and not syntax_error(restored):
        return restored
    return _without_line_magics(script)


def with_line_skipped(source: str, number: int) -> str:
    lines = source.split("\n")
    line = lines[number - 1]
    lines[number - 1] = line[: len(line) - len(line.lstrip())] + "pass"
    while line.endswith("\\") and number < len(lines):
        line, lines[number] = lines[number], ""
        number += 1
    return "\n".join(lines)


def _without_line_magics(source: str) -> str:
    """Touches only lines that Python rejects, so a % inside a string or a sum is safe."""
    for _ in range(_MOST_MAGIC_LINES):
        error = syntax_error(source)
        lines = source.split("\n")
        if not error or not error.lineno or error.lineno > len(lines):
            break
        line = lines[error.lineno - 1]
        if timed := _TIMED.fullmatch(line):
            lines[error.lineno - 1] = timed[1] + timed[2]
            source = "\n".join(lines)
        elif _NOT_PYTHON.match(line) or error.msg == "'await' outside function":
            source = with_line_skipped(source, error.lineno)
        else:
            break
    return source


def _uncommented(found: re.Match[str]) -> str:
    is_python = found[2] in _RUN_THEIR_BODY
    return found[1] + re.sub(r"(?m)^# ?", "", found[3]) if is_python else found[0]


def _unwrapped(found: re.Match[str]) -> str:
    try:
        name, _, body = ast.literal_eval(found[1])
    except (SyntaxError, ValueError, TypeError):
        return found[0]
    return textwrap.dedent(str(body)) if str(name) in _RUN_THEIR_BODY else "pass"
