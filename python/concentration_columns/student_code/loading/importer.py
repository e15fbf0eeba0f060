"""Imports a student's own modules and packages, each file once whatever name it is asked by."""

import builtins
import functools
import importlib.abc
import re
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from concentration_columns.student_code.loading.source import read_python
from concentration_columns.student_code.meter import is_student_file

_IMPORT_MACHINERY = ("importlib", "_frozen_importlib", __name__)
_real_import = builtins.__import__


class Importer(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    def __init__(
        self, main: Path, root: Path | None, run: Callable[[Path, ModuleType], None]
    ) -> None:
        """It looks in each folder from `main` up to `root`. `run` runs a file in its module."""
        self._root = root or main.parent
        self._folders = [str(each) for each in main.parents if each.is_relative_to(self._root)]
        self._standard_names = {
            path.stem: path
            for folder in reversed(self._folders)
            for path in Path(folder).glob("*.py")
            if path.stem in sys.stdlib_module_names and path.stem not in sys.builtin_module_names
        }
        self.imported = {"builtins"}
        """The top package of every import so far."""
        self._run = run
        self._modules: dict[tuple[Path, str], ModuleType] = {}
        self._names: list[str] = []
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        sys.path += self._folders

    def forget(self) -> None:
        vars(builtins)["__import__"] = self._import_for_the_student
        self._modules.clear()
        while self._names:
            sys.modules.pop(self._names.pop(), None)

    def module_at(self, path: Path) -> ModuleType:
        """Inside its package, if it imports from one with a dot."""
        name = ""
        for folder in _packages_around(path):
            name = self._import(name, folder.name, folder / "__init__.py").__name__
        return self._import(name, path.stem, path)

    def _import(self, package: str, name: str, path: Path) -> ModuleType:
        name = re.sub(r"\W", "_", name)
        if package:
            name = f"{package}.{name}"
        elif name in sys.stdlib_module_names or (name in sys.modules and name not in self._names):
            name = f"submitted_{name}"
        spec = spec_from_file_location(name, path, loader=self)
        assert spec, "it is given its loader"
        if path.name == "__init__.py":
            spec.submodule_search_locations = [str(path.parent)]
        module = sys.modules[name] = module_from_spec(spec)
        self.exec_module(module)
        return module

    def _import_for_the_student(self, name: str, *args: Any, **options: Any) -> ModuleType:
        """Their own types.py comes first for them, as it does at home, but not for a library."""
        self.imported.add(name.partition(".")[0])
        is_relative = args[3] if args[3:] else options.get("level")
        if name in self._standard_names and not is_relative:
            asker, path = sys._getframe(1).f_code.co_filename, self._standard_names[name]
            if is_student_file(asker) and asker != str(path):
                return self._in_front_of_the_library(name, path)
        return _real_import(name, *args, **options)

    def _in_front_of_the_library(self, name: str, path: Path) -> ModuleType:
        """In a notebook the library was loaded first, so its names are there too."""

        def from_the_library(attribute: str) -> Any:
            if attribute.startswith("__"):
                raise AttributeError(attribute)
            return getattr(_real_import(name), attribute)

        module = self._import("", name, path)
        vars(module).setdefault("__getattr__", from_the_library)
        return module

    def find_spec(
        self, fullname: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        asker = sys._getframe(1)
        while asker.f_back and asker.f_globals.get("__name__", "").startswith(_IMPORT_MACHINERY):
            asker = asker.f_back
        # Their own folder comes first for them, but not for a library.
        first = self._folders if is_student_file(asker.f_code.co_filename) else []
        spec = PathFinder.find_spec(fullname, path or [*first, *sys.path])
        file = Path((spec and spec.origin) or "").absolute()
        is_theirs = file.is_relative_to(self._root) and is_student_file(str(file))
        if not (spec and is_theirs and file.suffix == ".py"):
            return None
        spec.loader, spec.origin = self, str(file)
        return spec

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        self._names.append(spec.name)
        return self._modules.get(_identity(str(spec.origin)))

    def exec_module(self, module: ModuleType) -> None:
        if (identity := _identity(str(module.__file__))) not in self._modules:
            self._modules[identity] = module
            if (path := _path(str(module.__file__))).is_file():
                self._run(path, module)


# Every check loads the same few files again.
_path = functools.cache(Path)


@functools.cache
def _identity(file: str) -> tuple[Path, str]:
    """By its text, since helpers-1.py is also there as helpers.py."""
    path = _path(file)
    text = read_python(path)[0] if path.is_file() else ""
    return path.parent, text or path.name


@functools.cache
def _packages_around(path: Path) -> Sequence[Path]:
    """From the outermost that it imports from with dots."""
    dots = re.findall(r"(?m)^[ \t]*from +(\.+)", read_python(path)[0])
    return path.parents[: max(map(len, dots), default=0)][::-1]
