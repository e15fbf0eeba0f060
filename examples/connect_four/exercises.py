from concentration_columns.authoring import exercise, random_board
from solution import ConnectFour


def game_on(cls, board):
    game = cls(len(board), len(board[0]))
    game.grid = board
    return game


def has_two_winners(board):
    alone = ([[c.replace(other, ".") for c in row] for row in board] for other in "XO")
    return all(game_on(ConnectFour, each).winner() for each in alone)


def a_board(rng):
    board = random_board(rng, "XO", rows=rng.randint(2, 6), cols=rng.randint(2, 7))
    return a_board(rng) if has_two_winners(board) else board


def a_run(rng):
    """Three or four discs in a row, on top of others. Some runs cross an edge."""
    rows, cols, disc = rng.randint(4, 6), rng.randint(4, 7), rng.choice("XO")
    down, across = rng.choice([(0, 1), (1, 0), (1, 1), (-1, 1)])
    row = rng.randint(3 * (down < 0), rows - 1 - 3 * (down > 0)) + rng.choice([0, 0, 0, -1])
    col = rng.randint(0, cols - 1 - 3 * across) + rng.choice([0, 0, 0, -1])
    run = [((row + down * i) % rows, (col + across * i) % cols) for i in range(4)]
    board = [["."] * cols for _ in range(rows)]
    for top, c in run[: rng.choice([3, 4, 4])]:
        for r in range(top, rows):
            board[r][c] = disc if (r, c) in run else rng.choice("XO")
    return a_run(rng) if has_two_winners(board) else board


def a_move(rng):
    board = a_board(rng)
    return board, rng.choice("XO"), rng.randint(-1, len(board[0]))


@exercise([(), (1, 1), (2, 3), (5, 4)])
def constructor(submission, size):
    """Starts with separate empty rows, and with X to play."""
    game = submission.ConnectFour(*size)
    game.grid[0][0] = "O"
    return game.grid, game.player


@exercise(a_board, cases=30)
def legal_moves(submission, board):
    """Lists the columns that have room."""
    game = game_on(submission.ConnectFour, board)
    return game.legal_moves(), game.grid


@exercise(a_move, cases=60)
def drop(submission, board, player, column):
    """Lands a disc and passes the turn, or refuses the move and changes nothing."""
    game = game_on(submission.ConnectFour, board)
    game.player = player
    return game.drop(column), game.grid, game.player


@exercise(a_run, cases=150)
def winner(submission, board):
    """Finds four in a row anywhere, and nothing else."""
    game = game_on(submission.ConnectFour, board)
    return game.winner(), game.grid


@exercise(a_board, cases=60)
def is_over(submission, board):
    """Returns True when someone has won or the board is full."""
    return game_on(submission.ConnectFour, board).is_over()
