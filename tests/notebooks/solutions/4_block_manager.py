# The notebook supplies the names that are not defined here.
# ruff: noqa: F821
class BlockManager:
    def __init__(self, rows, cols, symbols="abcdef", seed=None):
        self.rows = rows
        self.cols = cols
        self.symbols = symbols
        self.generator = random.Random(seed)
        self.grid = [["."] * cols for row in range(rows)]

    def random_piece(self):
        return [self.generator.choice(self.symbols) for _ in range(3)]

    def __str__(self):
        return "\n".join("".join(row) for row in self.grid)

    def add_piece(self, piece, column):
        if not 0 <= column < self.cols:
            raise ValueError("there is no such column")
        free = 0
        while free < self.rows and self.grid[free][column] == ".":
            free += 1
        if free < 3:
            raise ValueError("that column is full")
        for offset, symbol in enumerate(piece):
            self.grid[free - 3 + offset][column] = symbol

    def find_matches(self):
        matches = set()
        for row in range(self.rows):
            for col in range(self.cols):
                for down, across in [(0, 1), (1, 0), (1, 1), (-1, 1)]:
                    three = [(row + down * n, col + across * n) for n in range(3)]
                    if 0 <= three[2][0] < self.rows and three[2][1] < self.cols:
                        first, second, third = [self.grid[r][c] for r, c in three]
                        if first == second == third != ".":
                            matches.update(three)
        return matches
