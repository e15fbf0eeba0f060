"""Imports an optional library, or says exactly how to install it."""

import importlib.util
import shutil
import sys
from types import ModuleType


def in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and getattr(ipython.get_ipython(), "kernel", None) is not None


def install_command(*libraries: str) -> str:
    """The command that installs `libraries` into the Python that is running now."""
    names = " ".join(libraries)
    if in_notebook():
        return f"%pip install {names}"
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    if importlib.util.find_spec("pip") is None and shutil.which("uv"):
        return f"uv pip install --python {python} {names}"
    return f"{python} -m pip install {names}"


def require(module: str, purpose: str) -> ModuleType:
    """Imports `module`, whose library has the name of its first part. `purpose` opens the error."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        library = module.partition(".")[0]
        raise ModuleNotFoundError(
            f"{purpose} needs {library}, which is not installed. "
            f"To install it, run: {install_command(library)}",
            name=library,
        ) from error
