"""Wrong solutions to the Concentration lab, with one realistic mistake each."""

from solutions import Wrong

WRONG = []


def add(name, part, mistake, *edits):
    WRONG.append(Wrong("concentration", name, part, mistake, edits))


PAIR = "[Tile(image), Tile(image)]"
SAMPLE = "random.sample(list(self.possible_tile_values), self.size // 2)"
SHUFFLE = "random.shuffle(tiles)"
add(
    "one_tile_twice",
    "fill_board",
    "both cells hold the same Tile object",
    PAIR,
    "[Tile(image)] * 2",
)
add("strings", "fill_board", "images instead of Tiles", PAIR, "[image, image]")
add(
    "with_replacement",
    "fill_board",
    "an image is chosen again",
    SAMPLE,
    "random.choices(self.possible_tile_values, k=self.size // 2)",
)
add(
    "first_images",
    "fill_board",
    "always takes the same images",
    SAMPLE,
    "list(self.possible_tile_values)[: self.size // 2]",
)
add(
    "own_images", "fill_board", "an image from elsewhere", SAMPLE, "map(str, range(self.size // 2))"
)
add("unshuffled", "fill_board", "the tiles are not shuffled", SHUFFLE, "pass")
add(
    "shuffles_a_copy",
    "fill_board",
    "the tiles are not shuffled",
    SHUFFLE,
    "random.shuffle(tiles[:])",
)
add(
    "reseeds",
    "fill_board",
    "every deal has the same layout",
    SHUFFLE,
    "random.Random(1).shuffle(tiles)",
)
add(
    "one_in_each_half",
    "fill_board",
    "only partly shuffled",
    SHUFFLE,
    "tiles = tiles[::2] + random.sample(tiles[1::2], self.size // 2)",
)
add(
    "shuffle_returns_none",
    "fill_board",
    "a list is replaced by None",
    "self.game_board = tiles",
    "self.game_board = random.shuffle(tiles)",
)
add(
    "appends",
    "fill_board",
    "appends after the empty places",
    "self.game_board = tiles",
    "self.game_board += tiles",
)
add(
    "local_board",
    "fill_board",
    "a position is left empty",
    "self.game_board = tiles",
    "game_board = tiles",
)
add("float_half", "fill_board", "raises TypeError", SAMPLE, SAMPLE.replace("//", "/"))
add(
    "face_up", "fill_board", "dealt face-up", SHUFFLE, f"{SHUFFLE}\n        tiles[0].turn_face_up()"
)

TURN = "self.game_board[p].turn_face_up()"
add("not_called", "look_at_tile", "the tile is not turned", TURN, TURN[:-2])
add(
    "from_one",
    "look_at_tile",
    "positions counted from 1 instead of 0",
    TURN,
    TURN.replace("[p]", "[p - 1]"),
)
add(
    "uncounted",
    "look_at_tile",
    "the face-up count is not updated",
    "self.number_of_tiles_face_up += 1",
    "pass",
)
add(
    "sets_the_count", "look_at_tile", "the face-up count is set instead of added to", "+= 1", "=+ 1"
)

DIFFER = "first.show_face() != second.show_face()"
add("identity", "check_match", "a matching pair is turned down", DIFFER, "first is not second")
add(
    "first_letter",
    "check_match",
    "some different tiles stay face-up",
    DIFFER,
    "first.image[0] != second.image[0]",
)
add(
    "same_tile",
    "check_match",
    "different tiles stay face-up",
    "self.game_board[pos2]",
    "self.game_board[pos1]",
)
add(
    "one_back",
    "check_match",
    "only one tile is turned back",
    "second.turn_face_down()",
    "first.turn_face_down()",
)
add(
    "all_back",
    "check_match",
    "earlier pairs are turned down too",
    "first.turn_face_down()",
    "[tile.turn_face_down() for tile in self.game_board]",
)
add("minus_one", "check_match", "the face-up count is wrong", "-= 2", "-= 1")

