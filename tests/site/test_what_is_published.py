import json
from pathlib import Path

from course.classroom import run, snapshot


def relative(folder):
    return {path.relative_to(folder): data for path, data in snapshot(folder).items()}


def test_is_at_most_60_megabytes(built):
    assert sum(map(len, snapshot(built).values())) <= 60e6


def test_holds_what_new_hands_out_and_nothing_secret(built, instructors_lab, tmp_path):
    run("new", instructors_lab, tmp_path / "handed out")
    published, handed_out = relative(built / "files/columns-lab"), relative(tmp_path / "handed out")
    on_the_site, in_the_folder = (
        json.loads(files.pop(Path("assignment.ipynb"))) for files in (published, handed_out)
    )
    assert on_the_site["cells"].pop()["id"] == "hand-in"
    handout = published.pop(Path("handout.md")).decode()
    assert handout.strip() == "".join(on_the_site["cells"][1]["source"]).strip()
    del handed_out[Path("handout.md")]
    assert (published, on_the_site) == (handed_out, in_the_folder)
    secrets = (b"secret_staircase", b"a secret message", b"while matches := self.find_matches()")
    assert all(any(s in data for data in snapshot(instructors_lab).values()) for s in secrets)
    assert not [path for path, data in snapshot(built).items() if any(s in data for s in secrets)]


def test_no_notebook_has_an_install_cell(built):
    notebooks = list((built / "files").rglob("*.ipynb"))
    assert len(notebooks) == 10
    assert not [path for path in notebooks if b"pip install" in path.read_bytes()]
