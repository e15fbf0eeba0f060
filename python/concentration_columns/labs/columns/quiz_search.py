"""Finds boards with given lines in given rounds.

Chance alone would never deal a chain of two lines of eight. So the lines are planted, and the
blocks around them are drawn again until the engine finds those lines and no others.
"""

from collections.abc import Sequence
from contextlib import suppress
from random import Random

from concentration_columns._engine import BlockManager, Rules
from concentration_columns.labs.columns.quiz_draft import (
    DeadEnd,
    Decoy,
    Draft,
    DraftBlock,
    Piles,
    Stage,
)

_TRIES_FOR_A_COLUMN = 100


def _cascading(piles: Piles, rounds: Sequence[list[DraftBlock]]) -> list[Stage]:
    stages = []
    for gone in (*rounds, []):
        stages.append((piles, gone))
        piles = [[block for block in pile if block not in gone] for pile in piles]
    return stages


def _chain_width(rules: Rules) -> int:
    return max(6, rules.line_length + 3)


def _chain_draft(rules: Rules, rng: Random, directions: Sequence[str], spare_rows: int) -> Draft:
    length = rules.line_length
    pile = max(3, length) if any(way.startswith("diagonal") for way in directions) else 3
    rows = pile + sum(length if way == "vertical" else 1 for way in directions) + spare_rows
    return Draft(rules, rng, (rows, _chain_width(rules)), pile)


def with_runs(
    rules: Rules, rng: Random, lines: Sequence[tuple[str, int]], others: Sequence[tuple[str, int]]
) -> BlockManager | None:
    """A board with these (direction, length) runs. The first two lines cross, if they can."""
    side = max(3, rules.line_length) + 4
    draft, wanted = Draft(rules, rng, (side - 1, side), side - 2), list[DraftBlock]()
    try:
        for at, (direction, length) in enumerate(lines):
            wanted += draft.plant(direction, length, int(at == 1 and direction != lines[0][0]))
        for direction, length in others:
            draft.plant(direction, length, 0)
        return draft.settle([(draft.piles, wanted)])
    except DeadEnd:
        return None


def with_chain(rules: Rules, rng: Random, directions: Sequence[str]) -> BlockManager | None:
    """A board that cascades with one line a round, in these directions."""
    draft = _chain_draft(rules, rng, directions, 0)
    try:
        rounds = draft.plant_chain(directions)
        return draft.settle(_cascading(draft.piles, rounds))
    except DeadEnd:
        return None


def with_choice(
    rules: Rules, rng: Random, directions: Sequence[str], decoy: Decoy
) -> tuple[BlockManager, str] | None:
    """A board at rest and a piece, which starts such a chain in one column and completes the decoy
    in another. It fits in every column.
    """
    # Some columns come more easily than others, and would be a good guess if chance chose.
    best = rng.randrange(_chain_width(rules))
    for _ in range(_TRIES_FOR_A_COLUMN):
        with suppress(DeadEnd):
            draft = _chain_draft(rules, rng, directions, rules.piece_length)
            return _choice_in(draft, directions, decoy, best)
    return None


def _choice_in(
    draft: Draft, directions: Sequence[str], decoy: Decoy, best: int
) -> tuple[BlockManager, str]:
    rounds = draft.plant_chain(directions)
    piece = draft.lift_piece(rounds[0], best)
    run, second_best = draft.plant_decoy(decoy, piece, best)
    is_line = decoy.direction in draft.rules.steps and not decoy.is_upside_down
    outcomes = {best: rounds, second_best: [run] if is_line else []}
    stages = _cascading(draft.piles, [])
    # Nothing happens in the other columns, except that lines of two cannot be kept out.
    for column in outcomes if draft.rules.line_length == 2 else range(draft.size[1]):
        landed = [pile + piece * (col == column) for col, pile in enumerate(draft.piles)]
        stages += _cascading(landed, outcomes.get(column, []))
    board = draft.settle(stages)
    return board, "".join(block.symbol for block in reversed(piece))
