"""Steps a student's own code by the version of the lab that the current folder holds."""

from collections.abc import Callable

from concentration_columns._engine import Rules
from concentration_columns.display.steps.trace import Trace
from concentration_columns.labs.variant import Variant, variant_here
from concentration_columns.student_code.renaming import renamed


def stepped_here(
    lab: str, subject: object, step: Callable[[Rules], Trace], rules: Rules | None = None
) -> Trace:
    """What `step` gives under `rules`, or else the folder's, and with the folder's names."""
    variant = Variant(lab)
    cls = subject if isinstance(subject, type) else type(subject)
    # A subclass of the engine's own class has the engine's names and rules.
    if not any(issubclass(cls, ban.classes) for ban in variant.definition.bans):
        variant = variant_here(lab)
    with renamed(variant.names):
        trace = step(variant.rules if rules is None else rules)
    if not variant.names:
        return trace
    frames = (frame._replace(caption=variant.reworded(frame.caption)) for frame in trace._frames)
    return Trace(trace.title, trace._pseudocode, trace._start, frames)
