"""What `site` refuses, and how it replaces a folder. tests/site has the site itself."""

import json
import shutil
from pathlib import Path

import pytest
from concentration_columns import __version__
from concentration_columns.site import SiteError, contents, folder, output_limit, runtime, tools
from course.classroom import RIGHT, run, snapshot, write, zipped
from samples import SAMPLES


def wheel(name="concentration-columns", version=__version__, platform=runtime.PLATFORM):
    return zipped(
        {
            "x.dist-info/METADATA": f"Name: {name}\nVersion: {version}\n",
            "x.dist-info/WHEEL": f"Tag: cp310-abi3-{platform}\n",
        }
    )


def refusal(tmp_path, *lab, content=None):
    write(tmp_path, {"renamed (1).whl": wheel() if content is None else content})
    before = snapshot(tmp_path), set(tmp_path.iterdir())
    options = ("--out", tmp_path / "out", "--wheel", tmp_path / "renamed (1).whl")
    said = run("site", *lab, *options, status=1)
    assert (snapshot(tmp_path), set(tmp_path.iterdir())) == before
    return said


WRONG_WHEELS = {
    "is for win_amd64, not a browser": wheel(platform="win_amd64"),
    "is version 0.0.1, and": wheel(version="0.0.1"),
    "is a wheel of numpy": wheel(name="numpy"),
    "is not a complete wheel": wheel()[:-30],
    "not a complete wheel": zipped({"a.txt": ""}),
    "complete wheel": b"",
}


@pytest.mark.parametrize("message", WRONG_WHEELS)
def test_a_wrong_wheel_is_refused_and_the_right_one_named(message, tmp_path):
    said = refusal(tmp_path, content=WRONG_WHEELS[message])
    assert message in said
    assert f"{__version__}-cp310-abi3-pyemscripten_2026_0_wasm32.whl" in said


def test_every_missing_tool_is_named_at_once(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(tools, "JUPYTERLITE", "99")
    said = refusal(tmp_path)
    assert "install jupyterlite-core==99" in said
    assert "node and npm on PATH" in said


def test_a_failed_tool_is_quoted(tmp_path):
    with pytest.raises(SiteError, match=r"(?s)Could not fetch it:.*No module named absent"):
        tools.python("fetch it", tmp_path, "absent")


def test_somebody_elses_folder_is_refused(tmp_path):
    write(tmp_path, {"out/index.html": "mine"})
    assert "is not a site that this command made" in refusal(tmp_path)


def test_a_solved_starter_is_not_published(tmp_path):
    run("new", "columns", tmp_path / "lab", "--instructor")
    write(tmp_path / "lab", {"block_manager.py": RIGHT})
    write(tmp_path, {"site.whl": wheel()})
    options = ("--out", tmp_path / "out", "--wheel", tmp_path / "site.whl")
    assert "earns full marks" in run("site", tmp_path / "lab", *options, status=1)
    assert not (tmp_path / "out").exists()


def publish(out, files):
    site = write(out.parent / "new", files)
    try:
        folder.replace(out, site)
    finally:
        shutil.rmtree(site)


@pytest.fixture
def out(tmp_path):
    write(tmp_path / "out", {".git/HEAD": "main", ".nojekyll": ""})
    publish(tmp_path / "out", {"index.html": "old", "files/old.txt": "", ".nojekyll": ""})
    return write(tmp_path / "out", {"CNAME": "mine", "files/.DS_Store": ""})


def test_a_rebuild_replaces_the_site_and_keeps_what_stands_beside_it(out):
    publish(out, {"index.html": "new", "files/new.txt": ""})
    assert {path.relative_to(out).as_posix() for path in snapshot(out)} == {
        *(".git/HEAD", "CNAME", "index.html", "files/new.txt", folder.LIST_FILE)
    }
    assert (out / "index.html").read_text() == "new"


def test_a_site_of_an_earlier_release_is_replaced_whole(tmp_path):
    listing = (SAMPLES / "site-files-v1.json").read_bytes()
    files = dict.fromkeys(json.loads(listing)["files"], "old") | {folder.LIST_FILE: listing}
    publish(out := write(tmp_path / "out", files), {"index.html": "new"})
    assert {path.name for path in snapshot(out)} == {"index.html", folder.LIST_FILE}


@pytest.mark.parametrize("theirs", ["files/notes.pdf", "web"])
def test_a_rebuild_never_destroys_an_added_file(theirs, out):
    before = snapshot(write(out, {theirs: "mine"}))
    with pytest.raises(SiteError, match="Move it away"):
        publish(out, {"index.html": "new", "web/start.js": ""})
    assert snapshot(out) == before


@pytest.mark.parametrize("failing", range(7))
def test_an_interrupted_rebuild_leaves_the_old_site_whole(failing, out, monkeypatch):
    before, rename, calls = snapshot(out), Path.rename, iter(range(99))

    def unreliable(source, target):
        if next(calls) == failing:
            raise KeyboardInterrupt
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", unreliable)
    with pytest.raises(KeyboardInterrupt):
        publish(out, {"index.html": "new", "files/new.txt": ""})
    assert snapshot(out) == before


def test_without_a_lab_the_front_page_leads_to_the_lessons_alone():
    page, files = contents.front_page(None), contents.files(None)
    assert [path for path in files if f"path={path}" not in page] == []
    assert page.count("path=") == len(files) == 9


@pytest.mark.parametrize(
    ("text", "writes"),
    [("\n", 10_000), ("12345 ", 33_333), ("x" * 10**6, 1)],
    ids=["lines", "one line", "one text"],
)
def test_printing_is_sent_at_once_until_there_is_too_much(text, writes):
    sent = []
    write = output_limit.Allowance().limit_printing(lambda stream, text: sent.append(text))
    with pytest.raises(output_limit.TooMuchOutput):
        [write("out", text) for _ in range(10**6)]
    assert len(sent) == pytest.approx(writes, abs=1)
    assert set(sent) == {text[: output_limit.MOST_CHARACTERS]}
