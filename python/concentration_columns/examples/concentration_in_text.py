"""Concentration with input() and print().

Run it with:  python -m concentration_columns.examples.concentration_in_text
"""

import concentration_columns as cc


def flip_a_tile(game: cc.ConcentrationGame) -> None:
    """Ask until the player names a tile that can be flipped."""
    while True:
        answer = input("Which tile? ").strip()
        if not answer.isdecimal():
            print("Type one of the numbers on the board.")
            continue
        try:
            game.flip(int(answer))
            return
        except (IndexError, ValueError) as error:
            print(f"Sorry, {error}.")


def play(game: cc.ConcentrationGame) -> None:
    game.print_board()
    while not game.game_over:
        pairs_before = sum(game.scores)
        for _ in range(2):
            flip_a_tile(game)
            game.print_board()
        if sum(game.scores) > pairs_before:
            print("A match!")
        else:
            input("No match. Remember them, then press Enter.")
            print("\n" * 40)  # Scroll the two tiles off the screen.
            game.board.print_board()
    print(f"You found every pair in {game.turns} turns.")


if __name__ == "__main__":
    play(cc.ConcentrationGame(cc.Board(4)))
