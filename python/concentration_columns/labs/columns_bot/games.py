"""Plays a student's bot. The games stay with the check, and the bot is sent only views."""

from dataclasses import dataclass

from concentration_columns.authoring.panels import board_panel
from concentration_columns.simulation.results import ColumnsResults
from concentration_columns.simulation.simulate import Bot, simulate_columns
from concentration_columns.simulation.views import ColumnsView, Move
from concentration_columns.student_code.bots import as_move, begin_game, choose_move
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import Failure, wrong

BOT = "my_bot"
GAMES = 40
# As in a tournament: with the usual six symbols, a bot that plans gains too little to be told.
SYMBOLS = 9
MAX_PIECES = 50

_ILLEGAL = "returns a move that is not legal"
_NO_MOVE = "returns no move"
_BAD_MOVES = (_ILLEGAL, _NO_MOVE)


def seed_of(student: Examinee) -> int:
    return student.seed % 2**32


def simulate(student: Examinee, bot: Bot, games: int | range = GAMES) -> ColumnsResults:
    return simulate_columns(
        bot, games, seed_of(student), MAX_PIECES, threads=1, symbols=SYMBOLS, progress=False
    )


def call(student: Examinee, bot: str, games: int | range = GAMES) -> str:
    """How a student plays the same games."""
    settings = f"games={games}, seed={seed_of(student)}, symbols={SYMBOLS}, max_pieces={MAX_PIECES}"
    return f"cc.simulate_columns({bot}, {settings})"


class Player:
    """Represents the student's bot in one game. Raises Failure in place of a bad move."""

    def __init__(self, student: Examinee, is_first: bool, code: str) -> None:
        """`code` is the lines that play this game again."""
        self._student, self._is_first, self._code = student, is_first, code
        self._has_begun = False
        self.points = 0

    def __call__(self, view: ColumnsView) -> Move:
        self.points = view.score
        try:
            if not self._has_begun:
                self._has_begun = True
                self._student.run(begin_game, BOT, view, self._is_first)
            return _legal(as_move(self._student.run(choose_move, view._position())), view)
        except Failure as failure:
            rows = [list(row) for row in view.board.grid]
            panels = [board_panel("view.board", rows), board_panel("view.piece", view.piece)]
            code = f"import concentration_columns as cc\n{self._code}"
            raise failure.on(panels, code) from None


def _legal(move: object, view: ColumnsView) -> Move:
    if move in view.moves:
        return view.moves[view.moves.index(move)]
    if move is None:
        raise wrong(f"{BOT} returned None here. It must always return one of view.moves.", _NO_MOVE)
    said = f"{BOT} returned {move!r}, which is not one of view.moves."
    if not (isinstance(move, tuple) and list(map(type, move)) == [int, int]):
        raise wrong(f"{said} A move is two whole numbers, such as {view.moves[0]}.", _NO_MOVE)
    column, columns = move[0], range(view.board.cols)
    why = "The rotation must be 0, 1 or 2."
    if column not in columns:
        why = f"The columns are 0 to {columns[-1]}."
    elif (column, 0) not in view.moves:
        why = f"Column {column} is full."
    raise wrong(f"{said} {why}", _ILLEGAL)


@dataclass
class Played:
    points: int = 0
    """Of all the games together."""
    unfinished: int = 0
    failure: Failure | None = None
    """What ended the first of the unfinished games."""


def played(student: Examinee) -> Played:
    """The games are played once, for all the checks."""
    return student.once("games", lambda: _play(student))


def _play(student: Examinee) -> Played:
    """A bad move or a crash ends only its game, so that it does not cost the levels too."""
    student.restart("games")
    result = Played()
    for number in range(GAMES):
        game = range(number, number + 1)
        player = Player(student, number == 0, call(student, student.name_of(BOT), game))
        try:
            result.points += simulate(student, player, game).scores[0]
        except Failure as failure:
            if failure.feedback.cause != "crash" and failure.feedback.mistake not in _BAD_MOVES:
                raise
            result.points += player.points
            result.unfinished += 1
            result.failure = result.failure or failure
    return result
