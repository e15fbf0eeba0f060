"""Puts a finished site in its folder, replacing only what an earlier build put there."""

import contextlib
import json
import shutil
import tempfile
from pathlib import Path

from concentration_columns.site import SiteError

LIST_FILE = "concentration-columns-site.json"
_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini", ".nojekyll"}


def check(out: Path) -> None:
    """Refuses a folder in which a build would destroy or mix with somebody's files."""
    ours = _earlier_files(out)
    if not ours:
        if out.exists() and any(_is_visible(path.name) for path in out.iterdir()):
            raise SiteError(
                f"{out} holds files, and is not a site that this command made. "
                "Name a new or empty folder."
            )
        return
    for entry in _top_level(ours):
        for path in sorted((out / entry).rglob("*")):
            name = path.relative_to(out).as_posix()
            if not (path.is_dir() or name in ours or path.name in _LITTER):
                raise SiteError(f"{path} is not part of the site, and would be lost. Move it away.")


def replace(out: Path, site: Path) -> None:
    """All or nothing. What is beside the site, such as .git or CNAME, stays."""
    check(out)
    files = sorted(path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file())
    listing = {"version": 1, "files": [*files, LIST_FILE]}
    (site / LIST_FILE).write_text(json.dumps(listing, indent=0), encoding="utf-8")
    new = {path.name for path in site.iterdir()}
    present = {path.name for path in out.iterdir()} if out.exists() else set()
    old = present & (_top_level(_earlier_files(out)) | (new & _LITTER))
    if in_the_way := (present & new) - old:
        raise SiteError(f"{out / min(in_the_way)} is in the way of the site. Move it away.")
    is_new = not out.exists()
    out.mkdir(parents=True, exist_ok=True)
    try:
        # Inside `out`, so that the swap itself is only a few renames.
        with tempfile.TemporaryDirectory(prefix=".draft-", dir=out) as name:
            draft = Path(name)
            shutil.copytree(site, draft / "new", copy_function=shutil.copyfile)
            (draft / "old").mkdir()
            _move_all(
                [(out / entry, draft / "old" / entry) for entry in sorted(old)]
                + [(draft / "new" / entry, out / entry) for entry in sorted(new)]
            )
    except BaseException:
        if is_new:
            with contextlib.suppress(OSError):
                out.rmdir()
        raise


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    done: list[tuple[Path, Path]] = []
    try:
        for source, target in moves:
            source.rename(target)
            done.append((source, target))
    except BaseException:
        for source, target in reversed(done):
            target.rename(source)
        raise


def _earlier_files(out: Path) -> set[str]:
    try:
        return {str(name) for name in json.loads((out / LIST_FILE).read_bytes())["files"]}
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return set()


def _top_level(files: set[str]) -> set[str]:
    return {name.partition("/")[0] for name in files}


def _is_visible(name: str) -> bool:
    return not (name.startswith(".") or name in _LITTER)
