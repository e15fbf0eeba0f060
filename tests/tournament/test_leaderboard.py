"""The whole command, and what it publishes."""

import csv
import json
import zipfile

import concentration_columns as cc
import pytest
from concentration_columns.gradescope import autograder_zip
from concentration_columns.simulation.figures import Numbers
from concentration_columns.submission.errors import CourseError
from concentration_columns.submission.model import Submission
from concentration_columns.tournament import leaderboard, on_gradescope
from concentration_columns.tournament.aliases import aliases_for
from concentration_columns.tournament.contest import Contest
from concentration_columns.tournament.referee import Showing
from concentration_columns.tournament.standings import Standing, built_in_standings, ranked
from course.classroom import run, write
from samples import SAMPLES
from tournament.entrants import CRASHES, GREEDY, LUCKY


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_download_is_ranked_and_then_published_under_aliases(tmp_path):
    bots = {"student01": LUCKY, "=student02": GREEDY, "student03": CRASHES}
    with zipfile.ZipFile(download := tmp_path / "class.zip", "w") as archive:
        for student, code in bots.items():
            archive.writestr(f"{student}/{student}.py", code)
    out = tmp_path / "board"
    said = run("tournament", "columns", download, "--games", 4, "--out", out)
    assert "2 of 3 bots finished 4 games" in said
    rows = rows_of(out / "leaderboard.csv")
    by_student = {row["student"]: row for row in rows}
    assert [(row["rank"], row["student"]) for row in rows if row["rank"]] == [
        ("1", "'=student02"),
        ("2", "student01"),
        ("3", "student03"),
    ]
    assert rows[-1]["cause"] == "crashed"
    seed = int(said.partition("--seed ")[2].partition(".")[0])
    greedy = cc.simulate_columns("greedy", 4, seed, max_pieces=500, symbols=9)
    low, high = greedy.confidence_interval
    for student in ("'=student02", "greedy (built in)"):
        figures = [float(by_student[student][column]) for column in ("mean", "low", "high", "best")]
        expected = [greedy.mean, max(low, 0), high, max(greedy.scores)]
        assert figures == pytest.approx(expected, abs=0.001)
    assert by_student["'=student02"]["level_with_next"] == "yes"
    page = (out / "leaderboard.html").read_text("utf-8")
    assert "&lt;b&gt;student03" in page
    assert page.count('href="replays/') == len(list((out / "replays").iterdir())) == 5

    write(out, {"replays/row-99.html": "student01"})
    run("tournament", "columns", download, "--games", 4, "--out", out, "--aliases")
    for path in out.rglob("*.*"):
        assert "student0" not in (path.name + path.read_text("utf-8")).lower()
    key = {row["alias"]: row["student"] for row in rows_of(tmp_path / "board-aliases.csv")}
    again = rows_of(out / "leaderboard.csv")
    assert {key.get(row["student"], row["student"]): row["mean"] for row in again} == {
        row["student"]: row["mean"] for row in rows
    }


def test_an_interval_from_few_games_stops_at_zero(tmp_path):
    contest = Contest("concentration", 2, 1)
    results = contest.play("perfect")
    results._figures = [Numbers("q", (10, 90))]
    assert results.confidence_interval[0] < 0
    standing = Standing("student01", Showing(results))
    leaderboard.write_leaderboard(contest, [standing], tmp_path, print)
    assert float(rows_of(tmp_path / "leaderboard.csv")[0]["low"]) == 0


def test_neighbours_are_compared_game_by_game():
    contest = Contest("concentration", 4, 1)

    def entrant(student, *turns):
        results = contest.play("perfect")
        results._figures = [Numbers("q", turns)]
        return Standing(student, Showing(results))

    entrants = [
        Standing("a", Showing(cause="crashed")),
        entrant("b", 11, 21, 31, 42),
        entrant("c", 10, 20, 30, 40),
        entrant("d", 42, 11, 21, 31),
        entrant("e", 50, 12, 40, 30),
    ]
    # The intervals of c and b overlap almost wholly, yet c wins every game.
    assert [(s.student, s.rank, s.is_level_with_next) for s in ranked(contest, entrants)] == [
        ("c", 1, False),
        ("b", 2, True),
        ("d", 2, True),
        ("e", 4, False),
        ("a", 5, False),
    ]


