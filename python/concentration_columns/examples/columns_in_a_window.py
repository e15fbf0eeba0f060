"""Columns in a window. The arrow keys move the piece, and Space drops it.

Run it with:  python -m concentration_columns.examples.columns_in_a_window
"""

import tkinter

import concentration_columns as cc

SIZE = 40  # The side of a block, in pixels.
COLOURS = {"a": "tomato", "b": "sky blue", "c": "gold", "d": "lime green", "e": "orchid"}
FLASH_MILLISECONDS = 400


class ColumnsWindow:
    def __init__(self, window: tkinter.Tk, game: cc.ColumnsGame) -> None:
        self.game = game
        # The rounds of a cascade that are still to be shown: each a board and its lines' cells.
        self.rounds: list[tuple[cc.BlockManager, set[tuple[int, int]]]] = []
        # A piece enters from above the board, so leave room for it there.
        self.top = game.rules.piece_length * SIZE
        width, height = game.cols * SIZE, self.top + game.rows * SIZE
        self.canvas = tkinter.Canvas(window, width=width, height=height, background="white")
        self.canvas.pack()
        window.title("Columns")
        window.bind("<Key>", lambda event: self.press(event.keysym))
        self.timer = self.canvas.after(0, self.show)

    def show(self) -> None:
        """Draw the next round of the cascade, or else the game, and set the timer again."""
        self.canvas.after_cancel(self.timer)
        if self.rounds:
            board, cells = self.rounds[0]
            self.draw(board, dict.fromkeys(cells, "*"))
            self.timer = self.canvas.after(FLASH_MILLISECONDS, self.end_round)
        else:
            self.draw(self.game.board, self.game.piece_cells)
            if not self.game.game_over:
                self.timer = self.canvas.after(int(1000 * self.game.tick_seconds), self.tick)

    def end_round(self) -> None:
        self.rounds.pop(0)
        self.show()

    def tick(self) -> None:
        self.follow(self.game.tick())

    def follow(self, outcome: cc.Outcome | None) -> None:
        """There is an outcome only if the piece has landed."""
        if outcome is not None:
            self.rounds = list(zip(outcome.boards[:-1], outcome.cleared, strict=True))
        self.show()

    def press(self, key: str) -> None:
        if self.rounds or self.game.game_over:
            return
        steering = {"Left": self.game.left, "Right": self.game.right, "Up": self.game.cycle}
        if key in steering:
            steering[key]()
            self.draw(self.game.board, self.game.piece_cells)
        elif key == "Down":
            self.follow(self.game.soft_drop())
        elif key == "space":
            self.follow(self.game.hard_drop())

    def draw(self, board: cc.BlockManager, in_front: dict[tuple[int, int], str]) -> None:
        self.canvas.delete("all")
        for row in range(board.rows):
            for col in range(board.cols):
                self.draw_cell(row, col, board[row, col])
        for (row, col), symbol in in_front.items():
            self.draw_cell(row, col, symbol)
        news = "game over" if self.game.game_over else f"next {self.game.next_piece}"
        text = f"Score {self.game.score}, {news}"
        self.canvas.create_text(8, SIZE / 2, text=text, anchor="w", fill="black")

    def draw_cell(self, row: int, col: int, symbol: str) -> None:
        x, y = col * SIZE, self.top + row * SIZE
        colour = "gray20" if symbol == "." else COLOURS.get(symbol, "white")
        self.canvas.create_rectangle(x, y, x + SIZE, y + SIZE, fill=colour, outline="black")
        if symbol != ".":
            self.canvas.create_text(x + SIZE / 2, y + SIZE / 2, text=symbol, fill="black")


if __name__ == "__main__":
    window = tkinter.Tk()
    ColumnsWindow(window, cc.ColumnsGame(symbols=len(COLOURS)))
    window.mainloop()
