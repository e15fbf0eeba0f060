# student05
class BlockManager:
    def __init__(self, rows, cols, symbols="abcdef", seed=None):
        self.rows, self.cols, self.symbols = rows, cols, symbols
        self.grid = [["."] * cols for _ in range(rows)]

    def find_matches(self):
        found = set()
        for row in range(self.rows):
            for col in range(self.cols):
                for down, across in [(0, 1), (1, 0), (1, 1), (-1, 1)]:
                    line = [(row + down * i, col + across * i) for i in range(3)]
                    if all(0 <= r < self.rows and 0 <= c < self.cols for r, c in line):
                        symbols = {self.grid[r][c] for r, c in line}
                        if len(symbols) == 1 and symbols != {"."}:
                            found.update(line)
        return found
