"""Tries an instructor's lab on its model before it is handed out."""

import hashlib
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from concentration_columns.authoring.definition import LabError
from concentration_columns.authoring.model import MODEL_FILE, MORE
from concentration_columns.authoring.stored import OwnLab
from concentration_columns.grading.grade import grade
from concentration_columns.grading.lab_folder import HANDOUT_FILE, RUBRIC_FILE, Lab, open_lab
from concentration_columns.grading.reports.as_text import feedback_text
from concentration_columns.grading.slips import slips_report
from concentration_columns.student_code.engine_ban import USED_THE_ENGINE
from concentration_columns.student_code.renaming import spellings
from concentration_columns.student_code.sources import definitions
from concentration_columns.support.words import listed


def doubts_about_the_model(lab: Lab) -> Iterator[str]:
    """Raises LabError if the lab has exercises of its own that its model does not pass."""
    own, has_a_model = lab.rubric.variant.own, (lab.folder / MODEL_FILE).is_file()
    if not own or lab.rubric.exercises.endswith(".json"):
        return
    if not has_a_model:
        yield f"There is no {MODEL_FILE}, so nothing shows that the lab can be solved."
        return
    yield from _failures_of_the_model(lab, own)
    if own.exercises:
        _require_the_same_cases(lab, own)
        yield from _loose_ends(lab, own)
        yield from slips_report(lab)


def _failures_of_the_model(lab: Lab, own: OwnLab) -> Iterator[str]:
    """A model for one more method need not hold the rest of a built-in lab."""
    failed = [check for check in grade(lab, lab.folder / MODEL_FILE).checks if not check.passed]
    added = {(each.part, each.name) for each in own.exercises}
    for check in failed:
        if check.feedback and ((check.part, check.name) in added or "::" in check.name):
            allow = f"\n\nTo allow it, name that class in allow_engine, in {RUBRIC_FILE}."
            raise LabError(
                f"The model must pass, but {MODEL_FILE} fails {check.name}, in the part "
                f"{check.part}. A student would read this:\n\n{feedback_text(check.feedback)}"
                + allow
                * (check.mistake == USED_THE_ENGINE)
            )
    if failed:
        parts = listed(dict.fromkeys(check.part for check in failed))
        yield f"{MODEL_FILE} does not pass the built-in checks of {parts}."


def _require_the_same_cases(lab: Lab, own: OwnLab) -> None:
    """Otherwise `grade` would try other cases than the students have."""
    for hash_seed in "12":
        environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
        command = [sys.executable, "-m", __name__, str(lab.folder)]
        # Elsewhere, so that no file of the lab's is taken for a library.
        place = Path(sys.executable).parent
        done = subprocess.run(command, env=environment, cwd=place, capture_output=True, check=False)
        if done.returncode:
            raise LabError(done.stderr.decode(errors="replace"))
        if _digest(own).encode() not in done.stdout:
            raise LabError(
                "The cases or their answers change from run to run. Take all randomness from the "
                "rng that your function is given, use no clock, and sort a set before you loop "
                "over it or make a list of it."
            )


def _digest(own: OwnLab | None) -> str:
    return hashlib.sha256(repr(own).encode()).hexdigest()


def _loose_ends(lab: Lab, own: OwnLab) -> Iterator[str]:
    written = {each.node.name for each in definitions("", own.starter)}
    listed_checks = {check.name for part in lab.rubric.parts for check in part.checks}
    in_the_model = {each.node.name for each in definitions("", lab.text_of(MODEL_FILE))}
    for each in (each for each in own.exercises if not each.name.endswith(MORE) or each.cases):
        if listed_checks.isdisjoint([each.name, each.name + MORE]):
            yield (
                f"The exercise {each.name} earns nothing. To count it, put checks.{each.name} = 5 "
                f"under [parts.{each.part}] in {RUBRIC_FILE}."
            )
        elif (
            len({case.answer for case in each.cases}) == 1 < len(each.cases)
            and each.script.observed
        ):
            yield f"Every case of {each.name} has the same answer, so it checks very little."
    used = {n for each in own.exercises for n in (*each.script.names, *each.script.methods)}
    if absent := sorted(n for n in used & in_the_model if written.isdisjoint(spellings(n))):
        yield f"The exercises call {listed(absent)}, which the starter does not have."
    handout = set(re.findall(r"\w+", lab.handout()))
    if absent := sorted(n for n in used & in_the_model if handout.isdisjoint(spellings(n))):
        yield f"The exercises call {listed(absent)}, which {HANDOUT_FILE} never names."


if __name__ == "__main__":
    print(_digest(open_lab(Path(sys.argv[1])).rubric.variant.own))
