"""The model: that of the Columns lab, with longest_line added. Students never get this file."""

import random

EMPTY = "."
DIRECTIONS = [(0, 1), (1, 0), (1, 1), (-1, 1)]  # →, ↓, ↘ and ↗, as steps of (row, col)
LINE_LENGTH = 3
PIECE_LENGTH = 3


class BlockManager:
    def __init__(self, rows, cols, symbols="abcdef", seed=None):
        self.rows = rows
        self.cols = cols
        self.symbols = symbols
        self.rng = random.Random(seed)
        self.grid = [[EMPTY] * cols for _ in range(rows)]

    def random_piece(self):
        return "".join(self.rng.choice(self.symbols) for _ in range(PIECE_LENGTH))

    def __str__(self):
        return "\n".join("".join(row) for row in self.grid)

    def add_piece(self, piece, column):
        if not 0 <= column < self.cols:
            raise ValueError("no such column")
        free = 0
        while free < self.rows and self.grid[free][column] == EMPTY:
            free += 1
        if free < PIECE_LENGTH:
            raise ValueError("the column is full")
        for offset, symbol in enumerate(piece):
            self.grid[free - PIECE_LENGTH + offset][column] = symbol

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
                    if len(line) >= LINE_LENGTH:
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

    def longest_line(self):
        longest = 0
        for row in range(self.rows):
            for col in range(self.cols):
                symbol = self.grid[row][col]
                for down, across in DIRECTIONS if symbol != EMPTY else []:
                    length = 1
                    while self.symbol_at(row + down * length, col + across * length) == symbol:
                        length += 1
                    longest = max(longest, length)
        return longest


def play(manager, piece, column):
    print(f"Dropping {piece} in column {column}")
    manager.add_piece(piece, column)
    settle(manager)


def settle(manager):
    print(manager)
    while cells := manager.find_matches():
        print(len(cells), "blocks go")
        manager.remove_and_drop(cells)
        print(manager)


def props(manager, column, low, high):
    """Blocks for these heights of a column, which never have a like neighbour."""
    return "".join(manager.symbols[2 + level % 2 * 2 + column % 2] for level in range(low, high))


def stack(manager, pile, column):
    """Plays these blocks, given from the bottom up. Props fill the last piece."""
    pile += props(manager, column, len(pile), len(pile) + -len(pile) % PIECE_LENGTH)
    for start in range(0, len(pile), PIECE_LENGTH):
        play(manager, pile[start : start + PIECE_LENGTH][::-1], column)


def show_upright_runs(manager):
    """The last piece ends a run of a, and its b then falls on the other b's."""
    pile = "b" * (LINE_LENGTH - 1) + "a" * LINE_LENGTH + "b"
    print(manager)
    stack(manager, props(manager, 0, 0, -len(pile) % PIECE_LENGTH) + pile, 0)
    if PIECE_LENGTH == 1:
        print("One block cannot do both, so here is that pile ready made")
        manager.grid = [[symbol, EMPTY] for symbol in reversed(pile.ljust(manager.rows, EMPTY))]
        settle(manager)


def show_sloping_runs(slope):
    """A run of x that rises by `slope` in each column, under a run of y that it bends."""
    manager = BlockManager(LINE_LENGTH + PIECE_LENGTH, LINE_LENGTH + 1, "xystuv")
    print(manager)
    for column in range(LINE_LENGTH, -1, -1):
        height = slope * column + (LINE_LENGTH if slope < 0 else 0)
        blocks = "x" * (column < LINE_LENGTH) + "y" * (column > 0)
        stack(manager, props(manager, column, 0, height) + blocks, column)


def main():
    first = BlockManager(2 * LINE_LENGTH + PIECE_LENGTH, 2, "abcdef", seed=1)
    show_upright_runs(first)
    for slope in (0, -1, 1):
        print("A new manager")
        show_sloping_runs(slope)
    print("The first again")
    play(first, first.random_piece(), 1)


if __name__ == "__main__":
    main()
