"""Tries every mutant, prints each disagreement and the totals, and fails if there is one."""

import argparse
from collections import Counter

from concentration_columns import Rules
from solutions import FOR_ANY_RULES

from mutation.mutants import SOLUTIONS, mutants_of
from mutation.verdicts import complaints, is_really_wrong

parser = argparse.ArgumentParser("python -m mutation", description=__doc__)
parser.add_argument("solutions", nargs="*", help="such as columns/plain")
parser.add_argument("--seeds", type=int, default=3, help="how many grading seeds to try")
parser.add_argument("--line-length", type=int)
parser.add_argument("--piece-length", type=int)
parser.add_argument("--directions", help="such as horizontal,diagonal_up")
options = parser.parse_args()
rules = Rules(options.line_length, options.piece_length, options.directions)
usual = SOLUTIONS if rules == Rules() else [f"columns/{style}" for style in FOR_ANY_RULES]

disputed = 0
for solution in options.solutions or usual:
    totals = Counter()
    for mutant in mutants_of(solution, rules):
        is_wrong = is_really_wrong(mutant)
        found = list(complaints(mutant, is_wrong, range(options.seeds)))
        for complaint in found:
            print(complaint, flush=True)
        totals.update(made=1, wrong=is_wrong, caught=is_wrong and not found)
        disputed += bool(found)
    print(
        f"{solution}: {totals['made']} mutants, {totals['wrong']} really wrong, "
        f"{totals['caught']} of those caught under all {options.seeds} seeds",
        flush=True,
    )
raise SystemExit(f"{disputed} mutants are judged wrongly." if disputed else 0)
