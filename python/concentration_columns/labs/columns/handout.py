"""Fills in the handout, the starter and the example test. The engine makes their boards."""

import functools
from dataclasses import replace

from concentration_columns._engine import Rules
from concentration_columns.authoring.panels import board_panel
from concentration_columns.display.pictures.board_text import side_by_side
from concentration_columns.display.pictures.reading import picture_of
from concentration_columns.labs.columns.layouts import along, chain, line_then_none
from concentration_columns.labs.columns.positions import CLASSIC, rows_in, with_piles
from concentration_columns.labs.columns.wording import ADJECTIVES, can_chain, in_words, kind_counts
from concentration_columns.support.words import listed

_KINDS = ("horizontal", "vertical", "diagonal")
_WAYS = {
    "horizontal": "horizontal",
    "vertical": "vertical",
    "diagonal ↘": "along the ↘ diagonal",
    "diagonal ↗": "along the ↗ diagonal",
}


@functools.lru_cache(maxsize=8)
def fill_in(template: str, rules: Rules) -> str:
    import jinja2  # Checking needs no template, and should not wait for this.

    environment = jinja2.Environment(
        trim_blocks=True, keep_trailing_newline=True, undefined=jinja2.StrictUndefined
    )
    line = line_then_none(rules)[0]
    piece, first_board = _first_board(rules)
    return environment.from_string(template).render(
        in_words=in_words,
        listed=listed,
        is_classic=rules == CLASSIC,
        line_length=rules.line_length,
        piece_length=rules.piece_length,
        ways=_ways(rules),
        are_all_ways=rules.directions == CLASSIC.directions,
        kinds=[kind for kind in _KINDS if kind_counts(rules, kind)],
        other_kinds=[kind for kind in _KINDS if not kind_counts(rules, kind)],
        can_chain=can_chain(rules),
        piece=piece,
        first_board=first_board,
        runs=_runs(rules),
        rounds=_rounds(rules),
        counts=chain(rules, 2).engine().cascade(),
        line=line,
        line_cells=sorted(line.engine().find_matches()),
    )


def _ways(rules: Rules) -> str:
    """Such as "horizontal, vertical or along either diagonal"."""
    ways = [_WAYS[direction] for direction in rules.steps]
    if sum("diagonal" in way for way in ways) == 2:
        ways[-2:] = ["along either diagonal"]
    return " or ".join(filter(None, [", ".join(ways[:-1]), ways[-1]]))


def _first_board(rules: Rules) -> tuple[str, str]:
    """A piece, and a board with no line on which it has landed in column 0."""
    symbols, last = ("cacbba", "c") if rules.line_length > 2 else ("cacaba", "b")
    piece = symbols[-rules.piece_length :]
    engine = replace(with_piles(rules, ["", "", "ca", last], len(piece) + 1), piece=piece).engine()
    engine.add_piece(piece, 0)
    rows = (f"    row {at}     {' '.join(row)}" for at, row in enumerate(rows_in(engine)))
    return piece, "\n".join(rows)


def _runs(rules: Rules) -> str:
    """A run in each direction, with what find_matches finds in it."""
    pictures = []
    for direction in CLASSIC.steps:
        board = along(rules, direction, "a" * rules.line_length)
        found = board.engine().find_matches()
        title = f"{ADJECTIVES[direction]}:\n{'a line' if found else 'not a line'}"
        pictures.append(f"{title}\n{picture_of(board_panel(title, board.rows, found))}")
    return _in_rows(pictures)


def _rounds(rules: Rules) -> str:
    engine = chain(rules, 2).engine()
    pictures: list[str] = []
    while True:
        found = engine.find_matches()
        title = f"round {len(pictures) + 1}" if found else "the end"
        pictures.append(f"{title}\n{picture_of(board_panel(title, rows_in(engine), found))}")
        if not found:
            return _in_rows(pictures)
        engine.remove_and_drop(found)


def _in_rows(pictures: list[str], width: int = 80) -> str:
    """Side by side, as many as fit on a page."""
    rows: list[str] = []
    for picture in pictures:
        if rows and max(map(len, (joined := side_by_side(rows[-1], picture)).split("\n"))) <= width:
            rows[-1] = joined
        else:
            rows.append(picture)
    return "\n\n".join(rows)
