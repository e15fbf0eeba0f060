"""Plays one student's bot. The games stay in this process, and the bot in a worker."""

from collections.abc import Callable, Collection
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import Any

from concentration_columns.simulation.bots import BotError
from concentration_columns.simulation.results import Results
from concentration_columns.student_code.bots import as_move
from concentration_columns.student_code.feedback import Failure
from concentration_columns.student_code.limits import ENDLESS_PRINTING, OUT_OF_MEMORY, Limits
from concentration_columns.student_code.loading.program import Requirements
from concentration_columns.student_code.process.transport import InWorker
from concentration_columns.student_code.runner import REFUSED
from concentration_columns.submission.entries import Entry
from concentration_columns.submission.errors import NeedsReview
from concentration_columns.submission.review import warnings_of
from concentration_columns.submission.run_plans import RunPlan
from concentration_columns.submission.scratch import PathHider, scratch_folder, unpacked
from concentration_columns.submission.unpacking import read_files
from concentration_columns.tournament import probes
from concentration_columns.tournament.contest import DISCIPLINES, Contest
from concentration_columns.tournament.finding import FoundBot, find_bot_file

WORKERS_NEED = (probes.__name__, "concentration_columns.simulation.simulate")
NO_BOT = "no bot could be read"
REFEREES_FAULT = "the referee failed, which is not the bot's fault"
_LOADING = "loading"
_CAUSES = {
    "limit": "looped, or was too slow",
    "backstop": "never answered",
    "crash": "crashed",
    "grader": REFEREES_FAULT,
}
_MISTAKES = {
    ENDLESS_PRINTING: "printed without end",
    OUT_OF_MEMORY: "ran out of memory",
    REFUSED: "did something that the sandbox does not allow",
    "ended the program": "exited",
    "waits for input": "asked for input",
}


@dataclass(frozen=True)
class Showing:
    """How a bot did: its results, or the cause for which it has none."""

    results: Results[Any] | None = None
    cause: str = ""
    """In our words alone, so that it gives nobody away."""
    details: str = ""
    """It may quote the student's code and files."""
    warnings: tuple[str, ...] = ()
    """What the bot tried and should not have. For the instructor alone."""


def play_submission(
    contest: Contest, entries: Collection[Entry], heartbeat: Callable[[], None] = lambda: None
) -> Showing:
    """`heartbeat` is called before each move, and may raise a Failure to end the games."""
    try:
        found = find_bot_file(read_files(entries), contest.discipline.lesson_name)
        return _play_found(contest, found, heartbeat)
    except NeedsReview as problem:
        return Showing(cause=NO_BOT, details=str(problem))
    except Exception as error:
        # Whatever one submission does to us, the others still play.
        return Showing(cause=REFEREES_FAULT, details=f"{type(error).__name__}: {error}")


def _play_found(contest: Contest, found: FoundBot, heartbeat: Callable[[], None]) -> Showing:
    plan = RunPlan("", found.version.cells, PurePosixPath(found.version.entry).parent)
    asked = Requirements((), found.names, (probes.NO_SIMULATIONS,), {}, WORKERS_NEED)
    with scratch_folder() as scratch, unpacked(found.files, found.version, scratch) as root:
        program = plan.as_program(found.version, root, contest.sandbox, {})
        with closing(InWorker(program, asked, 0)) as worker:
            showing = _Umpire(contest, worker, heartbeat).play(found)
    details = PathHider(scratch, contest.sandbox).text(f"{showing.details}\n{found.note}".strip())
    return replace(showing, details=details, warnings=warnings_of(worker.refused, worker.changed))


class _Umpire:
    def __init__(self, contest: Contest, worker: InWorker, heartbeat: Callable[[], None]) -> None:
        self._contest = contest
        self._worker = worker
        self._heartbeat = heartbeat
        self._game = self._move = -1

    def play(self, found: FoundBot) -> Showing:
        lesson_names = {each.lesson_name for each in DISCIPLINES.values()}
        (other,) = lesson_names - set(found.names)
        try:
            self._worker.begin(_LOADING, Limits())
            self._name = self._worker.probe(probes.find_bot, (found.names, other))
            # The bot is kept from game to game, so all that it gets from another run of its file
            # is what that does to the shared generators, as with `random.seed(1)`.
            self._may_reload = self._worker.probe(probes.has_used_randomness, (_LOADING,))
            return Showing(self._contest.play(self._stand_in()), details=self._doubts())
        except BotError as error:
            # What follows the first paragraph holds the seed.
            problem = str(error).partition("\n\n")[0]
            is_stuck = error.move_number > self._move
            return Showing(None, "never finished" if is_stuck else "moved illegally", problem)
        except Failure as failure:
            why = failure.feedback
            cause = _MISTAKES.get(why.mistake or "") or _CAUSES.get(why.cause)
            has_begun = self._game >= 0
            where = f"In game {self._game}, at move {self._move}: " if has_begun else ""
            details = "\n".join(filter(None, [where + why.message, why.details]))
            return Showing(None, cause or ("crashed" if has_begun else NO_BOT), details)

    def _stand_in(self) -> type:
        """A bot for the simulation, which makes a new one for each game."""
        umpire = self

        class TheBot:
            def __init__(self) -> None:
                umpire._game, umpire._move = umpire._game + 1, -1

            __call__ = staticmethod(umpire._ask)

        TheBot.__name__ = self._name
        return TheBot

    def _ask(self, view: Any) -> object:
        self._move += 1
        self._heartbeat()
        if self._move:
            return as_move(self._worker.repeat(view._position()))
        self._worker.begin(f"game {self._game}", self._contest.limits, may_reload=self._may_reload)
        new_game = self._name, view, self._game == 0
        return as_move(self._worker.probe(probes.choose_move, (view._position(), *new_game)))

    def _doubts(self) -> str:
        unfinished = self._worker.loaded.unfinished if self._worker.loaded else []
        lines = [str(each) for each in unfinished if each.touches_the_lab]
        return f"A line that the bot may depend on did not run. {lines[0]}" if lines else ""
