"""What a call on a manager should do, by the engine: to judge a method, or to replace it.

It runs beside the checks, since the engine is off where the student's code runs.
"""

from collections.abc import Iterable
from typing import Any

from concentration_columns._engine import BlockManager, Rules
from concentration_columns.labs.columns.positions import engine_board, rows_in

Call = dict[str, Any]
"""As `recording` notes it: the "method", its "args", and the board "before"."""


def expected_result(rules: Rules, call: Call) -> dict[str, Any] | None:
    """The "rows" after it, and its "result" or "refusal". None if the handout promises nothing."""
    method, rows, args = call["method"], call["before"], call["args"]
    try:
        if method == "__init__":
            return {"rows": rows_in(BlockManager(*args))}
        if method == "random_piece":
            piece = BlockManager(1, 1, *args, rules=rules).random_piece()
            return {"rows": rows, "result": "".join(piece)}
        engine = engine_board(rules, rows, args[0] if method == "add_piece" else "")
        engine.apply_gravity()
        if rows_in(engine) != rows:
            return None
        if method == "add_piece":
            return _landing(engine, *args)
        result = getattr(engine, method)(*args)
    except (ValueError, IndexError, TypeError, OverflowError):
        return None
    cells = isinstance(result, set)
    return {"rows": rows_in(engine), "result": sorted(map(list, result)) if cells else result}


def _landing(engine: BlockManager, piece: str, column: Any) -> dict[str, Any]:
    try:
        engine.add_piece(piece, column)
    except (ValueError, IndexError) as error:
        return {"rows": rows_in(engine), "refusal": str(error)}
    return {"rows": rows_in(engine)}


def first_fault(rules: Rules, calls: Iterable[Call]) -> Call | None:
    """The first call that did something other than the engine does, with the "right" board."""
    fault = None
    for call in calls:
        if (right := expected_result(rules, call)) and not _is_right(call, right):
            after = call["after"] if call["ending"] == "returned" else None
            fault = {**call, "right": right["rows"], "after": after}
            # The text matters least, and hides nothing that follows.
            if call["method"] != "__str__":
                break
    return fault


def _is_right(call: Call, right: dict[str, Any]) -> bool:
    method, answer = call["method"], call["answer"]
    if call["ending"] != "returned":
        is_due = "refusal" in right and call["ending"] == "raised"
        return method == "__init__" or (is_due and call["after"] == call["before"])
    if call["after"] != right["rows"]:
        return False
    if method == "random_piece":
        return answer is not None
    if method == "__str__":
        return answer in (right["result"], f"{right['result']}\n")
    return bool(answer == right.get("result"))
