"""It prints, uses the random module, and empties its view's list of moves."""

import random


def my_bot(view):
    options = []
    while view.moves:
        move = view.moves.pop()
        later = view.after(move)
        totals = [later.score + later.preview(*other).points for other in later.moves]
        options.append(
            (max(totals, default=-1), -later.board.height(move[0]), random.random(), move)
        )
    print("I choose", max(options)[-1])
    return max(options)[-1]
