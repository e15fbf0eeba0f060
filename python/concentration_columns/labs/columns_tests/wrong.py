"""The wrong managers. Each changes the engine's answer in the way that a student's mistake does.

A docstring names the kind of position in which the mistake shows. Students are told only that.
"""

from concentration_columns.labs.columns_tests.right import Board, Cells, Refused, Right


class NotSquare(Right):
    """a new board that is not square"""

    def new(self, rows: int, cols: int, symbols: str, seed: str | None) -> list[str]:
        return super().new(cols, rows, symbols, seed)


class DifferentRows(Right):
    """the text of a board whose top and bottom differ"""

    def text(self, board: Board) -> str:
        return super().text(Board.of(board.rows[::-1]))


class OwnSymbols(Right):
    """pieces from a manager that has its own symbols"""

    def random_piece(self, number: int) -> str:
        self.supplies[number] = "abcdef", self.supplies[number][1]
        return super().random_piece(number)


class UnusualSeed(Right):
    """pieces from a seed that is easy to mistake for no seed"""

    def new(self, rows: int, cols: int, symbols: str, seed: str | None) -> list[str]:
        return super().new(rows, cols, symbols, None if seed == "0" else seed)


class TwoManagers(Right):
    """pieces from two managers that are in use at the same time"""

    def random_piece(self, number: int) -> str:
        self.supplies[number] = self.supplies[number][0], self.supplies[-1][1]
        return super().random_piece(number)


class MixedPiece(Right):
    """a piece whose top and bottom differ"""

    def add_piece(self, board: Board, piece: str, column: int) -> object:
        return super().add_piece(board, piece[::-1], column)


class JustFits(Right):
    """a column with just enough room"""

    def add_piece(self, board: Board, piece: str, column: int) -> object:
        before = board.rows
        returned = super().add_piece(board, piece, column)
        if board.engine.height(column) == board.engine.rows:
            board.become(before)
            raise Refused(self.style.full_column, "the column is full")
        return returned


class NearlyFull(Right):
    """a column with some room, but too little"""

    def add_piece(self, board: Board, piece: str, column: int) -> object:
        try:
            return super().add_piece(board, piece, column)
        except Refused:
            if 0 <= column < board.engine.cols:
                taller = Board.of(["." * board.engine.cols] * 3 + board.rows, piece)
                taller.engine.add_piece(piece, column)
                board.become(taller.rows[3:])
            raise


class LeftOfTheBoard(Right):
    """a column to the left of the board"""

    def add_piece(self, board: Board, piece: str, column: int) -> object:
        cols = board.engine.cols
        return super().add_piece(board, piece, column + cols if -cols <= column < 0 else column)


class PieceMakesALine(Right):
    """a piece that makes a line as it lands"""

    def add_piece(self, board: Board, piece: str, column: int) -> object:
        returned = super().add_piece(board, piece, column)
        board.engine.cascade()
        return returned


class EmptyCells(Right):
    """a board with a lot of empty space"""

    def find_matches(self, board: Board) -> Cells:
        gaps = [["a" if cell == "." else "." for cell in row] for row in board.rows]
        return super().find_matches(board) + super().find_matches(Board.of(gaps))


class EveryDirection(Right):
    """a line in each of the four directions"""

    def find_matches(self, board: Board) -> Cells:
        lines = (line for line in board.engine.find_lines() if line.direction != "diagonal ↗")
        return list({cell for line in lines for cell in line.cells})


class LastColumn(Right):
    """a line that reaches the last column"""

    def find_matches(self, board: Board) -> Cells:
        return super().find_matches(Board.of([row[:-1] + "." for row in board.rows]))


class LongLine(Right):
    """a line of more than three blocks"""

    def find_matches(self, board: Board) -> Cells:
        return list({cell for line in board.engine.find_lines() for cell in line.cells[:3]})


class CrossingLines(Right):
    """two lines that share a block"""

    def find_matches(self, board: Board) -> Cells:
        return [cell for line in board.engine.find_lines() for cell in line.cells]


class OppositeEdges(Right):
    """equal blocks that would be a line if opposite edges of the board were joined"""

    def find_matches(self, board: Board) -> Cells:
        rows, cols = board.engine.rows, board.engine.cols
        wider = [row + row[:2] * (cols > 2) for row in board.rows]
        found = super().find_matches(Board.of(wider + wider[:2] * (rows > 2)))
        return list({(row % rows, col % cols) for row, col in found})


class LongFall(Right):
    """a block that must fall more than one row"""

    def remove_and_drop(self, board: Board, cells: Cells) -> object:
        lowest = {col: row for row, col in sorted(cells)}
        board.engine.remove_blocks(cells)
        # Only the lowest gap of each column closes, so the engine takes the others for blocks.
        rows, spare = [list(row) for row in board.rows], _unused_symbol(board)
        for row, col in cells:
            rows[row][col] = "." if row == lowest[col] else spare
        board.become(rows)
        returned = super().remove_and_drop(board, [])
        board.become([row.replace(spare, ".") for row in board.rows])
        return returned


class FullColumn(Right):
    """a block that falls from the top row"""

    def remove_and_drop(self, board: Board, cells: Cells) -> object:
        board.engine.remove_blocks(cells)
        top = board.rows[0]
        returned = super().remove_and_drop(board, [])
        board.become([top, *board.rows[1:]])
        return returned


class NoLine(Right):
    """a cascade with nothing to remove"""

    def cascade(self, board: Board) -> list[int]:
        return super().cascade(board) or [0]


class ChainReaction(Right):
    """a cascade in which falling blocks make a new line"""

    def cascade(self, board: Board) -> list[int]:
        counts = super().cascade(Board.of(board.rows))[:1]
        if counts:
            self.remove_and_drop(board, self.find_matches(board))
        return counts


class Senseless(Right):
    """Every method is wrong and none raises, so a test that passes on it looks at no answer."""

    def new(self, rows: int, cols: int, symbols: str, seed: str | None) -> list[str]:
        self._false_lines = 10  # So that a loop which runs until no line is left does end.
        return super().new(rows, cols, symbols, seed)

    def random_piece(self, number: int) -> str:
        return "???"

    def text(self, board: Board) -> str:
        return "?"

    def add_piece(self, board: Board, piece: str, column: int) -> object:
        return self.style.returned

    def find_matches(self, board: Board) -> Cells:
        self._false_lines -= 1
        return [] if super().find_matches(board) or self._false_lines < 0 else [(0, 0)]

    def remove_and_drop(self, board: Board, cells: Cells) -> object:
        return self.style.returned

    def cascade(self, board: Board) -> list[int]:
        return [count + 1 for count in super().cascade(Board.of(board.rows))] or [1]


def _unused_symbol(board: Board) -> str:
    return min({chr(code) for code in range(ord("0"), ord("z"))} - {*board.engine.symbols})


MISTAKES: dict[str, tuple[type[Right], ...]] = {
    "new": (NotSquare,),
    "text": (DifferentRows,),
    "random_piece": (OwnSymbols, UnusualSeed, TwoManagers),
    "add_piece": (MixedPiece, JustFits, NearlyFull, LeftOfTheBoard, PieceMakesALine),
    "find_matches": (
        *(EmptyCells, EveryDirection, LastColumn),
        *(LongLine, CrossingLines, OppositeEdges),
    ),
    "remove_and_drop": (LongFall, FullColumn),
    "cascade": (NoLine, ChainReaction),
}
"""By the only call in which each shows."""
