"""Finds or makes the Linux wheel of this package that Gradescope's machine installs."""

import base64
import csv
import hashlib
import importlib.metadata
import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from packaging.tags import Tag, cpython_tags, parse_tag

import concentration_columns
from concentration_columns import __version__, _engine
from concentration_columns.submission.assignment import package_files
from concentration_columns.submission.errors import CourseError
from concentration_columns.submission.unpacking import ZIP_ERRORS

_PACKAGE = concentration_columns.__name__
_TAG = r"cp\d+-\w+-[\w.]+"
# A browser numbers a file that it has downloaded before, and pip would refuse that name.
_WHEEL_NAME = re.compile(
    rf"(?P<stem>{_PACKAGE}-(?P<version>[^-]+)-(?P<tag>{_TAG}))( ?\(\d+\))?\.whl"
)
_ADDED_ON_INSTALLING = {"RECORD", "INSTALLER", "REQUESTED", "direct_url.json", "uv_cache.json"}
# Those of Ubuntu 22.04. A wheel that needs newer ones would fail only on Gradescope.
_PYTHON, _GLIBC = (3, 10), (2, 35)
_LINUXES = ("linux", "manylinux1", "manylinux2010", "manylinux2014")
_LIBRARY_ENDINGS = (".so", ".pyd")
_HOW_TO_SUPPLY = (
    f"Give one with --wheel FILE. Its name is like {_PACKAGE}-{__version__}-cp310-abi3-"
    "manylinux_2_17_x86_64.whl, and docs/instructors.md tells how to build it on any system."
)


def linux_wheel(given: Path | None) -> tuple[str, bytes]:
    """The wheel's name and content: the given one, or the installed package packed up again."""
    return _checked(given) if given else _repacked()


def _checked(path: Path) -> tuple[str, bytes]:
    name = _WHEEL_NAME.fullmatch(path.name)
    if not name or not re.search(r"[-.](many)?linux\w*_x86_64", f"-{name['tag']}"):
        raise CourseError(f"{path.name} is not this package's Linux x86-64 wheel. {_HOW_TO_SUPPLY}")
    if name["version"] != __version__:
        raise CourseError(
            f"{path.name} is version {name['version']}, but this is {__version__}, so its marks "
            f"might differ from yours. {_HOW_TO_SUPPLY}"
        )
    try:
        with zipfile.ZipFile(path) as wheel:
            is_whole = wheel.testzip() is None and f"{_PACKAGE}/__init__.py" in wheel.namelist()
            libraries = [wheel.read(n) for n in wheel.namelist() if n.endswith(_LIBRARY_ENDINGS)]
    except (OSError, *ZIP_ERRORS):
        is_whole = False
    if not is_whole:
        raise CourseError(f"{path} is damaged, or is not a wheel. Build or download it again.")
    if not _suits_gradescope(parse_tag(name["tag"]), libraries):
        raise CourseError(
            f"{path.name} would not work on Gradescope's Ubuntu 22.04, which is Linux x86-64 with "
            f"glibc {_GLIBC[0]}.{_GLIBC[1]} and Python {_PYTHON[0]}.{_PYTHON[1]}. It was built for "
            f"a newer or another system. {_HOW_TO_SUPPLY}"
        )
    return f"{name['stem']}.whl", path.read_bytes()


def _repacked() -> tuple[str, bytes]:
    distribution = importlib.metadata.distribution(_PACKAGE)
    tags = re.findall(rf"^Tag: ({_TAG})$", distribution.read_text("WHEEL") or "", re.MULTILINE)
    engine = Path(_engine.__file__).read_bytes()
    tag = next((each for each in tags if _suits_gradescope(parse_tag(each), [engine])), None)
    if not tag:
        raise CourseError(
            "Gradescope needs a wheel of this package for Ubuntu 22.04 on x86-64, and the copy "
            f"installed here was built for another system. {_HOW_TO_SUPPLY}"
        )
    packed, record = io.BytesIO(), io.StringIO()
    record_name = f"{_PACKAGE}-{__version__}.dist-info/RECORD"
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as wheel:
        for name, data in _installed_files(distribution):
            wheel.writestr(name, data)
            digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=")
            csv.writer(record).writerow([name, f"sha256={digest.decode()}", len(data)])
        wheel.writestr(record_name, f"{record.getvalue()}{record_name},,\r\n")
    return f"{_PACKAGE}-{__version__}-{tag}.whl", packed.getvalue()


def _suits_gradescope(tags: frozenset[Tag], libraries: Iterable[bytes]) -> bool:
    """pip goes by the tags alone, which a renamed or unaudited wheel has wrong."""
    linuxes = (*_LINUXES, *(f"manylinux_2_{minor}" for minor in range(5, _GLIBC[1] + 1)))
    taken = cpython_tags(_PYTHON, platforms=[f"{linux}_x86_64" for linux in linuxes])
    return not tags.isdisjoint(taken) and all(map(_loads_on_gradescope, libraries))


def _loads_on_gradescope(library: bytes) -> bool:
    is_elf_for_x86_64 = library[:4] == b"\x7fELF" and library[18:20] == b"\x3e\0"
    versions = re.findall(rb"\0GLIBC_(\d+)\.(\d+)", library)
    needed = [(int(major), int(minor)) for major, minor in versions]
    return is_elf_for_x86_64 and bool(needed) and max(needed) <= _GLIBC


def _installed_files(distribution: importlib.metadata.Distribution) -> Iterator[tuple[str, bytes]]:
    site = Path(concentration_columns.__file__).parents[1]
    for path in package_files():
        yield path.relative_to(site).as_posix(), path.read_bytes()
    for file in distribution.files or ():
        if file.parts[0].endswith(".dist-info") and file.name not in _ADDED_ON_INSTALLING:
            yield file.as_posix(), file.read_binary()
