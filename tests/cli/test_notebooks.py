from click.testing import CliRunner
from concentration_columns.cli import main
from notebooks.solving import NOTEBOOKS


def copy_to(*folder):
    return CliRunner().invoke(main, ["notebooks", *map(str, folder)])


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.ipynb")}


def test_copies_every_notebook_into_a_new_folder(tmp_path):
    result = copy_to(tmp_path / "my" / "course")
    assert result.exit_code == 0
    assert contents(tmp_path / "my" / "course") == contents(NOTEBOOKS)
    assert "1_tour.ipynb" in result.output


def test_the_default_folder_is_notebooks(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert copy_to().exit_code == 0
    assert contents(tmp_path / "notebooks") == contents(NOTEBOOKS)


def test_keeps_a_students_work_and_restores_only_what_is_missing(tmp_path):
    copy_to(tmp_path)
    (tmp_path / "2_fill_board.ipynb").write_bytes(b"my work")
    (tmp_path / "5_cascade.ipynb").unlink()
    result = copy_to(tmp_path)
    assert contents(tmp_path) == contents(NOTEBOOKS) | {"2_fill_board.ipynb": b"my work"}
    assert "kept    2_fill_board.ipynb" in result.output
    assert "copied  5_cascade.ipynb" in result.output


def test_a_folder_that_cannot_be_made_is_a_plain_error(tmp_path):
    (tmp_path / "file").write_text("mine")
    result = copy_to(tmp_path / "file" / "inside")
    assert result.exit_code == 1
    assert "Could not copy the notebooks" in result.output
    assert (tmp_path / "file").read_text() == "mine"


def test_a_failed_write_leaves_no_half_notebook(tmp_path, monkeypatch):
    def fill_the_disk(source, target):
        target.write(b"half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("shutil.copyfileobj", fill_the_disk)
    assert "No space left on device" in copy_to(tmp_path).output
    assert contents(tmp_path) == {}
