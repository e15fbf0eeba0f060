"""A student's own file comes back with the feedback in it, and is still what it was."""

import ast
import io
import json
import zipfile

import nbformat
import pytest
from concentration_columns.lms.annotated import with_feedback
from course.classroom import notebook

TEXT = 'Score: 7 ↗\n```\n"""\rimport os\x00\x0c\\\n\ud800'
CODE = 'def f():\n    return "é"  # end'
SCRIPTS = {
    "UTF-8": CODE.encode(),
    "UTF-16": CODE.replace("\n", "\r\n").encode("utf-16"),
    "declared": f"#!/bin/python\n# -*- coding: latin-1 -*-\n{CODE}".encode("latin-1"),
}


@pytest.mark.parametrize("saved", SCRIPTS)
def test_a_script_runs_as_before_with_its_lines_where_they_were(saved):
    reply = with_feedback("lab.py", SCRIPTS[saved], TEXT, b"")
    tree = ast.parse(reply)
    assert ast.dump(tree) == ast.dump(ast.parse(CODE))
    assert tree.body[0].lineno == (3 if saved == "declared" else 1)
    assert "# Score: 7 ↗\n" in reply.decode()
    assert with_feedback("lab.py", reply, TEXT, b"") == reply


@pytest.mark.parametrize("minor", [0, 5])
def test_a_notebook_gets_one_more_cell(minor):
    own = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(CODE)], nbformat_minor=5)
    if minor < 5:
        own.nbformat_minor = minor
        del own.cells[0]["id"]
    reply = with_feedback("lab.ipynb", json.dumps(own).encode("utf-8-sig"), TEXT, b"")
    nbformat.validate(json.loads(reply))
    first, added = json.loads(reply)["cells"]
    assert first == own.cells[0]
    assert "````text\nScore: 7 ↗\n```\n" in "".join(added["source"])
    assert with_feedback("lab.ipynb", reply, TEXT, b"") == reply


def test_other_files_stay_valid_as_their_kind():
    nbformat.validate(json.loads(with_feedback("lab.ipynb", b'{"cells": [', TEXT, b"")))
    assert (
        len(json.loads(with_feedback("lab.py", notebook(CODE).encode(), TEXT, b""))["cells"]) == 3
    )
    with zipfile.ZipFile(io.BytesIO(with_feedback("Work.ZIP", b"", TEXT, b"page"))) as archive:
        assert archive.read("feedback.html") == b"page"
