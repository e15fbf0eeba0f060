"""A class under another name, which chooses among equal moves at random and returns a list."""

import concentration_columns as cc


class Planner:
    def __init__(self):
        self.score = 0

    def worth(self, view, move):
        now = view.preview(move)
        if now.game_over:
            return -1000
        after = view.after(move)
        later = max(after.preview(other).points for other in after.moves)
        return now.points + later - view.board.height(move[0])

    def __call__(self, view):
        assert view.score >= self.score, "each game has a new object"
        self.score = view.score
        view.rng.shuffle(view.moves)
        return list(max(view.moves, key=lambda move: self.worth(view, move)))


my_bot = Planner
trial = cc.simulate_columns(my_bot, games=1, seed=3, max_pieces=5)
print(trial.mean)
