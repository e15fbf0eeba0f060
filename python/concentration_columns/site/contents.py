"""What a student finds on the site: the games, the lessons, the lab, and the front page."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from concentration_columns.grading.assignment_notebook import NOTEBOOK_FILE, new_notebook
from concentration_columns.support.templates import html_templates

_LESSONS = Path(__file__).parent.parent / "notebooks"
_GAMES = {
    "concentration": ("cc.ConcentrationGame(cc.Board(4))", "Turn over two tiles, and keep a pair."),
    "columns": ("cc.ColumnsGame()", "Put three equal blocks in a line as they fall."),
}
_HAND_IN = f"""\
## Hand it in

Your instructor cannot see the work in this browser. Press **Download my work** at the top of the \
page, and hand in the file that you get, `{NOTEBOOK_FILE}`."""


class HandedOut(NamedTuple):
    """A lab as its students get it."""

    lab: str
    files: Mapping[str, bytes]

    @property
    def folder(self) -> str:
        # By name, so that work on one lab does not hide the next lab at the same address.
        return f"{self.lab}-lab"

    @property
    def notebook(self) -> str:
        return f"{self.folder}/{NOTEBOOK_FILE}"


def files(handed_out: HandedOut | None) -> dict[str, bytes]:
    """By path. The lessons are not in the lab's folder, whose rubric would apply to them."""
    found = {f"play/{name}.ipynb": _game(name, *game) for name, game in _GAMES.items()}
    found |= {f"lessons/{path.name}": _with_whole_streams(path) for path in _lessons()}
    if handed_out:
        found |= {f"{handed_out.folder}/{name}": data for name, data in handed_out.files.items()}
        found[handed_out.notebook] = _ending_with_the_download(found[handed_out.notebook])
    return found


def front_page(handed_out: HandedOut | None) -> str:
    template = html_templates("site").get_template("front_page.html")
    return template.render(
        games={name: about for name, (_, about) in _GAMES.items()},
        lessons={path.name: _title(path) for path in _lessons()},
        handed_out=handed_out,
        notebook=lambda path: f"notebooks/index.html?path={quote(path)}",
    )


def _lessons() -> list[Path]:
    return sorted(_LESSONS.glob("*.ipynb"))


def _with_whole_streams(lesson: Path) -> bytes:
    """JupyterLite would put a comma between printed lines that are stored as a list.

    nbformat joins them as it reads, and would split them again if it wrote them.
    """
    from nbformat import v4  # Here, since it is slow to load.

    return json.dumps(v4.reads(lesson.read_text("utf-8")), ensure_ascii=False).encode()


def _ending_with_the_download(assignment: bytes) -> bytes:
    notebook = json.loads(assignment)
    last = {"cell_type": "markdown", "id": "hand-in", "metadata": {}, "source": _HAND_IN}
    notebook["cells"].append(last)
    return json.dumps(notebook, ensure_ascii=False).encode()


def _title(lesson: Path) -> str:
    heading: str = json.loads(lesson.read_bytes())["cells"][0]["source"][0]
    return heading.partition(". ")[2].replace("`", "").strip()


def _game(name: str, deal: str, about: str) -> bytes:
    text = f"# {name.title()}\n\n{about}"
    code = f"import concentration_columns as cc\n\ngame = {deal}\ngame"
    return new_notebook([("markdown", text), ("code", code)])
