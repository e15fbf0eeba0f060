"""As in Java, with colours, frames, capitals, pauses, and a game that starts with no main guard."""

import random
import time


class Tile:
    def __init__(self, image):
        self.__image, self.__up = image, False

    def showFace(self):
        return self.__image

    def isFaceUp(self):
        return self.__up

    def turnFaceUp(self):
        self.__up = True

    def turnFaceDown(self):
        self.__up = False

    def __eq__(self, other):
        return isinstance(other, Tile) and self.showFace() == other.showFace()

    def __repr__(self):
        return self.__image if self.__up else "?"


class FooList:
    def __init__(self, foos):
        self.width, self.items = len(foos[0]), set()
        for foo in foos:
            self.addFoo(foo)

    def __len__(self):
        return len(self.items)

    def getFooLength(self):
        return self.width

    def found(self, foo):
        return foo in self.items

    def addFoo(self, foo):
        if self.found(foo) or len(foo) != self.width:
            raise ValueError
        self.items.add(foo)

    def removeRandomFoo(self):
        foo = random.choice(sorted(self.items))
        self.items.remove(foo)
        return foo


def draw(tiles):
    print("\x1b[2J+" + "-" * 40)
    for at, tile in enumerate(tiles):
        print(
            f"|\x1b[31m{tile.showFace().upper()}\x1b[0m" if tile.isFaceUp() else f"|{at:02}", end=""
        )
    print("|")


def pick(tiles, which):
    print(f"Your {which} tile (0-{len(tiles) - 1})?")
    text = input().strip()
    if not text.isdigit() or int(text) >= len(tiles) or tiles[int(text)].isFaceUp():
        print(f"You cannot choose {text}!")
        draw(tiles)
        return pick(tiles, which)
    tiles[int(text)].turnFaceUp()
    draw(tiles)
    return tiles[int(text)]


def play(tiles, names):
    pairs, turn = {name: 0 for name in names}, 0
    while not all(tile.isFaceUp() for tile in tiles):
        name = names[turn % 2]
        draw(tiles)
        print(*(f"{each}: {pairs[each]}" for each in names), sep="\n")
        print(f"*** {name.upper()}'S TURN ***")
        one, two = pick(tiles, "1st"), pick(tiles, "2nd")
        if one.showFace() != two.showFace():
            print(f"Sorry {name}, {one} is not {two}.")
            time.sleep(2)
            one.turnFaceDown()
            two.turnFaceDown()
            turn += 1
            continue
        pairs[name] += 1
    print(pairs)
    print("Well done,", " & ".join(n for n in names if pairs[n] == max(pairs.values())))
    print("Thanks for playing.")
    return tuple(pairs.values())


play([Tile(image) for image in "abba"], ["A", "B"])
