"""What a call on a manager should do, by the engine: to judge a method, or to stand in for it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from concentration_columns._engine import BlockManager, Rules
from concentration_columns.labs.columns.answers import cells_of, counts_of, piece_of
from concentration_columns.labs.columns.positions import engine_board, rows_in
from concentration_columns.student_code.feedback import Cell, Failure
from concentration_columns.student_code.objects import as_int

METHODS = {
    "__init__": 4,
    "random_piece": 0,
    "__str__": 0,
    "add_piece": 2,
    "find_matches": 0,
    "remove_and_drop": 1,
    "cascade": 0,
}
"""Each with the number of arguments that the handout gives it."""


class Ruling(NamedTuple):
    rows: list[str]
    result: Any = None
    refusal: Exception | None = None


class _Cells(set[Cell]):
    """Their own find_matches may return a list, and their loop may run until it equals []."""

    def __eq__(self, other: object) -> bool:
        return super().__eq__(set(other) if isinstance(other, list) else other)

    def __ne__(self, other: object) -> bool:
        return self.__eq__(other) is not True


def ruling(
    rules: Rules, method: str, rows: list[str], args: Sequence[Any], supply: tuple[str, int]
) -> Ruling | None:
    """None where the handout promises nothing. `supply` is the symbols and seed of a new piece."""
    if len(args) != METHODS[method]:
        return None
    try:
        if method == "__init__":
            return Ruling(rows_in(BlockManager(args[0], args[1])))
        if method == "random_piece":
            return Ruling(rows, "".join(BlockManager(1, 1, *supply, rules=rules).random_piece()))
        piece = piece_of(args[0], rules) if method == "add_piece" else ""
        engine = engine_board(rules, rows, piece)
        engine.apply_gravity()
        if rows_in(engine) != rows:
            return None
        if method == "add_piece":
            return _landing(engine, piece, as_int(args[1]))
        result = getattr(engine, method)(*map(cells_of, args))
        return Ruling(rows_in(engine), _Cells(result) if isinstance(result, set) else result)
    except (Failure, ValueError, IndexError, TypeError, OverflowError):
        return None


def _landing(engine: BlockManager, piece: str, column: Any) -> Ruling:
    try:
        engine.add_piece(piece, column)
    except (ValueError, IndexError) as error:
        return Ruling(rows_in(engine), refusal=ValueError(str(error)))
    return Ruling(rows_in(engine))


def is_right_answer(rules: Rules, method: str, answer: object, right: Ruling) -> bool:
    try:
        if method == "find_matches":
            return sorted(cells_of(answer)) == sorted(right.result)
        if method == "cascade":
            return counts_of(answer) == list(right.result)
        if method == "random_piece":
            return bool(piece_of(answer, rules))
    except Failure:
        return False
    return method != "__str__" or answer in (right.result, f"{right.result}\n")
