"""What an instructor should hear of before the students get their folder."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from concentration_columns._engine import Rules
from concentration_columns.grading.grade import grade
from concentration_columns.grading.lab_folder import HANDOUT_FILE, RUBRIC_FILE, Lab
from concentration_columns.grading.rubric import LabError, built_in_rubric
from concentration_columns.labs.variant import Variant, methods_of
from concentration_columns.student_code.renaming import spellings
from concentration_columns.support.files import decode_text
from concentration_columns.support.words import listed

# A name may also be a word of English, as "cascade" is.
_NAME_IN_CODE = re.compile(r"`(\w+)|(\w+)\(|\b([a-z]+[A-Z_]\w*)")
_WORDS_IN_A_PHRASE = 5
_LONGER_THAN_ANY_RULE = 12


def doubts_about_the_starter(lab: Lab) -> Iterator[str]:
    """Raises LabError if the starter, or a file that is shared, is a solution."""
    starter = lab.folder / lab.rubric.file
    report = grade(lab, starter)
    if report.problem:
        yield f"The starter cannot be checked. {report.problem}"
    if report.score and report.score == report.max_score:
        raise LabError(
            f"{starter} is the starter that students get, and it earns full marks. Keep your "
            "solution under another name, and try it with pytest --cc-submission=solution.py."
        )
    if report.score:
        yield f"The starter already earns {report.score:g} points."
    subjects = "|".join(lab.definition.subjects)
    a_class = lab.definition.whole_file or rf"(?m)^(class|def) ({subjects})\b"
    for name in lab.rubric.share:
        if name.endswith(".py") and re.search(a_class, decode_text(lab.read(name))):
            shared = grade(lab, lab.folder / name)
            if shared.passed:
                raise LabError(f"{name} earns full marks. Take it out of share in {RUBRIC_FILE}.")
            if shared.score > report.score:
                yield f"{name} goes to the students, and it earns {shared.score:g} points."


def disagreements(lab: Lab) -> Iterator[str]:
    """Where the rubric, the handout and the starter no longer describe one lab."""
    if not lab.rubric.variant.has_a_built_in_lab:
        return
    for name, template, text in (
        (HANDOUT_FILE, HANDOUT_FILE, lab.handout()),
        (lab.rubric.file, "starter.txt", lab.starter()),
    ):
        found = [*_other_rules(lab.rubric.variant, template, text), *_other_names(lab, text)]
        if found:
            yield (
                f"{name} and {RUBRIC_FILE} disagree. {' '.join(found)} For a {name} that fits the "
                f"rubric, run: {lab.rubric.variant.command('DIR')}"
            )
    yield from _dropped_but_needed(lab)


def _other_rules(variant: Variant, template: str, text: str) -> Iterator[str]:
    """Looks for the words that we write only for other rules, where those for these are gone."""
    found, fitting = _phrases(text), _phrases(variant.text(template)).keys()
    lost = fitting - found.keys()
    stale: set[str] = set()
    for rules in _neighbours(variant.rules) if lost and variant.definition.fill_in else ():
        other = _phrases(replace(variant, rules=rules).text(template)).keys()
        if lost - other:
            stale |= (other - fitting) & found.keys()
    if stale:
        lines = sorted({found[phrase] for phrase in stale})
        first = min(stale, key=list(found).index)
        yield (
            f"The rubric has {variant.rules}. The text is written for other rules at "
            f'line{"s" * bool(lines[1:])} {listed(lines)}, as in "{first}".'
        )


def _phrases(text: str) -> dict[str, int]:
    """Each run of a few words, however it is wrapped, with its line. Boards are left out."""
    prose = re.sub(r"(?s)```.*?```", lambda block: "\n" * block[0].count("\n"), text)
    words = [
        (word, number)
        for number, line in enumerate(prose.split("\n"), 1)
        for word in re.findall(r"\w+|[↗↘]", line)
    ]
    runs = (words[at : at + _WORDS_IN_A_PHRASE] for at in range(len(words)))
    return {" ".join(word for word, _ in run): run[len(run) // 2][1] for run in runs}


def _neighbours(rules: Rules) -> Iterator[Rules]:
    """The classic rules, and all that differ from these in one thing."""
    yield Rules()
    line, piece, directions = rules.line_length, rules.piece_length, rules.directions
    lengths, every = range(_LONGER_THAN_ANY_RULE), Rules().directions
    for other in (
        *((length, piece, directions) for length in lengths),
        *((line, length, directions) for length in lengths),
        *((line, piece, some) for size in lengths for some in combinations(every, size)),
    ):
        try:
            yield Rules(*other)
        except ValueError:
            continue


def _other_names(lab: Lab, text: str) -> Iterator[str]:
    variant = lab.rubric.variant
    words = {name for found in _NAME_IN_CODE.findall(text) for name in found}
    methods = methods_of(variant)
    absent = [name for name in methods if words.isdisjoint(spellings(name))]
    former = {
        new: old for old, new in variant.names.items() if not words.isdisjoint(spellings(old))
    }
    for name in absent:
        if name in former:
            yield f"It says {former[name]}, which the rubric calls {name}."
        # One that names no method at all leaves them to some other page.
        elif absent != methods and lab.rubric.part(name).checks:
            yield f"It never names {name}, which the rubric checks."


def _dropped_but_needed(lab: Lab) -> Iterator[str]:
    rubric, variant = lab.rubric, lab.rubric.variant
    whole = built_in_rubric(variant).parts
    kept = [part for part in whole if rubric.part(part.name).checks]
    for part in whole:
        is_basic = lab.definition.parts[part.name].underlies_all
        users = [
            each.name
            for each in kept
            # A program is tried with a right method in place of a wrong one.
            if (is_basic or part.name in each.depends_on)
            and not lab.definition.parts[each.name].function
        ]
        if part not in kept and users:
            yield (
                f"{part.name} has no checks, but those of {listed(users)} still need it to work. "
                "Give it to the students in the starter, or keep its checks."
            )
    for part in kept:
        listed_checks = {check.name for check in rubric.part(part.name).checks}
        all_checks = {check.name for check in part.checks}
        dropped = [name for name in variant.rules.directions if name in all_checks - listed_checks]
        left = [name for name in variant.rules.directions if name not in dropped]
        uses_any = listed_checks - set(Rules().directions) or any(
            part.name in each.depends_on for each in kept
        )
        if dropped and left and uses_any:
            rules = Rules(variant.rules.line_length, variant.rules.piece_length, left)
            yield (
                f"{part.name} has no check of {listed(dropped)}, but such lines still count, in "
                "the handout and in other checks. For a lab in which they do not, run: "
                f"{replace(variant, rules=rules).command('DIR')}"
            )
