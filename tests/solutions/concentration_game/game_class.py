"""Dataclasses, a class for the game that reads the tiles' own attributes, and sys.stdin."""

import random
import sys
from dataclasses import dataclass, field


@dataclass
class Tile:
    picture: str
    up: bool = field(default=False, compare=False)

    def show_face(self):
        return self.picture

    def is_face_up(self):
        return self.up

    def turn_face_up(self):
        self.up = True

    def turn_face_down(self):
        self.up = False

    def __str__(self):
        return ["?", self.picture][self.up]


class FooList(list):
    def __init__(self, foos):
        super().__init__(foos)
        self.length = len(self[0])

    def get_foo_length(self):
        return self.length

    def found(self, foo):
        return self.count(foo) > 0

    def add_foo(self, foo):
        if len(foo) != self.length or foo in self:
            raise ValueError(foo)
        self.insert(0, foo)

    def remove_random_foo(self):
        random.shuffle(self)
        return self.pop()


class Game:
    def __init__(self, tiles, names):
        self.tiles, self.names, self.won = tiles, names, []

    def show(self):
        sys.stdout.write(", ".join(f"{at}={tile}" for at, tile in enumerate(self.tiles)) + "\n")

    def flip(self, name):
        allowed = {str(at): tile for at, tile in enumerate(self.tiles) if not tile.up}
        print(name, end="> ", flush=True)
        while (answer := sys.stdin.readline().strip()) not in allowed:
            print("Choose from", *allowed)
        allowed[answer].up = True
        self.show()
        return allowed[answer]

    def run(self):
        self.show()
        now, waiting = self.names
        while 2 * len(self.won) < len(self.tiles):
            one, other = self.flip(now), self.flip(now)
            if one == other:
                self.won.append(now)
            else:
                one.up = other.up = False
                now, waiting = waiting, now
        return [self.won.count(name) for name in self.names]


def play(tiles, names):
    a, b = Game(tiles, names).run()
    print(f"{a}:{b}", "A draw for {} and {}".format(*names) if a == b else f"for {names[b > a]}")
    return a, b
