# Write signatures by hand. tools/stub_docstrings.py fills in the docstrings.

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path
from types import FrameType
from typing import Any, ClassVar, SupportsIndex, TypeAlias, final, overload

from typing_extensions import Never, Self, disjoint_base

from concentration_columns.simulation.views import ColumnsView

__all__ = [
    "BlockManager",
    "Board",
    "ColumnFullError",
    "ColumnsGame",
    "ConcentrationGame",
    "FooList",
    "IllegalMoveError",
    "JavaRandom",
    "Line",
    "Outcome",
    "Piece",
    "Rules",
    "Tile",
    "_BaseColumnsView",
    "_BaseConcentrationView",
    "_ColumnsRun",
    "_ConcentrationRun",
    "_Confinement",
    "_LineCounter",
    "_Refused",
    "__version__",
    "_check_bot",
    "_choose_flip",
    "_choose_move",
    "_fix_fresh_seeds",
    "_record_cascade",
    "_record_check_match",
    "_record_fill_board",
    "_set_bans",
    "_whole_number",
]
__version__: str
_Cell: TypeAlias = tuple[SupportsIndex, SupportsIndex] | Sequence[SupportsIndex]
_Position: TypeAlias = SupportsIndex | _Cell
_Symbols: TypeAlias = SupportsIndex | Sequence[str]
_Seed: TypeAlias = SupportsIndex | None
_Event: TypeAlias = tuple[Any, ...]

class IllegalMoveError(ValueError):
    """The rules do not allow this move. Nothing was changed."""

class ColumnFullError(IllegalMoveError):
    """The piece does not fit in that column. Nothing was changed."""

