"""The browser's Python: Pyodide, with our wheel and its libraries loaded as it starts."""

import hashlib
import io
import json
import re
import tarfile
import zipfile
import zlib
from email import message_from_bytes
from pathlib import Path
from typing import NamedTuple

from concentration_columns import __version__
from concentration_columns.site import SiteError, tools
from concentration_columns.student_code.machine_causes import SITE_PYTHON

PYODIDE = "314.0.8"
PLATFORM = "pyemscripten_2026_0_wasm32"
_PYTHON = "{}.{}".format(*SITE_PYTHON)
_CACHE_TAG = "cpython-314"
STARTUP_FILE = f"/lib/python{_PYTHON}/site-packages/concentration_columns/site/kernel_startup.ipy"
_LOCK = "pyodide-lock.json"
_STANDARD_LIBRARY = "python_stdlib.zip"
_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", _STANDARD_LIBRARY, _LOCK)
# It has no pure wheel, but any of its wheels falls back on Python without its compiled part.
_MARKUPSAFE = ("--platform=win_amd64", "markupsafe==3.0.4")
# For an instructor's own tests.
_PYTEST = ("pytest==9.2.0", "iniconfig==2.3.1", "packaging==26.4", "pluggy==1.7.0")
_KERNEL = "jupyterlite-pyodide-kernel"
_INSIDE_THE_KERNEL = re.compile(r".*/pypi/((ipykernel|pyodide_kernel)-.*\.whl)")
_WITH_A_FRONT_END = (_KERNEL, "anywidget", "jupyterlab-widgets")
# Each file is unpacked at every start. These are left out, unless every visit imports them.
_UNUSED = re.compile(
    # A page's part, Windows's part, colours for other languages, and what only tools read.
    r"[^/]*\.data/.*|.*\.pyd|pygments/lexers/.*|.*\.pyi|.*/py\.typed|.*-info/(RECORD|WHEEL)"
    r"|IPython/(terminal/|testing/plugin/|sphinxext/).*"
    # What only our command uses.
    r"|concentration_columns/(cli|course|gradescope|lms|marking|notebooks|quiz|similarity)/.*"
    r"|concentration_columns/(submission|tournament|site/web)/.*"
)


class _Package(NamedTuple):
    name: str
    version: str
    archive: bytes


def check_wheel(wheel: Path) -> None:
    """Goes by what is inside, since a download may have been renamed."""
    wanted = f"concentration_columns-{__version__}-cp310-abi3-{PLATFORM}.whl"
    try:
        with zipfile.ZipFile(wheel) as archive:
            name, version, tags = _identity(archive)
            if archive.testzip():
                raise zipfile.BadZipFile
    except (zipfile.BadZipFile, zlib.error, ValueError, KeyError):
        raise SiteError(f"{wheel} is not a whole wheel. The site needs {wanted}.") from None
    if name != "concentration-columns":
        problem = f"is a wheel of {name}"
    elif not any(tag.endswith(PLATFORM) for tag in tags):
        problem = f"is for {' and '.join(tag.rpartition('-')[2] for tag in tags)}, not a browser"
    elif version != __version__:
        problem = f"is version {version}, and this command is version {__version__}"
    else:
        return
    raise SiteError(f"{wheel} {problem}. The site needs {wanted}.")


def fetch(downloads: Path, with_pytest: bool) -> None:
    tools.run(
        "fetch Pyodide with npm", downloads, "npm", "pack", "--loglevel=error", f"pyodide@{PYODIDE}"
    )
    pip = ("pip", "download", "--no-deps", "--only-binary=:all:", f"--python-version={_PYTHON}")
    pure = ("--platform=any", "--requirement", Path(__file__).with_name("packages.txt"))
    for wanted in ((*pure, *_PYTEST * with_pytest), _MARKUPSAFE):
        tools.python("fetch the libraries with pip", downloads, *pip, "--quiet", *wanted)


def front_ends(downloads: Path) -> list[Path]:
    """The wheels that hold a part for the page."""
    return [_wheel_of(name, downloads) for name in _WITH_A_FRONT_END]


