"""Java in Python: camelCase, index loops, lists, bubbling gravity and an unguarded main()."""

from random import Random


class BlockManager:
    def __init__(self, numRows, numCols, blockTypes="abcdef", seed=None):
        self.blockTypes = list(blockTypes)
        self.generator = Random()
        if seed is not None:
            self.generator.seed(seed)
        self.grid = []
        for _ in range(numRows):
            self.grid.append(list("." * numCols))

    def randomPiece(self):
        piece = []
        while len(piece) < 3:
            piece.append(self.blockTypes[self.generator.randint(0, len(self.blockTypes) - 1)])
        return piece

    def toString(self):
        text = ""
        for row in self.grid:
            for cell in row:
                text += cell
            text += "\n"
        return text

    def addPiece(self, piece, column):
        if column < 0 or self.grid[2][column] != ".":
            raise IndexError(column)
        bottom = len(self.grid) - 1
        while self.grid[bottom][column] != ".":
            bottom -= 1
        for i in range(3):
            self.grid[bottom - i][column] = piece[2 - i]

    def findMatches(self):
        matches = []
        for r in range(len(self.grid)):
            for c in range(len(self.grid[r])):
                self.checkAround(r, c, 0, 1, matches)
                self.checkAround(r, c, 1, 0, matches)
                self.checkAround(r, c, 1, 1, matches)
                self.checkAround(r, c, 1, -1, matches)
        return matches

    def checkAround(self, r, c, dr, dc, matches):
        if not (dr <= r < len(self.grid) - dr and abs(dc) <= c < len(self.grid[0]) - abs(dc)):
            return
        if self.grid[r - dr][c - dc] == self.grid[r][c] == self.grid[r + dr][c + dc] != ".":
            for cell in ([r - dr, c - dc], [r, c], [r + dr, c + dc]):
                if cell not in matches:
                    matches.append(cell)

    def removeAndDrop(self, cells):
        for cell in cells:
            self.grid[cell[0]][cell[1]] = "."
        moved = True
        while moved:
            moved = False
            for r in range(len(self.grid) - 1):
                for c in range(len(self.grid[r])):
                    if self.grid[r][c] != "." and self.grid[r + 1][c] == ".":
                        self.grid[r + 1][c] = self.grid[r][c]
                        self.grid[r][c] = "."
                        moved = True

    def cascade(self):
        matches = self.findMatches()
        if len(matches) == 0:
            return []
        self.removeAndDrop(matches)
        return [len(matches), *self.cascade()]


def dropAll(manager, pieces, columns):
    print("Board:", manager.toString(), sep="\n")
    for i in range(len(pieces)):
        manager.addPiece(piece=pieces[i], column=columns[i])
        print(manager.toString())
        print("Removed in each round:", manager.cascade())
        print(manager.toString())


def main():
    small = BlockManager(6, 3, "123")
    large = BlockManager(9, 4, "WXYZ")
    dropAll(small, ["231", "321", "321"], [0, 1, 2])
    dropAll(large, ["WXY", "XYW", "YZX", "WYY", "YWW"], [0, 1, 2, 3, 3])
    try:
        large.addPiece("WWW", 17)
    except IndexError:
        print("There is no such column.")
    dropAll(small, ["111"], [2])


main()
