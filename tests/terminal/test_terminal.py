"""Both terminal games, played through textual's pilot."""

import asyncio
import copy
import functools
import re
from unittest import mock

import concentration_columns as cc
from concentration_columns.display.play.columns import ColumnsPresenter
from concentration_columns.display.play.concentration import ConcentrationPresenter
from concentration_columns.display.play.own_game import OwnGamePresenter
from concentration_columns.terminal import columns
from concentration_columns.terminal.columns import ColumnsApp
from concentration_columns.terminal.concentration import ConcentrationApp
from display.own_games import Crashing
from display.positions import about_to_chain, about_to_end, small_game
from textual.geometry import Region

PATIENCE_SECONDS = 120


def run_to_the_end(test):
    @functools.wraps(test)
    def run():
        asyncio.run(asyncio.wait_for(test(), PATIENCE_SECONDS))

    return run


def app_for(game):
    if isinstance(game, cc.ColumnsGame):
        return ColumnsApp(lambda seed: ColumnsPresenter(game if seed == 1 else cc.ColumnsGame()), 1)
    if isinstance(game, Crashing):
        return ColumnsApp(lambda seed: OwnGamePresenter(game), None)
    return ConcentrationApp(lambda seed: ConcentrationPresenter(game), 1)


class Player:
    """Plays a game whose time stands still, except in `let_time_pass`."""

    def __init__(self, game, size=(80, 24)):
        self.app = app_for(game)
        self._running = self.app.run_test(size=size)
        self.waits = []
        set_timer = self.app.set_timer

        def hold_the_games_timers(delay, callback, **options):
            is_the_games = "GameApp" in getattr(callback, "__qualname__", "")
            if is_the_games:
                self.waits.append((delay, callback))
            return set_timer(delay, callback, **options | {"pause": is_the_games})

        self.app.set_timer = hold_the_games_timers

    async def __aenter__(self):
        self.pilot = await self._running.__aenter__()
        await self.pilot.pause()
        return self

    async def __aexit__(self, *error):
        await self._running.__aexit__(*error)

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.pilot.pause()

    async def let_time_pass(self):
        """Sets off every timer so far, even one that was stopped, as a late stop would."""
        due, self.waits = self.waits, []
        for _, callback in due:
            callback()
        await self.pilot.pause()

    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def screen(self):
        return "\n".join(strip.text for strip in self.strips())

    async def sees(self, words):
        while words not in " ".join(self.screen.split()):
            await self.pilot.pause(0.01)


@run_to_the_end
async def test_the_keys_steer_the_engines_piece():
    game, twin = cc.ColumnsGame(seed=1), cc.ColumnsGame(seed=1)
    methods = ("left", "cycle", "soft_drop", "right", "hard_drop", "undo")
    async with Player(game) as player:
        for key, method in zip(("left", "up", "down", "right", "space", "u"), methods, strict=True):
            await player.press(key)
            getattr(twin, method)()
            assert game == twin
            assert re.findall(r"\[(\w)\]", player.screen) == list(game.piece)


@run_to_the_end
async def test_each_game_fits_80_by_24_with_its_keys_and_its_seed():
    keys = ["U undo", "P pause", "Q quit", "seed 1"]
    for game, words in [
        (cc.ColumnsGame(), ["← → move", "↑ cycle", "↓ soft drop", "Space hard drop", "Next", "┘"]),
        (
            cc.ColumnsGame(rules=cc.Rules(5, 6, "vertical")),
            ["Next", "Put five equal blocks in a line: down."],
        ),
        (cc.ConcentrationGame(cc.Board(4), 8), ["choose", "Space flip", "15", "Player 8"]),
        (cc.ConcentrationGame(cc.Board(6)), ["35"]),
        (cc.ConcentrationGame(cc.Board(12, cols=7)), ["83"]),
    ]:
        async with Player(game) as player:
            await player.sees("Q quit")
            screen = " ".join(player.screen.split())
            assert [each for each in words + keys if each not in screen] == []
            for name in ("#title", "#board", "#panel", "#message"):
                assert player.app.query_one(name).region in Region(0, 0, 80, 24)


@run_to_the_end
async def test_every_kind_of_block_has_its_letter_and_a_colour_of_its_own():
    game = cc.ColumnsGame(seed=1)
    for column in range(12):
        game.place(column % 6)
    async with Player(game) as player:
        await player.sees("Q quit")
        blocks = {
            (segment.text[1], segment.style.bgcolor)
            for strip in player.strips()
            for segment in strip
            if re.fullmatch(r"( [a-f] )+", segment.text)
        }
    assert sorted(letter for letter, _ in blocks) == list("abcdef")
    assert len({colour for _, colour in blocks}) == 6


