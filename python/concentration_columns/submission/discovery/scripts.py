"""Finds the .py files that could be the lab, and joins a lab that is spread over several."""

import itertools
import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import PurePosixPath

from concentration_columns.submission.discovery.version import (
    LabNames,
    Version,
    beside,
    defined_names,
    file_name,
    meant_name,
)

_MOST_JOININGS = 10


def script_versions(scripts: Mapping[str, str], names: LabNames) -> list[Version]:
    """`scripts` holds source by path."""
    lab_file, classes = names.file, names.classes
    wanted = [*classes, *names.functions]
    defines = {path: defined_names(text) & set(wanted) for path, text in scripts.items()}
    starts = [
        path
        for path, text in scripts.items()
        if not defines[path].isdisjoint(classes)
        or names.is_whole_file(text)
        or (file_name(path) == lab_file and text.strip())
    ]
    if len(starts) > _MOST_JOININGS:
        return [Version((start,), start) for start in starts]
    versions: dict[frozenset[str], Version] = {}
    for start in sorted(starts, key=lambda path: file_name(path) != lab_file):
        providers = {
            name: others
            for name in wanted
            if name not in defines[start]
            and (others := list(_providers(name, start, scripts, defines, classes)))
        }
        for choice in itertools.islice(itertools.product(*providers.values()), _MOST_JOININGS):
            version = _joined(start, dict(zip(providers, choice, strict=True)), scripts)
            versions.setdefault(frozenset(version.sources), version)
    # A class in one file that another builds on is a helper, not a second version.
    return [
        version
        for version in versions.values()
        if not any(_is_helper(version, other, scripts) for other in versions.values())
    ]


def _providers(
    name: str,
    start: str,
    scripts: Mapping[str, str],
    defines: Mapping[str, set[str]],
    classes: Collection[str],
) -> Iterator[str]:
    for path in scripts:
        if name in defines[path]:
            is_linked = _imports(path, start, scripts) or _imports(start, path, scripts)
            is_beside = beside(path, file_name(start)) == start
            is_other_half = (
                is_beside and name in classes and defines[path].isdisjoint(defines[start])
            )
            if is_linked or is_other_half:
                yield path


def _joined(start: str, providers: Mapping[str, str], scripts: Mapping[str, str]) -> Version:
    sources = tuple(dict.fromkeys([start, *providers.values()]))
    # Of helpers.py and helpers-1.py, the one in this version answers to `import helpers`.
    written = {meant_name(path): scripts[path] for path in sources if providers}
    return Version(sources, start, sources[1:], written)


def _is_helper(version: Version, other: Version, scripts: Mapping[str, str]) -> bool:
    def uses(user: Version, used: Version) -> bool:
        return any(_imports(path, used.sources[0], scripts) for path in user.sources)

    is_part = set(version.sources) < set(other.sources)
    return is_part or (len(version.sources) == 1 and uses(other, version) > uses(version, other))


def _module(path: str) -> str:
    return PurePosixPath(meant_name(path)).stem


def _imports(importer: str, imported: str, scripts: Mapping[str, str]) -> bool:
    folders = PurePosixPath(importer).parent, PurePosixPath(imported).parent
    # A copy in another folder, such as old/, is meant only if the import names that folder.
    is_within_reach = folders[0].is_relative_to(folders[1]) or folders[1].name in scripts[importer]
    is_other = _module(importer) != _module(imported)
    return is_other and is_within_reach and imports(scripts[importer], imported)


def imports(source: str, path: str) -> bool:
    """Whether this code imports the script at `path`, from a package too, or %runs it."""
    start = r"^[ \t]*(?:from|import)\b|run_line_magic\('run'"
    return bool(re.search(rf"(?m)(?:{start})[^#\n]*\b{re.escape(_module(path))}\b", source))
