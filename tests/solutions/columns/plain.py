"""A straightforward solution. The wrong solutions are edits of this one."""

import random

EMPTY = "."
DIRECTIONS = [(0, 1), (1, 0), (1, 1), (-1, 1)]


class BlockManager:
    def __init__(self, rows, cols, symbols="abcdef", seed=None):
        self.rows = rows
        self.cols = cols
        self.symbols = symbols
        self.rng = random.Random(seed)
        self.grid = [[EMPTY] * cols for _ in range(rows)]

    def random_piece(self):
        return "".join(self.rng.choice(self.symbols) for _ in range(3))

    def __str__(self):
        return "\n".join("".join(row) for row in self.grid)

    def add_piece(self, piece, column):
        if not 0 <= column < self.cols:
            raise ValueError("no such column")
        free = 0
        while free < self.rows and self.grid[free][column] == EMPTY:
            free += 1
        if free < 3:
            raise ValueError("the column is full")
        for offset, symbol in enumerate(piece):
            self.grid[free - 3 + offset][column] = symbol

    def symbol_at(self, row, col):
        if 0 <= row < self.rows and 0 <= col < self.cols:
            return self.grid[row][col]
        return None

    def find_matches(self):
        found = set()
        for row in range(self.rows):
            for col in range(self.cols):
                symbol = self.grid[row][col]
                if symbol == EMPTY:
                    continue
                for down, across in DIRECTIONS:
                    line = [(row, col)]
                    r, c = row + down, col + across
                    while self.symbol_at(r, c) == symbol:
                        line.append((r, c))
                        r, c = r + down, c + across
                    if len(line) >= 3:
                        found.update(line)
        return found

    def remove_and_drop(self, cells):
        for row, col in cells:
            self.grid[row][col] = EMPTY
        for col in range(self.cols):
            pile = [row[col] for row in self.grid if row[col] != EMPTY]
            pile = [EMPTY] * (self.rows - len(pile)) + pile
            for row in range(self.rows):
                self.grid[row][col] = pile[row]

    def cascade(self):
        counts = []
        while matches := self.find_matches():
            counts.append(len(matches))
            self.remove_and_drop(matches)
        return counts


def play(manager, piece, column):
    print(f"Dropping {piece} in column {column}")
    manager.add_piece(piece, column)
    print(manager)
    while cells := manager.find_matches():
        print(len(cells), "blocks go")
        manager.remove_and_drop(cells)
        print(manager)


def show(title, manager, moves):
    print(title)
    print(manager)
    for piece, column in moves:
        play(manager, piece, column)


def main():
    first = BlockManager(7, 5, "abc", seed=1)
    second = BlockManager(8, 4, "wxyz", seed=2)
    show("The first manager", first, [("bca", 0), ("cba", 1), ("cba", 2)])
    show("The second manager", second, [("wxy", 0), ("xyw", 1), ("yzx", 2), ("zzz", 3)])
    show("A chain", second, [("wyy", 3), ("yww", 3)])
    show("The first again", first, [("abc", 4)])


if __name__ == "__main__":
    main()
