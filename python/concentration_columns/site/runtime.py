"""The browser's Python: Pyodide, with our wheel and its libraries loaded as it starts."""

import gzip
import io
import json
import re
import tarfile
import zipfile
import zlib
from email import message_from_bytes
from pathlib import Path

from concentration_columns import __version__
from concentration_columns.site import SiteError, tools
from concentration_columns.student_code.machine_causes import SITE_PYTHON

PYODIDE = "314.0.8"
PLATFORM = "pyemscripten_2026_0_wasm32"
_PYTHON = "{}.{}".format(*SITE_PYTHON)
_CACHE_TAG = "cpython-314"
SITE_PACKAGES = f"/lib/python{_PYTHON}/site-packages"
# Not .gz, which some hosts would tell the browser to unpack.
PACKAGES_FILE = "packages.bin"
_LOCK = "pyodide-lock.json"
_STANDARD_LIBRARY = "python_stdlib.zip"
_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", _STANDARD_LIBRARY, _LOCK)
# It has no pure wheel, but any of its wheels falls back on Python without its compiled part.
_MARKUPSAFE = ("--platform=win_amd64", "markupsafe==3.0.4")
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


def check_wheel(wheel: Path) -> None:
    """Goes by what is inside, since a download may have been renamed."""
    wanted = f"concentration_columns-{__version__}-cp310-abi3-{PLATFORM}.whl"
    try:
        with zipfile.ZipFile(wheel) as archive:
            name, version, tags = _identity(archive)
            if archive.testzip():
                raise zipfile.BadZipFile
    except (zipfile.BadZipFile, zlib.error, ValueError, KeyError):
        raise SiteError(f"{wheel} is not a complete wheel. The site needs {wanted}.") from None
    if name != "concentration-columns":
        problem = f"is a wheel of {name}"
    elif not any(tag.endswith(PLATFORM) for tag in tags):
        problem = f"is for {' and '.join(tag.rpartition('-')[2] for tag in tags)}, not a browser"
    elif version != __version__:
        problem = f"is version {version}, and this command is version {__version__}"
    else:
        return
    raise SiteError(f"{wheel} {problem}. The site needs {wanted}.")


def fetch(downloads: Path) -> None:
    tools.run(
        "fetch Pyodide with npm", downloads, "npm", "pack", "--loglevel=error", f"pyodide@{PYODIDE}"
    )
    pip = ("pip", "download", "--no-deps", "--only-binary=:all:", f"--python-version={_PYTHON}")
    pure = ("--platform=any", "--requirement", str(Path(__file__).with_name("packages.txt")))
    for wanted in (pure, _MARKUPSAFE):
        tools.python("fetch the libraries with pip", downloads, *pip, "--quiet", *wanted)


def front_ends(downloads: Path) -> list[Path]:
    """The wheels that hold a part for the page."""
    return [_wheel_of(name, downloads) for name in _WITH_A_FRONT_END]


def write(folder: Path, downloads: Path, wheel: Path) -> None:
    """Fills `folder` with Pyodide and every package."""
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
    # Pyodide is to fetch no package of its own.
    lock = json.loads((folder / _LOCK).read_bytes()) | {"packages": {}}
    (folder / _LOCK).write_text(json.dumps(lock), encoding="utf-8")
    files = {name: data for each in wheels for name, data in _unzipped(each).items()}
    compiled = _precompile(folder, files, downloads)
    (folder / PACKAGES_FILE).write_bytes(_packed(_slimmed(files, compiled)))
    standard = folder / _STANDARD_LIBRARY
    standard.write_bytes(_zipped(_slimmed(_unzipped(standard.read_bytes()), compiled)))
    # Many hosts know no type for .mjs, and a browser then refuses to run it.
    for module in list(folder.glob("*.mjs")):
        module.rename(module.with_suffix(".js"))


def _precompile(folder: Path, files: dict[str, bytes], scratch: Path) -> dict[str, bytes]:
    """The bytecode of what every visit imports, by its source's name in its archive."""
    script = Path(__file__).with_name("precompile.mjs")
    sources, target = scratch / "sources.zip", scratch / "compiled.zip"
    sources.write_bytes(_zipped(files, zipfile.ZIP_STORED))
    arguments = (folder, sources, SITE_PACKAGES, target)
    tools.run("start the wheel in Pyodide", folder, "node", script, *arguments)
    compiled = _unzipped(target.read_bytes())
    return {re.split(r"\.zip/|/site-packages/", name)[-1]: compiled[name] for name in compiled}


def _slimmed(files: dict[str, bytes], compiled: dict[str, bytes]) -> dict[str, bytes]:
    """Bytecode takes the place of its source, but our own source stays for students to read."""
    slim: dict[str, bytes] = {}
    for name, data in sorted(files.items()):
        if name not in compiled:
            slim |= {} if _UNUSED.fullmatch(name) else {name: data}
        elif name.startswith("concentration_columns/"):
            cached = re.sub(r"(\w+)\.py$", rf"__pycache__/\1.{_CACHE_TAG}.pyc", name)
            slim |= {name: data, cached: compiled[name]}
        else:
            slim[f"{name}c"] = compiled[name]
    return slim


def _packed(files: dict[str, bytes]) -> bytes:
    """For web/load_python.js: a line of the names and sizes, and then the files.

    The browser unpacks this three times as fast as Pyodide unpacks wheels.
    """
    sizes = json.dumps([(name, len(data)) for name, data in files.items()])
    return gzip.compress(b"".join([sizes.encode(), b"\n", *files.values()]), 6, mtime=0)


def _unzipped(archive: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(archive)) as inside:
        return {name: inside.read(name) for name in inside.namelist() if not name.endswith("/")}


def _zipped(files: dict[str, bytes], compression: int = zipfile.ZIP_DEFLATED) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as inside:
        for name, data in files.items():
            # With no date, so that a rebuild gives the same bytes.
            inside.writestr(zipfile.ZipInfo(name), data, compression)
    return archive.getvalue()


def _identity(wheel: zipfile.ZipFile) -> tuple[str, str, list[str]]:
    """A wheel's name, version and tags."""
    (path,) = (n for n in wheel.namelist() if re.fullmatch(r"[^/]*\.dist-info/WHEEL", n))
    about = message_from_bytes(wheel.read(path.replace("/WHEEL", "/METADATA")))
    tags = message_from_bytes(wheel.read(path)).get_all("Tag", [])
    return about.get("Name", "").lower().replace("_", "-"), about.get("Version", ""), tags


def _wheel_of(name: str, downloads: Path) -> Path:
    (wheel,) = downloads.glob(f"{name.replace('-', '_')}-*.whl")
    return wheel
