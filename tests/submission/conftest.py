import pytest
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.submission.assignment import read_assignment
from concentration_columns.submission.autograde import autograde
from course.classroom import as_bytes, small_lab


@pytest.fixture
def outcome(tmp_path):
    def outcome(files, chosen="", lab=None, tests=None):
        assignment = read_assignment(open_lab(lab or small_lab(tmp_path / "lab", tests)), 0)
        files = {name: as_bytes(content) for name, content in files.items()}
        return autograde(assignment, files, chosen, tmp_path / "scratch")

    return outcome