@final
class Tile:
    """One tile of Concentration: an image that is face-up or face-down. A new tile is face-down.

    Two tiles are equal when their images are equal, face-up or face-down. A tile that you take
    from a Board is live: turning it turns it on the board.

    >>> tile = Tile("fox")
    >>> print(tile)
    ?
    >>> tile.turn_face_up()
    >>> print(tile)
    fox
    """

    def __new__(cls, image: str) -> Self: ...
    @property
    def image(self) -> str:
        """The tile's image, even if it is face-down. It cannot be changed."""

    def show_face(self) -> str:
        """Return the tile's image, even if it is face-down. This does not turn the tile."""

    def is_face_up(self) -> bool:
        """Return True if the image is showing."""

    def turn_face_up(self) -> None:
        """Turn the tile so that its image shows."""

    def turn_face_down(self) -> None:
        """Turn the tile so that its image is hidden. On a board, this unmatches its pair."""

    def equals(self, other: object) -> bool:
        """Return True if `other` is a tile with the same image. This is Java's way to write ==."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def toString(self) -> str:
        """Return str(self)."""
    showFace = show_face
    isFaceUp = is_face_up
    turnFaceUp = turn_face_up
    turnFaceDown = turn_face_down

@final
class FooList:
    """Distinct strings of one length: the images that a board may deal.

    `length` is the length of every string; without it, the first string sets it. The same `seed`
    makes remove_random_foo choose in the same order. len(), `in`, `for`, foos[i], slices and
    random.sample all work.

    >>> foos = FooList(["fox", "dog"])
    >>> foos.add_foo("cow")
    >>> len(foos), foos.get_foo_length(), "cow" in foos
    (3, 3, True)
    """

    def __new__(
        cls,
        foos: Iterable[str] | None = None,
        length: SupportsIndex | None = None,
        seed: _Seed = None,
    ) -> Self: ...
    def found(self, foo: str) -> bool:
        """Return True if the string `foo` is in the list."""

    def add_foo(self, foo: str) -> None:
        """Add the string `foo` at the end.

        Raises ValueError if it is already in the list or has the wrong length.
        """

    def remove_random_foo(self) -> str:
        """Take a random string out of the list and return it. The last string moves into its
        place.

        Raises IndexError if the list is empty.
        """

    def get_foo_length(self) -> int:
        """Return how many characters each string has. For how many strings there are, use len()."""

    @property
    def seed(self) -> int:
        """The seed of remove_random_foo: the one you gave, or a random one."""

    def __len__(self) -> int: ...
    def __contains__(self, item: object, /) -> bool: ...
    @overload
    def __getitem__(self, index: SupportsIndex, /) -> str: ...
    @overload
    def __getitem__(self, index: slice, /) -> list[str]: ...
    def __setitem__(self, index: Never, foo: Never, /) -> Never: ...
    def __delitem__(self, index: Never, /) -> Never: ...
    def __iter__(self) -> Iterator[str]: ...
    def __eq__(self, other: object, /) -> bool: ...
    __hash__: ClassVar[None]  # type: ignore[assignment]
    addFoo = add_foo
    removeRandomFoo = remove_random_foo
    getFooLength = get_foo_length

@disjoint_base
class Board:
    """A Concentration board, dealt and face-down.

    It has `rows` rows of `cols` tiles (as many as `rows` if you leave it out), which must make an
    even number. `images` is a FooList or a list of strings with at least one for each pair;
    without it, built-in words are used. The same `seed` always deals the same board.

    A position is a number, counting from 0 along the rows, or a (row, col) pair.

    >>> board = Board(2, seed=1)
    >>> board.look_at_tile(0), board.look_at_tile((1, 1))
    ('log', 'bed')
    >>> board.print_board()
       log     1
         2   bed
    >>> board.check_match(0, 3)
    False
    """

    def __init__(
        self,
        rows: SupportsIndex,
        images: Iterable[str] | None = None,
        cols: SupportsIndex | None = None,
        seed: _Seed = None,
    ) -> None: ...
    @classmethod
    def from_images(
        cls, images: Iterable[str], cols: SupportsIndex | None = None, seed: _Seed = None
    ) -> Self:
        """Make a face-down board with exactly this layout, given row after row.

        Every image must appear twice. Without `cols` the board is as square as it can be.
        `seed` is for any later fill_board().

        >>> Board.from_images(["fox", "dog", "dog", "fox"]).look_at_tile(3)
        'fox'
        """

    def fill_board(self) -> None:
        """Deal again: choose an image for each pair and lay the tiles out at random, face-down.

        Tiles that you took from the old deal no longer belong to the board.
        """

    def look_at_tile(self, position: _Position) -> str:
        """Turn the tile at `position` face-up and return its image.

        Raises IndexError if the position is off the board, and IllegalMoveError if the tile is
        already face-up.
        """

    def check_match(self, pos1: _Position, pos2: _Position) -> bool:
        """Compare two face-up tiles. If they match they stay up and the answer is True. If not,
        both are turned face-down and the answer is False.

        Raises IllegalMoveError if the positions are the same, or a tile is face-down or already
        matched.
        """

    def print_board(self) -> None:
        """Print the board: the image of each face-up tile, and the position of each face-down one."""

    def pick_tile(self, position: _Position) -> Tile:
        """Return the Tile at `position`, without turning it. board[position] does the same.

        The tile is live: turning it turns it on the board.
        """

    def is_matched(self, position: _Position) -> bool:
        """Return True if the tile at `position` is face-up and check_match has matched it."""

    def all_tiles_up(self) -> bool:
        """Return True if every tile is face-up, which ends the game."""

    @staticmethod
    def format(value: object, width: SupportsIndex) -> str:
        """Return `value` as text, with spaces in front to fill `width` columns.

        >>> Board.format("go", 5)
        '   go'
        """

    @property
    def size(self) -> int:
        """The number of tiles."""

    @property
    def rows(self) -> int:
        """The number of rows."""

    @property
    def cols(self) -> int:
        """The number of columns."""

    @property
    def row_length(self) -> int:
        """The number of tiles in a row: the lab's name for cols."""

    @property
    def number_of_tiles_face_up(self) -> int:
        """How many tiles are face-up, matched or not."""

    @property
    def seed(self) -> int:
        """The seed of the deals: the one you gave, or a random one."""

    @property
    def possible_tile_values(self) -> FooList:
        """Every image that a deal may choose from, as a FooList that cannot be changed."""

    @property
    def game_board(self) -> tuple[Tile, ...]:
        """The live tiles as one flat tuple, row after row."""

    @property
    def grid(self) -> tuple[tuple[Tile, ...], ...]:
        """The live tiles as a tuple of rows, so grid[row][col] is a Tile."""

    def __getitem__(self, position: _Position, /) -> Tile: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Tile]: ...
    def __eq__(self, other: object, /) -> bool: ...
    __hash__: ClassVar[None]  # type: ignore[assignment]

    def toString(self) -> str:
        """Return str(self)."""

    @classmethod
    def fromImages(
        cls, images: Iterable[str], cols: SupportsIndex | None = None, seed: _Seed = None
    ) -> Self:
        """Make a face-down board with exactly this layout, given row after row.

        Every image must appear twice. Without `cols` the board is as square as it can be.
        `seed` is for any later fill_board().

        >>> Board.from_images(["fox", "dog", "dog", "fox"]).look_at_tile(3)
        'fox'
        """
    fillBoard = fill_board
    lookAtTile = look_at_tile
    checkMatch = check_match
    printBoard = print_board
    pickTile = pick_tile
    isMatched = is_matched
    allTilesUp = all_tiles_up
    rowLength = row_length
    numberOfTilesFaceUp = number_of_tiles_face_up
    possibleTileValues = possible_tile_values
    gameBoard = game_board

