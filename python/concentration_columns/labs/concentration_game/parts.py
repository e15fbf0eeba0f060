"""The parts of the Concentration game lab and their checks. rubric.toml gives them their points."""

from concentration_columns.authoring.definition import LabDefinition, Part
from concentration_columns.authoring.exercises import parts_in
from concentration_columns.labs.concentration_game import exercises
from concentration_columns.labs.concentration_game.playing import BAD_INPUT, PLAY

LAB = LabDefinition(
    "concentration-game",
    {
        **parts_in(exercises),
        "play": Part("play", PLAY, also_uses=("Tile",)),
        "bad_input": Part("play", BAD_INPUT, also_uses=("Tile",)),
    },
    forbids=("Tile", "FooList", "Board", "ConcentrationGame"),
)
