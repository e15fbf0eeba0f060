"""Finds or makes the Linux wheel of this package that Gradescope's machine installs."""

import base64
import csv
import hashlib
import importlib.metadata
import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

import concentration_columns
from concentration_columns import __version__, _engine
from concentration_columns.course.assignment import package_files
from concentration_columns.course.errors import CourseError
from concentration_columns.course.intake.unpacking import ZIP_ERRORS

_PACKAGE = concentration_columns.__name__
_LINUX_TAG = r"cp3\d+-abi3-(?:many)?linux[\w.]*_x86_64"
_WHEEL_NAME = re.compile(rf"{_PACKAGE}-(?P<version>[^-]+)-{_LINUX_TAG}\.whl")
_ADDED_ON_INSTALLING = {"RECORD", "INSTALLER", "REQUESTED", "direct_url.json", "uv_cache.json"}
# That of Ubuntu 22.04. An engine that needs a newer one would fail only once students submit.
_NEWEST_GLIBC = (2, 35)
_HOW_TO_SUPPLY = (
    f"Give one with --wheel FILE. Its name is like {_PACKAGE}-{__version__}-cp310-abi3-"
    "manylinux_2_17_x86_64.whl, and docs/instructors.md tells how to build it on any system."
)


def linux_wheel(given: Path | None) -> tuple[str, bytes]:
    """The wheel's name and content: the given one, or the installed package packed up again."""
    return _checked(given) if given else _repacked()


def _checked(path: Path) -> tuple[str, bytes]:
    name = _WHEEL_NAME.fullmatch(path.name)
    if not name:
        raise CourseError(f"{path.name} is not this package's Linux x86-64 wheel. {_HOW_TO_SUPPLY}")
    if name["version"] != __version__:
        raise CourseError(
            f"{path.name} is version {name['version']}, but this is {__version__}, so its marks "
            f"might differ from yours. {_HOW_TO_SUPPLY}"
        )
    try:
        with zipfile.ZipFile(path) as wheel:
            is_whole = wheel.testzip() is None and f"{_PACKAGE}/__init__.py" in wheel.namelist()
    except (OSError, *ZIP_ERRORS):
        is_whole = False
    if not is_whole:
        raise CourseError(f"{path} is damaged, or is not a wheel. Build or download it again.")
    return path.name, path.read_bytes()


def _repacked() -> tuple[str, bytes]:
    distribution = importlib.metadata.distribution(_PACKAGE)
    tag = re.search(rf"^Tag: ({_LINUX_TAG})$", distribution.read_text("WHEEL") or "", re.MULTILINE)
    if not tag or _glibc_needed(Path(_engine.__file__).read_bytes()) > _NEWEST_GLIBC:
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
    return f"{_PACKAGE}-{__version__}-{tag[1]}.whl", packed.getvalue()


def _glibc_needed(library: bytes) -> tuple[int, int]:
    versions = re.findall(rb"\0GLIBC_(\d+)\.(\d+)", library)
    return max(((int(major), int(minor)) for major, minor in versions), default=(0, 0))


def _installed_files(distribution: importlib.metadata.Distribution) -> Iterator[tuple[str, bytes]]:
    site = Path(concentration_columns.__file__).parents[1]
    for path in package_files():
        yield path.relative_to(site).as_posix(), path.read_bytes()
    for file in distribution.files or ():
        if file.parts[0].endswith(".dist-info") and file.name not in _ADDED_ON_INSTALLING:
            yield file.as_posix(), file.read_binary()
