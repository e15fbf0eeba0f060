"""One run of main(): what its managers did, and which of that it showed."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import cache, partial
from typing import Any

from concentration_columns.labs.columns.main.counts import counts_in
from concentration_columns.labs.columns.main.oracle import expected_result, first_fault
from concentration_columns.labs.columns.main.recording import RunOptions, record_main, recording
from concentration_columns.labs.columns.main.replay import Moment, Turn, turns_of
from concentration_columns.labs.columns.main.transcript import Transcript
from concentration_columns.student_code.engine_ban import USED_THE_ENGINE
from concentration_columns.student_code.examinee import Examinee, no_answer
from concentration_columns.student_code.feedback import Failure

_BOARDS_TRIED_FOR_STORING = 5


def run_main(student: Examinee, stream: str, options: RunOptions) -> tuple[Any, Failure | None]:
    """The recording, and what cut the run short."""
    student.restart(stream, options.has_spare_lines)
    try:
        oracle = partial(expected_result, student.rules) if options.stand_ins else no_answer
        student.run(record_main, student.rules, options, answer=oracle)
    except Failure as failure:
        ending = failure.on([], "main()")
        is_final = ending.feedback.cause == "grader" or ending.feedback.mistake == USED_THE_ENGINE
        if is_final or not (run := student.run(recording)):
            raise ending from None
        return run, ending
    return student.run(recording), None


class MainRun:
    def __init__(self, student: Examinee, options: RunOptions) -> None:
        self.rules, self.options = student.rules, options
        self.recorded, self.ending = run_main(student, "main", options)
        self.fault = first_fault(self.rules, self.recorded["judged"])
        # A wrong method explains a run that does not end. Otherwise main may only be slow.
        why, fault = self.ending and self.ending.feedback, self.fault
        is_explained = fault and fault["after"] is not None and fault["method"] != "__str__"
        if why and (why.cause, why.mistake) == ("limit", "endless loop") and not is_explained:
            self.options = options._replace(has_spare_lines=True)
            self.recorded, self.ending = run_main(student, "main", self.options)
            self.fault = first_fault(self.rules, self.recorded["judged"])
        self.turns = turns_of(self.rules, self.recorded["states"])
        self.unfinished = self._last_turn() if self.ending else None
        cells = {cell for state in self.recorded["states"] for row in state["rows"] for cell in row}
        self.transcript = Transcript(self.recorded["output"], "".join(sorted(cells - {"."})))
        histories: dict[int, list[Turn]] = {}
        for turn in self.turns:
            histories.setdefault(turn.manager, []).append(turn)
        starts = ("".join(turns[0].moments[0].rows) for turns in histories.values())
        self.began_with_blocks = any(cells.strip(".") for cells in starts)
        # A copy on which a move is tried out does not own the print of the real move.
        owners: dict[tuple[int, str], int] = {}
        for manager, turns in sorted(histories.items(), key=lambda item: -len(item[1])):
            if any(turn.is_a_drop for turn in turns):
                self._locate([moment for turn in turns for moment in turn.moments])
            for moment in (m for turn in turns if turn.is_a_drop for m in turn.moments):
                if moment.line is not None:
                    owners.setdefault((moment.line, "".join(moment.rows)), manager)
        printed = {manager: histories[manager] for manager in sorted(set(owners.values()))}
        self.stored = self._stored(student, printed) if printed else []
        """The managers whose boards come out the same even when no piece is added."""
        self.managers = {each: printed[each] for each in printed if each not in self.stored}
        self.shown = [
            turn for turn in self.turns if turn.manager in self.managers and turn.is_shown
        ]
        self._tops = sorted(line for turn in self.shown for line in turn.lines)

    def _last_turn(self) -> Turn | None:
        states = self.recorded["states"]
        return next((t for t in self.turns[::-1] if t.manager == states[-1]["manager"]), None)

    def _locate(self, moments: list[Moment]) -> None:
        unknown = {cell for moment in moments for row in moment.rows for cell in row}
        # The fuller a board is, the less likely that something else looks like it.
        for moment in sorted(moments, key=lambda moment: "".join(moment.rows).count(".")):
            cells, board = set("".join(moment.rows)), (moment.rows, moment.earliest_line)
            is_new = cells & unknown and cells != {"."}
            if is_new and (
                self.transcript.find(*board) is not None or self.transcript.learn(*board)
            ):
                unknown -= cells

        search = cache(self.transcript.find)

        def find(moment: Moment, first: int) -> int | None:
            return search(tuple(moment.rows), max(first, moment.earliest_line))

        cursor = 0
        for moment, following in zip(moments, [*moments[1:], None], strict=True):
            line = find(moment, cursor)
            if line is None:
                continue
            # A board may come again much later. That print is not this moment's.
            if following and find(following, line) is None and find(following, cursor) is not None:
                continue
            moment.line = cursor = line

    def _stored(self, student: Examinee, printed: dict[int, list[Turn]]) -> list[int]:
        options = self.options._replace(idle_calls=self.recorded["calls"] + 100)
        try:
            idle, _ = run_main(student, "main", options)
        except Failure:
            return []
        held = {tuple(state["rows"]) for state in idle["states"]}
        transcript = Transcript(idle["output"], self.transcript.symbols, self.transcript.legend)

        def is_stored(rows: Sequence[str]) -> bool:
            # An expected board may be written out beside the real one.
            times = len(list(transcript.prints(rows)))
            return times > 0 and times >= len(list(self.transcript.prints(rows)))

        stored = []
        for manager, turns in printed.items():
            boards = (tuple(m.rows) for turn in turns for m in turn.moments if m.line is not None)
            tried = [rows for rows in boards if rows not in held][:_BOARDS_TRIED_FOR_STORING]
            if 2 * sum(map(is_stored, tried)) > len(tried):
                stored.append(manager)
        return stored

    def counts_about(self, turn: Turn) -> tuple[Counter[int], int, int]:
        """The numbers from the boards before this turn's to those after, and on which lines."""
        before = self._tops[: bisect_left(self._tops, turn.lines[0])][-1:]
        after = self._tops[bisect_right(self._tops, turn.lines[-1]) :][:1]
        start = max([turn.moments[0].earliest_line, *before])
        end = min([len(self.transcript.lines), *(line + 1 for line in after)])
        boards = [moment.rows for moment in turn.moments]
        return counts_in(self.transcript.lines[start:end], boards), start, end