def test_the_default_games_end_and_tell_the_built_in_bots_apart():
    contest = Contest("columns", 100, 1)
    standings = ranked(contest, built_in_standings(contest))
    assert not any(each.is_level_with_next for each in standings)
    assert not any(standings[0].showing.results.capped)


def test_a_long_game_is_replayed_from_near_its_end(tmp_path, monkeypatch):
    monkeypatch.setattr(leaderboard, "MOST_REPLAY_STEPS", 20)
    contest = Contest("columns", 1, 1)
    results = contest.play("greedy")
    leaderboard.write_leaderboard(contest, [Standing("a", Showing(results))], tmp_path, print)
    whole = cc.step_game(results.replay(0))
    replay = (tmp_path / "replays" / "row-1.html").read_text("utf-8")
    assert whole[-1].caption in replay
    assert whole[0].caption not in replay
    # One game has no interval.
    assert rows_of(tmp_path / "leaderboard.csv")[0]["low"] == ""


def test_aliases_are_kept_and_may_be_chosen_in_a_spreadsheet(tmp_path):
    path, students = tmp_path / "key.csv", [Submission(f"{number:03}") for number in range(300)]
    path.write_bytes("Student;Alias;Name;Prize\r\n7;Zoë;;cake\r\n8;;;tea\r\n".encode("cp1252"))
    aliases = aliases_for(students, path)
    assert (aliases["007"], len(set(aliases.values()))) == ("Zoë", 300)
    assert not any(aliases[each.student][-1].isdigit() for each in students[:150])
    assert aliases_for(students, path) == aliases
    assert [row["Prize"] for row in rows_of(path)[:2]] == ["cake", "tea"]
    path.write_text("student,alias\n1,Fox\n2,Fox\n")
    with pytest.raises(CourseError, match="line 3: the alias Fox is there twice"):
        aliases_for(students, path)


def test_a_stored_key_keeps_its_aliases_when_a_student_joins(tmp_path):
    stored = (SAMPLES / "aliases-v1.csv").read_bytes()
    path = write(tmp_path, {"key.csv": stored}) / "key.csv"
    aliases = aliases_for([Submission(f"student0{number}") for number in (1, 2, 3, 4)], path)
    assert list(aliases.values())[:3] == ["Swift Wren", "Witty Heron", "Keen Crane"]
    assert path.read_bytes().startswith(stored)


def test_gradescope_gets_a_line_of_its_leaderboard(tmp_path, monkeypatch):
    monkeypatch.setattr(autograder_zip, "linux_wheel", lambda wheel: ("a.whl", b""))
    monkeypatch.chdir(tmp_path)
    run("gradescope", "columns", "--tournament", "--games", 2, "--seed", 987654321)
    with zipfile.ZipFile("autograder.zip") as archive:
        assert b"source/lab" not in archive.read("setup.sh")
        module, _, *arguments = archive.read("run_autograder").decode().split(" -m ")[1].split()
    assert module == on_gradescope.__name__

    def results(code, arguments):
        write(tmp_path, {"submission/bot.py": code})
        on_gradescope.main(*arguments)
        text = (tmp_path / "results" / "results.json").read_text("utf-8")
        assert "987654321" not in text
        return json.loads(text)

    mean = Contest("columns", 2, 987654321).play("greedy").mean
    good = results(GREEDY, arguments)
    assert good["leaderboard"] == [{"name": "Mean points", "value": mean, "order": "desc"}]
    late = results(GREEDY, [*arguments[:3], "0", *arguments[4:]])
    assert (good["score"], late["score"], "leaderboard" in late) == (1, 0, False)
    assert "Time ran out" in late["output"]


def test_each_row_has_the_replay_of_its_own_game(tmp_path):
    contest = Contest("columns", 1, 1)
    played = [contest.play(bot) for bot in ("greedy", "random", "greedy", "random")]
    standings = [Standing(f"student0{n}", Showing(each)) for n, each in enumerate(played)]
    leaderboard.write_leaderboard(contest, standings, tmp_path, print)
    for number, results in enumerate(played, 1):
        cc.step_game(results.replay(0)).save(alone := tmp_path / "alone.html")
        assert (tmp_path / "replays" / f"row-{number}.html").read_bytes() == alone.read_bytes()
