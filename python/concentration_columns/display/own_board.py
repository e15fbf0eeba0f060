"""A student's look_at_tile and check_match, beside the engine's."""

from concentration_columns._engine import Board, Tile
from concentration_columns.display import check_match_story as story
from concentration_columns.display.frame import Frame
from concentration_columns.display.own_code import Difference, OwnCode
from concentration_columns.display.reading import attribute, show
from concentration_columns.display.step import Step
from concentration_columns.display.words import described

METHODS = ("look_at_tile", "check_match")


def engine_twin(board: object) -> Board:
    """An engine Board with the same tiles lying the same way."""
    items = attribute(board, "game_board")
    if isinstance(board, type) or items is None:
        raise TypeError(
            "step_check_match needs a board: cc.Board(4), or an object of your own class that "
            f"has a game_board, not {described(board)}"
        )
    cols = show(board).cols
    tiles = [tile for item in items for tile in (item if isinstance(item, list) else [item])]
    for position, tile in enumerate(tiles):
        if not isinstance(tile, Tile):
            raise ValueError(
                f"position {position} of your game_board holds {described(tile)}, not a Tile: "
                "the board must be filled before a turn can be played"
            )
    try:
        twin = Board.from_images([tile.image for tile in tiles], cols=cols)
    except ValueError as error:
        raise ValueError(f"no turn can be played on your game_board: {error}") from None
    for position, tile in enumerate(tiles):
        if tile.is_face_up():
            twin[position].turn_face_up()
    return twin


class OwnBoard(OwnCode):
    def follow(self, frame: Frame, step: Step) -> Frame:
        variables = step.variables
        when = "Before the turn"
        if frame.line == story.LOOK:
            self.call("look_at_tile", variables["p"])
            self.expect_board(step, "look_at_tile")
            when = "After your look_at_tile"
        elif frame.line in (story.KEEP, story.TURN_DOWN):
            self.call("check_match", variables["pos1"], variables["pos2"])
            self.expect_board(step, "check_match")
            when = "After your check_match"
            frame = frame._replace(caption=f"{frame.caption[:-1]}, and your code agrees.")
        yours, expected = (
            attribute(self.subject, story.FACE_UP_COUNT),
            variables[story.FACE_UP_COUNT],
        )
        if yours != expected:
            raise Difference(
                f"{when}, your {story.FACE_UP_COUNT} is {described(yours)}, "
                f"but it should be {expected}.",
                frame.marks,
            )
        return frame