def write(folder: Path, downloads: Path, wheel: Path) -> list[str]:
    """Fills `folder` with Pyodide and every package, and returns the packages' names."""
    folder.mkdir()
    (pyodide,) = downloads.glob("pyodide-*.tgz")
    with tarfile.open(pyodide) as archive:
        for name in _PYODIDE_FILES:
            member = archive.extractfile(f"package/{name}")
            assert member is not None
            (folder / name).write_bytes(member.read())
    kernel = _wheel_of(_KERNEL, downloads)
    wheels = [each.read_bytes() for each in (*downloads.glob("*.whl"), wheel) if each != kernel]
    with zipfile.ZipFile(kernel) as inside:
        wheels += map(inside.read, filter(_INSIDE_THE_KERNEL.fullmatch, inside.namelist()))
    packages = list(map(_package, wheels))
    _install(folder, packages)
    compiled = _precompile(folder, downloads / "compiled.zip")
    packages = [each._replace(archive=_slimmed(each.archive, compiled)) for each in packages]
    _install(folder, packages)
    standard = folder / _STANDARD_LIBRARY
    standard.write_bytes(_slimmed(standard.read_bytes(), compiled))
    # Many hosts know no type for .mjs, and a browser then refuses to run it.
    for module in list(folder.glob("*.mjs")):
        module.rename(module.with_suffix(".js"))
    return sorted(package.name for package in packages)


def _package(wheel: bytes) -> _Package:
    with zipfile.ZipFile(io.BytesIO(wheel)) as archive:
        name, version, _ = _identity(archive)
    return _Package(name, version, wheel)


def _precompile(folder: Path, scratch: Path) -> dict[str, bytes]:
    """The bytecode of what every visit imports, by its source's name in its archive."""
    script = Path(__file__).with_name("precompile.mjs")
    tools.run("start the wheel in Pyodide", folder, "node", script, folder, scratch)
    with zipfile.ZipFile(scratch) as compiled:
        return {
            re.split(r"\.zip/|/site-packages/", name)[-1]: compiled.read(name)
            for name in compiled.namelist()
        }


def _slimmed(archive: bytes, compiled: dict[str, bytes]) -> bytes:
    """Bytecode takes the place of its source, but our own source stays for students to read."""
    slim = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(archive)) as whole, zipfile.ZipFile(slim, "w") as part:
        for name in whole.namelist():
            if name not in compiled:
                members = {} if _UNUSED.fullmatch(name) else {name: whole.read(name)}
            elif name.startswith("concentration_columns/"):
                cached = re.sub(r"(\w+)\.py$", rf"__pycache__/\1.{_CACHE_TAG}.pyc", name)
                members = {name: whole.read(name), cached: compiled[name]}
            else:
                members = {f"{name}c": compiled[name]}
            for member, data in members.items():
                # With no date, so that a rebuild gives the same bytes.
                part.writestr(zipfile.ZipInfo(member), data, zipfile.ZIP_DEFLATED)
    return slim.getvalue()


def _install(folder: Path, packages: list[_Package]) -> None:
    """Makes these the only packages that Pyodide knows."""
    lock = json.loads((folder / _LOCK).read_bytes())
    lock["packages"] = {}
    for name, version, archive in sorted(packages):
        file_name = f"{name}-{version}.zip"
        (folder / file_name).write_bytes(archive)
        lock["packages"][name] = {
            "name": name,
            "version": version,
            "file_name": file_name,
            "sha256": hashlib.sha256(archive).hexdigest(),
            "install_dir": "site",
            "package_type": "package",
            "depends": [],
            "imports": [],
        }
    (folder / _LOCK).write_text(json.dumps(lock), encoding="utf-8")


def _identity(wheel: zipfile.ZipFile) -> tuple[str, str, list[str]]:
    """A wheel's name, version and tags."""
    (path,) = (n for n in wheel.namelist() if re.fullmatch(r"[^/]*\.dist-info/WHEEL", n))
    about = message_from_bytes(wheel.read(path.replace("/WHEEL", "/METADATA")))
    tags = message_from_bytes(wheel.read(path)).get_all("Tag", [])
    return about.get("Name", "").lower().replace("_", "-"), about.get("Version", ""), tags


def _wheel_of(name: str, downloads: Path) -> Path:
    (wheel,) = downloads.glob(f"{name.replace('-', '_')}-*.whl")
    return wheel
