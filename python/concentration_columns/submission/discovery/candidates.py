"""Lists the ways in which a student's files could be the lab."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

from concentration_columns.student_code.feedback import Failure
from concentration_columns.student_code.loading.ipython_syntax import script_as_python
from concentration_columns.student_code.loading.notebook_file import (
    MOST_CODE_MB,
    Notebook,
    exported_notebook,
    read_notebook,
)
from concentration_columns.student_code.renaming import spellings
from concentration_columns.submission.assignment import Assignment
from concentration_columns.submission.discovery.notebooks import notebook_versions
from concentration_columns.submission.discovery.scripts import imports, script_versions
from concentration_columns.submission.discovery.version import (
    LabNames,
    Version,
    all_defined_names,
    beside,
    defined_names,
    file_name,
    meant_name,
)
from concentration_columns.submission.errors import NeedsReview
from concentration_columns.submission.unpacking import Files, is_code
from concentration_columns.support.files import decode_text
from concentration_columns.support.words import listed

_MOST_BYTES = MOST_CODE_MB * 10**6


@dataclass(frozen=True)
class Candidates:
    files: Files
    """The submission, with its scripts as plain Python and under the names they were given."""
    versions: list[Version]
    """At least one, and no two with the same code."""


def find_candidates(files: Files, assignment: Assignment, chosen: str = "") -> Candidates:
    """Raises NeedsReview if there is nothing to try."""
    return candidates_named(files, _lab_names(assignment), chosen)


def candidates_named(files: Files, names: LabNames, chosen: str = "") -> Candidates:
    code = {path: data for path, data in files.items() if is_code(path)}
    if not code:
        holds = f"only {listed(sorted(files))}" if files else "nothing"
        raise NeedsReview(f"There is no .py or .ipynb file. The submission holds {holds}.")
    picked = _chosen_paths(code, chosen)
    scripts = {
        path: _as_python(data) for path, data in code.items() if not _is_notebook(path, data)
    }
    notebooks: list[Notebook] = []
    damaged: list[Version] = []
    for path in sorted((picked or code.keys()) - scripts.keys()):
        try:
            notebooks.append(read_notebook(path, code[path]))
        except Failure as failure:
            damaged.append(Version((path,), problem=str(failure)))
    exports = {path: each for path in scripts if (each := exported_notebook(path, scripts[path]))}
    scripts |= {path: each.code for path, each in exports.items()}
    # One that is imported must run whole, as any helper does.
    exports = {p: n for p, n in exports.items() if not any(imports(s, p) for s in scripts.values())}
    notebooks += (each for path, each in exports.items() if path in picked or not picked)
    written = {beside(n.path, name): text for n in notebooks for name, text in n.written.items()}
    scripts = {path: text for path, text in written.items() if path.endswith(".py")} | scripts
    by_hand = {path: text for path, text in scripts.items() if path not in exports}
    versions = [
        *script_versions(_distinct(by_hand, names.file, picked), names),
        *(_with_its_scripts(each, scripts, names) for each in notebook_versions(notebooks, names)),
        *damaged,
    ]
    if picked:
        versions = _with_most_of(picked | written.keys(), versions)
    whole = [p for p in versions if not any(set(p.sources) < set(q.sources) for q in versions)]
    plain = {path: text.encode() for path, text in scripts.items()}
    made = {path: text.encode() for path, text in written.items()}
    restored = {meant_name(path): data for path, data in plain.items()}
    return Candidates(
        {**made, **restored, **files, **plain},
        whole or [_last_resort(picked or code, scripts, names)],
    )


def _with_most_of(picked: set[str], versions: list[Version]) -> list[Version]:
    counts = [len(picked.intersection(version.sources)) for version in versions]
    most = max([1, *counts])
    return [version for version, count in zip(versions, counts, strict=True) if count == most]


def _lab_names(assignment: Assignment) -> LabNames:
    lab, starter = assignment.lab.definition, "\n".join(assignment.lab.rubric.variant.starters)
    # A notebook that has only the built-in names is still the lab, and is told what to rename.
    members = {*all_defined_names(starter), *assignment.lab.rubric.variant.names} - set(
        lab.subjects
    )
    subjects = tuple(each for name in lab.subjects for each in spellings(name))
    file = assignment.lab.rubric.file
    return LabNames(file, subjects, lab.functions, _spelt(members), lab.whole_file)


def _spelt(names: Collection[str]) -> frozenset[str]:
    return frozenset(spelling for name in names for spelling in spellings(name))


def _with_its_scripts(version: Version, scripts: dict[str, str], names: LabNames) -> Version:
    """A notebook that adds to a class in a script is no rival to that script."""
    code = version.written.get(version.entry, "")
    used = [
        path
        for path, text in scripts.items()
        if imports(code, path) and not defined_names(text).isdisjoint(names.classes)
    ]
    return replace(version, sources=(*version.sources, *used))


def _is_notebook(path: str, data: bytes) -> bool:
    """Goes by what is inside, since renaming a notebook to .py does not convert it."""
    start = decode_text(data[:2000]).lstrip()
    if re.match(r'\{\s*"(cells|nbformat|metadata)', start):
        return True
    is_script = not start.startswith("{") and defined_names(decode_text(data))
    return ".ipynb" in file_name(path).lower() and not path.endswith(".py") and not is_script


def _as_python(data: bytes) -> str:
    text = decode_text(data)
    return script_as_python(text) if len(data) <= _MOST_BYTES else text


def _chosen_paths(code: Collection[str], chosen: str) -> set[str]:
    paths = set()
    for name in filter(None, (each.strip().replace("\\", "/") for each in chosen.split("|"))):
        matches = [name] if name in code else [p for p in code if p.endswith(f"/{name}")]
        if len(matches) != 1:
            raise NeedsReview(
                f"The file to grade is set to {name}, but there is {listed(sorted(code))}."
            )
        paths.add(matches[0])
    return paths


def _distinct(scripts: dict[str, str], lab_file: str, picked: set[str]) -> dict[str, str]:
    """Of several copies of a lab's file, the one that was asked for."""
    first: dict[str, str] = {}
    for path in sorted(scripts, key=lambda p: (p not in picked, file_name(p) != lab_file, len(p))):
        first.setdefault(scripts[path].strip(), path)
    return {path: text for path, text in scripts.items() if path in first.values()}


def _last_resort(paths: Collection[str], scripts: dict[str, str], names: LabNames) -> Version:
    """A lone script is run all the same: it may define the class in a way of its own."""
    if len(paths) == 1 and (path := next(iter(paths))) in scripts:
        return Version((path,), path)
    if names.whole_file:
        raise NeedsReview(f"There is no {names.file}, and no such work in {listed(sorted(paths))}.")
    wanted = "class " * names.classes[0][0].isupper() + " or ".join(names.classes)
    raise NeedsReview(f"No {wanted} is defined in {listed(sorted(paths))}.")
