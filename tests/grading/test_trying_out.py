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
        ("while True: print('again')", "never to end"),
        ("while True: pass", "never to end"),
        ("input()", "input()"),
        ("1 / 0", "line 3, in main"),
    ],
)
def test_it_comes_back_with_the_start_of_the_output_and_the_reason(body, words, capsys):
    assert tried(body) is None
    shown = capsys.readouterr().out
    assert shown.startswith("start\n")
    assert words in shown
    assert len(shown) < 2000


def test_a_call_in_place_of_the_function_is_explained():
    with pytest.raises(TypeError, match="no brackets"):
        cc.try_out(None)
