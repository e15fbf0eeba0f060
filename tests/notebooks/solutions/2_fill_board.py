# The notebook supplies the names that are not defined here.
# ruff: noqa: F821
class Board:
    def fill_board(self):
        for p in range(0, self.size, 2):
            image = self.possible_tile_values.remove_random_foo()
            self.game_board[p] = Tile(image)
            self.game_board[p + 1] = Tile(image)
        random.shuffle(self.game_board)
