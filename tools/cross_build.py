"""Build the wheels that an instructor hands out, with compilers from conda-forge.

The compilers go into target/toolchain, so the Rust that is installed is neither needed nor changed.
"""

import argparse
import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TOOLCHAIN = ROOT / "target" / "toolchain"
# The newest for which conda-forge has the browser's standard library.
RUST = "1.93.1"
WINDOWS_CC = "x86_64-w64-mingw32-gcc"
INSTALLERS = ("micromamba", "mamba", "conda")


def add_start_up_objects() -> None:
    """rustc links these two, which only 32-bit Windows needs and build-std does not make."""
    folder = TOOLCHAIN / "lib/rustlib/x86_64-pc-windows-gnu/lib"
    folder.mkdir(parents=True, exist_ok=True)
    for name in ("rsbegin.o", "rsend.o"):
        run(TOOLCHAIN / "bin" / WINDOWS_CC, "-c", "-x", "c", os.devnull, "-o", folder / name)


@dataclass(frozen=True)
class Target:
    triple: str
    packages: tuple[str, ...]
    environment: dict[str, str] = field(default_factory=dict)
    options: tuple[str, ...] = ()
    prepare: Callable[[], None] = lambda: None


TARGETS = {
    "linux": Target(
        "x86_64-unknown-linux-gnu",
        ("sysroot_linux-64=2.17",),
        {"CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER": "x86_64-conda-linux-gnu-cc"},
        # maturin refuses the wheel if the engine needs a newer glibc than this.
        ("--compatibility", "manylinux_2_17"),
    ),
    "windows": Target(
        "x86_64-pc-windows-gnu",
        (f"rust-src={RUST}", "gcc_impl_win-64"),
        {
            "CARGO_TARGET_X86_64_PC_WINDOWS_GNU_LINKER": WINDOWS_CC,
            # conda-forge has no standard library for this target, so it is built from source.
            "CARGO_UNSTABLE_BUILD_STD": "std,panic_unwind",
            "RUSTC_BOOTSTRAP": "1",
        },
        prepare=add_start_up_objects,
    ),
    "browser": Target(
        "wasm32-unknown-emscripten",
        (f"rust-std-wasm32-unknown-emscripten={RUST}", "emscripten=4.0.9"),
        {
            # That of the Pyodide which `concentration-columns site` uses.
            "MATURIN_PYEMSCRIPTEN_PLATFORM_VERSION": "2026_0",
            # -O1 is for the linker alone: above it, emcc wants a newer binaryen than conda-forge's.
            "CARGO_TARGET_WASM32_UNKNOWN_EMSCRIPTEN_RUSTFLAGS": (
                "-C link-arg=-sSIDE_MODULE=2 -C link-arg=-O1 -C symbol-mangling-version=v0"
            ),
        },
        ("--interpreter", "python3.14"),
    ),
}


def run(*command: str | Path, **environment: str) -> None:
    if subprocess.call(command, cwd=ROOT, env={**os.environ, **environment}):
        sys.exit(f"This step failed: {' '.join(map(str, command))}")


def conda_install(prefix: Path, *arguments: str) -> None:
    installer = next(filter(None, map(shutil.which, INSTALLERS)), None)
    if not installer:
        sys.exit(
            f"The compilers for this come from conda-forge, and none of {', '.join(INSTALLERS)} "
            "is on your PATH to fetch them. Install one of those: micromamba is a single file."
        )
    verb = "install" if (prefix / "conda-meta").is_dir() else "create"
    channel = ("--override-channels", "--channel", "conda-forge")
    run(installer, verb, "--quiet", "--yes", *channel, "--prefix", prefix, *arguments)


def install_toolchain(targets: Iterable[Target]) -> None:
    if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
        sys.exit(
            "These wheels are built on Linux x86-64, which WSL gives on Windows. Or take them "
            "from a run of the GitHub workflow."
        )
    # Every target runs build scripts, so all of them share the one C library.
    packages = {f"rust={RUST}", *TARGETS["linux"].packages}
    conda_install(TOOLCHAIN, *sorted(packages.union(*(each.packages for each in targets))))


def build(target: Target, out: Path) -> None:
    target.prepare()
    run(
        *(sys.executable, "-m", "maturin", "build", "--quiet", "--release", "--locked"),
        *("--target", target.triple, "--out", str(out), *target.options),
        PATH=os.pathsep.join([str(TOOLCHAIN / "bin"), os.environ["PATH"]]),
        # Another version of Rust in the same folder would make each rebuild the other's work.
        CARGO_TARGET_DIR=str(ROOT / "target" / "cross"),
        **TARGETS["linux"].environment | target.environment,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="+", choices=TARGETS)
    parser.add_argument("--out", type=Path, required=True, help="the folder for the wheels")
    options = parser.parse_args()
    targets = [TARGETS[name] for name in options.targets]
    install_toolchain(targets)
    for target in targets:
        build(target, options.out.resolve())


if __name__ == "__main__":
    main()
