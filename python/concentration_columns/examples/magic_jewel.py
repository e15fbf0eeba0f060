"""Columns with a magic jewel, which removes every block like the one that it lands on.

Run it with:  python -m concentration_columns.examples.magic_jewel

Things to try:
1. Make the jewel come more often.
2. Turn it into a bomb, which removes the whole column that it lands in.
"""

import concentration_columns as cc

JEWEL = "***"  # Three equal blocks are a line, so the jewel itself vanishes when it lands.
PIECES_BETWEEN_JEWELS = 8


class MagicJewel:
    def __init__(self) -> None:
        # cc.play takes from self.game everything that this class does not have.
        self.game = cc.ColumnsGame()

    # A piece can land in a tick or in a hard drop, so both go through after_move.
    def tick(self) -> None:
        self.after_move(self.game.tick())

    def hard_drop(self) -> None:
        self.after_move(self.game.hard_drop())

    def after_move(self, outcome: cc.Outcome | None) -> None:
        """There is an outcome only if the piece has landed."""
        if outcome is None or self.game.game_over:
            return
        if self.game.pieces % PIECES_BETWEEN_JEWELS == 0:
            self.game.next_piece = JEWEL
        if str(outcome.piece) == JEWEL:
            row, col = max(outcome.piece_cells)  # The jewel's bottom block.
            if row + 1 < self.game.rows:
                self.remove_all(self.game.board[row + 1, col])

    def remove_all(self, symbol: str) -> None:
        board = self.game.board
        cells = []
        for row in range(board.rows):
            for col in range(board.cols):
                if board[row, col] == symbol:
                    cells.append((row, col))
        self.game.add_points(10 * len(cells))
        self.game.remove_blocks(cells)


if __name__ == "__main__":
    cc.play(MagicJewel())
