"""Makes small mistakes in an instructor's model, and reports those that the lab misses."""

import ast
import dis
import io
import sys
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from types import CodeType, FrameType, ModuleType
from typing import Any

from concentration_columns.authoring import probes
from concentration_columns.authoring.exercise_check import Case, packed
from concentration_columns.authoring.model import MODEL_FILE, Model, opened_model
from concentration_columns.authoring.mutants import Slip, compiled, slips_in
from concentration_columns.authoring.stored import StoredExercise
from concentration_columns.authoring.values import literal
from concentration_columns.grading.examination import Examination
from concentration_columns.grading.lab_folder import Lab
from concentration_columns.grading.pytest_plugin.own_tests import run_own_tests
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import Failure
from concentration_columns.student_code.in_process import InProcess
from concentration_columns.student_code.loading.program import Program
from concentration_columns.student_code.objects import Definitions
from concentration_columns.student_code.renaming import renamed
from concentration_columns.student_code.runner import Runner
from concentration_columns.student_code.sources import definitions
from concentration_columns.support.words import counted, listed, shortened

MOST_SLIPS = 400
_MORE_POSITIONS = 300
_MOST_SHOWN = 60
_BATCH = 10


@dataclass
class Findings:
    made: int = 0
    missed: list[tuple[Slip, str]] = field(default_factory=list)
    """Each with a position in which it is wrong."""
    unseen: list[Slip] = field(default_factory=list)
    """No position showed that these are wrong."""
    lines_not_run: list[int] = field(default_factory=list)


def slips_report(lab: Lab) -> Iterator[str]:
    found = find_slips(lab)
    if found.lines_not_run:
        lines = f"line{'s' * bool(found.lines_not_run[1:])} {listed(found.lines_not_run, 12)}"
        yield f"No case runs {lines} of {MODEL_FILE}, so a student could leave that out."
    if not found.made:
        return
    caught = found.made - len(found.missed) - len(found.unseen)
    made = counted(found.made, "small mistake")
    said = [f"Of {made} made in a copy of {MODEL_FILE}, {caught} lose points."]
    if found.missed:
        said.append(
            f"Your cases miss {len(found.missed)} that other positions of yours show to be wrong. "
            "Add those positions with examples=[...], or raise cases=."
        )
        said += _some([f"{_said(slip)}\n      {where}" for slip, where in found.missed])
    if found.unseen:
        said.append(
            f"No position showed a difference for {len(found.unseen)}. Most such mistakes are "
            "harmless. If one is not, make positions that show it."
        )
        said += _some(list(map(_said, found.unseen)))
    yield "\n".join(said)


def _said(slip: Slip) -> str:
    return f"  line {slip.line}: {shortened(slip.change, 150)}"


