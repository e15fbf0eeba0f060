"""What the frames of a saved GIF show."""

import concentration_columns as cc
import pytest
from concentration_columns.display.pictures.board_html import LIT_COLOUR, block_colour
from concentration_columns.display.steps.gif import animation, fonts, lettering
from display.support import CHAIN, Board, Manager
from PIL import Image, ImageColor, ImageSequence

CAPTION, BODY = (0, 66, 1280, 168), (0, 168, 1280, 720)


class Ragged(Manager):
    def add_piece(self, piece, column):
        self.grid = [[None, "long text"], [], list("abcabcabc")]


class Loud(Board):
    def check_match(self, pos1, pos2):
        raise ValueError("two\nlines\0" + "x" * 5000)


def game(rules):
    played = cc.ColumnsGame(seed=1, rules=rules)
    played.place(0)
    return cc.step_game(played)


@pytest.fixture
def frames(tmp_path):
    def saved(trace, **part):
        trace.save(tmp_path / "x.gif", **part)
        with Image.open(tmp_path / "x.gif") as gif:
            assert gif.info["loop"] == 0
            return [frame.convert("RGB") for frame in ImageSequence.Iterator(gif)]

    return saved


@pytest.fixture
def no_emoji_font(monkeypatch):
    caches = fonts.font_for, lettering.text_image, lettering._width
    monkeypatch.setattr(fonts, "_computers_fonts", tuple)
    for cache in caches:
        cache.cache_clear()
    yield
    for cache in caches:
        cache.cache_clear()


def area(frame, colour):
    counts = {rgb: count for count, rgb in frame.getcolors()}
    return counts.get(ImageColor.getrgb(colour), 0)


def test_each_step_is_a_frame_with_its_caption_and_its_blocks(frames):
    before, found, removed = frames(cc.step_cascade(cc.BlockManager.from_text("aaab")), last=2)
    assert len({frame.crop(CAPTION).tobytes() for frame in (before, found, removed)}) == 3
    red, blue = (area(before, block_colour(symbol)) for symbol in "ab")
    assert red == pytest.approx(3 * blue, rel=0.05)
    assert area(before, LIT_COLOUR) == 0 < area(found, LIT_COLOUR)
    assert area(removed, block_colour("a")) < blue / 100


@pytest.mark.parametrize(
    "make",
    [
        lambda: cc.step_cascade(Ragged(CHAIN), "bbc", 1),
        lambda: cc.step_check_match(Loud(), 0, 1),
        lambda: cc.step_cascade(type("Empty", (), {})),
        lambda: cc.step_cascade(cc.BlockManager(200, 200), "abc", 100),
        lambda: cc.step_fill_board(cc.Board(2, seed=1, images=["🦊" * 30, "dog"])),
        lambda: game(cc.Rules(line_length=2, piece_length=6)),
    ],
)
def test_every_kind_of_trace_stays_within_its_frames(frames, make):
    trace = make()
    drawn = frames(trace)
    assert len(drawn) == len(trace)
    for frame in drawn:
        for edge in [(1278, 0, 1280, 720), (0, 718, 1280, 720)]:
            assert [rgb for _, rgb in frame.crop(edge).getcolors()] == [(255, 255, 255)]


def test_a_longer_caption_stays_longer():
    assert 1000 <= animation._milliseconds_to_read("Hi.") < animation._milliseconds_to_read(CHAIN)


@pytest.mark.usefixtures("no_emoji_font")
def test_our_signs_are_drawn_and_what_no_font_has_is_named():
    signs = "→↓↘↗▾▸×✓•·≠… é ж λ ♠"
    assert fonts.spelled_out(signs) == signs
    assert fonts.spelled_out("'🦊' 狐") == "'[fox face]' [U+72D0]"


@pytest.mark.usefixtures("no_emoji_font")
def test_blocks_of_one_colour_differ_without_an_emoji_font(frames):
    symbols = "🍎" + chr(ord("🍎") + 11)
    assert len(set(map(block_colour, symbols))) == 1
    boards = (cc.BlockManager.from_text(symbol, symbols=symbols) for symbol in symbols)
    one, other = (frames(cc.step_cascade(board), last=0)[0].crop(BODY) for board in boards)
    assert one.tobytes() != other.tobytes()


def test_long_text_is_wrapped_and_shrunk_into_its_room():
    text = lettering.text_image("many words " * 30, 36, (400, 100))
    assert 300 < text.width <= 400
    assert 50 < text.height <= 100
