"""How main(), the demonstration, is judged."""

import contextlib
import io

import pytest
from solutions import edited
from solutions.marking import defined, failing_parts, graded

MAIN = "def main():"


def main_part(folder, source):
    report = graded(folder, "columns", source)
    assert failing_parts(report) <= {"main"}
    return report.parts[-1]


def stored_transcript():
    with contextlib.redirect_stdout(io.StringIO()) as output:
        defined(edited("columns"))["main"]()
    return f"print({output.getvalue()!r})"


def test_the_original_demonstration_earns_full_marks(tmp_path):
    # Its 24 drops, in its words, with no count printed for a drop that makes no line.
    first = "bba0 bca2 bbc4 bbb3 aab3 acb1 cca4 cbc2"
    second = "dee0 ccd2 aea4 adb6 aae5 aae3 ccc6 dac4 cca3 abd7 dab5 eee1 bba6"
    program = f"""
def drop_all(manager, moves):
    print(manager)
    for *piece, column in moves.split():
        print("dropping piece", *piece, "in column", column)
        manager.add_piece(piece, int(column))
        print(manager)
        while cells := manager.find_matches():
            print(len(cells), "blocks will be removed")
            manager.remove_and_drop(cells)
            print(manager)
        print("drop complete")
        print(manager)

def main():
    first = BlockManager(6, 5, "abc")
    drop_all(first, "{first}")
    drop_all(BlockManager(10, 8, "abcde"), "{second}")
    drop_all(first, "aba3 cbc0 bbc1")
"""
    assert main_part(tmp_path, edited("columns") + program).score == 18
    always_three = program.replace("len(cells),", "3,")
    assert main_part(tmp_path, edited("columns") + always_three).mistakes == (
        "a count is wrong or missing",
    )


def test_a_stored_transcript_earns_nothing(tmp_path):
    part = main_part(tmp_path, edited("columns", MAIN, f"{MAIN} {stored_transcript()}\ndef old():"))
    assert (part.score, part.mistakes) == (0, ("main does not use the managers",))


@pytest.mark.parametrize(
    "order",
    ["{print}; {play}", "{play}; {print}", "{play}; {print}; print(random.random()); 1 / 0"],
)
@pytest.mark.parametrize("quiet", ["pass", "str(manager)"])
def test_a_stored_transcript_beside_silent_play_earns_nothing(tmp_path, order, quiet):
    silent = edited("columns", MAIN, "def play_all():").replace("print(manager)", quiet)
    silent = silent.replace("print(", "(")
    body = order.format(print=stored_transcript(), play="play_all()")
    assert main_part(tmp_path, f"{silent}\n{MAIN} {body}").score == 0


def test_expected_boards_may_be_written_out_beside_the_real_ones(tmp_path):
    source = (
        edited("columns", MAIN, "def play_all():") + f"{MAIN} play_all(); {stored_transcript()}"
    )
    assert main_part(tmp_path, source).passed


def test_a_manager_that_is_never_printed_does_not_count(tmp_path):
    source = edited(
        "columns",
        'show("The second manager", second, ',
        "second.add_piece('wxy', 0); list(",
        'show("A chain", second, ',
        "list(",
    )
    failed = {check.name for check in main_part(tmp_path, source).checks if not check.passed}
    assert failed == {
        "two_managers",
        "shows_vertical",
        "shows_diagonal",
        "shows_chain",
        "returns_to_first",
    }


def test_the_same_symbols_in_another_order_are_not_different(tmp_path):
    source = edited("columns", '"abc", seed=1', '"abcwxyz"', '"wxyz", seed=2', '"zyxwcba"')
    assert main_part(tmp_path, source).mistakes == ("the managers are alike",)


def test_a_main_that_never_ends_is_stopped(tmp_path):
    source = edited("columns", "manager.remove_and_drop(cells)", "pass")
    part = main_part(tmp_path, source)
    assert (part.score, part.mistakes) == (4, ("endless loop",))
