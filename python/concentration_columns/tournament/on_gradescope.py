"""Runs on Gradescope's machine: plays one bot, and writes its line of the leaderboard."""

import sys
import time
from pathlib import Path
from typing import Any

from concentration_columns.gradescope.autograder import SHARE_OF_THE_TIME, write_results
from concentration_columns.student_code.feedback import Failure, Feedback
from concentration_columns.student_code.sandbox.trial import protection, tried_sandbox
from concentration_columns.submission.entries import folder_entries
from concentration_columns.support.words import counted
from concentration_columns.tournament.contest import Contest
from concentration_columns.tournament.referee import REFEREES_FAULT, Showing, play_submission
from concentration_columns.tournament.standings import Standing, built_in_standings, ranked


def main(game: str, games: str, seed: str, minutes: str, submission: str, results: str) -> None:
    started, seconds = time.monotonic(), 60 * float(minutes)
    # The folder above the submission holds the seed and the results.
    sandbox = tried_sandbox([Path(submission).parent, Path(results).parent])
    contest = Contest(game, int(games), int(seed), sandbox=sandbox)
    # The last move that begins in time may still wait for as long as it is allowed.
    deadline = started + max(seconds * SHARE_OF_THE_TIME - contest.limits.wall_seconds, seconds / 2)

    def heartbeat() -> None:
        if time.monotonic() > deadline:
            message = "Time ran out before all the games were played. Make your bot quicker."
            raise Failure(Feedback(message, cause="limit"))

    showing = play_submission(contest, list(folder_entries(Path(submission))), heartbeat)
    # Only staff see what the autograder prints.
    print(protection(sandbox), *map(ascii, showing.warnings), sep="\n")
    if showing.cause == REFEREES_FAULT:
        # With no results, Gradescope says that the autograder failed, and blames no student.
        sys.exit(showing.details)
    write_results(_results(contest, showing), Path(results), started)


def _results(contest: Contest, showing: Showing) -> dict[str, Any]:
    """They never name the seed, since the student may submit again."""
    practice = f"To practise on games like these:\n    {contest.call(contest.games, 1)}"
    if not showing.results:
        output = f"No result: {showing.cause}.\n{showing.details}\n\n{practice}"
        return {"score": 0, "output": output}
    unit = contest.discipline.unit
    lines = [f"Mean {unit} in {counted(contest.games, 'game')}, best first:"]
    for each in ranked(contest, [Standing("your bot", showing), *built_in_standings(contest)]):
        assert each.showing.results, "they have all played"
        level = ", not clearly ahead of the next" if each.is_level_with_next else ""
        lines.append(f"    {each.student}: {each.showing.results.mean:,.2f}{level}")
    order = "desc" if contest.discipline.more_is_better else "asc"
    entry = {"name": f"Mean {unit}", "value": round(showing.results.mean, 3), "order": order}
    output = "\n\n".join(filter(None, ["\n".join(lines), showing.details, practice]))
    return {"score": 1, "output": output, "leaderboard": [entry]}


if __name__ == "__main__":
    main(*sys.argv[1:])
