"""Which wheel goes into the autograder zip."""

import importlib.metadata
import zipfile

import pytest
from concentration_columns import __version__
from concentration_columns.gradescope import wheel
from course.classroom import run, write, zipped

NAME = f"concentration_columns-{__version__}-cp310-abi3-manylinux_2_17_x86_64.whl"
X86_64, ARM64 = b"\x3e\0", b"\xb7\0"


def library(needs=b"GLIBC_2.17", machine=X86_64):
    return b"\x7fELF".ljust(18, b"\0") + machine + b"\0GLIBC_2.2.5" * bool(needs) + b"\0" + needs


def wheel_with(engine, ending="abi3.so"):
    files = {"__init__.py": "", f"_engine.{ending}": engine}
    return zipped({f"concentration_columns/{name}": data for name, data in files.items()})


def test_on_another_platform_it_says_how_to_supply_a_wheel(tmp_path, monkeypatch):
    write(tmp_path, {"mac.dist-info/WHEEL": "Tag: cp310-abi3-macosx_11_0_arm64\n"})
    installed = importlib.metadata.Distribution.at(tmp_path / "mac.dist-info")
    monkeypatch.setattr(wheel.importlib.metadata, "distribution", lambda name: installed)
    out = tmp_path / "a.zip"
    assert "--wheel FILE" in run("gradescope", "columns", "--out", out, status=1)
    assert not out.exists()
    given = wheel_with(library())
    write(tmp_path, {NAME: given})
    run("gradescope", "columns", "--out", out, "--wheel", tmp_path / NAME)
    with zipfile.ZipFile(out) as archive:
        assert archive.read(NAME) == given
        assert "lab/rubric.toml" in archive.namelist()
    assert "--force" in run("gradescope", "columns", "--out", out, status=1)


@pytest.mark.parametrize(
    "platform",
    ["linux_x86_64", "manylinux_2_35_x86_64", "manylinux2014_x86_64"],
)
@pytest.mark.parametrize("copy", ["", " (1)", "(2)"])
def test_a_wheel_that_works_is_packed_under_a_name_that_pip_takes(tmp_path, platform, copy):
    name = NAME.replace("manylinux_2_17_x86_64", platform)
    saved, data = name.replace(".whl", f"{copy}.whl"), wheel_with(library(b"GLIBC_2.35"))
    assert wheel.linux_wheel(write(tmp_path, {saved: data}) / saved) == (name, data)


OTHER, TOO_NEW = "not this package's Linux x86-64 wheel", "would not work on Gradescope's Ubuntu"
REFUSED = {
    "arm": ("x86_64", "aarch64", wheel_with(library()), OTHER),
    "alpine": ("manylinux_2_17", "musllinux_1_2", wheel_with(library()), OTHER),
    "browser": ("manylinux_2_17_x86_64", "pyemscripten_2026_0_wasm32", wheel_with("asm"), OTHER),
    "version": (__version__, "0.0.1", wheel_with(library()), "is version 0.0.1"),
    "cut short": ("", "", "cut", "is damaged"),
    "newer glibc": ("2_17", "2_36", wheel_with(library()), TOO_NEW),
    "newer python": ("cp310", "cp311", wheel_with(library()), TOO_NEW),
    "unaudited": ("manylinux_2_17", "linux", wheel_with(library(b"GLIBC_2.39")), TOO_NEW),
    "renamed from arm": ("", "", wheel_with(library(machine=ARM64)), TOO_NEW),
    "renamed from alpine": ("", "", wheel_with(library(b"")), TOO_NEW),
    "renamed from windows": ("", "", wheel_with("MZ", "pyd"), TOO_NEW),
}


@pytest.mark.parametrize(("old", "new", "data", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_wheel_that_would_not_work_is_refused(tmp_path, old, new, data, cause):
    name, out = NAME.replace(old, new), tmp_path / "a.zip"
    given = write(tmp_path, {name: data}) / name
    assert cause in run("gradescope", "columns", "--out", out, "--wheel", given, status=1)
    assert not out.exists()
