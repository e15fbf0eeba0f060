"""Java in Python: camelCase, a drained FooList, and guessing until a free position turns up."""

from random import random

import concentration_columns as cc


class Board:
    def __init__(self, n, fooList):
        self.gameBoard = [None] * (n * n)
        self.size = n * n
        self.numberOfTilesFaceUp = 0
        self.rowLength = n
        self.possibleTileValues = fooList
        self.fillBoard()

    def fillBoard(self):
        for _ in range(self.size // 2):
            image = self.possibleTileValues.removeRandomFoo()
            placed = 0
            while placed < 2:
                p = int(random() * self.size)
                if self.gameBoard[p] is None:
                    self.gameBoard[p] = cc.Tile(image)
                    placed += 1

    def lookAtTile(self, p):
        self.gameBoard[p].turnFaceUp()
        self.numberOfTilesFaceUp = self.numberOfTilesFaceUp + 1

    def checkMatch(self, pos1, pos2):
        if self.gameBoard[pos1].equals(self.gameBoard[pos2]):
            print("A match!")
            return True
        self.gameBoard[pos1].turnFaceDown()
        self.gameBoard[pos2].turnFaceDown()
        self.numberOfTilesFaceUp -= 2
        return False

    def printBoard(self):
        spacing = self.possibleTileValues.getFooLength() + 3
        for i in range(self.size):
            if i > 0 and i % self.rowLength == 0:
                print(" ")
            if self.gameBoard[i].isFaceUp():
                print(cc.Board.format(self.gameBoard[i].showFace(), spacing), end="")
            else:
                print(cc.Board.format(i, spacing), end="")


class Board2D:
    def __init__(self, n, fooList):
        self.gameBoard = [[None for _ in range(n)] for _ in range(n)]
        self.rowLength = n
        self.possibleTileValues = fooList
        self.fillBoard()

    def fillBoard(self):
        n = self.rowLength
        for i in range(n * n):
            if i % 2 == 0:
                image = self.possibleTileValues.removeRandomFoo()
            p = int(random() * n * n)
            while self.gameBoard[p // n][p % n] is not None:
                p = (p + 1) % (n * n)
            self.gameBoard[p // n][p % n] = cc.Tile(image)

    def printBoard(self):
        spacing = self.possibleTileValues.getFooLength() + 3
        position = 0
        for row in self.gameBoard:
            for tile in row:
                print(f"{tile.showFace() if tile.isFaceUp() else position:>{spacing}}", end="")
                position += 1
            print()
        print()
