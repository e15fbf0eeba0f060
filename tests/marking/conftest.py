import shutil

import pytest
from course.markers import grade


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    return grade(tmp_path_factory.mktemp("class"))


@pytest.fixture
def out(graded, tmp_path):
    return shutil.copytree(graded, tmp_path / "grades")
