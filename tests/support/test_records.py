import json
import re
from dataclasses import dataclass, field
from datetime import datetime, timezone
from pathlib import Path
from typing import Literal

import pytest
from concentration_columns import Report
from concentration_columns.support.records import from_data, to_data

NOON = datetime(2026, 3, 1, 12, tzinfo=timezone.utc)
STORED_REPORT = Path(__file__).parent.parent / "samples" / "report-v1.json"


@dataclass(frozen=True)
class Note:
    text: str


@dataclass(frozen=True)
class Entry:
    points: float
    value: float | datetime | None = None
    when: datetime | None = None
    kind: Literal["mark", "extension"] = "mark"
    notes: tuple[Note, ...] = ()
    latest: Note | None = None
    cell: tuple[int, int] = (0, 0)
    names: frozenset[str] = frozenset()
    parts: dict[str, float] = field(default_factory=dict)
    is_final: bool = False
    report: Report | None = None


@pytest.mark.parametrize("value", [None, 3, 2.5, NOON])
def test_a_record_comes_back_from_json(value):
    entry = Entry(1, value, NOON, "extension", (Note("a"),), Note("b"), (1, 2), frozenset("x"))
    data = to_data(entry)
    assert json.loads(json.dumps(data)) == data
    assert data["when"] == "2026-03-01T12:00:00+00:00"
    assert repr(from_data(data, Entry)) == repr(entry)


def test_unknown_keys_are_ignored():
    assert from_data({"points": 1, "colour": "red"}, Entry) == Entry(1)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"points": "3"}, "points: '3' is not a number"),
        ({"points": True}, "points: True is not a number"),
        ({"points": None}, "points: None is not a number"),
        ({"value": "3"}, "value: '3' is not a number or a date and time or null"),
        ({"when": 3}, "when: 3 is not a date and time or null"),
        ({"kind": "late"}, "kind: 'late' is not 'mark' or 'extension'"),
        ({"notes": [{"text": 3}]}, "notes[0].text: 3 is not text"),
        ({"notes": [{}]}, "notes[0].text: it is missing"),
        ({"latest": []}, "latest: [] is not an object"),
        ({"names": "ab"}, "names: 'ab' is not a list"),
        ({"cell": [1]}, "cell: [1] is not a list of 2"),
        ({"cell": [1, 2.5]}, "cell: 2.5 is not a whole number"),
        ({"parts": [1]}, "parts: [1] is not an object"),
        ({"parts": {"a": "b @ c"}}, "parts['a']: 'b @ c' is not a number"),
        ({"is_final": 1}, "is_final: 1 is not true or false"),
        (
            {"report": {"version": 2}},
            "report: It has version 2, and this release reads",
        ),
    ],
)
def test_wrong_data_is_refused_with_its_place(data, cause):
    with pytest.raises(ValueError, match=f"^{re.escape(cause)}"):
        from_data({"points": 1, **data}, Entry)


@pytest.mark.parametrize("data", [None, [], "text", 3])
def test_what_is_no_object_is_refused(data):
    with pytest.raises(ValueError, match="is not an object"):
        from_data(data, Entry)


def test_a_report_has_the_same_data_inside_a_record():
    report = Report.from_dict(json.loads(STORED_REPORT.read_bytes()))
    data = to_data(Entry(1, report=report))
    assert data["report"] == report.to_dict()
    assert next(iter(data["report"].items())) == ("version", 1)
    assert from_data(data, Entry).report == report