@final
class JavaRandom:
    """A generator that gives the same numbers as Java's `new Random(seed)`.

    Pass one to BlockManager as `rng=` to get the pieces of a Java program. Managers that are
    given the same one share its numbers.

    >>> generator = JavaRandom(1)
    >>> [generator.next_int(10) for _ in range(5)]
    [5, 8, 7, 3, 4]
    """

    def __new__(cls, seed: _Seed = None) -> Self: ...
    def next_int(self, bound: SupportsIndex | None = None) -> int:
        """Return a random number from 0 to bound - 1, or with no bound any 32-bit number."""

    @property
    def seed(self) -> int:
        """The seed that it started from: the one you gave, or a random one."""

    def __eq__(self, other: object, /) -> bool: ...
    __hash__: ClassVar[None]  # type: ignore[assignment]
    nextInt = next_int

@final
class Rules:
    """A version of Columns. Rules() is the classic game. It cannot be changed.

    `line_length` (2 to 8) is the fewest equal blocks that make a line, and `piece_length` (1 to 6)
    is the number of blocks in a piece. `directions` lists the ways that a line may run:
    "horizontal", "vertical", "diagonal_down" (↘) and "diagonal_up" (↗).

    Pass it as `rules=` to BlockManager, from_text, ColumnsGame, Piece or simulate_columns.

    >>> rules = Rules(line_length=4, directions=["horizontal", "vertical"])
    >>> print(rules)
    pieces of three, and lines of four or more: across or down
    >>> BlockManager.from_text("aaa. bbbb", rules=rules).cascade()
    [4]
    """

    def __new__(
        cls,
        line_length: SupportsIndex = 3,
        piece_length: SupportsIndex = 3,
        directions: Iterable[str] | None = None,
    ) -> Self: ...
    @property
    def line_length(self) -> int:
        """The fewest equal blocks that make a line."""

    @property
    def piece_length(self) -> int:
        """The number of blocks in a piece."""

    @property
    def directions(self) -> tuple[str, ...]:
        """Those of "horizontal", "vertical", "diagonal_down" and "diagonal_up" that count."""

    @property
    def steps(self) -> dict[str, tuple[int, int]]:
        """For each direction that counts, as Line.direction spells it, how (row, col) changes from
        one block of a line to the next.
        """

    @property
    def _rows_above(self) -> int:
        """How many blocks of a piece may land above a game's top row."""

    @property
    def _words(self) -> dict[str, str]:
        """The "line", the "piece" and the "directions" in words, for str.format."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Piece:
    """A falling piece of Columns: three symbols, written from top to bottom. It cannot be changed.

    For a piece of another length, give the `rules` that allow it.

    >>> piece = Piece("abc")
    >>> piece[0], str(piece.rotated())
    ('a', 'cab')
    """

    def __new__(cls, symbols: Iterable[str], *, rules: Rules | None = None) -> Self: ...
    def rotated(self, times: SupportsIndex = 1) -> Piece:
        """Return a new piece with the bottom symbol moved to the top, as many `times` as you ask."""

    def __len__(self) -> int: ...
    def __getitem__(self, index: SupportsIndex | slice, /) -> str: ...
    def __iter__(self) -> Iterator[str]: ...
    def __reversed__(self) -> Iterator[str]: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def toString(self) -> str:
        """Return str(self)."""

@final
class Line:
    """A whole line of equal blocks, as BlockManager.find_lines() reports them.

    >>> BlockManager.from_text("aaaa").find_lines()
    [<Line of 4 'a', horizontal, from (0, 0) to (0, 3)>]
    """

    @property
    def symbol(self) -> str:
        """The symbol of its blocks."""

    @property
    def direction(self) -> str:
        """ "horizontal", "vertical", "diagonal ↘" or "diagonal ↗"."""

    @property
    def cells(self) -> tuple[tuple[int, int], ...]:
        """Its (row, col) cells from left to right, or from top to bottom if it is vertical."""

    def __len__(self) -> int: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@disjoint_base
class BlockManager:
    """An empty Columns board of `rows` by `cols`, with a supply of random pieces.

    `symbols` is how many kinds of block there are (3 means "abc"), or a string of them. The same
    `seed` always gives the same pieces. To get them from a JavaRandom instead, pass it as `rng`.
    For another version of the game, such as lines of four, pass a Rules as `rules`.

    A cell is (row, col), with row 0 at the top. manager[row, col] is its symbol, or "." if it is
    empty. Two managers are equal when their boards look the same.

    >>> manager = BlockManager(3, 3, symbols=3)
    >>> manager.drop("abc", 0), manager.drop("bac", 1), manager.drop("abc", 2)
    ([], [], [3])
    >>> manager
    BlockManager.from_text('...\\naba\\nbab', symbols='abc')
    """

    def __init__(
        self,
        rows: SupportsIndex,
        cols: SupportsIndex,
        symbols: _Symbols = "abcdef",
        seed: _Seed = None,
        *,
        rng: JavaRandom | None = None,
        rules: Rules | None = None,
    ) -> None: ...
    @classmethod
    def from_text(
        cls,
        text: str,
        symbols: _Symbols | None = None,
        seed: _Seed = None,
        *,
        rng: JavaRandom | None = None,
        rules: Rules | None = None,
    ) -> Self:
        """Make the board that `text` shows: rows from top to bottom, with "." for an empty cell.

        Put each row on a line, or separate the rows with spaces. Indentation and spaces between
        the cells are fine. Floating blocks stay where they are until gravity is applied.
        Without `symbols`, a board of lowercase letters gets "abcdef" and any other letters that
        it needs; any other board gets just the symbols that it shows.

        >>> BlockManager.from_text("... ab.").height(1)
        1
        """

    def random_piece(self) -> Piece:
        """Return a Piece of random symbols. The board does not change."""

    def add_piece(self, piece: Iterable[str], column: SupportsIndex) -> None:
        """Land `piece` (a Piece or its symbols, top to bottom) on the highest block of `column`.

        No line is removed yet: call cascade(), or use drop() to do both. Raises IndexError if
        there is no such column, and ColumnFullError if the piece does not fit.
        """

    def find_matches(self) -> set[tuple[int, int]]:
        """Return the set of (row, col) cells that are in a line. The board does not change.

        Unless `rules` says otherwise, a line is three or more equal blocks: across, down, or
        along either diagonal.
        """

    def find_lines(self) -> list[Line]:
        """Return a list with a Line for each line, at its full length."""

    def remove_blocks(self, cells: Iterable[_Cell]) -> None:
        """Empty the given (row, col) `cells`. The blocks above them stay where they are.

        Raises IndexError, and removes nothing, if any cell is off the board.
        """

    def apply_gravity(self) -> None:
        """Let every block on the board fall as far as it can."""

    def remove_and_drop(self, cells: Iterable[_Cell]) -> None:
        """Empty the given (row, col) `cells`, then let every block fall as far as it can.

        Raises IndexError, and changes nothing, if any cell is off the board.
        """

    def cascade(self) -> list[int]:
        """Remove all lines and let the blocks fall, again and again until no line is left.

        Return how many blocks each round removed, such as [3, 3], or [] if there was no line.
        Ctrl-C stops it between two rounds, and calling it again continues from there.
        """

    def drop(self, piece: Iterable[str], column: SupportsIndex) -> list[int]:
        """Play a whole move: add_piece(piece, column), then cascade(). Return what cascade
        returns.
        """

    def height(self, column: SupportsIndex) -> int:
        """Return how high `column` is filled: 0 if it is empty, `rows` if a block is in its top
        row.
        """

    @property
    def rows(self) -> int:
        """The number of rows."""

    @property
    def cols(self) -> int:
        """The number of columns."""

    @property
    def rules(self) -> Rules:
        """The Rules that this board follows."""

    @property
    def symbols(self) -> str:
        """The symbols that blocks may have, as one string."""

    @property
    def seed(self) -> int | None:
        """The seed of the pieces: the one you gave, or a random one. None if you gave
        `rng`.
        """

    @property
    def grid(self) -> tuple[tuple[str, ...], ...]:
        """A copy of the board as a tuple of rows. To read one cell, manager[row, col] is quicker."""

    def __getitem__(self, cell: _Cell, /) -> str: ...
    def __setitem__(self, cell: Never, symbol: Never, /) -> Never: ...
    def __delitem__(self, cell: Never, /) -> Never: ...
    def __eq__(self, other: object, /) -> bool: ...
    __hash__: ClassVar[None]  # type: ignore[assignment]

    def __copy__(self) -> Self: ...
    def toString(self) -> str:
        """Return str(self)."""

    @classmethod
    def fromText(
        cls,
        text: str,
        symbols: _Symbols | None = None,
        seed: _Seed = None,
        *,
        rng: JavaRandom | None = None,
        rules: Rules | None = None,
    ) -> Self:
        """Make the board that `text` shows: rows from top to bottom, with "." for an empty cell.

        Put each row on a line, or separate the rows with spaces. Indentation and spaces between
        the cells are fine. Floating blocks stay where they are until gravity is applied.
        Without `symbols`, a board of lowercase letters gets "abcdef" and any other letters that
        it needs; any other board gets just the symbols that it shows.

        >>> BlockManager.from_text("... ab.").height(1)
        1
        """
    randomPiece = random_piece
    addPiece = add_piece
    findMatches = find_matches
    findLines = find_lines
    removeBlocks = remove_blocks
    applyGravity = apply_gravity
    removeAndDrop = remove_and_drop

class _Refused(PermissionError):
    """The sandbox does not allow this. `attempt` completes "The code tried to ..."."""

    attempt: str

@final
class _Confinement:
    """The files that this process is to keep, and the ways of holding it to them. None can be undone."""

    def __new__(
        cls, readable: Sequence[Path], private: Sequence[Path], writable: Sequence[Path]
    ) -> Self: ...
    def rules(self) -> list[tuple[Path, bool, bool]]:
        """Each real path, and whether it may be read and written. The last to cover a file counts."""

    def audit(self, report: Callable[[str], None]) -> None:
        """Has Python refuse. `report` hears of each attempt that the instructor should know of."""

    def landlock(self) -> None:
        """Has Linux refuse other files. Raises OSError where it cannot."""

    def seccomp(self) -> None:
        """Has Linux refuse the network and other processes. Raises OSError where it cannot."""

def _set_bans(
    names: Sequence[str], on_use: Callable[[str], object] | None = None, *, lock: bool = False
) -> None:
    """Switch off just these classes, by their names, or "simulations".

    An attempt to use one calls `on_use` with its name, and fails. After a call with `lock`, later
    calls change nothing for as long as the process lives.
    """

def _fix_fresh_seeds(seed: _Seed, /) -> None:
    """Make the seeds of unseeded objects follow from `seed`, so that grading repeats. None undoes it."""

def _record_fill_board(board: Board) -> Iterator[_Event]:
    """The events of the deal that `board` holds.

    For each pair, ("drew", image, images left) and ("laid", image, position, next position). Then
    ("swapped", last, chosen) for each move of the shuffle.
    """

def _record_check_match(board: Board, pos1: _Position, pos2: _Position) -> Iterator[_Event]:
    """The events of looking at two tiles and checking them, on a copy of `board`.

    ("looked", position, image, tiles face-up) for each tile that was down, then ("compared", pos1,
    pos2, same), then ("kept" or "turned_down", pos1, pos2, tiles face-up).
    """

def _record_cascade(
    manager: BlockManager, piece: Iterable[str] | None = None, column: SupportsIndex | None = None
) -> Iterator[_Event]:
    """The events of a drop, or with no piece of a cascade, on a copy of `manager`.

    ("landed", piece, top cell) if there is a piece. Then for each round ("lines", [Line]),
    ("removed", [cell]) and ("fell", [(from cell, to cell)]), lower blocks first in each column.
    """

_Move: TypeAlias = SupportsIndex | tuple[SupportsIndex, SupportsIndex]

@final
class ConcentrationGame:
    """A whole game of Concentration, played on a copy of `board`.

    `players` is how many there are, or a list of their names. A turn is two flips; a match scores
    a point and gives another turn. In a notebook, a game on a cell's last line can be played.

    >>> game = ConcentrationGame(Board.from_images(["fox", "dog", "dog", "fox"]), players=2)
    >>> game.flip(0), game.flip(3)
    ('fox', 'fox')
    >>> game.scores, game.current_player
    ([1, 0], 0)
    """

    def __new__(cls, board: Board, players: SupportsIndex | Iterable[str] = 1) -> Self: ...
    def flip(self, position: _Position) -> str:
        """Turn over the tile at `position` and return its image.

        The second flip of a turn also checks the match, and turns both face-down if they
        differ. Raises IllegalMoveError if the tile is face-up or the game is over.
        To show both tiles of a miss, call print_board() after each flip.
        """

    def _snapshot(self) -> Self:
        """A copy, on which to show the flips that come after now."""

    @property
    def _flipped_in_view(self) -> dict[int, str]:
        """The same for a view: every flip since the current player began their previous turn."""

    def undo(self) -> None:
        """Undo the last flip."""

    def _become(self, other: Self) -> None:
        """Become a copy of `other`, so that New game reaches every variable that holds this game."""

    def restarted(self) -> Self:
        """Return a new game with the same deal and players, before its first flip."""

    def to_json(self) -> str:
        """Return the game as JSON text, which from_json reads."""

    @classmethod
    def from_json(cls, text: str) -> Self:
        """Return the game that to_json wrote. Raises ValueError if the text is damaged or edited."""

    def save(self, path: str | PathLike[str]) -> None:
        """Write the game to the file at `path`, replacing any file that is there."""

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """Return the game saved at `path`. Raises ValueError if the file is damaged or edited."""

    @property
    def board(self) -> Board:
        """A copy of the board as it is now."""

    def print_board(self) -> None:
        """Print the board as the players see it. Call it after each flip, and a miss shows both
        tiles.
        """

    @property
    def shown_board(self) -> Board:
        """A copy of the board as the players see it: both tiles of a miss are up until the next
        flip.
        """

    @property
    def face_down(self) -> list[int]:
        """The positions that may be flipped."""

    @property
    def flipped(self) -> dict[int, str]:
        """{position: image} for the tiles flipped in this turn and the last, the latest at the
        end.
        """

    @property
    def first_flip(self) -> int | None:
        """The position of this turn's first flip, or None at the start of a turn."""

    @property
    def history(self) -> list[int]:
        """Each position flipped so far. Flipping them in a restarted game plays it again."""

    @property
    def turns(self) -> int:
        """How many turns have been completed, by all players together."""

    @property
    def players(self) -> list[str]:
        """The players' names."""

    @property
    def current_player(self) -> int:
        """Whose turn it is, as an index into `players` and `scores`."""

    @property
    def scores(self) -> list[int]:
        """How many pairs each player has found."""

    @property
    def winners(self) -> list[int]:
        """The index of each player with the most pairs, or [] until the game is over."""

    @property
    def game_over(self) -> bool:
        """True once every pair has been found."""

    def __eq__(self, other: object, /) -> bool: ...
    __hash__: ClassVar[None]  # type: ignore[assignment]

