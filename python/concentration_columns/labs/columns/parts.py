"""The parts of the Columns lab and their checks. rubric.toml gives them their points."""

from typing import Any

from concentration_columns.authoring.definition import Check, LabDefinition, Part
from concentration_columns.labs.columns import (
    adding,
    basics,
    clearing,
    handout,
    independence,
    matching,
    wording,
)
from concentration_columns.labs.columns.main import demonstration


def _part(*checks: Check, **details: Any) -> Part:
    return Part("BlockManager", checks, **details)


LAB = LabDefinition(
    "columns",
    {
        "constructor": _part(
            basics.empty_board, basics.any_size, other_names=("__init__",), underlies_all=True
        ),
        "random_piece": _part(basics.own_symbols, basics.varied, basics.repeatable),
        "str": _part(basics.one_row, basics.whole_board, other_names=("__str__", "to_string")),
        "add_piece": _part(
            adding.on_the_floor,
            adding.on_a_pile,
            adding.just_fits,
            adding.full_column,
            adding.no_such_column,
        ),
        "find_matches": _part(
            matching.horizontal,
            matching.vertical,
            matching.diagonal_down,
            matching.diagonal_up,
            matching.long_lines,
            matching.crossing_lines,
            matching.only_lines,
            matching.random_boards,
        ),
        "remove_and_drop": _part(clearing.removal, clearing.gravity, clearing.several_gaps),
        "cascade": _part(clearing.one_round, clearing.chain_reaction, clearing.random_cascades),
        "independence": _part(independence.separate_boards, independence.separate_pieces),
        "no_printing": _part(independence.no_printing, watches_printing=True),
        "main": _part(
            demonstration.prints_boards,
            demonstration.prints_counts,
            demonstration.two_managers,
            demonstration.shows_horizontal,
            demonstration.shows_vertical,
            demonstration.shows_diagonal,
            demonstration.shows_chain,
            demonstration.returns_to_first,
            demonstration.same_every_run,
            function="main",
        ),
    },
    forbids=("BlockManager", "ColumnsView", "ColumnsGame"),
    titles=wording.titles,
    fill_in=handout.fill_in,
)