CELL = "tile.show_face() if tile.is_face_up() else p,"
BREAK = "(p + 1) % self.row_length == 0"
add(
    "index_of_twin",
    "print_board",
    "`.index(tile)` found the matching tile",
    CELL,
    CELL.replace("else p", "else self.game_board.index(tile)"),
)
add(
    "method_is_truthy",
    "print_board",
    "shows the images of face-down tiles",
    CELL,
    CELL.replace("is_face_up()", "is_face_up"),
)
add(
    "early_break",
    "print_board",
    "lines break in the wrong places",
    BREAK,
    "p % self.row_length == 0",
)
add("always_four", "print_board", "lines break in the wrong places", BREAK, "(p + 1) % 4 == 0")
add(
    "fixed_width",
    "print_board",
    "cells have the wrong width",
    "width = self.possible_tile_values.get_foo_length() + 3",
    "width = 6",
)
add(
    "left_justified",
    "print_board",
    "cells are not right-justified",
    ".rjust(width)",
    ".ljust(width)",
)

add(
    "aliased_rows",
    "fill_board_2d",
    "the rows are one shared list",
    "[[None] * n for _ in range(n)]",
    "[[None] * n] * n",
)
add(
    "short_loop",
    "fill_board_2d",
    "a position is left empty",
    "col in range(self.row_length)",
    "col in range(self.row_length - 1)",
)
add(
    "unshuffled_2d", "fill_board_2d", "the tiles are not shuffled", "random.shuffle(images)", "pass"
)

POSITION = "row * self.row_length + col"
add("row_plus_col", "print_board_2d", "a position is not row * n + col", POSITION, "row + col")
add(
    "column_major",
    "print_board_2d",
    "rows and columns are swapped",
    POSITION,
    "col * self.row_length + row",
)

add(
    "show_face_not_called",
    "print_board",
    "a method is named without its ()",
    "tile.show_face() if tile.is_face_up() else p,",
    "tile.show_face if tile.is_face_up() else p,",
)

add(
    "last_tile_stays",
    "fill_board",
    "only partly shuffled",
    *(
        SAMPLE,
        f"sorted({SAMPLE})",
        SHUFFLE,
        "tiles[:-1] = random.sample(tiles[:-1], self.size - 1)",
    ),
)
add(
    "counts_the_deal",
    "fill_board",
    "the face-up count does not start at 0",
    SHUFFLE,
    f"{SHUFFLE}; self.number_of_tiles_face_up = 2",
)
add(
    "one_tile_twice_2d",
    "fill_board_2d",
    "both cells hold the same Tile object",
    "[self.possible_tile_values.remove_random_foo() for",
    "[Tile(self.possible_tile_values.remove_random_foo()) for",
    "Tile(images.pop())",
    "images.pop()",
)
add(
    "face_up_2d",
    "fill_board_2d",
    "dealt face-up",
    "Tile(images.pop())",
    "Tile(images.pop()); self.game_board[row][col].turn_face_up()",
)
add(
    "flat_2d",
    "fill_board_2d",
    "game_board has the wrong form",
    "Tile(images.pop())",
    "Tile(images.pop())\n        self.game_board = sum(self.game_board, [])",
)
add(
    "first_of_an_empty_list",
    "print_board_2d",
    "raises IndexError",
    *(
        "spacing = self.possible_tile_values.get_foo_length()",
        "spacing = len(self.possible_tile_values[0])",
    ),
)
add(
    "heading",
    "print_board",
    "prints more than the board",
    "        for p, tile",
    "        print('Board 1 of 2')\n        for p, tile",
)
add(
    "blank_line",
    "print_board",
    "an empty line before the board",
    "        for p, tile",
    "        print()\n        for p, tile",
)
add(
    "never_in_its_own_place",
    "fill_board",
    "only partly shuffled",
    *(SAMPLE, f"sorted({SAMPLE})", SHUFFLE),
    "for i in range(self.size - 1, 0, -1):\n"
    "            j = random.randrange(i); tiles[i], tiles[j] = tiles[j], tiles[i]",
)
