"""Reads one student's files into memory, with their own zips opened, within fixed limits."""

import contextlib
import os
import re
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Collection
from pathlib import PurePosixPath
from typing import IO, NamedTuple

from concentration_columns.submission.entries import (
    Entry,
    may_be_own_work,
    without_junk,
    zip_entries,
)
from concentration_columns.submission.errors import NeedsReview
from concentration_columns.support.files import decode_text

Files = dict[str, bytes]
"""By relative path, with forward slashes. Every path is safe to create on any system."""

MOST_FILES = 1_000
MOST_MB = 50
MOST_ZIP_MB = 200
MOST_ZIP_INDEX_MB = 8
MOST_NESTING = 3
MOST_FOLDER_DEPTH = 20

ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)

# Listed, so that a message can name them, but not read: a long video costs nothing.
_NEVER_READ = {
    *(".pdf", ".doc", ".docx", ".odt", ".ppt", ".pptx", ".html", ".rar", ".7z", ".gz", ".exe"),
    *(".png", ".jpg", ".jpeg", ".gif", ".heic", ".mp4", ".mov", ".mkv", ".webm", ".avi", ".pyc"),
}
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
_LONGEST_NAME = 60


def is_code(name: str) -> bool:
    """Browsers and Notepad add .txt or .json to a name."""
    return bool(re.search(r"\.(py|ipynb)(\.txt|\.json)?$", name, re.IGNORECASE))


def portable_name(name: str) -> str:
    """`name`, changed as little as lets every system create a file of that name."""
    name = re.sub(r'[<>:"/\\|?*\x00-\x1f]|[. ]$', "_", name)
    if len(name) > _LONGEST_NAME:
        name = name[: _LONGEST_NAME - 16] + "~" + name[-15:]
    return f"_{name}" if _RESERVED_ON_WINDOWS.match(name) else name


def read_files(entries: Collection[Entry]) -> Files:
    """Raises NeedsReview for a submission that is damaged or past a limit."""
    return read_submission(entries).files


class Contents(NamedTuple):
    files: Files
    sizes: dict[str, int]
    """The true ones, also of files that are not read."""
    ignored: Files
    """The files that define a class, among those with a hidden name or in an environment."""


def read_submission(entries: Collection[Entry]) -> Contents:
    reader = _Reader()
    reader.add(entries, (), 0)
    return Contents(dict(sorted(reader.files.items())), reader.sizes, reader.ignored)


def is_never_read(path: str) -> bool:
    return PurePosixPath(path).suffix.lower() in _NEVER_READ


class _Reader:
    def __init__(self) -> None:
        self.files: Files = {}
        self.sizes: dict[str, int] = {}
        self.ignored: Files = {}
        self._taken: set[str] = set()
        self._count = self._bytes = self._zip_bytes = self._ignored_bytes = 0

    def add(self, entries: Collection[Entry], above: tuple[str, ...], nesting: int) -> None:
        wanted = without_junk(entries)
        self._admit(wanted)
        self._look_for_work(may_be_own_work(entries), above)
        for entry in wanted:
            assert entry.open
            try:
                if is_never_read(entry.path):
                    self._keep(entry, above, b"")
                    continue
                with entry.open() as stream:
                    if _suffix(entry) == ".zip":
                        self._add_zip(stream, entry, above, nesting + 1)
                    else:
                        self._keep(entry, above, stream.read(entry.size + 1))
            except OSError as error:
                raise NeedsReview(f"{entry.path} cannot be read: {error.strerror}.") from None
            except ZIP_ERRORS:
                raise NeedsReview(f"{entry.path} is damaged and cannot be unpacked.") from None

    def _look_for_work(self, ignored: list[Entry], above: tuple[str, ...]) -> None:
        for entry in ignored[:MOST_FILES]:
            if entry.open and self._ignored_bytes + entry.size <= MOST_MB * 10**6:
                self._ignored_bytes += entry.size
                with contextlib.suppress(OSError, *ZIP_ERRORS), entry.open() as stream:
                    data = stream.read(entry.size + 1)
                    if re.search(r"class\s+\w+\s*[:(]", decode_text(data)):
                        self.ignored["/".join(map(portable_name, (*above, *entry.parts)))] = data

    def _admit(self, entries: list[Entry]) -> None:
        """Judges by the listed sizes, before a byte is unpacked. Reading never passes them."""
        for entry in entries:
            if entry.refusal:
                raise NeedsReview(entry.refusal)
            if _suffix(entry) == ".zip":
                self._zip_bytes += entry.size
            elif not is_never_read(entry.path):
                self._bytes += entry.size
        self._count += len(entries)
        if self._count > MOST_FILES:
            raise NeedsReview(f"The submission holds more than {MOST_FILES:,} files.")
        if self._bytes > MOST_MB * 10**6:
            raise NeedsReview(f"The submission unpacks to more than {MOST_MB} MB.")
        if self._zip_bytes > MOST_ZIP_MB * 10**6:
            raise NeedsReview(f"The submission's zip files come to more than {MOST_ZIP_MB} MB.")

    def _add_zip(self, stream: IO[bytes], entry: Entry, above: tuple[str, ...], depth: int) -> None:
        if depth > MOST_NESTING:
            raise NeedsReview(f"The submission has zips inside zips more than {MOST_NESTING} deep.")
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(stream, copy)
            if _index_size(copy) > MOST_ZIP_INDEX_MB * 10**6:
                raise NeedsReview(f"{entry.path} lists far more than {MOST_FILES:,} files.")
            with zipfile.ZipFile(copy) as archive:
                self.add(list(zip_entries(archive)), (*above, *entry.parts), depth)

    def _keep(self, entry: Entry, above: tuple[str, ...], data: bytes) -> None:
        parts = (*above, *entry.parts)
        if len(parts) > MOST_FOLDER_DEPTH:
            raise NeedsReview(f"The submission has folders more than {MOST_FOLDER_DEPTH} deep.")
        path = wanted = PurePosixPath(*map(portable_name, parts))
        copies = 1
        while str(path).casefold() in self._taken:
            copies += 1
            path = wanted.with_stem(f"{wanted.stem} ({copies})")
        self._taken.add(str(path).casefold())
        self.files[str(path)], self.sizes[str(path)] = data, entry.size


def _suffix(entry: Entry) -> str:
    return PurePosixPath(entry.parts[-1]).suffix.lower()


def _index_size(archive: IO[bytes]) -> int:
    """The size of a zip's list of files, which ZipFile would read whole however long it is."""
    archive.seek(max(0, archive.seek(0, os.SEEK_END) - 2**16 - 22))
    end_record = archive.read().rpartition(b"PK\x05\x06")
    size = int.from_bytes(end_record[2][8:12], "little") if end_record[1] else 0
    # A zip64 file keeps the number elsewhere, and it cannot exceed the file's own length.
    return min(size, archive.tell())
