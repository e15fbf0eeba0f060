class Elephant:
    def __init__(self):
        self.seen = {}

    def __call__(self, view):
        self.seen.update(view.flipped)
        known = [position for position in view.face_down if position in self.seen]
        images = [self.seen[position] for position in known]
        for position, image in zip(known, images, strict=True):
            if view.first_flip is None and images.count(image) == 2:
                return position
            if view.first_flip is not None and image == self.seen[view.first_flip]:
                return position
        return view.rng.choice([position for position in view.face_down if position not in known])


def my_bot(view):
    def touching_pairs(grid):
        blocks = {
            (row, col): symbol
            for row, symbols in enumerate(grid)
            for col, symbol in enumerate(symbols)
            if symbol != "."
        }
        return sum(
            blocks.get((row + down, col + across)) == symbol
            for (row, col), symbol in blocks.items()
            for down, across in ((0, 1), (1, -1), (1, 0), (1, 1))
        )

    def worth(move):
        outcome = view.preview(move)
        promise = 5 * touching_pairs(outcome.board.grid) - 3 * outcome.board.height(outcome.column)
        return not outcome.game_over, outcome.points + promise

    return max(view.moves, key=worth)
