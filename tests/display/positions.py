"""Games in telling positions, found by playing so that no test leans on one seed's layout."""

import itertools
import random

import concentration_columns as cc

IMAGES = ["fox", "dog", "dog", "fox"]


def small_game(players=1, images=IMAGES):
    """Tiles 0 and 3 are a pair, and so are 1 and 2."""
    return cc.ConcentrationGame(cc.Board.from_images(images), players)


def random_columns_game(seed, rows=6, cols=4, symbols=3):
    game, rng = cc.ColumnsGame(rows, cols, symbols, seed), random.Random(seed)
    while not game.game_over:
        game.place(rng.choice(game.moves))
    return game


def about_to(is_wanted):
    """A game whose falling piece, if dropped where it is, has an outcome that is wanted."""
    for seed in itertools.count():
        game = cc.ColumnsGame(6, 4, 3, seed)
        for move in random_columns_game(seed).history:
            if is_wanted(game.preview(game.position[1])):
                return game
            game.place(move)


def about_to_chain():
    return about_to(lambda outcome: len(outcome.rounds) == 2 and not outcome.game_over)


def about_to_end():
    return about_to(lambda outcome: outcome.game_over and not outcome.rounds)
