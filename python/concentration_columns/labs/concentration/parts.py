"""The parts of the Concentration lab and their checks. rubric.toml gives them their points."""

from concentration_columns.authoring.definition import LabDefinition, Part
from concentration_columns.labs.concentration import turning
from concentration_columns.labs.concentration.filling import FillBoardChecks
from concentration_columns.labs.concentration.printing import PrintBoardChecks

LAB = LabDefinition(
    "concentration",
    {
        "fill_board": Part("Board", FillBoardChecks("Board").checks),
        "look_at_tile": Part("Board", (turning.turns_the_tile, turning.counts_the_tile)),
        "check_match": Part(
            "Board", (turning.match_stays_up, turning.mismatch_turns_down, turning.keeps_the_count)
        ),
        "print_board": Part("Board", PrintBoardChecks("Board").checks),
        "fill_board_2d": Part("Board2D", FillBoardChecks("Board2D").checks, ("fill_board",)),
        "print_board_2d": Part("Board2D", PrintBoardChecks("Board2D").checks, ("print_board",)),
    },
    forbids=("Board", "ConcentrationGame"),
    name_marks={"Board2D": "2d"},
)
