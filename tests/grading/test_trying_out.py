import concentration_columns as cc
import pytest
from solutions.marking import defined


def tried(body):
    return cc.try_out(defined(f"def main(n):\n    print('start')\n    {body}")["main"], 2)


def test_it_prints_and_returns_what_the_function_does(capsys):
    assert tried("return n + 1") == 3
    assert capsys.readouterr().out == "start\n"


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("while True: print('again')", "to run forever"),
        ("while True: pass", "to run forever"),
        ("while input('Quit? ') != 'q': pass", "keeps asking for input()"),
        ("int(input())", "by pressing Enter"),
        ("input(); [][0]", "IndexError"),
        ("1 / 0", "line 3, in main"),
    ],
)
def test_it_comes_back_with_the_start_of_the_output_and_the_reason(body, words, capsys):
    assert tried(body) is None
    shown = capsys.readouterr().out
    assert shown.startswith("start\n")
    assert words in shown
    assert len(shown) < 2000


@pytest.mark.parametrize(
    ("body", "shown"),
    [
        ("print(repr(input('Go on?')))", "Go on?\n''\n"),
        ("import sys; sys.stdin.readline(); sys.exit()", "\n"),
        ("import sys; print('oops', file=sys.stderr)", "oops\n"),
        ("import asyncio; return asyncio.sleep(60)", ""),
        ("print('x' * 300_000)", "x" * 300_000 + "\n"),
    ],
    ids=["input", "exit", "stderr", "coroutine", "long"],
)
def test_it_allows_what_the_checks_allow_main(body, shown, capsys):
    assert tried(body) is None
    assert capsys.readouterr().out == f"start\n{shown}"


def test_a_call_in_place_of_the_function_is_explained():
    with pytest.raises(TypeError, match="no brackets"):
        cc.try_out(None)
