"""Writes what may be published: the page, the table and the replays."""

import math
import re
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from concentration_columns.course.grades_table import as_text, csv_line
from concentration_columns.course.pages.page import render
from concentration_columns.course.saving import cannot_write, replacing
from concentration_columns.display.steps.game_stepper import step_game
from concentration_columns.simulation.results import Results
from concentration_columns.tournament.contest import Contest
from concentration_columns.tournament.standings import Standing

PAGE, TABLE, REPLAYS = "leaderboard.html", "leaderboard.csv", "replays"
MOST_REPLAY_STEPS = 600
"""Of a longer game, the end is kept."""
_COLUMNS = (
    *("rank", "student", "status", "mean", "low", "high", "best", "level_with_next"),
    *("cause", "name", "details"),
)


def write_leaderboard(
    contest: Contest, standings: Sequence[Standing], out: Path, on_done: Callable[[int], None]
) -> None:
    rows, drawn = [], dict[str, Path]()
    try:
        (out / REPLAYS).mkdir(exist_ok=True)
        for old in (out / REPLAYS).iterdir():
            if re.fullmatch(r"row-\d+\.html", old.name):
                old.unlink()
        for number, standing in enumerate(standings, 1):
            row: dict[str, Any] = {"standing": standing}
            if results := standing.showing.results:
                row |= _figures(contest, results)
                row["replay"] = f"{REPLAYS}/row-{number}.html"
                _save_replay(results.replay(row["best_game"]), out / row["replay"], drawn)
            rows.append(row)
            on_done(number)
    except OSError as error:
        raise cannot_write(out / REPLAYS, error) from None
    longest = max(row.get("mean", 0) for row in rows) or 1
    page = render("leaderboard.html", contest=contest, rows=rows, longest=longest)
    table = "".join(csv_line(line) for line in [_COLUMNS, *map(_cells, rows)])
    for name, text in ((PAGE, page), (TABLE, "\ufeff" + table)):
        with replacing(out / name) as file:
            file.write(text.encode("utf-8", "replace"))


def _save_replay(game: Any, path: Path, drawn: dict[str, Path]) -> None:
    """Bots that are alike often have the same best game, which is drawn only once."""
    if (first := drawn.setdefault(game.to_json(), path)) != path:
        shutil.copyfile(first, path)
    else:
        steps = step_game(game)
        steps.save(path, first=max(0, len(steps) - MOST_REPLAY_STEPS))


def _figures(contest: Contest, results: Results[Any]) -> dict[str, Any]:
    merits = contest.merits(results)
    low, high = results.confidence_interval
    return {
        "mean": results.mean,
        # Few games can give an interval that reaches below 0, where no mean lies.
        "interval": (max(low, 0), high) if math.isfinite(low) else None,
        "best": abs(max(merits)),
        "best_game": merits.index(max(merits)),
    }


def _cells(row: dict[str, Any]) -> list[str]:
    standing: Standing = row["standing"]
    showing = standing.showing
    numbers = [row.get("mean"), *(row.get("interval") or (None, None))]
    return [
        str(standing.rank or ""),
        as_text(standing.student),
        "built_in" if standing.is_built_in else "played" if showing.results else "failed",
        *("" if number is None else f"{number:.3f}" for number in numbers),
        str(row.get("best", "")),
        "" if standing.lead is None else "yes" if standing.is_level_with_next else "no",
        showing.cause,
        as_text(standing.name),
        as_text(" ".join(showing.details.split())),
    ]
