"""Students' classes to step through, and a reader for the HTML that we draw."""

from html.parser import HTMLParser

import concentration_columns as cc

# The last board of the handout's sample output, just before its chain of four rounds.
CHAIN = "c.... b..a. c.cbc babac bccab abcbc"
LAYOUT = ["fox", "dog", "dog", "fox"]


class Manager:
    """Keeps its own grid, and borrows each answer from the engine. Tests override a method."""

    def __init__(self, text=CHAIN):
        self.grid = [list(row) for row in text.split()]

    def _ask(self, method, *args):
        engine = cc.BlockManager.from_text("\n".join(map("".join, self.grid)))
        result = getattr(engine, method)(*args)
        self.grid = [list(row) for row in engine.grid]
        return result

    def add_piece(self, piece, column):
        self._ask("add_piece", piece, column)

    def find_matches(self):
        return self._ask("find_matches")

    def remove_and_drop(self, cells):
        self._ask("remove_and_drop", cells)

    def cascade(self):
        return self._ask("cascade")


class Board:
    def __init__(self):
        self.row_length = 2
        self.number_of_tiles_face_up = 0
        self.game_board = [cc.Tile(image) for image in LAYOUT]

    def look_at_tile(self, p):
        self.game_board[p].turn_face_up()
        self.number_of_tiles_face_up += 1

    def check_match(self, pos1, pos2):
        if self.game_board[pos1] != self.game_board[pos2]:
            self.game_board[pos1].turn_face_down()
            self.game_board[pos2].turn_face_down()
            self.number_of_tiles_face_up -= 2


class Html(HTMLParser):
    def __init__(self, drawable):
        super().__init__()
        self.tags, self.attributes, self.text, self.cell_styles = set(), set(), "", []
        self.feed(drawable._repr_html_())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)
        if tag == "td":
            self.cell_styles.append(dict(attributes)["style"])

    def handle_data(self, data):
        self.text += data
