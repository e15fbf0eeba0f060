"""Finds the .py files that could be the lab, and joins a lab that is spread over several."""

import itertools
import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import PurePosixPath

from concentration_columns.course.discovery.program import (
    LabNames,
    Program,
    beside,
    defined_names,
    file_name,
    meant_name,
)

_ENTRY_FILE = "joined_files.py"
_MOST_JOININGS = 10


def script_programs(scripts: Mapping[str, str], names: LabNames) -> list[Program]:
    """`scripts` holds source by path."""
    lab_file, classes = names.file, names.classes
    wanted = [*classes, *names.functions]
    defines = {path: defined_names(text) & set(wanted) for path, text in scripts.items()}
    starts = [
        path
        for path, text in scripts.items()
        if not defines[path].isdisjoint(classes) or (file_name(path) == lab_file and text.strip())
    ]
    if len(starts) > _MOST_JOININGS:
        return [Program((start,), start) for start in starts]
    programs: dict[frozenset[str], Program] = {}
    for start in sorted(starts, key=lambda path: file_name(path) != lab_file):
        providers = {
            name: others
            for name in wanted
            if name not in defines[start]
            and (others := list(_providers(name, start, scripts, defines, classes)))
        }
        for choice in itertools.islice(itertools.product(*providers.values()), _MOST_JOININGS):
            program = _joined(start, dict(zip(providers, choice, strict=True)), scripts)
            programs.setdefault(frozenset(program.sources), program)
    # A class in one file that another builds on is a helper, not a second version.
    return [
        program
        for program in programs.values()
        if not any(_is_helper(program, other, scripts) for other in programs.values())
    ]


def _providers(
    name: str,
    start: str,
    scripts: Mapping[str, str],
    defines: Mapping[str, set[str]],
    classes: Collection[str],
) -> Iterator[str]:
    for path in scripts:
        if name in defines[path] and beside(path, file_name(start)) == start:
            is_linked = _imports(path, start, scripts) or _imports(start, path, scripts)
            is_other_half = name in classes and defines[path].isdisjoint(defines[start])
            if is_linked or is_other_half:
                yield path


def _joined(start: str, providers: Mapping[str, str], scripts: Mapping[str, str]) -> Program:
    if not providers:
        return Program((start,), start)
    sources = tuple(dict.fromkeys([start, *providers.values()]))
    modules = {path: re.sub(r"\W|^(?=\d)", "_", _module(path)) for path in sources}
    lines = [f"from {modules[path]} import *" for path in reversed(sources)]
    lines += [f"from {modules[path]} import {name}" for name, path in providers.items()]
    written = {beside(start, f"{modules[path]}.py"): scripts[path] for path in sources}
    entry = beside(start, _ENTRY_FILE)
    return Program(sources, entry, {**written, entry: "\n".join(lines)})


def _is_helper(program: Program, other: Program, scripts: Mapping[str, str]) -> bool:
    def uses(user: Program, used: Program) -> bool:
        return any(_imports(path, used.sources[0], scripts) for path in user.sources)

    is_part = set(program.sources) < set(other.sources)
    return is_part or (len(program.sources) == 1 and uses(other, program) > uses(program, other))


def _module(path: str) -> str:
    return PurePosixPath(meant_name(path)).stem


def _imports(importer: str, imported: str, scripts: Mapping[str, str]) -> bool:
    if _module(importer) == _module(imported) or beside(importer, file_name(imported)) != imported:
        return False
    return imports(scripts[importer], imported)


def imports(source: str, path: str) -> bool:
    """Whether this code imports the script at `path`."""
    statement = rf"(?m)^[ \t]*(?:from|import(?:.*,)?)[ \t]+{re.escape(_module(path))}\b"
    return bool(re.search(statement, source))
