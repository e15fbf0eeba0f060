"""The files that `quiz` writes, and what it refuses. tests/quiz has the answers."""

import json
import re
from html import unescape

import pytest
from concentration_columns.quiz import papers
from course.classroom import run, snapshot, write
from samples import SAMPLES


def made(out, lab="columns", copies=2, seed=1):
    run("quiz", lab, "--copies", copies, "--seed", seed, "--out", out)
    return json.loads((out / "questions.json").read_bytes())


def words(path):
    return unescape(re.sub(r"<[^>]*>", "", path.read_text("utf-8")))


def drawn(html):
    """Each board or piece, as its text and its circled cells."""
    for table in re.findall(r"(?s)<table.*?</table>", html):
        rows = [re.findall(r"<td>(<b>)?(\w*)", row) for row in table.split("<tr>") if "<td>" in row]
        text = "\n".join("".join(symbol or "." for _, symbol in row) for row in rows)
        yield text, [[r, c] for r, row in enumerate(rows) for c, (b, _) in enumerate(row) if b]


@pytest.mark.parametrize("lab", ["columns", "concentration"])
def test_a_seed_gives_the_stored_quiz_and_more_copies_add_to_it(tmp_path, lab):
    stored = json.loads((SAMPLES / f"questions_{lab}-v1.json").read_bytes())
    assert made(tmp_path, lab, copies=1) == stored
    more = made(tmp_path, lab, copies=2)["questions"]
    assert more[:3] == stored["questions"]
    assert made(tmp_path, lab, seed=-1)["questions"][0]["label"] != more[0]["label"]


def test_the_papers_show_the_positions_and_only_the_key_the_answers(tmp_path):
    questions = made(tmp_path, seed=987654321)["questions"]
    quiz, key = ((tmp_path / name).read_text("utf-8") for name in ("quiz.html", "key.html"))
    assert "987654321" not in quiz
    assert "987654321" in key
    for number in (0, 1):
        lines, cascade, choice = questions[3 * number : 3 * number + 3]
        paper = "".join(quiz.split("<article>")[1 + 2 * number : 3 + 2 * number])
        its_key = key.split("<article>")[1 + number]
        assert paper.count(f"Paper {lines['label']}") == 2
        assert f"Paper {lines['label']}" in its_key
        given = [lines["board"], cascade["board"], "\n".join(choice["piece"]), choice["board"]]
        assert [each for each in drawn(paper) if each[0].strip(".\n")] == [(g, []) for g in given]
        right = "".join(re.findall(r'(?s)class="right">.*?</figure>', its_key))
        assert list(drawn(right)) == [(lines["board"], lines["answer"]), (cascade["answer"], [])]
        assert f"Right: Column {choice['answer']} " in its_key
        figures = its_key.split("question 2")[1].split("<figure")
        for mistake in cascade["mistakes"]:
            figure = next(each for each in figures if mistake["mistake"] in each)
            assert list(drawn(figure)) == [(mistake["answer"], [])]


def test_papers_follow_an_instructors_rules_and_names(tmp_path):
    options = "--line-length 4 --piece-length 2 --directions horizontal,diagonal_up"
    options += " --rename find_matches=find_runs --rename cascade=settle"
    run("new", "columns", tmp_path / "lab", "--instructor", *options.split())
    data = made(tmp_path / "out", tmp_path / "lab")
    ways = ["horizontal", "diagonal_up"]
    assert data["rules"] == {"line_length": 4, "piece_length": 2, "directions": ways}
    assert [q["kind"] for q in data["questions"][:3]] == ["lines", "cascade", "best_column"]
    text = words(tmp_path / "out" / "quiz.html")
    assert "four or more equal blocks with no gap: across or diagonally up (↗)" in text
    assert "A piece has two blocks" in text
    for text in map(words, (tmp_path / "out").iterdir()):
        assert set(re.findall(r"(\w+)\(\)", text)) == {"find_runs", "settle"}


def test_a_drawn_seed_is_told_and_so_is_that_of_a_replaced_quiz(tmp_path):
    said = run("quiz", "columns", "--out", tmp_path)
    first = snapshot(tmp_path)
    seed = re.search(r"--seed (\d+)", said)[1]
    assert f"--copies 1 --seed {seed}." in run("quiz", "concentration", "--out", tmp_path)
    made(tmp_path, copies=1, seed=seed)
    assert snapshot(tmp_path) == first


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("key.html", "<p>Mine</p>", "already holds key.html"),
        ("quiz.html/notes.txt", "Mine", "already holds quiz.html"),
        ("questions.json", "[1, 2]", "already holds questions.json"),
        ("questions.json", "", "already holds questions.json"),
        ("questions.json", '{"format": "concentration-columns quiz", "version": 2}', "newer"),
    ],
)
def test_a_file_that_is_not_ours_stays(tmp_path, name, content, cause):
    write(tmp_path, {name: content})
    before = snapshot(tmp_path)
    assert cause in run("quiz", "columns", "--out", tmp_path, status=1)
    assert snapshot(tmp_path) == before


def test_other_refusals_write_nothing(tmp_path, monkeypatch):
    out = ("--out", tmp_path / "out")
    assert "is not a lab" in run("quiz", "chess", *out, status=1)
    for copies in (0, 1001):
        assert "1<=x<=1000" in run("quiz", "columns", "--copies", copies, *out, status=2)
    monkeypatch.setattr(papers, "_MOST_TRIES", 1)
    assert "No new position" in run("quiz", "columns", "--copies", 50, *out, status=1)
    assert not list(tmp_path.iterdir())
