"""The Concentration game lab, written in the plainest way."""

import random


class Tile:
    def __init__(self, image):
        self.image = image
        self.face_up = False

    def show_face(self):
        return self.image

    def is_face_up(self):
        return self.face_up

    def turn_face_up(self):
        self.face_up = True

    def turn_face_down(self):
        self.face_up = False

    def __eq__(self, other):
        return self.image == other.image

    def __str__(self):
        if self.face_up:
            return self.image
        return "?"


class FooList:
    def __init__(self, foos):
        self.foos = list(foos)
        self.foo_length = len(foos[0])

    def __len__(self):
        return len(self.foos)

    def get_foo_length(self):
        return self.foo_length

    def found(self, foo):
        for other in self.foos:
            if other == foo:
                return True
        return False

    def add_foo(self, foo):
        if foo in self.foos or len(foo) != self.foo_length:
            raise ValueError(f"{foo} is already here, or has the wrong length")
        self.foos.append(foo)

    def remove_random_foo(self):
        if len(self.foos) == 0:
            raise IndexError("the list is empty")
        return self.foos.pop(random.randrange(len(self.foos)))


def print_board(tiles):
    for position in range(len(tiles)):
        if tiles[position].is_face_up():
            print(f"{tiles[position].show_face():>8}", end="")
        else:
            print(f"{position:>8}", end="")
        if position % 4 == 3:
            print()
    print()


def choose_tile(tiles, name):
    while True:
        answer = input(f"{name}, choose a tile: ")
        try:
            position = int(answer)
        except ValueError:
            print("Please type a whole number.")
            continue
        if position < 0 or position >= len(tiles):
            print("That is not on the board.")
        elif tiles[position].is_face_up():
            print("That tile is already face-up.")
        else:
            return tiles[position]


def play(tiles, names):
    scores = [0, 0]
    player = 0
    print_board(tiles)
    while sum(scores) < len(tiles) // 2:
        first = choose_tile(tiles, names[player])
        first.turn_face_up()
        print_board(tiles)
        second = choose_tile(tiles, names[player])
        second.turn_face_up()
        print_board(tiles)
        if first == second:
            print("A match!")
            scores[player] += 1
        else:
            print("No match.")
            first.turn_face_down()
            second.turn_face_down()
            player = 1 - player
    if scores[0] > scores[1]:
        print(f"{names[0]} wins!")
    elif scores[1] > scores[0]:
        print(f"{names[1]} wins!")
    else:
        print(f"{names[0]} and {names[1]} draw.")
    return scores


def new_tiles(pairs):
    foos = FooList(["ant", "bee", "cat", "cow", "dog", "elk", "fox", "hen", "owl", "pig"])
    images = 2 * [foos.remove_random_foo() for _ in range(pairs)]
    return [Tile(image) for image in random.sample(images, len(images))]


if __name__ == "__main__":
    play(new_tiles(6), ["Player A", "Player B"])
