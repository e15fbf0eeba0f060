"""Runs beside the student's code, and records it during another probe."""

from collections.abc import Callable, Sequence
from typing import Any

from concentration_columns.student_code.console import replaced
from concentration_columns.student_code.feedback import wrong
from concentration_columns.student_code.objects import Definitions
from concentration_columns.student_code.recording.reach import Reach
from concentration_columns.student_code.recording.recorder import EnoughRecorded, Recorder
from concentration_columns.student_code.renaming import spellings


def recorded(
    student: Definitions,
    roots: Sequence[str],
    wanted: Sequence[str],
    stops: bool,
    probe: Callable[..., Any],
    args: Any,
) -> Any:
    """The probe as it is. It may fail, so the run is fetched afterwards, with `last_run`."""
    names = [each for name in wanted for each in spellings(name)]
    recorder = Recorder(names, lambda: student.printed().encode(), stops)
    found = (student.namespace.get(each) for name in roots for each in spellings(name))
    try:
        # A probe that watched for an endless loop would stand between the recorded functions.
        with (
            replaced([(student, "stop_as_endless", None)]),
            recorder.listening_to(Reach(found).functions),
        ):
            return probe(student, *args)
    except EnoughRecorded:
        raise wrong("The call is too long to record.") from None
    finally:
        student.objects.append(recorder)


def last_run(student: Definitions) -> Any:
    """None if no function was recorded, or if the worker was lost."""
    if not (student.objects and isinstance(student.objects[-1], Recorder)):
        return None
    run = student.objects.pop().run
    return run and run.as_data()
