from concentration_columns.authoring import exercise, random_board


@exercise(random_board)
def longest_line(submission, board):
    """Finds the longest run of equal blocks, in any direction."""
    manager = submission.BlockManager(len(board), len(board[0]))
    manager.grid = board
    return manager.longest_line(), manager.grid
