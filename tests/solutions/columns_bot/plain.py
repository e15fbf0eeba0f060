"""Looks one piece ahead, and keeps its columns low."""


def points_of_next_piece(after):
    best = 0
    for move in after.moves:
        best = max(best, after.preview(move).points)
    return best


def my_bot(view):
    best_move = None
    best_worth = None
    for move in view.moves:
        after = view.after(move)
        is_alive = len(after.moves) > 0
        points = after.score + points_of_next_piece(after)
        worth = (is_alive, points, -view.board.height(move[0]))
        if best_worth is None or worth > best_worth:
            best_move = move
            best_worth = worth
    return best_move
