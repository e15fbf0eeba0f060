"""Lists the files in a folder or a zip alike, without unpacking anything."""

import contextlib
import os
import re
import stat
import unicodedata
import zipfile
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO

from natsort import natsort_keygen, ns

natural_order = natsort_keygen(alg=ns.IGNORECASE)
"""A sort key that puts student2 before student10."""

_FILLED_BY_TOOLS = {"__macosx", "__pycache__", "conda-meta", ".git"}
_JUNK = {
    *_FILLED_BY_TOOLS,
    *("node_modules", "site-packages", "venv", "thumbs.db", "desktop.ini", "pyvenv.cfg"),
}
_ENVIRONMENT_MARKS = {"pyvenv.cfg", "conda-meta"}
_ENVIRONMENT_FOLDERS = {"bin", "scripts", "lib", "lib64", "include", "share", "etc", "library"}
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


@dataclass(frozen=True, slots=True)
class Entry:
    parts: tuple[str, ...]
    size: int = 0
    open: Callable[[], IO[bytes]] | None = None
    """None for a folder, and for a file that is refused."""
    refusal: str = ""

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    @property
    def is_folder(self) -> bool:
        return self.open is None and not self.refusal

    def at(self, *parts: str) -> "Entry":
        return replace(self, parts=parts)


def is_junk(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _JUNK


def without_junk(entries: Collection[Entry]) -> list[Entry]:
    """Leaves out folders, what editors and systems leave behind, and virtual environments."""
    environments = {
        entry.parts[:depth]
        for entry in entries
        for depth, name in enumerate(entry.parts)
        if name in _ENVIRONMENT_MARKS
    }

    def is_wanted(entry: Entry) -> bool:
        return not entry.is_folder and not any(
            is_junk(name)
            or (name.lower() in _ENVIRONMENT_FOLDERS and entry.parts[:depth] in environments)
            for depth, name in enumerate(entry.parts)
        )

    return list(filter(is_wanted, entries))


def may_be_own_work(entries: Collection[Entry]) -> list[Entry]:
    """The files that `without_junk` leaves out, but that the student may have written."""
    wanted = {entry.parts for entry in without_junk(entries)}
    others = (each for each in entries if each.open and each.parts not in wanted)
    own = (each for each in others if not _is_filled_by_tools(each.parts[:-1]))
    return sorted(own, key=lambda entry: (len(entry.parts), entry.parts))


def _is_filled_by_tools(folders: tuple[str, ...]) -> bool:
    """An installed package is one: pandas and this package both have a BlockManager."""
    names = [name.lower() for name in folders]
    return "site-packages" in names[:-1] or not _FILLED_BY_TOOLS.isdisjoint(names)


def file_entry(path: Path, parts: tuple[str, ...]) -> Entry:
    try:
        status = path.stat()
    except OSError as error:
        return Entry(parts, refusal=f"{parts[-1]} cannot be read: {error.strerror}.")
    if not stat.S_ISREG(status.st_mode):
        return Entry(parts, refusal=f"{parts[-1]} is not an ordinary file.")
    return Entry(parts, status.st_size, partial(_open_file, str(path)))


def _open_file(path: str) -> IO[bytes]:
    return open(path, "rb")


def folder_entries(root: Path, skip: Collection[Path] = ()) -> Iterator[Entry]:
    """Links are followed only directly inside `root`, where the instructor put them."""
    root = root.resolve()
    pending: list[tuple[Path, tuple[str, ...]]] = [(root, ())]
    while pending:
        folder, above = pending.pop()
        try:
            children = sorted(folder.iterdir())
        except OSError as error:
            if not above:
                raise
            yield Entry(above, refusal=f"{folder.name} cannot be read: {error.strerror}.")
            continue
        for child in children:
            parts = (*above, _tidied(child.name))
            if child in skip:
                continue
            is_junk_link = is_junk(child.name) and os.path.islink(child)
            if is_junk_link or (_is_filled_by_tools(parts) and os.path.isdir(child)):
                yield Entry(parts)
            elif above and os.path.islink(child):
                yield _linked(child, parts, root / child.relative_to(root).parts[0])
            elif os.path.isdir(child):
                yield Entry(parts)
                pending.append((child, parts))
            else:
                yield file_entry(child, parts)


def _linked(link: Path, parts: tuple[str, ...], home: Path) -> Entry:
    target = Path(os.path.realpath(link))
    if not target.is_relative_to(home.resolve()):
        return Entry(parts, refusal=f"{link.name} is a link to a place outside the submission.")
    return file_entry(target, parts) if os.path.isfile(target) else Entry(parts)


def zip_entries(archive: zipfile.ZipFile) -> Iterator[Entry]:
    for member in archive.infolist():
        name = _member_name(member)
        parts = tuple(part for part in name.split("/") if part not in ("", "."))
        if ".." in parts or re.match(r"/|[A-Za-z]:/", name):
            yield _escaping(name, parts)
        elif not parts:
            continue
        elif name.endswith("/") or stat.S_ISLNK(member.external_attr >> 16):
            yield Entry(parts)
        elif member.flag_bits & _ENCRYPTED:
            yield Entry(parts, refusal=f"{name} is locked with a password.")
        elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # The other methods cannot be unpacked a bounded piece at a time.
            yield Entry(parts, refusal=f"{name} is packed by a method other than zip's Deflate.")
        else:
            yield Entry(parts, member.file_size, partial(archive.open, member))


def _escaping(name: str, parts: tuple[str, ...]) -> Entry:
    """Stays with the folder that it starts in, so that it cannot spoil another student's."""
    refusal = f"The path {name} leads out of its folder."
    starts_inside = ".." in parts[1:] and parts[0] != ".." and name.startswith(parts[0])
    owner = parts[: parts.index("..")] if starts_inside else ()
    return Entry((*owner, "outside: " + name.replace("/", "|")), refusal=refusal)


def _member_name(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:
        # macOS writes UTF-8 without saying so.
        with contextlib.suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    return _tidied(name.replace("\\", "/"))


def _tidied(name: str) -> str:
    """One spelling for accents, and no byte that cannot be written as text."""
    return unicodedata.normalize("NFC", name.encode("utf-8", "replace").decode("utf-8"))