@final
class Outcome:
    """The result of one move in a game of Columns, played or previewed.

    remove_blocks and push_rows give one too, for the cascade that follows them. It has no piece.

    To animate it, go through `boards` and `cleared` together. A cell above the top has a row
    below 0, and is on none of the boards.

    >>> outcome = ColumnsGame(board="... ... bb.", symbols="b").place(2)
    >>> for board, cells in zip(outcome.boards, outcome.cleared):
    ...     print(board.grid[2], len(cells))
    ('b', 'b', 'b') 5
    """

    @property
    def points(self) -> int:
        """The points that the move earns."""

    @property
    def rounds(self) -> list[int]:
        """The number of blocks removed in each round of the cascade, or [] if there was no line."""

    @property
    def game_over(self) -> bool:
        """True if the move ends the game."""

    @property
    def board(self) -> BlockManager:
        """A copy of the board after the cascade."""

    @property
    def piece(self) -> Piece | None:
        """The piece as it landed, after its rotation. None after remove_blocks or push_rows."""

    @property
    def _tall_board(self) -> BlockManager:
        """The first of `boards`, with all its rows above the top."""

    @property
    def boards(self) -> list[BlockManager]:
        """The board when the piece has landed, and then after each round. The last is `board`."""

    @property
    def cleared(self) -> list[set[tuple[int, int]]]:
        """For each round, the set of (row, col) cells that it removed. cleared[i] is on boards[i]."""

    @property
    def falls(self) -> list[dict[tuple[int, int], tuple[int, int]]]:
        """For each round, {from cell: to cell} for the blocks that then fell, the lower ones first."""

    @property
    def piece_cells(self) -> dict[tuple[int, int], str]:
        """{(row, col): symbol} for the piece where it landed."""

    @property
    def column(self) -> int | None:
        """The column that it landed in. None after remove_blocks or push_rows."""

    def __eq__(self, other: object, /) -> bool: ...
    __hash__: ClassVar[None]  # type: ignore[assignment]

