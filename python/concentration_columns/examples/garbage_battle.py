"""Two bots play Columns side by side. Points send rows of garbage to the other bot's board.

Run it with:  python -m concentration_columns.examples.garbage_battle

Things to try:
1. Change POINTS_A_ROW. Does the better bot always win?
2. Put a bot of your own in BOTS.
3. In a notebook, watch one of the games with cc.step_game(games[0]).
"""

import random

import concentration_columns as cc

BOTS = [cc.columns_bot("greedy"), cc.columns_bot("lookahead")]
POINTS_A_ROW = 60


def garbage(game: cc.ColumnsGame) -> str:
    """One row of random blocks."""
    return "".join(random.choices(game.symbols, k=game.cols))


def battle(games: list[cc.ColumnsGame]) -> int:
    """The bots take turns until one game is over. Return the winner: 0 or 1."""
    player, other = 0, 1
    while True:
        move = BOTS[player](cc.ColumnsView.of(games[player]))
        outcome = games[player].place(move)
        if games[player].game_over:
            return other
        for _ in range(outcome.points // POINTS_A_ROW):
            games[other].push_rows(garbage(games[other]))
            if games[other].game_over:
                return player
        player, other = other, player


if __name__ == "__main__":
    first = cc.ColumnsGame()
    games = [first, first.restarted()]  # Both get the same pieces.
    winner = battle(games)
    for bot, game in zip(BOTS, games, strict=True):
        print(f"{bot} has {game.score} points after {game.pieces} pieces:")
        game.print_board()
    print(f"{BOTS[winner]} wins.")