def _some(lines: list[str]) -> list[str]:
    """From all over the file."""
    shown = lines[:: -(-len(lines) // _MOST_SHOWN)]
    return shown + [f"  and {len(lines) - len(shown)} more"] * (shown != lines)


def find_slips(lab: Lab) -> Findings:
    own, source = lab.rubric.variant.own, lab.text_of(MODEL_FILE)
    assert own, "only exercises have a model"
    with (
        renamed(lab.rubric.variant.names),
        opened_model(lab.folder / lab.rubric.exercises, lab.rubric.share) as model,
    ):
        trial = _Trial(lab, model, [each for each in own.exercises if each.cases])
        nodes = [node for node in _students_work(lab, source) if trial.exercises_reaching(node)]
        run = set().union(*trial.lines.values())
        inside = (each for node in nodes for each in ast.walk(node) if each is not node)
        statements = (each for each in inside if isinstance(each, ast.stmt) and _does_work(each))
        slips = [(node, slip) for node in nodes for slip in _with_other_code(node)]
        chosen = slips[:: -(-len(slips) // MOST_SLIPS) or 1]
        found = Findings(len(chosen))
        found.lines_not_run = sorted({s.lineno for s in statements if run.isdisjoint(_span(s))})
        for node, slip in sorted(chosen, key=lambda pair: pair[1].line):
            trial.add_verdict(node, slip, with_slip(source, node, slip), found)
    return found


def _with_other_code(node: ast.stmt) -> list[Slip]:
    """Not those that Python compiles to the same steps, such as a line after a return."""

    def steps(code: Any) -> object:
        if not isinstance(code, CodeType):
            return repr(code)
        found = (each for each in dis.get_instructions(code) if each.opname != "NOP")
        return [(each.opname, steps(each.argval)) for each in found]

    right = steps(compiled(ast.unparse(node)))
    return [slip for slip in slips_in(node) if steps(compiled(slip.text)) != right]


def with_slip(source: str, node: ast.stmt, slip: Slip) -> str:
    lines, span = source.split("\n"), _span(node)
    lines[span[0] - 1 : span[-1]] = [textwrap.indent(slip.text, " " * node.col_offset)]
    return "\n".join(lines)


def _span(node: ast.stmt) -> range:
    first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
    return range(first, (node.end_lineno or first) + 1)


def _does_work(node: ast.stmt) -> bool:
    is_a_comment = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return not (is_a_comment or isinstance(node, ast.Pass | ast.Global | ast.Nonlocal))


def _students_work(lab: Lab, source: str) -> Iterator[ast.stmt]:
    """The functions and constants that the starter does not give, and no built-in check covers."""
    *built_in, starter = lab.rubric.variant.starters
    covered = {each.node.name for text in built_in for each in definitions("", text)}
    try:
        given = {ast.dump(node) for node in ast.walk(ast.parse(starter))}
    except SyntaxError:
        given = set()
    for top in ast.parse(source).body:
        for node in top.body if isinstance(top, ast.ClassDef) else [top]:
            is_new = getattr(node, "name", "") not in covered and ast.dump(node) not in given
            if is_new and isinstance(node, ast.FunctionDef | ast.Assign):
                yield node


class _Trial:
    def __init__(self, lab: Lab, model: Model, exercises: list[StoredExercise]) -> None:
        self._lab = lab
        self._model = model
        self._exercises = exercises
        self._names: dict[str, set[str]] = {}
        self.lines = {each.name: self._lines_run_by(each) for each in exercises}
        self._more: dict[str, tuple[Case, ...]] = {}

    def _lines_run_by(self, exercise: StoredExercise) -> set[int]:
        lines, names = set(), self._names.setdefault(exercise.name, set())
        file, tracer = self._model.solution["__file__"], sys.gettrace()

        def note(frame: FrameType, event: str, arg: object) -> Any:
            if frame.f_code.co_filename != file:
                return None
            if event == "call":
                names.update(frame.f_code.co_names)
            lines.add(frame.f_lineno)
            return note

        cases = [(packed(case.position), case.errors) for case in exercise.cases]
        model = Definitions(self._model.solution, bytes, ())
        with Runner().console.attached(), redirect_stdout(io.StringIO()):
            sys.settrace(note)
            try:
                probes.outcomes(model, exercise.script, cases)
            finally:
                sys.settrace(tracer)
        return lines

    def exercises_reaching(self, node: ast.stmt) -> list[StoredExercise]:
        made = {getattr(each, "id", "") for each in getattr(node, "targets", ())}
        return [
            each
            for each in self._exercises
            if made & self._names[each.name] or not self.lines[each.name].isdisjoint(_span(node))
        ]

    def add_verdict(self, node: ast.stmt, slip: Slip, source: str, found: Findings) -> None:
        module, exercises = ModuleType("solution"), self.exercises_reaching(node)
        transport = InProcess(vars(module), self._lab.bans)
        student = Examinee(transport, 0, explains=False)
        try:
            transport.attempt(lambda: exec(compiled(source) or "", vars(module)))
        except Failure:
            return
        if any(self._first_wrong(student, each, each.cases) for each in exercises):
            return
        if self._lab.own_tests():
            program = Program(self._lab.folder / MODEL_FILE)
            examination = Examination(self._lab, transport, program, 0, {})
            if not all(each.passed for each in run_own_tests(self._lab, examination)):
                return
        for each in exercises:
            if case := self._first_wrong(student, each, self._more_cases(each)):
                position = case.values if len(case.values) != 1 else case.values[0]
                found.missed.append((slip, f"{each.name}: {shortened(literal(position), 400)}"))
                return
        found.unseen.append(slip)

    def _first_wrong(
        self, student: Examinee, exercise: StoredExercise, cases: Sequence[Case]
    ) -> Case | None:
        check = exercise.check()

        def passes(*some: Case) -> bool:
            # With no spare lines, since many mutants never end.
            student.begin(exercise.name, self._lab.rubric.part(exercise.part).limits)
            try:
                check.judge(student, *some)
            except Failure:
                return False
            return True

        for start in range(0, len(cases), _BATCH):
            batch = cases[start : start + _BATCH]
            if not passes(*batch):
                return next((case for case in batch if not passes(case)), batch[0])
        return None

    def _more_cases(self, stored: StoredExercise) -> tuple[Case, ...]:
        """Drawn once for each exercise, and for none of its further checks."""
        if stored.name not in self._more:
            self._more[stored.name] = ()
            for each in (each for each in self._model.exercises if each.name == stored.name):
                known = [case.position for case in stored.cases]
                positions = self._model.positions(each, "slips", _MORE_POSITIONS, known)
                self._more[stored.name] = self._model.answered(each, positions)
        return self._more[stored.name]
