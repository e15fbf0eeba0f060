"""Concentration against the computer, which remembers the last few tiles that it saw.

Run it with:  python -m concentration_columns.examples.against_the_computer

Things to try:
1. Change MEMORY. How much memory does the computer need to beat you?
2. Write a bot of your own, and use it in place of cc.concentration_bot.
"""

import concentration_columns as cc

MEMORY = 4
COMPUTER = 1  # Its place in the list of players.


class AgainstTheComputer:
    def __init__(self) -> None:
        # cc.play takes from self.game everything that this class does not have.
        self.game = cc.ConcentrationGame(cc.Board(4), players=["Human", "Computer"])
        self.bot = cc.concentration_bot("memory", memory=MEMORY)

    def flip(self, position: int) -> None:
        """Flip the player's tile. After a miss, the computer plays until it misses too."""
        self.game.flip(position)
        while self.game.current_player == COMPUTER and not self.game.game_over:
            view = cc.ConcentrationView.of(self.game)
            self.game.flip(self.bot(view))

    def undo(self) -> None:
        print("There is no undo against the computer.")


if __name__ == "__main__":
    cc.play(AgainstTheComputer())
