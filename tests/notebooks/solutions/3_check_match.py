# The notebook supplies the names that are not defined here.
# ruff: noqa: F821
class Board:
    def look_at_tile(self, p):
        self.game_board[p].turn_face_up()
        self.number_of_tiles_face_up += 1

    def check_match(self, pos1, pos2):
        if self.game_board[pos1] != self.game_board[pos2]:
            self.game_board[pos1].turn_face_down()
            self.game_board[pos2].turn_face_down()
            self.number_of_tiles_face_up -= 2

    def print_board(self):
        width = self.possible_tile_values.get_foo_length() + 3
        for p, tile in enumerate(self.game_board):
            print(self.format(tile.show_face() if tile.is_face_up() else p, width), end="")
            if p % self.row_length == self.row_length - 1:
                print()


class Board2D:
    def fill_board(self):
        images = [self.possible_tile_values.remove_random_foo() for _ in range(self.size // 2)] * 2
        random.shuffle(images)
        for p, image in enumerate(images):
            self.game_board[p // self.row_length][p % self.row_length] = Tile(image)

    def print_board(self):
        width = self.possible_tile_values.get_foo_length() + 3
        for row, tiles in enumerate(self.game_board):
            for col, tile in enumerate(tiles):
                shown = tile.show_face() if tile.is_face_up() else row * self.row_length + col
                print(self.format(shown, width), end="")
            print()
