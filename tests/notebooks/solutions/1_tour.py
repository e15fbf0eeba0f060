class FirstTry:
    def __init__(self, rows, cols, symbols="abcdef", seed=None):
        self.grid = [["."] * cols for row in range(rows)]
