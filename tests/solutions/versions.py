"""Grades the model solutions under each of the 630 sets of rules: python -m solutions.versions"""

import argparse
from itertools import combinations, product

from concentration_columns import Rules
from concentration_columns.grading.check_runner import CheckRunner
from concentration_columns.grading.reports.report import Report
from concentration_columns.grading.rubric import built_in_rubric
from concentration_columns.labs.variant import Variant
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.in_process import in_this_process

from solutions import FOR_ANY_RULES, under
from solutions.marking import defined

_WAYS = [ways for count in (1, 2, 3, 4) for ways in combinations(Rules().directions, count)]
EVERY_VERSION = [Rules(*each) for each in product(range(2, 9), range(1, 7), _WAYS)]


def report_under(rules, source, *parts, seed=0):
    """The report on these parts of Columns, or on all, made in this process."""
    rubric = built_in_rubric(Variant("columns", rules))
    with in_this_process(defined(source), rubric.variant.definition.bans) as transport:
        runner = CheckRunner(rubric, Examinee(transport, seed, rules=rules), None)
        chosen = (part for part in rubric.parts if part.name in parts or not parts)
        results = [result for part in chosen for result in runner.run_part(part)]
    return Report("columns", seed, tuple(results), ())


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m solutions.versions", description=__doc__)
    parser.add_argument("styles", nargs="*", default=FOR_ANY_RULES)
    parser.add_argument("--every", type=int, default=1, help="take only every nth set of rules")
    options = parser.parse_args()
    versions, short = EVERY_VERSION[:: options.every], 0
    for style, (seed, rules) in product(options.styles, enumerate(versions)):
        report = report_under(rules, under(rules, style), seed=seed)
        if lost := [check.name for check in report.checks if not check.passed]:
            print(f"{style}, {rules!r}, seed {seed}: fails {', '.join(lost)}", flush=True)
            short += 1
    print(f"{len(options.styles) * len(versions) - short} got full marks, and {short} did not.")
    raise SystemExit(bool(short))
