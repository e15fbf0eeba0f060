"""A sample of the mutation test. The whole of it is `python -m mutation`, run in tests/."""

import random
import signal

import pytest
from concentration_columns import Rules
from mutation.mutants import SOLUTIONS, mutants_of
from mutation.verdicts import complaints, is_really_wrong

pytestmark = pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="The model needs a timer.")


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
