"""One run of the tournament command, from the download to the leaderboard."""

import contextlib
import hashlib
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from pathlib import Path

from concentration_columns.course.batch import OnProgress
from concentration_columns.course.saving import cannot_write, require_writable
from concentration_columns.lms.download import open_download
from concentration_columns.lms.plain_folder import Expected
from concentration_columns.student_code.feedback import grader_fault
from concentration_columns.student_code.process.starting import forking_workers
from concentration_columns.submission.entries import Entry
from concentration_columns.submission.errors import CourseError, NeedsReview
from concentration_columns.submission.unpacking import is_code, read_files
from concentration_columns.tournament.aliases import aliases_file, aliases_for
from concentration_columns.tournament.contest import Contest
from concentration_columns.tournament.finding import BOT_FILE, NAMES_THE_BOT
from concentration_columns.tournament.leaderboard import PAGE, TABLE, write_leaderboard
from concentration_columns.tournament.referee import WORKERS_NEED, Showing, play_submission
from concentration_columns.tournament.standings import Standing, built_in_standings, ranked


def hold_tournament(
    contest: Contest,
    submissions: Path,
    out: Path,
    *,
    has_a_seed: bool,
    uses_aliases: bool,
    jobs: int,
    on_progress: OnProgress,
) -> tuple[Contest, list[Standing]]:
    """Gives the contest with its seed, and the standings under the students' own ids."""
    if submissions.resolve().is_relative_to(out.resolve()):
        raise CourseError(
            "The leaderboard needs a folder separate from the submissions, since it is to be "
            "published. Give another with --out."
        )
    expected = Expected(BOT_FILE, NAMES_THE_BOT.pattern)
    with open_download(submissions, expected, {out.resolve(), aliases_file(out)}) as download:
        students, works = download.submissions, list(download.entries.values())
        _prepare(out)
        aliases = aliases_for(students, aliases_file(out)) if uses_aliases else {}
        contest = contest if has_a_seed else replace(contest, seed=_seed_from(works))
        with forking_workers(WORKERS_NEED):
            showings = _play_all(contest, works, jobs, on_progress)
    own = [Standing(s.student, each, s.name) for s, each in zip(students, showings, strict=True)]
    shown = own
    if aliases:
        shown = [Standing(aliases[s.student], replace(s.showing, details="")) for s in own]
    standings = ranked(contest, [*shown, *built_in_standings(contest)])
    write_leaderboard(
        contest, standings, out, lambda done: on_progress("Replays", done, len(standings))
    )
    return contest, ranked(contest, own)


def _prepare(out: Path) -> None:
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(out, error) from None
    for name in (PAGE, TABLE):
        require_writable(out / name)


def _seed_from(works: Sequence[list[Entry]]) -> int:
    """The same download gives the same games, and no student can know them beforehand."""
    digest = hashlib.sha256()
    for entries in works:
        with contextlib.suppress(NeedsReview):
            for path, data in read_files(entries).items():
                digest.update(data if is_code(path) else b"")
    return int.from_bytes(digest.digest()[:6], "big")


def _play_all(
    contest: Contest, works: Sequence[list[Entry]], jobs: int, on_progress: OnProgress
) -> list[Showing]:
    stopping = threading.Event()

    def heartbeat() -> None:
        if stopping.is_set():
            raise grader_fault("The tournament was stopped.")

    threads = ThreadPoolExecutor(jobs)
    try:
        futures = [threads.submit(play_submission, contest, each, heartbeat) for each in works]
        # An endless wait could not be interrupted on Windows.
        while running := wait(futures, 0.1).not_done:
            on_progress("Playing", len(futures) - len(running), len(futures))
        on_progress("Playing", len(futures), len(futures))
        return [future.result() for future in futures]
    finally:
        stopping.set()
        threads.shutdown(cancel_futures=True)
