"""A demonstration is run as the student runs it."""

import asyncio

import concentration_columns as cc
import pytest
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.submission.assignment import read_assignment
from concentration_columns.submission.autograde import autograde
from course.classroom import RIGHT, notebook
from solutions import replaced
from solutions.marking import defined, failing_parts, first_feedback, graded

GUARD = 'if __name__ == "__main__":\n'
BODY = RIGHT.partition(GUARD)[0]
ASYNC = "import asyncio\n" + replaced(
    BODY, ["def main():", "async def main():\n    await asyncio.gather(asyncio.sleep(3600))"]
)
NEEDS_A_SEED = replaced(BODY, ["def main():", "def main(seed):", "seed=1", "seed=seed"])
MAY_TAKE_A_SEED = replaced(
    BODY,
    [
        *("def main():", "def main(seed=None):", "seed=1", "seed=seed"),
        *('[("abc", 4)]', "[(first.random_piece(), 4), (first.random_piece(), 3)]"),
    ],
)
PARSES = (
    "    import argparse\n    parser = argparse.ArgumentParser()\n"
    "    parser.add_argument('--seed', default=1)\n    main(parser.parse_args().seed)\n"
)
SCRIPTS = {
    "a coroutine": f"{ASYNC}{GUARD}    asyncio.run(main())",
    "a coroutine that waits for a thread": ASYNC.replace(
        "asyncio.gather(asyncio.sleep(3600))",
        "asyncio.wait_for(asyncio.to_thread(__import__('time').sleep, 0.01), 3600)",
    ),
    "arguments from the command line": NEEDS_A_SEED + GUARD + PARSES,
    "an argument, with no guard": f"{NEEDS_A_SEED}main(1)",
    "a seed that it could do without": MAY_TAKE_A_SEED + GUARD + PARSES,
    "an argument that it could do without, typed in": (
        NEEDS_A_SEED.replace("main(seed)", "main(seed=1)") + GUARD + "    main(int(input()))"
    ),
    "under the guard": BODY.replace("def main():\n", GUARD),
    "under another name": BODY.replace("def main", "def demo") + GUARD + "    demo()",
}


@pytest.mark.parametrize("case", SCRIPTS)
def test_a_script(tmp_path, case):
    assert failing_parts(graded(tmp_path, "columns", SCRIPTS[case])) == set()


def marked(folder, files):
    files = {name: text.encode() for name, text in files.items()}
    return autograde(read_assignment(open_lab("columns"), 0), files, "", folder)


@pytest.mark.parametrize(
    "cells",
    [
        (ASYNC, "await main()"),
        (NEEDS_A_SEED, "import concentration_columns as cc\ncc.try_out(main, 1)"),
    ],
    ids=["awaited", "tried out"],
)
def test_a_notebook(tmp_path, cells):
    assert marked(tmp_path, {"a.ipynb": notebook(*cells)}).report.passed


def test_cc_check_awaits_it_inside_a_running_loop():
    async def as_in_a_kernel():
        return cc.check(defined(ASYNC)["main"]), asyncio.get_running_loop()

    assert asyncio.run(as_in_a_kernel())[0].passed


def test_cc_check_comes_back_from_a_wait_that_never_ends():
    source = ASYNC.replace("asyncio.sleep(3600)", "asyncio.Event().wait()")
    assert cc.check(defined(source)["main"]).mistakes == ("waits forever",)


def test_arguments_that_only_a_person_could_give_go_to_review(tmp_path):
    result = marked(tmp_path, {"a.py": NEEDS_A_SEED + GUARD + "    main(int(input()))"})
    assert (result.provisional.score, "needs no argument" in result.problem) == (82, True)


def test_a_guard_that_calls_a_main_that_is_not_written_is_not_started(tmp_path):
    source = BODY.partition("def main")[0] + f"def main(): pass\n{GUARD}    main()"
    assert first_feedback(graded(tmp_path, "columns", source), "main").cause == "not_started"


def test_a_slow_one_keeps_its_points(tmp_path):
    source = replaced(
        BODY, ["def main():", "def main():\n    for _ in range(1_600_000):\n        pass"]
    )
    assert failing_parts(graded(tmp_path, "columns", source)) == set()
