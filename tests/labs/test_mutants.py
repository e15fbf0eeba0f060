"""A sample of the mutation test. The whole of it is `python -m mutation`, run in tests/."""

import random

import pytest
from concentration_columns import Rules
from mutation.mutants import SOLUTIONS, Mutant, mutants_of
from mutation.verdicts import complaints, is_really_wrong
from solutions import edited


@pytest.mark.parametrize("solution", SOLUTIONS)
def test_the_checks_agree_with_the_naive_model(solution):
    sample = random.Random(0).sample(list(mutants_of(solution)), 8)
    wrong = [mutant for mutant in sample if is_really_wrong(mutant)]
    assert len(wrong) >= len(sample) / 2
    assert [text for each in sample for text in complaints(each, each in wrong, [1])] == []


def test_they_agree_under_other_rules():
    rules = Rules(4, 2, ["vertical", "diagonal_up"])
    mutants = [each for each in mutants_of("columns/plain", rules) if each.method != "__init__"]
    sample = random.Random(0).sample(mutants, 16)
    wrong = [mutant for mutant in sample if is_really_wrong(mutant)]
    assert len(wrong) >= len(sample) / 2
    assert [text for each in sample for text in complaints(each, each in wrong, [1])] == []


@pytest.mark.parametrize(
    ("line", "is_wrong"),
    [
        ("while time.process_time() < self.busy_until: sum(range(100_000))", False),
        ("while True: pass", True),
    ],
)
def test_the_model_counts_lines_and_not_seconds(line, is_wrong):
    source = f"""{edited("columns")}
import time
class Slow(BlockManager):
    busy_until = time.process_time() + 0.5
    def add_piece(self, *args):
        {line}
        return super().add_piece(*args)
"""
    assert (
        is_really_wrong(Mutant("columns/plain", "Slow", "__str__", "", source, Rules())) == is_wrong
    )
