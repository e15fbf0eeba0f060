"""Every example in the README, the docs and the docstrings runs."""

import doctest
import inspect
import re
import sys
import types
from pathlib import Path

import concentration_columns as cc
import pytest

ROOT = Path(__file__).parent.parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PUBLIC = [name for name in cc.__all__ if not name.startswith("_")]


def blocks(page):
    return re.findall(r"^```(python|pycon)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def run_doctest(text, namespace, name):
    test = doctest.DocTestParser().get_doctest(text, namespace, name, name, 0)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    assert runner.run(test, clear_globs=False).failed == 0
    namespace.update(test.globs)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name
)
def test_a_pages_examples_run_in_order(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    module = types.ModuleType("example")
    monkeypatch.setitem(sys.modules, "example", module)
    for kind, text in blocks(page):
        if kind == "pycon":
            run_doctest(text, vars(module), page.name)
        else:
            exec(compile(text, page.name, "exec"), vars(module))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, section in re.findall(
        r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")
    ):
        path = page.parent / target if target else page
        assert path.exists(), target
        if section:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.M)
            assert section in [
                re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings
            ]


@pytest.mark.parametrize("name", PUBLIC)
def test_help_teaches_every_public_name(name):
    value = getattr(cc, name)
    members = [
        getattr(value, member)
        for member in (vars(value) if isinstance(value, type) else ())
        if not member.startswith("_")
    ]
    for each in (
        value,
        *filter(inspect.isroutine, members),
        *filter(inspect.isdatadescriptor, members),
    ):
        assert inspect.getdoc(each) or inspect.ismemberdescriptor(each), each
        run_doctest(
            inspect.getdoc(each) or "", {"cc": cc, **{n: getattr(cc, n) for n in PUBLIC}}, name
        )


def test_the_packages_own_example():
    run_doctest(cc.__doc__, {}, "concentration_columns")


def test_the_api_page_names_everything_public():
    page = (ROOT / "docs" / "api.md").read_text("utf-8")
    assert [name for name in PUBLIC if not re.search(rf"`(cc\.)?{name}\b", page)] == []
