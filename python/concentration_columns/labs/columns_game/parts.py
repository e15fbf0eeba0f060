"""The parts of the columns-game lab. rubric.toml gives them their points."""

from concentration_columns.authoring.definition import LabDefinition
from concentration_columns.authoring.exercises import parts_in
from concentration_columns.labs.columns_game import exercises

LAB = LabDefinition("columns-game", parts_in(exercises), forbids=("ColumnsGame", "ColumnsView"))