@final
class ColumnsGame:
    """A whole game of Columns. The same `seed` always gives the same pieces.

    Move the falling piece with left, right, cycle, soft_drop and hard_drop, and call tick to let
    time pass. Or make a whole move at once with place. Each raises IllegalMoveError once the game
    is over. In a notebook, a game on a cell's last line can be played.

    For another version of the game, such as lines of four, pass a Rules as `rules`. To start
    with blocks in place, pass a BlockManager or its text as `board`. A higher `level` is faster.

    To change a running game, set `piece` or `next_piece`, or call remove_blocks, push_rows or
    add_points. Changes are saved with the game, and step_game shows them.

    >>> game = ColumnsGame(seed=1)
    >>> game.place(0, rotation=1).game_over
    False
    >>> game.board.height(0), game.history
    (3, [(0, 1)])
    """

    def __new__(
        cls,
        rows: SupportsIndex = 13,
        cols: SupportsIndex = 6,
        symbols: _Symbols = 6,
        seed: _Seed = None,
        *,
        rules: Rules | None = None,
        board: BlockManager | str | None = None,
        level: SupportsIndex = 1,
    ) -> Self: ...
    def left(self) -> bool:
        """Move the piece one column left. Return False, and leave it, if something is in the way."""

    def right(self) -> bool:
        """Move the piece one column right. Return False, and leave it, if something is in the way."""

    def cycle(self) -> None:
        """Move the piece's bottom symbol to its top."""

    def tick(self) -> Outcome | None:
        """Let time pass: the piece falls one row. If it cannot, it lands, and you get the Outcome."""

    def soft_drop(self) -> Outcome | None:
        """Push the piece down one row without waiting. This does just what a tick does."""

    def hard_drop(self) -> Outcome:
        """Land the piece at once in the column that it is in, and return the Outcome."""

    def place(self, column: _Move, rotation: SupportsIndex = 0) -> Outcome:
        """Cycle the piece `rotation` times (0, 1 or 2 for a piece of three), land it in `column`,
        and return the Outcome.

        One of `moves` works as the only argument too. Raises ColumnFullError if the column is
        full.
        """

    def preview(self, column: _Move, rotation: SupportsIndex = 0) -> Outcome:
        """Return the Outcome that place would give, and leave the game as it is."""

    def remove_blocks(self, cells: Iterable[_Cell]) -> Outcome:
        """Empty the given (row, col) `cells`, let the blocks fall, and return the cascade's Outcome.

        These blocks earn nothing, but lines that follow score as usual. Raises IndexError, and
        removes nothing, if any cell is off the board.
        """

    def push_rows(self, rows: str) -> Outcome:
        """Push `rows` of board text in under the blocks, and return the cascade's Outcome.

        Any symbol is allowed, and blocks fall into a "." gap. The game is over if a block is still
        above the top after the cascade.

        >>> game = ColumnsGame(board="... a..")
        >>> print(game.push_rows("xy.").board)
        a..
        xy.
        """

    def add_points(self, points: SupportsIndex) -> None:
        """Add `points` to the score. A negative number takes some away, but not below 0."""

    @property
    def _changes(self) -> list[tuple[int, str, Any]]:
        """For each change so far: how many pieces had landed, its name in this class, and its value."""

    def _snapshot(self) -> Self:
        """A copy with its piece back at the top, on which to show what happens after now."""

    def undo(self) -> None:
        """Undo the last piece that landed, with the changes made since. It appears at the top
        again.
        """

    def _become(self, other: Self) -> None:
        """Become a copy of `other`, so that New game reaches every variable that holds this game."""

    def restarted(self) -> Self:
        """Return a new game with the same pieces, before its first move or change."""

    def to_json(self) -> str:
        """Return the game as JSON text, which from_json reads."""

    @classmethod
    def from_json(cls, text: str) -> Self:
        """Return the game that to_json wrote. Raises ValueError if the text is damaged or edited."""

    def save(self, path: str | PathLike[str]) -> None:
        """Write the game to the file at `path`, replacing any file that is there."""

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """Return the game saved at `path`. Raises ValueError if the file is damaged or edited."""

    @property
    def moves(self) -> list[tuple[int, int]]:
        """Every legal (column, rotation), or [] once the game is over."""

    @property
    def history(self) -> list[tuple[int, int]]:
        """Each (column, rotation) so far. Placing them in a restarted game plays it again, without
        any changes.
        """

    @property
    def board(self) -> BlockManager:
        """A copy of the board, without the falling piece."""

    def print_board(self) -> None:
        """Print the board with the falling piece on it, in [brackets]."""

    @property
    def piece_cells(self) -> dict[tuple[int, int], str]:
        """{(row, col): symbol} for the falling piece, or {} once the game is over. A block above
        the top has a row below 0.
        """

    @property
    def _sticks_out(self) -> bool:
        """True if a block is left above the top row, which is one of the two ways for a game to end."""

    @property
    def _tall_board(self) -> BlockManager:
        """A copy of the board with the rows above its top, where a landing piece may stick
        out.
        """

    @property
    def piece(self) -> Piece | None:
        """The falling piece as it is turned now, or None once the game is over. You can set it, with
        any symbols.
        """

    @piece.setter
    def piece(self, piece: Iterable[str]) -> None:
        """The falling piece as it is turned now, or None once the game is over. You can set it, with
        any symbols.
        """

    @property
    def next_piece(self) -> Piece | None:
        """The piece that comes after this one, or None once the game is over. You can set it too."""

    @next_piece.setter
    def next_piece(self, piece: Iterable[str]) -> None:
        """The piece that comes after this one, or None once the game is over. You can set it too."""

    @property
    def position(self) -> tuple[int, int] | None:
        """The (row, col) of the falling piece's bottom block, or None once the game is over."""

    @property
    def game_over(self) -> bool:
        """True once the game has ended."""

    @property
    def score(self) -> int:
        """The points so far."""

    @property
    def level(self) -> int:
        """The level, which rises as blocks are cleared."""

    @property
    def blocks_cleared(self) -> int:
        """How many blocks have been removed."""

    @property
    def pieces(self) -> int:
        """How many pieces have landed."""

    @property
    def tick_seconds(self) -> float:
        """How long a real-time game waits between ticks at this level."""

    @property
    def rows(self) -> int:
        """The number of rows."""

    @property
    def cols(self) -> int:
        """The number of columns."""

    @property
    def rules(self) -> Rules:
        """The Rules that this game follows."""

    @property
    def symbols(self) -> str:
        """The symbols of the pieces that the game deals, as one string."""

    @property
    def seed(self) -> int:
        """The seed of the pieces: the one you gave, or a random one."""

    def __eq__(self, other: object, /) -> bool: ...
    __hash__: ClassVar[None]  # type: ignore[assignment]