@run_to_the_end
async def test_the_piece_falls_in_real_time_until_it_lands():
    game = cc.ColumnsGame(rows=2, seed=1)
    async with app_for(game).run_test() as pilot:
        while not game.pieces:
            await pilot.pause(0.05)
    assert game.history == [(2, 0)]


@run_to_the_end
async def test_a_tick_comes_at_the_engines_speed_and_steering_does_not_put_it_off():
    game = cc.ColumnsGame(seed=1)
    async with Player(game) as player:
        await player.let_time_pass()
        await player.press("left", "up", "right")
        assert [delay for delay, _ in player.waits] == [game.tick_seconds]
        await player.let_time_pass()
        assert game.position == (2, 2)


@run_to_the_end
async def test_pause_stops_the_clock_and_the_keys():
    game = cc.ColumnsGame(seed=1)
    async with Player(game) as player:
        await player.press("p", "left", "space")
        await player.let_time_pass()
        await player.sees("Paused")
        assert game == cc.ColumnsGame(seed=1)
        await player.press("P")
        await player.let_time_pass()
        assert game.position == (1, 2)


@run_to_the_end
async def test_a_cascade_is_shown_round_by_round_and_keys_wait_for_the_next_piece():
    game = about_to_chain()
    outcome = game.preview(game.position[1])
    async with Player(game) as player:
        await player.press("space")
        twin, lit = copy.copy(game), []
        with mock.patch.object(columns, "monotonic", side_effect=[1, 1, 1, 2, 3, 3.03, 3.06]):
            # The last two are repeats of a key that is held down.
            await player.press("left", "left", "up", "down", "down", "down", "down")
        while "earns" not in player.screen:
            assert game == twin
            lit.append(len(re.findall(r"\*\w\*", player.screen)))
            await player.let_time_pass()
        assert [blocks for blocks in lit if blocks] == outcome.rounds
        twin.left(), twin.left(), twin.cycle(), twin.soft_drop(), twin.soft_drop()
        assert game == twin


@run_to_the_end
async def test_a_crash_in_a_students_game_stops_the_clock_and_shows_their_line():
    game = Crashing()
    async with Player(game) as player:
        await player.let_time_pass()
        await player.press("up")
        await player.let_time_pass()
        await player.sees("self.piece[0] = self.piece[3]")
        assert game.position == (1, 1)
        assert not re.search("seed|undo", player.screen)
        await player.press("left")
        await player.let_time_pass()
        assert game.position == (2, 0)


@run_to_the_end
async def test_a_new_game_is_offered_at_the_end_and_not_before():
    game = about_to_end()
    async with Player(game) as player:
        await player.press("n", "space")
        await player.sees("Press N for a new game")
        assert game.game_over
        await player.press("n")
        await player.sees(f"seed {player.app.seed}")
        assert player.app.presenter.game.history == []


@run_to_the_end
async def test_a_small_window_stops_the_game_and_says_what_is_needed():
    game = cc.ColumnsGame(seed=1)
    async with Player(game, size=(60, 15)) as player:
        await player.sees("needs a window of 44 by 21 characters, and this one is 60 by 15")
        await player.press("space")
        await player.let_time_pass()
        assert game == cc.ColumnsGame(seed=1)
        await player.pilot.resize_terminal(44, 21)
        await player.sees("hard drop")
        await player.sees("└──────────────────┘")
        await player.let_time_pass()
        assert game.position == (1, 2)


@run_to_the_end
async def test_concentration_is_played_to_its_end_by_keys():
    game = small_game()
    async with Player(game) as player:
        assert not re.search("fox|dog", player.screen)
        await player.press("space", "right", "enter")
        assert re.findall("fox|dog", player.screen) == ["fox", "dog"]
        await player.let_time_pass()
        assert not re.search("fox|dog", player.screen)
        await player.press("space", "down", "left", "space", "up", "space", "up", "left", "space")
        await player.sees("Every pair is found, in 3 turns.")
        assert player.screen.count("✓") == 4
        assert game.history == [0, 1, 1, 2, 0, 3]


@run_to_the_end
async def test_a_click_flips_a_tile_and_a_second_click_on_a_mismatch_does_not():
    game = small_game()
    async with Player(game) as player:
        await player.sees("Q quit")
        board = player.app.query_one("#board").size
        last_tile, second_tile = (board.width - 1, board.height - 1), (board.width - 1, 0)
        for offset in (last_tile, second_tile, second_tile):
            await player.pilot.click("#board", offset)
        await player.sees("Pick a tile.")
        assert game.history == [3, 1]


@run_to_the_end
async def test_users_text_is_not_read_as_markup():
    game = small_game(["[red]R[/]", "[/b]"], ["[b]", "[/]", "[/]", "[b]"])
    async with Player(game) as player:
        await player.press("right", "space", "left")
        await player.sees("[red]R[/]: now find the matching tile.")
        assert re.search(r" \[/\] ", player.screen)
        assert "[/b]" in player.screen
