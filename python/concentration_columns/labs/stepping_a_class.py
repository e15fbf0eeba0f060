"""Given a class and no board, finds a case that it gets wrong, and steps through that."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from concentration_columns._engine import Rules
from concentration_columns.display.pictures.picture import Picture
from concentration_columns.display.pictures.reading import picture_of
from concentration_columns.display.steps.frame import Frame
from concentration_columns.display.steps.step_html import NO_BOARD
from concentration_columns.display.steps.trace import Trace
from concentration_columns.labs.built_in import lab_definition
from concentration_columns.labs.stepping import OwnCode
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import Failure, Feedback
from concentration_columns.student_code.in_process import in_this_process
from concentration_columns.student_code.limits import Limits
from concentration_columns.student_code.objects import Definitions
from concentration_columns.student_code.staleness import why_out_of_date

Case = Callable[[Definitions], tuple[Any, ...]]
"""Makes an object of the student's class, and gives it with the stepper's other arguments."""


class ClassStepper(NamedTuple):
    lab: str
    methods: tuple[str, ...]
    """Each is also the name of a part of the lab."""
    own_code: Callable[..., OwnCode]
    """Takes what a Case gives."""
    example: Case
    candidate_cases: Callable[[str, Feedback], Iterable[Case]]
    """The cases that may show this failure of this method, the likeliest and smallest first."""
    pseudocode: tuple[str, ...]
    rules: Rules = Rules()

    def trace(self, cls: type) -> Trace:
        if problem := why_out_of_date(cls, self.methods):
            return self._message_trace(problem)
        try:
            if failure := self._first_failure(cls):
                return self._trace_of_failure(cls, *failure)
            own_code = self._made(cls, self.example)
        except Failure as failure:
            return self._message_trace(f"No board could be made from your class. {failure}")
        trace = own_code.beside_the_engine(stop_quietly=True)
        return _titled(trace, "No mistake found in what you have written. Here is an example")

    def _first_failure(self, cls: type) -> tuple[str, Feedback] | None:
        lab = lab_definition(self.lab)
        with in_this_process({lab.subjects[0]: cls}, lab.bans) as transport:
            examinee = Examinee(transport, 0, rules=self.rules)
            for method in self.methods:
                for name, check in lab.checks_of(method).items():
                    examinee.begin(f"{method} {name}", Limits().lenient())
                    try:
                        check(examinee)
                    except Failure as failure:
                        if failure.feedback.cause != "not_started":
                            return method, failure.feedback
        return None

    def _trace_of_failure(self, cls: type, method: str, feedback: Feedback) -> Trace:
        for case in self.candidate_cases(method, feedback):
            trace = self._made(cls, case).beside_the_engine(stop_quietly=True)
            if trace[-1].differs:
                return _titled(trace, "Your code goes wrong on this board")
        call = f'cc.check({cls.__name__}, "{method}")'
        caption = f"{feedback.message} A step-through cannot show this mistake, but {call} does."
        return self._message_trace(caption, *map(picture_of, feedback.panels[:1]))

    def _made(self, cls: type, case: Case) -> OwnCode:
        definitions = Definitions({lab_definition(self.lab).subjects[0]: cls}, bytes, ())
        with in_this_process({}) as transport:
            transport.begin("a board to step", Limits())
            arguments = transport.attempt(lambda: case(definitions))
        return self.own_code(*arguments)

    def _message_trace(self, caption: str, board: Picture | str = NO_BOARD) -> Trace:
        frame = Frame(caption, self.pseudocode[0], {}, {}, {})._replace(differs=True)
        start = board if isinstance(board, Picture) else NO_BOARD
        return Trace("Nothing to step through", self.pseudocode, start, [frame])


def _titled(trace: Trace, heading: str) -> Trace:
    title = f"{heading}: {trace.title[0].lower()}{trace.title[1:]}"
    return Trace(title, trace._pseudocode, trace._start, trace._frames)