@final
class _ConcentrationRun:
    """The numbered deals of a Concentration simulation."""

    def __new__(cls, pairs: SupportsIndex, seed: _Seed) -> Self: ...
    @property
    def seed(self) -> int:
        """The seed: the one given, or a random one."""

    def game(self, game: int) -> ConcentrationGame:
        """Game number `game`, before its first flip."""

    def play(
        self,
        bot: str,
        memory: int | None,
        first: int,
        games: int,
        threads: int,
        progress: Callable[[int], None],
    ) -> tuple[bytes]:
        """The turns of each game from number `first` on, as 64-bit numbers."""

    def play_own(
        self, bot: object, first: int, games: int, progress: Callable[[int], None]
    ) -> tuple[tuple[bytes], list[array[int]]]:
        """The same for a student's bot, and then each game's flips."""

    def replay(self, bot: str, memory: int | None, game: int) -> ConcentrationGame:
        """Game number `game` as a built-in bot plays it."""

@final
class _ColumnsRun:
    """The numbered games of a Columns simulation."""

    def __new__(
        cls,
        rows: SupportsIndex,
        cols: SupportsIndex,
        symbols: _Symbols,
        max_pieces: SupportsIndex,
        seed: _Seed,
        rules: Rules | None = None,
    ) -> Self: ...
    @property
    def seed(self) -> int:
        """The seed: the one given, or a random one."""

    def game(self, game: int) -> ColumnsGame:
        """Game number `game`, before its first move."""

    def play(
        self, bot: str, first: int, games: int, threads: int, progress: Callable[[int], None]
    ) -> list[bytes]:
        """The scores (64 bits), pieces (32 bits) and whether capped (8 bits) from game `first` on."""

    def play_own(
        self, bot: object, first: int, games: int, progress: Callable[[int], None]
    ) -> tuple[list[bytes], list[array[int]]]:
        """The same for a student's bot, and then each game's columns and rotations."""

    def replay(self, bot: str, game: int) -> ColumnsGame:
        """Game number `game` as a built-in bot plays it."""

@disjoint_base
class _BaseConcentrationView:
    """The fields of a ConcentrationView."""

    face_down: Any
    flipped: Any
    first_flip: Any
    turns: Any
    rng: Any

    def __new__(cls, *_args: Any, **_kwargs: Any) -> Self: ...

@disjoint_base
class _BaseColumnsView:
    """The fields of a ColumnsView, and its previews."""

    board: Any
    piece: Any
    next_piece: Any
    moves: Any
    score: Any
    rng: Any
    _untouched: Any

    def __new__(cls, *_args: Any, **_kwargs: Any) -> Self: ...
    def preview(self, move: _Move, rotation: SupportsIndex | None = None) -> Outcome:
        """What a move would do: see its .points, .rounds, .board and .game_over."""

    def after(self, move: _Move, rotation: SupportsIndex | None = None) -> ColumnsView:
        """The view for the next piece if this move is made. It has no moves if the game ends."""

    def _position(self) -> tuple[Any, ...]:
        """What differs between the views of one game, as plain data."""

    def _at(self, position: tuple[Any, ...]) -> ColumnsView:
        """A new view of the same game, at what another's `_position` gave."""

@final
class _LineCounter:
    """Counts lines, and calls `attend(frame, event)` only for the events that need it.

    Those are a line past the allowance, any line once it is due, the watched frame's return, and
    a call that `tracers` does not settle. That holds each `f_trace` by the id of the frame's globals,
    or else of its code. Reading the code is slow in the sandbox, because it is an audit event.
    """

    def __new__(cls, attend: Callable[[FrameType, str], Any], tracers: dict[int, Any]) -> Self: ...
    @property
    def left(self) -> int:
        """How many more lines may run. It is below 0 once one too many has begun."""

    def allow(self, lines: int) -> None:
        """Starts the count again."""

    def wake_in(self, seconds: float) -> None:
        """Makes it due after so long. Until this is called, it never is."""

    def watch(self, frame: FrameType | None) -> None:
        """Watches for this frame's return, in place of any other's."""

    def on_call(self, frame: FrameType, event: str, _arg: object, /) -> Any:
        """The function for `sys.settrace`. While no frame is watched, it settles only untraced code."""

    def on_line(self, frame: FrameType, event: str, _arg: object, /) -> None:
        """A frame's `f_trace`. Since it returns None, it stays that."""

def _check_bot(game: str, name: str, memory: SupportsIndex | None = None) -> None:
    """Refuses the name of a bot of this game, or its `memory`, as a simulation would."""

def _choose_move(
    name: str, board: BlockManager, piece: Piece, next_piece: Piece | None, seed: int
) -> tuple[int, int]:
    """The (column, rotation) that a built-in bot chooses."""

def _choose_flip(
    name: str,
    memory: int | None,
    remembered: Sequence[tuple[int, str]],
    face_down: Sequence[int],
    flipped: Sequence[tuple[int, str]],
    first_flip: int | None,
    seed: int,
) -> tuple[int, list[tuple[int, str]]]:
    """The position that a built-in bot flips, and what it then remembers."""

def _whole_number(name: str, value: object, least: int, most: int) -> int:
    """`value` as an int from `least` to `most`, refused in the engine's usual words otherwise."""
